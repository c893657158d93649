#pragma once

#include "core/diagnose/context.h"

namespace navscope {

/// Where part of the level was not read, a cause that is found by the absence of something is not certain. Says so in
/// its message, and puts `absence` in place of a stale mesh.
void allow_for_unread_ground(const DiagnosisContext& context, Reason absence, Cause& cause);

}  // namespace navscope
