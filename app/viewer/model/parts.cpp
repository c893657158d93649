#include "app/viewer/model/parts.h"

#include "app/viewer/model/document/document.h"
#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/model/jobs/live_meshes.h"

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

}  // namespace navscope::viewer
