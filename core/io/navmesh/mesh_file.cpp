#include "core/io/navmesh/mesh_file.h"

#include <algorithm>
#include <array>
#include <utility>
#include <variant>

#include "core/io/detour/detour.h"
#include "core/io/file.h"
#include "core/io/godot/godot.h"
#include "core/io/navmesh/navmesh_file.h"
#include "core/io/obj/mesh_obj.h"
#include "core/io/scene_file.h"
#include "core/io/unity/unity_navmesh.h"
#include "core/io/unity/unity_project.h"

namespace navscope {
namespace {

constexpr auto written_formats = std::to_array<MeshFormat>({
    {".navmesh", "navscope", "Holds everything, and loads as exactly the same mesh. The C++ library loads it.",
     [](const FinishedMesh& finished, const MeshEncoding& /*encoding*/) { return encode_navmesh(finished); }},
    {".bin", "Detour tile set", "For games on Recast, as RecastDemo saves it. Holds areas, links and heights.",
     [](const FinishedMesh& finished, const MeshEncoding& encoding) {
         return in_file_space(finished, encoding.space).and_then(encode_detour);
     }},
    {".tres", "Godot 4", "A NavigationMesh resource for a NavigationRegion3D. Holds no areas and no links.",
     encode_godot},
    {".tscn", "Godot 4 scene",
     "A NavigationRegion3D for each area, with its travel cost, and a NavigationLink3D for each link.",
     encode_godot_scene},
    {".obj", "OBJ", "For modelling tools and Unity, with a group for each area. Holds no links.", encode_mesh_obj},
});

constexpr auto mesh_only_extensions = std::to_array<std::string_view>({".navmesh", ".bin", ".tres", ".tscn", ".asset"});

/// A .navmesh file holds a whole mesh. The faces of any other format must still be joined.
using MeshContents = std::variant<FinishedMesh, MeshFaces>;

Result<MeshContents> read_mesh_contents(const std::filesystem::path& file, const FlagFilter& filter) {
    if (has_extension(file, ".tres") || has_extension(file, ".tscn")) return read_godot(file, filter);
    const bool is_unity = has_extension(file, ".asset");
    if (!is_unity && !has_extension(file, ".navmesh") && !has_extension(file, ".bin")) return read_faces_as_mesh(file);

    const Result<std::string> bytes = read_bytes(file);
    if (!bytes) return tl::unexpected(bytes.error());
    Result<MeshContents> contents = [&]() -> Result<MeshContents> {
        if (is_unity) return decode_unity_navmesh(*bytes, {.areas = UnityProject(file).navigation_settings().areas});
        // Games give Detour's tile sets either extension.
        if (is_navmesh(*bytes)) return decode_navmesh(*bytes);
        return decode_detour(*bytes, filter);
    }();
    if (!contents) return fail_in(file, contents.error());
    return contents;
}

}  // namespace

std::span<const MeshFormat> mesh_formats() {
    return written_formats;
}

const MeshFormat* mesh_format_of(const std::filesystem::path& file) {
    for (const MeshFormat& format : written_formats) {
        if (has_extension(file, format.extension)) return &format;
    }
    return nullptr;
}

Result<std::vector<std::string>> write_mesh_file(const FinishedMesh& finished, const std::filesystem::path& file,
                                                 const MeshEncoding& encoding) {
    const MeshFormat* format = mesh_format_of(file);
    if (format == nullptr)
        return fail_in(file, {"a mesh is written as .navmesh, .bin (Detour), .tres or .tscn (Godot) or .obj"});
    if (finished.mesh->polygon_count() == 0) return fail_in(file, {"was not written, because the mesh is empty"});
    Result<EncodedMesh> encoded = format->encode(finished, encoding);
    if (!encoded) return fail_in(file, encoded.error());
    return write_bytes(file, encoded->bytes).map([&] { return std::move(encoded->warnings); });
}

std::span<const std::string_view> finished_mesh_extensions() {
    return mesh_only_extensions;
}

bool holds_finished_mesh(const std::filesystem::path& file) {
    if (has_extension(file, ".obj")) return is_mesh_obj(file);
    return std::ranges::any_of(mesh_only_extensions,
                               [&](std::string_view extension) { return has_extension(file, extension); });
}

Result<FinishedMesh> read_finished_mesh(const std::filesystem::path& file, const ImportTransform& transform,
                                        const FlagFilter& filter) {
    Result<MeshContents> contents = read_mesh_contents(file, filter);
    if (!contents) return tl::unexpected(contents.error());
    if (FinishedMesh* whole = std::get_if<FinishedMesh>(&*contents)) return std::move(*whole);
    Result<FinishedMesh> joined = join_faces(std::get<MeshFaces>(std::move(*contents)), transform);
    if (!joined) return fail_in(file, joined.error());
    return joined;
}

Result<FinishedMesh> describe_finished_mesh(const std::filesystem::path& file, const FlagFilter& filter) {
    return read_mesh_contents(file, filter).map([](MeshContents&& contents) {
        MeshFaces* faces = std::get_if<MeshFaces>(&contents);
        return std::move(faces != nullptr ? faces->about : std::get<FinishedMesh>(contents));
    });
}

}  // namespace navscope
