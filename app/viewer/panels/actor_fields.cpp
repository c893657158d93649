// The part of item_fields.h that is about obstacles and agents.
#include "app/viewer/panels/field_rows.h"
#include "app/viewer/panels/item_fields.h"

namespace navscope::viewer {

const char* edit_fields(Workspace& workspace, NamedObstacle& named) {
    Rows rows{workspace.controls};
    rows.point("Centre", "The middle of the obstacle.", named.obstacle.centre);
    return rows.changed;
}

const char* edit_fields(Workspace& workspace, NamedAgent& agent) {
    Rows rows{workspace.controls};
    rows.point("Position", "Where the agent starts.", agent.position);
    return rows.changed;
}

}  // namespace navscope::viewer
