#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/io/navmesh/mesh_file.h"

namespace navscope {

// Our own format, .navmesh. docs/engines.md gives its layout.

inline constexpr std::uint32_t navmesh_version = 1;

[[nodiscard]] bool is_navmesh(std::string_view bytes);

/// Puts the header, with its version and checksum, before the contents.
[[nodiscard]] std::string with_navmesh_header(std::string_view contents);

[[nodiscard]] Result<EncodedMesh> encode_navmesh(const FinishedMesh& finished);

/// Anyone can forge a checksum, so all that the searches rely on is checked too.
[[nodiscard]] Result<FinishedMesh> decode_navmesh(std::string_view bytes);

}  // namespace navscope
