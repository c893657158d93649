#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

#include "core/timeline/timeline.h"

namespace navscope {

/// One actor on one tick, in whole numbers: millimetres, centimetres a second and tenths of a degree. Run files hold
/// these members in this order, so a change needs a new version of that format.
struct MotionRow {
    /// Each stored tick has one row of the kind `frame`, whose position is the marker.
    enum class Kind : std::int32_t { frame, agent, obstacle };  // NOLINT(performance-enum-size)

    std::int32_t tick = 0;
    Kind kind = Kind::frame;
    ActorId id = 0;
    std::array<std::int32_t, 3> position{};
    std::array<std::int32_t, 2> velocity{};
    /// An agent's facing, from +X towards +Z, or an obstacle's yaw.
    std::int32_t angle = 0;
    /// An agent's avoidance radius and collider radius, a box's size, or another shape's radius and height.
    std::array<std::int32_t, 3> size{};
    /// The code of an agent's state or of an obstacle's shape.
    std::int32_t state = 0;
    /// 1 when there is a marker, the agent has a goal or the obstacle has a hole.
    /// Plus 2 when the agent follows the ground or the obstacle carves.
    std::int32_t flags = 0;
    std::array<std::int32_t, 3> goal{};
    /// The codes of the result of the agent's last search.
    std::int32_t status = 0;
    std::int32_t reason = 0;
    /// Negative when it is not known.
    std::int32_t top_speed = 0;

    /// Rows are sorted by this.
    [[nodiscard]] auto order() const { return std::tuple(tick, kind, id); }
    bool operator==(const MotionRow&) const = default;
};

/// What happened in a run, in a form that does not depend on the simulation that produced it.
struct RecordedMotion {
    static constexpr std::size_t most_rows = 1'000'000;

    /// Unless there are none, they include the run's first and last ticks.
    std::vector<MotionRow> rows;

    [[nodiscard]] bool empty() const { return rows.empty(); }
    /// The largest number of ticks between two stored frames.
    [[nodiscard]] std::uint32_t interval() const;
    bool operator==(const RecordedMotion&) const = default;
};

/// Whether the rows are sorted, start on tick 0, have a frame for each actor, and hold only known codes and no negative
/// size.
[[nodiscard]] bool is_valid(const RecordedMotion& motion);

/// Adds what a row of a valid motion holds to a frame. An actor gets no name.
void add_to_frame(const MotionRow& row, Frame& frame);

/// Collects the frames of a run. Whenever they exceed `most_rows` it drops every second one, but it keeps the first
/// and the last. If even those two are too large, the motion is empty.
class MotionRecorder {
public:
    explicit MotionRecorder(std::uint32_t last_tick, std::size_t most_rows = RecordedMotion::most_rows)
        : last_tick_(last_tick), most_rows_(most_rows) {}

    [[nodiscard]] bool wants(std::uint32_t tick) const { return tick % interval_ == 0 || tick == last_tick_; }
    /// Frames must come in the order of their ticks. One that is not wanted is ignored.
    void add(const Frame& frame);
    [[nodiscard]] RecordedMotion finish();

private:
    std::uint32_t last_tick_;
    std::size_t most_rows_;
    std::uint32_t interval_ = 1;
    RecordedMotion motion_;
};

}  // namespace navscope
