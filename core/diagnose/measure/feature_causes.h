#pragma once

#include "core/diagnose/context.h"
#include "core/diagnose/measure/feature.h"

namespace navscope {

[[nodiscard]] Culprit culprit_of(const DiagnosisContext& context, const Feature& feature);

/// The limit of the agent that a feature breaks. A wall is a step that is too high, and a drop is a gap.
[[nodiscard]] Cause cause_of(const DiagnosisContext& context, const Feature& feature);

/// The reason is `narrow`, or `resolution` when the agent fits.
[[nodiscard]] Cause cause_of(const DiagnosisContext& context, const Opening& opening);

/// Such as "The opening between Wall and Door is 0.80 m wide", with no full stop.
[[nodiscard]] std::string opening_in_words(const DiagnosisContext& context, const Opening& opening);

/// As the object of a sentence: "Wall", "the edge of Floor".
[[nodiscard]] std::string feature_in_words(const DiagnosisContext& context, const Feature& feature);

/// A round value of about two digits that is strictly above or below `value`, which is positive.
[[nodiscard]] double round_above(double value);
[[nodiscard]] double round_below(double value);

}  // namespace navscope
