#include "core/diagnose/findings/walking_findings.h"

#include <cmath>

#include <gmock/gmock.h>

#include "tests/support/contexts.h"
#include "tests/support/frame_list.h"

namespace navscope {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// The project has no agents and no crowd is run: all that the finders know is in frames that are built by hand.
class HandBuiltFrames : public testing::Test {
protected:
    static FrameAgent agent(ActorId id, const char* name, const Vec3& position, AgentState state) {
        return {{.id = id, .position = position, .state = state, .goal = Vec3{38, 0, static_cast<double>(id)}}, name};
    }

    Findings findings_in(const std::function<void(Frame&)>& fill) {
        FrameList frames(12, fill);
        Findings findings;
        check_timeline({context, 1, executor, nullptr}, frames, 100'000, findings);
        return findings;
    }

    DiagnosisContext context = context_of({}, LevelBuilder().floor({0, 0}, {40, 10}).scene);
    SerialExecutor executor;
};

TEST_F(HandBuiltFrames, AnAgentThatStopsIsStuckAndTheOneInItsWayIsNamed) {
    const Findings findings = findings_in([](Frame& frame) {
        const bool stopped = frame.seconds() >= 2;
        frame.agents = {agent(1, "walker", {1 + 3 * frame.seconds(), 0, 1}, AgentState::walking),
                        agent(2, "guard", {1 + 3 * std::min(frame.seconds(), 2.0), 0, 5},
                              stopped ? AgentState::blocked : AgentState::walking),
                        agent(3, "cook", {8, 0, 5}, AgentState::standing)};
        if (stopped) frame.avoidance[2].blocking_agents = {3};
    });
    ASSERT_EQ(findings.size(), 1);
    EXPECT_EQ(findings[0].kind, "agent_stuck");
    EXPECT_EQ(findings[0].at, Vec3(7, 0, 5));
    EXPECT_THAT(findings[0].message, AllOf(HasSubstr("In a simulation of the project, guard is stuck from 2 s on"),
                                           HasSubstr("10 s"), HasSubstr("cook")));
}

TEST_F(HandBuiltFrames, CirclingJitteringAndFloatingAreEachFoundOnce) {
    const Findings findings = findings_in([&](Frame& frame) {
        const double time = frame.seconds();
        frame.carved.mesh = context.mesh;
        frame.agents = {agent(1, "", {20 + 2 * std::cos(time), 0, 5 + 2 * std::sin(time)}, AgentState::circling),
                        agent(2, "", {1 + 3 * time, 0, 2}, AgentState::jittering),
                        agent(3, "", {1 + 3 * time, 0.5, 3}, AgentState::walking)};
    });
    ASSERT_EQ(findings.size(), 3);
    EXPECT_EQ(findings[0].kind, "agent_circling");
    EXPECT_EQ(findings[1].kind, "agent_jittering");
    EXPECT_EQ(findings[2].kind, "agent_floats");
    EXPECT_NEAR(*findings[2].measured, 0.5, 0.001);
}

TEST_F(HandBuiltFrames, AgentsMayComeAndGoAndStartLate) {
    const Findings findings = findings_in([](Frame& frame) {
        if (frame.seconds() < 1) frame.agents.push_back(agent(1, "early", {3, 0, 3}, AgentState::blocked));
        if (frame.seconds() > 3) frame.agents.push_back(agent(2, "late", {5, 0, 5}, AgentState::walking));
    });
    ASSERT_EQ(findings.size(), 1);
    EXPECT_THAT(findings[0].message, HasSubstr("late is stuck"));
}

}  // namespace
}  // namespace navscope
