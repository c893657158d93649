#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/crowd/tick_view.h"
#include "core/crowd/traffic/cross_section.h"
#include "core/search/queries/surface_ray.h"

namespace navscope {

/// An agent's part of the width that two need to pass each other.
[[nodiscard]] inline double girth_of(const Agent& agent, const TickView& view) {
    return view.ground_of(agent).agent.radius + crowd_parameters.passing_room * agent.radius();
}

/// The doors and narrow passages of every agent type's mesh, as cross-sections no more than a body's width apart.
///
/// They are found when they are first asked for, and again after a change of the mesh near them. They follow from the
/// meshes and the agents' sizes alone, so a snapshot need not hold them.
class Passages {
public:
    /// Call it on every tick. Earlier results are then no longer valid.
    void follow(const TickView& view, std::span<const Agent> agents);

    /// Those of any type whose mouth may reach a polygon of the agent's mesh, narrowest first.
    [[nodiscard]] std::span<const CrossSection> near(const Agent& agent, PolygonId polygon);
    /// Those of them that the polygon touches, or that an agent on it could stand in.
    [[nodiscard]] std::span<const CrossSection> touching(const Agent& agent, PolygonId polygon);

    /// The first of those in which the agent would stand at this place, and that `accept` accepts. Null for none.
    template <class Accept>
    [[nodiscard]] const CrossSection* under(const Agent& agent, const MeshPoint& place, Accept accept) {
        const Size& size = types_[agent.type].size;
        const double reach = 1.05 * std::max(agent.radius(), size.spacing() / 2);
        for (const CrossSection& section : touching(agent, place.polygon)) {
            if (section.is_within(place.point, reach, size.spacing() / 4, size.agent.height) && accept(section))
                return &section;
        }
        return nullptr;
    }

    /// Whether the agent would stand in a passage that is narrow for it, or in the way out of one.
    [[nodiscard]] bool is_in_mouth(const Agent& agent, double girth, const MeshPoint& place);

    /// Calls `visit(section, share, is_forwards)` for each cross-section that a step within a polygon crosses.
    template <class Visit>
    void for_each_crossed(const Agent& agent, PolygonId polygon, Vec2 from, Vec2 to, Visit visit) {
        const OfType& type = types_[agent.type];
        for (const CrossSection& section : touching(agent, polygon)) {
            const std::optional<double> share = section.crossed_by(from, to, type.size.spacing() / 4);
            if (!share) continue;
            const Box& bounds = type.mesh->bounds(polygon);
            const bool is_flat = bounds.size().y < type.size.agent.height / 4;
            const double y = is_flat ? bounds.min.y : type.mesh->on_ground(polygon, from + (to - from) * *share).y;
            if (section.is_on_floor_of(y, type.size.agent.height)) visit(section, *share, section.ahead(to) > 0);
        }
    }

private:
    /// All that a type's cross-sections follow from, besides its mesh.
    struct Size {
        AgentType agent;
        std::uint64_t excluded_areas = 0;
        /// Of its largest agent. Both are 0 when it has none.
        double radius = 0;
        double girth = 0;

        [[nodiscard]] double spacing() const { return std::max(2 * agent.radius, 0.25); }
        bool operator==(const Size&) const = default;
    };
    struct OfPolygon {
        /// Those that start on its walls.
        std::optional<std::vector<CrossSection>> own;
        std::optional<std::vector<CrossSection>> near;
        std::vector<CrossSection> touching;
    };
    struct OfType {
        Size size;
        /// Of a cross-section.
        double longest = 0;
        std::shared_ptr<const NavMesh> mesh;
        /// By tile and polygon. A tile's list is empty until it is needed.
        std::vector<std::vector<OfPolygon>> polygons;

        [[nodiscard]] OfPolygon& of(PolygonId polygon);
    };

    void forget_near(const Box& changed);
    [[nodiscard]] const OfPolygon& gather(std::uint32_t type, PolygonId polygon);
    [[nodiscard]] std::span<const CrossSection> starting_in(OfType& type, PolygonId polygon);
    bool add_section(const OfType& type, const MeshPoint& start, Vec2 inwards, std::vector<CrossSection>& sections);

    std::vector<OfType> types_;
    std::vector<Size> sizes_;
    SurfaceMover surface_;
    RayCaster rays_;
};

}  // namespace navscope
