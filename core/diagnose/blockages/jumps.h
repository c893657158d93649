#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/diagnose/context.h"

namespace navscope {

/// A straight way from one island to another, which a link could take.
struct Jump {
    MeshPoint from;
    MeshPoint to;

    [[nodiscard]] double length() const { return glm::distance(from.point, to.point); }
};

/// By island: its polygons that have a boundary edge.
[[nodiscard]] std::vector<std::vector<PolygonId>> island_boundaries(const NavMesh& mesh);

/// By island that they start from: jumps to the islands near it, every few metres along its boundary and along theirs.
[[nodiscard]] std::vector<std::vector<Jump>> short_jumps(const DiagnosisContext& context);

/// Gives the nearest place that a jump from a point may land on, if one is within reach.
using FindLanding = std::function<std::optional<MeshPoint>(const Vec3& from, double reach)>;

/// The landings on the polygons that are accepted now. It is quick however much other mesh lies between.
[[nodiscard]] FindLanding landings_on(const NavMesh& mesh, const std::function<bool(PolygonId)>& accept);

/// The shortest from the boundary of one island, if one is within `longest` metres.
[[nodiscard]] std::optional<Jump> shortest_jump(const NavMesh& mesh, std::span<const PolygonId> boundary,
                                                const FindLanding& find_landing, double longest = infinity);

/// What an agent would hit that climbed at the lower end and crossed at the height of the upper.
[[nodiscard]] std::optional<FaceHit> obstruction(const DiagnosisContext& context, const Jump& jump);

/// What separates the two ends: a gap, or a step or wall that is too high for any setting.
[[nodiscard]] Cause cause_of(const DiagnosisContext& context, const Jump& jump);

/// The same, with a gap that has platforms in it told as one gap for each stretch between them.
[[nodiscard]] std::vector<Cause> causes_of(const DiagnosisContext& context, const Jump& jump);

/// Whether a link between two points of the mesh is one that the body can travel. With no level, only its size counts.
[[nodiscard]] bool can_travel(const DiagnosisContext& context, const Vec3& from, const Vec3& to);

struct Slit {
    Jump ends;
    Vec3 at{0};
};

/// An opening of half the agent's radius or more between the same two islands: on the jump itself or, where that
/// crosses a wall, the widest along the wall.
[[nodiscard]] std::optional<Slit> slit_near(const DiagnosisContext& context, const Jump& jump);

/// The place moved towards the middle of its polygon, by `distance` at most.
[[nodiscard]] Vec3 moved_inward(const NavMesh& mesh, const MeshPoint& place, double distance);

}  // namespace navscope
