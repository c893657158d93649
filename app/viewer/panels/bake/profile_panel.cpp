#include <algorithm>
#include <array>
#include <numeric>

#include <fmt/format.h>

#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

struct StageRow {
    const char* label;
    const char* tooltip;
    ShownStage shows = ShownStage::mesh;
};

/// By `Stage`.
constexpr std::array<StageRow, stage_names.size()> stage_rows{{
    {"Sort into tiles", "Takes longer with more triangles. Ignoring objects does not make it faster."},
    {"Cracks", "Fills the cracks that the agent walks over. Takes longer with more triangles that face up."},
    {"Rasterise", "Samples the triangles at the centres of the cells. Larger cells make it faster.",
     ShownStage::voxels},
    {"Filter", "Finds where there is room to stand. Larger cells make it faster.", ShownStage::walkable},
    {"Edges", "Finds where the ground ends on the triangles. Takes longer with more detail near the ground.",
     ShownStage::distance},
    {"Erode", "Measures the distance to the edges of the ground. Grows with the radius in cells.",
     ShownStage::distance},
    {"Layer", "Splits each tile into pieces that do not pass over themselves.", ShownStage::layers},
    {"Outline", "Traces the edge of each layer.", ShownStage::raw_outlines},
    {"Simplify", "Straightens the outlines.", ShownStage::outlines},
    {"Polygons", "Cuts the outlines into convex polygons.", ShownStage::polygons},
    {"Heights", "Adds height detail, so that the polygons follow the ground. A larger height error makes it faster.",
     ShownStage::heights},
    {"Areas", "Cuts marked objects and volumes into the polygons."},
    {"Stitch", "Joins the tiles that changed to their neighbours."},
    {"Islands", "Leaves out small islands and those inside closed solids."},
    {"Links", "Attaches the links, and generates drops and jumps."},
}};

std::string in_milliseconds(double milliseconds) {
    return fmt::format("{:.{}f} ms", milliseconds, milliseconds < 100 ? 1 : 0);
}

void draw_stage_row(Workspace& workspace, const StageRow& row, double milliseconds, double longest) {
    Controls& controls = workspace.controls;
    ShownStage& shown = workspace.view.stage;
    const bool can_show = row.shows != ShownStage::mesh;
    const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const Vec2 size{std::max(ImGui::GetContentRegionAvail().x, 1.0F), controls.scaled(19)};
    if (ImGui::InvisibleButton(row.label, to_imgui(size)) && can_show)
        shown = shown == row.shows ? ShownStage::mesh : row.shows;
    const bool lit = can_show && (shown == row.shows || ImGui::IsItemHovered());
    controls.describe(fmt::format("Profile/{}", row.label),
                      fmt::format("{}{}", row.tooltip, can_show ? "\n\nClick to see this stage in the view." : ""));

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto fill = [&](double share, Colour colour) {
        list.AddRectFilled(to_imgui(corner), to_imgui(corner + size * Vec2{share, 1}), packed(colour),
                           controls.scaled(3));
    };
    fill(1, lit ? theme::hovered : theme::raised);
    if (const double share = milliseconds / std::max(longest, 1e-3); share * size.x >= 1)
        fill(share, theme::accent_fill);
    const std::string time = in_milliseconds(milliseconds);
    const Vec2 inset = glm::round(Vec2{controls.scaled(6), (size.y - ImGui::GetFontSize()) / 2});
    const Vec2 right{size.x - inset.x - ImGui::CalcTextSize(time.c_str()).x, inset.y};
    list.AddText(to_imgui(corner + inset), packed(theme::text), row.label);
    list.AddText(to_imgui(corner + right), packed(theme::text), time.c_str());
}

void draw_totals(Controls& controls, const Baked& baked) {
    const BakeProfile& profile = baked.profile;
    const double work = std::accumulate(profile.milliseconds.begin(), profile.milliseconds.end(), 0.0);
    controls.fact("Last bake", in_milliseconds(baked.milliseconds),
                  "The real time from the start of the bake to its end.");
    controls.fact("Work", in_milliseconds(work) + " on all threads", "The sum of the stages' times.");
    controls.fact("Tiles",
                  fmt::format("{} rebuilt, {} reused", with_commas(profile.tiles_rebuilt),
                              with_commas(profile.tiles - std::min(profile.tiles_rebuilt, profile.tiles))),
                  "Counts the tiles that have walkable ground. An edit rebuilds only the tiles that it affects.");
    controls.fact("Mesh", in_bytes(profile.mesh_bytes), "The memory of the polygons, their heights and their indexes.");
    controls.fact("Caches", in_bytes(profile.cache_bytes), "The memory that is kept to make the next bake quick.");
}

class ProfilePanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Profile"; }
    [[nodiscard]] float least_height() const override { return 225; }

    void draw(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        const FinishedBake* bake = workspace.meshes.bake();
        if (bake == nullptr) return controls.paragraph("The profile comes with the bake.", theme::muted);
        const auto& times = bake->baked.profile.milliseconds;
        const float gap = controls.scaled(14);
        const float width = std::clamp((ImGui::GetContentRegionAvail().x - controls.scaled(300)) / 2 - gap,
                                       controls.scaled(150), controls.scaled(380));
        constexpr std::size_t rows = (stage_rows.size() + 1) / 2;
        for (std::size_t first = 0; first < stage_rows.size(); first += rows) {
            ImGui::BeginChild(stage_rows[first].label, {width, 0});
            ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, controls.scaled(2)});
            for (std::size_t stage = first; stage < std::min(first + rows, stage_rows.size()); ++stage)
                draw_stage_row(workspace, stage_rows[stage], times[stage], std::ranges::max(times));
            ImGui::PopStyleVar();
            ImGui::EndChild();
            ImGui::SameLine(0, gap);
        }
        ImGui::BeginChild("totals");
        draw_totals(controls, bake->baked);
        ImGui::EndChild();
    }
};

}  // namespace

std::unique_ptr<Panel> make_profile_panel() {
    return std::make_unique<ProfilePanel>();
}

}  // namespace navscope::viewer
