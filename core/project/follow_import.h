#pragma once

#include "core/project/project.h"

namespace navscope {

/// A level's file brought the items and settings in `before`, and now brings those in `after`. Makes the same changes
/// to the project, matching entries by name. The user's own changes stay, except where the file changed the same thing.
void follow_import(const Project& before, const Project& after, Project& project);

}  // namespace navscope
