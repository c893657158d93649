#include <algorithm>
#include <array>

#include "app/viewer/model/jobs/live_path.h"
#include "app/viewer/overlays/search_overlays.h"
#include "app/viewer/theme.h"

namespace navscope::viewer {
namespace {

struct FunnelSide {
    Colour colour;
    Vec3 FunnelStep::* end;
    Vec3 Portal::* portal_end;
    FunnelStep::Kind tightened;
    /// The step in which this side swings over the other.
    FunnelStep::Kind crosses;
};

constexpr std::array<FunnelSide, 2> funnel_sides{{
    {theme::funnel_left, &FunnelStep::left, &Portal::left, FunnelStep::Kind::tightened_left,
     FunnelStep::Kind::corner_right},
    {theme::funnel_right, &FunnelStep::right, &Portal::right, FunnelStep::Kind::tightened_right,
     FunnelStep::Kind::corner_left},
}};

void add_portals(const Trace& trace, std::uint32_t current, Drawing& drawing) {
    for (std::uint32_t index = 0; index < trace.portals.size(); ++index) {
        const Portal& portal = trace.portals[index];
        drawing.shapes.lines.push_back(
            {portal.left, portal.right, theme::portal.with_opacity(index < current ? 0.4 : 1), 2});
    }
    const Portal& portal = trace.portals[current];
    add_rimmed_line(std::array{portal.left, portal.right}, theme::accepted, 4, drawing.shapes);
    drawing.legend.push_back({"Portal", LegendEntry::Mark::line, {theme::portal.with_opacity(0.7)}});
    drawing.legend.push_back({"This portal", LegendEntry::Mark::line, {theme::accepted}});
}

/// The path as far as the apex, on the ground where the finished path goes the same way.
void add_taut_part(const ShownPath& shown, const SearchPlayback& playback, const Vec3& apex, Drawing& drawing) {
    std::vector<Vec3> corners = playback.cursor().funnel_corners();
    if (corners.back() != apex) corners.pop_back();
    const auto on_ground = std::ranges::find(shown.surface, apex);
    add_rimmed_line(on_ground != shown.surface.end() ? std::span(shown.surface.begin(), on_ground + 1)
                                                     : std::span<const Vec3>(corners),
                    theme::path, theme::path_width, drawing.shapes);
    for (const Vec3& corner : corners) add_rimmed_dot(corner, theme::corner, 6, drawing.shapes);
    drawing.legend.push_back({"Path so far", LegendEntry::Mark::line, {theme::path}});
}

}  // namespace

void add_funnel_overlay(const OverlaySource& source, const SearchPlayback& playback, const FunnelStep& step,
                        Drawing& drawing) {
    const Trace& trace = playback.trace();
    Shapes& shapes = drawing.shapes;
    const auto label = [&](const Vec3& at, std::string words, Colour colour) {
        if (source.view.search.show_labels) drawing.labels.push_back({at, std::move(words), colour});
    };
    add_portals(trace, step.portal, drawing);
    add_taut_part(*source.path.shown(), playback, step.kind == FunnelStep::Kind::waypoint ? step.right : step.apex,
                  drawing);
    if (step.kind == FunnelStep::Kind::waypoint) {
        // The step's two ends are where the path leaves the ground and where it goes on, not the sides of a funnel.
        const bool is_link = step.left != step.right;
        for (const Vec3& corner : {step.left, step.right}) add_rimmed_dot(corner, theme::path, 12, shapes);
        label(step.left, is_link ? "Takes the link" : "The cost changes: new apex", theme::path);
        if (is_link) label(step.right, "New apex", theme::path);
        return;
    }
    shapes.faces.push_back({{step.apex, step.left, step.right}, theme::funnel});

    const auto name_of_side = [&](const FunnelSide& side) -> std::string {
        return (side.end == &FunnelStep::left) != source.view.camera.left_handed ? "Left side" : "Right side";
    };
    const Portal& portal = trace.portals[step.portal];
    const std::size_t index = playback.cursor().position() - trace.search.size() - 1;
    for (const FunnelSide& side : funnel_sides) {
        const bool tightened = step.kind == side.tightened || step.kind == FunnelStep::Kind::tightened_both;
        if (tightened) {
            const Vec3& before = trace.funnel[index - 1].*side.end;
            shapes.faces.push_back({{step.apex, before, step.*side.end}, side.colour.with_opacity(0.4)});
            label(step.*side.end, name_of_side(side) + " tightens", theme::text);
        }
        add_rimmed_line(std::array{step.apex, step.*side.end}, side.colour, tightened ? 4.6F : 3, shapes);
        add_rimmed_dot(step.*side.end, side.colour, 7, shapes);
        drawing.legend.push_back({name_of_side(side), LegendEntry::Mark::line, {side.colour}});
    }
    for (const FunnelSide& side : funnel_sides) {
        if (step.kind != side.crosses) continue;
        shapes.add_dashes(step.apex, portal.*side.portal_end, theme::outline, 5.4F);
        shapes.add_dashes(step.apex, portal.*side.portal_end, side.colour, 3);
        const Vec3& corner = step.kind == FunnelStep::Kind::corner_left ? step.left : step.right;
        add_rimmed_dot(corner, theme::path, 12, shapes);
        label(corner, "New corner", theme::path);
        label(glm::mix(step.apex, portal.*side.portal_end, 0.7), name_of_side(side) + " would cross", theme::text);
    }
    add_rimmed_dot(step.apex, theme::corner, 10, shapes);
    // The first steps say what the words mean.
    const bool is_first = index < 2;
    label(step.apex, is_first ? "Apex: the funnel's tip, at the path's last corner" : "Apex", theme::text);
    if (step.portal + 1 < trace.portals.size()) {
        label((portal.left + portal.right) / 2.0,
              is_first ? "Portal: an edge that two polygons share" : "Portal " + std::to_string(step.portal + 1),
              theme::accepted);
    }
}

}  // namespace navscope::viewer
