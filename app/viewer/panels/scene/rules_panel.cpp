#include <fmt/format.h>

#include "app/viewer/model/items/entities.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/model/view/preferences.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/panels/scene/markup_controls.h"
#include "app/viewer/widgets/controls.h"
#include "core/diagnose/cause.h"

namespace navscope::viewer {
namespace {

class RulesPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Rules"; }
    [[nodiscard]] float least_height() const override { return table_tab_height; }

    void draw_beside_tabs(Workspace& workspace) override {
        if (!workspace.controls.button("Add rule", "Marks every object whose name matches a pattern, such as Grass*."))
            return;
        request_edit(workspace, "Add rule", [](Project& project) { project.rules.push_back({.match = "Name*"}); });
        added_ = workspace.project().rules.size();
    }

    void draw(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        const std::size_t count = workspace.project().rules.size();
        if (count == 0) {
            controls.paragraph(
                "A rule gives a role and an area to every object whose name matches a pattern, including objects that "
                "are added later. Marking one object in the Inspector makes a rule for it.",
                theme::muted);
            return;
        }
        if (!begin_list(controls, "rules",
                        {{"Pattern", 220},
                         {"Role", 140},
                         {"Area", 150},
                         {"The last match wins", 150},
                         {"Matches", 0},
                         {"", 24}})) {
            return;
        }
        if (std::exchange(matched_in_, workspace.level) != workspace.level) matches_.clear();
        if (added_) ImGui::SetScrollY(static_cast<float>(count) * 2 * ImGui::GetFrameHeight());
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(count));
        while (clipper.Step()) {
            for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
                ImGui::PushID(index);
                ImGui::TableNextRow();
                draw_row(workspace, index);
                ImGui::PopID();
            }
        }
        ImGui::EndTable();
    }

private:
    void draw_row(Workspace& workspace, std::size_t index) {
        Controls& controls = workspace.controls;
        const std::vector<ObjectRule>& rules = workspace.project().rules;
        ObjectRule rule = rules[index];
        const auto named = [&](const char* widget) { return fmt::format("Rule {}/{}", index + 1, widget); };
        const auto submit = [&](const char* label) {
            request_edit(workspace, label, [=](Project& project) { project.rules[index] = rule; });
        };
        next_cell();
        if (added_ == index) {
            ImGui::SetKeyboardFocusHere();
            added_.reset();
        }
        if (controls.text_field(
                named("Pattern"),
                "The pattern is compared with the names of objects, groups and materials. * matches any text, ? "
                "matches one character, and [0-9] matches one character of a set. It is case-sensitive.",
                rule.match)) {
            submit("Pattern");
        }
        next_cell();
        if (const auto role = choose_role(controls, named("Role").c_str(), rule.role)) {
            rule.role = *role;
            submit("Role");
        }
        next_cell();
        if (const auto area = choose_area(workspace, named("Area").c_str(), rule.area, "Area")) {
            rule.area = *area;
            submit("Area");
        }
        const auto swap_button = [&](const char* label, const char* tooltip, std::size_t other) {
            ImGui::BeginDisabled(other >= rules.size());
            if (controls.button(label, tooltip, false, controls.scaled(64))) {
                request_edit(workspace, "Reorder rules",
                             [=](Project& project) { std::swap(project.rules[index], project.rules[other]); });
            }
            controls.describe(named(label), {});
            ImGui::EndDisabled();
        };
        next_cell();
        swap_button("Up", "Lets the rule above win over this one.", index - 1);
        ImGui::SameLine(0, controls.scaled(2));
        swap_button("Down", "Lets this rule win over the one below.", index + 1);
        next_cell();
        draw_matches(workspace, rule, named("Matches"));
        if (!rule.agent_types.empty()) {
            ImGui::SameLine();
            controls.text("only for " + joined_with_and(rule.agent_types), theme::muted);
        }
        next_cell();
        if (remove_button(controls, named("Remove"), "Removes the rule.")) {
            request_edit(workspace, "Remove rule", [=](Project& project) {
                project.rules.erase(project.rules.begin() + static_cast<std::ptrdiff_t>(index));
            });
        }
    }

    void draw_matches(Workspace& workspace, const ObjectRule& rule, const std::string& name) {
        const auto [entry, is_new] = matches_.try_emplace(rule.match);
        if (is_new) entry->second = objects_matching(*matched_in_, rule);
        const std::vector<Entity>& objects = entry->second;
        if (objects.empty()) {
            workspace.controls.text("Nothing", theme::warning);
            return;
        }
        if (workspace.controls.quiet_button(counted(objects.size(), "object").c_str(), "Selects them.")) {
            workspace.view.selection = {{objects.begin(), objects.end()}};
        }
        workspace.controls.describe(name, {});
    }

    /// The rule that has just been added, whose pattern takes the keyboard.
    std::optional<std::size_t> added_;
    std::shared_ptr<const Level> matched_in_;
    /// By pattern.
    std::map<std::string, std::vector<Entity>> matches_;
};

}  // namespace

std::unique_ptr<Panel> make_rules_panel() {
    return std::make_unique<RulesPanel>();
}

}  // namespace navscope::viewer
