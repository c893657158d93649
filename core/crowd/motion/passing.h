#pragma once

#include <vector>

#include "core/crowd/motion/neighbourhood.h"
#include "core/crowd/motion/steering.h"

namespace navscope {

/// Chooses the side on which an agent passes what stands in its way. Half-planes alone would only slow it down in front
/// of that. Keeps its memory.
class Passing {
public:
    /// The course's heading, turned far enough to pass.
    [[nodiscard]] Vec2 heading_past(Agent& agent, const Course& course, const Neighbourhood& around);

private:
    /// The headings in which something that will not move stands.
    struct Shadow {
        Vec2 left{0};
        Vec2 right{0};
    };

    void cast_shadows(const Course& course, const Neighbourhood& around);
    [[nodiscard]] Vec2 skirt(Agent& agent, Vec2 heading, double speed) const;

    std::vector<Shadow> shadows_;
};

}  // namespace navscope
