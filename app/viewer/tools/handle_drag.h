#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/viewer/model/items/handles.h"
#include "app/viewer/tools/tool.h"

namespace navscope::viewer {

/// One drag of a handle. Each edit starts from the items as they were at the press, so no rounding builds up.
class HandleDrag {
public:
    HandleDrag(const Workspace& workspace, const Pointer& pointer, Handle handle);

    [[nodiscard]] std::string handle() const { return handle_.name(); }
    void follow(Workspace& workspace, const Pointer& pointer);

private:
    /// Nothing while the pointer is somewhere that the handle cannot go.
    [[nodiscard]] std::optional<Motion> motion(const Workspace& workspace, const Pointer& pointer) const;

    Handle handle_;
    std::vector<ItemId> items_;
    Project before_;
    Vec2 pressed_at_;
    /// The point of the handle's axis or plane that was under the pointer.
    std::optional<Vec3> taken_at_;
    std::optional<Vec2> last_position_;
};

}  // namespace navscope::viewer
