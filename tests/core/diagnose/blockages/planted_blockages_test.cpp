#include <cmath>
#include <numbers>

#include <gtest/gtest.h>

#include "core/diagnose/explain/explain_route.h"
#include "core/search/path_finder.h"
#include "tests/support/contexts.h"

namespace navscope {
namespace {

bool is_connected(const DiagnosisContext& context, PathQuery query) {
    query.areas = context.costs;
    return PathFinder().find(*context.mesh, query).status == PathStatus::complete;
}

/// Two cluttered rooms, and between them at x = 0 one way through, which one thing of a known kind bars.
class PlantedLevel {
public:
    PlantedLevel(Reason reason, Random& random)
        : level({random.between(0, 360),
                 Vec3{random.between(-5000, 5000), random.between(-300, 300), random.between(-5000, 5000)}}),
          random_(random),
          depth_(random.between(8, 12)),
          door_(random.between(2.5, depth_ - 2.5)),
          half_(random.between(0.1, 1)),
          place_(0, 0, door_) {
        AgentType& agent = project.agent_types[0].agent;
        agent = {random.between(0.3, 0.6), random.between(1.6, 2.2), random.between(35, 50), random.between(0.25, 0.5)};
        plant(reason, agent);
        named(level, "West").floor({-9, 0}, {-half_, depth_});
        named(level, "East").box({half_, rise_ - 4, 0}, {9, rise_, depth_});
        named(level, "Clutter");
        for (const double x : {-4.5, 4.5}) {
            const Vec3 low{x - 0.5, x > 0 ? rise_ : 0, random.between(1, depth_ - 2)};
            level.box(low, low + Vec3{1, random.between(0.2, 3), random.between(0.2, 1)}, random.between(0, 90));
        }
        const auto end = [&](double x, double y) {
            return level.placement.to_world({x, y, random.between(1.5, depth_ - 1.5)});
        };
        query = {end(-7, 0), end(7, rise_)};
        if (reason == Reason::start_off_mesh) query.start = level.placement.to_world(place_ = {-11, 0, door_});
        if (reason == Reason::goal_off_mesh) query.goal = level.placement.to_world(place_ = {7, 2, door_});
    }

    /// Along the way through, and across it, with room for a point at its mouth or its jamb.
    [[nodiscard]] bool is_at_the_blockage(const Vec3& point) const {
        const Vec3 off = glm::abs(level.placement.to_local(point) - place_);
        return off.x < half_ + 0.5 && off.z < width_ / 2 + 0.5 && off.y < std::abs(rise_) + 0.5;
    }

    /// An opening under half the agent's width was never meant for it, nor one under 60% of its height.
    [[nodiscard]] bool has_likely_fix(Reason reason) const {
        const AgentType& agent = project.agent_types[0].agent;
        if (reason == Reason::narrow) return measure >= agent.radius;
        if (reason == Reason::headroom) return measure >= 0.6 * agent.height;
        if (reason == Reason::slope) return measure <= 65;
        return reason != Reason::start_off_mesh && reason != Reason::goal_off_mesh;
    }

    LevelBuilder level;
    Project project;
    PathQuery query;
    std::optional<double> measure;

private:
    void doorway(double width, bool with_floor = true) {
        width_ = width;
        named(level, "Wall").box({-half_, -1, -0.5}, {half_, 8, door_ - width / 2});
        level.box({-half_, -1, door_ + width / 2}, {half_, 8, depth_ + 0.5});
        if (with_floor) named(level, "Sill").ramp({-half_, door_ - width / 2}, {half_, door_ + width / 2}, 0, rise_);
    }

    void plant_link(bool is_loose) {
        half_ = random_.between(1, 2);
        rise_ = random_.between(-3, 3);
        Link link{{2.9, rise_, door_}, {-2.9, 0, door_}, is_loose};
        if (is_loose) (random_.below(2) == 0 ? link.from : link.to).y += *(measure = random_.between(1.1, 2.5));
        place_ = link.from.y > rise_ ? link.from : link.to;
        link.from = level.placement.to_world(link.from);
        link.to = level.placement.to_world(link.to);
        project.links.push_back({.id = 1, .link = link});
    }

    void plant_markup(Reason reason) {
        if (reason == Reason::obstacle) {
            const Obstacle crate{.centre = level.placement.to_world({0, 1, door_}),
                                 .size = {half_, 2, width_ - 0.4},
                                 .yaw_degrees = level.placement.yaw_degrees};
            project.obstacles.push_back({.id = 1, .obstacle = crate});
            project.obstacles.push_back(
                {.id = 2, .obstacle = {.centre = level.placement.to_world({-2.8, 0.5, door_}), .size = Vec3{0.6}}});
        } else if (reason == Reason::not_walkable) {
            project.rules.push_back({"Sill", Role::not_walkable});
        } else if (reason == Reason::excluded_area) {
            project.rules.push_back({"Sill", Role::walkable, "water"});
            project.agent_types[0].excluded_areas = {"water"};
        }
    }

    void plant(Reason reason, const AgentType& agent) {
        const double wide = 2 * agent.radius + random_.between(1, 2);
        switch (reason) {
            case Reason::narrow:
                return doorway(*(measure = 2 * agent.radius * random_.between(0.45, 0.85)));
            case Reason::resolution:
                project.bake.cell_size = agent.radius * random_.between(0.5, 2);
                return doorway(*(measure = 2 * agent.radius * random_.between(1.08, 1.3)));
            case Reason::headroom:
                doorway(wide);
                named(level, "Lintel")
                    .box({-half_, *(measure = agent.height * random_.between(0.4, 0.97)), door_ - wide / 2},
                         {half_, 8, door_ + wide / 2});
                return;
            case Reason::step:
                doorway(wide);
                measure = agent.step_height + random_.between(0.03, 0.8);
                rise_ = *measure;
                return;
            case Reason::slope:
                measure = agent.max_slope_degrees + random_.between(2, 20);
                half_ = random_.between(0.6, 1);
                rise_ = 2 * half_ * std::tan(*measure * std::numbers::pi / 180);
                return doorway(wide);
            case Reason::gap:
                half_ = *(measure = random_.between(0.6, 3)) / 2;
                return doorway(wide + 1, false);
            case Reason::link_direction:
            case Reason::link_off_mesh:
                return plant_link(reason == Reason::link_off_mesh);
            default:
                half_ = random_.between(0.4, 1);
                doorway(wide);
                return plant_markup(reason);
        }
    }

    Random& random_;
    double depth_;
    double door_;
    /// Half the distance between the rooms.
    double half_;
    double width_ = 0;
    /// Of the east room.
    double rise_ = 0;
    Vec3 place_;
};

TEST(PlantedBlockages, AreNamedPlacedAndMeasuredAndTheirFixesWork) {
    constexpr std::array reasons{Reason::narrow,         Reason::resolution,    Reason::headroom,
                                 Reason::step,           Reason::slope,         Reason::gap,
                                 Reason::obstacle,       Reason::not_walkable,  Reason::excluded_area,
                                 Reason::link_direction, Reason::link_off_mesh, Reason::start_off_mesh,
                                 Reason::goal_off_mesh};
    constexpr int levels = 200;
    Random random(6);
    SerialExecutor executor;
    int right = 0;
    std::string misses;
    for (int number = 0; number < levels;) {
        const Reason reason = reasons[number % reasons.size()];
        const PlantedLevel planted(reason, random);
        const DiagnosisContext context = context_of(planted.project, planted.level.scene);
        // Coarse cells may happen to fall well.
        if (reason == Reason::resolution && is_connected(context, planted.query)) continue;
        SCOPED_TRACE("level " + std::to_string(number++) + ", " + std::string(name_of(reason)));

        const RouteAnswer answer = explain_route(context, planted.query, executor).value();
        ASSERT_FALSE(answer.blockages.empty());
        const Cause& cause = answer.blockages.front();
        const bool is_measured = !planted.measure || std::abs(cause.measured.value_or(infinity) - *planted.measure) <
                                                         0.03 * *planted.measure;
        if (answer.blockages.size() == 1 && cause.reason == reason && planted.is_at_the_blockage(cause.at) &&
            is_measured) {
            ++right;
        } else {
            misses += "\nlevel " + std::to_string(number - 1) + ", " + std::string(name_of(reason)) + " of " +
                      std::to_string(planted.measure.value_or(0)) + ":";
            for (const Cause& named : answer.blockages)
                misses += " " + named.message + (planted.is_at_the_blockage(named.at) ? "" : " (elsewhere)");
        }

        EXPECT_TRUE(!answer.remedies.empty() || !planted.has_likely_fix(reason));
        for (const Remedy& remedy : answer.remedies) {
            if (!remedy.fix.can_be_applied()) continue;
            Project fixed = planted.project;
            apply_fix(remedy.fix, fixed, 0);
            EXPECT_TRUE(is_connected(context_of(fixed, planted.level.scene), planted.query)) << remedy.words;
        }
    }
    RecordProperty("right", right);
    EXPECT_GE(right, levels * 98 / 100) << misses;
}

}  // namespace
}  // namespace navscope
