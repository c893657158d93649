#include "core/io/project/project_markup.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/geometry/grid.h"
#include "core/io/project/project_actors.h"
#include "core/io/text/text.h"
#include "core/project/derive.h"
#include "core/project/names.h"

namespace navscope {
namespace {

/// An absent key gives the first of the names.
template <class Enumeration>
Enumeration read_choice(JsonFields& fields, const char* key, std::span<const std::string_view> names) {
    return static_cast<Enumeration>(fields.choice(key, names).value_or(0));
}

void read_entry(JsonFields& fields, ObjectRule& rule) {
    rule.match = fields.required("match", fields.text("match"));
    rule.role = read_choice<Role>(fields, "role", role_names);
    rule.area = fields.text("area").value_or("");
}

void read_entry(JsonFields& fields, Area& area) {
    area.name = fields.text("name").value_or("");
    if (area.name.empty()) fields.refuse("name", "is missing");
    area.cost = fields.number("cost", least_area_cost, most_cost).value_or(area.cost);
    area.colour = fields.text("color").value_or("");
}

void read_entry(JsonFields& fields, Block& block) {
    block.shape = read_choice<Block::Shape>(fields, "shape", block_shape_names);
    block.centre = fields.required("center", fields.point("center"));
    block.size = fields.required("size", fields.triple("size", Block::least_size, world_limit));
    block.yaw_degrees = fields.number("yaw", -3600, 3600).value_or(0);
    block.role = read_choice<Role>(fields, "role", role_names);
    block.area = fields.text("area").value_or("");
}

void read_entry(JsonFields& fields, Volume& volume) {
    volume.area = fields.text("area").value_or("");
    volume.points = fields.plan_points("points");
    if (volume.points.size() < 3) fields.refuse("points", "must list three or more [x, z] pairs");
    for (const Vec2 point : volume.points) {
        for (const double number : {point.x, point.y}) fields.check_range("points", number, -world_limit, world_limit);
    }
    const auto height = [&](const char* key, double least) {
        return fields.required(key, fields.number(key, least, world_limit));
    };
    volume.y_min = height("y_min", -world_limit);
    volume.y_max = height("y_max", volume.y_min);
}

void read_entry(JsonFields& fields, NamedLink& named) {
    Link& link = named.link;
    link.from = fields.required("from", fields.point("from"));
    link.to = fields.required("to", fields.point("to"));
    link.two_way = fields.boolean("two_way").value_or(link.two_way);
    link.width = fields.number("width", 0, world_limit).value_or(link.width);
    link.cost = fields.number("cost", 0, most_cost).value_or(link.cost);
}

void read_entry(JsonFields& fields, NamedRoute& route) {
    route.from = fields.required("from", fields.point("from"));
    route.to = fields.required("to", fields.point("to"));
    route.expect = read_choice<NamedRoute::Expect>(fields, "expect", expectation_names);
    route.max_length = fields.number("max_length");
    if (route.max_length.value_or(0) < 0) fields.refuse("max_length", "must not be negative");
    route.agent_type = fields.text("agent_type").value_or("");
}

void read_entry(JsonFields& fields, Probe& probe) {
    probe.at = fields.required("at", fields.point("at"));
}

void read_entry(JsonFields& fields, DismissedFinding& finding) {
    finding.kind = fields.required("kind", fields.text("kind"));
    finding.at = fields.point("at");
}

template <class Entry>
void read_list(JsonFields& fields, const char* key, std::vector<Entry>& list) {
    for (JsonFields& entry_fields : fields.objects(key)) {
        Entry& entry = list.emplace_back();
        if constexpr (requires { entry.id; }) entry.name = entry_fields.text("name").value_or("");
        read_entry(entry_fields, entry);
        entry.other_keys = entry_fields.other_keys();
    }
}

void check_areas(JsonFields& fields, const Project& project) {
    std::set<std::string_view> listed;
    for (const Area& area : project.areas) {
        if (listed.insert(area.name).second) continue;
        fields.refuse("areas", fmt::format("repeats {}; give each area its own name", excerpt(area.name)));
    }
    if (const std::size_t named = area_names(project).size() - 1; named > most_named_areas) {
        fields.refuse("areas", fmt::format("and those named elsewhere come to {}, but a project may have at most {}",
                                           named, most_named_areas));
    }
}

}  // namespace

void read_markup(JsonFields& fields, Project& project) {
    read_list(fields, "objects", project.rules);
    read_list(fields, "areas", project.areas);
    read_list(fields, "blocks", project.blocks);
    read_list(fields, "volumes", project.volumes);
    read_list(fields, "links", project.links);
    read_list(fields, "routes", project.routes);
    read_list(fields, "probes", project.probes);
    project.start = fields.point("start");
    read_list(fields, "dismissed", project.dismissed);
    read_list(fields, "obstacles", project.obstacles);
    read_list(fields, "agents", project.agents);
    if (std::optional<JsonFields> crowd = fields.object("crowd")) {
        read_entry(*crowd, project.crowd);
        project.other_crowd_keys = crowd->other_keys();
    }
    check_areas(fields, project);
    if (project.agents.size() > most_agents) {
        fields.refuse("agents",
                      fmt::format("lists {}, but a project may have at most {}", project.agents.size(), most_agents));
    }

    // Agents come first, so that one with no name is known by its place in the list.
    ItemId last_id = 0;
    for (NamedAgent& agent : project.agents) agent.id = ++last_id;
    for_each_item(project, [&](auto& item) {
        if (item.id == 0) item.id = ++last_id;
    });
}

}  // namespace navscope
