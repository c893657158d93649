#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>

#include "core/geometry/vector.h"
#include "tests/support/scratch_folder.h"

namespace navscope {

/// Writes a Unity scene or prefab. An object is known by the id of its GameObject. The id of its Transform is one
/// more, and those of its other components follow in the order in which they are added.
class UnitySceneText {
public:
    using Id = std::int64_t;

    struct Object {
        std::string name;
        Vec3 position{0};
        Vec3 scale{1};
        double yaw_degrees = 0;
        Id parent = 0;
        /// More fields of the GameObject, with "; " between them.
        std::string fields;
    };

    struct Override {
        Id target = 0;
        std::string path;
        std::string value;
    };

    static constexpr std::string_view surface = "7a5ac11cc976e418e8d13136b07e1f52";
    static constexpr std::string_view link = "6eeb5dc026fdf4b488bc7ae0138ab719";
    static constexpr std::string_view modifier = "1e3fdca004f2d45fe8abbed571a8abd5";
    static constexpr std::string_view modifier_volume = "35e95dc5ff2b64380880dd7ac5922847";

    Id add(const Object& object);
    /// With a MeshFilter and a MeshRenderer. The mesh is the built-in cube unless a reference is given.
    Id add_mesh(const Object& object, std::string_view mesh = "");
    /// These two add to the last object. `fields` has "; " between them.
    void component(int class_id, std::string_view fields);
    void script(std::string_view guid, std::string_view fields);
    /// Returns the instance's id. `more` holds other fields of its modification.
    Id add_instance(std::string_view guid, Id parent, std::initializer_list<Override> overrides,
                    std::string_view more = "");
    /// Returns an id that can be a parent, for an object of an instance.
    Id stand_in(Id instance, Id object_in_prefab);

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    void document(int class_id, Id id, std::string_view fields, bool is_stripped = false);
    Id next_id();

    std::string text_ = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
    Id last_object_ = 0;
    Id last_component_ = 0;
};

/// A Unity project with the agent types Humanoid (0) and Ogre (7), and area 3 called Mud with a cost of 4.
class UnityProjectFolder {
public:
    UnityProjectFolder();

    /// Made of the first letter of a file's name, so those must differ.
    [[nodiscard]] static std::string guid_of(std::string_view name);
    /// Such as `{fileID: 1, guid: ...}`.
    [[nodiscard]] static std::string reference_to(std::string_view name, std::int64_t file_id);
    /// Under Assets, with its `.meta` file.
    std::filesystem::path write(std::string_view name, std::string_view bytes, std::string_view importer = "");

    ScratchFolder folder;
};

/// An ASCII FBX file in centimetres. Its one object, "Deck", is a square that faces up, from the origin to 200 along X
/// and 100 along the other level axis. The object is moved by 300 along X.
[[nodiscard]] std::string fbx_deck_text(bool is_z_up = false);

}  // namespace navscope
