#include <imgui.h>

#include "app/viewer/overlays/overlays.h"
#include "app/viewer/theme.h"
#include "app/viewer/tools/tool.h"

namespace navscope::viewer {
namespace {

class PathTool final : public Tool {
public:
    [[nodiscard]] Description description() const override {
        return {"Path", Icon::route, '1',
                "Place a start and a destination, and see the path between them. The Path tab has other queries."};
    }

    [[nodiscard]] std::string_view hint() const override {
        return "Click: destination  ·  Shift-click: start  ·  Drag a pin to move it";
    }

    [[nodiscard]] std::string_view hint_for(const ViewState& view) const override {
        if (view.search.tab == SearchTab::search) {
            return "Click: history  ·  Double-click: run to it  ·  Ctrl-click: destination  ·  Shift-click: start";
        }
        return view.search.uses_goal() ? hint() : "Click or drag: the centre";
    }

    void update(Workspace& workspace, const Pointer& pointer) override {
        const std::optional<Grip> pin = pin_under(workspace, pointer);
        if (pin) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        SearchView& search = workspace.view.search;
        if (!pointer.held) grip_.reset();
        const bool placing = pin || grip_ || pointer.shift || ImGui::GetIO().KeyCtrl;
        if (search.tab == SearchTab::search && !placing) {
            inspect(workspace, pointer);
            return;
        }
        if (pointer.pressed) {
            const bool sets_start = pointer.shift || !search.uses_goal();
            grip_ = pin && !pointer.shift ? *pin : Grip{sets_start ? &PathEnds::start : &PathEnds::goal};
            // Taking hold of a pin must not move it: something nearer may lie in front of its tip.
            last_position_ = pin && !pointer.shift ? std::optional(pointer.position) : std::nullopt;
        }
        if (!grip_ || pointer.position == last_position_) return;
        last_position_ = pointer.position;
        if (const auto point = pointed_at(workspace, pointer.projection, pointer.position + grip_->to_tip).point()) {
            workspace.view.ends.*grip_->end = point;
        }
    }

private:
    struct Grip {
        std::optional<Vec3> PathEnds::* end = nullptr;
        /// On screen, from the mouse.
        Vec2 to_tip{0};
    };

    static void inspect(Workspace& workspace, const Pointer& pointer) {
        SearchView& search = workspace.view.search;
        if (const auto on_mesh = pointed_at(workspace, pointer.projection, pointer.position).mesh) {
            search.under_mouse = on_mesh->point;
        }
        if (!pointer.pressed) return;
        search.inspected = search.under_mouse;
        search.run_to_inspected = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    }

    static std::optional<Grip> pin_under(const Workspace& workspace, const Pointer& pointer) {
        const PathEnds ends = pinned_ends(workspace.view.ends, workspace.mesh().get());
        for (const auto end : {&PathEnds::goal, &PathEnds::start}) {
            const std::optional<Vec2> tip = ends.*end ? pointer.projection.to_screen(*(ends.*end)) : std::nullopt;
            if (!tip || (end == &PathEnds::goal && !workspace.view.search.uses_goal())) continue;
            if (is_on_pin(*tip, pointer)) return Grip{end, *tip - pointer.position};
        }
        return std::nullopt;
    }

    std::optional<Grip> grip_;
    std::optional<Vec2> last_position_;
};

}  // namespace

std::unique_ptr<Tool> make_path_tool() {
    return std::make_unique<PathTool>();
}

}  // namespace navscope::viewer
