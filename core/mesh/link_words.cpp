// The part of link_table.h that says why a link is not used.
#include <fmt/format.h>

#include "core/mesh/link_table.h"

namespace navscope {
namespace {

std::string why_rejected(const LinkRejection& rejection) {
    const char* const which = rejection.at_start ? "start" : "end";
    switch (rejection.cause) {
        case LinkRejection::Cause::none:
        case LinkRejection::Cause::filtered_out:
            return "it is switched off, it is for another agent type, or the query's flags or layers exclude it";
        case LinkRejection::Cause::pruned:
            return "no spawn leads to it, so its mesh is pruned";
        case LinkRejection::Cause::no_flags:
            return "it has no flags or layers, so no query can use it";
        case LinkRejection::Cause::beyond_radius:
            return fmt::format(
                "its {} is {:.2f} m from the mesh of its tile, seen from above, but Detour attaches it only within "
                "its radius of {:.2f} m",
                which, rejection.measured, rejection.limit);
        case LinkRejection::Cause::beyond_climb:
            return fmt::format(
                "its {} is {:.2f} m above or below the mesh, but Detour attaches it only within the agent's climb of "
                "{:.2f} m",
                which, rejection.measured, rejection.limit);
        case LinkRejection::Cause::beyond_next_tile:
            return fmt::format(
                "its end is {:.0f} tiles from its start, but Detour attaches it only in the same tile or the next",
                rejection.measured);
        case LinkRejection::Cause::empty_tile:
            return fmt::format("its {} is in a tile that has no mesh", which);
        case LinkRejection::Cause::beyond_connection_radius:
            return fmt::format(
                "its {} is {:.2f} m from the mesh, but Godot attaches it only within the link connection radius of "
                "{:g} m",
                which, rejection.measured, rejection.limit);
    }
    return {};
}

}  // namespace

std::string why_unusable(const PlacedLink& placed) {
    if (placed.link.rejection) return why_rejected(placed.link.rejection);
    if (placed.is_blocked) return "a carving obstacle stands between its ends";
    const LinkEnd& end = placed.from.attached ? placed.to : placed.from;
    const char* const which = placed.from.attached ? "end" : "start";
    if (end.gap == infinity) return "there is no mesh for it to attach to";
    if (end.is_obstructed())
        return fmt::format("its {} is {:.2f} m from the mesh, but a wall, a floor or an obstacle is in the way", which,
                           end.gap);
    return fmt::format("its {} is {:.2f} m from the mesh, but a link connects only within {:g} m", which, end.gap,
                       Link::reach);
}

}  // namespace navscope
