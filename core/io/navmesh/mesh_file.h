#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "core/io/navmesh/file_space.h"
#include "core/project/finished_mesh.h"

namespace navscope {

/// A mesh in some format.
struct EncodedMesh {
    std::string bytes;
    /// What the format could not hold, as sentences.
    std::vector<std::string> warnings;
};

struct MeshEncoding {
    /// Only OBJ can have Z up, and .navmesh is always in metres.
    FileSpace space;
    /// Of the mesh's first links, for a format that names them.
    std::vector<std::string> link_names;
};

struct MeshFormat {
    std::string_view extension;
    std::string_view name;
    /// Who it is for, and what it keeps.
    std::string_view summary;
    Result<EncodedMesh> (*encode)(const FinishedMesh&, const MeshEncoding&) = nullptr;
};

/// Those that can be written.
[[nodiscard]] std::span<const MeshFormat> mesh_formats();

/// By the file's extension; null when it is none of them.
[[nodiscard]] const MeshFormat* mesh_format_of(const std::filesystem::path& file);

/// In the format that the extension names. Returns the warnings. A failure leaves the file as it was.
[[nodiscard]] Result<std::vector<std::string>> write_mesh_file(const FinishedMesh& finished,
                                                               const std::filesystem::path& file,
                                                               const MeshEncoding& encoding = {});

/// The extensions of the files that hold nothing but a finished mesh.
[[nodiscard]] std::span<const std::string_view> finished_mesh_extensions();

/// By its extension, or for an OBJ by its first line.
[[nodiscard]] bool holds_finished_mesh(const std::filesystem::path& file);

/// Takes the faces of any other scene file as the mesh. A .navmesh is in metres with Y up, and is never transformed.
[[nodiscard]] Result<FinishedMesh> read_finished_mesh(const std::filesystem::path& file,
                                                      const ImportTransform& transform = {},
                                                      const FlagFilter& filter = {});

/// The areas and the agent alone, in the file's own units. The mesh may be null.
[[nodiscard]] Result<FinishedMesh> describe_finished_mesh(const std::filesystem::path& file, const FlagFilter& filter);

}  // namespace navscope
