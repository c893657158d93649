#include <imgui.h>

#include "app/viewer/model/item_shapes.h"
#include "app/viewer/model/things.h"
#include "app/viewer/panels/controls.h"
#include "app/viewer/panels/panel.h"
#include "core/project/warnings.h"

namespace navscope::viewer {
namespace {

Colour colour_of(Severity severity) {
    if (severity == Severity::error) return theme::error;
    return severity == Severity::warning ? theme::warning : theme::muted;
}

struct ListedFinding {
    Finding finding;
    /// False for one about the project file.
    bool has_place = true;
};

std::vector<ListedFinding> findings_of(const LiveProject& live) {
    std::vector<ListedFinding> listed;
    if (live.bake() != nullptr) {
        for (const Finding& finding : live.bake()->findings) listed.push_back({finding});
    }
    for (const NamedLink& link : live.project().links) {
        const PlacedLink* placed = placement_of(live, link);
        if (placed == nullptr || placed->usable()) continue;
        listed.push_back(
            {{"link_off_mesh", Severity::warning, shown_name(link) + " is loose. " + loose_end_words(*placed),
              placed->from.attached ? link.link.to : link.link.from}});
    }
    for (std::string& warning : project_warnings(live.project())) {
        listed.push_back({{"project_file", Severity::warning, std::move(warning)}, false});
    }
    return listed;
}

class FindingsPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Findings"; }

    [[nodiscard]] std::size_t badge(const Workspace& workspace) const override {
        return findings_of(workspace.live).size();
    }

    void draw(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        const FinishedBake* bake = workspace.live.bake();
        const std::vector<ListedFinding> listed = findings_of(workspace.live);
        if (listed.empty()) {
            controls.paragraph(bake == nullptr ? "Findings come with the bake." : "The bake found nothing wrong.",
                               theme::muted);
            return;
        }
        for (const auto& [finding, has_place] : listed) {
            ImGui::BeginGroup();
            controls.bold(name_of(finding.severity), colour_of(finding.severity));
            ImGui::SameLine(controls.scaled(72));
            controls.paragraph(finding.message);
            ImGui::EndGroup();
            controls.describe("Finding/" + finding.kind, has_place ? "Click to centre the view on the place." : "");
            if (!has_place) continue;
            if (ImGui::IsItemHovered()) workspace.view.pointed_at = finding.at;
            if (ImGui::IsItemClicked()) workspace.view.camera.pivot = finding.at;
        }
    }
};

}  // namespace

std::unique_ptr<Panel> make_findings_panel() {
    return std::make_unique<FindingsPanel>();
}

}  // namespace navscope::viewer
