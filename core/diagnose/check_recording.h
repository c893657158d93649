#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/diagnose/episodes/find_episodes.h"
#include "core/diagnose/explain/explain_route.h"
#include "core/diagnose/finding.h"
#include "core/timeline/game_timeline.h"
#include "core/timeline/recording_space.h"

namespace navscope {

struct RecordingReport {
    /// One for each episode in the order of their times, after one about how the recording lies on the level, if that
    /// is wrong.
    std::vector<Finding> findings;
    HeatMap heat;
    /// The units and axes with which it would lie on the level.
    std::optional<RecordingSpace> better_space;
};

[[nodiscard]] RecordedTypes recorded_types(const Project& project, std::size_t type_in_use);

/// Finds what went wrong for a game's agents, and asks the mesh and the level why. It keeps the bakes and explanations
/// that it has needed, for further recordings of the same level. Use it from one thread at a time.
class RecordingChecker {
public:
    /// The context must outlast this.
    RecordingChecker(const DiagnosisContext& context, Executor& executor) : context_(&context), executor_(&executor) {}

    /// `name` is for the findings, and `space` is what the recording was read with. Fails only when cancelled.
    [[nodiscard]] Result<RecordingReport> check(const std::shared_ptr<const GameRecording>& recording,
                                                const std::string& name, const RecordingSpace& space,
                                                Progress* progress = nullptr);

private:
    [[nodiscard]] const DiagnosisContext& context_of(const FrameAgent& agent);
    /// Null when too many have been asked for. Each takes a few bakes.
    [[nodiscard]] const RouteAnswer* route_answer(const DiagnosisContext& context, const Vec3& from, const Vec3& to,
                                                  bool is_cut_off);
    void explain(const Episode& episode, Timeline& timeline, Finding& finding);
    void explain_no_path(const Episode& episode, Finding& finding);
    void explain_long_walk(const Episode& episode, Finding& finding);

    const DiagnosisContext* context_;
    Executor* executor_;
    Progress* progress_ = nullptr;
    /// By agent type, and by the rough places of the ends.
    std::map<std::array<std::int64_t, 8>, RouteAnswer> answers_;
};

}  // namespace navscope
