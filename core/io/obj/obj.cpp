#include "core/io/obj/obj.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <istream>
#include <optional>
#include <span>
#include <streambuf>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tiny_obj_loader.h>

#include "core/geometry/triangulate_face.h"
#include "core/io/file.h"
#include "core/io/limits.h"
#include "core/io/part_table.h"
#include "core/io/text/encoding.h"
#include "core/io/text/text.h"

namespace navscope {
namespace {

// tinyobjloader reports no errors: it reads a bad number as 0 and skips a line that it does not know. So each statement
// is checked on its way in.

bool is_vertex(std::string_view words) {
    for (int axis = 0; axis < 3; ++axis) {
        if (!parse_number(take_word(words))) return false;
    }
    // A weight or a colour may follow. Another keyword means that a line break was lost.
    for (std::string_view word = take_word(words); !word.empty(); word = take_word(words)) {
        if (word == "v" || word == "f") return false;
    }
    return true;
}

bool is_face(std::string_view words) {
    int corners = 0;
    for (std::string_view word = take_word(words); !word.empty(); word = take_word(words), ++corners) {
        const std::string_view digits = word.substr(0, word.find('/'));
        int index = 0;
        const std::from_chars_result read = std::from_chars(digits.data(), digits.data() + digits.size(), index);
        if (read.ptr != digits.data() + digits.size() || index == 0) return false;
    }
    // Older modelling tools write a loose edge as a face of two vertices.
    return corners >= 2;
}

/// Why a statement is refused; null when it is accepted.
const char* fault_of_statement(std::string_view keyword, std::string_view words) {
    if (keyword == "v")
        return is_vertex(words) ? nullptr : "is not a vertex, which is 3 finite numbers with spaces between them";
    if (keyword == "f")
        return is_face(words) ? nullptr
                              : "is not a face, which is 3 or more vertex indexes; they count from 1, or back from -1";
    if (keyword == "surf") return "is a free-form surface; export the level as polygons";
    // Exporters invent their own keywords, but all of them are words.
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || c == '_'; };
    return keyword == "curv2" || std::ranges::all_of(keyword, is_letter) ? nullptr : "is not an OBJ statement";
}

/// The file as tinyobjloader reads it, one statement at a time. It ends at the first bad statement.
class ObjStream final : public std::streambuf {
public:
    ObjStream(std::string_view text, const Progress* progress) : lines_(text), progress_(progress) {}

    std::optional<Error> error;
    /// The line on which the last statement starts.
    std::size_t line_number = 0;
    /// The same for each face.
    std::vector<std::size_t> face_lines;

private:
    int_type underflow() override {
        for (std::optional<std::string_view> line; !error && !is_cancelled(progress_) && (line = lines_.next());) {
            if (line->empty() || line->starts_with('#')) continue;
            line_number = lines_.number();
            const std::string keyword = take_statement(*line);
            if (const char* fault = fault_of_statement(keyword, std::string_view(statement_).substr(keyword.size()))) {
                error = Error{fmt::format("{} {}", excerpt(*line), fault)};
            } else if (keyword == "v" || keyword == "f" || gives_a_name(keyword)) {
                if (keyword == "f") face_lines.push_back(line_number);
                statement_ += '\n';
                setg(statement_.data(), statement_.data(), statement_.data() + statement_.size());
                return traits_type::to_int_type(statement_.front());
            }
        }
        return traits_type::eof();
    }

    static bool gives_a_name(std::string_view keyword) {
        return keyword == "o" || keyword == "g" || keyword == "usemtl";
    }

    /// Sets `statement_` and returns its keyword. This is all that exporters write and tinyobjloader does not read:
    /// keywords in capitals, "fo" for "f", comments after a statement, continued lines and decimal commas.
    std::string take_statement(std::string_view line) {
        std::string keyword = lower_case(take_word(line));
        if (keyword == "fo") keyword = "f";
        statement_.assign(keyword).push_back(' ');
        // Names and paths may hold any character.
        if (gives_a_name(keyword) || keyword == "mtllib") {
            statement_ += name_in_utf8(trimmed(line));
            return keyword;
        }
        while (statement_.append(trimmed(line.substr(0, line.find('#')))).ends_with('\\')) {
            statement_.back() = ' ';
            line = lines_.next().value_or("");
        }
        for (const auto& [odd, usual] : {std::pair{',', '.'}, {'\v', ' '}, {'\f', ' '}}) {
            if (statement_.find(odd) != std::string::npos) std::ranges::replace(statement_, odd, usual);
        }
        return keyword;
    }

    LineReader lines_;
    const Progress* progress_;
    std::string statement_;
};

/// Faces are cut into triangles only at the end, since they may use vertices that come later in the file.
struct ObjContents {
    struct Face {
        std::size_t first_index = 0;
        std::size_t index_count = 0;
        /// What a negative index counts back from.
        std::size_t vertices_before = 0;
        std::uint32_t part = 0;
    };

    ObjStream* statements = nullptr;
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

    void add_vertex(const Vec3& vertex) {
        // tinyobjloader overflows on some finite numbers, such as 0e999.
        if (!std::isfinite(vertex.x) || !std::isfinite(vertex.y) || !std::isfinite(vertex.z))
            statements->error = Error{"vertex has a number with too many digits or too large an exponent"};
        scene.vertices.push_back(vertex);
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

ObjContents parse_obj(ObjStream& statements) {
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* to, double x, double y, double z, double /*weight*/) {
        contents_at(to).add_vertex({x, y, z});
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
    contents.statements = &statements;
    std::istream stream(&statements);
    // A stream hides the exceptions of its buffer unless told otherwise.
    stream.exceptions(std::ios::badbit);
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
        // tinyobjloader takes whatever follows a corner's third index for another corner, with no vertex.
        if (index == 0) continue;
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

Result<Scene> read_obj(const std::filesystem::path& file, const Progress* progress) {
    Result<std::string> text = read_text(file);
    if (!text) return tl::unexpected(text.error());
    ObjStream statements(*text, progress);
    ObjContents contents = parse_obj(statements);
    if (statements.error) return fail_in(file, statements.line_number, *statements.error);
    // The triangles need the memory.
    std::string().swap(*text);

    std::vector<std::uint32_t> corners;
    for (std::uint32_t number = 0; number < contents.faces.size(); ++number) {
        if (is_cancelled(progress)) break;
        const ObjContents::Face& face = contents.faces[number];
        if (const Result<void> resolved = resolve_corners(contents, face, corners); !resolved) {
            return fail_in(file, statements.face_lines[number], resolved.error());
        }
        append_triangles(corners, face.part, number, contents.scene);
        if (contents.scene.triangles.size() > triangle_limit) return fail_in(file, too_many_triangles().value());
    }
    if (is_cancelled(progress)) return fail("cancelled");
    return std::move(contents.scene);
}

}  // namespace navscope
