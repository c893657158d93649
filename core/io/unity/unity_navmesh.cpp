#include "core/io/unity/unity_navmesh.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/io/bytes.h"
#include "core/io/unity/unity_navmesh_data.h"

namespace navscope {
namespace {

// Unity's tiles descend from Detour's, with wider fields and no links.

struct UnityTileHeader {
    std::array<char, 4> mark{};
    std::uint32_t version = 0;
    TileKey key;
    std::int32_t agent_type = 0;
    std::uint32_t polygons = 0;
    std::uint32_t vertices = 0;
    std::uint32_t details = 0;
    std::uint32_t detail_vertices = 0;
    std::uint32_t detail_triangles = 0;
    std::uint32_t nodes = 0;
    std::array<float, 7> bounds_and_node_scale{};
};

struct UnityTilePolygon {
    static constexpr std::uint16_t border = 0x8000;

    std::array<std::uint16_t, 6> vertices{};
    /// 0 for a wall, a polygon of this tile counted from 1, or `border` with a side.
    std::array<std::uint16_t, 6> neighbours{};
    std::uint32_t flags = 0;
    std::uint8_t corners = 0;
    std::uint8_t area = 0;
};

struct UnityTileDetail {
    std::uint32_t first_vertex = 0;
    std::uint32_t first_triangle = 0;
    std::uint16_t vertices = 0;
    std::uint16_t triangles = 0;
};

struct UnityTileTriangle {
    std::array<std::uint16_t, 3> vertices{};
    std::uint16_t flags = 0;
};

static_assert(sizeof(UnityTileHeader) == 72 && sizeof(UnityTilePolygon) == 32 && sizeof(UnityTileDetail) == 12);

struct UnityTile {
    UnityTileHeader header;
    std::vector<glm::vec3> vertices;
    std::vector<UnityTilePolygon> polygons;
    std::vector<UnityTileDetail> details;
    std::vector<glm::vec3> detail_vertices;
    std::vector<UnityTileTriangle> detail_triangles;
};

Result<UnityTile> parse_unity_tile(std::string_view bytes) {
    constexpr std::uint32_t known_version = 16;
    constexpr std::size_t node_size = 16;
    ByteReader reader(bytes);
    UnityTile tile{reader.take<UnityTileHeader>()};
    const UnityTileHeader& header = tile.header;
    if (reader.overrun() || !bytes.starts_with("VAND")) return fail("it does not start as a tile does");
    if (header.version != known_version)
        return fail(fmt::format("its version is {}, and navscope reads {}", header.version, known_version));
    tile.vertices = reader.take_list<glm::vec3>(header.vertices);
    tile.polygons = reader.take_list<UnityTilePolygon>(header.polygons);
    tile.details = reader.take_list<UnityTileDetail>(header.details);
    tile.detail_vertices = reader.take_list<glm::vec3>(header.detail_vertices);
    tile.detail_triangles = reader.take_list<UnityTileTriangle>(header.detail_triangles);
    static_cast<void>(reader.take_bytes(header.nodes, node_size));
    if (reader.overrun() || !reader.rest().empty()) return fail("its parts do not add up to its size");

    // Polygons that shared their heights could make a small file into a huge mesh.
    std::uint64_t used = 0;
    for (const UnityTileDetail& detail : tile.details) used += detail.triangles;
    if (used > header.detail_triangles) return fail("its polygons have more triangles than it holds");
    return tile;
}

/// The 0.6 that somebody typed, rather than the nearest float to it.
double as_typed_in_unity(double value) {
    return std::round(value * 1e5) / 1e5;
}

bool is_finite_point(const Vec3& point) {
    return std::isfinite(point.x + point.y + point.z);
}

class UnityMeshReader {
public:
    UnityMeshReader(const UnityNavMeshData& data, const UnityNavMeshOptions& options)
        : data_(data), areas_(options.areas) {
        faces_.about.format = FinishedMesh::Format::unity;
        faces_.about.left_handed = true;
    }

    Result<MeshFaces> read(UnityPlacement placement) && {
        const double length = glm::length(placement.rotation);
        if (!is_finite_point(placement.position) || !std::isfinite(length) || length < 1e-6)
            return fail("the mesh's position or rotation is not a valid one; bake it again in Unity");
        placement.rotation /= length;
        place(placement);
        for (std::size_t index = 0; index < data_.tiles.size(); ++index) {
            const Result<void> added =
                parse_unity_tile(data_.tiles[index]).and_then([&](const UnityTile& tile) { return add_tile(tile); });
            if (!added) return fail(fmt::format("tile {}: {}; bake it again in Unity", index, added.error().message));
        }
        if (faces_.details.empty())
            return fail("there are no polygons in it; Unity's bake found no walkable ground, or it has been cleared");
        for (const UnityNavMeshData::GeneratedLink& link : data_.links) {
            if (!add_link(link)) return fail("a generated link is malformed; bake it again in Unity");
        }
        if (!std::ranges::all_of(faces_.scene.vertices, is_finite_point))
            return fail("a coordinate is not a finite number; bake it again in Unity");
        describe_bake();
        return std::move(faces_);
    }

private:
    void place(const UnityPlacement& placement) {
        position_ = placement.position;
        turn_ = glm::mat3_cast(placement.rotation);
        if (placement.is_on_its_side()) {
            position_ = glm::transpose(turn_) * position_;
            const Vec3 up = glm::round(turn_[1] * 100.0) / 100.0 + 0.0;
            turn_ = glm::dmat3(1);
            faces_.about.warnings.push_back(
                fmt::format("The mesh is turned on its side in Unity, where its up axis is {:g}, {:g}, {:g}. It is "
                            "shown in its own plane, so positions are along its own axes.",
                            up.x, up.y, up.z));
        }

        // Tiles stay squares along the axes only under quarter turns about Y, which floats hold to seven digits.
        const glm::dmat3 whole{glm::round(turn_[0]), glm::round(turn_[1]), glm::round(turn_[2])};
        if (glm::distance(whole[0], turn_[0]) + glm::distance(whole[1], turn_[1]) > 2e-6) return;
        turn_ = whole;
        const double width = data_.tile_size * data_.cell_size;
        if (std::isfinite(width)) faces_.layout = {.origin = plan(position_), .width = width};
    }

    [[nodiscard]] TileKey turned_key(TileKey key) const {
        const Vec3 low = glm::clamp(glm::floor(turn_ * Vec3{key.x + 0.5, 0, key.z + 0.5}), -2e9, 2e9);
        return {static_cast<std::int32_t>(low.x), static_cast<std::int32_t>(low.z)};
    }

    std::uint32_t add_vertex(const Vec3& vertex) {
        faces_.scene.vertices.push_back(position_ + turn_ * vertex);
        return count_of(faces_.scene.vertices) - 1;
    }

    /// Nothing for a number that is not one of Unity's 32 areas.
    std::optional<AreaId> area_of(double number) {
        if (!(number >= 0 && number < 32)) return std::nullopt;
        const auto index = static_cast<std::size_t>(number);
        if (index == 0) return AreaId{0};
        Area area{fmt::format("area_{}", index)};
        if (index == 1) area = {"Not Walkable"};
        if (index == 2) area = {"Jump", 2};
        if (index < areas_.size() && !areas_[index].name.empty()) area = areas_[index];
        return faces_.area_named(area.name, area.cost).value_or(0);
    }

    Result<void> add_tile(const UnityTile& tile) {
        first_vertex_ = count_of(faces_.scene.vertices);
        first_face_ = count_of(faces_.details);
        for (const glm::vec3& vertex : tile.vertices) add_vertex(vertex);
        for (const glm::vec3& vertex : tile.detail_vertices) add_vertex(vertex);
        for (std::size_t index = 0; index < tile.polygons.size(); ++index) {
            if (!add_polygon(tile, index)) return fail(fmt::format("polygon {} is malformed", index));
        }
        return {};
    }

    bool add_polygon(const UnityTile& tile, std::size_t index) {
        const UnityTilePolygon& polygon = tile.polygons[index];
        const std::optional<AreaId> area = area_of(polygon.area);
        if (!area || polygon.corners < 3 || polygon.corners > polygon.vertices.size()) return false;
        MeshFaces::Detail detail{.tile = turned_key(tile.header.key)};
        for (std::size_t i = 0; i < polygon.corners; ++i) {
            if (polygon.vertices[i] >= tile.vertices.size()) return false;
            std::uint32_t neighbour = first_face_ + polygon.neighbours[i] - 1;
            if (polygon.neighbours[i] == 0) neighbour = BaseTile::wall;
            if (polygon.neighbours[i] >= UnityTilePolygon::border) neighbour = BaseTile::seam;
            detail.ring.push_back({first_vertex_ + polygon.vertices[i], neighbour});
        }
        if (index < tile.details.size() && !add_heights(tile, tile.details[index], detail)) return false;
        faces_.add_tile_polygon(std::move(detail), *area);
        return true;
    }

    bool add_heights(const UnityTile& tile, const UnityTileDetail& heights, MeshFaces::Detail& detail) const {
        if (std::uint64_t{heights.first_vertex} + heights.vertices > tile.detail_vertices.size()) return false;
        if (std::uint64_t{heights.first_triangle} + heights.triangles > tile.detail_triangles.size()) return false;
        const std::uint32_t corners = count_of(detail.ring);
        const auto vertex = [&](std::uint32_t number) {
            if (number < corners) return detail.ring[number].vertex;
            return first_vertex_ + count_of(tile.vertices) + heights.first_vertex + number - corners;
        };
        for (const auto& triangle :
             std::span(tile.detail_triangles).subspan(heights.first_triangle, heights.triangles)) {
            if (std::ranges::max(triangle.vertices) >= corners + heights.vertices) return false;
            const auto [a, b, c] = triangle.vertices;
            detail.triangles.push_back({vertex(a), vertex(b), vertex(c)});
        }
        return true;
    }

    bool add_link(const UnityNavMeshData::GeneratedLink& link) {
        const std::optional<AreaId> area = area_of(link.area);
        if (!area || !(link.radius >= 0 && link.radius <= world_limit)) return false;
        faces_.about.link_areas.push_back(*area);
        faces_.links.push_back({.from = add_vertex(link.from),
                                .to = add_vertex(link.to),
                                .two_way = link.two_way,
                                .cost = *area == 0 ? 1 : faces_.about.areas[*area - 1].cost,
                                .origin = link.origin,
                                .snap_radius = link.radius});
        return true;
    }

    void describe_bake() {
        FinishedMesh& about = faces_.about;
        AgentType agent = data_.agent;
        for (double* number : {&agent.radius, &agent.height, &agent.max_slope_degrees, &agent.step_height,
                               &agent.drop_height, &agent.jump_distance})
            *number = as_typed_in_unity(*number);
        about.agent = agent;
        if (data_.cell_size >= 1e-4 && data_.cell_size <= world_limit) {
            about.cell_size = std::round(data_.cell_size * 1e6) / 1e6;
            // Unity has no setting for it.
            about.cell_height = *about.cell_size / 2;
        }
        if (data_.tile_size >= 8 && data_.tile_size <= 1024)
            about.tile_size = static_cast<int>(std::lround(data_.tile_size));
        if (const double area = data_.min_region_area.value_or(-1); area >= 0 && area <= 1e9)
            about.min_region_area = as_typed_in_unity(area);
        if (data_.has_separate_heights) {
            about.warnings.emplace_back(
                "Unity places agents on this mesh's height mesh or terrain. navscope uses the heights of its polygons, "
                "which give the same routes.");
        }
    }

    const UnityNavMeshData& data_;
    std::span<const Area> areas_;
    MeshFaces faces_;
    Vec3 position_{0};
    glm::dmat3 turn_{1};
    /// Of the tile being read.
    std::uint32_t first_vertex_ = 0;
    std::uint32_t first_face_ = 0;
};

}  // namespace

bool UnityPlacement::is_on_its_side() const {
    return (glm::normalize(rotation) * Vec3{0, 1, 0}).y < 0.707;
}

Result<MeshFaces> decode_unity_navmesh(std::string_view bytes, const UnityNavMeshOptions& options) {
    const Result<UnityNavMeshData> data = read_unity_navmesh_data(bytes, options.file_id);
    if (!data) return tl::unexpected(data.error());
    Result<MeshFaces> faces = UnityMeshReader(*data, options).read(options.placement.value_or(data->placement));
    if (faces && !options.file_id && data->count_in_file > 1) {
        faces->about.warnings.push_back(
            fmt::format("The file holds {} meshes, and this is the first. Open the scene to see the ones that it uses.",
                        data->count_in_file));
    }
    return faces;
}

}  // namespace navscope
