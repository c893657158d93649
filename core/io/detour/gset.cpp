#include "core/io/detour/gset.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/io/detour/detour.h"
#include "core/io/file.h"
#include "core/io/text/encoding.h"
#include "core/io/text/text.h"
#include "core/io/text/written_path.h"
#include "core/project/edits.h"

namespace navscope {
namespace {

/// The first `count` words, as numbers that a level can have.
Result<std::vector<double>> record_numbers(std::string_view words, std::size_t count, std::string_view record) {
    std::vector<double> numbers;
    while (numbers.size() < count) {
        std::string word(take_word(words));
        if (word.empty()) return fail(fmt::format("{} needs {} numbers, but has {}", record, count, numbers.size()));
        // RecastDemo prints its numbers in the user's locale.
        if (const std::size_t comma = word.find(','); comma != std::string::npos) word[comma] = '.';
        const std::optional<double> number = parse_number(word);
        if (!number || std::abs(*number) > world_limit)
            return fail(fmt::format("{} is not a number within the limit of {:g}", excerpt(word), world_limit));
        numbers.push_back(*number);
    }
    return numbers;
}

Result<Area> area_numbered(double number) {
    if (number < 0 || number >= area_count || number != std::floor(number))
        return fail(fmt::format("the area is {}, but must be a whole number from 0 to {}", number, area_count - 1));
    return detour_area(static_cast<unsigned>(number));
}

Result<void> read_gset_settings(std::string_view words, Project& project) {
    return record_numbers(words, 21, "the line of settings").map([&](const std::vector<double>& n) {
        project.agent_types[0].agent = {
            .radius = n[3], .height = n[2], .max_slope_degrees = std::min(n[5], 89.0), .step_height = n[4]};
        BakeSettings& bake = project.bake;
        bake.cell_size = n[0];
        // These count only with an engine.
        if (n[1] >= 0.001 && n[1] <= 40) bake.cell_height = n[1];
        if (n[8] >= 0) bake.max_edge_length = std::min(n[8], 1e4);
        if (n[9] >= 0.1) bake.max_edge_error = std::min(n[9], 100.0);
        if (n[13] == 1 || n[13] == 2) bake.partitioning = n[13] == 1 ? Partitioning::monotone : Partitioning::layers;
        // Recast gives the side of the least region in cells, and the height error in cell heights.
        bake.min_region_area = std::pow(n[6] * n[0], 2);
        if (n[12] * n[1] > 0) bake.height_error = std::max(n[12] * n[1], 0.005);
        // Its bounds fit the level exactly, and ground that lies on a bound must not be cut off.
        const Box bounds{{n[14], n[15] - n[1], n[16]}, {n[17], n[18] + n[1], n[19]}};
        if (bounds.size().x > 0 && bounds.size().z > 0) bake.bounds = bounds;
        if (n[20] > 0) bake.tile_size = static_cast<int>(n[20]);
    });
}

Result<void> read_gset_link(std::string_view words, Project& project) {
    return record_numbers(words, 9, "a link").and_then([&](const std::vector<double>& n) {
        return area_numbered(n[8]).map([&](const Area& area) {
            project.links.push_back({.link = {{n[0], n[1], n[2]}, {n[3], n[4], n[5]}, n[7] != 0, 0, area.cost}});
        });
    });
}

Result<void> read_gset_volume(std::string_view words, LineReader& lines, Project& project) {
    const Result<std::vector<double>> heading = record_numbers(words, 4, "a volume");
    if (!heading) return tl::unexpected(heading.error());
    const std::vector<double>& n = *heading;
    const Result<Area> area = area_numbered(n[1]);
    if (!area) return tl::unexpected(area.error());
    if (n[0] < 3 || n[2] > n[3]) return fail("a volume needs 3 points or more, and its lower height first");

    // RecastDemo calls area 0 ground, but to Recast it is the null area.
    Volume volume{.area = area->name, .y_min = n[2], .y_max = n[3], .hole = n[1] == 0};
    while (static_cast<double>(volume.points.size()) < n[0]) {
        const std::optional<std::string_view> line = lines.next();
        if (line && line->empty()) continue;
        const Result<std::vector<double>> point = record_numbers(line.value_or(""), 3, "a point of a volume");
        if (!point) return tl::unexpected(point.error());
        volume.points.emplace_back((*point)[0], (*point)[2]);
    }
    project.volumes.push_back(std::move(volume));
    if (!area->name.empty() && std::ranges::count(project.areas, *area) == 0) project.areas.push_back(*area);
    return {};
}

}  // namespace

Result<Project> read_gset(const std::filesystem::path& file) {
    const Result<std::string> text = read_text(file);
    if (!text) return tl::unexpected(text.error());
    Project project;
    LineReader lines(*text);
    while (const std::optional<std::string_view> line = lines.next()) {
        std::string_view words = *line;
        const std::string_view record = take_word(words);
        Result<void> read;
        if (record == "f") {
            // The path starts from wherever RecastDemo was run.
            project.scenes = {{find_written_path(file.parent_path(), trimmed(words), PathRoot::unknown)}};
        } else if (record == "s") {
            read = read_gset_settings(words, project);
        } else if (record == "c") {
            read = read_gset_link(words, project);
        } else if (record == "v") {
            read = read_gset_volume(words, lines, project);
        } else if (!record.empty() && !record.starts_with('#')) {
            read = fail(
                fmt::format("{} is not a record of a geometry set, which start with f, s, c or v", excerpt(*line)));
        }
        if (!read) return fail_in(file, lines.number(), read.error());
    }
    if (project.scenes.empty()) return fail_in(file, {"no line names the level; add one such as: f level.obj"});
    number_items(project);
    return project;
}

}  // namespace navscope
