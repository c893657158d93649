#include "core/io/obj/obj.h"

#include <cstdint>
#include <optional>
#include <span>
#include <sstream>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include "core/geometry/triangulate_face.h"
#include "core/io/file.h"
#include "core/io/limits.h"
#include "core/io/obj/obj_statements.h"
#include "core/io/part_table.h"

namespace navscope {
namespace {

/// Faces are cut into triangles only at the end, since they may use vertices that come later in the file.
struct ObjContents {
    struct Face {
        std::size_t first_index = 0;
        std::size_t index_count = 0;
        /// What a negative index counts back from.
        std::size_t vertices_before = 0;
        std::uint32_t part = 0;
    };

    Scene scene;
    std::vector<int> indexes;
    std::vector<Face> faces;
    PartTable parts;
    ScenePart names;
    /// Absent from a change of name until the next face, so that names without faces make no part.
    std::optional<std::uint32_t> part;

    void rename(std::string ScenePart::* which, std::string name) {
        names.*which = std::move(name);
        part.reset();
    }

    void add_face(std::span<const tinyobj::index_t> corners) {
        if (!part) part = parts.index_of(names, scene);
        faces.push_back({indexes.size(), corners.size(), scene.vertices.size(), *part});
        for (const tinyobj::index_t& corner : corners) indexes.push_back(corner.vertex_index);
    }
};

ObjContents& contents_at(void* address) {
    return *static_cast<ObjContents*>(address);
}

ObjContents parse_obj(std::string text) {
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* to, double x, double y, double z, double /*weight*/) {
        contents_at(to).scene.vertices.emplace_back(x, y, z);
    };
    callbacks.index_cb = [](void* to, tinyobj::index_t* corners, int count) {
        contents_at(to).add_face({corners, corners + count});
    };
    callbacks.object_cb = [](void* to, const char* name) {
        contents_at(to).rename(&ScenePart::object, name);
        contents_at(to).rename(&ScenePart::group, "");
    };
    callbacks.group_cb = [](void* to, const char** words, int count) {
        contents_at(to).rename(&ScenePart::group, fmt::to_string(fmt::join(words, words + count, " ")));
    };
    callbacks.usemtl_cb = [](void* to, const char* name, int /*material*/) {
        contents_at(to).rename(&ScenePart::material, name);
    };
    ObjContents contents;
    std::istringstream stream(std::move(text));
    tinyobj::LoadObjWithCallback(stream, callbacks, &contents);
    return contents;
}

Result<void> resolve_corners(const ObjContents& contents, const ObjContents::Face& face,
                             std::vector<std::uint32_t>& corners) {
    if (face.index_count > face_corner_limit) {
        return fail(fmt::format("face has {} corners, over the limit of {}; export it as triangles", face.index_count,
                                face_corner_limit));
    }
    corners.clear();
    for (const int index : std::span(contents.indexes).subspan(face.first_index, face.index_count)) {
        const std::int64_t vertex = index > 0 ? index - 1 : static_cast<std::int64_t>(face.vertices_before) + index;
        if (vertex < 0) {
            return fail(fmt::format("face uses vertex {}, but only {} come before it", index, face.vertices_before));
        }
        if (vertex >= std::ssize(contents.scene.vertices)) {
            return fail(fmt::format("face uses vertex {}, but the file has {}", index, contents.scene.vertices.size()));
        }
        corners.push_back(static_cast<std::uint32_t>(vertex));
    }
    return {};
}

void append_triangles(std::span<const std::uint32_t> corners, std::uint32_t part, std::uint32_t face, Scene& scene) {
    if (corners.size() == 3) scene.triangles.push_back({{corners[0], corners[1], corners[2]}, part, face});
    if (corners.size() <= 3) return;
    std::vector<Vec3> ring;
    ring.reserve(corners.size());
    for (const std::uint32_t corner : corners) ring.push_back(scene.vertices[corner]);
    for (const auto& [a, b, c] : triangulate_face(ring)) {
        scene.triangles.push_back({{corners[a], corners[b], corners[c]}, part, face});
    }
}

}  // namespace

Result<Scene> read_obj(const std::filesystem::path& file) {
    Result<ObjStatements> statements = read_obj_statements(file);
    if (!statements) return tl::unexpected(statements.error());
    ObjContents contents = parse_obj(std::move(statements->text));

    std::vector<std::uint32_t> corners;
    for (std::uint32_t number = 0; number < contents.faces.size(); ++number) {
        const ObjContents::Face& face = contents.faces[number];
        if (const Result<void> resolved = resolve_corners(contents, face, corners); !resolved) {
            return fail_in(file, statements->face_lines[number], resolved.error());
        }
        append_triangles(corners, face.part, number, contents.scene);
        if (contents.scene.triangles.size() > triangle_limit) return fail_in(file, too_many_triangles().value());
    }
    return std::move(contents.scene);
}

}  // namespace navscope
