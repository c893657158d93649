#include "app/viewer/panels/search/search_tables.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "app/viewer/model/number_words.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/widgets/controls.h"
#include "core/search/trace/narrate.h"

namespace navscope::viewer {
namespace {

struct TableColumn {
    std::string_view heading;
    float share;
    const char* tooltip;
};

constexpr TableColumn g_column{"g", 1, "The cost of the best known path from the start to this node, in metres."};
constexpr TableColumn h_column{"h", 1, "The estimated cost from this node to the goal, in metres."};
constexpr TableColumn f_column{
    "f", 1, "g + h: the estimated cost of a whole path through this node. The lowest is expanded next."};

/// Calls `draw_row(index)` for the rows in sight, after scrolling to `reveal`.
template <class DrawRow>
void draw_table(Controls& controls, const char* name, std::initializer_list<TableColumn> columns, std::size_t rows,
                std::optional<std::size_t> reveal, DrawRow draw_row) {
    // The theme's least size suits sliders, and would leave a long list's scroll bar a speck.
    ImGui::PushStyleVar(ImGuiStyleVar_GrabMinSize, controls.scaled(18));
    const bool shown = ImGui::BeginTable(name, static_cast<int>(columns.size()), ImGuiTableFlags_ScrollY);
    ImGui::PopStyleVar();
    if (!shown) return;
    ImGui::TableSetupScrollFreeze(0, 1);
    for (const TableColumn& column : columns)
        ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, column.share);
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    for (const TableColumn& column : columns) {
        ImGui::TableNextColumn();
        controls.text(column.heading, theme::muted);
        controls.describe({}, column.tooltip);
    }
    const float row_height = ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
    if (reveal) {
        const float top = static_cast<float>(*reveal) * row_height;
        ImGui::SetScrollY(
            std::min(std::max(ImGui::GetScrollY(), top + 2 * row_height - ImGui::GetWindowHeight()), top));
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows), row_height);
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            ImGui::PushID(row);
            draw_row(static_cast<std::size_t>(row));
            ImGui::PopID();
        }
    }
    ImGui::EndTable();
}

/// Starts a row that points at `step` in the view while it is hovered. Returns whether it was clicked.
bool begin_step_row(SearchView& view, std::uint32_t step, const std::string& first, bool lit, Colour colour) {
    ImGui::TableNextColumn();
    ImGui::PushStyleColor(ImGuiCol_Text, packed(colour));
    const bool clicked = ImGui::Selectable(first.c_str(), lit, ImGuiSelectableFlags_SpanAllColumns);
    ImGui::PopStyleColor();
    if (ImGui::IsItemHovered()) view.pointed_step = step;
    return clicked;
}

void next_cost(Controls& controls, double cost, Colour colour) {
    ImGui::TableNextColumn();
    controls.text(fmt::format("{:.{}f}", cost, cost < 100 ? 2 : (cost < 1000 ? 1 : 0)), colour);
}

void draw_table_heading(Controls& controls, std::string_view heading, std::string_view aside) {
    ImGui::AlignTextToFramePadding();
    controls.bold(heading);
    ImGui::SameLine();
    controls.text(aside, theme::muted);
}

}  // namespace

void draw_open_list(Workspace& workspace, const SearchPlayback& playback) {
    Controls& controls = workspace.controls;
    SearchView& view = workspace.view.search;
    const Trace& trace = playback.trace();
    const std::vector<std::uint32_t>& entries = playback.open_list();
    draw_table_heading(
        controls, "Open list",
        fmt::format("{} waiting, {} closed", with_commas(entries.size()), with_commas(playback.closed_count())));

    const std::optional<std::uint32_t> pointed = playback.site_at(view.under_mouse);
    const auto is_pointed = [&](std::uint32_t entry) { return playback.site_of(trace.search[entry]) == pointed; };
    std::optional<std::size_t> reveal;
    if (view.under_mouse) {
        const auto found = std::ranges::find_if(entries, is_pointed);
        reveal = found == entries.end() ? 0 : found - entries.begin();
    }
    const TableColumn node{node_noun(trace.query.search.algorithm), 1.35F, "In the order in which they will be taken."};
    draw_table(
        controls, "open list", {node, g_column, h_column, f_column}, entries.size(), reveal, [&](std::size_t row) {
            const SearchStep& step = trace.search[entries[row]];
            const bool stale = playback.cursor().states()[entries[row]] == TraceCursor::State::stale;
            const Colour colour = stale ? theme::faint : theme::text;
            if (begin_step_row(view, entries[row], std::to_string(step.node), is_pointed(entries[row]), colour)) {
                view.inspected = playback.cells() != nullptr ? step.position : playback.mesh().centre(step.polygon);
            }
            controls.describe(
                fmt::format("Open/{}", row + 1),
                stale ? "A cheaper path has replaced this entry. The lazy list discards it when it reaches the top."
                      : "Click to list its history.");
            next_cost(controls, step.g, colour);
            next_cost(controls, step.h, colour);
            next_cost(controls, step.f(), stale ? colour : theme::open_node.with_opacity(1));
        });
}

void draw_history(Workspace& workspace, const SearchPlayback& playback) {
    Controls& controls = workspace.controls;
    SearchView& view = workspace.view.search;
    const Trace& trace = playback.trace();
    const bool on_cells = playback.cells() != nullptr;
    const std::optional<std::uint32_t> site = playback.inspected();
    ImGui::AlignTextToFramePadding();
    if (!site) {
        controls.bold("History");
        controls.paragraph(
            fmt::format("Click a {} in the view to list what the search did with it. Double-click to run "
                        "the search to it.",
                        on_cells ? "cell" : "polygon"),
            theme::muted);
        return;
    }
    controls.bold(fmt::format("{} {}", on_cells ? "Cell" : "Polygon", *site), theme::pointed_node);
    const std::vector<std::uint32_t>& history = playback.history();
    const auto go_to = [&](std::size_t position) {
        view.step = position;
        view.playing = false;
    };
    ImGui::SameLine(ImGui::GetWindowWidth() - controls.scaled(124));
    ImGui::BeginDisabled(history.empty());
    if (controls.button("Run to it",
                        "Goes to the next step that involves it. After the last one, it goes to the first.", false,
                        controls.scaled(72))) {
        go_to(playback.next_visit().value_or(view.step));
    }
    ImGui::EndDisabled();
    ImGui::SameLine(0, controls.scaled(2));
    if (controls.quiet_button("Clear", "Stops following this place.")) view.inspected.reset();
    if (history.empty()) {
        controls.paragraph(trace.steps_not_kept > 0 ? "None of the recorded steps involves it."
                                                    : "The search ends before it reaches this place.",
                           theme::muted);
        return;
    }
    constexpr std::array<std::string_view, 8> events{"opened",  "improved",  "reopened", "expanded",
                                                     "reached", "discarded", "skipped",  "no better"};
    const TableColumn when{"Step", 1.2F, "Its place on the timeline. Steps still to come are greyed."};
    const TableColumn what{"Event", 1.55F, "What the search did. Point at a row to read the whole sentence."};
    draw_table(controls, "history", {when, what, g_column, f_column}, history.size(), {}, [&](std::size_t row) {
        const std::uint32_t index = history[row];
        const SearchStep& step = trace.search[index];
        const std::size_t position = playback.cursor().position();
        const Colour colour = index < position ? theme::text : theme::muted;
        if (begin_step_row(view, index, with_commas(index + 1), index + 1 == position, colour)) go_to(index + 1);
        controls.describe(fmt::format("History/{}", row + 1),
                          narrate(playback.mesh(), trace, index) + "\n\nClick to go to this step.");
        ImGui::TableNextColumn();
        controls.text(events[static_cast<std::size_t>(step.kind)], colour);
        next_cost(controls, step.g, colour);
        next_cost(controls, step.f(), colour);
    });
}

}  // namespace navscope::viewer
