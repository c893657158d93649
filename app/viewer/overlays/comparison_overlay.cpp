// An engine's or the game's mesh beside where the body fits.

#include "app/viewer/model/jobs/live_findings.h"
#include "app/viewer/model/view/view_state.h"
#include "app/viewer/overlays/overlays.h"
#include "app/viewer/overlays/why_words.h"
#include "app/viewer/theme.h"

namespace navscope::viewer {
namespace {

constexpr std::size_t most_opening_pins = 16;
constexpr std::size_t most_opening_labels = 4;

}  // namespace

void add_comparison_overlay(const OverlaySource& source, Drawing& drawing) {
    const ViewState& view = source.view;
    const ShownComparison* comparison = source.findings.comparison(source.meshes, view);
    if (comparison == nullptr) return;
    const auto add = [&](const ShownComparison::Triangles& triangles, Colour colour, const char* label) {
        for (const std::array<Vec3, 3>& corners : triangles) {
            if (!view.visibility.cuts_away(corners[0].y)) drawing.shapes.faces.push_back({corners, colour});
        }
        if (!triangles.empty()) drawing.legend.push_back({label, LegendEntry::Mark::area, {colour}});
    };
    add(comparison->lost_triangles, theme::lost_ground, "Agent fits, but no mesh");
    add(comparison->unfit_triangles, theme::unfit_mesh, "Mesh, but agent does not fit");

    // The Findings and Why tabs mark these places themselves.
    if (view.findings.was_drawn || view.why.was_drawn) return;
    const double least_area = source.agent().height * source.agent().height;
    const Colour colour = theme::lost_ground.with_opacity(1);
    std::size_t pins = 0;
    for (const MeshComparison::Opening& opening : comparison->shut) {
        const bool is_slight = opening.area_cut_off > 0 && opening.area_cut_off < least_area;
        if (is_slight || view.visibility.cuts_away(opening.cause.at.y) || ++pins > most_opening_pins) continue;
        drawing.pins.push_back({opening.cause.at, colour, "!"});
        if (pins <= most_opening_labels)
            drawing.labels.push_back(
                {opening.cause.at + Vec3{0, source.agent().height, 0}, in_brief(opening.cause), colour});
        drawing.add_legend_once({"Shut opening", LegendEntry::Mark::dot, {colour}});
    }
}

}  // namespace navscope::viewer
