#include <array>

#include "core/crowd/locomotion.h"
#include "core/crowd/motion/motion.h"
#include "core/crowd/state.h"
#include "core/crowd/timed.h"
#include "core/crowd/traffic/take_offs.h"
#include "core/crowd/traffic/turns.h"

namespace navscope {
namespace {

class OwnLocomotion final : public Locomotion {
public:
    void step(CrowdState& state, std::span<const std::size_t> to_carve, Executor& executor, TickTimes& times) override {
        const TickView view = state.view();
        plan_and_carve(state, view, to_carve, executor, times);
        timed(times.moving, [&] {
            passages_.follow(view, state.agents);
            places_.update(state.agents, state.gatherings, view);
            if (view.tick % crowd_parameters.ticks_between_rounds == 0) turns_.run_round(state.agents, view);
            take_off_where_clear(state.agents, view);
            motion_.step(state.agents, view, executor);
        });
        timed(times.carving, [&] { state.follow_meshes(view); });
    }

    [[nodiscard]] bool can_rewind() const override { return true; }
    void forget_run() override { planner_.forget_searches(); }

    [[nodiscard]] AgentPath path_of(const CrowdState& state, std::size_t index) const override {
        const Agent& agent = state.agents[index];
        if (!agent.location.polygon.valid() || agent.is_at_rest()) return {};
        const Corridor& corridor = agent.is_under_way() ? agent.route() : agent.trip.corridor;
        return {corridor.polygons(), corridor.all_corners(state.grounds[agent.type].mesh(), agent.location.point)};
    }

    [[nodiscard]] std::vector<AvoidanceDetail> avoidance_details(const CrowdState& state,
                                                                 std::span<const std::size_t> agents) const override {
        return Motion::avoidance_details(state.agents, agents, state.view());
    }

private:
    /// Searches read the meshes as they stand while the carvers make the next ones.
    void plan_and_carve(CrowdState& state, const TickView& view, std::span<const std::size_t> to_carve,
                        Executor& executor, TickTimes& times) {
        bool has_requests = false;
        timed(times.planning, [&] {
            has_requests = planner_.prepare({&state.planning, state.agents, &view, state.settings.planning});
        });
        std::array<double, Planner::job_count> spent{};
        const auto job = [&](std::size_t index) {
            if (index > 0) return timed(spent[index - 1], [&] { planner_.work(index - 1); });
            for (const std::size_t type : to_carve) timed(times.carving, [&] { state.grounds[type].carve(); });
        };
        SerialExecutor here;
        (has_requests && state.settings.planning.worker_threads ? executor : here)
            .run(has_requests ? Planner::job_count + 1 : 1, job);
        timed(times.planning, [&] { planner_.deliver(); });
        for (const double milliseconds : spent) times.planning += milliseconds;
    }

    Planner planner_;
    Passages passages_;
    ArrivalPlaces places_{passages_};
    Turns turns_{passages_, places_};
    Motion motion_;
};

}  // namespace

std::unique_ptr<Locomotion> make_own_locomotion() {
    return std::make_unique<OwnLocomotion>();
}

}  // namespace navscope
