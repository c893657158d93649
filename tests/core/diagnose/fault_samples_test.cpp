#include <gmock/gmock.h>

#include "core/crowd/crowd.h"
#include "core/diagnose/check_level.h"
#include "core/io/file.h"
#include "core/io/open.h"
#include "core/io/project/project_text.h"
#include "core/io/samples.h"
#include "core/project/derive.h"
#include "tests/support/contexts.h"
#include "tests/support/results.h"

namespace navscope {
namespace {

constexpr const char* assets_folder = NAVSCOPE_SOURCE_DIR "/assets";

Project sample_named(const std::string& name) {
    return value_of(open_project(std::filesystem::path(assets_folder) / (name + ".navscope.json")));
}

/// Warnings and errors, with their fixes.
std::vector<Finding> faults_in(const Project& project) {
    const DiagnosisContext context = context_of(project, value_of(load_scene(project)));
    SerialExecutor executor;
    std::vector<Finding> findings = value_of(find_faults(context, 1, executor)).findings;
    std::erase_if(findings, [](const Finding& finding) { return finding.severity == Severity::note; });
    EXPECT_TRUE(find_fixes(context, 1, findings, executor));
    return findings;
}

std::set<AgentState> states_within(const Project& project, int seconds) {
    const DiagnosisContext context = context_of(project, value_of(load_scene(project)));
    const MakeLocomotion engine = engine_crowd_for(project.bake);
    Crowd crowd({{context.baked.mesh, context.agent(), context.costs, 1}}, scenario_of(project),
                engine != nullptr ? engine : make_own_locomotion);
    SerialExecutor executor;
    std::set<AgentState> states;
    for (int tick = 0; tick < seconds * ticks_per_second; ++tick) {
        crowd.step(executor);
        for (std::size_t agent = 0; agent < crowd.agent_count(); ++agent) states.insert(crowd.pose(agent).state);
    }
    return states;
}

struct SampleCase {
    std::string name;
    /// Kinds of finding, in the order in which they come to the top.
    std::vector<std::string> cured;
    /// What a viewer sees of the fault, if agents have a state for it.
    std::optional<AgentState> symptom;
};

std::vector<SampleCase> sample_cases() {
    return {{"engine_door", {"mesh_missing"}, AgentState::no_path},
            {"goal_off_mesh", {"agent_no_path"}, AgentState::no_path},
            {"wide_collider", {"collider_too_wide"}, AgentState::scraping},
            {"long_way_round", {"detour", "detour"}},
            {"circling", {"agent_circling"}, AgentState::circling},
            {"crowd_jam", {"avoidance_too_wide", "agent_stuck"}, AgentState::blocked},
            {"floating", {"coarse_heights", "agent_floats"}},
            {"no_way_back", {"link_off_mesh", "agent_no_path"}, AgentState::no_path},
            {"frame_spikes", {"planning_spikes", "too_much_carving"}}};
}

TEST(FaultSamples, EachShowsItsFaultAndIsCuredByTheFixesOffered) {
    for (const SampleCase& sample : sample_cases()) {
        SCOPED_TRACE(sample.name);
        Project project = sample_named("faults/" + sample.name);
        if (sample.symptom) {
            EXPECT_THAT(states_within(project, 15), testing::Contains(*sample.symptom));
        }
        std::vector<std::string> cured;
        for (std::vector<Finding> left = faults_in(project); !left.empty(); left = faults_in(project)) {
            ASSERT_LT(cured.size(), sample.cured.size()) << left.front().message;
            ASSERT_TRUE(left.front().fix) << left.front().message;
            apply_fix(left.front().fix.value_or(Fix{}), project, 0);
            cured.push_back(left.front().kind);
        }
        EXPECT_EQ(cured, sample.cured);
        if (sample.symptom) {
            EXPECT_THAT(states_within(project, 15), testing::Not(testing::Contains(*sample.symptom)));
        }
    }
}

TEST(FaultSamples, TheCatalogueListsEveryOneAndEachIsAsASaveWouldWriteIt) {
    const std::filesystem::path folder = std::filesystem::path(assets_folder) / "faults";
    std::set<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() == ".json") files.insert(entry.path());
    }
    EXPECT_EQ(files.size(), sample_cases().size());
    for (const FaultSample& sample : fault_samples()) {
        const std::filesystem::path file = folder / sample.file().filename();
        ASSERT_EQ(files.erase(file), 1U) << file;
        EXPECT_EQ(value_of(project_text(value_of(open_project(file)), folder)), value_of(read_bytes(file)));
    }
    EXPECT_THAT(files, testing::IsEmpty());
}

TEST(FaultSamples, TheCourtyardIsNotOne) {
    for (const Finding& finding : faults_in(sample_named("courtyard"))) ADD_FAILURE() << finding.message;
    for (const Finding& finding :
         faults_in(value_of(open_project(std::filesystem::path(assets_folder) / "courtyard.obj"))))
        ADD_FAILURE() << finding.message;
}

}  // namespace
}  // namespace navscope
