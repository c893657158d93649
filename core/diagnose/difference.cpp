#include "core/diagnose/difference.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/diagnose/measure/ground_overlap.h"
#include "core/geometry/box_tree.h"
#include "core/geometry/disjoint_sets.h"
#include "core/project/derive.h"
#include "core/project/routes.h"

namespace navscope {
namespace {

/// A route has changed when its length has by this many metres and this share.
constexpr double least_length_change = 0.5;
constexpr double least_length_share = 0.02;

/// Finds the ground of one mesh that another lacks, or has under another area's name.
class GroundComparison {
public:
    GroundComparison(const DiagnosisContext& own, const DiagnosisContext& other)
        : own_(*own.mesh),
          other_(*other.mesh),
          own_areas_(area_names(own.project)),
          other_areas_(area_names(other.project)),
          reach_(std::min(own.agent().height, other.agent().height) / 2) {
        own_areas_.resize(area_count);
        other_areas_.resize(area_count);
    }

    void add_pieces(Patch::Change missing, std::vector<Patch>& pieces) const {
        own_.for_each_polygon([&](PolygonId polygon) {
            if (!is_in_an_unchanged_tile(polygon)) compare(polygon, missing, pieces);
        });
    }

private:
    [[nodiscard]] bool is_in_an_unchanged_tile(PolygonId polygon) const {
        const Tile& tile = own_.tile(polygon);
        const std::uint32_t slot = other_.find_tile(tile.base().key);
        return slot != no_index && other_.tiles()[slot]->shape->hash() == tile.shape->hash() &&
               own_areas_[own_.area_id(polygon)] == other_areas_[own_.area_id(polygon)];
    }

    void compare(PolygonId polygon, Patch::Change missing, std::vector<Patch>& pieces) const {
        const std::vector<PlanRing> left =
            ground_not_in(own_, polygon, other_, reach_, [&](PolygonId other, const PlanRing& shared) {
                if (missing == Patch::Change::gained &&
                    own_areas_[own_.area_id(polygon)] != other_areas_[other_.area_id(other)])
                    pieces.push_back(piece_of(polygon, shared, Patch::Change::repainted));
            });
        for (const PlanRing& ring : left) pieces.push_back(piece_of(polygon, ring, missing));
    }

    [[nodiscard]] Patch piece_of(PolygonId polygon, const PlanRing& ring, Patch::Change change) const {
        Patch piece{change, ring_area(ring), own_.on_ground(polygon, ring_middle(ring)), {}, {{}}};
        for (const Vec2 point : ring)
            piece.bounds.include(piece.pieces.front().emplace_back(own_.on_ground(polygon, point)));
        return piece;
    }

    const NavMesh& own_;
    const NavMesh& other_;
    std::vector<std::string> own_areas_;
    std::vector<std::string> other_areas_;
    double reach_;
};

/// Joins the pieces whose boxes touch.
std::vector<Patch> patches_of(std::vector<Patch> pieces) {
    std::ranges::stable_sort(pieces, std::greater(), &Patch::area);
    std::vector<Box> boxes;
    boxes.reserve(pieces.size());
    for (const Patch& piece : pieces) boxes.push_back({piece.bounds.min - 0.05, piece.bounds.max + 0.05});
    const BoxTree tree(boxes);
    DisjointSets sets(pieces.size());
    for (std::uint32_t index = 0; index < pieces.size(); ++index) {
        const auto apart = [&](const Box& box) { return box.overlaps(boxes[index]) ? 0.0 : 1.0; };
        tree.nearest_first(apart, 0.0, [&](std::uint32_t other) {
            if (pieces[other].change == pieces[index].change && apart(boxes[other]) == 0) sets.join(index, other);
        });
    }
    std::vector<std::uint32_t> patch_of;
    std::vector<Patch> patches(sets.number_sets(patch_of));
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        Patch& patch = patches[patch_of[index]];
        if (patch.pieces.empty()) patch = {.change = pieces[index].change, .at = pieces[index].at};
        patch.area += pieces[index].area;
        patch.bounds.include(pieces[index].bounds);
        patch.pieces.push_back(std::move(pieces[index].pieces.front()));
    }
    std::ranges::stable_sort(patches, std::greater(), &Patch::area);
    return patches;
}

std::vector<Link> links_only_in(const NavMesh& own, const NavMesh& other) {
    const auto key = [](const Link& link) {
        return std::tuple(to_grid(link.from), to_grid(link.to), link.two_way, link.width, link.cost);
    };
    std::vector<decltype(key(Link{}))> known;
    for (const PlacedLink& placed : other.links()) {
        if (placed.usable()) known.push_back(key(placed.link));
    }
    std::ranges::sort(known);
    std::vector<Link> links;
    for (const PlacedLink& placed : own.links()) {
        if (placed.usable() && !std::ranges::binary_search(known, key(placed.link))) links.push_back(placed.link);
    }
    return links;
}

/// The later project's, and those of the earlier that it has under no name and between no such ends.
Project routes_of_both(const DiagnosisContext& before, const DiagnosisContext& after) {
    Project both;
    for (const DiagnosisContext* context : {&after, &before}) {
        const Project& project = context->project;
        const std::size_t known = both.routes.size();
        for (NamedRoute route : project.routes) {
            const auto is_same = [&](const NamedRoute& other) {
                return other.name == route.name || (other.from == route.from && other.to == route.to);
            };
            if (route.name.empty()) route.name = item_label(project, route.id);
            if (!route.is_of_type(context->type_name())) continue;
            route.agent_type.clear();
            if (std::ranges::none_of(std::span(both.routes).first(known), is_same))
                both.routes.push_back(std::move(route));
        }
    }
    return both;
}

std::vector<RouteChange> route_changes(const DiagnosisContext& before, const DiagnosisContext& after, double snap) {
    const Project both = routes_of_both(before, after);
    const std::vector<RouteVerdict> was =
        check_routes(both, 0, before.backend(), *before.mesh, {.snap = snap, .areas = before.costs});
    const std::vector<RouteVerdict> is =
        check_routes(both, 0, after.backend(), *after.mesh, {.snap = snap, .areas = after.costs});
    std::vector<RouteChange> changes;
    for (std::size_t i = 0; i < is.size(); ++i) {
        RouteChange change{.name = is[i].route.name, .at = is[i].at, .before = was[i].line, .after = is[i].line};
        const double longer = is[i].length - was[i].length;
        if (was[i].passes != is[i].passes) {
            change.change = is[i].passes ? RouteChange::Change::fixed : RouteChange::Change::broken;
            if (is[i].passes) change.at = was[i].at;
            change.message = fmt::format(R"(The route "{}" now {}. {})", change.name, is[i].passes ? "passes" : "fails",
                                         is[i].message);
        } else if (is[i].passes && is[i].route.expect == NamedRoute::Expect::complete &&
                   std::abs(longer) > std::max(least_length_change, least_length_share * was[i].length)) {
            change.change = longer > 0 ? RouteChange::Change::longer : RouteChange::Change::shorter;
            change.message = fmt::format(R"(The route "{}" is now {}: it is {:.1f} m long, and was {:.1f} m.)",
                                         change.name, name_of(change.change), is[i].length, was[i].length);
        } else {
            continue;
        }
        changes.push_back(std::move(change));
    }
    std::ranges::stable_sort(changes, {}, &RouteChange::change);
    return changes;
}

}  // namespace

std::string_view name_of(Patch::Change change) {
    return std::array{"gained", "lost", "repainted"}[static_cast<std::size_t>(change)];
}

std::string_view name_of(RouteChange::Change change) {
    return std::array{"broken", "mended", "longer", "shorter"}[static_cast<std::size_t>(change)];
}

Difference difference_between(const DiagnosisContext& before, const DiagnosisContext& after, double snap) {
    std::vector<Patch> pieces;
    GroundComparison(after, before).add_pieces(Patch::Change::gained, pieces);
    GroundComparison(before, after).add_pieces(Patch::Change::lost, pieces);
    Difference difference{.is_same_mesh = before.mesh->hash() == after.mesh->hash(),
                          .patches = patches_of(std::move(pieces)),
                          .links_added = links_only_in(*after.mesh, *before.mesh),
                          .links_removed = links_only_in(*before.mesh, *after.mesh),
                          .routes = route_changes(before, after, snap)};
    const std::array totals{&difference.gained, &difference.lost, &difference.repainted};
    for (const Patch& patch : difference.patches) *totals[static_cast<std::size_t>(patch.change)] += patch.area;
    return difference;
}

std::string describe(const Difference& difference) {
    if (difference.is_none()) return "The meshes are the same.";
    std::vector<std::string> parts;
    const auto add_area = [&](double area, std::string_view what) {
        if (area > 0) parts.push_back(fmt::format("{:.{}f} m² {}", area, area < 1 ? 2 : 1, what));
    };
    const auto add_count = [&](std::size_t count, std::string_view noun, std::string_view what) {
        if (count > 0) parts.push_back(fmt::format("{} {}{} {}", count, noun, count == 1 ? "" : "s", what));
    };
    add_area(difference.gained, "of mesh gained");
    add_area(difference.lost, "of mesh lost");
    add_area(difference.repainted, "of mesh changed to another area");
    add_count(difference.links_added.size(), "link", "added");
    add_count(difference.links_removed.size(), "link", "removed");
    for (const auto change : {RouteChange::Change::broken, RouteChange::Change::fixed, RouteChange::Change::longer,
                              RouteChange::Change::shorter})
        add_count(std::ranges::count(difference.routes, change, &RouteChange::change), "route",
                  change == RouteChange::Change::fixed ? "fixed" : name_of(change));
    if (parts.empty()) return "The meshes cover the same ground, but their polygons or heights differ.";
    return fmt::format("{}.", fmt::join(parts, ", "));
}

}  // namespace navscope
