#include <algorithm>

#include <fmt/format.h>

#include "app/viewer/model/items/area_colours.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/overlays/live_stage.h"
#include "app/viewer/overlays/overlays.h"
#include "app/viewer/theme.h"
#include "core/mesh/ground_line.h"

namespace navscope::viewer {
namespace {

constexpr auto category_count = static_cast<std::uint32_t>(theme::categories.size());

/// Gives each polygon a colour that none of its neighbours has, as far as the colours go.
std::vector<std::uint32_t> distinct_categories(const NavMesh& mesh) {
    std::vector<std::uint32_t> categories(mesh.polygon_count(), category_count);
    mesh.for_each_polygon([&](PolygonId id) {
        std::uint32_t taken = 0;
        for (const Edge& edge : mesh.edges(id)) {
            if (!edge.is_wall()) taken |= 1U << categories[mesh.number(edge.neighbour)];
        }
        std::uint32_t category = id.index % category_count;
        for (std::uint32_t tries = 0; tries < category_count && ((taken >> category) & 1U) != 0; ++tries) {
            category = (category + 1) % category_count;
        }
        categories[mesh.number(id)] = category;
    });
    return categories;
}

/// Only the largest island is blue.
std::uint32_t island_category(std::uint32_t island) {
    return island == 0 ? 0 : 1 + (island - 1) % (category_count - 1);
}

/// With steps of 1 and 3, a tile differs from all eight around it.
std::uint32_t tile_category(TileKey key) {
    constexpr auto count = static_cast<std::int32_t>(category_count);
    return ((key.x + 3 * key.z) % count + count) % count;
}

std::vector<Colour> polygon_colours(const NavMesh& mesh, MeshColouring colouring) {
    std::vector<Colour> colours(mesh.polygon_count(), theme::walkable);
    const auto paint = [&](const auto& category_of) {
        mesh.for_each_polygon([&](PolygonId id) { colours[mesh.number(id)] = theme::categories[category_of(id)]; });
    };
    if (colouring == MeshColouring::polygon) {
        paint([&, categories = distinct_categories(mesh)](PolygonId id) { return categories[mesh.number(id)]; });
    } else if (colouring == MeshColouring::island) {
        paint([&](PolygonId id) { return island_category(mesh.island(id)); });
    } else if (colouring == MeshColouring::tile) {
        paint([&](PolygonId id) { return tile_category(mesh.tile(id).base().key); });
    }
    return colours;
}

void add_legend(const NavMesh& mesh, MeshColouring colouring, std::vector<LegendEntry>& legend) {
    using Mark = LegendEntry::Mark;
    const std::vector<Colour> others(theme::categories.begin() + 1, theme::categories.begin() + 4);
    switch (colouring) {
        case MeshColouring::walkable:
            legend.push_back({"Walkable", Mark::area, {theme::walkable}, true});
            break;
        case MeshColouring::reach:
        case MeshColouring::fit:
            break;
        case MeshColouring::polygon:
            legend.push_back({"Polygons", Mark::area, others});
            break;
        case MeshColouring::island:
            legend.push_back({"Largest island", Mark::area, {theme::walkable}});
            if (mesh.island_count() > 1) legend.push_back({"Other islands", Mark::area, others});
            break;
        case MeshColouring::tile:
            legend.push_back({"Tiles", Mark::area, others});
            break;
    }
}

/// Paints the named areas over plain ground, and lists those that the mesh has.
void add_areas(const OverlaySource& source, const NavMesh& mesh, Drawing& drawing) {
    if (mesh.areas_used() <= 1) return;
    const std::vector<std::string>& names = source.meshes.area_names();
    const AreaCosts costs = source.meshes.costs(source.view.excluded_areas);
    std::vector<Colour> colours = area_colours(source.project());
    for (std::size_t area = 1; area < colours.size(); ++area) {
        const bool open = costs.allows(static_cast<AreaId>(area));
        colours[area] =
            (open ? colours[area] : colours[area].darkened(theme::excluded_shade)).with_opacity(theme::area_opacity);
    }
    std::vector<bool> seen(colours.size());
    mesh.for_each_polygon([&](PolygonId id) {
        const AreaId area = mesh.area_id(id);
        if (area == 0 || area >= colours.size()) return;
        drawing.shapes.polygon_colours[mesh.number(id)] = colours[area];
        seen[area] = true;
    });
    constexpr std::size_t most_in_legend = 8;
    std::size_t listed = 0;
    for (std::size_t area = 1; area < colours.size(); ++area) {
        if (!seen[area] || ++listed > most_in_legend) continue;
        const std::string label = costs.allows(static_cast<AreaId>(area))
                                      ? fmt::format("{}, cost {:.3g}", names[area], costs.costs[area])
                                      : names[area] + ", excluded";
        drawing.legend.push_back({label, LegendEntry::Mark::area, {colours[area]}});
    }
    if (listed > most_in_legend) {
        drawing.legend.push_back(
            {"More in the Areas tab", LegendEntry::Mark::area, {colours.end() - 3, colours.end()}});
    }
}

}  // namespace

void add_mesh_overlay(const OverlaySource& source, Drawing& drawing) {
    if (const std::optional<Box>& bounds = source.project().bake.bounds; bounds && !bounds->empty()) {
        drawing.shapes.add_box(*bounds, theme::bounds, 1.5F);
        drawing.legend.push_back({"Bake bounds", LegendEntry::Mark::line, {theme::bounds}});
    }
    const auto& mesh = source.mesh() ? source.mesh() : source.meshes.unfinished();
    if (!mesh || mesh->polygon_count() == 0 || !source.view.show_mesh || source.stage.shown() != nullptr) return;
    drawing.shapes.polygon_colours = polygon_colours(*mesh, source.view.colouring);
    add_legend(*mesh, source.view.colouring, drawing.legend);
    if (source.view.colouring == MeshColouring::walkable) add_areas(source, *mesh, drawing);
}

void append_edge_lines(const NavMesh& mesh, PolygonId polygon, const Edge& edge, Colour colour, float width,
                       std::vector<Line>& lines) {
    std::vector<Vec3> points{edge.from.metres()};
    append_ground_bends(mesh, {&polygon, 1}, edge.from.metres(), edge.to.metres(), points);
    points.push_back(edge.to.metres());
    for (std::size_t i = 1; i < points.size(); ++i) lines.push_back({points[i - 1], points[i], colour, width});
}

std::vector<Line> tile_lines(const NavMesh& mesh, std::uint32_t slot) {
    std::vector<Line> lines;
    std::vector<Line> borders;
    for (PolygonId id{slot, 0}; id.index < mesh.tile(id).polygon_count(); ++id.index) {
        for (const Edge& edge : mesh.edges(id)) {
            if (edge.is_wall()) {
                append_edge_lines(mesh, id, edge, theme::mesh_border, theme::mesh_border_width, borders);
            } else if (edge.from.point() < edge.to.point()) {  // Its twin runs the other way and is left out.
                append_edge_lines(mesh, id, edge, theme::polygon_edge, theme::polygon_edge_width, lines);
            }
        }
    }
    lines.insert(lines.end(), borders.begin(), borders.end());
    return lines;
}

}  // namespace navscope::viewer
