// The keys of obstacles, agents and crowd settings, which project files and run files share. An item's name and its
// unknown keys are left to the caller.
#pragma once

#include "core/io/text/json_fields.h"
#include "core/io/text/json_members.h"

namespace navscope {

void read_entry(JsonFields& fields, NamedObstacle& named);
void read_entry(JsonFields& fields, NamedAgent& agent);
void read_entry(JsonFields& fields, CrowdSettings& settings);

void write_entry(const NamedObstacle& named, JsonMembers& members);
void write_entry(const NamedAgent& agent, JsonMembers& members);
void write_entry(const CrowdSettings& settings, JsonMembers& members);

}  // namespace navscope
