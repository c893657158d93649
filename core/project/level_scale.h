#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "core/bake/bake_request.h"
#include "core/scene/picking.h"

// What a level's triangles tell of its scale. Nothing here needs a bake, which is slow when the scale is too large.

namespace navscope {

/// An opening under a lintel. Its sizes are in metres.
struct Doorway {
    /// On the ground, in its middle.
    Vec3 at{0};
    /// The way through it, of length 1.
    Vec2 facing{1, 0};
    double width = 0;
    double height = 0;
};

/// An object that surrounds all the rest from afar.
struct SkyBox {
    /// One of its parts.
    std::uint32_t part = 0;
    Box bounds;
};

/// Of the faces that are neither ignored nor a sky box's.
struct LevelShape {
    Box bounds;
    std::size_t triangles = 0;
    /// In square metres: what faces up, what faces along +Z, and along -Z.
    double upward = 0;
    double towards_plus_z = 0;
    double towards_minus_z = 0;
    /// Of upright triangles: the middle height, and the one that a tenth are below.
    double usual_wall = 0;
    double low_wall = 0;
    std::optional<SkyBox> sky_box;

    // These are found only with a picker.
    /// Most of its upright faces belong to slabs, and not to blocks.
    bool has_thin_walls = false;
    /// One of the lower ones.
    std::optional<Doorway> doorway;
    /// The height of a step on one of its lower stairs, or 0 without stairs.
    double stair_step = 0;

    [[nodiscard]] double width() const { return std::max(bounds.size().x, bounds.size().z); }
};

/// `picker` is of the level's scene, and may be null.
[[nodiscard]] LevelShape shape_of(const MarkedScene& level, const ScenePicker* picker);

struct ScaleAdvice {
    /// By which the scale should be multiplied.
    double factor = 1;
    /// The height in metres that gave it away.
    double measured = 0;
    /// Whole sentences, which do not name the factor.
    std::string message;
};

/// Nothing unless the level seems too large for an agent of this height. The shape must be found with a picker.
[[nodiscard]] std::optional<ScaleAdvice> advice_if_too_large(const LevelShape& shape, double agent_height);

/// The same advice ahead of a bake, for a level that is so wide that the bake will be slow.
[[nodiscard]] std::optional<ScaleAdvice> advice_before_slow_bake(const MarkedScene& level, double agent_height);

[[nodiscard]] std::string size_in_words(const Box& box);

}  // namespace navscope
