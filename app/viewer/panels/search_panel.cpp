#include <imgui.h>

#include "app/viewer/panels/controls.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/panels/search_choices.h"

namespace navscope::viewer {
namespace {

class SearchPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Search"; }
    [[nodiscard]] float least_height() const override { return 208; }

    void draw(Workspace& workspace) override {
        ImGui::BeginChild("choices", {workspace.controls.scaled(240), 0});
        draw_search_choices(workspace);
        ImGui::EndChild();
    }
};

}  // namespace

std::unique_ptr<Panel> make_search_panel() {
    return std::make_unique<SearchPanel>();
}

}  // namespace navscope::viewer
