#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/io/navmesh/mesh_file.h"

namespace navscope {

// Our own format, .navmesh. README.md in this folder gives its layout.

/// The newest. A mesh that version 1 can hold is written as version 1, so that earlier releases read it.
inline constexpr std::uint32_t navmesh_version = 2;

[[nodiscard]] bool is_navmesh(std::string_view bytes);

/// Puts the header, with its version and checksum, before the contents.
[[nodiscard]] std::string with_navmesh_header(std::string_view contents, std::uint32_t version = 1);

[[nodiscard]] Result<EncodedMesh> encode_navmesh(const FinishedMesh& finished);

/// Anyone can forge a checksum, so all that the searches rely on is checked too.
[[nodiscard]] Result<FinishedMesh> decode_navmesh(std::string_view bytes);

}  // namespace navscope
