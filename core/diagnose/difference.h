#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/diagnose/context.h"

namespace navscope {

/// A connected piece of mesh that changed in one way.
struct Patch {
    enum class Change : std::uint8_t { gained, lost, repainted };

    Change change = Change::gained;
    /// In square metres, seen from above.
    double area = 0;
    /// The middle of its largest piece.
    Vec3 at{0};
    Box bounds;
    /// Convex rings on the ground.
    std::vector<std::vector<Vec3>> pieces;
};

struct RouteChange {
    enum class Change : std::uint8_t { broken, fixed, longer, shorter };

    Change change = Change::broken;
    std::string name;
    /// A sentence, which names the route.
    std::string message;
    Vec3 at{0};
    /// The path as it was and as it is, projected onto the ground.
    std::vector<Vec3> before;
    std::vector<Vec3> after;
};

struct Difference {
    /// Whether the hashes of the carved meshes are equal.
    bool is_same_mesh = true;
    /// In square metres, slivers included.
    double gained = 0;
    double lost = 0;
    double repainted = 0;
    /// The largest first.
    std::vector<Patch> patches;
    /// The usable links that only one of the two has.
    std::vector<Link> links_added;
    std::vector<Link> links_removed;
    /// The broken ones first.
    std::vector<RouteChange> routes;

    [[nodiscard]] bool is_none() const { return is_same_mesh && repainted == 0 && routes.empty(); }
};

/// As JSON spells them.
[[nodiscard]] std::string_view name_of(Patch::Change change);
[[nodiscard]] std::string_view name_of(RouteChange::Change change);

/// Ground is the same where both meshes have it at nearly one height, however it is cut into polygons. The routes of
/// both projects are run on both meshes.
[[nodiscard]] Difference difference_between(const DiagnosisContext& before, const DiagnosisContext& after, double snap);

/// Such as "12.4 m² of mesh gained, 3.0 m² of mesh lost, 1 route broken."
[[nodiscard]] std::string describe(const Difference& difference);

}  // namespace navscope
