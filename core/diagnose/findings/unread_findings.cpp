#include "core/diagnose/findings/checks.h"

namespace navscope {

void check_unread_parts(const CheckInput& input, Findings& findings) {
    for (const UnreadPart& unread : input.context.request.scenes.front().scene->unread) {
        findings.push_back({.kind = "not_read",
                            .severity = Severity::warning,
                            .message = unread.message,
                            .culprit = Culprit{unread.name},
                            .weight = unread.affects_ground ? 1.0 : 0.0,
                            .has_place = false});
        if (unread.affects_ground && !input.context.is_baked())
            findings.back().message += " Until then, floating and missing mesh are not reported.";
    }
}

}  // namespace navscope
