#include "app/viewer/render/picture.h"

#include <algorithm>

#include "app/viewer/render/program.h"

namespace navscope::viewer {

void Picture::use(const Program& program) const {
    // Finite, because drivers interpolate it, and no greater than needed, so that it keeps its precision.
    const double top = level ? level->bounds.max.y + glm::length(level->bounds.size()) + 1 : 0;
    program.use();
    program.set("clip_from_eye", projection.clip_from_eye());
    program.set("forward", projection.forward());
    program.set("parallel", projection.parallel());
    program.set("cut_height", std::min(visibility.cut_height, top) - projection.eye().y);
    const double bottom = level ? level->bounds.min.y - glm::length(level->bounds.size()) - 1 : -world_limit;
    program.set("cut_below", std::max(visibility.cut_below, bottom) - projection.eye().y);
    program.set("hides_below", visibility.hides_below);
    program.set("lift", lift);
    program.set("sunk", sunk);
    program.set("pull_limit", pull_limit);
    program.set("view_size", Vec2(pixels));
    program.set("pixel_scale", pixel_scale);
}

}  // namespace navscope::viewer
