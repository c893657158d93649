#include "core/io/project/project_file.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/io/file.h"
#include "core/io/project/project_markup.h"
#include "core/io/project/project_text.h"
#include "core/io/text/encoding.h"
#include "core/io/text/json_fields.h"
#include "core/io/text/json_text.h"
#include "core/io/text/text.h"
#include "core/io/text/typed_file.h"
#include "core/io/text/typed_json.h"
#include "core/io/text/written_path.h"

namespace navscope {
namespace {

void check_version(JsonFields& fields) {
    const std::optional<int> version = fields.whole_number("version");
    if (!version) {
        fields.refuse("version", fmt::format("is missing; a project starts with \"version\": {}", project_version));
    } else if (*version != project_version) {
        fields.refuse("version", fmt::format("is {}, and this release reads version {}{}", *version, project_version,
                                             *version > project_version ? "; update navscope" : ""));
    }
}

/// Empty when the key is absent.
std::filesystem::path read_path(JsonFields& fields, const char* key, const std::filesystem::path& folder) {
    const std::string file = fields.text(key).value_or("");
    return file.empty() ? std::filesystem::path() : find_written_path(folder, file);
}

SceneSource read_scene_source(JsonFields& fields, const std::filesystem::path& folder) {
    SceneSource source{.file = read_path(fields, "file", folder)};

    ImportTransform& transform = source.transform;
    transform.scale = fields.number("scale").value_or(transform.scale);
    if (const std::optional<std::string> name = fields.text("up")) {
        const std::optional<UpAxis> up = up_axis_named(lower_case(*name));
        if (!up) fields.refuse("up", fmt::format(R"(must be "y" or "z", not {})", excerpt(*name)));
        transform.up = up.value_or(transform.up);
    }
    if (const std::optional<std::string> name = fields.text("mirror")) {
        const std::optional<Mirror> mirror = mirror_named(lower_case(*name));
        if (!mirror) fields.refuse("mirror", fmt::format(R"(must be "x", "z" or "none", not {})", excerpt(*name)));
        transform.mirror = mirror.value_or(transform.mirror);
    }
    transform.flip_faces = fields.boolean("flip_faces").value_or(transform.flip_faces);
    source.other_keys = fields.other_keys();
    if (source.file.empty()) fields.refuse("file", "is missing; it names the level's file, relative to the project");
    return source;
}

NamedAgentType read_agent_type(JsonFields& fields) {
    NamedAgentType type;
    type.name = fields.text("name").value_or(type.name);
    AgentType& agent = type.agent;
    agent.radius = fields.number("radius").value_or(agent.radius);
    agent.height = fields.number("height").value_or(agent.height);
    agent.max_slope_degrees = fields.number("max_slope").value_or(agent.max_slope_degrees);
    agent.step_height = fields.number("step_height").value_or(agent.step_height);
    agent.drop_height = fields.number("drop_height").value_or(agent.drop_height);
    agent.jump_distance = fields.number("jump_distance").value_or(agent.jump_distance);
    type.excluded_areas = fields.texts("excluded_areas");
    type.other_keys = fields.other_keys();
    return type;
}

std::vector<NamedAgentType> read_agent_types(JsonFields& fields) {
    std::vector<NamedAgentType> types;
    for (JsonFields& item : fields.objects("agent_types")) {
        NamedAgentType type = read_agent_type(item);
        if (std::ranges::find(types, type.name, &NamedAgentType::name) != types.end()) {
            item.refuse("name", fmt::format("repeats {}; give each agent type its own name", excerpt(type.name)));
        }
        types.push_back(std::move(type));
    }
    if (types.empty()) types.emplace_back();
    return types;
}

BakeSettings read_bake_settings(JsonFields& fields) {
    BakeSettings settings;
    settings.cell_size = fields.number("cell_size");
    settings.tile_size = fields.whole_number("tile_size").value_or(settings.tile_size);
    settings.min_region_area = fields.number("min_region_area").value_or(settings.min_region_area);
    settings.height_error = fields.number("height_error").value_or(settings.height_error);
    settings.as_navmesh = fields.boolean("as_navmesh").value_or(settings.as_navmesh);
    if (const std::optional<std::vector<double>> corners = fields.numbers("bounds", 6)) {
        const std::vector<double>& n = *corners;
        settings.bounds = Box{{n[0], n[1], n[2]}, {n[3], n[4], n[5]}};
    }
    return settings;
}

}  // namespace

Project read_project(JsonFields& fields, const std::filesystem::path& folder) {
    check_version(fields);
    Project project;
    for (JsonFields& scene : fields.objects("scenes")) project.scenes.push_back(read_scene_source(scene, folder));
    project.navmesh = read_path(fields, "navmesh", folder);
    project.agent_types = read_agent_types(fields);
    if (std::optional<JsonFields> bake = fields.object("bake")) {
        project.bake = read_bake_settings(*bake);
        project.other_bake_keys = bake->other_keys();
    }
    read_markup(fields, project);
    project.other_keys = fields.other_keys();
    if (project.scenes.empty()) fields.refuse("scenes", R"(must list a level, as in [{"file": "level.obj"}])");
    return project;
}

Result<Project> read_project_file(const std::filesystem::path& file) {
    return read_typed_file(file, &read_project);
}

Result<void> write_project_file(const std::filesystem::path& file, const Project& project) {
    const Result<std::string> text = project_text(project, file.parent_path());
    if (!text) return fail_in(file, text.error());
    if (const Result<std::string> old = read_text(file);
        old && has_json_comments(mend_typed_json(name_in_utf8(*old)))) {
        std::filesystem::path copy = file;
        if (Result<void> kept = write_bytes(copy += ".with-comments", *old); !kept) return kept;
    }
    return write_bytes(file, *text);
}

}  // namespace navscope
