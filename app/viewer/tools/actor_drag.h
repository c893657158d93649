#pragma once

#include <optional>
#include <vector>

#include "app/viewer/model/items/actor_picking.h"
#include "app/viewer/tools/tool.h"

namespace navscope::viewer {

/// The agent or obstacle that is seen under the pointer.
[[nodiscard]] std::optional<ActorHit> actor_under(const Workspace& workspace, const Pointer& pointer);

/// Carries the selected actors with the pointer, from where they are now. They go up and down with their own floor.
class ActorDrag {
public:
    ActorDrag(const Workspace& workspace, const Pointer& pointer, const Vec3& taken_at);

    /// Returns false when the drag is over. Esc takes it back.
    [[nodiscard]] bool follow(Workspace& workspace, const Pointer& pointer);

private:
    template <class Item>
    struct Carried {
        Item item;
        /// The height of the mesh under it at first, if there was any, and how far that has risen since.
        std::optional<double> ground;
        double rise = 0;
    };

    std::vector<Carried<NamedObstacle>> obstacles_;
    std::vector<Carried<NamedAgent>> agents_;
    Vec3 taken_at_;
    Vec2 pressed_at_;
    std::optional<Vec2> last_position_;
};

}  // namespace navscope::viewer
