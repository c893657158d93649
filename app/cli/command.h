#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"

namespace navscope {

/// Exit codes 0 and 1. An error is exit code 2.
enum class Answer : std::uint8_t { yes, no };

struct Flag {
    /// With its dashes; a name without any is an argument known by its place.
    std::string name;
    /// What help shows for the value, such as "X,Y,Z". Empty for a switch.
    std::string value_name;
    std::string help;
    /// Stores the value. The error says what was expected, such as "a number".
    std::function<Result<void>(std::string_view)> accept;
    bool required = false;
    /// Takes every value. Otherwise the last wins, so that a script can override its own defaults.
    bool repeats = false;
};

/// The flags fill in what `run` then acts on.
struct Command {
    std::string name;
    std::string summary;
    std::string example;
    std::vector<Flag> flags;
    std::function<Result<Answer>()> run;
};

[[nodiscard]] Command view_command();
[[nodiscard]] Command bake_command();
[[nodiscard]] Command path_command();
[[nodiscard]] Command explain_command();
[[nodiscard]] Command check_command();
[[nodiscard]] Command diff_command();
[[nodiscard]] Command simulate_command();

}  // namespace navscope
