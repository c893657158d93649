#include "core/io/godot/godot_scene.h"

#include <algorithm>
#include <array>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/gtc/matrix_transform.hpp>

#include "core/geometry/vector.h"
#include "core/io/file.h"
#include "core/io/gltf/gltf_model.h"
#include "core/io/gltf/gltf_nodes.h"
#include "core/io/limits.h"
#include "core/io/text/text.h"

namespace navscope {
namespace {

/// The 3D classes have no common suffix, least of all in Godot 3, so an unknown class counts as one of them.
bool is_3d_class(std::string_view type) {
    constexpr auto suffixes = std::to_array<std::string_view>({"2D", "Container", "Viewport", "Layer", "Button", "Rect",
                                                               "Dialog", "Bar", "Edit", "Panel", "Label", "Window"});
    constexpr auto others = std::to_array<std::string_view>(
        {"Node", "Control", "Timer", "AnimationPlayer", "AnimationTree", "AudioStreamPlayer", "WorldEnvironment",
         "NavigationAgent3D", "NavigationAgent", "MultiplayerSpawner", "MultiplayerSynchronizer", "TileMap",
         "ParallaxBackground", "ResourcePreloader", "HTTPRequest"});
    return std::ranges::count(others, type) == 0 &&
           std::ranges::none_of(suffixes, [&](std::string_view suffix) { return type.ends_with(suffix); });
}

std::map<std::string, glm::dmat4, std::less<>> transforms_by_godot_name(const std::filesystem::path& file) {
    std::map<std::string, glm::dmat4, std::less<>> transforms;
    if (!has_extension(file, ".glb") && !has_extension(file, ".gltf")) return transforms;
    const Result<tinygltf::Model> model = read_gltf_model(file);
    if (!model) return transforms;
    for (const tinygltf::Node& node : model->nodes) {
        const Result<glm::dmat4> transform = local_transform(node);
        if (!transform) continue;
        std::string name = node.name;
        std::ranges::replace_if(
            name, [](char c) { return std::string_view(".:@/\"%").find(c) != std::string_view::npos; }, '_');
        transforms[name] = *transform;
        // Godot removes import hints such as "-col" from names.
        transforms.try_emplace(name.substr(0, name.rfind('-')), *transform);
    }
    return transforms;
}

std::string first_few(const std::set<std::string>& names) {
    constexpr std::size_t most = 5;
    const auto end = std::ranges::next(names.begin(), most, names.end());
    return fmt::format("{}{}", fmt::join(names.begin(), end, ", "),
                       names.size() > most ? fmt::format(" and {} more", names.size() - most) : "");
}

}  // namespace

Result<void> GodotScene::build(const GodotFile& root) {
    nodes_.emplace_back();
    return expand(root, 0);
}

Result<void> GodotScene::expand(const GodotFile& file, std::uint32_t root) {
    open_.push_back(&file);
    for (const GodotSection& section : file.sections) {
        if (++nodes_visited_ > 4 * godot_node_limit || nodes_.size() > godot_node_limit) {
            return fail_in(open_.front()->path,
                           {fmt::format("with its instanced scenes it is over the limit of {} nodes; open a part of it",
                                        godot_node_limit)});
        }
        if (section.kind != "node") continue;
        std::uint32_t node = root;
        if (std::string_view path = section.attribute("parent"); !path.empty()) {
            for (std::string_view name = take_word(path, "/"); !name.empty() && nodes_.size() <= godot_node_limit;
                 name = take_word(path, "/")) {
                if (name != ".") node = child_of(node, name);
                ++nodes_visited_;
            }
            node = child_of(node, section.attribute("name"));
        }
        if (const std::string_view type = section.attribute("type"); !type.empty()) {
            nodes_[node].type = type;
            nodes_[node].unread = nullptr;
        }
        if (Result<void> added = instance(file, section, node); !added) return added;
        nodes_[node].sections.emplace_back(&file, &section);
    }
    open_.pop_back();
    return {};
}

Result<void> GodotScene::instance(const GodotFile& file, const GodotSection& section, std::uint32_t node) {
    const GodotProperty reference{&file, "instance", {section.attribute("instance"), section.line}};
    if (!reference.is_set()) return {};
    const auto resource = file.external_resources.find(godot_arguments(reference.value.text));
    if (resource == file.external_resources.end())
        return reference.refuse(excerpt(reference.value.text) + " is not in the file");
    const std::filesystem::path& path = resource->second;
    const auto [readable, is_new] = is_readable_.try_emplace(&path);
    if (std::error_code absent; is_new) {
        const bool is_text = has_extension(path, ".tscn") || has_extension(path, ".escn");
        readable->second = is_text && std::filesystem::exists(path, absent);
        if (!readable->second && (is_text || has_extension(path, ".scn")))
            unread_scenes_.insert(excerpt(path.filename().string()) + (is_text ? " (missing)" : " (binary)"));
    }
    nodes_[node].unread = readable->second ? nullptr : &path;
    if (!readable->second) return {};

    const Result<const GodotFile*> inner = files_->load(path);
    if (!inner) return tl::unexpected(inner.error());
    if (std::ranges::count(open_, *inner) > 0)
        return reference.refuse(
            fmt::format("{} instances itself; remove that node", excerpt(path.filename().string())));
    if (open_.size() >= godot_nesting_limit)
        return reference.refuse(fmt::format("scenes are nested beyond the limit of {} levels", godot_nesting_limit));
    return expand(**inner, node);
}

std::uint32_t GodotScene::child_of(std::uint32_t parent, std::string_view name) {
    const auto [child, is_new] = children_.try_emplace({parent, name}, node_count());
    if (is_new) nodes_.push_back({.parent = parent, .name = name, .unread = nodes_[parent].unread});
    return child->second;
}

GodotProperty GodotScene::property(std::uint32_t node, std::string_view key) const {
    for (const auto& [file, section] : std::views::reverse(nodes_[node].sections)) {
        if (const GodotProperty found = GodotProperty::of(*file, *section, key); found.is_set()) return found;
    }
    return {};
}

std::optional<glm::dmat4> GodotScene::transform_in_model(const Node& node) {
    const auto [model, is_new] = models_.try_emplace(*node.unread);
    if (is_new) model->second = transforms_by_godot_name(*node.unread);
    const auto found = model->second.find(node.name);
    return found != model->second.end() ? std::optional(found->second) : std::nullopt;
}

Result<glm::dmat4> GodotScene::to_parent(std::uint32_t node) {
    if (const GodotProperty transform = property(node, "transform"); transform.is_set()) {
        return transform.numbers_or(std::vector<double>(12)).map([](const std::vector<double>& n) {
            return glm::dmat4(n[0], n[3], n[6], 0, n[1], n[4], n[7], 0, n[2], n[5], n[8], 0, n[9], n[10], n[11], 1);
        });
    }
    const Node& own = nodes_[node];
    if (own.unread != nullptr && own.parent != no_index && nodes_[own.parent].unread == own.unread) {
        if (const std::optional<glm::dmat4> transform = transform_in_model(own)) return *transform;
        unplaced_nodes_.insert(fmt::format("{} in {}", excerpt(own.name), excerpt(own.unread->filename().string())));
    }
    // The editor saves a transform, but Godot also loads its parts, and scripts that write scenes use them.
    std::array<Vec3, 4> parts{Vec3{0}, Vec3{0}, Vec3{0}, Vec3{1}};
    constexpr std::array keys{"position", "rotation", "rotation_degrees", "scale"};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const auto numbers = property(node, keys[i]).numbers_or({parts[i].x, parts[i].y, parts[i].z});
        if (!numbers) return tl::unexpected(numbers.error());
        parts[i] = {(*numbers)[0], (*numbers)[1], (*numbers)[2]};
    }
    const Vec3 angles = parts[1] + glm::radians(parts[2]);
    glm::dmat4 transform = glm::translate(glm::dmat4(1), parts[0]);
    for (const int axis : {1, 0, 2}) transform = glm::rotate(transform, angles[axis], glm::dmat3(1)[axis]);
    return glm::scale(transform, parts[3]);
}

Result<glm::dmat4> GodotScene::to_world(std::uint32_t node) {
    const auto is_3d = [&](std::uint32_t index) {
        return is_3d_class(type(index)) && !property(index, "transform").value.text.starts_with("Transform2D") &&
               !property(index, "position").value.text.starts_with("Vector2");
    };
    std::vector<std::uint32_t> chain;
    glm::dmat4 placement(1);
    for (std::uint32_t above = node; above != no_index && is_3d(above); above = nodes_[above].parent) {
        if (const auto known = placements_.find(above); known != placements_.end()) {
            placement = known->second;
            break;
        }
        chain.push_back(above);
        if (property(above, "top_level").value.text == "true") break;
    }
    for (const std::uint32_t below : std::views::reverse(chain)) {
        const Result<glm::dmat4> local = to_parent(below);
        if (!local) return local;
        placements_[below] = placement *= *local;
    }
    return placement;
}

std::vector<std::string> GodotScene::warnings() const {
    std::vector<std::string> sentences;
    if (!unread_scenes_.empty()) {
        sentences.push_back(
            fmt::format("These instanced scenes cannot be read, so any regions and links in them are left out: {}.",
                        first_few(unread_scenes_)));
    }
    if (!unplaced_nodes_.empty()) {
        sentences.push_back(fmt::format(
            "The transforms of these nodes cannot be read, so the regions and links under them may be misplaced: {}.",
            first_few(unplaced_nodes_)));
    }
    return sentences;
}

}  // namespace navscope
