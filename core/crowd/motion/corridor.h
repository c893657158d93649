#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/base/prefetch.h"
#include "core/crowd/motion/flight.h"
#include "core/crowd/motion/surface_mover.h"
#include "core/search/path.h"
#include "core/search/portal.h"
#include "core/search/queries/surface_ray.h"

namespace navscope {

/// A place that an agent walks straight to.
struct Corner {
    enum class Kind : std::uint8_t { left_turn, right_turn, cost_border, link, end };

    Vec3 point{0};
    Kind kind = Kind::end;
};

/// The polygons that are left of an agent's path. It grows when the agent is pushed out of it, so the way on is always
/// known without another search.
class Corridor {
public:
    Corridor() = default;
    Corridor(const NavMesh& mesh, const AreaCosts& costs, const Path& path);
    /// Each polygon adjoins the next.
    Corridor(std::span<const PolygonId> polygons, const Vec3& end);

    /// Without polygons, it may still have the corners that it had when the mesh changed under it.
    [[nodiscard]] bool has_polygons() const { return !steps_.empty(); }
    [[nodiscard]] bool leads_somewhere() const { return has_polygons() || !loose_corners_.empty(); }
    [[nodiscard]] PolygonId first_polygon() const { return steps_.back().polygon; }
    [[nodiscard]] PolygonId last_polygon() const { return steps_.front().polygon; }
    [[nodiscard]] std::vector<PolygonId> polygons() const;
    [[nodiscard]] const Vec3& end() const { return end_; }
    [[nodiscard]] std::size_t bytes() const { return bytes_of(steps_) + bytes_of(gates_) + bytes_of(loose_corners_); }

    /// A bit for the area of each of its next few polygons.
    [[nodiscard]] std::uint64_t areas_ahead(const NavMesh& mesh) const;

    void prefetch() const {
        if (has_polygons()) prefetch_bytes(&steps_.back(), 1);
    }

    /// The agent has stepped into a polygon that adjoins the first. True when that took it out of the corridor.
    bool enter(PolygonId polygon);
    /// Starts from this polygon, if it has it before any link.
    bool skip_to(PolygonId polygon);
    /// Starts from `place`, for a corridor that was found from `start`. False when no short walk joins the two.
    bool start_from(const Terrain& terrain, const MeshPoint& place, const Vec3& start, SurfaceMover& surface);
    /// When the next corner is a link: starts from its far end, and gives that.
    [[nodiscard]] MeshPoint take_link();

    /// Fills `corners` from the front, and gives how many. It stops after a link, a cost border or the end.
    std::size_t look_ahead(const NavMesh& mesh, const Vec3& position, std::span<Corner> corners);
    /// Every corner to the end, with both ends of each link.
    [[nodiscard]] std::vector<Vec3> all_corners(const NavMesh& mesh, const Vec3& position) const;
    /// The part of a way through the corridor that lies in one polygon.
    struct Stretch {
        PolygonId polygon;
        Vec2 from{0};
        Vec2 to{0};
        /// The link that leaves from `to`, if one does.
        std::optional<Flight> flight;
    };
    /// Calls `visit(stretch)` for each polygon until it returns false. The way goes to the nearest point of each
    /// portal, which is much quicker to find than the corners, and passes between the same walls.
    template <class Visit>
    void for_each_stretch(const NavMesh& mesh, Vec2 position, Visit visit) const {
        for (std::size_t step = steps_.size(); step-- > 0;) {
            Stretch stretch{steps_[step].polygon, position, plan(end_)};
            if (step > 0 && is_link(steps_[step - 1])) {
                const Gate& gate = gates_[steps_[step - 1].gate];
                stretch.flight = {gate.corner.point, gate.landing};
                stretch.to = plan(gate.corner.point);
            } else if (step > 0) {
                const Edge& portal = portal_to(mesh, step - 1);
                stretch.to = nearest_on_segment(portal.from.plan(), portal.to.plan(), position);
            }
            if (!visit(stretch)) return;
            position = stretch.flight ? plan(stretch.flight->landing) : stretch.to;
        }
    }

    /// Takes the straight way towards `aim` where that is clear, and costs no more. True when it did.
    bool straighten(const Terrain& terrain, const AreaCosts& costs, const MeshPoint& place, Vec2 aim, RayCaster& rays);

    /// Whether `after` has replaced any tile that it crosses on `before`, or the lanes where it takes a link.
    [[nodiscard]] bool crosses_change(const NavMesh& before, const NavMesh& after) const;
    /// Gives up its polygons, and keeps the next few corners to walk by until a new path comes.
    void loosen(const NavMesh& mesh, const Vec3& position);

private:
    /// Where the path must pass on the way into a polygon.
    struct Gate {
        Corner corner;
        Vec3 landing{0};
    };
    struct Step {
        PolygonId polygon;
        std::uint32_t gate = no_index;
        /// Where among the edges of the polygon before it the portal to it was when the corridor was made.
        std::uint32_t likely_edge = 0;
    };

    /// The first corner from `apex`, which is in the polygon of step `from`. Moves `from` on to that corner's step.
    [[nodiscard]] Corner funnel(const NavMesh& mesh, Vec2 apex, std::size_t& from) const;
    /// From the polygon before it.
    [[nodiscard]] const Edge& portal_to(const NavMesh& mesh, std::size_t step) const {
        const std::span<const Edge> edges = mesh.edges(steps_[step + 1].polygon);
        const Step& next = steps_[step];
        if (next.likely_edge < edges.size() && edges[next.likely_edge].neighbour == next.polygon)
            return edges[next.likely_edge];
        return portal_between(mesh, steps_[step + 1].polygon, next.polygon);
    }
    void note_portals(const NavMesh& mesh, std::size_t first);
    [[nodiscard]] bool is_link(const Step& step) const {
        return step.gate != no_index && gates_[step.gate].corner.kind == Corner::Kind::link;
    }

    /// These two run from the end to the agent, so that walking takes from the back.
    std::vector<Step> steps_;
    std::vector<Corner> loose_corners_;
    std::vector<Gate> gates_;
    Vec3 end_{0};
};

}  // namespace navscope
