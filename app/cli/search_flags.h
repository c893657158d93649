#pragma once

#include <vector>

#include "app/cli/command.h"
#include "core/search/options.h"

namespace navscope {

/// `own`, followed by the flags that choose a search and fill in `options`.
[[nodiscard]] std::vector<Flag> with_search_flags(std::vector<Flag> own, SearchOptions& options);

}  // namespace navscope
