#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <glm/mat4x4.hpp>

#include "core/geometry/indexes.h"
#include "core/io/godot/godot_files.h"

namespace navscope {

/// The tree of nodes that Godot builds from a scene, with every instanced and inherited scene expanded. Nodes are
/// numbered from 0, each after its parent.
class GodotScene {
public:
    /// `files` must outlast it.
    explicit GodotScene(GodotFiles& files) : files_(&files) {}

    /// Call it once. An instanced scene that is missing or binary is only a warning, as most hold no navigation.
    [[nodiscard]] Result<void> build(const GodotFile& root);

    [[nodiscard]] std::uint32_t node_count() const { return count_of(nodes_); }
    /// Empty for a node of a scene that was not read.
    [[nodiscard]] std::string_view type(std::uint32_t node) const { return nodes_[node].type; }
    /// From the outermost scene that sets it.
    [[nodiscard]] GodotProperty property(std::uint32_t node, std::string_view key) const;
    /// A node that is not 3D has no transform, and its children do not follow its parent.
    [[nodiscard]] Result<glm::dmat4> to_world(std::uint32_t node);
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    struct Node {
        std::uint32_t parent = no_index;
        std::string_view name;
        std::string_view type;
        /// Those that describe it, from the innermost scene outward.
        std::vector<std::pair<const GodotFile*, const GodotSection*>> sections;
        /// The file of the nearest instance at or above it that was not expanded.
        const std::filesystem::path* unread = nullptr;
    };

    Result<void> expand(const GodotFile& file, std::uint32_t root);
    Result<void> instance(const GodotFile& file, const GodotSection& section, std::uint32_t node);
    /// Adds it when it is new.
    std::uint32_t child_of(std::uint32_t parent, std::string_view name);
    Result<glm::dmat4> to_parent(std::uint32_t node);
    std::optional<glm::dmat4> transform_in_model(const Node& node);

    GodotFiles* files_;
    std::vector<Node> nodes_;
    std::map<std::pair<std::uint32_t, std::string_view>, std::uint32_t> children_;
    /// The scenes that are being expanded, outermost first.
    std::vector<const GodotFile*> open_;
    std::size_t nodes_visited_ = 0;
    std::map<std::uint32_t, glm::dmat4> placements_;
    /// The transforms of the nodes of glTF files, by their names in Godot.
    std::map<std::filesystem::path, std::map<std::string, glm::dmat4, std::less<>>> models_;
    /// Whether each instanced scene is a text file that exists.
    std::map<const std::filesystem::path*, bool> is_readable_;
    std::set<std::string> unread_scenes_;
    std::set<std::string> unplaced_nodes_;
};

}  // namespace navscope
