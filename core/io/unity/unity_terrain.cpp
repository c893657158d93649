#include "core/io/unity/unity_terrain.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include <fmt/format.h>

#include "core/geometry/indexes.h"
#include "core/io/bytes.h"
#include "core/io/limits.h"
#include "core/io/unity/unity_binary.h"
#include "core/io/unity/unity_yaml.h"

namespace navscope {
namespace {

constexpr std::int32_t terrain_data_class = 156;
constexpr const char* terrain_remedy =
    "export the terrain as OBJ or FBX in world coordinates, and list that file as a second scene in a navscope project";

Result<UnityTerrain> terrain_of_data(const UnityBinaryValue& data) {
    constexpr double full_height = 32766;
    const UnityBinaryValue map = data["m_Heightmap"];
    const std::string_view stored = map["m_Heights"].bytes();
    const auto side = static_cast<std::uint32_t>(std::sqrt(stored.size() / 2));
    const Vec3 scale{map["m_Scale"]["x"].number(), map["m_Scale"]["y"].number(), map["m_Scale"]["z"].number()};
    if (side < 2 || std::size_t{2} * side * side != stored.size() || !(scale.x > 0 && scale.z > 0) ||
        !std::isfinite(scale.x + scale.y + scale.z))
        return fail("its heightmap is damaged; save it again in Unity");
    if (side > terrain_side_limit)
        return fail(fmt::format("its heightmap is over {} samples wide; {}", terrain_side_limit, terrain_remedy));

    UnityTerrain terrain{.tree_count = data["m_DetailDatabase"]["m_TreeInstances"].items().size()};
    Scene& ground = terrain.ground;
    const std::vector<std::int16_t> heights = ByteReader(stored).take_list<std::int16_t>(stored.size() / 2);
    for (std::uint32_t z = 0; z < side; ++z) {
        for (std::uint32_t x = 0; x < side; ++x)
            ground.vertices.push_back(Vec3{x, heights[z * side + x] / full_height, z} * scale);
    }
    const std::string_view holes = map["m_Holes"].bytes();
    for (std::uint32_t z = 0; z + 1 < side; ++z) {
        const std::uint32_t row = z * side;
        const auto is_hole = [&](std::uint32_t x) {
            const std::size_t cell = z * (side - 1) + x;
            return cell < holes.size() && static_cast<unsigned char>(holes[cell]) < 128;
        };
        const auto is_level = [&](std::uint32_t x) {
            return !is_hole(x) && heights[row + x] == heights[row + x + 1] &&
                   heights[row + x] == heights[row + side + x] && heights[row + x] == heights[row + side + x + 1];
        };
        for (std::uint32_t x = 0, end = 1; x + 1 < side; x = end++) {
            if (is_hole(x)) continue;
            // Many terrains are mostly flat, and a level run of cells needs only two triangles.
            while (end + 1 < side && is_level(x) && is_level(end)) ++end;
            ground.triangles.push_back({{row + x, row + side + x, row + side + end}, 0, count_of(ground.triangles)});
            ground.triangles.push_back({{row + x, row + side + end, row + end}, 0, count_of(ground.triangles)});
        }
    }
    return terrain;
}

}  // namespace

Result<UnityTerrain> decode_unity_terrain(std::string_view bytes) {
    if (is_unity_text(bytes)) return fail(fmt::format("navscope reads only binary terrains; {}", terrain_remedy));
    return UnityBinaryFile::read(bytes).and_then([](const UnityBinaryFile& file) -> Result<UnityTerrain> {
        const auto data = std::ranges::find(file.objects(), terrain_data_class, &UnityBinaryFile::Object::class_id);
        if (data == file.objects().end()) return fail("it holds no TerrainData; assign the terrain's data in Unity");
        return file.value_of(*data).and_then(terrain_of_data);
    });
}

}  // namespace navscope
