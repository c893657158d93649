#include "core/io/project/project_text.h"

#include <span>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/io/project/project_actors.h"
#include "core/io/text/json_members.h"
#include "core/project/names.h"

namespace navscope {
namespace {

/// As the user spelled it where that still leads to the file; a symbolic link can make ".." lead elsewhere.
std::filesystem::path path_from(const std::filesystem::path& folder, const std::filesystem::path& file) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::path base = fs::absolute(folder.empty() ? "." : folder, error);
    const fs::path whole = fs::absolute(file, error);
    fs::path plain = whole.lexically_normal().lexically_relative(base.lexically_normal());
    if (fs::weakly_canonical(base / plain, error) == fs::weakly_canonical(whole, error)) return plain;
    const fs::path resolved = fs::proximate(whole, base, error);
    return error ? whole : resolved;
}

void write_entry(const SceneSource& scene, JsonMembers& members) {
    const ImportTransform& transform = scene.transform;
    members.add("file", scene.file.generic_string());
    members.add_unless("scale", transform.scale, 1.0);
    if (transform.up == UpAxis::z) members.add("up", "z");
    if (transform.mirror != Mirror::none) members.add("mirror", transform.mirror == Mirror::x ? "x" : "z");
    members.add_switch("flip_faces", transform.flip_faces, false);
}

void write_entry(const ObjectRule& rule, JsonMembers& members) {
    members.add("match", rule.match);
    if (rule.role != Role::walkable || rule.area.empty()) members.add_choice("role", rule.role, role_names);
    members.add_unless("area", rule.area);
}

void write_entry(const NamedAgentType& type, JsonMembers& members) {
    members.add("name", type.name);
    members.add("radius", type.agent.radius);
    members.add("height", type.agent.height);
    members.add("max_slope", type.agent.max_slope_degrees);
    members.add("step_height", type.agent.step_height);
    members.add_unless("drop_height", type.agent.drop_height);
    members.add_unless("jump_distance", type.agent.jump_distance);
    members.add_unless("excluded_areas", type.excluded_areas);
}

void write_entry(const BakeSettings& bake, JsonMembers& members) {
    const BakeSettings usual;
    if (bake.cell_size) members.add("cell_size", *bake.cell_size);
    members.add_unless<double>("tile_size", bake.tile_size, usual.tile_size);
    members.add_unless("min_region_area", bake.min_region_area, usual.min_region_area);
    members.add_unless("height_error", bake.height_error, usual.height_error);
    if (const std::optional<Box>& box = bake.bounds) {
        members.add("bounds", std::vector{box->min.x, box->min.y, box->min.z, box->max.x, box->max.y, box->max.z});
    }
    members.add_switch("as_navmesh", bake.as_navmesh, false);
}

void write_entry(const Area& area, JsonMembers& members) {
    members.add("name", area.name);
    members.add("cost", area.cost);
    members.add_unless("color", area.colour);
}

void write_entry(const Block& block, JsonMembers& members) {
    members.add_choice("shape", block.shape, block_shape_names);
    members.add("center", block.centre);
    members.add("size", block.size);
    members.add_unless("yaw", block.yaw_degrees);
    if (block.role != Role::walkable) members.add_choice("role", block.role, role_names);
    members.add_unless("area", block.area);
}

void write_entry(const Volume& volume, JsonMembers& members) {
    members.add("area", volume.area);
    members.add("points", volume.points);
    members.add("y_min", volume.y_min);
    members.add("y_max", volume.y_max);
}

void write_entry(const NamedLink& named, JsonMembers& members) {
    members.add("from", named.link.from);
    members.add("to", named.link.to);
    members.add_json("two_way", named.link.two_way ? "true" : "false");
    members.add_unless("width", named.link.width);
    members.add_unless("cost", named.link.cost, 1.0);
}

void write_entry(const NamedRoute& route, JsonMembers& members) {
    members.add("from", route.from);
    members.add("to", route.to);
    members.add_choice("expect", route.expect, expectation_names);
    if (route.max_length) members.add("max_length", *route.max_length);
    members.add_unless("agent_type", route.agent_type);
}

void write_entry(const Probe& probe, JsonMembers& members) {
    members.add("at", probe.at);
}

void write_entry(const DismissedFinding& finding, JsonMembers& members) {
    members.add("kind", finding.kind);
    if (finding.at) members.add("at", *finding.at);
}

template <class Entry>
void write_list(std::string_view key, const std::vector<Entry>& list, JsonMembers& document) {
    std::vector<std::string> lines;
    for (const Entry& entry : list) {
        JsonMembers members;
        if constexpr (requires { entry.id; }) members.add_unless("name", entry.name);
        write_entry(entry, members);
        members.add_others(entry.other_keys);
        lines.push_back(members.on_one_line());
    }
    document.add_lines(key, lines);
}

/// A list of objects gets a line for each, like those that are known.
void write_other_key(const OtherKey& key, JsonMembers& document) {
    if (!key.json.starts_with("[{")) {
        document.add_json(key.name, key.json);
        return;
    }
    std::vector<std::string> lines;
    for (const nlohmann::json& entry : nlohmann::json::parse(key.json)) lines.push_back(entry.dump());
    document.add_lines(key.name, lines);
}

}  // namespace

Result<std::string> project_text(const Project& project, const std::filesystem::path& folder) try {
    std::vector<SceneSource> scenes = project.scenes;
    for (SceneSource& scene : scenes) scene.file = path_from(folder, scene.file);
    JsonMembers bake;
    write_entry(project.bake, bake);
    bake.add_others(project.other_bake_keys);
    JsonMembers crowd;
    write_entry(project.crowd, crowd);
    crowd.add_others(project.other_crowd_keys);

    JsonMembers document;
    document.add<double>("version", project_version);
    write_list("scenes", scenes, document);
    if (!project.navmesh.empty()) document.add("navmesh", path_from(folder, project.navmesh).generic_string());
    write_list("objects", project.rules, document);
    write_list("agent_types", project.agent_types, document);
    if (!bake.empty()) document.add_json("bake", bake.on_one_line());
    write_list("areas", project.areas, document);
    write_list("blocks", project.blocks, document);
    write_list("volumes", project.volumes, document);
    write_list("links", project.links, document);
    write_list("routes", project.routes, document);
    write_list("probes", project.probes, document);
    if (project.start) document.add("start", *project.start);
    write_list("dismissed", project.dismissed, document);
    write_list("obstacles", project.obstacles, document);
    if (!crowd.empty()) document.add_json("crowd", crowd.on_one_line());
    write_list("agents", project.agents, document);
    for (const OtherKey& key : project.other_keys) write_other_key(key, document);
    return document.as_document();
} catch (const nlohmann::json::exception&) {
    return fail("a name in the project, or the way from it to a scene file, is not UTF-8; rename it");
}

}  // namespace navscope
