#include "core/io/export/unity_prefab_write.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <iterator>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/trigonometric.hpp>

#include "core/io/bytes.h"
#include "core/io/export/volume_boxes.h"
#include "core/io/text/encoding.h"
#include "core/io/unity/unity_classes.h"
#include "core/project/blocks.h"

namespace navscope {
namespace {

constexpr std::size_t written_not_walkable = 1;

std::string prefab_number(double value) {
    return fmt::format("{:.9g}", std::round(value * 1e6) / 1e6 + 0.0);
}

std::string prefab_vector(const Vec3& value) {
    return fmt::format("{{x: {}, y: {}, z: {}}}", prefab_number(value.x), prefab_number(value.y),
                       prefab_number(value.z));
}

/// In double quotes and in ASCII, as Unity writes any name that is not plain.
std::string prefab_string(std::string_view name) {
    const std::string text = name_in_utf8(name);
    std::string written = "\"";
    for (std::size_t i = 0; i < text.size();) {
        const auto lead = static_cast<unsigned char>(text[i++]);
        const int following = std::max(std::countl_one(lead) - 1, 0);
        std::uint32_t code = following == 0 ? lead : lead & (0x3fU >> following);
        for (int k = 0; k < following && i < text.size(); ++k)
            code = code << 6U | (static_cast<unsigned char>(text[i++]) & 0x3fU);
        if (code == '"' || code == '\\') written += '\\';
        if (code >= ' ' && code < 0x7f) {
            written += static_cast<char>(code);
        } else {
            written += code > 0xffff ? fmt::format("\\U{:08X}", code) : fmt::format("\\u{:04X}", code);
        }
    }
    return written + '"';
}

std::string prefab_hex(std::string_view bytes) {
    std::string hex;
    for (const char byte : bytes) fmt::format_to(std::back_inserter(hex), "{:02x}", static_cast<unsigned char>(byte));
    return hex;
}

/// Unity has no built-in wedge. This one fills the unit cube, and has a position and a normal for each corner.
std::string ramp_mesh_fields() {
    const Scene wedge = block_scene(std::array{Block{.shape = Block::Shape::ramp}});
    std::string indexes;
    std::string vertices;
    std::uint16_t count = 0;
    for (const SceneTriangle& triangle : wedge.triangles) {
        const auto [a, b, c] = wedge.corners(triangle);
        for (const Vec3& corner : {a, b, c}) {
            append_values(indexes, count++);
            append_values(vertices, glm::vec3(corner), glm::vec3(glm::normalize(glm::cross(b - a, c - a))));
        }
    }
    std::string channels;
    for (int channel = 0; channel < 14; ++channel) {
        channels += fmt::format("    - stream: 0\n      offset: {}\n      format: 0\n      dimension: {}\n",
                                channel == 1 ? 12 : 0, channel < 2 ? 3 : 0);
    }
    return fmt::format(
        "  m_Name: Ramp\n  serializedVersion: 10\n  m_SubMeshes:\n  - serializedVersion: 2\n    firstByte: 0\n"
        "    indexCount: {0}\n    topology: 0\n    baseVertex: 0\n    firstVertex: 0\n    vertexCount: {0}\n"
        "    localAABB:\n      m_Center: {1}\n      m_Extent: {2}\n  m_MeshCompression: 0\n  m_IsReadable: 1\n"
        "  m_KeepVertices: 1\n  m_KeepIndices: 1\n  m_IndexFormat: 0\n  m_IndexBuffer: {3}\n  m_VertexData:\n"
        "    serializedVersion: 3\n    m_VertexCount: {0}\n    m_Channels:\n{4}    m_DataSize: {5}\n"
        "    _typelessdata: {6}\n  m_LocalAABB:\n    m_Center: {1}\n    m_Extent: {2}\n",
        count, prefab_vector(Vec3{0}), prefab_vector(Vec3{0.5}), prefab_hex(indexes), channels, vertices.size(),
        prefab_hex(vertices));
}

struct WrittenComponent {
    int class_id = 0;
    std::string_view type;
    /// Whole lines.
    std::string fields;
};

WrittenComponent written_script(UnityKind kind, const std::string& fields) {
    return {114, "MonoBehaviour",
            fmt::format("  m_Enabled: 1\n  m_EditorHideFlags: 0\n  m_Script: {{fileID: 11500000, guid: {}, type: 3}}\n"
                        "  m_Name: \n  m_EditorClassIdentifier: \n{}",
                        unity_class_of(kind).guid, fields)};
}

struct WrittenObject {
    std::string name;
    TurnedBox place{.size = Vec3{1}};
    std::vector<WrittenComponent> components;
    /// For the bake of a whole scene, which knows no modifiers.
    bool is_static = false;
    std::size_t area = 0;
};

class PrefabWriter {
public:
    explicit PrefabWriter(UnityNumbers numbers) : numbers_(std::move(numbers)) {}

    EncodedMesh write(const Project& project, std::string_view name) && {
        project_ = &project;
        for (const NamedLink& link : project.links) add_link(link);
        for (const Volume& volume : project.volumes) add_volume(volume);
        for (const Block& block : project.blocks) add_block(block);
        if (!project.links.empty() && !numbers_.agent_type_id)
            warn("The links are for Unity's first agent type, Humanoid. For another, change their Agent Type.");
        if (!new_areas_.empty())
            warn(fmt::format("In Unity, set these in Navigation > Areas: {}.", fmt::join(new_areas_, "; ")));

        std::string& text = encoded_.bytes;
        text = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
        write_object({std::string(name)}, 0);
        for (std::size_t i = 0; i < children_.size(); ++i) write_object(children_[i], i + 1);
        if (std::ranges::count(project.blocks, Block::Shape::ramp, &Block::shape) > 0)
            write_document(43, ramp_mesh_id, "Mesh", ramp_mesh_fields());
        return std::move(encoded_);
    }

private:
    static constexpr std::size_t ramp_mesh_id = 43;

    /// Its transform and its components follow it. Object 0 is the root.
    static std::size_t id_of(std::size_t object) { return 1000 + 10 * object; }

    void warn(std::string sentence) { encoded_.warnings.push_back(std::move(sentence)); }

    /// An area that the Unity project does not have gets its first free index.
    std::size_t area_index(const std::string& name) {
        if (name.empty()) return 0;
        std::vector<std::string>& areas = numbers_.areas;
        if (const auto known = std::ranges::find(areas, name); known != areas.end()) return known - areas.begin();
        for (std::size_t index = 3; index < areas.size(); ++index) {
            if (name == fmt::format("area_{}", index)) return index;
        }
        const auto free = std::ranges::find(areas, std::string());
        if (free == areas.end()) {
            warn(fmt::format("Unity has no free area for \"{}\", so it is Walkable.", name));
            return 0;
        }
        *free = name;
        const auto listed = std::ranges::find(project_->areas, name, &Area::name);
        new_areas_.push_back(fmt::format("User {} is \"{}\" with cost {:g}", free - areas.begin(), name,
                                         listed != project_->areas.end() ? listed->cost : 1));
        return free - areas.begin();
    }

    /// Every version of the component takes a cost that is not negative as an override.
    void add_link(const NamedLink& named) {
        const Link& link = named.link;
        const std::string fields = fmt::format(
            "  m_AgentTypeID: {}\n  m_StartPoint: {}\n  m_EndPoint: {}\n  m_Width: {}\n  m_CostModifier: {}\n"
            "  m_Bidirectional: {:d}\n  m_AutoUpdatePosition: 0\n  m_Area: 0\n",
            numbers_.agent_type_id.value_or(0), prefab_vector(Vec3{0}), prefab_vector(link.to - link.from),
            prefab_number(link.width), prefab_number(link.cost), link.two_way);
        children_.push_back({named.name.empty() ? "Link" : named.name,
                             {link.from, Vec3{1}},
                             {written_script(UnityKind::link, fields)}});
        if (link.cost != std::round(link.cost) && !std::exchange(has_fractional_cost_, true))
            warn("A link's cost is not a whole number, which needs version 2 of Unity's AI Navigation package.");
    }

    void add_volume(const Volume& volume) {
        const std::string name = volume.name.empty() ? "Volume" : volume.name;
        const std::size_t area = volume.hole ? written_not_walkable : area_index(volume.area);
        // An id of -1 stands for all agent types.
        std::string affected;
        append_values(affected,
                      static_cast<std::int32_t>(volume.agent_types.empty() ? -1 : numbers_.agent_type_id.value_or(0)));
        if (!volume.agent_types.empty() && !numbers_.agent_type_id)
            warn(fmt::format(
                "\"{}\" is for Unity's first agent type, Humanoid. For another, change its Affected Agents.", name));
        const VolumeBoxes cover = boxes_of(volume);
        for (std::size_t i = 0; i < cover.boxes.size(); ++i) {
            const TurnedBox& box = cover.boxes[i];
            const std::string fields =
                fmt::format("  m_Size: {}\n  m_Center: {}\n  m_Area: {}\n  m_AffectedAgents: {}\n",
                            prefab_vector(box.size), prefab_vector(Vec3{0}), area, prefab_hex(affected));
            children_.push_back({i == 0 ? name : fmt::format("{} ({})", name, i),
                                 {box.centre, Vec3{1}, box.yaw_degrees},
                                 {written_script(UnityKind::modifier_volume, fields)}});
        }
        if (cover.boxes.size() == 1 && cover.error < 0.01) return;
        warn(fmt::format(
            "A NavMeshModifierVolume is a box, so \"{}\" is written as {} boxes, within {:.2f} of its outline.", name,
            cover.boxes.size(), cover.error));
    }

    /// With a renderer and a collider, so that a surface collects it whichever geometry it uses.
    void add_block(const Block& block) {
        const bool is_ramp = block.shape == Block::Shape::ramp;
        const std::string mesh = is_ramp
                                     ? fmt::format("  m_Mesh: {{fileID: {}}}\n", ramp_mesh_id)
                                     : "  m_Mesh: {fileID: 10202, guid: 0000000000000000e000000000000000, type: 0}\n";
        const std::string collider = "  m_Material: {fileID: 0}\n  m_IsTrigger: 0\n  m_Enabled: 1\n";
        WrittenObject object{.name = block.name.empty() ? "Block" : block.name,
                             .place = {block.centre, block.size, block.yaw_degrees},
                             .is_static = block.role != Role::ignore,
                             .area = block.role == Role::not_walkable ? written_not_walkable : area_index(block.area)};
        object.components = {
            {33, "MeshFilter", mesh},
            {23, "MeshRenderer",
             "  m_Enabled: 1\n  m_Materials:\n  - {fileID: 10303, guid: 0000000000000000f000000000000000, type: 0}\n"},
            is_ramp
                ? WrittenComponent{64, "MeshCollider", collider + "  serializedVersion: 4\n  m_Convex: 0\n" + mesh}
                : WrittenComponent{
                      65, "BoxCollider",
                      collider +
                          "  serializedVersion: 2\n  m_Size: {x: 1, y: 1, z: 1}\n  m_Center: {x: 0, y: 0, z: 0}\n"}};
        if (object.area != 0 || !object.is_static) {
            object.components.push_back(written_script(
                UnityKind::modifier,
                fmt::format(
                    "  m_OverrideArea: {:d}\n  m_Area: {}\n  m_IgnoreFromBuild: {:d}\n  m_AffectedAgents: ffffffff\n",
                    object.area != 0, object.area, !object.is_static)));
        }
        children_.push_back(std::move(object));
    }

    void write_document(int class_id, std::size_t id, std::string_view type, const std::string& fields) {
        encoded_.bytes += fmt::format(
            "--- !u!{} &{}\n{}:\n  m_ObjectHideFlags: 0\n  m_CorrespondingSourceObject: {{fileID: 0}}\n"
            "  m_PrefabInstance: {{fileID: 0}}\n  m_PrefabAsset: {{fileID: 0}}\n{}",
            class_id, id, type, fields);
    }

    [[nodiscard]] WrittenComponent transform_of(const TurnedBox& place, std::size_t object) const {
        std::string children = object == 0 && !children_.empty() ? "\n" : " []\n";
        for (std::size_t child = 1; object == 0 && child <= children_.size(); ++child)
            children += fmt::format("  - {{fileID: {}}}\n", id_of(child) + 1);
        const double half_turn = glm::radians(place.yaw_degrees) / 2;
        return {
            4, "Transform",
            fmt::format(
                "  m_LocalRotation: {{x: 0, y: {:.9f}, z: 0, w: {:.9f}}}\n  m_LocalPosition: {}\n  m_LocalScale: {}\n"
                "  m_Children:{}  m_Father: {{fileID: {}}}\n  m_RootOrder: {}\n  m_LocalEulerAnglesHint: {}\n",
                std::sin(half_turn) + 0.0, std::cos(half_turn), prefab_vector(place.centre), prefab_vector(place.size),
                children, object == 0 ? 0 : id_of(0) + 1, object == 0 ? 0 : object - 1,
                prefab_vector({0, place.yaw_degrees, 0}))};
    }

    void write_object(WrittenObject object, std::size_t index) {
        constexpr int navigation_static = 8;
        const std::size_t id = id_of(index);
        object.components.insert(object.components.begin(), transform_of(object.place, index));
        std::string components;
        for (std::size_t i = 1; i <= object.components.size(); ++i)
            components += fmt::format("  - component: {{fileID: {}}}\n", id + i);
        write_document(
            1, id, "GameObject",
            fmt::format(
                "  serializedVersion: 6\n  m_Component:\n{}  m_Layer: 0\n  m_Name: {}\n  m_TagString: Untagged\n"
                "  m_Icon: {{fileID: 0}}\n  m_NavMeshLayer: {}\n  m_StaticEditorFlags: {}\n  m_IsActive: 1\n",
                components, prefab_string(object.name), object.area, object.is_static ? navigation_static : 0));
        std::size_t next = id;
        for (const WrittenComponent& component : object.components)
            write_document(component.class_id, ++next, component.type,
                           fmt::format("  m_GameObject: {{fileID: {}}}\n{}", id, component.fields));
    }

    UnityNumbers numbers_;
    const Project* project_ = nullptr;
    std::vector<WrittenObject> children_;
    std::vector<std::string> new_areas_;
    bool has_fractional_cost_ = false;
    EncodedMesh encoded_;
};

}  // namespace

EncodedMesh encode_unity_prefab(const Project& project, std::string_view name, UnityNumbers numbers) {
    return PrefabWriter(std::move(numbers)).write(project, name);
}

}  // namespace navscope
