#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <glm/mat4x4.hpp>

#include "core/io/file.h"
#include "core/io/godot/godot.h"
#include "core/io/godot/godot_text.h"
#include "core/io/limits.h"
#include "core/io/text/encoding.h"
#include "core/io/text/text.h"
#include "core/io/text/written_path.h"

namespace navscope {
namespace {

namespace fs = std::filesystem;

class GodotFile {
public:
    GodotFile(fs::path file, MeshFaces& faces) : file_(std::move(file)), faces_(faces) {}

    Result<void> add_all() {
        return load().and_then(
            [&] { return sections_.front().kind == "gd_scene" ? add_scene() : add_resource(glm::dmat4(1)); });
    }

private:
    Result<void> load() {
        Result<std::string> text = read_text(file_);
        if (!text) return tl::unexpected(text.error());
        text_ = std::move(*text);
        return split_godot_text(text_, file_).map([&](auto&& sections) {
            sections_ = std::forward<decltype(sections)>(sections);
        });
    }

    [[nodiscard]] tl::unexpected<Error> refuse(const GodotSection& section, std::string_view key,
                                               std::string_view complaint) const {
        return fail_in(file_, section.property(key).line, {fmt::format("\"{}\": {}", key, complaint)});
    }

    Result<void> add_resource(const glm::dmat4& to_world) {
        const std::string_view type = sections_.front().attribute("type");
        const auto resource = std::ranges::find(sections_, "resource", &GodotSection::kind);
        if (type == "NavigationMesh" && resource != sections_.end()) return add_mesh(*resource, to_world);
        return fail_in(file_,
                       {fmt::format("this resource is {}, and navscope reads a baked NavigationMesh", excerpt(type))});
    }

    /// As many as `fallback` has, which stands in when the key is absent.
    Result<std::vector<double>> numbers_of(const GodotSection& section, std::string_view key,
                                           std::vector<double> fallback) const {
        const std::string_view text = section.property(key).text;
        if (text.empty()) return fallback;
        Result<std::vector<double>> numbers = godot_numbers(text);
        if (!numbers) return refuse(section, key, numbers.error().message);
        if (numbers->size() != fallback.size())
            return refuse(section, key, fmt::format("needs {} numbers", fallback.size()));
        return numbers;
    }

    Result<std::uint32_t> add_vertices(const GodotSection& section, std::string_view key, std::span<const double> xyz,
                                       const glm::dmat4& to_world) {
        std::vector<Vec3>& vertices = faces_.scene.vertices;
        const std::uint32_t first = count_of(vertices);
        if (xyz.size() % 3 != 0) return refuse(section, key, "the count of numbers is not a multiple of 3");
        if (first + xyz.size() / 3 > triangle_limit) return fail_in(file_, too_many_triangles().value());
        for (std::size_t i = 0; i < xyz.size(); i += 3) {
            const Vec3& placed = vertices.emplace_back(to_world * glm::dvec4(xyz[i], xyz[i + 1], xyz[i + 2], 1));
            if (!std::isfinite(placed.x + placed.y + placed.z)) return refuse(section, key, "a point is at infinity");
        }
        return first;
    }

    Result<void> add_polygon(std::string_view text, std::uint32_t first_vertex) {
        const Result<std::vector<double>> numbers = godot_numbers(text);
        if (!numbers) return tl::unexpected(numbers.error());
        if (numbers->size() > face_corner_limit)
            return fail(fmt::format("a polygon is over the limit of {} corners", face_corner_limit));
        const std::size_t count = faces_.scene.vertices.size() - first_vertex;
        std::vector<std::uint32_t> corners;
        for (const double number : *numbers) {
            if (number < 0 || number >= static_cast<double>(count) || number != std::floor(number))
                return fail(fmt::format("a polygon uses vertex {}, but there are {}, counted from 0", number, count));
            corners.push_back(first_vertex + static_cast<std::uint32_t>(number));
        }
        std::ranges::reverse(corners);
        faces_.add_face(corners, 0);
        if (faces_.scene.triangles.size() > triangle_limit) return too_many_triangles();
        return {};
    }

    Result<void> add_mesh(const GodotSection& section, const glm::dmat4& to_world) {
        const Result<std::vector<double>> xyz = godot_numbers(section.property("vertices").text);
        if (!xyz) return refuse(section, "vertices", xyz.error().message);
        const Result<std::uint32_t> first = add_vertices(section, "vertices", *xyz, to_world);
        if (!first) return tl::unexpected(first.error());

        // This ends both PackedInt32Array( and Godot 3's PoolIntArray(, but not the type of the whole list.
        std::string_view polygons = section.property("polygons").text;
        for (std::size_t at = polygons.find("Array("); at != std::string_view::npos; at = polygons.find("Array(")) {
            polygons.remove_prefix(at);
            if (const Result<void> added = add_polygon(polygons, *first); !added)
                return refuse(section, "polygons", added.error().message);
            polygons.remove_prefix(std::min(polygons.find(')'), polygons.size()));
        }
        // Godot leaves out a value that is its default.
        const auto setting = [&](std::string_view key, double fallback) {
            return parse_number(section.property(key).text).value_or(fallback);
        };
        faces_.about.agent = AgentType{setting("agent_radius", 0.5), setting("agent_height", 1.5),
                                       setting("agent_max_slope", 45), setting("agent_max_climb", 0.25)};
        return {};
    }

    /// "res://" is the folder that holds project.godot.
    [[nodiscard]] fs::path resource_file(std::string_view written) const {
        constexpr std::string_view scheme = "res://";
        if (!written.starts_with(scheme)) return find_written_path(file_.parent_path(), written);
        written.remove_prefix(scheme.size());
        std::error_code error;
        for (fs::path folder = fs::absolute(file_, error); folder.has_relative_path();) {
            folder = folder.parent_path();
            if (fs::exists(folder / "project.godot", error)) return find_written_path(folder, written);
        }
        return find_written_path(file_.parent_path(), written, PathRoot::unknown);
    }

    Result<void> add_region(const GodotSection& node, const glm::dmat4& to_world) {
        const std::string_view key = node.properties.contains("navmesh") ? "navmesh" : "navigation_mesh";
        const std::string_view reference = node.property(key).text;
        const bool is_own = reference.starts_with("SubResource");
        if (!is_own && !reference.starts_with("ExtResource")) return {};
        const auto resource = resources_.find({is_own ? "sub_resource" : "ext_resource", godot_arguments(reference)});
        if (resource == resources_.end()) return refuse(node, key, excerpt(reference) + " is not in the file");
        if (is_own) return add_mesh(*resource->second, to_world);

        const fs::path file = resource_file(resource->second->attribute("path"));
        if (!has_extension(file, ".tres"))
            return refuse(node, key, "its mesh is a binary resource; in Godot save the NavigationMesh as .tres");
        GodotFile other(file, faces_);
        return other.load().and_then([&] { return other.add_resource(to_world); });
    }

    Result<void> add_link(const GodotSection& node, const glm::dmat4& to_world) {
        const std::uint32_t first = count_of(faces_.scene.vertices);
        for (const std::string_view key : {"start_position", "end_position"}) {
            const auto added = numbers_of(node, key, {0, 0, 0}).and_then([&](const std::vector<double>& xyz) {
                return add_vertices(node, key, xyz, to_world);
            });
            if (!added) return tl::unexpected(added.error());
        }
        const double cost = parse_number(node.property("travel_cost").text).value_or(1);
        faces_.links.push_back(
            {first, first + 1, node.property("bidirectional").text != "false", std::clamp(cost, 0.0, most_cost)});
        return {};
    }

    Result<glm::dmat4> place_node(const GodotSection& node) {
        const auto rows = numbers_of(node, "transform", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
        if (!rows) return tl::unexpected(rows.error());
        const std::vector<double>& n = *rows;
        glm::dmat4 to_world(n[0], n[3], n[6], 0, n[1], n[4], n[7], 0, n[2], n[5], n[8], 0, n[9], n[10], n[11], 1);
        const std::string parent(node.attribute("parent"));
        const bool stands_alone = node.attribute("type") == "Node" || node.property("top_level").text == "true";
        if (const auto above = placements_.find(parent); above != placements_.end() && !stands_alone)
            to_world = above->second * to_world;
        const std::string name(node.attribute("name"));
        placements_[parent.empty() ? "." : (parent == "." ? name : parent + '/' + name)] = to_world;
        return to_world;
    }

    Result<void> add_scene() {
        for (const GodotSection& section : sections_) {
            if (section.kind != "node") resources_[{section.kind, section.attribute("id")}] = &section;
            if (section.kind != "node" || section.attribute("type").ends_with("2D")) continue;
            const Result<glm::dmat4> to_world = place_node(section);
            if (!to_world) return tl::unexpected(to_world.error());
            if (section.property("enabled").text == "false") continue;
            const bool is_link = section.attribute("type") == "NavigationLink3D";
            if (Result<void> added = is_link ? add_link(section, *to_world) : add_region(section, *to_world); !added)
                return added;
        }
        return {};
    }

    fs::path file_;
    MeshFaces& faces_;
    std::string text_;
    std::vector<GodotSection> sections_;
    /// By the kind of section and its id.
    std::map<std::pair<std::string_view, std::string_view>, const GodotSection*> resources_;
    /// By the node's path from the root.
    std::map<std::string, glm::dmat4> placements_;
};

}  // namespace

Result<MeshFaces> read_godot(const fs::path& file) {
    MeshFaces faces;
    if (const Result<void> added = GodotFile(file, faces).add_all(); !added) return tl::unexpected(added.error());
    if (faces.scene.triangles.empty()) {
        return fail_in(file, {"there is no baked NavigationMesh in it. Bake its NavigationRegion3D in Godot and save; "
                              "open the scene that holds the region, as instanced scenes are not followed; or export "
                              "the level as glTF to bake it here"});
    }
    return faces;
}

}  // namespace navscope
