#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "core/crowd/traffic/disc_set.h"
#include "core/crowd/traffic/passages.h"
#include "core/crowd/traffic/spots.h"
#include "core/search/path_finder.h"

namespace navscope {

/// The places round a goal for those of a group who have none yet.
struct Gathering {
    /// Agents of one group share a gathering when their paths end at one point and they are of one size.
    struct Key {
        std::uint32_t group = 0;
        std::array<double, 4> end_and_radius{};

        auto operator<=>(const Key&) const = default;
    };
    struct Place {
        MeshPoint at;
        /// How far it is from the far side, in metres.
        double depth = 0;
    };

    /// The far side is last.
    std::vector<Place> free_places;
    /// From the goal to the furthest of them, over the mesh.
    double reach = 0;
    /// There is not room for all. They take their places at once, so that those with none do not come nearer.
    bool is_too_small = false;
    /// When none was left: the tick on which it may be looked for again.
    std::uint32_t renew_on = 0;
};
using Gatherings = std::map<Gathering::Key, Gathering>;

[[nodiscard]] inline Disc disc_of(const Agent& agent, std::uint32_t index, const Vec3& foot, const TickView& view,
                                  double scale = 1) {
    return {foot, agent.radius() * scale, view.ground_of(agent).agent.height, index};
}

/// Gives each agent that nears its goal a place of its own there, and a corridor to it. Keeps its memory.
class ArrivalPlaces {
public:
    explicit ArrivalPlaces(Passages& passages) : passages_(&passages) {}

    /// Call it on every tick. The other calls use these agents and this view until the next.
    void update(std::span<Agent> agents, Gatherings& gatherings, const TickView& view);

    /// Whether a disc keeps clear of every other agent's place, of loose obstacles, and of agents that stand.
    [[nodiscard]] bool is_free(const Disc& disc, const MeshPoint& at) { return is_free(disc, at, Care::strict); }

    /// Whether either could as well have the other's place.
    [[nodiscard]] static bool are_interchangeable(const Agent& first, const Agent& second);
    /// Both must have places.
    void swap_places(Agent& first, Agent& second);

private:
    enum class Care : std::uint8_t {
        /// A goal is kept although an idle agent or a loose obstacle is on it.
        usual,
        strict,
        /// Strict, and neither in a passage nor where the agent has rested so far.
        out_of_the_way,
    };

    [[nodiscard]] std::uint32_t index_of(const Agent& agent) const {
        return static_cast<std::uint32_t>(&agent - agents_.data());
    }
    [[nodiscard]] const DiscSet& taken();
    [[nodiscard]] bool is_free(const Disc& disc, const MeshPoint& at, Care care);
    [[nodiscard]] bool is_abreast(const DiscSet& places, const Agent& agent, const MeshPoint& at);
    [[nodiscard]] double toll(const Agent& agent, const MeshPoint& from, const MeshPoint& to, Vec2 approach);
    [[nodiscard]] std::vector<Spot> free_spots(const Agent& agent, const MeshPoint& origin, std::size_t count,
                                               Vec2 approach, Care care);
    [[nodiscard]] std::span<const std::uint32_t> members_of(std::uint32_t group);
    [[nodiscard]] Gathering gather(const Agent& agent);
    [[nodiscard]] std::optional<Vec3> take_from(Gathering& gathering, const Agent& agent);

    void seek_place(Agent& agent, double distance_left, Gatherings& gatherings);
    void keep_place(Agent& agent);
    void take_place_near(Agent& agent, const MeshPoint& origin, Care care);
    void give_place(Agent& agent, const std::optional<Vec3>& place);
    void route_to_place(Agent& agent, const Vec3& place);

    Passages* passages_;
    std::span<Agent> agents_;
    const TickView* view_ = nullptr;
    /// These two are made when a tick first needs them.
    std::optional<DiscSet> taken_;
    /// The agents that have no place, by group.
    std::optional<std::vector<std::uint32_t>> unplaced_;

    SpotFinder spots_;
    SurfaceMover surface_;
    RayCaster rays_;
    PathFinder finder_;
};

}  // namespace navscope
