#include "core/io/recording/run_file.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <utility>
#include <variant>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/io/file.h"
#include "core/io/project/field_reader.h"
#include "core/io/project/field_writer.h"
#include "core/io/project/project_file.h"
#include "core/io/project/project_text.h"
#include "core/io/recording/motion_text.h"
#include "core/io/text/json_layout.h"
#include "core/io/text/text.h"
#include "core/project/derive.h"
#include "core/project/edits.h"

namespace navscope {
namespace {

/// Version 1 had no "simulation" and no "motion".
constexpr int run_version = 2;
/// Leaves room above it for the ids of the project's other items.
constexpr int highest_actor_id = 1'000'000'000;

std::uint64_t read_hash(FieldReader& reader, const char* key) {
    std::string text;
    reader(Field{key, Presence::required}, text);
    std::uint64_t hash = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), hash, 16);
    if (problem != std::errc() || end != text.data() + text.size()) reader.refuse(key, "must be 16 hexadecimal digits");
    return hash;
}

/// Without the key, the items keep the ids that they were read with.
template <class Item>
void read_ids(FieldReader& reader, const char* key, std::vector<Item>& items) {
    const std::vector<double> ids = reader.numbers({key}, items.size());
    double last = 0;
    for (std::size_t index = 0; index < ids.size(); ++index) {
        const double id = ids[index];
        if (id != std::floor(id) || id <= last || id > highest_actor_id) {
            reader.refuse(key, fmt::format("must be increasing whole numbers from 1 to {}", highest_actor_id));
            return;
        }
        last = id;
        items[index].id = static_cast<ItemId>(id);
    }
}

/// Raises `highest` to the id that the input names.
CrowdInput read_input(FieldReader& reader, std::span<const std::string> areas, ActorId& highest) {
    ActorId id = 0;
    const auto has = [&](const char* key) {
        int number = 0;
        const bool found = reader(ranged(key, 1, highest_actor_id), number);
        id = static_cast<ActorId>(number);
        highest = std::max(highest, id);
        return found;
    };
    if (has("remove_agent")) return RemoveAgent{id};
    if (has("remove_obstacle")) return RemoveObstacle{id};
    if (has("agent")) {
        NamedAgent agent;
        for_each_field(agent, reader);
        bool teleport = false;
        reader(Field{"teleport"}, teleport);
        return PutAgent{id, plan_of(agent, areas), teleport};
    }
    if (has("obstacle")) {
        NamedObstacle named;
        for_each_field(named, reader);
        return PutObstacle{id, named.obstacle};
    }
    CrowdSettings settings;
    if (std::optional<FieldReader> crowd = reader.object("crowd")) {
        for_each_field(settings, *crowd);
    } else {
        reader.refuse(
            "agent",
            R"(is missing; each input needs "agent", "obstacle", "remove_agent", "remove_obstacle" or "crowd")");
    }
    return settings;
}

void read_inputs(FieldReader& reader, SavedRun& run) {
    Project& project = run.project;
    const std::vector<std::string> areas = area_names(project);
    ActorId highest = std::max(project.agents.empty() ? 0 : project.agents.back().id,
                               project.obstacles.empty() ? 0 : project.obstacles.back().id);
    for (FieldReader& entry : reader.objects("inputs")) {
        int tick = 0;
        entry(Field{"tick", Presence::required, 0, static_cast<double>(run.length)}, tick);
        run.inputs[static_cast<std::uint32_t>(tick)].push_back(read_input(entry, areas, highest));
    }
    for_each_item(project, [&]<class Item>(Item& item) {
        if (!std::is_same_v<Item, NamedAgent> && !std::is_same_v<Item, NamedObstacle>) item.id = ++highest;
    });
}

void check_actors(FieldReader& reader, const char* key, const Project& project) {
    for (const NamedObstacle& obstacle : project.obstacles) {
        if (find_item(project.agents, obstacle.id) == nullptr) continue;
        reader.refuse(key, fmt::format("gives the id {} to both an agent and an obstacle", obstacle.id));
    }
    if (project.agents.size() > most_agents) reader.refuse(key, fmt::format("makes more than {} agents", most_agents));
}

void read_motion(FieldReader& reader, SavedRun& run) {
    int row_count = 0;
    std::string text;
    reader(Field{"rows", Presence::required, 1, RecordedMotion::most_rows}, row_count);
    if (!reader(Field{"data", Presence::required}, text) || row_count == 0) return;
    std::optional<RecordedMotion> motion = decode_motion(text, static_cast<std::size_t>(row_count));
    if (motion && std::cmp_equal(motion->rows.back().tick, run.length)) {
        run.motion = std::move(*motion);
    } else {
        reader.refuse("data",
                      R"(is damaged, or does not match "rows" and "ticks"; remove "motion" to simulate the run again)");
    }
}

SavedRun read_run(FieldReader& reader) {
    SavedRun run{.simulation = 1};
    int version = 0;
    if (reader(Field{"version", Presence::required}, version) && (version < 1 || version > run_version)) {
        reader.refuse("version", fmt::format("is {}, but this release reads versions 1 to {}{}", version, run_version,
                                             version > run_version ? "; update navscope" : ""));
    }
    if (version > 1) reader(Field{"simulation", Presence::required, 1}, run.simulation);
    std::optional<FieldReader> project = reader.object("project");
    if (!project) {
        reader.refuse("project", "is missing");
        return run;
    }
    run.project = read_project(*project);
    const std::vector<NamedAgentType>& types = run.project.agent_types;
    std::string type = types.front().name;
    reader(Field{"agent_type"}, type);
    run.agent_type = static_cast<std::size_t>(std::ranges::find(types, type, &NamedAgentType::name) - types.begin());
    if (run.agent_type == types.size()) {
        reader.refuse("agent_type", fmt::format("is {}, which the project does not have", excerpt(type)));
    }
    reader(ranged("snap", 0, infinity), run.snap);
    int ticks = 0;
    reader(Field{"ticks", Presence::required, 0, most_ticks}, ticks);
    run.length = static_cast<std::uint32_t>(ticks);
    run.mesh_hash = read_hash(reader, "mesh_hash");
    run.hash = read_hash(reader, "hash");
    read_ids(reader, "agent_ids", run.project.agents);
    read_ids(reader, "obstacle_ids", run.project.obstacles);
    read_inputs(reader, run);
    check_actors(reader, "obstacle_ids", run.project);
    check_actors(reader, "inputs", edited_project(run));
    if (std::optional<FieldReader> motion = reader.object("motion")) read_motion(*motion, run);
    return run;
}

FieldWriter::Json input_json(std::uint32_t tick, const CrowdInput& input, std::span<const std::string> areas) {
    const FieldWriter writer("");
    FieldWriter::Json object{{"tick", tick}};
    if (const auto* removal = std::get_if<RemoveAgent>(&input)) object["remove_agent"] = removal->id;
    if (const auto* removal = std::get_if<RemoveObstacle>(&input)) object["remove_obstacle"] = removal->id;
    if (const auto* put = std::get_if<PutAgent>(&input)) {
        object["agent"] = put->id;
        if (put->teleport) object["teleport"] = true;
        writer.write(agent_of(put->id, put->plan, areas), {}, object);
    }
    if (const auto* put = std::get_if<PutObstacle>(&input)) {
        object["obstacle"] = put->id;
        writer.write(NamedObstacle{.obstacle = put->obstacle}, {}, object);
    }
    if (const auto* settings = std::get_if<CrowdSettings>(&input))
        writer.write(*settings, {}, object["crowd"] = FieldWriter::Json::object());
    return object;
}

template <class Item>
std::vector<ItemId> ids_in(const std::vector<Item>& items) {
    std::vector<ItemId> ids(items.size());
    std::ranges::transform(items, ids.begin(), &Item::id);
    return ids;
}

}  // namespace

Result<SavedRun> read_run_file(const std::filesystem::path& file) {
    SavedRun run;
    return FieldReader::read_file(file, [&](FieldReader& reader) { run = read_run(reader); }).map([&] {
        return std::move(run);
    });
}

Result<Project> read_project_of_run(const std::filesystem::path& file) {
    return read_run_file(file).map(edited_project);
}

Result<void> write_run_file(const std::filesystem::path& file, const SavedRun& run) {
    FieldWriter::Json document{{"version", run_version},
                               {"simulation", run.simulation},
                               {"agent_type", run.project.agent_types[run.agent_type].name},
                               {"snap", json_number(run.snap)},
                               {"ticks", run.length},
                               {"mesh_hash", fmt::format("{:016x}", run.mesh_hash)},
                               {"hash", fmt::format("{:016x}", run.hash)},
                               {"project", project_json(run.project, file.parent_path())},
                               {"agent_ids", ids_in(run.project.agents)},
                               {"obstacle_ids", ids_in(run.project.obstacles)}};
    const std::vector<std::string> areas = area_names(run.project);
    for (const auto& [tick, inputs] : run.inputs) {
        for (const CrowdInput& input : inputs) document["inputs"].push_back(input_json(tick, input, areas));
    }
    if (!run.motion.empty())
        document["motion"] = {{"rows", run.motion.rows.size()}, {"data", encode_motion(run.motion)}};
    const Result<std::string> text = json_lines(document);
    return text ? write_bytes(file, *text) : fail_in(file, text.error());
}

}  // namespace navscope
