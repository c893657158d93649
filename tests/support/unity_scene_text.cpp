#include "tests/support/unity_scene_text.h"

#include <cmath>

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

namespace navscope {
namespace {

std::string unity_text_of(const Vec3& value) {
    return fmt::format("{{x: {}, y: {}, z: {}}}", value.x, value.y, value.z);
}

std::string as_unity_lines(std::string_view fields, std::string_view indent) {
    std::string lines;
    while (!fields.empty()) {
        const std::size_t end = fields.find("; ");
        lines += fmt::format("{}{}\n", indent, fields.substr(0, end));
        fields.remove_prefix(end == std::string_view::npos ? fields.size() : end + 2);
    }
    return lines;
}

}  // namespace

UnitySceneText::Id UnitySceneText::next_id() {
    last_object_ += 100;
    last_component_ = last_object_;
    return last_object_;
}

void UnitySceneText::document(int class_id, Id id, std::string_view fields, bool is_stripped) {
    text_ += fmt::format("--- !u!{} &{}{}\nObject:\n  m_ObjectHideFlags: 0\n{}", class_id, id,
                         is_stripped ? " stripped" : "", as_unity_lines(fields, "  "));
}

UnitySceneText::Id UnitySceneText::add(const Object& object) {
    const Id id = next_id();
    document(
        1, id,
        fmt::format("m_Component:; - component: {{fileID: {}}}; m_Name: {}; {}", id + 1, object.name, object.fields));
    const double half_turn = glm::radians(object.yaw_degrees) / 2;
    component(4, fmt::format("m_LocalRotation: {{x: 0, y: {}, z: 0, w: {}}}; m_LocalPosition: {}; m_LocalScale: {}; "
                             "m_Father: {{fileID: {}}}",
                             std::sin(half_turn), std::cos(half_turn), unity_text_of(object.position),
                             unity_text_of(object.scale), object.parent != 0 ? object.parent + 1 : 0));
    return id;
}

UnitySceneText::Id UnitySceneText::add_mesh(const Object& object, std::string_view mesh) {
    const Id id = add(object);
    component(
        33, fmt::format("m_Mesh: {}", mesh.empty() ? "{fileID: 10202, guid: 0000000000000000e000000000000000}" : mesh));
    component(23, "m_Enabled: 1");
    return id;
}

void UnitySceneText::component(int class_id, std::string_view fields) {
    document(class_id, ++last_component_, fmt::format("m_GameObject: {{fileID: {}}}; {}", last_object_, fields));
}

void UnitySceneText::script(std::string_view guid, std::string_view fields) {
    component(114, fmt::format("m_Script: {{fileID: 11500000, guid: {}, type: 3}}; {}", guid, fields));
}

UnitySceneText::Id UnitySceneText::add_instance(std::string_view guid, Id parent,
                                                std::initializer_list<Override> overrides, std::string_view more) {
    // The ids of a nested instance's objects are this one's bits combined with their own.
    const Id id = next_id() * 0x10000;
    document(1001, id, fmt::format("m_SourcePrefab: {{fileID: 100100000, guid: {}}}; m_Modification:", guid));
    text_ += fmt::format("    m_TransformParent: {{fileID: {}}}\n{}    m_Modifications:\n",
                         parent != 0 ? parent + 1 : 0, as_unity_lines(more, "    "));
    for (const Override& change : overrides) {
        text_ += fmt::format(
            "    - target: {{fileID: {}, guid: {},\n        type: 3}}\n      propertyPath: {}\n      value: {}\n",
            change.target, guid, change.path, change.value);
    }
    return id;
}

UnitySceneText::Id UnitySceneText::stand_in(Id instance, Id object_in_prefab) {
    const Id id = next_id();
    document(4, id + 1,
             fmt::format("m_CorrespondingSourceObject: {{fileID: {}}}; m_PrefabInstance: {{fileID: {}}}",
                         object_in_prefab + 1, instance),
             true);
    return id;
}

UnityProjectFolder::UnityProjectFolder() {
    folder.write("ProjectSettings/NavMeshAreas.asset", R"(%YAML 1.1
--- !u!126 &1
NavMeshProjectSettings:
  areas:
  - {name: Walkable, cost: 1}
  - {name: Not Walkable, cost: 1}
  - {name: Jump, cost: 2}
  - {name: Mud, cost: 4}
  m_Settings:
  - {agentTypeID: 0, agentRadius: 0.5, agentHeight: 2, agentSlope: 45, agentClimb: 0.4}
  - {agentTypeID: 7, agentRadius: 1, agentHeight: 3, agentSlope: 30, agentClimb: 0.6}
  m_SettingNames: [Humanoid, Ogre]
)");
}

std::string UnityProjectFolder::guid_of(std::string_view name) {
    return fmt::format("{:032x}", static_cast<unsigned char>(name.front()));
}

std::string UnityProjectFolder::reference_to(std::string_view name, std::int64_t file_id) {
    return fmt::format("{{fileID: {}, guid: {}, type: 2}}", file_id, guid_of(name));
}

std::filesystem::path UnityProjectFolder::write(std::string_view name, std::string_view bytes,
                                                std::string_view importer) {
    folder.write(fmt::format("Assets/{}.meta", name),
                 fmt::format("fileFormatVersion: 2\nguid: {}\n{}", guid_of(name), importer));
    return folder.write(fmt::format("Assets/{}", name), bytes);
}

std::string fbx_deck_text(bool is_z_up) {
    return fmt::format(R"(; FBX 7.4.0 project file
FBXHeaderExtension:  {{
	FBXVersion: 7400
}}
GlobalSettings:  {{
	Properties70:  {{
		P: "UpAxis", "int", "Integer", "",{}
		P: "FrontAxis", "int", "Integer", "",{}
		P: "FrontAxisSign", "int", "Integer", "",{}
		P: "UnitScaleFactor", "double", "Number", "",1
	}}
}}
Objects:  {{
	Geometry: 1, "Geometry::Deck", "Mesh" {{
		Vertices: *12 {{
			a: {}
		}}
		PolygonVertexIndex: *4 {{
			a: 0,1,2,-4
		}}
	}}
	Model: 2, "Model::Deck", "Mesh" {{
		Properties70:  {{
			P: "Lcl Translation", "Lcl Translation", "", "A",300,0,0
		}}
	}}
}}
Connections:  {{
	C: "OO",2,0
	C: "OO",1,2
}}
)",
                       is_z_up ? 2 : 1, is_z_up ? 1 : 2, is_z_up ? -1 : 1,
                       is_z_up ? "0,0,0,0,-100,0,200,-100,0,200,0,0" : "0,0,0,0,0,100,200,0,100,200,0,0");
}

}  // namespace navscope
