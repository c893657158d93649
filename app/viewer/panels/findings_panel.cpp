#include <imgui.h>

#include "app/viewer/panels/controls.h"
#include "app/viewer/panels/panel.h"

namespace navscope::viewer {
namespace {

Colour colour_of(Severity severity) {
    if (severity == Severity::error) return theme::error;
    return severity == Severity::warning ? theme::warning : theme::muted;
}

class FindingsPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Findings"; }

    [[nodiscard]] std::size_t badge(const Workspace& workspace) const override {
        return workspace.live.bake() != nullptr ? workspace.live.bake()->findings.size() : 0;
    }

    void draw(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        const FinishedBake* bake = workspace.live.bake();
        if (bake == nullptr || bake->findings.empty()) {
            controls.paragraph(bake == nullptr ? "Findings come with the bake." : "The bake found nothing wrong.",
                               theme::muted);
            return;
        }
        for (const Finding& finding : bake->findings) {
            ImGui::BeginGroup();
            controls.bold(name_of(finding.severity), colour_of(finding.severity));
            ImGui::SameLine(controls.scaled(72));
            controls.paragraph(finding.message);
            ImGui::EndGroup();
            if (ImGui::IsItemHovered()) workspace.view.pointed_at = finding.at;
            if (ImGui::IsItemClicked()) workspace.view.camera.pivot = finding.at;
            controls.describe("Finding/" + finding.kind, "About the bake. Click to centre the view on the place.");
        }
    }
};

}  // namespace

std::unique_ptr<Panel> make_findings_panel() {
    return std::make_unique<FindingsPanel>();
}

}  // namespace navscope::viewer
