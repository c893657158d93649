#pragma once

#include <cstdint>
#include <map>

#include "core/timeline/frame.h"

namespace navscope {

/// What a finder remembers of each agent that is in the game.
template <class Memory>
class AgentMemories {
public:
    /// Calls `see(agent, memory)` for each agent of the frame, with a fresh memory for a new one, and `leave(memory)`
    /// for each that has gone.
    template <class See, class Leave>
    void follow(const Frame& frame, See see, Leave leave) {
        auto next = memories_.begin();
        const auto forget_before = [&](std::uint64_t id) {
            for (; next != memories_.end() && next->first < id; next = memories_.erase(next)) leave(next->second);
        };
        for (const FrameAgent& agent : frame.agents) {
            forget_before(agent.id);
            if (next == memories_.end() || next->first != agent.id)
                next = memories_.emplace_hint(next, agent.id, Memory{});
            see(agent, next->second);
            ++next;
        }
        forget_before(~std::uint64_t{0});
    }

    [[nodiscard]] Memory& of(ActorId id) { return memories_[id]; }

    template <class Leave>
    void forget_all(Leave leave) {
        follow({}, [](const FrameAgent& /*agent*/, Memory& /*memory*/) {}, leave);
    }

private:
    std::map<ActorId, Memory> memories_;
};

[[nodiscard]] constexpr std::uint32_t in_ticks(double seconds) {
    return static_cast<std::uint32_t>(seconds * ticks_per_second);
}

}  // namespace navscope
