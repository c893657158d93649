#include "core/io/gltf/gltf_nodes.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <span>
#include <utility>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include "core/io/gltf/gltf_accessor.h"
#include "core/io/limits.h"

namespace navscope {
namespace {

/// Any of the three may be empty.
glm::dmat4 compose(std::span<const double> translation, std::span<const double> rotation,
                   std::span<const double> scale) {
    glm::dmat4 matrix(1);
    if (!rotation.empty()) {
        matrix = glm::mat4_cast(glm::normalize(glm::dquat(rotation[3], rotation[0], rotation[1], rotation[2])));
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (!scale.empty()) matrix[axis] *= scale[axis];
        if (!translation.empty()) matrix[3][axis] = translation[axis];
    }
    return matrix;
}

/// One placement, or those that EXT_mesh_gpu_instancing lists. The latter are taken from `room`.
Result<std::vector<glm::dmat4>> placements_of(const tinygltf::Model& model, const tinygltf::Node& node,
                                              const glm::dmat4& to_world, std::size_t& room) {
    const auto extension = node.extensions.find("EXT_mesh_gpu_instancing");
    if (extension == node.extensions.end() || !extension->second.Has("attributes")) return std::vector{to_world};
    const tinygltf::Value& attributes = extension->second.Get("attributes");

    struct Channel {
        const char* name = "";
        std::size_t width = 3;
        std::vector<double> numbers;

        [[nodiscard]] std::span<const double> at(std::size_t instance) const {
            return numbers.empty() ? std::span<const double>() : std::span(numbers).subspan(instance * width, width);
        }
    };
    std::array<Channel, 3> channels{{{"TRANSLATION", 3}, {"ROTATION", 4}, {"SCALE", 3}}};
    std::size_t count = 0;
    for (Channel& channel : channels) {
        if (!attributes.Has(channel.name)) continue;
        Result<std::vector<double>> numbers =
            read_accessor(model, attributes.Get(channel.name).GetNumberAsInt(),
                          channel.width == 3 ? TINYGLTF_TYPE_VEC3 : TINYGLTF_TYPE_VEC4);
        if (!numbers) return tl::unexpected(numbers.error());
        if (count > 0 && numbers->size() != count * channel.width)
            return fail("its lists of instances differ in length");
        count = numbers->size() / channel.width;
        channel.numbers = std::move(*numbers);
    }
    if (count > room) {
        return fail(fmt::format("the level is over the limit of {} instances; export only the collision geometry",
                                instance_limit));
    }
    room -= count;
    std::vector<glm::dmat4> placements(count);
    for (std::size_t i = 0; i < count; ++i) {
        placements[i] = to_world * compose(channels[0].at(i), channels[1].at(i), channels[2].at(i));
    }
    return placements;
}

/// A file without scenes shows every node that has no parent.
Result<std::vector<int>> root_nodes(const tinygltf::Model& model) {
    if (!model.scenes.empty()) {
        const int scene = std::max(model.defaultScene, 0);
        if (scene >= std::ssize(model.scenes)) return fail(fmt::format("the default scene {} does not exist", scene));
        return model.scenes[scene].nodes;
    }
    std::vector<bool> has_parent(model.nodes.size());
    for (const tinygltf::Node& node : model.nodes) {
        for (const int child : node.children) {
            if (child < std::ssize(has_parent)) has_parent[child] = true;
        }
    }
    std::vector<int> roots;
    for (int node = 0; node < std::ssize(has_parent); ++node) {
        if (!has_parent[node]) roots.push_back(node);
    }
    return roots;
}

}  // namespace

Result<glm::dmat4> local_transform(const tinygltf::Node& node) {
    const auto fits = [](const std::vector<double>& list, std::size_t size) {
        return list.empty() || list.size() == size;
    };
    if (!fits(node.matrix, 16) || !fits(node.translation, 3) || !fits(node.rotation, 4) || !fits(node.scale, 3)) {
        return fail("its transform has the wrong count of numbers");
    }
    if (node.matrix.empty()) return compose(node.translation, node.rotation, node.scale);
    glm::dmat4 matrix(1);
    for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = node.matrix[i];
    return matrix;
}

Result<std::vector<MeshNode>> mesh_nodes(const tinygltf::Model& model, const Progress* progress) {
    const Result<std::vector<int>> roots = root_nodes(model);
    if (!roots) return tl::unexpected(roots.error());

    struct Visit {
        int node = 0;
        glm::dmat4 parent_to_world{1};
        std::string_view parent_name;
    };
    std::vector<Visit> waiting;
    for (const int root : std::views::reverse(*roots)) waiting.push_back({root});
    std::vector<bool> visited(model.nodes.size());
    std::vector<MeshNode> found;
    std::size_t room = instance_limit;
    while (!waiting.empty()) {
        if (is_cancelled(progress)) return fail("cancelled");
        const Visit visit = waiting.back();
        waiting.pop_back();
        const auto refuse = [&](std::string_view why) { return fail(fmt::format("node {}: {}", visit.node, why)); };
        if (visit.node >= std::ssize(model.nodes)) return refuse("there is no such node");
        if (visited[visit.node]) return refuse("it has two parents, or is its own ancestor");
        visited[visit.node] = true;

        const tinygltf::Node& node = model.nodes[visit.node];
        const Result<glm::dmat4> local = local_transform(node);
        if (!local) return refuse(local.error().message);
        const glm::dmat4 to_world = visit.parent_to_world * *local;
        for (const int child : std::views::reverse(node.children)) {
            waiting.push_back({child, to_world, node.name.empty() ? visit.parent_name : node.name});
        }
        if (node.mesh < 0) continue;
        if (node.mesh >= std::ssize(model.meshes)) return refuse(fmt::format("its mesh {} does not exist", node.mesh));
        Result<std::vector<glm::dmat4>> placements = placements_of(model, node, to_world, room);
        if (!placements) return refuse(placements.error().message);
        found.push_back({node.mesh, node.name.empty() ? model.meshes[node.mesh].name : node.name,
                         std::string(visit.parent_name), std::move(*placements)});
    }
    return found;
}

}  // namespace navscope
