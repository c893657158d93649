#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/mesh/link.h"
#include "core/mesh/tile.h"

namespace navscope {

struct LinkEnd {
    bool attached = false;
    /// Where it attaches, or else the nearest point of the mesh; the end itself when there is no mesh.
    Vec3 point{0};
    /// From the end to `point`, in metres; infinity when there is no mesh.
    double gap = infinity;

    /// It is near enough to the mesh, but in a carving obstacle, or cut off by one or by the level.
    [[nodiscard]] bool is_obstructed() const { return !attached && gap <= Link::reach; }
};

struct PlacedLink {
    Link link;
    LinkEnd from;
    LinkEnd to;
    /// Both ends attach, but carving obstacles stand in the whole of its width.
    bool is_blocked = false;

    [[nodiscard]] bool usable() const { return from.attached && to.attached && !is_blocked; }
};

/// For a link that is not usable, such as "its end is 1.50 m from the mesh, but a link connects only within 1 m".
[[nodiscard]] std::string why_unusable(const PlacedLink& placed);

/// One direction of the part of a link's width that joins one polygon to another. Whoever takes off some share of the
/// way along `take_off` lands the same share along `landing`.
struct Lane {
    std::uint32_t link = 0;
    PolygonId from;
    PolygonId to;
    std::array<Vec3, 2> take_off{};
    std::array<Vec3, 2> landing{};
    double cost = 1;
    double enter_cost = 0;

    bool operator==(const Lane&) const = default;
    [[nodiscard]] Vec3 take_off_at(double share) const { return take_off[0] + (take_off[1] - take_off[0]) * share; }
    [[nodiscard]] Vec3 landing_at(double share) const { return landing[0] + (landing[1] - landing[0]) * share; }
    [[nodiscard]] double cost_at(double share) const {
        return enter_cost + cost * glm::distance(take_off_at(share), landing_at(share));
    }
};

/// The links of one snapshot.
struct LinkTable {
    std::vector<PlacedLink> links;
    /// Sorted by `from`.
    std::vector<Lane> lanes;
    /// The least that any lane costs for a metre seen from above.
    double cheapest_metre = infinity;
};

class NavMesh;

[[nodiscard]] LinkTable place_links(const NavMesh& mesh, std::span<const Link> links);

/// The same, for a mesh that differs from the one that `earlier` was placed on only in the tiles within `touched` and
/// the holes within `moved_holes`.
[[nodiscard]] LinkTable place_links_again(const NavMesh& mesh, const LinkTable& earlier, std::span<const Box> touched,
                                          std::span<const Box> moved_holes);

/// The links for a file, which holds no barriers. A link that barriers have moved, narrowed or stopped is replaced by
/// one link for each lane that it has left. Rejected links are left out.
[[nodiscard]] std::vector<Link> links_without_barriers(const NavMesh& mesh);

}  // namespace navscope
