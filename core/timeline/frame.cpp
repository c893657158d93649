#include "core/timeline/frame.h"

#include <algorithm>

namespace navscope {
namespace {

template <class Actor>
const Actor* actor_with_id(const std::vector<Actor>& actors, ActorId id) {
    const auto found = std::ranges::lower_bound(actors, id, {}, &Actor::id);
    return found != actors.end() && found->id == id ? &*found : nullptr;
}

template <class Detail>
const Detail& detail_or_empty(const std::map<ActorId, Detail>& details, ActorId id) {
    static const Detail empty;
    const auto found = details.find(id);
    return found != details.end() ? found->second : empty;
}

}  // namespace

const FrameAgent* Frame::agent(ActorId id) const {
    return actor_with_id(agents, id);
}

const FrameObstacle* Frame::obstacle(ActorId id) const {
    return actor_with_id(obstacles, id);
}

const AgentPath& Frame::path_of(ActorId id) const {
    return detail_or_empty(paths, id);
}

const AvoidanceDetail& Frame::avoidance_of(ActorId id) const {
    return detail_or_empty(avoidance, id);
}

std::string short_name(const Frame& frame, ActorId id) {
    std::string name;
    if (const FrameAgent* agent = frame.agent(id)) name = agent->name;
    if (const FrameObstacle* obstacle = frame.obstacle(id)) name = obstacle->name;
    // The sentence has the word already.
    for (const std::string_view kind : {"Agent ", "Obstacle "}) {
        if (name.starts_with(kind)) name.erase(0, kind.size());
    }
    return name.empty() ? std::to_string(id) : name;
}

std::string agent_name(const FrameAgent& agent) {
    return agent.name.empty() ? "agent " + std::to_string(agent.id) : agent.name;
}

std::string describe_state(const Frame& frame, const FrameAgent& agent) {
    if (frame.is_recorded && agent.state == AgentState::blocked) return "standing short of its goal";
    return state_in_words(agent, frame.avoidance_of(agent.id), [&](ActorId id) { return short_name(frame, id); });
}

}  // namespace navscope
