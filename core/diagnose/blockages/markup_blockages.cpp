#include "core/diagnose/blockages/markup_blockages.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/bake/markup/paint_volumes.h"
#include "core/carve/carver.h"
#include "core/diagnose/explain/explain_point.h"
#include "core/mesh/locate.h"
#include "core/project/derive.h"

namespace navscope {
namespace {

/// The middle of the first part of a line that lies in a hole, which is taken to be 1 cm larger than it is.
std::optional<Vec3> crossing_of(const Hull& hole, const std::vector<Vec3>& line, double height_slack) {
    for (std::size_t i = 0; i < line.size(); ++i) {
        const Vec3& from = line[i];
        const Vec3& to = line[std::min(i + 1, line.size() - 1)];
        double enter = 0;
        double leave = 1;
        const auto keep_positive = [&](double at_from, double at_to) {
            if (at_from < 0) enter = std::max(enter, at_to < 0 ? infinity : at_from / (at_from - at_to));
            if (at_from >= 0 && at_to < 0) leave = std::min(leave, at_from / (at_from - at_to));
        };
        keep_positive(from.y - hole.y_min + height_slack, to.y - hole.y_min + height_slack);
        keep_positive(hole.y_max + height_slack - from.y, hole.y_max + height_slack - to.y);
        for (std::size_t corner = 0; corner < hole.outline.size(); ++corner) {
            const Vec2 first = hole.outline[corner];
            const Vec2 second = hole.outline[next_in_ring(corner, hole.outline.size())];
            const double margin = 0.01 * glm::distance(first, second);
            keep_positive(side(first, second, plan(from)) + margin, side(first, second, plan(to)) + margin);
        }
        if (enter <= leave) return glm::mix(from, to, (enter + leave) / 2);
    }
    return std::nullopt;
}

/// Starts with the holes that lie across the way removed, and all areas open; then puts back each that it can.
class MarkupRemover {
public:
    MarkupRemover(const DiagnosisContext& context, const PathQuery& query)
        : context_(context), query_(query), carver_(context.baked.mesh) {
        for (const NamedObstacle& item : context.project.obstacles) {
            if (item.obstacle.carve) holes_.push_back({item.id, hole_of(item.obstacle, context.agent())});
        }
    }

    Blockages find() {
        const std::uint64_t excluded = std::exchange(query_.areas.excluded, 0);
        if (!route(*context_.mesh)) remove_holes();
        const NavMesh& mesh = carved();
        for (std::size_t area = 1; area < area_count; ++area) {
            const std::uint64_t bit = (std::uint64_t{1} << area) & excluded;
            query_.areas.excluded |= bit;
            if ((bit & mesh.areas_used()) != 0 && !route(mesh)) query_.areas.excluded &= ~bit;
        }
        if (!route(mesh)) return {};

        Blockages found;
        for (const Hole& hole : holes_) {
            if (hole.is_removed) found.add(blame(hole));
        }
        const std::vector<std::string> names = area_names(context_.project);
        for (const PolygonId polygon : corridor_) {
            const AreaId area = mesh.area_id(polygon);
            if (context_.costs.allows(area) ||
                std::ranges::count(found.fix.changes, Change{AllowArea{names[area]}}) > 0)
                continue;
            const Vec3 centre = mesh.centre(polygon);
            found.add({{{Reason::excluded_area,
                         fmt::format("The route crosses the area {}, which is excluded for this agent.", names[area]),
                         nearest_on_line(centre),
                         {names[area]}}},
                       {{AllowArea{names[area]}}}});
        }
        return found;
    }

private:
    struct Hole {
        ItemId id = 0;
        Hull hull;
        bool is_removed = false;
    };

    /// Keeps the last route that was complete.
    bool route(const NavMesh& mesh) {
        const Path& path = *search_->find(mesh, query_);
        if (path.status != PathStatus::complete) return false;
        line_ = surface_line(mesh, path);
        corridor_ = path.corridor;
        return true;
    }

    const NavMesh& carved() {
        std::vector<Hull> hulls;
        for (const Hole& hole : holes_) {
            if (!hole.is_removed) hulls.push_back(hole.hull);
        }
        return hulls.size() == holes_.size() ? *context_.mesh : *carver_.carve(std::move(hulls)).mesh;
    }

    [[nodiscard]] std::optional<Vec3> on_the_route(const Hole& hole) const {
        return crossing_of(hole.hull, line_, context_.agent().step_height);
    }

    void remove_holes() {
        if (!route(*context_.baked.mesh)) return;
        for (Hole& hole : holes_) hole.is_removed = on_the_route(hole).has_value();
        if (!route(carved())) {
            for (Hole& hole : holes_) hole.is_removed = true;
        }
        for (Hole& hole : holes_) {
            if (std::exchange(hole.is_removed, false)) hole.is_removed = !route(carved());
        }
    }

    [[nodiscard]] Vec3 nearest_on_line(const Vec3& point) const {
        Vec3 best = line_.front();
        for (std::size_t i = 1; i < line_.size(); ++i) {
            const Vec3 place =
                glm::mix(line_[i - 1], line_[i], nearest_fraction(plan(line_[i - 1]), plan(line_[i]), plan(point)));
            if (glm::distance(place, point) < glm::distance(best, point)) best = place;
        }
        return best;
    }

    [[nodiscard]] Blockages blame(const Hole& hole) const {
        const Culprit culprit = context_.culprit(hole.id);
        const Vec3 at = on_the_route(hole).value_or(nearest_on_line(hole.hull.bounds().centre()));
        return {{{Reason::obstacle, fmt::format("The route is blocked by {}, which carves the mesh.", culprit.name), at,
                  culprit}},
                {{StopCarving{hole.id}}}};
    }

    const DiagnosisContext& context_;
    PathQuery query_;
    Carver carver_;
    std::unique_ptr<PathSearch> search_ = context_.backend().make_search();
    std::vector<Hole> holes_;
    std::vector<Vec3> line_;
    std::vector<PolygonId> corridor_;
};

}  // namespace

void Blockages::add(const Blockages& more) {
    causes.insert(causes.end(), more.causes.begin(), more.causes.end());
    fix.changes.insert(fix.changes.end(), more.fix.changes.begin(), more.fix.changes.end());
}

Blockages closed_link_blockage(const DiagnosisContext& context, const NamedLink& item) {
    const Culprit culprit = context.culprit(item.id);
    return {{{Reason::link_closed,
              fmt::format("The route needs {}, which is {}.", culprit.name,
                          item.enabled ? "not for the agent type " + context.type_name() : "switched off"),
              (item.link.from + item.link.to) / 2.0, culprit}},
            {{OpenLink{item.id}}}};
}

Blockages hole_blockage(const DiagnosisContext& context, const Volume& volume) {
    const Culprit culprit = context.culprit(volume.id);
    return {{{Reason::not_walkable, fmt::format("The route is blocked by {}, which is a hole.", culprit.name),
              bounds_of(hole_in(volume)).centre(), culprit}},
            {{RemoveItem{volume.id}}}};
}

Blockages hole_blockages(const DiagnosisContext& context, std::span<const Vec3> way) {
    Blockages found;
    for (const Volume* volume : context.holes()) {
        const AreaVolume hole = hole_in(*volume);
        if (std::ranges::any_of(way, [&](const Vec3& point) { return holds(hole, point); }))
            found.add(hole_blockage(context, *volume));
    }
    return found;
}

Blockages link_blockages(const DiagnosisContext& context, const Crossing& crossing) {
    const NavMesh& mesh = *context.baked.mesh;
    const PlacedLink& placed = mesh.links()[crossing.link];
    const Link& link = placed.link;
    const NamedLink& item = context.project.links[crossing.link];
    const ItemId id = item.id;
    const Culprit culprit = context.culprit(id);
    const Jump& ends = crossing.ends;
    const bool runs_along = glm::distance(link.from, ends.from.point) + glm::distance(link.to, ends.to.point) <=
                            glm::distance(link.from, ends.to.point) + glm::distance(link.to, ends.from.point);
    const bool is_open = is_open_to(item, context.project.agent_types[context.agent_type]);
    Blockages found = is_open ? Blockages{} : closed_link_blockage(context, item);
    for (const MoveLinkEnd::End end : {MoveLinkEnd::End::from, MoveLinkEnd::End::to}) {
        const bool is_start = end == MoveLinkEnd::End::from;
        if (!is_open || (is_start ? placed.from : placed.to).attached) continue;
        const Vec3& loose = is_start ? link.from : link.to;
        const MeshPoint& meant = is_start == runs_along ? ends.from : ends.to;
        const double gap = glm::distance(loose, meant.point);
        const std::string what =
            fmt::format("The {} of {} is {} from the mesh", is_start ? "start" : "end", culprit.name, in_metres(gap));
        found.add(
            {{{Reason::link_off_mesh,
               gap > Link::reach ? fmt::format("{}, but a link connects only within {}.", what, in_metres(Link::reach))
                                 : what + ", but a wall or a floor is in the way.",
               loose,
               culprit,
               gap,
               Link::reach,
               {loose, meant.point}}},
             {{MoveLinkEnd{id, end, meant.point}}}});
    }
    if (!runs_along && !link.two_way) {
        found.add({{{Reason::link_direction,
                     fmt::format("The route needs to use {} in the opposite direction, but that link is one-way.",
                                 culprit.name),
                     link.to, culprit}},
                   {{MakeLinkTwoWay{id}}}});
    }
    return found;
}

std::vector<Cause> link_ends_without_mesh(const DiagnosisContext& context) {
    std::vector<Cause> causes;
    const std::span<const PlacedLink> links = context.baked.mesh->links();
    for (std::size_t index = 0; index < std::min(links.size(), context.project.links.size()); ++index) {
        for (const bool is_start : {true, false}) {
            const LinkEnd& end = is_start ? links[index].from : links[index].to;
            if (end.attached) continue;
            const Vec3& place = is_start ? links[index].link.from : links[index].link.to;
            const Cause root = explain_point(context, place, Link::reach).cause;
            if (root.reason != Reason::small_region && root.reason != Reason::resolution &&
                root.reason != Reason::stale_mesh)
                continue;
            const Culprit culprit = context.culprit(context.project.links[index].id);
            causes.push_back({Reason::link_off_mesh,
                              fmt::format("The {} of {} has no mesh under it. {}", is_start ? "start" : "end",
                                          culprit.name, root.message),
                              place,
                              culprit,
                              end.gap,
                              Link::reach,
                              {place, end.point}});
        }
    }
    return causes;
}

Blockages markup_blockages(const DiagnosisContext& context, const PathQuery& query) {
    return MarkupRemover(context, query).find();
}

}  // namespace navscope
