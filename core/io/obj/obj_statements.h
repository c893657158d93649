#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "core/base/result.h"

namespace navscope {

/// The statements of an OBJ file that carry geometry or names, checked and spelled in the one way that tinyobjloader
/// reads correctly. Left to itself it reads a bad number as 0, stops at a decimal comma and joins no continued lines.
struct ObjStatements {
    std::string text;
    /// For each face, the line of the file on which it starts.
    std::vector<std::size_t> face_lines;
};

[[nodiscard]] Result<ObjStatements> read_obj_statements(const std::filesystem::path& file);

}  // namespace navscope
