#include "core/io/fbx/fbx.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/scene.h>
#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

#include "core/geometry/triangulate_face.h"
#include "core/io/fbx/fbx_structure.h"
#include "core/io/file.h"
#include "core/io/limits.h"
#include "core/io/part_table.h"
#include "core/io/placed_mesh.h"
#include "core/io/text/encoding.h"
#include "core/io/text/text.h"

namespace navscope {
namespace {

glm::dmat4 matrix_of_assimp(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

/// The type of these numbers differs between versions of assimp.
double fbx_setting(const aiScene& scene, const std::string& key, double fallback) {
    if (scene.mMetaData == nullptr) return fallback;
    if (std::int32_t value = 0; scene.mMetaData->Get(key, value)) return value;
    if (float value = 0; scene.mMetaData->Get(key, value)) return value;
    if (double value = 0; scene.mMetaData->Get(key, value)) return value;
    return fallback;
}

Result<glm::dmat3> fbx_axes(const aiScene& scene) {
    glm::dmat3 axes(0);
    int row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const double axis = fbx_setting(scene, name, row);
        if (axis >= 0 && axis <= 2)
            axes[static_cast<int>(axis)][row] = fbx_setting(scene, name + "Sign", 1) < 0 ? -1 : 1;
        ++row;
    }
    if (glm::determinant(axes) == 0) return fail("its up, front and right axes are not three different axes");
    return axes;
}

Result<Scene> mesh_of_assimp(const aiScene& scene, const aiMesh& mesh, const Progress* progress) {
    Scene read{.parts = {{}}};
    if (aiString name; mesh.mMaterialIndex < scene.mNumMaterials &&
                       scene.mMaterials[mesh.mMaterialIndex]->Get(AI_MATKEY_NAME, name) == AI_SUCCESS &&
                       name != aiString(AI_DEFAULT_MATERIAL_NAME))
        read.parts[0].material = name_in_utf8(name.C_Str());
    for (const aiVector3D& vertex : std::span(mesh.mVertices, mesh.mNumVertices)) {
        if (!std::isfinite(vertex.x + vertex.y + vertex.z)) return fail("a coordinate is not a finite number");
        read.vertices.emplace_back(vertex.x, vertex.y, vertex.z);
    }
    std::uint32_t number = 0;
    std::vector<Vec3> ring;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (is_cancelled(progress)) return fail("cancelled");
        if (face.mNumIndices < 3) continue;
        if (face.mNumIndices > face_corner_limit)
            return fail(fmt::format("a face is over the limit of {} corners", face_corner_limit));
        const std::span corners(face.mIndices, face.mNumIndices);
        if (std::ranges::max(corners) >= read.vertices.size()) return fail("a face uses a vertex that is not there");
        ring.clear();
        for (const unsigned corner : corners) ring.push_back(read.vertices[corner]);
        for (const auto& [a, b, c] : triangulate_face(ring))
            read.triangles.push_back({{corners[a], corners[b], corners[c]}, 0, number});
        ++number;
    }
    return read;
}

/// assimp gives each factor of a transform with pivots a node of its own, above the object's.
void add_fbx_nodes(const aiScene& scene, const aiNode& top, FbxModel& model) {
    struct Waiting {
        const aiNode* node;
        FbxModel::Node so_far;
        Vec3 pivot{0};
    };
    constexpr std::string_view helper_mark = "_$AssimpFbx$_";
    std::vector<Waiting> waiting{{&top}};
    while (!waiting.empty()) {
        Waiting next = std::move(waiting.back());
        waiting.pop_back();
        const aiNode& node = *next.node;
        const std::string_view name = node.mName.C_Str();
        const std::size_t mark = name.find(helper_mark);
        const std::string_view factor = mark < name.size() ? name.substr(mark + helper_mark.size()) : "";
        const glm::dmat4 matrix = matrix_of_assimp(node.mTransformation);
        if (factor == "RotationPivot") next.pivot = matrix[3];
        if (!factor.starts_with("Geometric")) {
            next.so_far.transform *= matrix;
        } else if (!factor.ends_with("Inverse")) {
            next.so_far.mesh_transform *= matrix;
        }
        if (factor.empty()) {
            const glm::dmat4 from_pivot = glm::translate(glm::dmat4(1), -next.pivot);
            FbxModel::Node& added = model.nodes.emplace_back(std::move(next.so_far));
            added.name = name_in_utf8(name);
            added.transform = glm::translate(added.transform, next.pivot);
            added.mesh_transform = from_pivot * added.mesh_transform;
            added.meshes.assign(node.mMeshes, node.mMeshes + node.mNumMeshes);
            added.is_skinned =
                std::ranges::any_of(added.meshes, [&](std::uint32_t mesh) { return scene.mMeshes[mesh]->HasBones(); });
            next = {nullptr, {.parent = count_of(model.nodes) - 1, .transform = from_pivot}};
        }
        for (unsigned i = node.mNumChildren; i-- > 0;) waiting.push_back({node.mChildren[i], next.so_far, next.pivot});
    }
}

Result<FbxModel> model_of_assimp(const aiScene& scene, const Progress* progress) {
    const Result<glm::dmat3> axes = fbx_axes(scene);
    if (!axes) return tl::unexpected(axes.error());
    FbxModel model{.metres_per_unit = fbx_setting(scene, "UnitScaleFactor", 1) / 100, .axes = *axes};
    if (!std::isfinite(model.metres_per_unit) || model.metres_per_unit <= 0)
        return fail("its UnitScaleFactor is not a positive number");
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        Result<Scene> read = mesh_of_assimp(scene, *mesh, progress);
        if (!read) return fail(fmt::format("mesh {}: {}", excerpt(mesh->mName.C_Str()), read.error().message));
        model.meshes.push_back(std::move(*read));
    }
    // The root is left out, because some versions of assimp put the units and axes there.
    for (const aiNode* top : std::span(scene.mRootNode->mChildren, scene.mRootNode->mNumChildren))
        add_fbx_nodes(scene, *top, model);
    return model;
}

Result<Scene> scene_of_fbx(const FbxModel& model, const Progress* progress) {
    Scene scene;
    PartTable parts;
    std::vector<glm::dmat4> to_world;
    const glm::dmat4 to_metres(model.axes * model.metres_per_unit);
    for (const FbxModel::Node& node : model.nodes) {
        if (is_cancelled(progress)) return fail("cancelled");
        to_world.push_back((node.parent != no_index ? to_world[node.parent] : to_metres) * node.transform);
        for (const std::uint32_t index : node.meshes) {
            const Scene& mesh = model.meshes[index];
            const std::uint32_t part = parts.index_of({node.name, "", mesh.parts[0].material}, scene);
            const Result<void> placed = place_mesh(mesh, to_world.back() * node.mesh_transform, part, scene);
            if (!placed) return fail(fmt::format("object {}: {}", excerpt(node.name), placed.error().message));
        }
    }
    return scene;
}

}  // namespace

Result<FbxModel> decode_fbx(std::string_view bytes, const Progress* progress) {
    if (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
    const Result<std::size_t> solid_count = check_fbx_structure(bytes, progress);
    if (!solid_count) return tl::unexpected(solid_count.error());
    Assimp::Importer importer;
    for (const char* unused : {AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
                               AI_CONFIG_IMPORT_FBX_READ_LIGHTS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES})
        importer.SetPropertyBool(unused, false);
    const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, "fbx");
    if (scene == nullptr || scene->mRootNode == nullptr) {
        return fail(fmt::format("assimp cannot read it ({}); export it again as FBX 2011 or later",
                                name_in_utf8(std::string_view(importer.GetErrorString()).substr(0, 200))));
    }
    Result<FbxModel> model = model_of_assimp(*scene, progress);
    // assimp leaves out a mesh that it cannot read, and gives no error.
    const auto is_solid = [](const FbxModel::Node& node) { return !node.meshes.empty(); };
    if (model && std::cmp_less(std::ranges::count_if(model->nodes, is_solid), *solid_count))
        return fail("a mesh in it is damaged; export it again");
    return model;
}

Result<Scene> read_fbx(const std::filesystem::path& file, const Progress* progress) {
    const Result<std::string> bytes = read_bytes(file);
    if (!bytes) return tl::unexpected(bytes.error());
    Result<Scene> scene =
        decode_fbx(*bytes, progress).and_then([&](const FbxModel& model) { return scene_of_fbx(model, progress); });
    if (!scene) return fail_in(file, scene.error());
    return scene;
}

}  // namespace navscope
