#pragma once

#include <string>
#include <vector>

#include "app/cli/command.h"

namespace navscope {

/// Runs the command that the words name, or the first one when they name none. Prints help and the version too.
/// `words` does not include the program's own name.
[[nodiscard]] Result<Answer> run_command_line(std::vector<std::string> words, const std::vector<Command>& commands);

}  // namespace navscope
