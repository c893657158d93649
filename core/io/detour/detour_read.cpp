#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <set>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "core/io/bytes.h"
#include "core/io/detour/detour.h"
#include "core/io/detour/detour_layout.h"
#include "core/io/detour/detour_links.h"

namespace navscope {
namespace {

using detour::TileRecords;

Result<void> check_detour_version(std::uint32_t version, std::uint32_t wanted) {
    if (version == wanted) return {};
    if (version >> 8U == 0x88) {
        return fail(
            "this is recast4j's or DotRecast's own variant of the format; write it with C compatibility on and "
            "in little-endian order");
    }
    return fail(
        fmt::format("the Detour version is {}, and navscope reads {}; save it with a current Recast", version, wanted));
}

Result<TileRecords> take_tile_records(ByteReader& reader, std::size_t link_size) {
    TileRecords tile{reader.take<detour::TileHeader>()};
    const detour::TileHeader& header = tile.header;
    if (reader.overrun() || header.mark != detour::TileHeader().mark) return fail("it does not start as a tile does");
    if (const Result<void> known = check_detour_version(header.version, detour::tile_version); !known)
        return tl::unexpected(known.error());
    tile.vertices = reader.take_list<glm::vec3>(header.vertices);
    tile.polygons = reader.take_list<detour::Polygon>(header.polygons);
    static_cast<void>(reader.take_bytes(header.link_slots, link_size));
    tile.details = reader.take_list<detour::Detail>(header.details);
    tile.detail_vertices = reader.take_list<glm::vec3>(header.detail_vertices);
    tile.detail_triangles = reader.take_list<detour::DetailTriangle>(header.detail_triangles);
    tile.nodes = reader.take_list<detour::Node>(header.nodes);
    tile.connections = reader.take_list<detour::Connection>(header.connections);
    if (reader.overrun() || !reader.rest().empty()) {
        return fail(
            "its parts do not add up to its size. A game that has changed Detour's records, as Unreal has, "
            "must export its mesh as OBJ");
    }
    return tile;
}

/// The 0.6 that somebody typed, rather than the nearest float to it.
double as_typed(float value) {
    return std::round(static_cast<double>(value) * 1e4) / 1e4;
}

/// Recast's builder gives the nodes one unit for each cell. Other writers, ours too, choose any unit, and their
/// vertices then do not lie on whole units.
std::optional<double> cell_size_of(const TileRecords& tile) {
    const detour::TileHeader& header = tile.header;
    if (!(header.node_scale > 1e-6F && header.node_scale < 1e5F)) return std::nullopt;
    for (const detour::Polygon& polygon : std::span(tile.polygons).first(header.ground_polygons)) {
        for (const std::uint16_t vertex : std::span(polygon.vertices).first(polygon.corners)) {
            const Vec2 cells = plan(tile.vertices[vertex] - header.min) * static_cast<double>(header.node_scale);
            if (!(glm::distance(cells, glm::round(cells)) < 0.1)) return std::nullopt;
        }
    }
    return std::round(1e6 / header.node_scale) / 1e6;
}

/// The file does not hold the cell height, but Recast puts the corners of polygons at whole multiples of it. A few
/// heights may share a larger step by chance.
std::optional<double> cell_height_of(const std::set<float>& heights, double cell_size) {
    constexpr std::size_t least_heights = 6;
    if (heights.size() < least_heights) return std::nullopt;
    const double lowest = *heights.begin();
    const double range = *heights.rbegin() - lowest;
    double least_step = infinity;
    for (auto height = std::next(heights.begin()); height != heights.end(); ++height) {
        if (const double step = *height - *std::prev(height); step > cell_size / 100)
            least_step = std::min(least_step, step);
    }
    for (double parts = 1; parts <= 16 && least_step / parts > cell_size / 50 && std::isfinite(least_step); ++parts) {
        // The whole range gives the step more digits than two neighbours do.
        const double step = range / std::round(range / (least_step / parts));
        const auto is_whole = [&](double height) {
            return std::abs(std::remainder(height - lowest, step)) < step / 50;
        };
        if (step <= 2 * cell_size && std::ranges::all_of(heights, is_whole)) return std::round(step * 1e4) / 1e4;
    }
    return std::nullopt;
}

class TileSetReader {
public:
    explicit TileSetReader(const FlagFilter& filter) : filter_(filter) {
        faces_.about.format = FinishedMesh::Format::detour;
    }

    /// Tiles that are not square are read as one.
    void set_layout(Vec2 origin, Vec2 size) {
        if (std::abs(size.x - size.y) <= size.x * 1e-4) faces_.layout = {.origin = origin, .width = size.x};
    }

    Result<void> add(TileRecords&& records) {
        const TileRecords& tile = tiles_.emplace_back(std::move(records));
        const detour::TileHeader& header = tile.header;
        std::vector<Vec3>& vertices = faces_.scene.vertices;
        first_vertex_ = count_of(vertices);
        first_face_ = count_of(faces_.details);
        vertices.insert(vertices.end(), tile.vertices.begin(), tile.vertices.end());
        vertices.insert(vertices.end(), tile.detail_vertices.begin(), tile.detail_vertices.end());
        const auto is_finite = [](const Vec3& vertex) { return std::isfinite(vertex.x + vertex.y + vertex.z); };
        if (!std::all_of(vertices.begin() + first_vertex_, vertices.end(), is_finite))
            return fail("a coordinate is not a finite number");
        for (const detour::Connection& connection : tile.connections) {
            if (connection.polygon >= tile.polygons.size()) return fail("a link has no polygon");
            if (!is_finite(connection.from) || !is_finite(connection.to) || !std::isfinite(connection.radius))
                return fail("a link's end or radius is not a finite number");
        }
        if (header.ground_polygons > tile.polygons.size()) return fail("it has fewer polygons than it says");
        for (std::uint32_t index = 0; index < header.ground_polygons; ++index) {
            if (!add_polygon(tile, index)) return fail(fmt::format("polygon {} is malformed", index));
        }
        return {};
    }

    Result<MeshFaces> finish() && {
        if (faces_.details.empty()) return fail("there are no polygons in it; build the tiles before saving them");
        const detour::TileHeader& first = tiles_.front().header;
        FinishedMesh& about = faces_.about;
        about.agent = AgentType{.radius = as_typed(first.agent_radius),
                                .height = as_typed(first.agent_height),
                                .step_height = as_typed(first.agent_climb)};
        if (std::ranges::all_of(tiles_, [](const TileRecords& tile) { return cell_size_of(tile).has_value(); }))
            about.cell_size = cell_size_of(tiles_.front());
        const DetourLinker linker(tiles_);
        for (const TileRecords& tile : tiles_) {
            for (const detour::Connection& connection : tile.connections) add_link(linker, tile, connection);
        }
        if (without_flags_ > 0) {
            about.warnings.push_back(
                fmt::format("{} of the {} polygons have no flags, so no Detour filter lets an agent onto them. They "
                            "are in the excluded area \"{}\".",
                            without_flags_, faces_.details.size(), filtered_area_name));
        }
        if (const std::optional<double> cell_size = faces_.about.cell_size)
            faces_.about.cell_height = cell_height_of(corner_heights_, *cell_size);
        return std::move(faces_);
    }

private:
    /// Detour names one area fewer than we can, so there is always room for these and for the filtered area.
    AreaId area_of(const detour::Polygon& polygon) {
        const Area area = detour_area(polygon.area_and_kind & detour::Polygon::area_bits);
        faces_.about.flags_used |= polygon.flags;
        return faces_.area_named(area.name, area.cost).value_or(0);
    }

    void add_link(const DetourLinker& linker, const TileRecords& tile, const detour::Connection& connection) {
        const detour::Polygon& polygon = tile.polygons[connection.polygon];
        const AreaId area = faces_.about.link_areas.emplace_back(area_of(polygon));
        const Link attached = linker.attach(tile, connection);
        std::vector<Vec3>& vertices = faces_.scene.vertices;
        faces_.links.push_back({.from = count_of(vertices),
                                .to = count_of(vertices) + 1,
                                .two_way = attached.two_way,
                                .cost = area == 0 ? 1 : faces_.about.areas[area - 1].cost,
                                .rejection = attached.rejection ? attached.rejection
                                                                : rejection_by(filter_, polygon.flags, faces_.about)});
        vertices.insert(vertices.end(), {attached.from, attached.to});
    }

    bool add_polygon(const TileRecords& tile, std::uint32_t index) {
        const detour::Polygon& polygon = tile.polygons[index];
        if (polygon.corners < 3 || polygon.corners > detour::Polygon::most_corners) return false;
        MeshFaces::Detail detail{.tile = {tile.header.x, tile.header.z}};
        std::vector<std::uint32_t> vertices;
        for (std::size_t i = 0; i < polygon.corners; ++i) {
            if (polygon.vertices[i] >= tile.vertices.size()) return false;
            vertices.push_back(first_vertex_ + polygon.vertices[i]);
            std::uint32_t neighbour = first_face_ + polygon.neighbours[i] - 1;
            if (polygon.neighbours[i] == 0) neighbour = BaseTile::wall;
            if (polygon.neighbours[i] >= detour::Polygon::border) neighbour = BaseTile::seam;
            detail.ring.push_back({vertices.back(), neighbour});
        }
        if (index < tile.details.size() && !read_heights(tile, tile.details[index], vertices, detail.triangles))
            return false;

        AreaId id = area_of(polygon);
        if (!filter_.passes(polygon.flags, faces_.about.default_include_flags()))
            id = faces_.area_named(filtered_area_name).value_or(0);
        faces_.add_tile_polygon(std::move(detail), id);
        corner_heights_.insert(tile.vertices[polygon.vertices[0]].y);
        without_flags_ += polygon.flags == 0 ? 1 : 0;
        return true;
    }

    bool read_heights(const TileRecords& tile, const detour::Detail& detail, std::vector<std::uint32_t> vertices,
                      std::vector<Triangle>& triangles) const {
        if (std::uint64_t{detail.first_vertex} + detail.vertices > tile.detail_vertices.size()) return false;
        if (std::uint64_t{detail.first_triangle} + detail.triangles > tile.detail_triangles.size()) return false;
        for (std::uint32_t i = 0; i < detail.vertices; ++i)
            vertices.push_back(first_vertex_ + count_of(tile.vertices) + detail.first_vertex + i);
        for (const auto& triangle : std::span(tile.detail_triangles).subspan(detail.first_triangle, detail.triangles)) {
            if (std::ranges::max(triangle.vertices) >= vertices.size()) return false;
            const auto [a, b, c] = triangle.vertices;
            triangles.push_back({vertices[a], vertices[b], vertices[c]});
        }
        return true;
    }

    FlagFilter filter_;
    MeshFaces faces_;
    std::set<float> corner_heights_;
    std::vector<TileRecords> tiles_;
    std::size_t without_flags_ = 0;
    /// Of the tile being read.
    std::uint32_t first_vertex_ = 0;
    std::uint32_t first_face_ = 0;
};

Result<void> read_lone_tile(std::string_view bytes, TileSetReader& tiles) {
    ByteReader narrow(bytes);
    ByteReader wide(bytes);
    return take_tile_records(narrow, detour::narrow_link_size)
        .or_else([&](const Error& /*error*/) { return take_tile_records(wide, detour::wide_link_size); })
        .and_then([&](TileRecords&& tile) {
            const Vec2 size = plan(tile.header.max) - plan(tile.header.min);
            tiles.set_layout(plan(tile.header.min) - Vec2(tile.header.x, tile.header.z) * size.x, size);
            return tiles.add(std::move(tile));
        });
}

Result<void> read_tile_set(std::string_view bytes, TileSetReader& tiles) {
    ByteReader reader(bytes);
    const auto header = reader.take<detour::SetHeader>();
    constexpr const char* cut_short = "the file is cut short; copy or save it again";
    if (reader.overrun()) return fail(cut_short);
    if (Result<void> known = check_detour_version(header.version, detour::set_version); !known) return known;
    tiles.set_layout(plan(header.origin), {header.tile_width, header.tile_depth});
    // Nothing but the place of the first tile tells the width of a reference.
    const bool wide = reader.rest().size() >= 20 && reader.rest().substr(16, 4) == detour::tile_mark;
    for (std::uint32_t index = 0; index < header.tiles; ++index) {
        static_cast<void>(reader.take_bytes(wide ? 8 : 4));
        const auto size = reader.take<std::uint32_t>();
        if (wide) reader.take<std::uint32_t>();
        ByteReader data(reader.take_bytes(size));
        if (reader.overrun()) return fail(cut_short);
        if (size == 0) break;
        const Result<void> added = take_tile_records(data, wide ? detour::wide_link_size : detour::narrow_link_size)
                                       .and_then([&](TileRecords&& tile) { return tiles.add(std::move(tile)); });
        if (!added) return fail(fmt::format("tile {}: {}", index, added.error().message));
    }
    return {};
}

Error not_a_tile_set(std::string_view bytes) {
    if (bytes.starts_with(detour::tile_cache_mark)) {
        return {
            "this is a Detour tile cache, which holds cells and no polygons; save the dtNavMesh that the game "
            "builds from it as a tile set, or open the level and bake that"};
    }
    if (bytes.starts_with("MSET") || bytes.starts_with("DNAV") || bytes.starts_with("TSET"))
        return {"this Detour file is big-endian; write it in little-endian order"};
    if (bytes.empty()) return {"the file is empty"};
    return {"this is neither a navscope mesh nor a Detour tile set; if it is the buffer of a .gltf file, open that"};
}

}  // namespace

Area detour_area(unsigned number) {
    if (number == detour::walkable_area) return {};
    if (number >= detour::demo_areas.size()) return {fmt::format("area_{}", number)};
    return {std::string(detour::demo_areas[number].name), detour::demo_areas[number].cost};
}

Result<MeshFaces> decode_detour(std::string_view bytes, const FlagFilter& filter) {
    const bool is_set = bytes.starts_with(detour::set_mark);
    if (!is_set && !bytes.starts_with(detour::tile_mark)) return tl::unexpected(not_a_tile_set(bytes));
    TileSetReader tiles(filter);
    return (is_set ? read_tile_set(bytes, tiles) : read_lone_tile(bytes, tiles)).and_then([&] {
        return std::move(tiles).finish();
    });
}

}  // namespace navscope
