#include "core/io/unity/unity_items.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/io/unity/unity_bake_settings.h"
#include "core/io/unity/unity_fields.h"
#include "core/project/blocks.h"
#include "core/project/edits.h"
#include "core/project/names.h"

namespace navscope {
namespace {

/// Unity's floats have about seven digits, and products of them should not show more.
template <class Value>
Value tidied(const Value& value) {
    return glm::round(value * 1e5) / 1e5 + 0.0;
}

struct YawedBox {
    Vec3 centre{0};
    Vec3 size{0};
    double yaw_degrees = 0;
};

/// The upright box around a box of the node. They are the same unless it is tilted.
YawedBox upright_box_of(const UnityNode& node, const Vec3& centre, const Vec3& size) {
    const glm::dmat3 axes = glm::mat3_cast(node.rotation);
    const double yaw =
        glm::degrees(std::abs(axes[0].y) < 0.9 ? std::atan2(-axes[0].z, axes[0].x) : std::atan2(axes[2].x, axes[2].z));
    const Vec3 lengths = glm::abs(size) * node.scale();
    Vec3 around{0};
    for (int axis = 0; axis < 3; ++axis) around += glm::abs(yawed(axes[axis] * lengths[axis], -yaw));
    return {tidied(Vec3(node.to_world * glm::dvec4(centre, 1))), tidied(around), std::round(yaw * 1e3) / 1e3 + 0.0};
}

class UnityItemReader {
public:
    UnityItemReader(const UnityLevel& level, std::vector<std::string>& warnings)
        : level_(level), types_(level.settings.agent_types), warnings_(warnings) {}

    Project read() && {
        adopt_unity_bake_settings(level_, project_, warnings_);
        for (const UnitySource& source : level_.sources) {
            if (source.component->kind == UnityKind::modifier_volume) {
                add_volume(source);
            } else if (source.component->kind != UnityKind::unread_prefab) {
                add_rules(source);
            }
        }
        // Unity lets the area with the higher index win, and we the later volume.
        std::ranges::stable_sort(volumes_, {}, &std::pair<int, Volume>::first);
        for (auto& [area, volume] : volumes_) project_.volumes.push_back(std::move(volume));
        for (const UnityNode& node : level_.hierarchy.nodes) {
            if (node.is_active) add_items(node);
        }
        list_areas();
        number_items(project_);
        return std::move(project_);
    }

private:
    /// The root of a prefab of markup only holds its items together.
    [[nodiscard]] std::string name_of_item(const UnityNode& node) const {
        const std::string root = level_.hierarchy.nodes.front().path + '/';
        return node.path.substr(level_.is_markup && node.path.starts_with(root) ? root.size() : 0);
    }

    void leave_out(const UnityNode& node, std::string_view what, std::string_view why) {
        warnings_.push_back(fmt::format(R"(The {} of "{}" is left out, because {}.)", what, node.path, why));
    }

    bool check_place(const UnityNode& node, std::string_view what, const Vec3& centre, const Vec3& size = Vec3{0}) {
        if (is_in_world(glm::abs(centre) + glm::length(size))) return true;
        leave_out(node, what, "it is too far from the origin");
        return false;
    }

    /// Empty for plain ground.
    std::string area_name(int area) {
        if (area == 0 || area == unity_not_walkable) return "";
        areas_used_.insert(area);
        return level_.settings.areas[static_cast<std::size_t>(area)].name;
    }

    void list_areas() {
        const std::vector<Area>& areas = level_.settings.areas;
        for (std::size_t i = 2; i < areas.size(); ++i) {
            if (areas[i].name != fmt::format("area_{}", i) || areas_used_.contains(static_cast<int>(i)))
                project_.areas.push_back(areas[i]);
        }
        if (areas[0].cost == 1) return;
        warnings_.push_back(fmt::format(
            "The area {} costs {:g} in Unity, and plain ground always costs 1 here, so routes may differ from Unity's.",
            areas[0].name, areas[0].cost));
    }

    /// The names of the types that pass, or no names when all do.
    [[nodiscard]] std::vector<std::string> types_where(auto passes) const {
        std::vector<std::string> names;
        for (std::size_t type = 0; type < types_.size(); ++type) {
            if (passes(type)) names.push_back(types_[type].name);
        }
        if (names.size() == types_.size()) names.clear();
        return names;
    }

    void add_rules(const UnitySource& source) {
        for (const std::optional<int>& area : std::set(source.areas.begin(), source.areas.end())) {
            if (area == 0) continue;
            const Role marked = area == unity_not_walkable ? Role::not_walkable : Role::walkable;
            project_.rules.push_back({glob_for(source.name), area ? marked : Role::ignore, area_name(area.value_or(0)),
                                      types_where([&](std::size_t type) { return source.areas[type] == area; })});
        }
    }

    void add_volume(const UnitySource& source) {
        const UnityNode& node = level_.hierarchy.nodes[source.node];
        const UnityObject& fields = *source.component;
        const YawedBox box = upright_box_of(node, unity_vector(fields["m_Center"], {0, 1, 0}),
                                            unity_vector(fields["m_Size"], {4, 3, 4}));
        if (!check_place(node, "NavMeshModifierVolume", box.centre, box.size)) return;
        const int area = unity_area(fields["m_Area"]);
        Volume volume{.name = name_of_item(node),
                      .area = area_name(area),
                      .y_min = tidied(box.centre.y - box.size.y / 2),
                      .y_max = tidied(box.centre.y + box.size.y / 2),
                      .hole = area == unity_not_walkable,
                      .agent_types = types_where([&](std::size_t type) { return source.areas[type].has_value(); })};
        for (const Vec3& corner : {Vec3{-1, 0, -1}, Vec3{-1, 0, 1}, Vec3{1, 0, 1}, Vec3{1, 0, -1}})
            volume.points.push_back(tidied(plan(box.centre + yawed(corner * box.size / 2.0, box.yaw_degrees))));
        volumes_.emplace_back(area, std::move(volume));
    }

    void add_items(const UnityNode& node) {
        if (const std::optional<Block::Shape> shape = unity_block_shape(level_, node)) add_block(node, *shape);
        for (const UnityObject* component : node.components) {
            if (component->kind == UnityKind::link || component->kind == UnityKind::off_mesh_link)
                add_link(node, *component);
            if (component->kind == UnityKind::obstacle) add_obstacle(node, *component);
            if (component->kind == UnityKind::agent) add_agent(node, *component);
        }
    }

    void add_block(const UnityNode& node, Block::Shape shape) {
        const UnityObject* own = node.component(UnityKind::modifier);
        const YamlValue modifier = own != nullptr ? *own->fields : YamlValue{};
        const YawedBox box = upright_box_of(node, Vec3{0}, Vec3{1});
        if (!check_place(node, "cube", box.centre, box.size)) return;
        const int area = unity_flag(modifier["m_OverrideArea"]) ? unity_area(modifier["m_Area"]) : 0;
        const Role role = area == unity_not_walkable ? Role::not_walkable : Role::walkable;
        project_.blocks.push_back({.name = name_of_item(node),
                                   .shape = shape,
                                   .centre = box.centre,
                                   .size = glm::max(box.size, Block::least_size),
                                   .yaw_degrees = box.yaw_degrees,
                                   .role = unity_flag(modifier["m_IgnoreFromBuild"]) ? Role::ignore : role,
                                   .area = area_name(area)});
    }

    [[nodiscard]] std::optional<Vec3> link_end(const UnityNode& node, const UnityObject& link, std::size_t end) const {
        const std::uint32_t transform = link.references[end].object;
        const std::uint32_t at = transform != no_index ? level_.hierarchy.node_of[transform] : no_index;
        if (at != no_index) return tidied(level_.hierarchy.nodes[at].position());
        if (link.kind == UnityKind::off_mesh_link) return std::nullopt;
        return tidied(
            Vec3(node.unscaled() * glm::dvec4(unity_vector(link[end == 0 ? "m_StartPoint" : "m_EndPoint"]), 1)));
    }

    /// Nothing when it costs what its area does.
    static std::optional<double> own_link_cost(const UnityObject& link) {
        const double cost = unity_number(link[link.kind == UnityKind::link ? "m_CostModifier" : "m_CostOverride"], -1);
        // Version 2 of the package replaced the sign with a switch.
        const bool has_switch = unity_integer(link["m_SerializedVersion"]) >= 1;
        if (has_switch ? !unity_flag(link["m_IsOverridingCost"]) : cost < 0) return std::nullopt;
        return std::min(std::abs(cost), most_cost);
    }

    void add_link(const UnityNode& node, const UnityObject& link) {
        const bool is_old = link.kind == UnityKind::off_mesh_link;
        const std::string_view what = is_old ? "OffMeshLink" : "NavMeshLink";
        const int area = unity_area(link[is_old ? "m_AreaIndex" : "m_Area"]);
        if (!unity_flag(link["m_Activated"], true) || area == unity_not_walkable) return;
        const std::optional<Vec3> from = link_end(node, link, 0);
        const std::optional<Vec3> to = link_end(node, link, 1);
        if (!from || !to) return leave_out(node, what, "its Start or End is not set");
        if (!check_place(node, what, *from) || !check_place(node, what, *to)) return;
        const std::int64_t type_id = unity_integer(link["m_AgentTypeID"]);
        // An id of -1 lets every agent type use it.
        const auto is_its_type = [&](std::size_t type) { return type_id == -1 || types_[type].id == type_id; };
        if (type_id != -1 && std::ranges::count(types_, type_id, &UnityAgentType::id) == 0)
            return leave_out(node, what, "its agent type is not in the project's settings");
        project_.links.push_back(
            {.name = name_of_item(node),
             .link = {.from = *from,
                      .to = *to,
                      .two_way = unity_flag(link[is_old ? "m_BiDirectional" : "m_Bidirectional"], true),
                      .width = std::min(std::abs(unity_number(link["m_Width"])), world_limit),
                      .cost = own_link_cost(link).value_or(level_.settings.areas[static_cast<std::size_t>(area)].cost)},
             .agent_types = types_where(is_its_type)});
    }

    void add_obstacle(const UnityNode& node, const UnityObject& fields) {
        const Vec3 extents = unity_vector(fields["m_Extents"], Vec3{0.5});
        const YawedBox box = upright_box_of(node, unity_vector(fields["m_Center"]), 2.0 * extents);
        if (!check_place(node, "NavMeshObstacle", box.centre, box.size)) return;
        const auto limited = [](const auto& size) {
            return glm::clamp(tidied(size), NamedObstacle::least_size, NamedObstacle::most_size);
        };
        Obstacle obstacle{.centre = box.centre,
                          .carve = unity_flag(fields["m_Carve"]),
                          .only_when_stationary = unity_flag(fields["m_CarveOnlyStationary"], true),
                          .move_threshold = limited(unity_number(fields["m_MoveThreshold"], 0.1)),
                          .settling_time = std::clamp(unity_number(fields["m_TimeToStationary"], 0.5), 0.0, 3600.0)};
        // Our capsules are upright, so one that lies down becomes the box around it.
        if (unity_flag(fields["m_Shape"]) || std::abs((node.rotation * Vec3{0, 1, 0}).y) < 0.99) {
            obstacle.size = limited(box.size);
            obstacle.yaw_degrees = box.yaw_degrees;
        } else {
            const Vec3 scale = node.scale();
            obstacle.shape = Obstacle::Shape::capsule;
            obstacle.radius = limited(extents.x * std::max(scale.x, scale.z));
            obstacle.height = limited(std::max(2 * extents.y * scale.y, 2 * obstacle.radius));
        }
        project_.obstacles.push_back({.name = name_of_item(node), .obstacle = obstacle});
    }

    void add_agent(const UnityNode& node, const UnityObject& fields) {
        const Vec3 scale = node.scale();
        NamedAgent agent{
            .name = name_of_item(node),
            .position = tidied(node.position() - Vec3{0, unity_number(fields["m_BaseOffset"]) * scale.y, 0})};
        if (!check_place(node, "NavMeshAgent", agent.position, scale)) return;
        if (project_.agents.size() == most_agents) return leave_out(node, "NavMeshAgent", "there are too many agents");
        const auto number = [&](std::string_view key, double fallback, double most) {
            return std::clamp(unity_number(fields[key], fallback), 0.0, most);
        };
        Movement& movement = agent.movement;
        movement.speed = number("m_Speed", 3.5, most_speed);
        movement.acceleration = number("m_Acceleration", 8, most_acceleration);
        movement.turn_rate = number("m_AngularSpeed", 120, most_turn_rate);
        movement.stopping_distance = number("m_StoppingDistance", 0, world_limit);
        movement.auto_braking = unity_flag(fields["m_AutoBraking"], true);
        // Unity's two highest qualities are both our highest.
        movement.avoidance = static_cast<Avoidance>(static_cast<int>(number("m_ObstacleAvoidanceType", 3, 3)));
        movement.priority = static_cast<int>(number("avoidancePriority", 50, last_priority));
        movement.avoidance_radius =
            std::min(tidied(number("m_Radius", 0.5, world_limit) * std::max(scale.x, scale.z)), most_agent_radius);
        const std::int64_t mask = unity_integer(fields["m_WalkableMask"], -1);
        for (int area = 2; area < 32; ++area) {
            const bool is_named =
                level_.settings.areas[static_cast<std::size_t>(area)].name != fmt::format("area_{}", area);
            if (((mask >> area) & 1) == 0 && (is_named || areas_used_.contains(area)))
                agent.excluded_areas.push_back(area_name(area));
        }
        const auto type = std::ranges::find(types_, unity_integer(fields["m_AgentTypeID"]), &UnityAgentType::id);
        if (type != types_.end()) agent.agent_type = type->name;
        project_.agents.push_back(std::move(agent));
    }

    const UnityLevel& level_;
    const std::vector<UnityAgentType>& types_;
    std::vector<std::string>& warnings_;
    Project project_;
    /// With Unity's index of their area.
    std::vector<std::pair<int, Volume>> volumes_;
    std::set<int> areas_used_;
};

}  // namespace

Project project_of_unity_level(const UnityLevel& level, std::vector<std::string>& warnings) {
    return UnityItemReader(level, warnings).read();
}

}  // namespace navscope
