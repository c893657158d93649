#include <cmath>
#include <functional>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/geometry/vector.h"
#include "tests/app/cli/program.h"

namespace navscope {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class CheckRecording : public ProgramTest {
protected:
    /// Twenty seconds of an agent.
    void add(const std::string& name, const std::function<Vec3(double)>& place, std::optional<Vec3> goal = {}) {
        for (int sample = 0; sample <= 200; ++sample) {
            const Vec3 at = place(sample / 10.0);
            rows += fmt::format("{},{},{},{},{},{}\n", sample / 10.0, name, at.x, at.y, at.z,
                                goal ? fmt::format("{},{},{}", goal->x, goal->y, goal->z) : ",,");
        }
        folder.write("run.csv", rows);
    }
    /// At 2 m/s, and then it stands.
    static std::function<Vec3(double)> walk(const std::vector<Vec3>& corners) {
        return [corners](double time) {
            double left = 2 * time;
            for (std::size_t next = 1; next < corners.size(); ++next) {
                const double length = glm::distance(corners[next - 1], corners[next]);
                if (left < length) return glm::mix(corners[next - 1], corners[next], left / length);
                left -= length;
            }
            return corners.back();
        };
    }
    std::vector<std::string> kinds(const std::string& words = "level.obj --recording run.csv") {
        result = run("check --json " + words).json();
        std::vector<std::string> found;
        for (const nlohmann::json& finding : result.at("findings")) {
            if (finding.at("severity") != "warning") continue;
            found.push_back(finding.at("kind"));
            last = finding;
        }
        return found;
    }
    [[nodiscard]] std::string message() const { return last.at("message"); }

    std::string rows = "time,agent,x,y,z,goal_x,goal_y,goal_z\n";
    nlohmann::json result;
    nlohmann::json last;
};

TEST_F(CheckRecording, AgentsThatArriveOrRestHaveNoFindings) {
    add("walker", walk({{-5, 0, 0}, {-1, 0, 6}, {1, 0, 6}, {5, 0, 0}}), Vec3{5, 0, 0});
    add("idler", walk({{-8, 0, -8}}));
    EXPECT_THAT(kinds(), IsEmpty());
    EXPECT_THAT(result.at("worst_places"), IsEmpty());
}

TEST_F(CheckRecording, AnAgentThatStopsOnAClearPathHasAFaultInItsMovement) {
    add("guard", walk({{-5, 0, -8}, {-5, 0, -2}}), Vec3{-5, 0, 8});
    ASSERT_THAT(kinds(), ElementsAre("agent_stuck"));
    EXPECT_EQ(last.at("agent"), "guard");
    EXPECT_NEAR(last.at("time").get<double>(), 3, 0.5);
    EXPECT_THAT(message(), HasSubstr("clear path"));
    const double once = result.at("worst_places").at(0).at("seconds");
    EXPECT_NEAR(once, 17, 1);
    EXPECT_NEAR(result.at("worst_places").at(0).at("at").at(2).get<double>(), -2, 0.1);
    folder.write("again.csv", rows);
    kinds("level.obj --recording run.csv --recording again.csv");
    EXPECT_NEAR(result.at("worst_places").at(0).at("seconds").get<double>(), 2 * once, 0.01);
}

TEST_F(CheckRecording, AnAgentWhoseGoalIsCutOffGetsTheCause) {
    add("guard", walk({{3, 0, 1}, {9.4, 0, 1}}), Vec3{23, 0, 1});
    ASSERT_THAT(kinds(), ElementsAre("agent_no_path"));
    EXPECT_EQ(last.at("cause"), "gap");
}

TEST_F(CheckRecording, WalkingThroughAWall) {
    add("ghost", walk({{-5, 0, 0}, {5, 0, 0}}));
    EXPECT_THAT(kinds(), ElementsAre("agent_in_wall"));
}

TEST_F(CheckRecording, LeavingTheMesh) {
    add("stray", walk({{3, 0, 0}, {14, 0, 0}, {3, 0, 1}}));
    EXPECT_THAT(kinds(), ElementsAre("agent_off_mesh"));
}

TEST_F(CheckRecording, Floating) {
    add("balloon", walk({{-5, 0.7, -8}, {-5, 0.7, 8}}));
    ASSERT_THAT(kinds(), ElementsAre("agent_floats"));
    EXPECT_NEAR(last.at("measured").get<double>(), 0.7, 0.01);
}

TEST_F(CheckRecording, Circling) {
    add(
        "hound", [](double time) { return Vec3{5 + 2 * std::cos(1.5 * time), 0, 2 * std::sin(1.5 * time)}; },
        Vec3{5, 0, 0});
    EXPECT_THAT(kinds(), ElementsAre("agent_circling"));
}

TEST_F(CheckRecording, Jittering) {
    add("wasp", [](double time) { return Vec3{5 + 0.15 * std::sin(14 * time), 0, 0}; }, Vec3{5, 0, 8});
    EXPECT_THAT(kinds(), ElementsAre("agent_jittering"));
}

TEST_F(CheckRecording, Overlapping) {
    add("one", walk({{5, 0, -8}, {5, 0, 8}}));
    add("two", walk({{5, 0, 8}, {5, 0, -8}}));
    ASSERT_THAT(kinds(), ElementsAre("agents_overlap"));
    EXPECT_THAT(message(), AllOf(HasSubstr("one"), HasSubstr("two")));
}

TEST_F(CheckRecording, ALongWayRound) {
    add("tourist", walk({{2, 0, -8}, {2, 0, 8}, {8, 0, 8}, {8, 0, -8}}), Vec3{8, 0, -8});
    ASSERT_THAT(kinds(), ElementsAre("agent_detour"));
    // The walk ends where it comes within 1.5 m of its goal.
    EXPECT_THAT(last.at("limit").get<double>(), AllOf(testing::Ge(6), testing::Le(std::hypot(6, 1.5))));
}

TEST_F(CheckRecording, CentimetresAreNamedAndThenFit) {
    add("guard", [](double time) { return 100.0 * walk({{-8, 0, -8}, {-8, 0, 8}, {8, 0, 8}, {8, 0, -8}})(time); });
    ASSERT_THAT(kinds(), ElementsAre("recording_off_level"));
    EXPECT_THAT(message(), HasSubstr("0.01"));
    EXPECT_THAT(kinds("level.obj --recording run.csv --recording-scale 0.01"), IsEmpty());
}

TEST_F(CheckRecording, TheUnityRecorderWritesWhatIsRead) {
    if (run("--version", "command -v mcs >/dev/null").exit_code != 0) GTEST_SKIP() << "Mono's mcs is not installed";
    for (const char* version : {"UNITY_2022_2_OR_NEWER", "UNITY_2020_3"}) {
        const ProgramRun game = run(
            "--version", fmt::format("mcs -warnaserror -define:{0} -out:game.exe '{1}/tests/recorders/UnityStubs.cs' "
                                     "'{1}/assets/recorders/NavscopeRecorder.cs' && mono game.exe",
                                     version, NAVSCOPE_SOURCE_DIR));
        ASSERT_EQ(game.exit_code, 0) << game.errors;
        ASSERT_THAT(kinds("level.obj --recording navscope.csv"), ElementsAre("agent_no_path"));
        EXPECT_THAT(last.at("agent").get<std::string>(), testing::StartsWith("Guard, \"A\" "));
    }
}

}  // namespace
}  // namespace navscope
