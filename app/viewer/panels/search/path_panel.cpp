#include <fmt/format.h>
#include <imgui.h>

#include "app/viewer/model/jobs/live_path.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/model/view/preferences.h"
#include "app/viewer/overlays/path_looks.h"
#include "app/viewer/panels/diagnose/why_panel.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/panels/search/search_choices.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

constexpr double most_random_points = 20'000;

void draw_outcome(Workspace& workspace, const ShownPath& shown) {
    Controls& controls = workspace.controls;
    const Look look = look_of(shown.path.status);
    const bool is_complete = shown.path.status == PathStatus::complete;
    const bool has_question = !is_complete || shown.path.corners.size() > 2;
    ImGui::AlignTextToFramePadding();
    controls.bold(look.words, look.colour);
    if (has_question) {
        ImGui::SameLine();
        if (controls.button(is_complete ? "Why this way?" : "Why?",
                            is_complete ? "Explains what makes the path longer than the direct line, and by how much."
                                        : "Finds what blocks the path, moves the camera there, and tests a fix.",
                            !is_complete))
            ask_why(workspace);
    }
    if (!is_complete) controls.paragraph(shown.description);
    controls.paragraph(excess_of(shown));
    if (!shown.path.corners.empty() && shown.path.cost < shown.length - 0.005 &&
        shown.path.cost > plan_length_of(shown.path.corners) - 0.005)
        controls.paragraph("Its cost is less than its length, because climbing adds no cost.", theme::muted);
    if (shown.from_shortest.parts_at || workspace.view.search.show_shortest) draw_shortest_button(workspace);
    draw_search_warning(workspace);
}

void draw_surface_outcome(Controls& controls, const SurfaceAnswer* answer) {
    if (answer == nullptr) {
        controls.paragraph("With the Path tool, Shift-click a place on the mesh.", theme::muted);
        return;
    }
    controls.bold(answer->heading, answer->found ? theme::good : theme::warning);
    controls.paragraph(answer->description);
}

void draw_surface_choices(Controls& controls, SurfaceChoices& choices) {
    controls.row("Within");
    controls.slider({"Within", "%.1f m", 0.5, 200, "The radius around the start, in metres seen from above.", true},
                    choices.radius);
    choices.radius = std::clamp(choices.radius, 0.01, world_limit);
    if (choices.mode != PathMode::random) return;
    auto count = static_cast<double>(choices.point_count);
    controls.row("Points");
    controls.slider({"Points", "%.0f", 1, 5000,
                     "How many random points to generate. Raise it to see how evenly they are spread.", true},
                    count);
    choices.point_count = std::llround(std::clamp(count, 1.0, most_random_points));
    controls.row("");
    if (controls.button("New points", "Generates other points, with the next random seed.", false,
                        ImGui::CalcItemWidth()))
        ++choices.seed;
}

void draw_ends(Workspace& workspace) {
    Controls& controls = workspace.controls;
    PathEnds& ends = workspace.view.ends;
    controls.row("Start");
    if (ends.start) controls.point("Start", "Where the path begins.", *ends.start);
    if (workspace.view.search.uses_goal()) {
        controls.row("Destination");
        if (ends.goal) controls.point("Destination", "Where the path should end.", *ends.goal);
    }
    controls.row("Snap");
    controls.slider({"Snap", "%.2f m", 0, 5,
                     "How far the start and the destination may be from the mesh, in metres. A point that is further "
                     "away makes the path invalid."},
                    ends.snap);
    ends.snap = std::max(ends.snap, 0.0);
}

void draw_figures(Controls& controls, const ShownPath& shown) {
    const Path& path = shown.path;
    controls.fact("Length", path.corners.empty() ? "–" : fmt::format("{:.2f} m", shown.length),
                  fmt::format("Along the ground. Seen from above, which is what the search measures, it is {:.2f} m.",
                              plan_length_of(path.corners)));
    controls.fact(
        "Cost",
        path.corners.empty()
            ? "–"
            : fmt::format("{:.2f}{}", path.cost, path.links.empty() ? "" : ", " + counted(path.links.size(), "link")),
        "The length in each area, seen from above, multiplied by that area's cost. A link adds its length multiplied "
        "by its cost.");
    controls.fact("Corners", with_commas(path.corners.size()), "Where the path turns, and its two ends.");
    controls.fact("Corridor",
                  path.cells.empty() ? counted(path.corridor.size(), "polygon") : counted(path.cells.size(), "cell"),
                  "What the path crosses.");
    controls.fact("Searched", counted(path.effort.expanded, "node"),
                  fmt::format("Nodes taken from the open list by this search: {}. The Search panel has the choices.",
                              search_title(shown.query.search, path)));
}

void draw_corners(Workspace& workspace, const ShownPath& shown) {
    Controls& controls = workspace.controls;
    const Path& path = shown.path;
    if (!ImGui::BeginTable("corners", 3, ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingStretchProp)) return;
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("Corner", 0, 2);
    ImGui::TableSetupColumn("Position", 0, 6.5F);
    ImGui::TableSetupColumn("Polygon", 0, 2.4F);
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetColorU32(ImGuiCol_TextDisabled));
    ImGui::TableHeadersRow();
    ImGui::PopStyleColor();
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(path.corners.size()));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const Vec3& corner = path.corners[index];
            ImGui::TableNextColumn();
            if (ImGui::Selectable(std::to_string(index + 1).c_str(), false, ImGuiSelectableFlags_SpanAllColumns)) {
                workspace.view.camera.pivot = corner;
            }
            if (ImGui::IsItemHovered()) workspace.view.pointed_at = corner;
            controls.describe(fmt::format("Corner/{}", index + 1), "Click to centre the view on this corner.");
            ImGui::TableNextColumn();
            controls.text(coordinates(corner));
            ImGui::TableNextColumn();
            if (path.corridor.empty()) continue;
            controls.text(std::to_string(shown.mesh->number(path.corridor[path.corner_polygons[index]])));
        }
    }
    ImGui::EndTable();
}

class PathPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return path_tab.title; }

    void draw_beside_tabs(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        ImGui::SetNextItemWidth(std::min(controls.scaled(560), ImGui::GetContentRegionAvail().x));
        controls.choice("Mode",
                        "The query that the Path tool runs. Full path: the path between the pins. Ray: whether an "
                        "agent can walk straight from one pin to the other. Nearest wall, Within radius and Random "
                        "points use the mesh that is reachable around the start.",
                        {"Full path", "Ray", "Nearest wall", "Within radius", "Random points"},
                        workspace.view.search.surface.mode);
    }

    void draw(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        // The later columns are left out of a narrow window, and the others grow a little in a wide one.
        const float gap = controls.scaled(24);
        float room = ImGui::GetContentRegionAvail().x;
        const float stretch = std::clamp(room / controls.scaled(1130), 1.0F, 1.3F);
        const auto column = [&](const char* name, float least_width, const auto& fill) {
            const float width = std::min(std::floor(controls.scaled(least_width) * stretch), room);
            room -= width + gap;
            if (width < controls.scaled(least_width)) return;
            ImGui::BeginChild(name, {width, 0});
            fill();
            ImGui::EndChild();
            ImGui::SameLine(0, gap);
        };
        SurfaceChoices& surface = workspace.view.search.surface;
        if (surface.mode != PathMode::path) {
            column("answer", 280, [&] { draw_surface_outcome(controls, workspace.path.surface()); });
            if (surface.mode != PathMode::ray) column("reach", 260, [&] { draw_surface_choices(controls, surface); });
            column("ends", 280, [&] { draw_ends(workspace); });
            return;
        }
        if (draw_missing_path(workspace)) return;
        const ShownPath* shown = workspace.path.shown();
        column("outcome", 240, [&] { draw_outcome(workspace, *shown); });
        column("figures", 190, [&] { draw_figures(controls, *shown); });
        column("ends", 280, [&] { draw_ends(workspace); });
        column("corners", 345, [&] { draw_corners(workspace, *shown); });
    }
};

}  // namespace

std::unique_ptr<Panel> make_path_panel() {
    return std::make_unique<PathPanel>();
}

}  // namespace navscope::viewer
