#include "core/search/prepared/prepared_mesh.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include <fmt/format.h>

namespace navscope {

Result<std::shared_ptr<const PreparedMesh>> prepare(std::shared_ptr<const NavMesh> mesh, const Progress* progress) {
    if (mesh->polygon_count() > PreparedMesh::most_polygons) {
        return fail(fmt::format("the mesh has {} polygons, and at most {} can be prepared", mesh->polygon_count(),
                                PreparedMesh::most_polygons));
    }
    const auto refusal = [&] {
        return fail(is_cancelled(progress)
                        ? "preparing was cancelled"
                        : fmt::format("the mesh is too large to prepare, as its index would take over {} MB",
                                      PreparedMesh::most_megabytes));
    };
    constexpr std::size_t most_bytes = PreparedMesh::most_megabytes * 1'000'000;
    std::optional<Tangents> tangents = find_tangents(*mesh, most_bytes, progress);
    if (!tangents || tangents->bytes() > most_bytes) return refusal();
    std::vector<GraphEdge> edges;
    for (const Tangents::Bitangent& line : tangents->bitangents) {
        edges.push_back({line.from, line.to,
                         glm::distance(tangents->corners[line.from].at.plan(), tangents->corners[line.to].at.plan())});
    }
    std::optional<HubLabels> labels =
        label_hubs(count_of(tangents->corners), edges, most_bytes - tangents->bytes(), progress);
    if (!labels) return refusal();
    return std::make_shared<const PreparedMesh>(
        PreparedMesh{std::move(mesh), std::move(*tangents), std::move(*labels)});
}

void PreparedSearch::find_tangents(const MeshPoint& end, Vec2 other_end, std::vector<EndTangent>& found) {
    const auto& [mesh, tangents, labels] = *prepared_;
    const Vec2 point = plan(end.point) * grid_units_per_metre;
    found.clear();
    touching_.find(*mesh, end.polygon, plan(end.point));
    for (const TouchingPolygons::Entry& entry : touching_.entries()) {
        const std::uint32_t number = mesh->number(entry.polygon);
        const std::uint32_t first = tangents.first_wedge[number];
        const std::uint32_t last = tangents.first_wedge[number + 1];
        holding_.resize(std::max<std::size_t>(holding_.size(), last - first));
        std::size_t count = 0;
        for (std::uint32_t index = first; index < last; ++index) {
            const Tangents::Wedge& wedge = tangents.wedges[index];
            const Vec2 offset = point - wedge.apex.units();
            // A point on a wall is on the side of a wedge, but for rounding.
            const auto within = [&](Vec2 side, double hand) {
                return hand * turn(side, offset) +
                       on_edge * grid_units_per_metre * (std::abs(side.x) + std::abs(side.y));
            };
            // A branch here could not be predicted.
            holding_[count] = index;
            count += std::min(within(wedge.right.units(), 1), within(wedge.left.units(), -1)) >= 0 ? 1 : 0;
        }
        for (const std::uint32_t index : std::span(holding_).first(count)) {
            const Tangents::Wedge& wedge = tangents.wedges[index];
            const double length = glm::distance(point, wedge.apex.units()) * grid_unit;
            found.push_back({length, length + glm::distance(wedge.apex.units() * grid_unit, other_end), index,
                             labels.first[wedge.corner], labels.first[wedge.corner + 1]});
        }
    }
}

/// On open ground there are many tangents, but few of them are near the straight line. So those with the least totals
/// are joined first, and the path that they give rules out most others.
PreparedSearch::Half PreparedSearch::best_half_from_goal() {
    const std::uint32_t* const hubs = prepared_->labels.hubs.data();
    const double* const distances = prepared_->labels.distances.data();
    to_hub_.resize(std::max(to_hub_.size(), prepared_->tangents.corners.size()), infinity);
    double* const to_hub = to_hub_.data();
    Half best;
    auto unused = from_start_.begin();
    const auto join_up_to = [&](double limit) {
        const auto used = std::exchange(
            unused, std::partition(unused, from_start_.end(),
                                   [&](const EndTangent& tangent) { return tangent.least_total <= limit; }));
        for (const EndTangent tangent : std::span(used, unused)) {
            for (std::uint32_t label = tangent.first_label; label < tangent.end_label; ++label)
                to_hub[hubs[label]] = std::min(to_hub[hubs[label]], tangent.length + distances[label]);
        }
        for (const EndTangent tangent : from_goal_) {
            if (tangent.least_total > std::min(limit, best.total)) continue;
            for (std::uint32_t label = tangent.first_label; label < tangent.end_label; ++label) {
                const double length = to_hub[hubs[label]] + distances[label] + tangent.length;
                if (length < best.total) [[unlikely]]
                    best = {tangent.wedge, label, length};
            }
        }
    };
    constexpr std::size_t few = 3;
    double limit = infinity;
    if (std::min(from_start_.size(), from_goal_.size()) > few) {
        limit = 1.04 * std::max(std::ranges::min(from_start_, {}, &EndTangent::least_total).least_total,
                                std::ranges::min(from_goal_, {}, &EndTangent::least_total).least_total);
    }
    join_up_to(limit);
    if (best.total > limit) join_up_to(best.total + on_edge);
    from_start_.erase(unused, from_start_.end());
    for (const EndTangent tangent : from_start_) {
        for (std::uint32_t label = tangent.first_label; label < tangent.end_label; ++label)
            to_hub[hubs[label]] = infinity;
    }
    return best;
}

PreparedSearch::Half PreparedSearch::best_half_from_start(std::uint32_t hub) const {
    const HubLabels& labels = prepared_->labels;
    Half best;
    double shortest = infinity;
    for (const EndTangent& tangent : from_start_) {
        std::uint32_t label = tangent.first_label;
        while (label + 1 < tangent.end_label && labels.hubs[label] < hub) ++label;
        if (labels.hubs[label] != hub || tangent.length + labels.distances[label] >= shortest) continue;
        shortest = tangent.length + labels.distances[label];
        best = {tangent.wedge, label};
    }
    return best;
}

/// Appends the polygons of a wedge and of those before it, after going round the last corner to the first of them.
void PreparedSearch::follow_wedges(std::uint32_t wedge, bool away_from_its_corner, Path& path) {
    const Tangents& tangents = prepared_->tangents;
    std::vector<PolygonId>& corridor = path.corridor;
    leg_.clear();
    for (; wedge != no_index; wedge = tangents.wedges[wedge].parent) leg_.push_back(tangents.wedges[wedge].polygon);
    if (away_from_its_corner) std::ranges::reverse(leg_);
    if (corridor.empty()) {
        corridor.push_back(leg_.front());
    } else if (corridor.back() != leg_.front()) {
        const std::span<const PolygonId> fan = tangents.fan_of(corner_);
        const auto last = std::ranges::find(fan, leg_.front());
        for (auto place = std::ranges::find(fan, corridor.back()); place != last;) {
            place += place < last ? 1 : -1;
            corridor.push_back(*place);
        }
    }
    for (const PolygonId polygon : std::span(leg_).subspan(1)) corridor.push_back(polygon);
}

void PreparedSearch::turn_at(std::uint32_t corner, Path& path) {
    corner_ = corner;
    path.corners.push_back(prepared_->tangents.corners[corner].at.metres());
    path.corner_polygons.push_back(count_of(path.corridor) - 1);
}

void PreparedSearch::follow(std::uint32_t bitangent, Path& path) {
    const Tangents::Bitangent& line = prepared_->tangents.bitangents[bitangent];
    const bool is_forwards = line.from == corner_;
    follow_wedges(line.wedge, is_forwards, path);
    turn_at(is_forwards ? line.to : line.from, path);
}

bool PreparedSearch::find(const PreparedMesh& prepared, const MeshPoint& start, const MeshPoint& goal, Path& path) {
    prepared_ = &prepared;
    find_tangents(start, plan(goal.point), from_start_);
    find_tangents(goal, plan(start.point), from_goal_);
    const Half last = best_half_from_goal();
    if (last.wedge == no_index) return false;
    const Half first = best_half_from_start(prepared.labels.hubs[last.label]);

    const std::vector<HubLabels::Step>& steps = prepared.labels.steps;
    path.corridor.clear();
    path.corners.assign(1, start.point);
    path.corner_polygons.assign(1, 0);
    follow_wedges(first.wedge, false, path);
    turn_at(prepared.tangents.wedges[first.wedge].corner, path);
    for (HubLabels::Step step = steps[first.label]; step.edge != no_index; step = steps[step.label])
        follow(step.edge, path);
    last_bitangents_.clear();
    for (HubLabels::Step step = steps[last.label]; step.edge != no_index; step = steps[step.label])
        last_bitangents_.push_back(step.edge);
    for (const std::uint32_t bitangent : std::views::reverse(last_bitangents_)) follow(bitangent, path);
    follow_wedges(last.wedge, true, path);
    path.corners.push_back(goal.point);
    path.corner_polygons.push_back(count_of(path.corridor) - 1);
    return true;
}

}  // namespace navscope
