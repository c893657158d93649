#pragma once

#include "core/io/text/json_fields.h"
#include "core/project/project.h"

namespace navscope {

/// Reads a project file's object rules, areas and items, and gives the items their ids.
void read_markup(JsonFields& fields, Project& project);

}  // namespace navscope
