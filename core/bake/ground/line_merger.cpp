#include "core/bake/ground/line_merger.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/bake/ground/tile_faces.h"

namespace navscope {
namespace {

/// Lines on as many floors may take turns in the sorted order.
constexpr std::size_t most_growing_lines = 6;

bool take_in(GroundLine& line, const GroundLine& other, double height_tolerance) {
    double furthest = line.length;
    for (const double end : {0.0, other.length}) {
        const Vec2 offset = other.place(end) - line.start;
        const double along = glm::dot(offset, line.direction);
        if (end == 0 && (along < -TileFaces::fringe || along > line.length + 2 * TileFaces::fringe)) return false;
        if (std::abs(turn(line.direction, offset)) > TileFaces::fringe ||
            std::abs(other.height_at(end) - line.height_at(along)) > height_tolerance)
            return false;
        furthest = std::max(furthest, along);
    }
    line.length = furthest;
    return true;
}

}  // namespace

void LineMerger::merge(std::vector<GroundLine>& lines, double height_tolerance) {
    if (lines.size() < 2) return;
    sorted_.clear();
    for (const GroundLine& given : lines) {
        // Few lines run along this odd direction, where the two ways of a line could be told apart wrongly.
        const GroundLine line = given.direction.x + 0.37 * given.direction.y < 0 ? given.reversed() : given;
        const std::int64_t bearing = round_to_int(512 * (line.direction.y - 0.37 * line.direction.x));
        const std::int64_t offset = round_to_int(turn(line.direction, line.start) / 16 + 0.3);
        sorted_.push_back({bearing * (std::int64_t{1} << 32) + offset, glm::dot(line.direction, line.start), line});
    }
    std::ranges::sort(sorted_, [](const SortedLine& a, const SortedLine& b) {
        if (a.key != b.key) return a.key < b.key;
        if (a.from != b.from) return a.from < b.from;
        const auto rest = [](const GroundLine& line) {
            return std::tie(line.length, line.height, line.slope, line.start.x, line.start.y, line.direction.x,
                            line.direction.y);
        };
        return rest(a.line) > rest(b.line);
    });

    lines.clear();
    std::size_t first_alike = 0;
    for (std::size_t i = 0; i < sorted_.size(); ++i) {
        if (i > 0 && sorted_[i].key != sorted_[i - 1].key) first_alike = lines.size();
        bool is_taken = false;
        for (std::size_t back = 1; back <= std::min(most_growing_lines, lines.size() - first_alike) && !is_taken;
             ++back)
            is_taken = take_in(lines[lines.size() - back], sorted_[i].line, height_tolerance);
        if (!is_taken) lines.push_back(sorted_[i].line);
    }
}

}  // namespace navscope
