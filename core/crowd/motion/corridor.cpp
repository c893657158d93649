#include "core/crowd/motion/corridor.h"

#include <algorithm>
#include <ranges>

#include "core/base/flatten.h"

namespace navscope {
namespace {

/// A portal this near, in metres, has as good as been passed, and cannot be looked through.
constexpr double underfoot = 0.01;
constexpr double loose_corner_reach = 0.3;
constexpr std::size_t most_loose_corners = 8;
constexpr double longest_shortcut = 24;

bool is_turn(const Corner& corner) {
    return corner.kind == Corner::Kind::left_turn || corner.kind == Corner::Kind::right_turn;
}

}  // namespace

Corridor::Corridor(const NavMesh& mesh, const AreaCosts& costs, const Path& path) {
    if (path.corridor.empty()) return;
    end_ = path.corners.back();
    steps_.reserve(path.corridor.size() + 2);
    for (const PolygonId polygon : path.corridor) steps_.push_back({polygon});
    const auto add_gate = [&](std::uint32_t step, const Gate& gate) {
        steps_[step].gate = count_of(gates_);
        gates_.push_back(gate);
    };
    for (const TakenLink& taken : path.links) {
        add_gate(path.corner_polygons[taken.corner + 1],
                 {{path.corners[taken.corner], Corner::Kind::link}, path.corners[taken.corner + 1]});
    }
    const auto cost = [&](std::uint32_t step) { return costs.costs[mesh.area_id(steps_[step].polygon)]; };
    for (std::size_t corner = 1; corner + 1 < path.corners.size() && mesh.areas_used() > 1; ++corner) {
        const Vec3& point = path.corners[corner];
        for (const std::uint32_t step : {path.corner_polygons[corner], path.corner_polygons[corner] + 1}) {
            if (step == 0 || step >= steps_.size() || steps_[step].gate != no_index || cost(step) == cost(step - 1))
                continue;
            const Edge& portal = portal_between(mesh, steps_[step - 1].polygon, steps_[step].polygon);
            const bool is_within = std::min(distance_squared(portal.from.plan(), plan(point)),
                                            distance_squared(portal.to.plan(), plan(point))) > underfoot * underfoot;
            if (is_within && is_near_segment(portal.from.plan(), portal.to.plan(), plan(point), grid_unit)) {
                add_gate(step, {{point, Corner::Kind::cost_border}, point});
            }
        }
    }
    std::ranges::reverse(steps_);
    note_portals(mesh, 0);
}

/// For the steps from `first` to the agent's own.
void Corridor::note_portals(const NavMesh& mesh, std::size_t first) {
    for (std::size_t step = first; step + 1 < steps_.size(); ++step) {
        const std::span<const Edge> edges = mesh.edges(steps_[step + 1].polygon);
        steps_[step].likely_edge = static_cast<std::uint32_t>(
            std::ranges::find(edges, steps_[step].polygon, &Edge::neighbour) - edges.begin());
    }
}

Corridor::Corridor(std::span<const PolygonId> polygons, const Vec3& end) : end_(end) {
    steps_.reserve(polygons.size());
    for (const PolygonId polygon : std::views::reverse(polygons)) steps_.push_back({polygon});
}

std::vector<PolygonId> Corridor::polygons() const {
    std::vector<PolygonId> polygons;
    polygons.reserve(steps_.size());
    for (const Step& step : std::views::reverse(steps_)) polygons.push_back(step.polygon);
    return polygons;
}

std::uint64_t Corridor::areas_ahead(const NavMesh& mesh) const {
    std::uint64_t areas = 0;
    for (const Step& step : std::span(steps_).last(std::min<std::size_t>(3, steps_.size())))
        areas |= std::uint64_t{1} << mesh.area_id(step.polygon);
    return areas;
}

bool Corridor::skip_to(PolygonId polygon) {
    for (std::size_t index = steps_.size(); index-- > 0;) {
        if (index + 1 < steps_.size() && is_link(steps_[index])) return false;
        if (steps_[index].polygon != polygon) continue;
        steps_.resize(index + 1);
        steps_.back().gate = no_index;
        return true;
    }
    return false;
}

bool Corridor::enter(PolygonId polygon) {
    if (!has_polygons() || skip_to(polygon)) return false;
    steps_.push_back({polygon});
    return true;
}

bool Corridor::start_from(const Terrain& terrain, const MeshPoint& place, const Vec3& start, SurfaceMover& surface) {
    constexpr double longest_walk = 4;
    if (skip_to(place.polygon)) return true;
    if (glm::distance(start, place.point) > longest_walk) return false;
    // A little way into the polygon, as the start may be on its edge.
    const Vec2 inside = plan(start + (terrain.mesh->centre(first_polygon()) - start) * 1e-3);
    if (surface.slide(terrain, place, inside).polygon != first_polygon()) return false;
    const std::span<const PolygonId> entered = surface.entered();
    for (std::size_t index = entered.size() - 1; index-- > 0;) enter(entered[index]);
    enter(place.polygon);
    return true;
}

MeshPoint Corridor::take_link() {
    steps_.pop_back();
    while (!is_link(steps_.back())) steps_.pop_back();
    return {steps_.back().polygon, gates_[std::exchange(steps_.back().gate, no_index)].landing};
}

NAVSCOPE_OUT_OF_LINE Corner Corridor::funnel(const NavMesh& mesh, Vec2 apex, std::size_t& from) const {
    struct Side {
        const GridVertex* vertex = nullptr;
        Vec2 heading{0};
        std::size_t step = 0;
    };
    Side left;
    Side right;
    const auto turn_at = [&](const Side& side, Corner::Kind kind) {
        from = side.step;
        return Corner{side.vertex->metres(), kind};
    };
    std::size_t step = from;
    Corner last{end_, Corner::Kind::end};
    while (step-- > 0) {
        if (steps_[step].gate != no_index) {
            const Corner& gate = gates_[steps_[step].gate].corner;
            // A cost border that is close by needs no aiming at, and aiming would stop the agent on it.
            if (gate.kind == Corner::Kind::link || distance_squared(plan(gate.point), apex) > 0.25) {
                last = gate;
                break;
            }
        }
        const Edge& portal = portal_to(mesh, step);
        const Side to_left{&portal.to, portal.to.plan() - apex, step};
        const Side to_right{&portal.from, portal.from.plan() - apex, step};
        if (left.vertex == nullptr) {
            if (is_near_segment(portal.from.plan(), portal.to.plan(), apex, underfoot)) continue;
            left = to_left;
            right = to_right;
            continue;
        }
        if (turn(left.heading, to_right.heading) > 0 && turn(right.heading, to_right.heading) >= 0)
            return turn_at(left, Corner::Kind::left_turn);
        if (turn(right.heading, to_left.heading) < 0 && turn(left.heading, to_left.heading) <= 0)
            return turn_at(right, Corner::Kind::right_turn);
        if (turn(right.heading, to_right.heading) >= 0) right = to_right;
        if (turn(left.heading, to_left.heading) <= 0) left = to_left;
    }
    const Vec2 heading = plan(last.point) - apex;
    if (turn(left.heading, heading) > 0 && turn(right.heading, heading) >= 0)
        return turn_at(left, Corner::Kind::left_turn);
    if (turn(right.heading, heading) < 0) return turn_at(right, Corner::Kind::right_turn);
    from = last.kind == Corner::Kind::end ? 0 : step;
    return last;
}

std::size_t Corridor::look_ahead(const NavMesh& mesh, const Vec3& position, std::span<Corner> corners) {
    std::size_t count = 0;
    Vec2 apex = plan(position);
    if (!has_polygons()) {
        while (loose_corners_.size() > 1 && glm::distance(plan(loose_corners_.back().point), apex) < loose_corner_reach)
            loose_corners_.pop_back();
        for (; count < std::min(corners.size(), loose_corners_.size()); ++count)
            corners[count] = loose_corners_[loose_corners_.size() - 1 - count];
        return count;
    }
    for (std::size_t from = steps_.size() - 1; count < corners.size();) {
        const Corner corner = corners[count++] = funnel(mesh, apex, from);
        if (!is_turn(corner)) break;
        apex = plan(corner.point);
    }
    return count;
}

std::vector<Vec3> Corridor::all_corners(const NavMesh& mesh, const Vec3& position) const {
    std::vector<Vec3> points{position};
    for (const Corner& corner : std::views::reverse(loose_corners_)) points.push_back(corner.point);
    for (std::size_t from = steps_.size() - 1; has_polygons();) {
        const Corner corner = funnel(mesh, plan(points.back()), from);
        points.push_back(corner.point);
        if (corner.kind == Corner::Kind::end) break;
        if (corner.kind == Corner::Kind::link) points.push_back(gates_[steps_[from].gate].landing);
    }
    return points;
}

NAVSCOPE_OUT_OF_LINE bool Corridor::straighten(const Terrain& terrain, const AreaCosts& costs, const MeshPoint& place,
                                               Vec2 aim, RayCaster& rays) {
    const NavMesh& mesh = *terrain.mesh;
    const Vec2 offset = aim - plan(place.point);
    const double length = glm::length(offset);
    if (!has_polygons() || length < underfoot) return false;
    const SurfaceRay& ray =
        rays.cast(mesh, place, plan(place.point) + offset * (std::min(length - underfoot, longest_shortcut) / length));
    const auto cost = [&](PolygonId polygon) { return costs.costs[mesh.area_id(polygon)]; };
    const auto is_as_good = [&](PolygonId polygon) {
        return terrain.allows(polygon) && cost(polygon) == cost(place.polygon);
    };
    if (!ray.clear || !std::ranges::all_of(ray.corridor, is_as_good)) return false;

    std::size_t met = 0;
    std::size_t met_step = 0;
    for (std::size_t step = steps_.size() - 1; step-- > 0;) {
        if (steps_[step].gate != no_index) break;
        const auto found = std::ranges::find(ray.corridor, steps_[step].polygon);
        if (found == ray.corridor.end()) continue;
        met = static_cast<std::size_t>(found - ray.corridor.begin());
        met_step = step;
    }
    if (met == 0) return false;
    steps_.resize(met_step + 1);
    while (met-- > 0) steps_.push_back({ray.corridor[met]});
    note_portals(mesh, met_step);
    return true;
}

bool Corridor::crosses_change(const NavMesh& before, const NavMesh& after) const {
    for (std::size_t index = 0; index < steps_.size(); ++index) {
        const PolygonId polygon = steps_[index].polygon;
        if (before.tile(polygon).shape != after.tile(polygon).shape) return true;
        // An obstacle in the air can stop a link and change no tile.
        if (index > 0 && is_link(steps_[index - 1]) &&
            !std::ranges::equal(before.lanes_from(polygon), after.lanes_from(polygon)))
            return true;
    }
    return false;
}

void Corridor::loosen(const NavMesh& mesh, const Vec3& position) {
    std::array<Corner, most_loose_corners> corners;
    const std::span<const Corner> ahead = std::span(corners).first(look_ahead(mesh, position, corners));
    loose_corners_.assign(ahead.rbegin(), ahead.rend());
    if (!ahead.empty()) loose_corners_.front().kind = Corner::Kind::end;
    steps_.clear();
    gates_.clear();
}

}  // namespace navscope
