#pragma once

#include "core/diagnose/explain/answer_writer.h"

namespace navscope {

/// Explains a route that only links or hole volumes block, with no search of the level. Returns whether it is one.
[[nodiscard]] bool explain_by_items(const DiagnosisContext& context, RouteTrials& trials, AnswerWriter& writer,
                                    Executor& executor, Progress* progress);

}  // namespace navscope
