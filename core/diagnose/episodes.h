#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "core/timeline/timeline.h"

namespace navscope {

/// One agent's trouble with walking.
struct Episode {
    enum class Symptom : std::uint8_t { stuck, circling, jittering, floating };
    static constexpr std::size_t symptom_count = 4;

    Symptom symptom = Symptom::stuck;
    ActorId agent = 0;
    Vec3 at{0};
    /// The seconds for which the symptom has lasted. For `floating`, the height above the mesh in metres, which is
    /// negative below it.
    double amount = 0;
};

/// Finds agents that are stuck, circle, jitter or float. It reads only frames, so it works on any timeline. Each
/// symptom of an agent is reported once.
class EpisodeFinder {
public:
    /// In metres.
    static constexpr double most_float = 0.15;

    /// Call with rising ticks, several times a second. Returns the episodes that are certain at this tick.
    [[nodiscard]] std::vector<Episode> observe(Timeline& timeline, const Frame& frame);
    /// Returns the episodes that only the last frame can confirm: a queue that cleared before it was not a jam.
    [[nodiscard]] std::vector<Episode> finish(const Frame& last) const;

private:
    struct Track {
        /// Where the agent was when its path was last measured, and the least that has been left of that path.
        Vec3 anchor{0};
        std::optional<Vec3> goal;
        double least_left = infinity;
        /// The farthest that it has been from the mesh, upwards.
        double height = 0;
        Vec3 highest_at{0};
        /// By symptom: seconds, and whether it has been reported.
        std::array<double, Episode::symptom_count> spent{};
        std::array<bool, Episode::symptom_count> reported{};
    };

    [[nodiscard]] static bool has_got_nearer(const Frame& frame, const FrameAgent& agent, Track& track);
    [[nodiscard]] bool has_reached_its_group(const Track& track, double agent_radius) const;

    std::map<ActorId, Track> tracks_;
    std::uint32_t last_tick_ = 0;
};

}  // namespace navscope
