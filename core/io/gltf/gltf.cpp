#include "core/io/gltf/gltf.h"

#include <array>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/geometry/indexes.h"
#include "core/io/file.h"
#include "core/io/gltf/gltf_accessor.h"
#include "core/io/gltf/gltf_draco.h"
#include "core/io/gltf/gltf_meshopt.h"
#include "core/io/gltf/gltf_model.h"
#include "core/io/gltf/gltf_nodes.h"
#include "core/io/limits.h"
#include "core/io/part_table.h"
#include "core/io/placed_mesh.h"

namespace navscope {
namespace {

bool has_faces(const tinygltf::Primitive& primitive) {
    return primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.attributes.contains("POSITION");
}

Result<std::vector<std::uint32_t>> read_indexes(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                                                std::size_t vertex_count) {
    std::vector<std::uint32_t> indexes;
    if (primitive.indices < 0) {
        indexes.resize(vertex_count);
        std::iota(indexes.begin(), indexes.end(), 0U);
        return indexes;
    }
    const Result<std::vector<double>> numbers = read_accessor(model, primitive.indices, TINYGLTF_TYPE_SCALAR);
    if (!numbers) return tl::unexpected(numbers.error());
    indexes.reserve(numbers->size());
    for (const double number : *numbers) {
        if (number < 0 || number >= static_cast<double>(vertex_count) || number != std::floor(number)) {
            return fail(fmt::format("a face uses vertex {}, but there are {}", number, vertex_count));
        }
        indexes.push_back(static_cast<std::uint32_t>(number));
    }
    return indexes;
}

Result<std::vector<std::array<std::uint32_t, 3>>> assemble_triangles(const std::vector<std::uint32_t>& indexes,
                                                                     int mode) {
    if (mode > TINYGLTF_MODE_TRIANGLE_FAN) return fail(fmt::format("the primitive mode {} is unknown", mode));
    if (mode == TINYGLTF_MODE_TRIANGLES && indexes.size() % 3 != 0) {
        return fail(fmt::format("a list of triangles has {} corners, which is not a multiple of 3", indexes.size()));
    }
    std::vector<std::array<std::uint32_t, 3>> triangles;
    for (std::size_t i = 0; i + 2 < indexes.size(); i += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
        std::uint32_t a = indexes[mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i];
        std::uint32_t b = indexes[i + 1];
        const std::uint32_t c = indexes[i + 2];
        if (mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1) std::swap(a, b);
        // Strips are joined end to end by repeating a vertex.
        if (a != b && b != c && c != a) triangles.push_back({a, b, c});
    }
    return triangles;
}

Result<GltfArrays> read_arrays(const tinygltf::Model& model, const tinygltf::Primitive& primitive) {
    if (is_draco(primitive)) return unpack_draco(model, primitive);
    Result<std::vector<double>> positions =
        read_accessor(model, primitive.attributes.at("POSITION"), TINYGLTF_TYPE_VEC3);
    if (!positions) return tl::unexpected(positions.error());
    return read_indexes(model, primitive, positions->size() / 3).map([&](std::vector<std::uint32_t>&& indexes) {
        return GltfArrays{std::move(*positions), std::move(indexes), primitive.mode};
    });
}

/// A primitive's triangles in its mesh's own space, with only the vertices that they use. Its one part has the
/// material.
Result<Scene> read_surface(const tinygltf::Model& model, const tinygltf::Primitive& primitive) {
    const Result<GltfArrays> arrays = read_arrays(model, primitive);
    if (!arrays) return tl::unexpected(arrays.error());
    auto triangles = assemble_triangles(arrays->indexes, arrays->mode);
    if (!triangles) return tl::unexpected(triangles.error());

    Scene surface{.parts = {{}}};
    if (primitive.material >= 0 && primitive.material < std::ssize(model.materials)) {
        surface.parts.front().material = model.materials[primitive.material].name;
    }
    // Primitives often share one long list of positions.
    std::vector<std::uint32_t> kept_as(arrays->positions.size() / 3, UINT32_MAX);
    for (auto& triangle : *triangles) {
        for (std::uint32_t& corner : triangle) {
            if (kept_as[corner] == UINT32_MAX) {
                kept_as[corner] = static_cast<std::uint32_t>(surface.vertices.size());
                const double* position = &arrays->positions[std::size_t{corner} * 3];
                surface.vertices.emplace_back(position[0], position[1], position[2]);
            }
            corner = kept_as[corner];
        }
        surface.triangles.push_back({triangle, 0, count_of(surface.triangles)});
    }
    return surface;
}

/// By mesh: the surfaces of those that a node shows.
Result<std::vector<std::vector<Scene>>> read_shown_meshes(const tinygltf::Model& model,
                                                          const std::vector<MeshNode>& nodes,
                                                          const Progress* progress) {
    std::vector<double> copies(model.meshes.size());
    for (const MeshNode& node : nodes) copies[node.mesh] += static_cast<double>(node.placements.size());

    std::vector<std::vector<Scene>> meshes(model.meshes.size());
    double placed_triangles = 0;
    for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
        for (const tinygltf::Primitive& primitive : model.meshes[mesh].primitives) {
            if (copies[mesh] == 0 || !has_faces(primitive)) continue;
            if (is_cancelled(progress)) return fail("cancelled");
            Result<Scene> surface = read_surface(model, primitive);
            if (!surface) return fail(fmt::format("mesh {}: {}", mesh, surface.error().message));
            placed_triangles += copies[mesh] * static_cast<double>(surface->triangles.size());
            // With instances, a small file can hold very many triangles.
            if (placed_triangles > triangle_limit) return too_many_triangles();
            if (!surface->triangles.empty()) meshes[mesh].push_back(std::move(*surface));
        }
    }
    return meshes;
}

Result<Scene> scene_of(const tinygltf::Model& model, const Progress* progress) {
    const Result<std::vector<MeshNode>> nodes = mesh_nodes(model, progress);
    if (!nodes) return tl::unexpected(nodes.error());
    const auto meshes = read_shown_meshes(model, *nodes, progress);
    if (!meshes) return tl::unexpected(meshes.error());

    Scene scene;
    PartTable parts;
    for (const MeshNode& node : *nodes) {
        for (const Scene& surface : (*meshes)[node.mesh]) {
            const std::uint32_t part =
                parts.index_of({node.name, node.parent_name, surface.parts.front().material}, scene);
            for (const glm::dmat4& to_world : node.placements) {
                if (is_cancelled(progress)) return fail("cancelled");
                const Result<void> placed = place_mesh(surface, to_world, part, scene);
                if (!placed) return tl::unexpected(placed.error());
            }
        }
    }
    return scene;
}

}  // namespace

Result<Scene> read_gltf(const std::filesystem::path& file, const Progress* progress) {
    Result<tinygltf::Model> model = read_gltf_model(file, progress);
    if (!model) return tl::unexpected(model.error());
    Result<Scene> scene = unpack_meshopt(*model, progress).and_then([&] { return scene_of(*model, progress); });
    if (!scene) return fail_in(file, scene.error());
    return scene;
}

}  // namespace navscope
