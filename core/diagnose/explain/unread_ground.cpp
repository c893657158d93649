#include "core/diagnose/explain/unread_ground.h"

#include <string>

#include <fmt/format.h>

namespace navscope {

void allow_for_unread_ground(const DiagnosisContext& context, Reason absence, Cause& cause) {
    const UnreadPart* unread = context.unread_ground();
    if (unread == nullptr) return;
    if (cause.reason == Reason::stale_mesh)
        cause = {absence, "The game's mesh leaves this ground out, and nothing that was read is in the way.", cause.at};
    const std::string doubt = fmt::format(R"( "{}" was not read, and may be the cause.)", unread->name);
    if (cause.reason == absence && !cause.message.ends_with(doubt)) cause.message += doubt;
}

}  // namespace navscope
