#pragma once

#include <filesystem>

#include "core/base/result.h"
#include "core/search/trace/trace.h"

namespace navscope {

/// As JSON, a step to a line. `mesh` is the one that was searched.
[[nodiscard]] Result<void> write_trace(const NavMesh& mesh, const Trace& trace, const std::filesystem::path& file);

}  // namespace navscope
