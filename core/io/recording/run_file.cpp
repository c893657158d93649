#include "core/io/recording/run_file.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>
#include <variant>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/io/file.h"
#include "core/io/project/project_actors.h"
#include "core/io/project/project_file.h"
#include "core/io/project/project_text.h"
#include "core/io/text/json_text.h"
#include "core/io/text/text.h"
#include "core/io/text/typed_file.h"
#include "core/project/derive.h"
#include "core/project/edits.h"

namespace navscope {
namespace {

constexpr int run_version = 1;
/// Leaves room above it for the ids of the project's other items.
constexpr int highest_actor_id = 1'000'000'000;

std::uint64_t read_hash(JsonFields& fields, const char* key) {
    const std::string text = fields.required(key, fields.text(key));
    std::uint64_t hash = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), hash, 16);
    if (problem != std::errc() || end != text.data() + text.size()) fields.refuse(key, "must be 16 hexadecimal digits");
    return hash;
}

/// Without the key, the items keep the ids that they were read with.
template <class Item>
void read_ids(JsonFields& fields, const char* key, std::vector<Item>& items) {
    const std::optional<std::vector<double>> ids = fields.numbers(key, items.size());
    double last = 0;
    for (std::size_t index = 0; ids && index < items.size(); ++index) {
        const double id = (*ids)[index];
        if (id != std::floor(id) || id <= last || id > highest_actor_id) {
            fields.refuse(key, fmt::format("must be rising whole numbers from 1 to {}", highest_actor_id));
            return;
        }
        last = id;
        items[index].id = static_cast<ItemId>(id);
    }
}

/// Raises `highest` to the id that the input names.
CrowdInput read_input(JsonFields& fields, std::span<const std::string> areas, ActorId& highest) {
    ActorId id = 0;
    const auto has = [&](const char* key) {
        const std::optional<int> number = fields.whole_number(key, 1, highest_actor_id);
        id = static_cast<ActorId>(number.value_or(0));
        highest = std::max(highest, id);
        return number.has_value();
    };
    if (has("remove_agent")) return RemoveAgent{id};
    if (has("remove_obstacle")) return RemoveObstacle{id};
    if (has("agent")) {
        NamedAgent agent;
        read_entry(fields, agent);
        return PutAgent{id, plan_of(agent, areas), fields.boolean("teleport").value_or(false)};
    }
    if (has("obstacle")) {
        NamedObstacle named;
        read_entry(fields, named);
        return PutObstacle{id, named.obstacle};
    }
    CrowdSettings settings;
    if (std::optional<JsonFields> crowd = fields.object("crowd")) {
        read_entry(*crowd, settings);
    } else {
        fields.refuse("agent",
                      R"(is missing; an input has that, "obstacle", "remove_agent", "remove_obstacle" or "crowd")");
    }
    return settings;
}

void read_inputs(JsonFields& fields, SavedRun& run) {
    Project& project = run.project;
    const std::vector<std::string> areas = area_names(project);
    ActorId highest = std::max(project.agents.empty() ? 0 : project.agents.back().id,
                               project.obstacles.empty() ? 0 : project.obstacles.back().id);
    for (JsonFields& entry : fields.objects("inputs")) {
        const int tick = entry.required("tick", entry.whole_number("tick", 0, static_cast<int>(run.length)));
        run.inputs[static_cast<std::uint32_t>(tick)].push_back(read_input(entry, areas, highest));
    }
    for_each_item(project, [&]<class Item>(Item& item) {
        if (!std::is_same_v<Item, NamedAgent> && !std::is_same_v<Item, NamedObstacle>) item.id = ++highest;
    });
}

void check_actors(JsonFields& fields, const char* key, const Project& project) {
    for (const NamedObstacle& obstacle : project.obstacles) {
        if (find_item(project.agents, obstacle.id) == nullptr) continue;
        fields.refuse(key, fmt::format("gives the id {} to both an agent and an obstacle", obstacle.id));
    }
    if (project.agents.size() > most_agents) fields.refuse(key, fmt::format("makes more than {} agents", most_agents));
}

SavedRun read_run(JsonFields& fields, const std::filesystem::path& folder) {
    SavedRun run;
    if (const int version = fields.required("version", fields.whole_number("version")); version != run_version) {
        fields.refuse("version", fmt::format("is {}, and this release reads version {}", version, run_version));
    }
    std::optional<JsonFields> project = fields.object("project");
    if (!project) {
        fields.refuse("project", "is missing");
        return run;
    }
    run.project = read_project(*project, folder);
    const std::vector<NamedAgentType>& types = run.project.agent_types;
    const std::string type = fields.text("agent_type").value_or(types.front().name);
    run.agent_type = static_cast<std::size_t>(std::ranges::find(types, type, &NamedAgentType::name) - types.begin());
    if (run.agent_type == types.size()) {
        fields.refuse("agent_type", fmt::format("is {}, which the project does not have", excerpt(type)));
    }
    run.snap = fields.number("snap", 0, infinity).value_or(run.snap);
    run.length = static_cast<std::uint32_t>(fields.required("ticks", fields.whole_number("ticks", 0, most_ticks)));
    run.mesh_hash = read_hash(fields, "mesh_hash");
    run.hash = read_hash(fields, "hash");
    read_ids(fields, "agent_ids", run.project.agents);
    read_ids(fields, "obstacle_ids", run.project.obstacles);
    read_inputs(fields, run);
    check_actors(fields, "obstacle_ids", run.project);
    check_actors(fields, "inputs", edited_project(run));
    return run;
}

std::string input_line(std::uint32_t tick, const CrowdInput& input, std::span<const std::string> areas) {
    JsonMembers members;
    members.add<double>("tick", tick);
    if (const auto* removal = std::get_if<RemoveAgent>(&input)) members.add<double>("remove_agent", removal->id);
    if (const auto* removal = std::get_if<RemoveObstacle>(&input)) members.add<double>("remove_obstacle", removal->id);
    if (const auto* put = std::get_if<PutAgent>(&input)) {
        members.add<double>("agent", put->id);
        members.add_switch("teleport", put->teleport, false);
        write_entry(agent_of(put->id, put->plan, areas), members);
    }
    if (const auto* put = std::get_if<PutObstacle>(&input)) {
        members.add<double>("obstacle", put->id);
        write_entry(NamedObstacle{.obstacle = put->obstacle}, members);
    }
    if (const auto* settings = std::get_if<CrowdSettings>(&input)) {
        JsonMembers crowd;
        write_entry(*settings, crowd);
        members.add_json("crowd", crowd.on_one_line());
    }
    return members.on_one_line();
}

template <class Item>
std::vector<double> ids_in(const std::vector<Item>& items) {
    std::vector<double> ids(items.size());
    std::ranges::transform(items, ids.begin(), &Item::id);
    return ids;
}

/// A document as the value of a key.
std::string nested(std::string_view document) {
    std::string text;
    for (const char letter : document.substr(0, document.rfind('\n'))) {
        text += letter;
        if (letter == '\n') text += "  ";
    }
    return text;
}

}  // namespace

Result<SavedRun> read_run_file(const std::filesystem::path& file) {
    return read_typed_file(file, &read_run);
}

Result<Project> read_project_of_run(const std::filesystem::path& file) {
    return read_run_file(file).map(edited_project);
}

Result<void> write_run_file(const std::filesystem::path& file, const SavedRun& run) {
    const Result<std::string> project = project_text(run.project, file.parent_path());
    if (!project) return fail_in(file, project.error());
    const std::vector<std::string> areas = area_names(run.project);
    std::vector<std::string> lines;
    for (const auto& [tick, inputs] : run.inputs) {
        for (const CrowdInput& input : inputs) lines.push_back(input_line(tick, input, areas));
    }

    JsonMembers document;
    document.add<double>("version", run_version);
    document.add("agent_type", run.project.agent_types[run.agent_type].name);
    document.add("snap", run.snap);
    document.add<double>("ticks", run.length);
    document.add("mesh_hash", fmt::format("{:016x}", run.mesh_hash));
    document.add("hash", fmt::format("{:016x}", run.hash));
    document.add_json("project", nested(*project));
    document.add("agent_ids", ids_in(run.project.agents));
    document.add("obstacle_ids", ids_in(run.project.obstacles));
    document.add_lines("inputs", lines);
    return write_bytes(file, document.as_document());
}

}  // namespace navscope
