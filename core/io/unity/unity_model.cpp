#include "core/io/unity/unity_model.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <map>
#include <string>
#include <utility>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/io/fbx/fbx.h"
#include "core/io/file.h"
#include "core/io/limits.h"
#include "core/io/obj/obj.h"
#include "core/io/placed_mesh.h"
#include "core/io/unity/unity_fields.h"

namespace navscope {
namespace {

/// Unity makes a child of each group. It ignores objects, and faces that are in no group go by "default".
FbxModel model_of_obj(const Scene& scene) {
    FbxModel model{.metres_per_unit = 1};
    std::map<std::string, std::uint32_t> by_name;
    std::vector<std::uint32_t> mesh_of_part;
    for (const ScenePart& part : scene.parts) {
        const std::string name = part.group.empty() ? "default" : part.group;
        mesh_of_part.push_back(by_name.try_emplace(name, count_of(by_name)).first->second);
    }
    model.meshes.resize(by_name.size());
    for (const auto& [name, mesh] : by_name) model.nodes.push_back({.name = name, .meshes = {mesh}});
    for (const SceneTriangle& triangle : scene.triangles) {
        Scene& mesh = model.meshes[mesh_of_part[triangle.part]];
        const std::uint32_t first = count_of(mesh.vertices);
        for (const Vec3& corner : scene.corners(triangle)) mesh.vertices.push_back(corner);
        mesh.triangles.push_back({{first, first + 1, first + 2}, 0, triangle.face});
    }
    std::erase_if(model.nodes,
                  [&](const FbxModel::Node& node) { return model.meshes[node.meshes[0]].triangles.empty(); });
    return model;
}

YamlValue yaml_numbers(std::string key, std::initializer_list<double> numbers) {
    YamlValue value{std::move(key)};
    for (const double number : numbers)
        value.items.push_back({std::string(1, "xyzw"[value.items.size()]), fmt::to_string(number)});
    return value;
}

/// The fields of a Transform, so that overrides apply to it as to any other.
YamlValue unity_transform_fields(const glm::dmat4& matrix) {
    glm::dmat3 turn(matrix);
    Vec3 scale{glm::length(turn[0]), glm::length(turn[1]), glm::length(turn[2])};
    if (glm::determinant(turn) < 0) scale = -scale;
    for (int axis = 0; axis < 3; ++axis) turn[axis] = scale[axis] != 0 ? turn[axis] / scale[axis] : glm::dmat3(1)[axis];
    const glm::dquat rotation = glm::quat_cast(turn);
    return {.items = {yaml_numbers("m_LocalPosition", {matrix[3].x, matrix[3].y, matrix[3].z}),
                      yaml_numbers("m_LocalRotation", {rotation.x, rotation.y, rotation.z, rotation.w}),
                      yaml_numbers("m_LocalScale", {scale.x, scale.y, scale.z})}};
}

bool names_lower_lod(std::string_view name) {
    return name.size() > 5 && name.substr(name.size() - 5, 4) == "_LOD" && name.back() > '0' && name.back() <= '9';
}

class UnityModelImporter {
public:
    UnityModelImporter(const FbxModel& model, const YamlValue& importer)
        : model_(model), settings_(importer["meshes"]) {
        for (const YamlValue& entry : importer["fileIDToRecycleName"].items) {
            const std::int64_t id = unity_integer({.text = entry.key});
            listed_ids_.emplace(std::pair(id / 100000, entry.text), id);
        }
        for (const YamlValue& entry : importer["internalIDToNameTable"].items) {
            for (const YamlValue& id : entry["first"].items)
                listed_ids_.emplace(std::pair(unity_integer({.text = id.key}), entry["second"].text),
                                    unity_integer(id));
        }
        // Settings from before Unity 5 have no Convert Units, and their scale factor does all the work.
        const bool converts_units = unity_flag(settings_["useFileScale"], !settings_["globalScale"].is_set());
        const double scale = unity_number(settings_["globalScale"], 1) * (converts_units ? model.metres_per_unit : 1);
        // Unity mirrors X and turns the top objects upright, unless it bakes the axes into everything.
        glm::dmat3 to_unity(scale);
        if (unity_flag(settings_["bakeAxisConversion"])) {
            to_unity[2][2] = -scale;
            to_unity *= model.axes;
        } else {
            to_unity[0][0] = -scale;
            upright_ = glm::dmat4(model.axes);
        }
        to_unity_ = glm::dmat4(to_unity);
    }

    /// With `folds`, a file with one top object makes that the root.
    Result<UnityObjects> convert(const std::string& name, bool folds, const Progress* progress) && {
        if (!(std::abs(glm::determinant(to_unity_)) > 0)) return fail("its Scale Factor is 0");
        folds = folds && !unity_flag(settings_["preserveHierarchy"]) &&
                std::ranges::count(model_.nodes, no_index, &FbxModel::Node::parent) == 1;
        const Place top{"//RootNode", ""};
        Place root = top;
        if (!folds) add_game_object(name, glm::dmat4(1), no_index, root);
        std::vector<Place> places;
        for (const FbxModel::Node& node : model_.nodes) {
            if (is_cancelled(progress)) return fail("cancelled");
            const bool is_top = node.parent == no_index;
            const Place& parent = is_top ? root : places[node.parent];
            const bool is_root = is_top && folds;
            Place place = is_root ? top : Place{node.name, parent.path + '/' + node.name};
            const glm::dmat4 transform = is_top ? upright_ * node.transform : node.transform;
            add_game_object(is_root ? name : node.name, to_unity_ * transform * glm::inverse(to_unity_),
                            parent.transform, place);
            if (const Result<void> added = add_mesh(node, place); !added) return tl::unexpected(added.error());
            places.push_back(std::move(place));
        }
        return std::move(made_);
    }

private:
    /// A class and a name.
    using ListedName = std::pair<std::int64_t, std::string>;

    /// What the ids of a GameObject and its components follow from.
    struct Place {
        std::string listed_name;
        /// Below the root.
        std::string path;
        std::uint32_t game_object = no_index;
        std::uint32_t transform = no_index;
    };

    /// Until 2019 the `.meta` lists an id for each name. Since then an id is a hash of the object's class and path.
    void give_ids(std::uint32_t object, int class_id, std::string_view class_name, const std::string& listed_name,
                  std::initializer_list<std::string> paths) {
        // The list gives a name again for each object that has it, or numbers the later ones.
        const int repeats = repeats_[fmt::format("{} {}", class_id, listed_name)]++;
        auto listed = listed_ids_.lower_bound({class_id, listed_name});
        if (listed == listed_ids_.end() || listed->first != ListedName{class_id, listed_name})
            listed = listed_ids_.find({class_id, fmt::format("{} {}", listed_name, repeats)});
        if (listed != listed_ids_.end()) made_.by_id[listed_ids_.extract(listed).mapped()] = object;
        for (const std::string& path : paths) {
            std::string key = fmt::format("Type:{}->{}", class_name, path);
            key += fmt::to_string(repeats_[key]++);
            made_.by_id.emplace(static_cast<std::int64_t>(XXH64(key.data(), key.size(), 0)), object);
        }
    }

    std::uint32_t add_component(UnityKind kind, int class_id, std::string_view class_name, const Place& place,
                                YamlValue fields = {}) {
        const std::uint32_t added = made_.add(kind, std::move(fields), place.game_object);
        const std::string path = fmt::format("{}/{}", place.path, class_name);
        // Unity 2019.1 and 2019.2 hash other paths than later versions do.
        give_ids(added, class_id, class_name, place.listed_name,
                 {"//RootNode/root" + path, "//RootNode" + path, "//RootNode" + place.path});
        return added;
    }

    void add_game_object(const std::string& name, const glm::dmat4& transform, std::uint32_t parent, Place& place) {
        place.game_object = made_.add(UnityKind::game_object, {.items = {{"m_Name", name}}});
        give_ids(place.game_object, 1, "GameObject", place.listed_name,
                 {"//RootNode/root" + place.path, "//RootNode" + place.path});
        place.transform = add_component(UnityKind::transform, 4, "Transform", place, unity_transform_fields(transform));
        made_.objects[place.transform].references[0].object = parent;
    }

    Result<void> add_mesh(const FbxModel::Node& node, const Place& place) {
        if (node.meshes.empty()) return {};
        Scene geometry;
        for (const std::uint32_t mesh : node.meshes) {
            Result<void> placed = place_mesh(model_.meshes[mesh], to_unity_ * node.mesh_transform, 0, geometry);
            if (!placed) return placed;
        }
        triangles_ += geometry.triangles.size();
        if (triangles_ > triangle_limit) return too_many_triangles();
        const std::uint32_t mesh = made_.add(UnityKind::mesh, {});
        made_.objects[mesh].geometry = std::make_shared<const Scene>(std::move(geometry));
        give_ids(mesh, 43, "Mesh", node.name, {node.name});
        // That gets a SkinnedMeshRenderer, which Unity does not bake.
        if (node.is_skinned) return {};
        made_.objects[add_component(UnityKind::mesh_filter, 33, "MeshFilter", place)].references[0].object = mesh;
        made_.objects[add_component(UnityKind::mesh_renderer, 23, "MeshRenderer", place)].removed =
            names_lower_lod(node.name);
        if (unity_flag(settings_["addColliders"]))
            made_.objects[add_component(UnityKind::mesh_collider, 64, "MeshCollider", place)].references[0].object =
                mesh;
        return {};
    }

    const FbxModel& model_;
    const YamlValue& settings_;
    glm::dmat4 to_unity_{1};
    glm::dmat4 upright_{1};
    /// Those that no object has yet.
    std::multimap<ListedName, std::int64_t> listed_ids_;
    std::map<std::string, int> repeats_;
    std::size_t triangles_ = 0;
    UnityObjects made_;
};

}  // namespace

Result<UnityObjects> import_unity_model(const std::filesystem::path& file, UnityProject& project) {
    const bool is_obj = has_extension(file, ".obj");
    if (!is_obj && !has_extension(file, ".fbx"))
        return fail("navscope reads FBX and OBJ models only; export it as FBX, and use that in Unity");
    std::filesystem::path meta = file;
    const Result<YamlValue> settings =
        project.read(meta += ".meta").and_then([](const std::string& text) { return parse_yaml(text); });
    if (!settings) return fail("its .meta file: " + settings.error().message);
    return project.read(file)
        .and_then([&](const std::string& bytes) -> Result<FbxModel> {
            return is_obj ? read_obj(file, project.progress()).map(model_of_obj)
                          : decode_fbx(bytes, project.progress());
        })
        .and_then([&](const FbxModel& model) {
            return UnityModelImporter(model, (*settings)["ModelImporter"])
                .convert(file.stem().string(), !is_obj, project.progress());
        });
}

}  // namespace navscope
