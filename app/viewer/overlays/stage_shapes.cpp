#include "app/viewer/overlays/stage_shapes.h"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "app/viewer/overlays/look.h"
#include "app/viewer/theme.h"

namespace navscope::viewer {
namespace {

/// By `CellStatus`.
constexpr auto status_looks = std::to_array<Look>({{"Walkable", theme::kept_cell},
                                                   {"Faces down", theme::level_back},
                                                   {"Not walkable", theme::not_walkable},
                                                   {"Too steep", theme::steep_cell},
                                                   {"No headroom", theme::low_cell},
                                                   {"Near an edge", theme::margin_cell},
                                                   {"Out of bounds", theme::outside_cell},
                                                   {"Small region", theme::small_region_cell},
                                                   {"Inside a solid", theme::buried_cell},
                                                   {"In a hole", theme::not_walkable}});

/// Cells side by side along X that look alike.
struct CellRow {
    InspectedSpan first;
    std::int32_t last_x = 0;
    Colour colour;
};

Colour band_at(const std::vector<Colour>& bands, double share) {
    const auto last = static_cast<double>(bands.size() - 1);
    return bands[static_cast<std::size_t>(std::clamp(share * (last + 1), 0.0, last))].with_opacity(1);
}

class StagePainter {
public:
    StagePainter(const Inspection& inspection, bool back_faces) : inspection_(inspection), back_faces_(back_faces) {
        const auto filled =
            std::ranges::find_if(inspection.tiles, [](const auto& tile) { return !tile.spans.empty(); });
        if (filled == inspection.tiles.end()) return;
        const InspectedSpan& span = filled->spans.front();
        backdrop_.origin = {(span.x - 0.5) * inspection.cell_size, span.top, (span.z - 0.5) * inspection.cell_size};
    }

    StageShapes finish() { return {std::make_shared<const Backdrop>(std::move(backdrop_)), std::move(legend_)}; }

    void paint_voxels() {
        const auto is_ground = [](CellStatus status) {
            return status == CellStatus::walkable || status >= CellStatus::headroom;
        };
        add_cells([&](const InspectedTile&, const InspectedSpan& span) {
            return is_ground(span.status) ? theme::ground_voxel : theme::voxel;
        });
        legend_ = {{"Walkable slope", Mark::area, {theme::ground_voxel}},
                   {"Other surface", Mark::area, {theme::voxel}}};
    }

    void paint_fates() {
        std::array<bool, status_looks.size()> seen{};
        add_cells([&](const InspectedTile&, const InspectedSpan& span) {
            seen[static_cast<std::size_t>(span.status)] = true;
            return status_looks[static_cast<std::size_t>(span.status)].colour;
        });
        for (std::size_t status = 0; status < seen.size(); ++status) {
            if (seen[status])
                legend_.push_back({status_looks[status].words, Mark::area, {status_looks[status].colour}});
        }
    }

    void paint_distances() {
        const std::vector<Colour> bands = theme::ramp_colours();
        add_cells([&](const InspectedTile&, const InspectedSpan& span) {
            return span.clearance < 0 ? Colour{} : band_at(bands, span.clearance / inspection_.most_clearance);
        });
        legend_ = {{fmt::format("0 to {:.2f} m from an edge, or more", inspection_.most_clearance), Mark::ramp, bands}};
        add_ground_edges();
    }

    void paint_layers() {
        add_cells([](const InspectedTile& tile, const InspectedSpan& span) {
            constexpr auto count = static_cast<std::int64_t>(theme::categories.size());
            const TileKey key = tile.polygons.key;
            const std::int64_t category = ((key.x + 3 * key.z + 2 * std::int64_t{span.layer}) % count + count) % count;
            return span.layer == no_index ? Colour{} : theme::categories[category].with_opacity(1);
        });
        legend_ = {{"Layers, tile by tile", Mark::area, {theme::categories.begin(), theme::categories.begin() + 3}}};
    }

    /// The simplified ones are drawn over a faint copy of the raw ones.
    void paint_outlines(bool simplified) {
        add_cells([](const InspectedTile&, const InspectedSpan& span) {
            return span.layer == no_index ? Colour{} : theme::faint_cell;
        });
        legend_ = {{"Kept cells", Mark::area, {theme::faint_cell}}, {"Wall", Mark::line, {theme::wall_outline}}};
        for (const InspectedTile& tile : inspection_.tiles) {
            for (const InspectedOutline& outline : tile.outlines) {
                for (const InspectedOutline::Ring& ring : outline.raw) add_ring(ring, simplified, 0);
                if (!simplified) continue;
                for (const InspectedOutline::Ring& ring : outline.simplified) add_ring(ring, false, 5);
            }
        }
        legend_.push_back({"Tile seam", Mark::line, {theme::seam}});
        if (has_cuts_) legend_.push_back({"Cut between layers", Mark::line, {theme::layer_cut}});
        if (!simplified) return;
        legend_.push_back({"Raw wall", Mark::line, {theme::steep_cell}});
    }

    void paint_polygons() {
        for (const InspectedTile& tile : inspection_.tiles) {
            const BaseTile& base = tile.polygons;
            for (std::size_t index = 0; index < base.polygons.size(); ++index) {
                const std::span<const BaseTile::Corner> corners = base.corners_of(base.polygons[index]);
                const auto at = [&](std::size_t corner) { return base.vertices[corners[corner].vertex].metres(); };
                const std::size_t category = index + static_cast<std::uint32_t>(base.key.x + 3 * base.key.z);
                const Colour colour = theme::categories[category % theme::categories.size()].with_opacity(1);
                for (std::size_t i = 0; i < corners.size(); ++i) {
                    if (i >= 2) add_triangle({at(0), at(i - 1), at(i)}, colour);
                    backdrop_.lines.push_back({at(i), at(next_in_ring(i, corners.size())), theme::mesh_border, 1.4F});
                    backdrop_.lines.push_back({at(i), at(i), theme::mesh_border, 4.5F});
                }
            }
        }
        legend_ = {{"Polygons, flat between their corners",
                    Mark::area,
                    {theme::categories.begin(), theme::categories.begin() + 3}}};
    }

    void paint_heights() {
        Box range;
        for (const InspectedTile& tile : inspection_.tiles) {
            for (const GridVertex& vertex : tile.polygons.vertices) range.include(vertex.metres());
        }
        if (range.empty()) return;
        const std::vector<Colour> bands = theme::ramp_colours();
        for (const InspectedTile& tile : inspection_.tiles) {
            for (const Triangle& triangle : tile.polygons.triangles) {
                std::array<Vec3, 3> corners{};
                for (std::size_t i = 0; i < 3; ++i) corners[i] = tile.polygons.vertices[triangle[i]].metres();
                for (std::size_t i = 0; i < 3; ++i) {
                    add_vertex(corners[i],
                               band_at(bands, (corners[i].y - range.min.y) / std::max(range.size().y, 0.01)));
                    backdrop_.lines.push_back({corners[i], corners[next_in_ring(i, 3)], theme::height_edge, 1});
                }
            }
        }
        legend_ = {{fmt::format("{:.1f} to {:.1f} m high", range.min.y, range.max.y), Mark::ramp, bands},
                   {"Triangles that follow the ground", Mark::line, {theme::height_edge}}};
    }

private:
    using Mark = LegendEntry::Mark;

    void add_vertex(const Vec3& point, Colour colour) {
        backdrop_.triangles.push_back({point - backdrop_.origin, colour});
    }
    void add_triangle(const std::array<Vec3, 3>& corners, Colour colour) {
        for (const Vec3& corner : corners) add_vertex(corner, colour);
    }
    void add_rectangle(const Vec3& corner, const Vec3& along, const Vec3& across, Colour colour) {
        add_triangle({corner, corner + along, corner + along + across}, colour);
        add_triangle({corner, corner + along + across, corner + across}, colour);
    }

    /// With low sides, which close the gaps on a ramp.
    void add_row(const CellRow& row) {
        const double cell = inspection_.cell_size;
        const Vec3 corner{(row.first.x - 0.5) * cell, row.first.top, (row.first.z - 0.5) * cell};
        const Vec3 along{(row.last_x - row.first.x + 1) * cell, 0, 0};
        const Vec3 across{0, 0, cell};
        const Vec3 down{0, -cell, 0};
        add_rectangle(corner, along, across, row.colour);
        for (const Vec3& start : {corner, corner + across}) add_rectangle(start, along, down, row.colour.darkened(0.8));
        for (const Vec3& start : {corner, corner + along})
            add_rectangle(start, across, down, row.colour.darkened(0.64));
    }

    void add_ground_edges() {
        for (const InspectedTile& tile : inspection_.tiles) {
            for (const auto& [from, to] : tile.edges) backdrop_.lines.push_back({from, to, theme::ground_edge, 2});
        }
        legend_.push_back({"Edge of the ground", Mark::line, {theme::ground_edge}});
    }

    /// Those that get no colour are left out.
    void add_cells(const std::function<Colour(const InspectedTile&, const InspectedSpan&)>& colour_of) {
        backdrop_.cell_size = inspection_.cell_size;
        std::vector<CellRow> open;
        for (const InspectedTile& tile : inspection_.tiles) {
            for (const InspectedSpan& span : tile.spans) {
                const Colour colour =
                    span.status != CellStatus::faces_down || back_faces_ ? colour_of(tile, span) : Colour{};
                if (colour.alpha == 0) continue;
                std::erase_if(open, [&](const CellRow& row) {
                    const bool has_ended = row.first.z != span.z || row.last_x + 1 < span.x || row.last_x > span.x;
                    if (has_ended) add_row(row);
                    return has_ended;
                });
                const auto row = std::ranges::find_if(
                    open, [&](const CellRow& other) { return other.colour == colour && other.first.top == span.top; });
                (row == open.end() ? open.emplace_back(CellRow{span, 0, colour}) : *row).last_x = span.x;
            }
        }
        for (const CellRow& row : open) add_row(row);
    }

    void add_ring(const InspectedOutline::Ring& ring, bool faint, float corner_width) {
        using Across = InspectedOutline::Across;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const auto& [from, across] = ring[i];
            const Vec3& to = ring[next_in_ring(i, ring.size())].point;
            has_cuts_ |= across == Across::layer;
            if (across == Across::wall) {
                backdrop_.lines.push_back(
                    {from, to, faint ? theme::steep_cell : theme::wall_outline, faint ? 1.4F : 2});
            } else if (!faint) {
                backdrop_.lines.push_back({from, to, across == Across::seam ? theme::seam : theme::layer_cut, 1.6F});
            }
            if (corner_width > 0) backdrop_.lines.push_back({from, from, theme::mesh_border, corner_width});
        }
    }

    const Inspection& inspection_;
    bool back_faces_;
    bool has_cuts_ = false;
    Backdrop backdrop_;
    std::vector<LegendEntry> legend_;
};

}  // namespace

std::string_view label_of(CellStatus status) {
    return status_looks[static_cast<std::size_t>(status)].words;
}

StageShapes stage_shapes(const Inspection& inspection, ShownStage stage, bool back_faces) {
    StagePainter painter(inspection, back_faces);
    switch (stage) {
        case ShownStage::mesh:
            break;
        case ShownStage::voxels:
            painter.paint_voxels();
            break;
        case ShownStage::walkable:
            painter.paint_fates();
            break;
        case ShownStage::distance:
            painter.paint_distances();
            break;
        case ShownStage::layers:
            painter.paint_layers();
            break;
        case ShownStage::raw_outlines:
        case ShownStage::outlines:
            painter.paint_outlines(stage == ShownStage::outlines);
            break;
        case ShownStage::polygons:
            painter.paint_polygons();
            break;
        case ShownStage::heights:
            painter.paint_heights();
            break;
    }
    return painter.finish();
}

}  // namespace navscope::viewer
