#include "core/io/unity/unity_navmesh_data.h"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "core/io/unity/unity_binary.h"
#include "core/io/unity/unity_yaml.h"

namespace navscope {
namespace {

constexpr int navmesh_data_class = 238;

// What differs between the two forms of a value.

double navmesh_number(const UnityBinaryValue& value, double otherwise = 0) {
    return value.number(otherwise);
}

/// The text has just enough digits to tell the float.
double navmesh_number(const YamlValue& value, double otherwise = 0) {
    const std::optional<double> number = value.number();
    return number ? static_cast<float>(std::clamp(*number, -1e30, 1e30)) : otherwise;
}

std::vector<UnityBinaryValue> navmesh_items(const UnityBinaryValue& value) {
    return value.items();
}

std::span<const YamlValue> navmesh_items(const YamlValue& value) {
    return value.items;
}

std::optional<std::string> navmesh_bytes(const UnityBinaryValue& value) {
    return std::string(value.bytes());
}

std::optional<std::string> navmesh_bytes(const YamlValue& value) {
    return value.hex_bytes();
}

template <class Value>
Vec3 navmesh_point(const Value& value) {
    return {navmesh_number(value["x"]), navmesh_number(value["y"]), navmesh_number(value["z"])};
}

/// False when the object has neither the new settings nor the old.
template <class Value>
bool read_navmesh_settings(const Value& object, UnityNavMeshData& data) {
    const Value& settings = object["m_NavMeshBuildSettings"];
    data.cell_size = navmesh_number(settings["cellSize"]);
    if (data.cell_size > 0) {
        data.agent = {.radius = navmesh_number(settings["agentRadius"]),
                      .height = navmesh_number(settings["agentHeight"]),
                      .max_slope_degrees = navmesh_number(settings["agentSlope"]),
                      .step_height = navmesh_number(settings["agentClimb"]),
                      .drop_height = navmesh_number(settings["ledgeDropHeight"]),
                      .jump_distance = navmesh_number(settings["maxJumpAcrossDistance"])};
        data.tile_size = navmesh_number(settings["tileSize"]);
        data.min_region_area = navmesh_number(settings["minRegionArea"]);
        return true;
    }
    const Value& old = object["m_NavMeshParams"];
    data.cell_size = navmesh_number(old["cellSize"]);
    if (!(data.cell_size > 0)) return false;
    data.agent = {.radius = navmesh_number(old["walkableRadius"]),
                  .height = navmesh_number(old["walkableHeight"]),
                  .step_height = navmesh_number(old["walkableClimb"])};
    data.tile_size = navmesh_number(old["tileSize"]) / data.cell_size;
    return true;
}

template <class Value>
Result<UnityNavMeshData> navmesh_data_of(const Value& object, std::size_t count_in_file) {
    UnityNavMeshData data{.count_in_file = count_in_file};
    for (const Value& tile : navmesh_items(object["m_NavMeshTiles"])) {
        std::optional<std::string> bytes = navmesh_bytes(tile["m_MeshData"]);
        if (!bytes || bytes->empty())
            return fail(fmt::format("tile {} is damaged or cut short; bake it again in Unity", data.tiles.size()));
        data.tiles.push_back(std::move(*bytes));
    }
    if (!read_navmesh_settings(object, data))
        return fail("the mesh has no bake settings, so the file is damaged or cut short; bake it again in Unity");
    for (const Value& link : navmesh_items(object["m_OffMeshLinks"])) {
        data.links.push_back(
            {.from = navmesh_point(link["m_Start"]),
             .to = navmesh_point(link["m_End"]),
             .radius = navmesh_number(link["m_Radius"]),
             .area = navmesh_number(link["m_Area"], -1),
             .two_way = navmesh_number(link["m_LinkDirection"]) != 0,
             .origin = navmesh_number(link["m_LinkType"]) == 1 ? Link::Origin::drop : Link::Origin::jump});
    }
    const Value& rotation = object["m_Rotation"];
    data.placement = {navmesh_point(object["m_Position"]),
                      glm::dquat(navmesh_number(rotation["w"], 1), navmesh_point(rotation))};
    data.has_separate_heights =
        !navmesh_items(object["m_HeightMeshes"]).empty() || !navmesh_items(object["m_Heightmaps"]).empty();
    return data;
}

/// `read` gives the value of one of the objects.
template <class Object, class Read>
Result<UnityNavMeshData> chosen_navmesh_data(std::span<const Object> objects, std::optional<std::int64_t> file_id,
                                             Read read) {
    const auto count = static_cast<std::size_t>(std::ranges::count(objects, navmesh_data_class, &Object::class_id));
    if (count == 0)
        return fail("this asset holds no NavMeshData; open the scene, or the NavMesh asset in the folder beside it");
    const auto object = std::ranges::find_if(objects, [&](const Object& other) {
        return other.class_id == navmesh_data_class && other.file_id == file_id.value_or(other.file_id);
    });
    if (object == objects.end())
        return fail(fmt::format("it has no NavMeshData with the id {}; bake it again in Unity", file_id.value_or(0)));
    return read(*object).and_then([&](const auto& value) { return navmesh_data_of(value, count); });
}

}  // namespace

Result<UnityNavMeshData> read_unity_navmesh_data(std::string_view bytes, std::optional<std::int64_t> file_id) {
    if (is_unity_text(bytes)) {
        return split_unity_documents(bytes).and_then([&](const std::vector<UnityDocument>& documents) {
            return chosen_navmesh_data(std::span(documents), file_id,
                                       [](const UnityDocument& document) { return parse_unity_document(document); });
        });
    }
    return UnityBinaryFile::read(bytes).and_then([&](const UnityBinaryFile& file) {
        return chosen_navmesh_data(file.objects(), file_id,
                                   [&](const UnityBinaryFile::Object& object) { return file.value_of(object); });
    });
}

}  // namespace navscope
