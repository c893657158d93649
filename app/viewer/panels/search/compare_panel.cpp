#include <array>

#include <fmt/format.h>
#include <imgui.h>

#include "app/viewer/model/jobs/live_path.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/panels/search/search_choices.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

struct Measure {
    const char* heading;
    const char* tooltip;
    std::string (*text)(const Route&);
};

constexpr std::array<Measure, 7> measures{{
    {"Length", "In metres along the ground.", [](const Route& route) { return fmt::format("{:.2f} m", route.length); }},
    {"Cost", "What the search minimises: metres seen from above, times the costs of areas and links.",
     [](const Route& route) { return fmt::format("{:.2f}", route.path.cost); }},
    {"Extra length", "How much longer it is than the shortest path, seen from above.",
     [](const Route& route) {
         return fmt::format("{:+.2f}%", std::round(route.from_shortest.extra_share * 1e4) / 100 + 0.0);
     }},
    {"Expanded", "The nodes that were taken from the open list and expanded.",
     [](const Route& route) { return with_commas(route.path.effort.expanded); }},
    {"Heap operations", "Entries put on the open list, moved within it and taken from it.",
     [](const Route& route) { return with_commas(route.path.effort.heap_operations); }},
    {"Largest open list", "The most entries that waited at one time.",
     [](const Route& route) { return with_commas(route.path.effort.largest_open_list); }},
    {"Time", "The time of the whole query, with no steps recorded: the quickest of a few runs on this machine.",
     [](const Route& route) {
         return route.seconds < 1e-3 ? fmt::format("{:.1f} µs", route.seconds * 1e6)
                                     : fmt::format("{:.2f} ms", route.seconds * 1e3);
     }},
}};

void next_figure(Controls& controls, const std::string& words, Colour colour) {
    ImGui::TableNextColumn();
    const float spare = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(words.c_str()).x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
    controls.text(words, colour);
}

void draw_route_row(Controls& controls, const char* role, Colour colour, const Route& route) {
    ImGui::TableNextColumn();
    controls.bold(role, colour);
    ImGui::TableNextColumn();
    const std::string title = search_title(route.query.search, route.path);
    controls.text(controls.fitted(title, ImGui::GetContentRegionAvail().x));
    controls.describe(fmt::format("Route/{}", role), title);
    for (const Measure& measure : measures) {
        next_figure(controls, route.path.corners.empty() ? "–" : measure.text(route), theme::text);
    }
}

void draw_routes(Controls& controls, const ShownPath& shown) {
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {controls.scaled(7), controls.scaled(4)});
    const float width = std::min(ImGui::GetContentRegionAvail().x, controls.scaled(1060));
    if (ImGui::BeginTable("routes", 2 + measures.size(), ImGuiTableFlags_BordersInnerH | ImGuiTableFlags_SizingFixedFit,
                          {width, 0})) {
        ImGui::TableSetupColumn("role");
        ImGui::TableSetupColumn("search", ImGuiTableColumnFlags_WidthStretch);
        for (const Measure& measure : measures) {
            ImGui::TableSetupColumn(measure.heading, 0,
                                    std::max(ImGui::CalcTextSize(measure.heading).x, controls.scaled(62)));
        }
        ImGui::TableNextRow();
        ImGui::TableSetColumnIndex(1);
        controls.text("Search", theme::muted);
        for (const Measure& measure : measures) {
            next_figure(controls, measure.heading, theme::muted);
            controls.describe({}, measure.tooltip);
        }
        draw_route_row(controls, "Chosen", theme::path, shown);
        if (shown.pinned) draw_route_row(controls, "Pinned", theme::pinned_path, *shown.pinned);
        draw_route_row(controls, "Shortest", theme::shortest_path, shown.shortest);
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
}

class ComparePanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Compare"; }
    [[nodiscard]] float least_height() const override { return 208; }

    void draw_beside_tabs(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        SearchView& search = workspace.view.search;
        if (controls.button(
                "Pin this search",
                "Keeps these search settings, so that you can compare them with the next ones that you choose.")) {
            search.pinned = search.options;
        }
        ImGui::SameLine(0, controls.scaled(2));
        ImGui::BeginDisabled(!search.pinned);
        if (controls.button("Swap", "Swaps the two searches.") && search.pinned) {
            std::swap(*search.pinned, search.options);
        }
        ImGui::SameLine(0, controls.scaled(2));
        if (controls.button("Unpin", "Forgets the pinned search.")) search.pinned.reset();
        ImGui::EndDisabled();
        ImGui::SameLine(0, controls.scaled(16));
        draw_shortest_button(workspace);
    }

    void draw(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        SearchView& search = workspace.view.search;
        search.drawn_tab = SearchTab::compare;
        workspace.requests.another_frame |= search.tab != search.drawn_tab;
        ImGui::BeginChild("choices", {controls.scaled(240), 0});
        draw_search_choices(workspace);
        ImGui::EndChild();
        ImGui::SameLine(0, controls.scaled(20));
        ImGui::BeginChild("routes");
        if (!draw_missing_path(workspace)) {
            const ShownPath& shown = *workspace.path.shown();
            draw_routes(controls, shown);
            if (shown.path.status != PathStatus::complete) controls.paragraph(shown.description, theme::warning);
            if (search.show_shortest) controls.paragraph(excess_of(shown));
            draw_search_warning(workspace);
            if (!search.pinned) {
                controls.paragraph("Pin this search, then change the settings to compare a second search with it.",
                                   theme::muted);
            } else if (search.pinned->algorithm == Algorithm::grid) {
                controls.paragraph(workspace.path.cells().refusal(), theme::error);
            }
        }
        ImGui::EndChild();
    }
};

}  // namespace

std::unique_ptr<Panel> make_compare_panel() {
    return std::make_unique<ComparePanel>();
}

}  // namespace navscope::viewer
