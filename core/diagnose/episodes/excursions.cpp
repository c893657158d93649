#include <algorithm>
#include <cmath>
#include <optional>

#include "core/diagnose/episodes/agent_memories.h"
#include "core/diagnose/episodes/find_episodes.h"
#include "core/diagnose/explain/explain_point.h"
#include "core/mesh/locate.h"
#include "core/search/path_finder.h"

namespace navscope {
namespace {

/// In seconds. A shorter time off the mesh is a jump or a fall.
constexpr double shortest_excursion = 1;
constexpr double shortest_return = 0.5;

/// Where an agent is, against the mesh.
struct Footing {
    /// The nearest point, if the agent is over the mesh or within its radius of it.
    std::optional<MeshPoint> ground;
    std::optional<Episode::Symptom> fault;
    double distance = 0;
};

Footing footing_of(const DiagnosisContext& context, const FrameAgent& agent, bool is_recorded, PolygonId last) {
    const NavMesh& mesh = *context.mesh;
    const Vec3& feet = agent.position;
    const double tolerance =
        is_recorded ? std::max(context.agent().step_height, agent.height / 8) : most_simulated_float;
    if (last.valid() && mesh.contains(last, plan(feet))) {
        const Vec3 ground = mesh.on_ground(last, plan(feet));
        if (std::abs(feet.y - ground.y) <= tolerance) return {MeshPoint{last, ground}};
    }
    std::optional<MeshPoint> nearest = nearest_point(mesh, feet, 2 * tolerance);
    if (!nearest) nearest = nearest_point(mesh, feet, infinity);
    if (!nearest) return {{}, Episode::Symptom::off_mesh, infinity};
    const double height = feet.y - nearest->point.y;
    // The game's mesh may follow the ground more closely than this one does, or less.
    const auto is_on_level = [&] {
        return is_recorded && context.has_scene() && context.faces.ground_near(feet, tolerance);
    };
    const bool is_beside =
        glm::distance(plan(feet), plan(nearest->point)) > std::max(context.agent().radius, tolerance);
    if (is_beside || (std::abs(height) > agent.height / 2 && is_on_level()))
        return {{}, Episode::Symptom::off_mesh, glm::distance(feet, nearest->point)};
    if (std::abs(height) <= tolerance || is_on_level()) return {nearest};
    return {nearest, Episode::Symptom::floating, height};
}

bool is_over_a_link(const NavMesh& mesh, const Vec3& from, const Vec3& to, double reach) {
    const auto is_near = [&](const std::array<Vec3, 2>& end, const Vec3& point) {
        return glm::distance(glm::mix(end[0], end[1], nearest_fraction(plan(end[0]), plan(end[1]), plan(point))),
                             point) < reach;
    };
    return std::ranges::any_of(mesh.link_table().lanes, [&](const Lane& lane) {
        return is_near(lane.take_off, from) && is_near(lane.landing, to);
    });
}

class ExcursionFinder final : public EpisodeFinder {
public:
    explicit ExcursionFinder(const ContextOfAgent& context_of) : context_of_(&context_of) {}

    void observe(const Frame& frame, Episodes& found) override {
        const auto see = [&](const FrameAgent& agent, Excursion& it) {
            const bool is_excused =
                agent.follows_ground || agent.state == AgentState::crossing_link || agent.state == AgentState::no_path;
            if (is_excused) it.last.reset();
            if (it.episode && frame.tick > it.episode->last_tick + in_ticks(shortest_return)) close(it, found);
            if (is_excused) return;
            if (it.last != agent.position) {
                step(frame, agent, it);
            } else if (it.episode && it.footing.fault) {
                it.episode->last_tick = frame.tick;
            }
        };
        agents_.follow(frame, see, [&](Excursion& it) { close(it, found); });
    }

    void finish(const Frame& /*last*/, Episodes& found) override {
        agents_.forget_all([&](Excursion& it) { close(it, found); });
    }

private:
    struct Excursion {
        std::optional<Vec3> last;
        std::uint32_t moved_on = 0;
        const DiagnosisContext* context = nullptr;
        Footing footing;
        std::optional<Episode> episode;
        /// The last place on the mesh before the episode, and the first after it.
        Vec3 left_at{infinity};
        Vec3 back_at{infinity};
    };

    /// A line between two samples may cut a corner that the agent walked round, and a teleport goes through anything.
    [[nodiscard]] std::optional<FaceHit> wall_between(const Excursion& it, const Footing& footing,
                                                      const FrameAgent& agent, double seconds) {
        constexpr double least_wall_slope = 60;
        const DiagnosisContext& context = *it.context;
        const Vec3 from = it.last.value_or(agent.position);
        const bool is_on_mesh = footing.ground && it.footing.ground;
        const double longest = 1.5 * std::min(agent.top_speed, 10.0) * seconds + agent.collider_radius;
        if (!context.has_scene() || from == agent.position || glm::distance(from, agent.position) > 2 * longest ||
            (is_on_mesh && footing.ground->polygon == it.footing.ground->polygon))
            return std::nullopt;
        const Vec3 waist{0, agent.height / 2, 0};
        const std::optional<FaceHit> hit = context.faces.between(from + waist, agent.position + waist);
        if (!hit || std::abs(hit->face.slope_degrees() - 90) > 90 - least_wall_slope) return std::nullopt;
        if (!is_on_mesh) return hit;
        const Path& round =
            finder_.find(*context.mesh, {.start = it.footing.ground->point, .goal = footing.ground->point});
        return round.status == PathStatus::complete && plan_length_of(round.corners) <= longest ? std::nullopt : hit;
    }

    void step(const Frame& frame, const FrameAgent& agent, Excursion& it) {
        if (it.context == nullptr) it.context = &(*context_of_)(agent);
        const DiagnosisContext& context = *it.context;
        const Footing footing =
            footing_of(context, agent, frame.is_recorded, it.footing.ground.value_or(MeshPoint{}).polygon);
        const std::optional<FaceHit> wall =
            frame.is_recorded ? wall_between(it, footing, agent, (frame.tick - it.moved_on) * tick_seconds)
                              : std::nullopt;
        if (footing.fault || wall) {
            if (!it.episode) {
                it.episode = {footing.fault.value_or(Episode::Symptom::off_mesh), agent, frame.tick, frame.tick,
                              agent.position};
                it.left_at = it.last.value_or(Vec3{infinity});
            }
            Episode& episode = *it.episode;
            episode.last_tick = frame.tick;
            it.back_at = agent.position;
            if (episode.symptom != Episode::Symptom::in_wall && wall) {
                episode.symptom = Episode::Symptom::in_wall;
                episode.at = wall->point - Vec3{0, agent.height / 2, 0};
                episode.culprit = context.culprit(wall->face.part);
            } else if (episode.symptom != Episode::Symptom::in_wall &&
                       std::abs(footing.distance) > std::abs(episode.measured)) {
                episode.symptom = footing.fault.value_or(episode.symptom);
                episode.at = agent.position;
                episode.measured = footing.distance;
            }
        }
        it.footing = footing;
        it.last = agent.position;
        it.moved_on = frame.tick;
    }

    static void close(Excursion& it, Episodes& found) {
        if (!it.episode) return;
        Episode episode = *std::exchange(it.episode, std::nullopt);
        const DiagnosisContext& context = *it.context;
        if (episode.symptom != Episode::Symptom::in_wall && episode.seconds() < shortest_excursion) return;
        if (is_over_a_link(*context.mesh, it.left_at, it.back_at, 2 * (Link::reach + episode.agent.collider_radius)))
            return;
        const std::optional<PartId> solid =
            episode.symptom == Episode::Symptom::off_mesh && context.has_scene()
                ? enclosing_solid(context, episode.at + Vec3{0, episode.agent.height / 2, 0})
                : std::nullopt;
        if (solid) {
            episode.symptom = Episode::Symptom::in_wall;
            episode.culprit = context.culprit(*solid);
        }
        found.push_back(std::move(episode));
    }

    const ContextOfAgent* context_of_;
    PathFinder finder_;
    AgentMemories<Excursion> agents_;
};

}  // namespace

std::unique_ptr<EpisodeFinder> make_excursion_finder(const ContextOfAgent& context_of) {
    return std::make_unique<ExcursionFinder>(context_of);
}

}  // namespace navscope
