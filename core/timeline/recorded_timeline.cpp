#include "core/timeline/recorded_timeline.h"

#include <algorithm>
#include <iterator>

namespace navscope {

std::uint32_t RecordedTimeline::length() const {
    return static_cast<std::uint32_t>(motion_.rows.back().tick);
}

std::uint32_t RecordedTimeline::step_towards(std::uint32_t tick) {
    return std::min(tick, length());
}

Frame RecordedTimeline::stored_frame(std::int32_t tick) const {
    Frame frame{.tick = static_cast<std::uint32_t>(tick)};
    for (const MotionRow& row : std::ranges::equal_range(motion_.rows, tick, {}, &MotionRow::tick))
        add_to_frame(row, frame);
    return frame;
}

std::shared_ptr<const Frame> RecordedTimeline::frame_at(std::uint32_t tick, const DetailRequest& /*detail*/) {
    tick = step_towards(tick);
    const auto later = std::ranges::upper_bound(motion_.rows, static_cast<std::int32_t>(tick), {}, &MotionRow::tick);
    Frame frame = stored_frame(std::prev(later)->tick);
    const Frame next = frame.tick < tick ? stored_frame(later->tick) : Frame{};
    const auto move_towards = [&](Vec3& position, const Vec3& target) {
        position += (target - position) * (static_cast<double>(tick - frame.tick) / (next.tick - frame.tick));
    };
    for (FrameAgent& agent : frame.agents) {
        static_cast<ActorLabel&>(agent) = names_.of(agent.id);
        if (const FrameAgent* moved = next.agent(agent.id)) move_towards(agent.position, moved->position);
    }
    for (FrameObstacle& pose : frame.obstacles) {
        pose.name = names_.of(pose.id).name;
        if (const FrameObstacle* moved = next.obstacle(pose.id))
            move_towards(pose.obstacle.centre, moved->obstacle.centre);
    }
    frame.tick = tick;
    return std::make_shared<const Frame>(std::move(frame));
}

}  // namespace navscope
