#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include <glm/vec3.hpp>

/// The records of a Detour tile set as they are stored in its file, and the conventions of RecastDemo.
namespace navscope::detour {

inline constexpr std::string_view set_mark = "TESM";
inline constexpr std::string_view tile_mark = "VAND";
inline constexpr std::string_view tile_cache_mark = "TEST";
inline constexpr std::uint32_t set_version = 1;
inline constexpr std::uint32_t tile_version = 7;
/// A byte counts a polygon's detail triangles, and another its detail vertices.
inline constexpr std::size_t most_detail = 255;

/// Detour does not join border edges that share less than this length.
inline constexpr double least_border_overlap = 0.02;

struct SetHeader {
    std::array<char, 4> mark{'T', 'E', 'S', 'M'};
    std::uint32_t version = set_version;
    std::uint32_t tiles = 0;
    glm::vec3 origin{0};
    float tile_width = 0;
    float tile_depth = 0;
    std::uint32_t most_tiles = 0;
    std::uint32_t most_polygons = 0;
};

struct TileHeader {
    std::array<char, 4> mark{'V', 'A', 'N', 'D'};
    std::uint32_t version = tile_version;
    std::int32_t x = 0;
    std::int32_t z = 0;
    std::int32_t layer = 0;
    std::uint32_t user = 0;
    std::uint32_t polygons = 0;
    std::uint32_t vertices = 0;
    /// Room for what Detour works out on loading.
    std::uint32_t link_slots = 0;
    std::uint32_t details = 0;
    std::uint32_t detail_vertices = 0;
    std::uint32_t detail_triangles = 0;
    std::uint32_t nodes = 0;
    std::uint32_t connections = 0;
    /// The polygons from here on stand for the connections.
    std::uint32_t ground_polygons = 0;
    float agent_height = 0;
    float agent_radius = 0;
    float agent_climb = 0;
    glm::vec3 min{0};
    glm::vec3 max{0};
    /// How many of the nodes' units make a metre.
    float node_scale = 0;
};

struct Polygon {
    static constexpr std::size_t most_corners = 6;
    /// In `neighbours`, with the side in the low bits. Otherwise 0 is a wall, and n is polygon n - 1.
    static constexpr std::uint16_t border = 0x8000;
    /// In `area_and_kind`.
    static constexpr std::uint8_t connection = 0x40;
    static constexpr std::uint8_t area_bits = 0x3f;

    std::uint32_t first_link = 0;
    std::array<std::uint16_t, most_corners> vertices{};
    std::array<std::uint16_t, most_corners> neighbours{};
    std::uint16_t flags = 0;
    std::uint8_t corners = 0;
    std::uint8_t area_and_kind = 0;
};

struct Detail {
    std::uint32_t first_vertex = 0;
    std::uint32_t first_triangle = 0;
    std::uint8_t vertices = 0;
    std::uint8_t triangles = 0;
    std::uint16_t padding = 0;
};

struct DetailTriangle {
    /// The polygon's corners are numbered first, and then the detail's own vertices.
    std::array<std::uint8_t, 3> vertices{};
    /// Two bits an edge; 1 for an edge on the polygon's rim.
    std::uint8_t rim_edges = 0;
};

struct Node {
    std::array<std::uint16_t, 3> min{};
    std::array<std::uint16_t, 3> max{};
    /// A leaf's polygon. For a branch, minus the number of nodes in it, itself included.
    std::int32_t index = 0;
};

struct Connection {
    static constexpr std::uint8_t same_tile = 0xff;

    glm::vec3 from{0};
    glm::vec3 to{0};
    float radius = 0;
    std::uint16_t polygon = 0;
    std::uint8_t two_way = 0;
    /// Where the tile of `to` lies.
    std::uint8_t side = same_tile;
    std::uint32_t user = 0;
};

static_assert(sizeof(SetHeader) == 40 && sizeof(TileHeader) == 100 && sizeof(Polygon) == 32 && sizeof(Detail) == 12);
static_assert(sizeof(DetailTriangle) == 4 && sizeof(Node) == 16 && sizeof(Connection) == 36);

/// Of a slot for a link, with 32-bit references and with 64-bit ones.
inline constexpr std::size_t narrow_link_size = 12;
inline constexpr std::size_t wide_link_size = 16;

/// All of one tile but its slots for links.
struct TileRecords {
    TileHeader header;
    std::vector<glm::vec3> vertices;
    std::vector<Polygon> polygons;
    std::vector<Detail> details;
    std::vector<glm::vec3> detail_vertices;
    std::vector<DetailTriangle> detail_triangles;
    std::vector<Node> nodes;
    std::vector<Connection> connections;
};

struct DemoArea {
    std::string_view name;
    double cost = 1;
};

/// By number. Ground has no name of its own, and neither has `walkable_area`, which Recast gives to unmarked ground.
inline constexpr auto demo_areas =
    std::to_array<DemoArea>({{"", 1}, {"water", 10}, {"road", 1}, {"door", 1}, {"grass", 2}, {"jump", 1.5}});
inline constexpr std::uint8_t walkable_area = 63;

}  // namespace navscope::detour
