#include "core/crowd/motion/bodies.h"

#include <algorithm>
#include <cmath>

#include <gtest/gtest.h>

#include "core/base/random.h"

namespace navscope {
namespace {

/// On whole half metres many gaps are equal, and then the agent with the lower number comes first.
TEST(Bodies, TheNearestAreThoseThatLookingAtEveryAgentFinds) {
    const Ground ground;
    const TickView view{.grounds = {{&ground}}};
    Random random(1);
    std::vector<Neighbour> memory;
    for (const bool is_tidy : {false, true}) {
        std::vector<Agent> agents(150);
        Bodies bodies;
        bodies.begin(agents.size());
        for (std::uint32_t index = 0; index < agents.size(); ++index) {
            const Vec3 place{random.between(-6, 6), 3.0 * random.below(2), random.between(-6, 6)};
            agents[index].location = {{0, 0}, is_tidy ? glm::floor(place * 2.0) / 2.0 : place};
            agents[index].collider_radius = 0.25 * (1 + random.below(2));
            bodies.describe(agents[index], index, view);
        }
        bodies.sort(agents);
        for (std::uint32_t index = 0; index < agents.size(); ++index) {
            const Agent& self = agents[index];
            const double range = random.between(0, 5);
            std::vector<std::pair<float, std::uint32_t>> expected;
            for (std::uint32_t other = 0; other < agents.size(); ++other) {
                const Agent& it = agents[other];
                const float gap = std::sqrt(static_cast<float>(distance_squared(it.position(), self.position()))) -
                                  static_cast<float>(it.radius() + self.radius());
                if (other != index && it.location.point.y == self.location.point.y && gap <= range)
                    expected.emplace_back(gap, other);
            }
            std::ranges::sort(expected);
            expected.resize(std::min<std::size_t>(expected.size(), 8));
            std::vector<std::pair<float, std::uint32_t>> found;
            for (const Neighbour& neighbour : bodies.find_nearest(bodies.body_of(index), range, 8, memory))
                found.emplace_back(neighbour.gap, bodies[neighbour.body].agent);
            EXPECT_EQ(found, expected);
        }
    }
}

}  // namespace
}  // namespace navscope
