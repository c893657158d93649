#include "tests/support/unity_navmesh_bytes.h"

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "core/io/bytes.h"

namespace navscope {
namespace {

using Shorts = std::array<std::uint16_t, 6>;

std::string unity_square_tile(int key) {
    const float x = std::array{-4.0F, 0.0F, 8.0F}[key + 1];
    const float y = key == 1 ? -3 : 0;
    const bool has_peak = key == -1;
    std::string tile = "VAND";
    append_values(tile, 16, key, 0, 0, 1, 4, 1, has_peak ? 1 : 0, has_peak ? 4 : 2, 0, std::array<float, 7>{});
    append_values(tile, x, y, 0.0F, x, y, 4.0F, x + 4, y, 4.0F, x + 4, y, 0.0F);
    append_values(tile, Shorts{0, 1, 2, 3}, has_peak ? Shorts{0, 0, 0x8000} : Shorts{0x8004}, 1, key == 0 ? 0x304 : 4);
    append_values(tile, 0, 0, has_peak ? 0x4'0001 : 0x2'0000);
    if (has_peak)
        append_values(tile, -2.0F, 1.0F, 2.0F,
                      std::to_array<std::uint16_t>({0, 1, 4, 0, 1, 2, 4, 0, 2, 3, 4, 0, 3, 0, 4, 0}));
    if (!has_peak) append_values(tile, std::to_array<std::uint16_t>({0, 1, 2, 0, 0, 2, 3, 0}));
    return tile;
}

/// A type tree, and the object that it describes.
struct UnityObjectBytes {
    void node(int depth, std::string_view type, std::string_view name, int size = -1, bool padded = false) {
        const auto own = [&](std::string_view text) {
            const auto offset = static_cast<std::uint32_t>(names.size());
            names.append(text).push_back('\0');
            return offset;
        };
        constexpr std::uint32_t built_in_float = 0x8000'0000 + 161;
        append_values(nodes, std::uint16_t{1}, static_cast<std::uint8_t>(depth), type == "Array");
        append_values(nodes, type == "float" ? built_in_float : own(type));
        append_values(nodes, own(name), size, count++, padded ? 0x4000 : 0);
        if (format >= 19) nodes.append(8, '\0');
    }

    void array(int depth, std::string_view name) {
        node(depth, "vector", name);
        node(depth + 1, "Array", "Array", -1, true);
        node(depth + 2, "int", "size", 4);
    }

    void floats(int depth, std::string_view name, std::initializer_list<std::pair<const char*, float>> fields) {
        node(depth, "Floats", name);
        for (const auto& [field, value] : fields) {
            node(depth + 1, "float", field, 4);
            append_values(data, value);
        }
    }

    unsigned format = 0;
    int count = 0;
    std::string nodes;
    std::string names;
    std::string data;
};

UnityObjectBytes unity_navmesh_object(const UnityNavMeshBytes& mesh, unsigned format) {
    UnityObjectBytes object{format};
    object.node(0, "NavMeshData", "Base");
    object.array(1, "m_Name");
    object.node(3, "char", "data", 1);
    append_values(object.data, 1, 0x4e);
    object.array(1, "m_NavMeshTiles");
    object.node(3, "NavMeshTileData", "data");
    object.array(4, "m_MeshData");
    object.node(6, "UInt8", "data", 1);
    append_values(object.data, 3);
    for (const int key : {-1, 0, 1}) {
        append_values(object.data, static_cast<int>(unity_square_tile(key).size()));
        object.data += unity_square_tile(key);
    }
    if (format >= 17) {
        object.floats(1, "m_NavMeshBuildSettings",
                      {{"agentRadius", 0.25F},
                       {"agentHeight", 1.8F},
                       {"agentSlope", 40.0F},
                       {"agentClimb", 0.3F},
                       {"minRegionArea", 3.0F},
                       {"cellSize", 0.125F}});
        object.node(2, "int", "tileSize", 4);
        append_values(object.data, 64);
    } else {
        object.floats(1, "m_NavMeshParams",
                      {{"tileSize", 8.0F},
                       {"walkableHeight", 1.8F},
                       {"walkableRadius", 0.25F},
                       {"walkableClimb", 0.3F},
                       {"cellSize", 0.125F}});
    }
    object.array(1, "m_OffMeshLinks");
    object.node(3, "AutoOffMeshLinkData", "data");
    append_values(object.data, 1);
    object.floats(4, "m_Start", {{"x", 4.0F}, {"y", 0.0F}, {"z", 2.0F}});
    object.floats(4, "m_End", {{"x", 6.5F}, {"y", -3.0F}, {"z", 2.0F}});
    object.node(4, "float", "m_Radius", 4);
    object.node(4, "UInt16", "m_LinkType", 2);
    object.node(4, "UInt8", "m_Area", 1);
    object.node(4, "UInt8", "m_LinkDirection", 1);
    append_values(object.data, 2.0F, 0x2'0001);
    if (format < 17) return object;
    const auto [x, y, z, w] = mesh.rotation;
    object.floats(1, "m_Rotation", {{"x", x}, {"y", y}, {"z", z}, {"w", w}});
    object.floats(1, "m_Position", {{"x", mesh.position[0]}, {"y", mesh.position[1]}, {"z", mesh.position[2]}});
    return object;
}

std::string big_endian_bytes(std::uint64_t value, int size) {
    std::string bytes;
    while (size-- > 0) bytes += static_cast<char>(value >> (8 * size));
    return bytes;
}

std::string unity_file_of(const UnityObjectBytes& object, int class_id) {
    const unsigned format = object.format;
    std::string file(format >= 22 ? 48 : 20, '\0');
    append_values(file, std::to_array("1.2.3f4"), -2, true, 1, class_id);
    file.append((format >= 17 ? 3 : 0) + 16, '\0');
    append_values(file, object.count, static_cast<int>(object.names.size()));
    file += object.nodes + object.names + std::string(format >= 21 ? 4 : 0, '\0');
    append_values(file, 1);
    file.resize((file.size() + 3) / 4 * 4);
    append_values(file, std::int64_t{23800000});
    file.append(format >= 22 ? 8 : 4, '\0');
    append_values(file, static_cast<int>(object.data.size()), format >= 17 ? 0 : class_id, std::int64_t{0});
    const std::size_t data_offset = file.size();
    file += object.data;
    const int width = format >= 22 ? 8 : 4;
    file.replace(8, 4, big_endian_bytes(format, 4));
    file.replace(format >= 22 ? 24 : 4, width, big_endian_bytes(file.size(), width));
    file.replace(format >= 22 ? 32 : 12, width, big_endian_bytes(data_offset, width));
    return file;
}

}  // namespace

std::string UnityNavMeshBytes::binary(unsigned format) const {
    return unity_file_of(unity_navmesh_object(*this, format), 238);
}

std::string unity_terrain_bytes() {
    UnityObjectBytes object{22};
    object.node(0, "TerrainData", "Base");
    object.node(1, "DetailDatabase", "m_DetailDatabase");
    object.array(2, "m_TreeInstances");
    object.node(4, "TreeInstance", "data");
    object.node(5, "int", "index", 4);
    append_values(object.data, 1, 0);
    object.node(1, "Heightmap", "m_Heightmap");
    object.array(2, "m_Heights");
    object.node(4, "SInt16", "data", 2);
    append_values(object.data, 16, std::array<std::int16_t, 16>{0, 0, 0, 16383});
    object.array(2, "m_Holes");
    object.node(4, "UInt8", "data", 1);
    append_values(object.data, 9, std::array<std::uint8_t, 12>{255, 255, 255, 255, 0, 255, 255, 255, 255});
    object.floats(2, "m_Scale", {{"x", 2.0F}, {"y", 10.0F}, {"z", 3.0F}});
    return unity_file_of(object, 156);
}

std::string UnityNavMeshBytes::text() const {
    std::string file =
        "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!238 &23800000\nNavMeshData:\n  m_NavMeshTiles:\n";
    for (const int key : {-1, 0, 1}) {
        file += "  - m_MeshData: ";
        for (const char byte : unity_square_tile(key)) file += fmt::format("{:02x}", static_cast<unsigned char>(byte));
        file += '\n';
    }
    return file + fmt::format(
                      "  m_NavMeshParams:\n    tileSize: 8\n    walkableHeight: 1.8\n    walkableRadius: .25\n    "
                      "walkableClimb: .3\n"
                      "    cellSize: .125\n  m_OffMeshLinks:\n  - m_Start: {{x: 4, y: 0, z: 2}}\n    m_End: {{x: 6.5, "
                      "y: -3, z: 2}}\n"
                      "    m_Radius: 2\n    m_LinkType: 1\n    m_Area: 2\n    m_LinkDirection: 0\n"
                      "  m_Rotation: {{x: {}, y: {}, z: {}, w: {}}}\n  m_Position: {{x: {}, y: {}, z: {}}}\n",
                      rotation[0], rotation[1], rotation[2], rotation[3], position[0], position[1], position[2]);
}

}  // namespace navscope
