#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "app/viewer/model/number_words.h"
#include "app/viewer/overlays/live_stage.h"
#include "app/viewer/overlays/overlays.h"
#include "app/viewer/theme.h"

namespace navscope::viewer {
namespace {

std::string fate_readout(const InspectedSpan& span, const AgentType& agent) {
    const std::string_view label = label_of(span.status);
    switch (span.status) {
        case CellStatus::slope:
            return fmt::format("{}: more than {:g}°", label, agent.max_slope_degrees);
        case CellStatus::headroom:
            return fmt::format("{}: {:.2f} m, and the agent needs {:.2f} m", label, span.headroom, agent.height);
        case CellStatus::near_edge:
            return fmt::format("{}: {:.2f} m, and the radius is {:.2f} m", label, span.clearance, agent.radius);
        default:
            return std::string(label);
    }
}

std::string outline_readout(const InspectedTile& tile, const InspectedSpan& span) {
    const auto corners = [](const std::vector<InspectedOutline::Ring>& rings) {
        std::size_t count = 0;
        for (const InspectedOutline::Ring& ring : rings) count += ring.size();
        return count;
    };
    const InspectedOutline& outline = tile.outlines[span.layer];
    if (outline.simplified.empty()) return fmt::format("{} corners; too small to keep", corners(outline.raw));
    return fmt::format("{} corners, simplified to {}", corners(outline.raw), corners(outline.simplified));
}

/// The one over or under the point that is nearest to it, within `reach`.
const BaseTile::Polygon* base_polygon_at(const BaseTile& tile, const Vec3& point, double reach) {
    const BaseTile::Polygon* nearest = nullptr;
    for (const BaseTile::Polygon& polygon : tile.polygons) {
        const std::span<const BaseTile::Corner> corners = tile.corners_of(polygon);
        const auto at = [&](std::size_t corner) { return tile.vertices[corners[corner].vertex].plan(); };
        bool covers = true;
        for (std::size_t i = 0; i < corners.size(); ++i)
            covers = covers && side(at(i), at(next_in_ring(i, corners.size())), plan(point)) >= 0;
        const double gap = covers ? std::abs(tile.height_at(polygon, plan(point)) - point.y) : infinity;
        if (gap >= reach) continue;
        reach = gap;
        nearest = &polygon;
    }
    return nearest;
}

std::string polygon_readout(const LiveStage::Shown& shown, const BaseTile& tile, const Vec3& point) {
    const BaseTile::Polygon* polygon = base_polygon_at(tile, point, shown.agent.height / 2);
    if (polygon == nullptr) return {};
    if (shown.request.stage == ShownStage::polygons)
        return fmt::format("{} corners, {:.2f} m²", polygon->corner_count, tile.area_of(*polygon));
    const double above = tile.height_at(*polygon, plan(point)) - point.y;
    return fmt::format("{:.2f} m {} the ground; its polygon has {}", std::abs(above), above < -0.005 ? "under" : "over",
                       counted(polygon->triangle_count, "triangle"));
}

}  // namespace

std::string stage_readout(const LiveStage::Shown& shown, const Vec3& point) {
    const InspectedSpan* span = shown.inspection->span_at(point);
    if (span == nullptr) return {};
    const InspectedTile& tile = *shown.inspection->tile_at(plan(point));
    const ShownStage stage = shown.request.stage;
    if (stage == ShownStage::voxels) {
        return fmt::format(
            "A surface at {:.2f} m, {}", span->top,
            std::isinf(span->headroom) ? "open above" : fmt::format("{:.2f} m free above", span->headroom));
    }
    if (stage == ShownStage::distance && span->clearance >= 0) {
        const bool is_far = span->clearance > 0.999 * shown.inspection->most_clearance;
        return fmt::format("{:.2f} m{} from an edge", span->clearance, is_far ? " or more" : "");
    }
    if (stage >= ShownStage::polygons) return polygon_readout(shown, tile.polygons, point);
    if (stage < ShownStage::layers || span->layer == no_index) return fate_readout(*span, shown.agent);
    if (stage != ShownStage::layers) return outline_readout(tile, *span);
    return fmt::format("Layer {} of {} in tile {}, {}", span->layer + 1, tile.outlines.size(), tile.polygons.key.x,
                       tile.polygons.key.z);
}

void add_stage_overlay(const OverlaySource& source, Drawing& drawing) {
    if (!source.stage.refusal().empty())
        drawing.legend.push_back(
            {"No stage to show: " + source.stage.refusal(), LegendEntry::Mark::dot, {theme::error}});
    const LiveStage::Shown* shown = source.stage.shown();
    if (shown == nullptr) return;
    const Inspection& inspection = *shown->inspection;
    drawing.shapes.backdrop = shown->shapes.backdrop;
    drawing.legend.insert(drawing.legend.end(), shown->shapes.legend.begin(), shown->shapes.legend.end());
    if (inspection.tiles.size() < inspection.tiles_in_level) {
        drawing.legend.push_back({fmt::format("Not shown: {} of {} tiles, beyond the nearest {},000 cells",
                                              inspection.tiles_in_level - inspection.tiles.size(),
                                              inspection.tiles_in_level, LiveStage::most_cells / 1000),
                                  LegendEntry::Mark::area,
                                  {theme::level}});
    }

    const std::optional<Vec3>& point = source.view.hovered;
    std::string words = point ? stage_readout(*shown, *point) : "";
    if (words.empty()) return;
    drawing.labels.push_back({*point, std::move(words), theme::text});
    if (shown->request.stage >= ShownStage::polygons) return;
    const InspectedSpan& span = *inspection.span_at(*point);
    const double cell = inspection.cell_size;
    drawing.shapes.add_box({{(span.x - 0.5) * cell, span.top, (span.z - 0.5) * cell},
                            {(span.x + 0.5) * cell, span.top, (span.z + 0.5) * cell}},
                           theme::corner, 2);
}

}  // namespace navscope::viewer
