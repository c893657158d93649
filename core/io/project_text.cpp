#include "core/io/project_text.h"

#include <span>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/project/names.h"

namespace navscope {
namespace {

std::string spelled(std::string_view text) {
    return nlohmann::json(text).dump();
}

std::string spelled(double number) {
    return fmt::format("{}", number == 0 ? 0.0 : number);
}

std::string spelled(Vec2 point) {
    return fmt::format("[{}, {}]", spelled(point.x), spelled(point.y));
}

std::string spelled(const Vec3& point) {
    return fmt::format("[{}, {}, {}]", spelled(point.x), spelled(point.y), spelled(point.z));
}

template <class Value>
std::string spelled(const std::vector<Value>& values) {
    std::string text;
    for (const Value& value : values) text += (text.empty() ? "" : ", ") + spelled(value);
    return "[" + text + "]";
}

/// The members of one JSON object, in the order in which they are added.
class Members {
public:
    void add_json(std::string_view key, std::string_view json) {
        members_.push_back(fmt::format("{}: {}", spelled(key), json));
    }
    template <class Value>
    void add(std::string_view key, const Value& value) {
        add_json(key, spelled(value));
    }
    template <class Value>
    void add_unless(std::string_view key, const Value& value, const Value& usual = {}) {
        if (value != usual) add(key, value);
    }
    template <class Enumeration>
    void add_choice(std::string_view key, Enumeration value, std::span<const std::string_view> names) {
        add(key, names[static_cast<std::size_t>(value)]);
    }
    void add_others(const OtherKeys& keys) {
        for (const OtherKey& key : keys) add_json(key.name, key.json);
    }
    void add_lines(std::string_view key, const std::vector<std::string>& lines) {
        if (!lines.empty()) add_json(key, fmt::format("[\n    {}\n  ]", fmt::join(lines, ",\n    ")));
    }

    [[nodiscard]] bool empty() const { return members_.empty(); }
    [[nodiscard]] std::string on_one_line() const { return fmt::format("{{{}}}", fmt::join(members_, ", ")); }
    [[nodiscard]] std::string as_document() const {
        return fmt::format("{{\n  {}\n}}\n", fmt::join(members_, ",\n  "));
    }

private:
    std::vector<std::string> members_;
};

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

void write_entry(const SceneSource& scene, Members& members) {
    const ImportTransform& transform = scene.transform;
    members.add("file", scene.file.generic_string());
    members.add_unless("scale", transform.scale, 1.0);
    if (transform.up == UpAxis::z) members.add("up", "z");
    if (transform.mirror != Mirror::none) members.add("mirror", transform.mirror == Mirror::x ? "x" : "z");
    if (transform.flip_faces) members.add_json("flip_faces", "true");
}

void write_entry(const ObjectRule& rule, Members& members) {
    members.add("match", rule.match);
    if (rule.role != Role::walkable || rule.area.empty()) members.add_choice("role", rule.role, role_names);
    members.add_unless("area", rule.area);
}

void write_entry(const NamedAgentType& type, Members& members) {
    members.add("name", type.name);
    members.add("radius", type.agent.radius);
    members.add("height", type.agent.height);
    members.add("max_slope", type.agent.max_slope_degrees);
    members.add("step_height", type.agent.step_height);
    members.add_unless("drop_height", type.agent.drop_height);
    members.add_unless("jump_distance", type.agent.jump_distance);
    members.add_unless("excluded_areas", type.excluded_areas);
}

void write_entry(const BakeSettings& bake, Members& members) {
    const BakeSettings usual;
    if (bake.cell_size) members.add("cell_size", *bake.cell_size);
    members.add_unless<double>("tile_size", bake.tile_size, usual.tile_size);
    members.add_unless("min_region_area", bake.min_region_area, usual.min_region_area);
    members.add_unless("height_error", bake.height_error, usual.height_error);
    if (const std::optional<Box>& box = bake.bounds) {
        members.add("bounds", std::vector{box->min.x, box->min.y, box->min.z, box->max.x, box->max.y, box->max.z});
    }
    if (bake.as_navmesh) members.add_json("as_navmesh", "true");
}

void write_entry(const Area& area, Members& members) {
    members.add("name", area.name);
    members.add("cost", area.cost);
    members.add_unless("color", area.colour);
}

void write_entry(const Block& block, Members& members) {
    members.add_choice("shape", block.shape, block_shape_names);
    members.add("center", block.centre);
    members.add("size", block.size);
    members.add_unless("yaw", block.yaw_degrees);
    if (block.role != Role::walkable) members.add_choice("role", block.role, role_names);
    members.add_unless("area", block.area);
}

void write_entry(const Volume& volume, Members& members) {
    members.add("area", volume.area);
    members.add("points", volume.points);
    members.add("y_min", volume.y_min);
    members.add("y_max", volume.y_max);
}

void write_entry(const NamedLink& named, Members& members) {
    members.add("from", named.link.from);
    members.add("to", named.link.to);
    members.add_json("two_way", named.link.two_way ? "true" : "false");
    members.add_unless("width", named.link.width);
    members.add_unless("cost", named.link.cost, 1.0);
}

void write_entry(const NamedRoute& route, Members& members) {
    members.add("from", route.from);
    members.add("to", route.to);
    members.add_choice("expect", route.expect, expectation_names);
    if (route.max_length) members.add("max_length", *route.max_length);
    members.add_unless("agent_type", route.agent_type);
}

template <class Entry>
void write_list(std::string_view key, const std::vector<Entry>& list, Members& document) {
    std::vector<std::string> lines;
    for (const Entry& entry : list) {
        Members members;
        if constexpr (requires { entry.id; }) members.add_unless("name", entry.name);
        write_entry(entry, members);
        members.add_others(entry.other_keys);
        lines.push_back(members.on_one_line());
    }
    document.add_lines(key, lines);
}

/// A list of objects gets a line for each, like those that are known.
void write_other_key(const OtherKey& key, Members& document) {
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
    Members bake;
    write_entry(project.bake, bake);
    bake.add_others(project.other_bake_keys);

    Members document;
    document.add<double>("version", project_version);
    write_list("scenes", scenes, document);
    write_list("objects", project.rules, document);
    write_list("agent_types", project.agent_types, document);
    if (!bake.empty()) document.add_json("bake", bake.on_one_line());
    write_list("areas", project.areas, document);
    write_list("blocks", project.blocks, document);
    write_list("volumes", project.volumes, document);
    write_list("links", project.links, document);
    write_list("routes", project.routes, document);
    for (const OtherKey& key : project.other_keys) write_other_key(key, document);
    return document.as_document();
} catch (const nlohmann::json::exception&) {
    return fail("a name in the project, or the way from it to a scene file, is not UTF-8; rename it");
}

}  // namespace navscope
