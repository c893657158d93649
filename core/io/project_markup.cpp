#include "core/io/project_markup.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/geometry/grid.h"
#include "core/io/text.h"
#include "core/project/derive.h"
#include "core/project/names.h"

namespace navscope {
namespace {

double checked(JsonFields& fields, const char* key, double value, double least, double most) {
    if (value < least || value > most) {
        fields.refuse(key, fmt::format("is {:g}, but must be from {:g} to {:g}", value, least, most));
    }
    return value;
}

template <class Value>
Value required(JsonFields& fields, const char* key, const std::optional<Value>& value, const Value& stand_in = {}) {
    if (!value) fields.refuse(key, "is missing");
    return value.value_or(stand_in);
}

Vec3 read_triple(JsonFields& fields, const char* key, double least = -world_limit) {
    const std::vector<double> numbers = required(fields, key, fields.numbers(key, 3), {1, 1, 1});
    for (const double number : numbers) checked(fields, key, number, least, world_limit);
    return {numbers[0], numbers[1], numbers[2]};
}

/// An absent key gives the first of the names.
template <class Enumeration>
Enumeration read_choice(JsonFields& fields, const char* key, std::span<const std::string_view> names) {
    return static_cast<Enumeration>(fields.choice(key, names).value_or(0));
}

void read_entry(JsonFields& fields, ObjectRule& rule) {
    rule.match = required(fields, "match", fields.text("match"));
    rule.role = read_choice<Role>(fields, "role", role_names);
    rule.area = fields.text("area").value_or("");
}

void read_entry(JsonFields& fields, Area& area) {
    area.name = fields.text("name").value_or("");
    if (area.name.empty()) fields.refuse("name", "is missing");
    area.cost = checked(fields, "cost", fields.number("cost").value_or(area.cost), least_area_cost, most_cost);
    area.colour = fields.text("color").value_or("");
}

void read_entry(JsonFields& fields, Block& block) {
    block.shape = read_choice<Block::Shape>(fields, "shape", block_shape_names);
    block.centre = read_triple(fields, "center");
    block.size = read_triple(fields, "size", Block::least_size);
    block.yaw_degrees = checked(fields, "yaw", fields.number("yaw").value_or(0), -3600, 3600);
    block.role = read_choice<Role>(fields, "role", role_names);
    block.area = fields.text("area").value_or("");
}

void read_entry(JsonFields& fields, Volume& volume) {
    volume.area = fields.text("area").value_or("");
    volume.points = fields.plan_points("points");
    if (volume.points.size() < 3) fields.refuse("points", "must list three or more [x, z] pairs");
    for (const Vec2 point : volume.points) {
        for (const double number : {point.x, point.y}) checked(fields, "points", number, -world_limit, world_limit);
    }
    const auto height = [&](const char* key, double least) {
        return checked(fields, key, required(fields, key, fields.number(key)), least, world_limit);
    };
    volume.y_min = height("y_min", -world_limit);
    volume.y_max = height("y_max", volume.y_min);
}

void read_entry(JsonFields& fields, NamedLink& named) {
    Link& link = named.link;
    link.from = read_triple(fields, "from");
    link.to = read_triple(fields, "to");
    link.two_way = fields.boolean("two_way").value_or(link.two_way);
    link.width = checked(fields, "width", fields.number("width").value_or(link.width), 0, world_limit);
    link.cost = checked(fields, "cost", fields.number("cost").value_or(link.cost), 0, most_cost);
}

void read_entry(JsonFields& fields, NamedRoute& route) {
    route.from = read_triple(fields, "from");
    route.to = read_triple(fields, "to");
    route.expect = read_choice<NamedRoute::Expect>(fields, "expect", expectation_names);
    route.max_length = fields.number("max_length");
    if (route.max_length.value_or(0) < 0) fields.refuse("max_length", "must not be negative");
    route.agent_type = fields.text("agent_type").value_or("");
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
    check_areas(fields, project);
    ItemId last_id = 0;
    for_each_item(project, [&](auto& item) { item.id = ++last_id; });
}

}  // namespace navscope
