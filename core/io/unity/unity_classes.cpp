#include "core/io/unity/unity_classes.h"

#include <algorithm>
#include <string>

namespace navscope {
namespace {

// The classes that a scene has by the thousand list their fields, so that the rest are never parsed.
constexpr auto game_object_keys =
    std::to_array<std::string_view>({"m_Name", "m_Layer", "m_IsActive", "m_StaticEditorFlags", "m_NavMeshLayer"});
constexpr auto transform_keys =
    std::to_array<std::string_view>({"m_GameObject", "m_Father", "m_LocalPosition", "m_LocalRotation", "m_LocalScale"});
constexpr auto component_keys =
    std::to_array<std::string_view>({"m_GameObject", "m_Enabled", "m_Name", "m_Mesh", "m_TerrainData"});
constexpr auto collider_keys =
    std::to_array<std::string_view>({"m_GameObject", "m_Enabled", "m_IsTrigger", "m_Mesh", "m_Center", "m_Size",
                                     "m_Radius", "m_Height", "m_Direction"});

constexpr int script_class = 114;

constexpr auto unity_classes = std::to_array<UnityClass>({
    {UnityKind::game_object, 1, "", {}, game_object_keys},
    {UnityKind::transform, 4, "", {"m_Father"}, transform_keys},
    {UnityKind::transform, 224, "", {"m_Father"}, transform_keys},
    {UnityKind::mesh_filter, 33, "", {"m_Mesh"}, component_keys},
    {UnityKind::mesh_renderer, 23, "", {}, component_keys},
    {UnityKind::box_collider, 65, "", {}, collider_keys},
    {UnityKind::sphere_collider, 135, "", {}, collider_keys},
    {UnityKind::capsule_collider, 136, "", {}, collider_keys},
    {UnityKind::mesh_collider, 64, "", {"m_Mesh"}, collider_keys},
    {UnityKind::terrain_collider, 154, "", {"m_TerrainData"}, component_keys},
    {UnityKind::terrain, 218, "", {"m_TerrainData"}, component_keys},
    {UnityKind::mesh, 43, "", {}, component_keys},
    {UnityKind::lod_group, 205, "", {}, {}},
    {UnityKind::scene_settings, 196, "", {"m_NavMeshData"}, {}},
    {UnityKind::off_mesh_link, 191, "", {"m_Start", "m_End"}, {}},
    {UnityKind::obstacle, 208, "", {}, {}},
    {UnityKind::agent, 195, "", {}, {}},
    {UnityKind::surface,
     script_class,
     "7a5ac11cc976e418e8d13136b07e1f52",
     {"m_NavMeshData"},
     {},
     {"m_CollectObjects", "m_UseGeometry"}},
    {UnityKind::link,
     script_class,
     "6eeb5dc026fdf4b488bc7ae0138ab719",
     {"m_StartTransform", "m_EndTransform"},
     {},
     {"m_StartPoint", "m_Bidirectional"}},
    {UnityKind::modifier,
     script_class,
     "1e3fdca004f2d45fe8abbed571a8abd5",
     {},
     {},
     {"m_IgnoreFromBuild", "m_AffectedAgents"}},
    {UnityKind::modifier_volume,
     script_class,
     "35e95dc5ff2b64380880dd7ac5922847",
     {},
     {},
     {"m_AffectedAgents", "m_Size"}},
    {UnityKind::probuilder_mesh,
     script_class,
     "8233d90336aea43098adf6dbabd606a2",
     {},
     component_keys,
     {"_quads", "_vertices"}},
    {UnityKind::sprite_collector, script_class, "-", {}, component_keys, {"m_OverrideByGrid", "m_CompressBounds"}},
    {UnityKind::unread_prefab, -1, "-", {}, component_keys},
});

std::string_view script_guid_of(const UnityDocument& document) {
    if (document.class_id != script_class) return {};
    const std::size_t at = document.body.find("guid: ", document.body.find("\n  m_Script:"));
    return at != std::string_view::npos ? document.body.substr(at + 6, 32) : "";
}

bool has_signature(const UnityDocument& document, const UnityClass& known) {
    return std::ranges::all_of(known.signature, [&](std::string_view key) {
        return !key.empty() && document.body.find("\n  " + std::string(key) + ':') != std::string_view::npos;
    });
}

}  // namespace

const UnityClass* unity_class_of(const UnityDocument& document) {
    const std::string_view guid = script_guid_of(document);
    for (const UnityClass& known : unity_classes) {
        if (known.class_id == document.class_id && known.guid == guid) return &known;
    }
    for (const UnityClass& known : unity_classes) {
        if (known.class_id == document.class_id && has_signature(document, known)) return &known;
    }
    return nullptr;
}

const UnityClass& unity_class_of(UnityKind kind) {
    return *std::ranges::find(unity_classes, kind, &UnityClass::kind);
}

}  // namespace navscope
