#include "app/viewer/model/jobs/live_crowd.h"

#include <algorithm>
#include <utility>

#include "core/project/derive.h"
#include "core/project/edits.h"

namespace navscope::viewer {
namespace {

constexpr std::chrono::milliseconds ticking_slice{20};
/// A longer frame than this, in seconds, is not made up for.
constexpr double longest_frame = 0.25;

}  // namespace

void LiveCrowd::open(std::optional<SavedRun> saved) {
    stop();
    playing_ = false;
    waiting_ = std::move(saved);
    saved_snap_ = waiting_ ? std::optional(waiting_->snap) : std::nullopt;
}

bool LiveCrowd::update(const Project& project, bool edited, Ground ground, const CrowdRequests& requests) {
    const auto situation = [this] { return std::tuple(run_.has_value(), playing_, seeking_); };
    const auto before = situation();
    const std::uint32_t tick_before = tick();
    ground.snap = saved_snap_.value_or(ground.snap);
    edits_owed_ |= edited;

    // Agents exclude areas by number, so the numbers must mean the same throughout.
    if (run_ &&
        (requests.reset || crowd()->ground() != ground || (edited && area_names(project) != area_names(first_))))
        stop();
    if (requests.reset) playing_ = false;
    if (!ground.mesh) return situation() != before;
    if (waiting_) start_saved(ground);
    take_requests(requests);
    const bool taking_edits = run_ && edits_owed_ && !seeking_;
    if (taking_edits) take_edits(project);
    if (!run_ && (playing_ || seeking_.value_or(0) > 0)) start(project, ground);
    if (!run_) {
        seeking_.reset();
        return situation() != before;
    }

    advance();
    if (edited || taking_edits || tick() != tick_before || situation() != before) stage(project);
    return situation() != before || seeking_ || requests.seek || (edits_owed_ && !edited);
}

void LiveCrowd::start(const Project& project, const Ground& ground) {
    first_ = project;
    followed_ = scenario_of(project);
    edits_owed_ = false;
    run_.emplace(ground, Recording{followed_});
    stage(project);
    note_end();
}

void LiveCrowd::start_saved(const Ground& ground) {
    const SavedRun saved = *std::exchange(waiting_, std::nullopt);
    warning_ = level_change_words(saved, *ground.mesh);
    first_ = saved.project;
    followed_ = scenario_of(edited_project(saved));
    run_.emplace(ground, recording_of(saved));
    end_hash_ = saved.hash;
    comparing_ = true;
    note_end();
}

void LiveCrowd::stop() {
    run_.reset();
    first_ = staged_ = {};
    followed_ = {};
    seeking_.reset();
    comparing_ = false;
    same_as_saved_.reset();
}

void LiveCrowd::take_edits(const Project& project) {
    edits_owed_ = false;
    Scenario scenario = scenario_of(project);
    const std::vector<CrowdInput> inputs = changes_between(followed_, scenario);
    followed_ = std::move(scenario);
    if (inputs.empty()) return;
    if (tick() == 0) {
        stop();
        return;
    }
    run_->edit(inputs);
    comparing_ = false;
    same_as_saved_.reset();
    note_end();
}

void LiveCrowd::take_requests(const CrowdRequests& requests) {
    speed_ = requests.speed.value_or(speed_);
    if (requests.seek) {
        seeking_ = std::min(*requests.seek, most_ticks);
        playing_ = false;
    }
    if (requests.playing && std::exchange(playing_, *requests.playing) != playing_) {
        clock_ = Clock::now();
        ticks_owed_ = 1;
    }
}

void LiveCrowd::advance() {
    const Clock::time_point began = Clock::now();
    const double elapsed = std::chrono::duration<double>(began - std::exchange(clock_, began)).count();
    const auto has_time = [&] { return Clock::now() - began < ticking_slice; };
    if (seeking_) {
        bool there = false;
        do {
            there = run_->seek(*seeking_, *executor_, 1);
            note_end();
        } while (!there && has_time());
        if (there) seeking_.reset();
        return;
    }
    if (!playing_) return;
    ticks_owed_ += std::min(elapsed, longest_frame) * speed_ * ticks_per_second;
    while (playing_ && ticks_owed_ >= 1 && has_time()) {
        playing_ = tick() < most_ticks;
        if (playing_) run_->step(*executor_);
        ticks_owed_ -= 1;
        note_end();
    }
    // A crowd that cannot keep up runs slowly, rather than ever later.
    ticks_owed_ = std::min(ticks_owed_, 1.0);
}

void LiveCrowd::note_end() {
    if (tick() != length()) return;
    if (std::exchange(comparing_, false)) {
        same_as_saved_ = crowd()->hash() == end_hash_;
        playing_ = false;
    }
    end_hash_ = crowd()->hash();
}

void LiveCrowd::stage(const Project& project) {
    staged_ = project;
    std::size_t kept = 0;
    std::size_t walker = 0;
    // Both are in the order of their ids.
    for (NamedAgent& agent : staged_.agents) {
        while (walker < crowd()->agent_count() && crowd()->pose(walker).id < agent.id) ++walker;
        if (walker == crowd()->agent_count()) break;
        const AgentPose pose = crowd()->pose(walker);
        if (pose.id != agent.id) continue;
        agent.position = pose.position;
        if (NamedAgent& place = staged_.agents[kept++]; &place != &agent) place = std::move(agent);
        ++walker;
    }
    staged_.agents.resize(kept);

    staged_.obstacles.clear();
    for (const ObstaclePose& pose : crowd()->obstacles()) {
        if (const NamedObstacle* named = find_item(project.obstacles, pose.id))
            staged_.obstacles.emplace_back(*named).obstacle = pose.obstacle;
    }
    staged_.crowd = crowd()->settings();
}

double LiveCrowd::seconds_to_next_tick() const {
    if (!run_ || !playing_) return infinity;
    const double since = std::chrono::duration<double>(Clock::now() - clock_).count();
    return std::clamp((1 - ticks_owed_) / (speed_ * ticks_per_second) - since, 0.0, longest_frame / 2);
}

std::string LiveCrowd::take_warning() {
    return std::exchange(warning_, {});
}

SavedRun LiveCrowd::to_save(Project project, std::size_t agent_type) const {
    project.agents = first_.agents;
    project.obstacles = first_.obstacles;
    project.crowd = first_.crowd;
    const Ground& ground = crowd()->ground();
    return {.project = std::move(project),
            .agent_type = agent_type,
            .snap = ground.snap,
            .inputs = run_->recording().inputs,
            .length = length(),
            .mesh_hash = ground.mesh->hash(),
            .hash = end_hash_};
}

}  // namespace navscope::viewer
