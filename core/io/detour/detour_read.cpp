#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/io/bytes.h"
#include "core/io/detour/detour.h"
#include "core/io/detour/detour_layout.h"

namespace navscope {
namespace {

struct TileRecords {
    detour::TileHeader header;
    std::vector<glm::vec3> vertices;
    std::vector<detour::Polygon> polygons;
    std::vector<detour::Detail> details;
    std::vector<glm::vec3> detail_vertices;
    std::vector<detour::DetailTriangle> detail_triangles;
    std::vector<detour::Connection> connections;
};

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
    static_cast<void>(reader.take_bytes(header.nodes, sizeof(detour::Node)));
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

class TileSetReader {
public:
    Result<void> add(const TileRecords& tile) {
        const detour::TileHeader& header = tile.header;
        if (!faces_.about.agent) {
            faces_.about.agent = AgentType{.radius = as_typed(header.agent_radius),
                                           .height = as_typed(header.agent_height),
                                           .step_height = as_typed(header.agent_climb)};
        }
        std::vector<Vec3>& vertices = faces_.scene.vertices;
        first_vertex_ = count_of(vertices);
        first_face_ = count_of(faces_.details);
        vertices.insert(vertices.end(), tile.vertices.begin(), tile.vertices.end());
        vertices.insert(vertices.end(), tile.detail_vertices.begin(), tile.detail_vertices.end());
        for (const detour::Connection& connection : tile.connections) {
            if (connection.polygon >= tile.polygons.size()) return fail("a link has no polygon");
            const Area area = detour_area(tile.polygons[connection.polygon].area_and_kind & detour::Polygon::area_bits);
            faces_.links.push_back(
                {count_of(vertices), count_of(vertices) + 1, (connection.two_way & 1U) != 0, area.cost});
            vertices.insert(vertices.end(), {connection.from, connection.to});
        }
        const auto is_finite = [](const Vec3& vertex) { return std::isfinite(vertex.x + vertex.y + vertex.z); };
        if (!std::all_of(vertices.begin() + first_vertex_, vertices.end(), is_finite))
            return fail("a coordinate is not a finite number");

        if (header.ground_polygons > tile.polygons.size()) return fail("it has fewer polygons than it says");
        for (std::uint32_t index = 0; index < header.ground_polygons; ++index) {
            if (!add_polygon(tile, index)) return fail(fmt::format("polygon {} is malformed", index));
        }
        return {};
    }

    Result<MeshFaces> finish() && {
        if (faces_.details.empty()) return fail("there are no polygons in it; build the tiles before saving them");
        if (without_flags_ > 0) {
            faces_.about.warnings.push_back(
                fmt::format("{} of the {} polygons have no flags, so no Detour filter lets an agent onto them. "
                            "navscope still treats them as walkable.",
                            without_flags_, faces_.details.size()));
        }
        return std::move(faces_);
    }

private:
    bool add_polygon(const TileRecords& tile, std::uint32_t index) {
        const detour::Polygon& polygon = tile.polygons[index];
        if (polygon.corners < 3 || polygon.corners > detour::Polygon::most_corners) return false;
        MeshFaces::Detail detail;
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

        // Detour's areas are as many as ours, so there is always room.
        const Area area = detour_area(polygon.area_and_kind & detour::Polygon::area_bits);
        const AreaId id = faces_.area_named(area.name, area.cost).value_or(0);
        for (std::size_t i = 2; i < vertices.size(); ++i)
            faces_.scene.triangles.push_back(
                {{vertices[0], vertices[i - 1], vertices[i]}, id, count_of(faces_.details)});
        faces_.details.push_back(std::move(detail));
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

    MeshFaces faces_;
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
        .and_then([&](const TileRecords& tile) { return tiles.add(tile); });
}

Result<void> read_tile_set(std::string_view bytes, TileSetReader& tiles) {
    ByteReader reader(bytes);
    const auto header = reader.take<detour::SetHeader>();
    constexpr const char* cut_short = "the file is cut short; copy or save it again";
    if (reader.overrun()) return fail(cut_short);
    if (Result<void> known = check_detour_version(header.version, detour::set_version); !known) return known;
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
                                       .and_then([&](const TileRecords& tile) { return tiles.add(tile); });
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

Result<MeshFaces> decode_detour(std::string_view bytes) {
    const bool is_set = bytes.starts_with(detour::set_mark);
    if (!is_set && !bytes.starts_with(detour::tile_mark)) return tl::unexpected(not_a_tile_set(bytes));
    TileSetReader tiles;
    return (is_set ? read_tile_set(bytes, tiles) : read_lone_tile(bytes, tiles)).and_then([&] {
        return std::move(tiles).finish();
    });
}

}  // namespace navscope
