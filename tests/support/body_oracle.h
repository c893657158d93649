#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/bake/bake_request.h"
#include "core/geometry/box_tree.h"

namespace navscope {

/// What ends a straight walk over the ground.
enum class WalkStop : std::uint8_t { none, no_ground, drop, wall, ceiling, steep, not_walkable, shallow_ledge };

[[nodiscard]] std::string_view name_of(WalkStop stop);

struct BodyClearance {
    /// Seen from above.
    double distance = 0;
    WalkStop stop = WalkStop::none;
    /// The last point of ground on the shortest walk.
    Vec3 at{0};
    /// The walks beside the shortest one stop on the same straight line, so it does not end at a corner or a curve.
    bool straight = false;
};

/// Says where a body fits by walking over the raw triangles along many rays. It shares no code with the bake.
///
/// - Ground faces up, is flat enough, is not marked as not walkable and has the agent's height free above it. Faces
///   that are vertical or point down are ignored up to the step height.
/// - A walk crosses a jump of up to the step height, if the agent's height is free above the higher side.
/// - A crack narrower than the radius, held between 2 and 10 cm, is ground at the height of its lower side.
/// - A ledge shallower than half that width is no tread, so the risers below and above it add up.
/// - A steep face is ground where its fall line rises by no more than a step and walkable ground is next to it.
/// - Whatever is marked as not walkable blocks, however low it is.
class BodyOracle {
public:
    enum class Facing : std::uint8_t { walkable, steep, vertical_or_down };

    struct Face {
        std::array<Vec3, 3> corners{};
        Vec3 normal{0};
        Box box;
        Facing facing = Facing::walkable;
        bool marked = false;

        [[nodiscard]] bool may_be_ground() const { return !marked && facing != Facing::vertical_or_down; }
    };

    explicit BodyOracle(const BakeRequest& request);

    /// The ground within `height_tolerance` above or below `point`.
    [[nodiscard]] std::optional<Vec3> ground_near(const Vec3& point, double height_tolerance) const;

    /// The shortest straight walk from that ground, to about 2 mm, or `reach` when none is shorter. 0 without ground.
    /// `rays` is how many are spread evenly, and is no multiple of 19.
    [[nodiscard]] BodyClearance clearance(const Vec3& point, double reach, double height_tolerance, int rays) const;

    [[nodiscard]] const AgentType& agent() const { return agent_; }
    [[nodiscard]] const std::vector<Face>& faces() const { return faces_; }

    template <class Visit>
    void for_each_face_in(const Box& box, Visit&& visit) const {
        tree_.overlapping(box, [&](std::uint32_t index) {
            if (faces_[index].box.overlaps(box)) visit(faces_[index]);
        });
    }

private:
    AgentType agent_;
    std::vector<Face> faces_;
    BoxTree tree_;
};

}  // namespace navscope
