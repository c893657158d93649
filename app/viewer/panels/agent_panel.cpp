#include <array>

#include "app/viewer/panels/controls.h"
#include "app/viewer/panels/panel.h"

namespace navscope::viewer {
namespace {

struct AgentSetting {
    double AgentType::* value;
    Slider slider;
};

constexpr std::array<AgentSetting, 4> settings{{
    {&AgentType::radius,
     {"Radius", "%.2f m", 0, 2,
      "How far the agent's centre stays from walls and drops, in metres. Raise it and narrow doors close; lower it "
      "and the mesh reaches closer to the walls."}},
    {&AgentType::height,
     {"Height", "%.2f m", 0.2, 5,
      "The headroom that the agent needs, in metres. Raise it and the mesh leaves low passages; lower it and the "
      "agent fits under more."}},
    {&AgentType::max_slope_degrees,
     {"Max slope", "%.0f°", 0, 85,
      "The steepest ground that the agent walks on, in degrees. Raise it to take in steeper ramps and hills; lower "
      "it to keep to flat ground."}},
    {&AgentType::step_height,
     {"Step height", "%.2f m", 0, 1.5,
      "The tallest ledge that the agent steps up or down, in metres. Raise it to join kerbs and stairs to the floor; "
      "lower it and they become walls."}},
}};

class AgentPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Agent"; }

    void draw(Workspace& workspace) override {
        for (const auto& [member, slider] : settings) {
            double value = workspace.live.agent().*member;
            workspace.controls.row(slider.label);
            if (!workspace.controls.slider(slider, value)) continue;
            request_edit(workspace, slider.label,
                         [value, field = member, type = workspace.live.agent_type()](Project& project) {
                             project.agent_types[type].agent.*field = value;
                         });
        }
    }
};

}  // namespace

std::unique_ptr<Panel> make_agent_panel() {
    return std::make_unique<AgentPanel>();
}

}  // namespace navscope::viewer
