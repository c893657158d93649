#include "app/viewer/model/parts.h"

#include "app/viewer/model/document/document.h"
#include "app/viewer/model/items/entities.h"
#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/jobs/live_recording.h"

namespace navscope::viewer {

const Project& Parts::project() const {
    return document.project();
}

const AgentType& Parts::agent() const {
    return project().agent_types[meshes.agent_type()].agent;
}

const Frame& Parts::frame() const {
    return crowd.frame();
}

const std::shared_ptr<const NavMesh>& Parts::mesh() const {
    return crowd.carved().mesh;
}

std::span<const Storey> Parts::storeys() const {
    return meshes.bake() != nullptr ? std::span(meshes.bake()->storeys) : std::span<const Storey>();
}

std::string Parts::name_of(Entity entity) const {
    if (entity.kind == Entity::Kind::object || entity.number < first_recorded_id)
        return name_of_entity(project(), *level, entity);
    const std::size_t number = entity.number - first_recorded_id;
    const GameRecording* const played = recording.recording().get();
    return played != nullptr && number < played->tracks.size() ? played->tracks[number].name : "";
}

}  // namespace navscope::viewer
