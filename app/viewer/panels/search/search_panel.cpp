#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <imgui.h>

#include "app/viewer/model/jobs/live_path.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/model/view/preferences.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/panels/search/search_choices.h"
#include "app/viewer/panels/search/search_tables.h"
#include "app/viewer/panels/search/step_bar.h"
#include "app/viewer/panels/shell/viewport.h"
#include "app/viewer/platform/imgui_versions.h"
#include "app/viewer/widgets/controls.h"
#include "core/search/trace/narrate.h"

namespace navscope::viewer {
namespace {

/// Where the last step happened.
Vec3 focus_of(const SearchPlayback& playback) {
    const Trace& trace = playback.trace();
    if (const FunnelStep* step = playback.cursor().funnel()) {
        const Portal& portal = trace.portals[step->portal];
        return (2.0 * step->apex + portal.left + portal.right) / 4.0;
    }
    if (playback.cursor().position() == 0) return trace.query.start;
    const SearchStep& step = trace.search[playback.cursor().position() - 1];
    return (step.left + step.right) / 2.0;
}

/// Moves the cut-away to just over a place that it removes, or that the level hides.
void uncover(Workspace& workspace, const Vec3& place) {
    Visibility& visibility = workspace.view.visibility;
    const Projection projection = projection_of(workspace);
    const std::optional<Vec2> seen = projection.to_screen(place);
    const std::optional<Vec3> nearest = seen ? pointed_at(workspace, projection, *seen).point() : std::nullopt;
    const double height = workspace.agent().height;
    if (place.y > visibility.cut_height || (nearest && nearest->y > place.y + height))
        visibility.cut_height = place.y + height * 0.9;
    visibility.uncover(place.y - height / 4, place.y);
}

/// Moves the camera only when the step nears the edge of the view, as a search hops about.
void keep_in_view(Workspace& workspace, const Vec3& focus) {
    const ScreenRectangle& screen = workspace.view.screen;
    const std::optional<Vec2> seen = projection_of(workspace).to_screen(focus);
    const Vec2 off_centre = seen ? glm::abs((*seen - screen.min) / screen.size - 0.5) : Vec2{1};
    if (std::max(off_centre.x, off_centre.y) > 0.3) workspace.view.camera.pivot = focus;
    uncover(workspace, focus);
}

void go_close(Workspace& workspace, const SearchPlayback& playback) {
    const CellGrid* grid = playback.cells();
    const double span = grid != nullptr ? 24 * grid->side * grid_unit : 12 * workspace.agent().height;
    Camera& camera = workspace.view.camera;
    camera.pivot = focus_of(playback);
    camera.distance *= std::min(span / camera.span(), 1.0);
    uncover(workspace, camera.pivot);
}

void draw_follow_button(Workspace& workspace, const SearchPlayback& playback) {
    bool& following = workspace.view.search.following;
    if (workspace.controls.toggle("Follow", "Goes close to the step, and moves the camera to keep each step in view.",
                                  following) &&
        following)
        go_close(workspace, playback);
}

void draw_view_choices(Workspace& workspace, const SearchPlayback& playback) {
    Controls& controls = workspace.controls;
    SearchView& view = workspace.view.search;
    ImGui::SetNextItemWidth(controls.scaled(174));
    controls.choice("Colour nodes",
                    "Sets: open or closed. g: the cost from the start. h: the estimated cost to the goal. f: g + h. "
                    "The node with the lowest f is expanded next.",
                    {"Sets", "g", "h", "f"}, view.colouring);
    ImGui::SameLine();
    controls.toggle(
        "Arrows", "Points from each node to its parent, the node that it was reached from. Zoom in to see small ones.",
        view.show_arrows);
    ImGui::SameLine(0, controls.scaled(2));
    controls.toggle("Labels", "Names the nodes and the funnel's parts in the view.", view.show_labels);
    if (ImGui::GetWindowWidth() > controls.scaled(480)) ImGui::SameLine(0, controls.scaled(2));
    draw_follow_button(workspace, playback);
    ImGui::SameLine(0, controls.scaled(2));
    draw_shortest_button(workspace, "Shortest");
}

std::string sentence_of(const SearchPlayback& playback, bool left_handed) {
    const std::size_t position = playback.cursor().position();
    if (position > 0) return narrate(playback.mesh(), playback.trace(), position - 1, left_handed);
    return playback.finished() ? "There was no search."
                               : "Nothing has been tried yet. Press Space to play, or → for one step.";
}

/// The idea behind the part of the timeline that the cursor is in.
std::string_view lesson_of(const SearchPlayback& playback) {
    if (playback.cursor().funnel() != nullptr) {
        return "The funnel turns the corridor into straight segments. Its tip, the apex, is the last corner. Each "
               "portal (an edge between two polygons) can only make it narrower. Where its sides would cross, the path "
               "gets a corner.";
    }
    if (playback.trace().took_line_of_sight) return "A ray reached the goal, so there is no search: only the funnel.";
    if (playback.trace().query.search.algorithm == Algorithm::shortest) {
        return "A node is an interval: a part of a portal that is visible from one point, its root. The interval with "
               "the lowest f is projected across the next polygon. A part that is hidden behind a corner gets that "
               "corner as its root.";
    }
    return "The open set, or open list, holds the nodes that are found and not yet expanded. A* takes the one with the "
           "lowest f: the cost so far (g) plus the estimated rest (h). It closes that node, and opens a neighbour "
           "through each portal, which is an edge that two polygons share.";
}

void draw_result(Controls& controls, const ShownPath& shown) {
    std::string words = excess_of(shown);
    if (shown.path.status != PathStatus::complete) words = shown.description + " " + words;
    if (!shown.path.corridor.empty()) {
        words += fmt::format(" The line through the polygons' centres would be {:.1f} m.",
                             plan_length_of(centre_line(*shown.mesh, shown.path)));
    }
    controls.paragraph(words, shown.path.status == PathStatus::complete ? theme::muted : theme::warning);
}

void draw_story(Workspace& workspace, const SearchPlayback& playback) {
    Controls& controls = workspace.controls;
    const Trace& trace = playback.trace();
    draw_view_choices(workspace, playback);
    // Room for two lines, so that what follows does not jump from step to step.
    const float below = ImGui::GetCursorPosY() + 2 * ImGui::GetTextLineHeight() + ImGui::GetStyle().ItemSpacing.y;
    push_font(controls.fonts().bold());
    controls.paragraph(sentence_of(playback, workspace.view.camera.left_handed));
    ImGui::PopFont();
    controls.describe("Sentence", {});
    if (!playback.finished()) ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(), below));

    if (trace.steps_not_kept > 0) {
        controls.paragraph(fmt::format("The timeline holds the search's first {} steps. It took {} more.",
                                       with_commas(trace.search.size()), with_commas(trace.steps_not_kept)),
                           theme::warning);
    }
    draw_search_warning(workspace);
    if (!playback.finished()) {
        controls.paragraph(lesson_of(playback), theme::muted);
        return;
    }
    draw_result(controls, *workspace.path.shown());
    if (trace.size() > 0) controls.paragraph("Press Space to watch it from the start.", theme::accent);
}

class SearchPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Search"; }
    [[nodiscard]] float least_height() const override { return table_tab_height; }

    void draw_beside_tabs(Workspace& workspace) override {
        const SearchPlayback* playback = workspace.path.playback();
        if (playback == nullptr) return;
        bar_.draw(workspace, *playback);
        // Only on a step, so that the camera is free between steps and stays still under a dragged pin.
        const std::size_t step = std::exchange(last_step_, workspace.view.search.step);
        const bool has_stepped = std::exchange(stepped_, step != last_step_);
        if (last_step_ == SearchView::at_end) is_close_ = false;
        if (!has_stepped || !workspace.view.search.following || playback->finished()) return;
        std::exchange(is_close_, true) ? keep_in_view(workspace, focus_of(*playback)) : go_close(workspace, *playback);
    }

    void draw(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        SearchView& view = workspace.view.search;
        view.drawn_tab = SearchTab::search;
        workspace.requests.another_frame |= view.tab != view.drawn_tab;

        const float gap = controls.scaled(20);
        const float room = ImGui::GetContentRegionAvail().x;
        const float table_width = std::clamp(room * 0.2F, controls.scaled(244), controls.scaled(320));
        // In a narrow window the history takes the open list's place while there is one to show.
        const bool both_tables = room > controls.scaled(1160);
        const auto column = [&](const char* name, float width, const auto& fill) {
            ImGui::BeginChild(name, {std::floor(width), 0});
            fill();
            ImGui::EndChild();
            ImGui::SameLine(0, gap);
        };
        column("choices", controls.scaled(240), [&] { draw_search_choices(workspace); });
        const SearchPlayback* playback = workspace.path.playback();
        column("story", -(table_width + gap) * (both_tables ? 2.0F : 1.0F), [&] {
            if (draw_missing_path(workspace)) playback = nullptr;
            if (playback != nullptr) draw_story(workspace, *playback);
        });
        if (playback == nullptr) return;
        if (both_tables || !playback->inspected())
            column("open", table_width, [&] { draw_open_list(workspace, *playback); });
        if (both_tables || playback->inspected())
            column("history", table_width, [&] { draw_history(workspace, *playback); });
    }

private:
    StepBar bar_;
    std::size_t last_step_ = SearchView::at_end;
    /// In the last frame: the timeline gets to a step one frame after the bar.
    bool stepped_ = false;
    /// The camera has gone close since the search was last shown finished.
    bool is_close_ = false;
};

}  // namespace

std::unique_ptr<Panel> make_search_panel() {
    return std::make_unique<SearchPanel>();
}

}  // namespace navscope::viewer
