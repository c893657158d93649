#include "tests/support/random_crowds.h"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>

#include "core/mesh/locate.h"

namespace navscope {
namespace {

/// A rectangle of floor.
struct Patch {
    Vec2 low{0};
    Vec2 high{0};
    double y = 0;
};

class RandomCrowd {
public:
    explicit RandomCrowd(std::uint64_t seed) : random_(seed) {
        stage_.placement = {random_.between(0, 360), {random_.between(-500, 500), 0, random_.between(-500, 500)}};
        if (one_in(3)) {
            stage_.agent_types.push_back({"dwarf", {.radius = 0.3, .height = 1.4}});
            stage_.agent_types.push_back({"ogre", {.radius = random_.between(0.7, 1), .height = 2.6}});
        }
        add_rooms();
        add_agents();
    }

    [[nodiscard]] CrowdStage finish() { return std::move(stage_); }

private:
    bool one_in(int count) { return random_.below(count) == 0; }
    /// Most are too narrow for two humans.
    double opening() { return one_in(4) ? random_.between(2, 3.8) : random_.between(1.15, 2); }
    double wall_or_gap() { return one_in(3) ? 0.2 : random_.between(1, 14); }

    void add_floor(const Patch& patch) {
        stage_.floor(patch.low, patch.high, patch.y);
        patches_.push_back(patch);
    }

    /// From `first` to `second`, which lies further along the axis.
    void join(const Patch& first, const Patch& second, int axis) {
        const int across = 1 - axis;
        const double width = opening();
        const double gap = second.low[axis] - first.high[axis];
        Patch strip{first.low, first.high, first.y};
        strip.low[axis] = first.high[axis];
        strip.high[axis] = second.low[axis];
        strip.low[across] = random_.between(first.low[across], first.high[across] - width);
        strip.high[across] = strip.low[across] + width;
        if (gap > 1 && gap < 8 && one_in(3)) {
            std::array<Vec2, 2> ends{(strip.low + strip.high) / 2.0, (strip.low + strip.high) / 2.0};
            ends[0][axis] = strip.low[axis] - random_.between(0.5, 1.2);
            ends[1][axis] = strip.high[axis] + random_.between(0.5, 1.2);
            stage_.link({.from = {ends[0].x, first.y, ends[0].y}, .to = {ends[1].x, second.y, ends[1].y}});
        } else if (first.y != second.y) {
            stage_.ramp(strip.low, strip.high, first.y, second.y);
        } else {
            add_floor(strip);
            if (axis == 0 && first.low.y == 0 && gap > 6 && one_in(3)) add_dead_end(strip);
        }
    }

    /// Towards low z. It may bend, or end in a small room.
    void add_dead_end(const Patch& from) {
        const double width = random_.between(1.2, 2);
        const double x = (from.low.x + from.high.x - width) / 2;
        const double end = -random_.between(2, 12);
        add_floor({{x, end}, {x + width, from.low.y}, from.y});
        if (one_in(3)) {
            add_floor({{x - 0.8, end - random_.between(2.5, 4)}, {x + width + 0.8, end}, from.y});
        } else if (one_in(2)) {
            add_floor({{x + width, end}, {x + width + 1.5, end + width}, from.y});
        }
    }

    void add_rooms() {
        const int rows = 1 + random_.below(2);
        const std::array<double, 2> depths{random_.between(5, 12), random_.between(5, 12)};
        const double row_gap = wall_or_gap();
        std::vector<Patch> rooms;
        Vec2 corner{0};
        double y = 0;
        for (int columns = 2 + random_.below(2); columns > 0; --columns) {
            const double width = random_.between(5, 12);
            for (int row = 0; row < rows; ++row) {
                corner.y = row * (depths[0] + row_gap);
                const Patch room{corner, corner + Vec2{width, depths[row]}, y};
                add_floor(room);
                room_area_ += width * depths[row];
                if (std::ssize(rooms) >= rows && !(row == 1 && one_in(3))) join(rooms[rooms.size() - rows], room, 0);
                if (row == 1) join(rooms.back(), room, 1);
                if (row == 0 && one_in(3)) add_dead_end(room);
                const Vec3 middle{corner.x + width / 2, y, corner.y + depths[row] / 2};
                if (width > 7 && one_in(3)) stage_.box(middle - Vec3{0.5, 0, 0.5}, middle + Vec3{0.5, 3, 0.5});
                rooms.push_back(room);
            }
            const double gap = wall_or_gap();
            corner.x += width + gap;
            if (gap > 5 && one_in(3)) y += random_.between(-2, 2);
        }
    }

    /// A passage is as likely as a room. The point is on an island that has room for several agents.
    std::optional<Vec3> random_point(const Ground& ground) {
        const Patch& patch = patches_[random_.below(static_cast<int>(patches_.size()))];
        const Vec3 point{random_.between(patch.low.x, patch.high.x), patch.y,
                         random_.between(patch.low.y, patch.high.y)};
        const std::optional<MeshPoint> found = nearest_point(*ground.mesh, stage_.placement.to_world(point), 0.8);
        const double body = 4 * ground.agent.radius * ground.agent.radius;
        if (!found || ground.mesh->island_area(ground.mesh->island(found->polygon)) < 10 * body) return std::nullopt;
        return found->point;
    }

    void add_agents() {
        const Grounds grounds = stage_.grounds();
        const int count = 2 + random_.below(std::min(39, static_cast<int>(room_area_ / 6)));
        const bool speeds_differ = one_in(2);
        const bool priorities_differ = one_in(3);
        std::vector<std::optional<Vec3>> shared_goals(one_in(2) ? 1 + random_.below(3) : 0);
        for (std::optional<Vec3>& goal : shared_goals) goal = random_point(grounds.front());
        std::vector<std::pair<Vec3, double>> bodies;
        for (int tries = 0; tries < 10 * count && std::ssize(bodies) < count; ++tries) {
            const Ground& ground = grounds[grounds.size() == 1 ? 0 : random_.below(5) / 2];
            const std::optional<Vec3> start = random_point(ground);
            const auto is_clear = [&](const auto& body) {
                return glm::distance(plan(*start), plan(body.first)) >= body.second + ground.agent.radius;
            };
            if (!start || !std::ranges::all_of(bodies, is_clear)) continue;
            bodies.emplace_back(*start, ground.agent.radius);
            AgentPlan added{.position = *start, .agent_type = ground.agent_type};
            added.task.target = shared_goals.empty()
                                    ? random_point(ground)
                                    : shared_goals[random_.below(static_cast<int>(shared_goals.size()))];
            if (one_in(10)) added.task.target.reset();
            if (speeds_differ) added.movement.speed = random_.between(1.5, 5);
            if (priorities_differ) added.movement.priority = random_.below(100);
            stage_.scenario.agents.emplace(count_of(stage_.scenario.agents), added);
        }
    }

    Random random_;
    CrowdStage stage_;
    std::vector<Patch> patches_;
    double room_area_ = 0;
};

}  // namespace

CrowdStage random_crowd(std::uint64_t seed) {
    return RandomCrowd(seed).finish();
}

std::string fault_of(const WalkOutcome& outcome) {
    if (outcome.arrived < 1) return fmt::format("only {:.0f}% have arrived", 100 * outcome.arrived);
    if (!outcome.is_still) return "they do not come to rest";
    if (outcome.worst_overlap >= 0.15)
        return fmt::format("two overlap by {:.0f}% of a body", 100 * outcome.worst_overlap);
    if (outcome.worst_speed > 1.5) return fmt::format("one moves at {:.2f} times its speed", outcome.worst_speed);
    return outcome.stayed_on_mesh ? "" : "one has left the mesh";
}

}  // namespace navscope
