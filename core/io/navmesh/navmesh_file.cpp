#include "core/io/navmesh/navmesh_file.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>
#include <zlib.h>

#include "core/io/bytes.h"
#include "core/io/limits.h"
#include "core/io/text/encoding.h"
#include "core/mesh/validate.h"

namespace navscope {
namespace {

constexpr std::string_view navmesh_mark = "NAVSCOPE";

std::uint32_t crc32_of(std::string_view bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

struct StoredPolygon {
    std::uint32_t corners = 0;
    std::uint32_t triangles = 0;
    std::uint32_t area = 0;
};

struct StoredLink {
    Vec3 from{0};
    Vec3 to{0};
    double width = 0;
    double cost = 0;
    std::uint32_t two_way = 0;
    std::uint32_t origin = 0;
};

// These are written as they are, so a change to one needs a new version of the format.
static_assert(sizeof(TileKey) == 8 && sizeof(GridVertex) == 12 && sizeof(BaseTile::Corner) == 8);
static_assert(sizeof(StoredPolygon) == 12 && sizeof(StoredLink) == 72 && sizeof(Triangle) == 12);

constexpr std::array agent_members{&AgentType::radius,      &AgentType::height,      &AgentType::max_slope_degrees,
                                   &AgentType::step_height, &AgentType::drop_height, &AgentType::jump_distance};

template <class Value>
void append_counted(std::string& bytes, const std::vector<Value>& values) {
    append_values(bytes, count_of(values));
    append_list(bytes, values);
}

template <class Value>
std::vector<Value> take_counted(ByteReader& reader) {
    return reader.take_list<Value>(reader.take<std::uint32_t>());
}

void append_stored_tile(std::string& bytes, const BaseTile& tile) {
    std::vector<StoredPolygon> polygons;
    std::vector<BaseTile::Corner> corners;
    std::vector<Triangle> triangles;
    for (const BaseTile::Polygon& polygon : tile.polygons) {
        polygons.push_back({polygon.corner_count, polygon.triangle_count, polygon.area});
        std::ranges::copy(tile.corners_of(polygon), std::back_inserter(corners));
        std::ranges::copy(tile.triangles_of(polygon), std::back_inserter(triangles));
    }
    append_values(bytes, tile.key);
    append_counted(bytes, tile.vertices);
    append_counted(bytes, polygons);
    append_counted(bytes, corners);
    append_counted(bytes, triangles);
}

bool has_sound_indexes(const BaseTile& tile, const TileLayout& layout) {
    const auto is_vertex = [&](std::uint32_t index) { return index < tile.vertices.size(); };
    const auto is_triangle = [&](const Triangle& triangle) { return std::ranges::all_of(triangle, is_vertex); };
    if (!std::ranges::all_of(tile.corners, is_vertex, &BaseTile::Corner::vertex)) return false;
    if (!std::ranges::all_of(tile.triangles, is_triangle)) return false;
    for (const BaseTile::Polygon& polygon : tile.polygons) {
        const std::span<const BaseTile::Corner> ring = tile.corners_of(polygon);
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const GridVertex& to = tile.vertices[ring[next_in_ring(i, ring.size())].vertex];
            if (ring[i].has_neighbour() && ring[i].neighbour >= tile.polygons.size()) return false;
            if (ring[i].neighbour == BaseTile::seam &&
                !layout.is_on_border(tile.key, tile.vertices[ring[i].vertex], to))
                return false;
        }
    }
    return true;
}

std::optional<BaseTile> take_stored_tile(ByteReader& reader, const TileLayout& layout, std::size_t named_areas) {
    // A bake reaches a little past the farthest vertex of its level.
    const auto is_in_reach = [reach = to_grid(1.1 * world_limit)](std::int32_t units) {
        return units >= -reach && units <= reach;
    };
    BaseTile tile{.key = reader.take<TileKey>(), .vertices = take_counted<GridVertex>(reader)};
    const std::vector<StoredPolygon> polygons = take_counted<StoredPolygon>(reader);
    tile.corners = take_counted<BaseTile::Corner>(reader);
    tile.triangles = take_counted<Triangle>(reader);
    if (!is_in_reach(tile.key.x) || !is_in_reach(tile.key.z)) return std::nullopt;
    for (const GridVertex& vertex : tile.vertices) {
        if (!is_in_reach(vertex.x) || !is_in_reach(vertex.y) || !is_in_reach(vertex.z)) return std::nullopt;
    }
    std::uint32_t corners = 0;
    std::uint32_t triangles = 0;
    for (const StoredPolygon& polygon : polygons) {
        if (polygon.corners < 3 || polygon.corners > std::min(face_corner_limit, tile.corners.size() - corners) ||
            polygon.triangles == 0 || polygon.triangles > tile.triangles.size() - triangles ||
            polygon.area > named_areas)
            return std::nullopt;
        tile.polygons.push_back(
            {corners, polygon.corners, triangles, polygon.triangles, static_cast<AreaId>(polygon.area)});
        corners += polygon.corners;
        triangles += polygon.triangles;
    }
    if (corners != tile.corners.size() || triangles != tile.triangles.size() || !has_sound_indexes(tile, layout))
        return std::nullopt;
    return tile;
}

Result<std::vector<Area>> take_stored_areas(ByteReader& reader) {
    const auto count = reader.take<std::uint32_t>();
    if (count >= area_count) return fail("it has too many areas");
    std::vector<Area> areas;
    while (areas.size() < count) {
        Area area{name_in_utf8(reader.take_bytes(reader.take<std::uint32_t>())), reader.take<double>()};
        const bool is_new = !area.name.empty() && std::ranges::count(areas, area.name, &Area::name) == 0;
        if (!is_new || !(area.cost >= least_area_cost && area.cost <= most_cost))
            return fail("an area has an empty or repeated name, or a cost out of range");
        areas.push_back(std::move(area));
    }
    return areas;
}

Result<NavMesh> take_stored_tiles(ByteReader& reader, std::uint32_t version, std::size_t named_areas) {
    TileLayout layout{reader.take<std::int32_t>(), reader.take<double>()};
    if (version >= 2) {
        layout.origin = reader.take<Vec2>();
        layout.width = reader.take<double>();
    }
    const bool is_on_lattice = layout.width == 0 && layout.origin == Vec2{0};
    const bool is_off_lattice =
        layout.span == 0 && layout.width > 0 && std::isfinite(layout.width + layout.origin.x + layout.origin.y);
    if (layout.span < 0 || !(layout.seam_tolerance >= 0) || (!is_on_lattice && !is_off_lattice))
        return fail("its tile size is out of range");
    std::vector<BaseTile> tiles;
    for (const auto count = reader.take<std::uint32_t>(); tiles.size() < count;) {
        std::optional<BaseTile> tile = take_stored_tile(reader, layout, named_areas);
        if (!tile || tile->polygons.empty() || (!tiles.empty() && tile->key <= tiles.back().key))
            return fail(fmt::format("tile {} is malformed", tiles.size()));
        tiles.push_back(std::move(*tile));
    }
    NavMesh mesh(layout, std::move(tiles));
    for (const MeshFault& fault : validate(mesh)) {
        // These do not harm the searches, and a mesh that came from another tool may have them.
        if (fault.kind != MeshFault::Kind::overlap && fault.kind != MeshFault::Kind::heights)
            return fail(fault.message);
    }
    return mesh;
}

Result<FinishedMesh> take_stored_contents(ByteReader& reader, std::uint32_t version) {
    BakeRequest stored;
    for (const auto member : agent_members) stored.agent.*member = reader.take<double>();
    Result<std::vector<Area>> areas = take_stored_areas(reader);
    if (!areas) return tl::unexpected(areas.error());
    const Result<NavMesh> mesh = take_stored_tiles(reader, version, areas->size());
    if (!mesh) return tl::unexpected(mesh.error());
    for (const StoredLink& link : take_counted<StoredLink>(reader)) {
        if (link.origin > static_cast<std::uint32_t>(Link::Origin::jump)) return fail("a link is of an unknown kind");
        stored.links.push_back(
            {link.from, link.to, link.two_way != 0, link.width, link.cost, static_cast<Link::Origin>(link.origin)});
    }
    for (Link& link : stored.links) link.enter_cost = version >= 2 ? reader.take<double>() : 0;
    if (reader.overrun() || !reader.rest().empty()) return fail("its parts do not add up to its size");
    return check_request(stored).map([&] {
        return FinishedMesh{std::make_shared<const NavMesh>(mesh->with_links(stored.links)), std::move(*areas),
                            stored.agent};
    });
}

}  // namespace

bool is_navmesh(std::string_view bytes) {
    return bytes.starts_with(navmesh_mark);
}

std::string with_navmesh_header(std::string_view contents, std::uint32_t version) {
    std::string bytes(navmesh_mark);
    append_values(bytes, version, crc32_of(contents), std::uint64_t{contents.size()});
    return bytes.append(contents);
}

Result<EncodedMesh> encode_navmesh(const FinishedMesh& finished) {
    const NavMesh& mesh = *finished.mesh;
    std::string bytes;
    for (const auto member : agent_members) append_values(bytes, finished.agent.value_or(AgentType{}).*member);
    append_values(bytes, count_of(finished.areas));
    for (const Area& area : finished.areas) {
        append_values(bytes, count_of(area.name));
        append_values(bytes.append(area.name), area.cost);
    }

    std::vector<const BaseTile*> tiles;
    for (const Tile* tile : mesh.tiles()) {
        if (tile->polygon_count() > 0) tiles.push_back(&tile->base());
    }
    std::ranges::sort(tiles, {}, &BaseTile::key);
    const TileLayout& layout = mesh.layout();
    const std::vector<Link> links = links_without_barriers(mesh);
    const bool has_enter_costs = std::ranges::any_of(links, [](const Link& link) { return link.enter_cost > 0; });
    const std::uint32_t version = layout.is_off_lattice() || has_enter_costs ? 2 : 1;
    append_values(bytes, layout.span, layout.seam_tolerance);
    if (version >= 2) append_values(bytes, layout.origin, layout.width);
    append_values(bytes, count_of(tiles));
    for (const BaseTile* tile : tiles) append_stored_tile(bytes, *tile);

    append_values(bytes, count_of(links));
    for (const Link& link : links) {
        append_values(bytes, StoredLink{link.from, link.to, link.width, link.cost, link.two_way ? 1U : 0U,
                                        static_cast<std::uint32_t>(link.origin)});
    }
    for (std::size_t i = 0; version >= 2 && i < links.size(); ++i) append_values(bytes, links[i].enter_cost);
    return EncodedMesh{with_navmesh_header(bytes, version)};
}

Result<FinishedMesh> decode_navmesh(std::string_view bytes) {
    ByteReader reader(bytes);
    if (reader.take_bytes(navmesh_mark.size()) != navmesh_mark) return fail("this is not a navscope mesh");
    const auto version = reader.take<std::uint32_t>();
    if (!reader.overrun() && (version == 0 || version > navmesh_version)) {
        return fail(fmt::format("the mesh is version {}, and this release reads versions 1 to {}; {}", version,
                                navmesh_version, version > navmesh_version ? "update navscope" : "bake it again"));
    }
    const auto checksum = reader.take<std::uint32_t>();
    const auto size = reader.take<std::uint64_t>();
    if (reader.overrun() || reader.rest().size() < size) return fail("the file is cut short; copy or bake it again");
    if (reader.rest().size() > size || crc32_of(reader.rest()) != checksum) {
        return fail(
            "the checksum does not match, so the file is damaged; bake it again, and have version control treat "
            "it as binary");
    }
    Result<FinishedMesh> finished = take_stored_contents(reader, version);
    if (!finished) return fail(fmt::format("the mesh is not valid ({}); bake it again", finished.error().message));
    return finished;
}

}  // namespace navscope
