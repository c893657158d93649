// Small levels that an agent almost passes, or only just passes, to try fixes on.
#pragma once

#include <cstddef>

#include "core/bake/settings.h"
#include "core/base/random.h"
#include "core/diagnose/cause.h"
#include "tests/support/level_builder.h"

namespace navscope {

struct NearMiss {
    /// `narrow`, `headroom`, `step` or `slope`.
    Reason kind = Reason::narrow;
    /// The width, the headroom, the height or the angle.
    double size = 0;
    Placement placement;

    /// The object in the way is named Gate. A pebble `shift` metres beyond the level's lowest corner moves the cells of
    /// an engine that starts them there.
    [[nodiscard]] Scene scene(const Vec3& shift = Vec3{0}) const;
    [[nodiscard]] Vec3 start() const;
    [[nodiscard]] Vec3 goal() const;
};

/// Its size is within a fifth of the default agent's limit, on either side. Half are square to the axes.
[[nodiscard]] NearMiss random_near_miss(Reason kind, Random& random);

/// Of the routes that an engine's bake blocks.
struct FixTally {
    std::size_t blocked = 0;
    /// With settings among their remedies, and with an edit of the level.
    std::size_t with_settings = 0;
    std::size_t with_edit = 0;
    /// Each remedy is tried after the level has been moved, three times.
    std::size_t settings_tried = 0;
    std::size_t settings_held = 0;
    std::size_t edits_tried = 0;
    std::size_t edits_held = 0;

    void add(const NearMiss& miss, Engine engine, Random& random);
};

}  // namespace navscope
