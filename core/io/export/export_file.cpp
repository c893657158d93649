#include "core/io/export/export_file.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/io/export/engine_project.h"
#include "core/io/export/unity_prefab_write.h"
#include "core/io/file.h"
#include "core/io/navmesh/mesh_file.h"
#include "core/project/derive.h"

namespace navscope {
namespace {

using ExportNotes = std::vector<std::string>;

void note_unused_transform(const Project& project, ExportNotes& notes) {
    const ImportTransform source = source_transform(project);
    if (source.scale == 1) return;
    notes.push_back(fmt::format(
        "The level was opened at scale {0:g} and this file is in metres, so it is {0:g} times the size of {1}. To "
        "match that file, export in the source file's units (--out-units source).",
        source.scale, project.scenes.front().file.filename().string()));
}

Result<FileSpace> export_space(const Project& project, const ExportRequest& request, std::string_view extension,
                               ExportNotes& notes) {
    const ImportTransform source = source_transform(project);
    FileSpace space;
    if (request.units == ExportUnits::source) {
        space = {1 / source.scale, source.up, source.mirror};
    } else if (extension != ".navmesh") {
        note_unused_transform(project, notes);
    }
    if (extension == ".navmesh" && space != FileSpace{})
        return fail("a .navmesh file is always in metres with Y up; export it in metres, or choose another format");
    if (extension != ".obj" && std::exchange(space.up, UpAxis::y) == UpAxis::z)
        notes.emplace_back("The source file has Z up, but this format needs Y up, so it keeps Y up.");

    const bool is_left_handed = request.left_handed != space.mirrors();
    const bool for_unity = extension == ".prefab";
    if ((for_unity || extension == ".tres" || extension == ".tscn") && is_left_handed != for_unity) {
        const Mirror axis = handedness_mirror(project);
        space.mirror = space.mirrors() ? Mirror::none : axis;
        notes.push_back(fmt::format(
            "The level is {}, so {} is negated, as it is when a model goes between them.",
            for_unity ? "right-handed and Unity is left-handed" : "left-handed, as Unity is, and Godot is right-handed",
            axis == Mirror::x ? "X" : "Z"));
    }
    return space;
}

Result<ExportNotes> export_prefab(const Project& project, const ExportRequest& request, const FileSpace& space,
                                  const std::filesystem::path& file) {
    Result<Project> markup = own_markup(project);
    if (!markup) return tl::unexpected(markup.error());
    const NamedAgentType& type = project.agent_types[request.agent_type];
    std::erase_if(markup->links, [&](const NamedLink& link) { return !is_open_to(link, type); });
    std::erase_if(markup->volumes,
                  [&](const Volume& volume) { return !applies_to_type(volume.agent_types, type.name); });
    if (markup->links.empty() && markup->volumes.empty() && markup->blocks.empty())
        return fail_in(file, {"was not written, because there is no new or changed link, volume or block"});
    EncodedMesh encoded = encode_unity_prefab(in_file_space(*markup, space), file.stem().string(),
                                              unity_numbers_of(project, request.agent_type));
    return write_bytes(file, encoded.bytes).map([&] { return std::move(encoded.warnings); });
}

Result<ExportNotes> export_mesh_file(const Project& project, const ExportRequest& request, const FileSpace& space,
                                     const std::filesystem::path& file) {
    MeshEncoding encoding{space};
    for (const NamedLink& link : project.links) encoding.link_names.push_back(link.name);
    return write_mesh_file(finished_mesh_of(request.mesh, project, request.agent_type), file, encoding);
}

}  // namespace

std::span<const ExportFormat> export_formats() {
    static const std::vector<ExportFormat> formats = [] {
        std::vector<ExportFormat> all;
        for (const MeshFormat& format : mesh_formats()) all.push_back({format.extension, format.name, format.summary});
        all.push_back({".prefab", "Unity prefab",
                       "Your links, volumes and blocks as Unity's components. Add it to the scene and bake again.",
                       false});
        return all;
    }();
    return formats;
}

const ExportFormat* export_format_of(const std::filesystem::path& file) {
    for (const ExportFormat& format : export_formats()) {
        if (has_extension(file, format.extension)) return &format;
    }
    return nullptr;
}

Result<std::vector<std::string>> export_file(const Project& project, const ExportRequest& request,
                                             const std::filesystem::path& file) {
    const ExportFormat* format = export_format_of(file);
    if (format == nullptr) {
        return fail_in(file,
                       {"navscope exports .navmesh, .bin (Detour), .tres or .tscn (Godot), .prefab (Unity) and .obj"});
    }
    ExportNotes notes;
    const Result<FileSpace> space = export_space(project, request, format->extension, notes);
    if (!space) return fail_in(file, space.error());
    return (format->holds_mesh ? export_mesh_file : export_prefab)(project, request, *space, file)
        .map([&](const ExportNotes& of_format) {
            notes.insert(notes.end(), of_format.begin(), of_format.end());
            return notes;
        });
}

}  // namespace navscope
