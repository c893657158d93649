#include "core/io/unity/unity_meshes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <glm/gtc/packing.hpp>

#include "core/geometry/indexes.h"
#include "core/io/bytes.h"
#include "core/io/unity/unity_fields.h"
#include "core/project/blocks.h"

namespace navscope {
namespace {

/// Turns an outline of (radius, height) points about Y. It runs from the bottom of the axis to its top.
Scene revolved_mesh(std::span<const Vec2> outline) {
    constexpr std::uint32_t sides = 20;
    Scene mesh;
    for (const Vec2& point : outline) {
        for (std::uint32_t side = 0; side < sides; ++side) {
            const double angle = 2 * std::numbers::pi * side / sides;
            mesh.vertices.emplace_back(point.x * std::cos(angle), point.y, point.x * std::sin(angle));
        }
    }
    for (std::uint32_t low = 0; low + sides < mesh.vertices.size(); ++low) {
        const std::uint32_t next = low - low % sides + (low + 1) % sides;
        if (low >= sides) mesh.triangles.push_back({{low, next + sides, next}, 0, count_of(mesh.triangles)});
        if (low + 2 * sides < mesh.vertices.size())
            mesh.triangles.push_back({{low, low + sides, next + sides}, 0, count_of(mesh.triangles)});
    }
    return mesh;
}

Scene rectangle_mesh(const Vec3& u, const Vec3& v) {
    return {.vertices = {-u - v, u - v, u + v, v - u}, .triangles = {{{0, 1, 2}}, {{0, 2, 3}}}};
}

tl::unexpected<Error> damaged_unity_mesh(std::string_view what) {
    return fail(fmt::format("the mesh's {} are damaged or truncated", what));
}

/// A count or an offset. Any value that is out of range is made too large for every buffer.
std::uint64_t unity_size(const YamlValue& value) {
    return std::min<std::uint64_t>(static_cast<std::uint64_t>(unity_integer(value)), 0xffffffff);
}

Result<std::vector<Vec3>> unity_mesh_positions(const YamlValue& data) {
    // The sizes of the formats were numbered anew in 2019, with version 3 of the vertex data.
    const bool is_new = unity_integer(data["serializedVersion"]) >= 3;
    const auto size_of = [&](std::uint64_t format) -> std::uint64_t {
        const std::string_view sizes = is_new ? "421122112244" : "4211122112244";
        return format < sizes.size() ? static_cast<std::uint64_t>(sizes[format] - '0') : 4;
    };
    const std::vector<YamlValue>& channels = data["m_Channels"].items;
    const std::optional<std::string> bytes = data["_typelessdata"].hex_bytes();
    const std::uint64_t count = unity_size(data["m_VertexCount"]);
    if (count == 0) return std::vector<Vec3>();
    if (channels.empty() || !bytes || count > bytes->size()) return damaged_unity_mesh("vertices");

    // Streams follow each other, and each starts at a multiple of 16.
    std::array<std::uint64_t, 4> strides{};
    for (const YamlValue& channel : channels) {
        strides[unity_size(channel["stream"]) % 4] +=
            size_of(unity_size(channel["format"])) * (unity_size(channel["dimension"]) % 16);
    }
    const std::uint64_t stream = unity_size(channels[0]["stream"]) % 4;
    const std::uint64_t format = unity_size(channels[0]["format"]);
    std::uint64_t start = unity_size(channels[0]["offset"]);
    for (std::uint64_t i = 0; i < stream; ++i) start += (strides[i] * count + 15) / 16 * 16;
    if (format > 1 || start + (count - 1) * strides[stream] + 3 * size_of(format) > bytes->size())
        return damaged_unity_mesh("vertices");
    std::vector<Vec3> positions(count);
    for (std::uint64_t i = 0; i < count; ++i) {
        ByteReader reader(std::string_view(*bytes).substr(start + i * strides[stream]));
        for (int axis = 0; axis < 3; ++axis)
            positions[i][axis] = format == 0 ? reader.take<float>() : glm::unpackHalf1x16(reader.take<std::uint16_t>());
    }
    return positions;
}

/// `corners` is 3 or 4 for each face.
template <class Index>
bool add_unity_faces(std::string_view bytes, std::size_t corners, std::uint64_t base, Scene& mesh) {
    const std::vector<Index> indexes = ByteReader(bytes).take_list<Index>(bytes.size() / sizeof(Index));
    if (!indexes.empty() && base + std::ranges::max(indexes) >= mesh.vertices.size()) return false;
    const auto vertex = [&](std::size_t at) { return static_cast<std::uint32_t>(base + indexes[at]); };
    for (std::size_t first = 0; first + corners <= indexes.size(); first += corners) {
        for (std::size_t last = first + 2; last < first + corners; ++last)
            mesh.triangles.push_back({{vertex(first), vertex(last - 1), vertex(last)}, 0, count_of(mesh.triangles)});
    }
    return true;
}

Result<Scene> unity_mesh_of(const YamlValue& fields) {
    if (unity_size(fields["m_CompressedMesh"]["m_Vertices"]["m_NumItems"]) > 0)
        return fail("the mesh is compressed; turn its Mesh Compression off in Unity");
    Result<std::vector<Vec3>> positions = unity_mesh_positions(fields["m_VertexData"]);
    if (!positions) return tl::unexpected(positions.error());
    Scene mesh{.vertices = std::move(*positions)};
    const std::optional<std::string> indexes = fields["m_IndexBuffer"].hex_bytes();
    if (!indexes || !fields["m_VertexData"].is_set()) return damaged_unity_mesh("faces");
    const bool is_wide = unity_flag(fields["m_IndexFormat"]);
    for (const YamlValue& part : fields["m_SubMeshes"].items) {
        // Topologies above 2, which is quads, are lines and points.
        const std::uint64_t topology = unity_size(part["topology"]);
        if (topology > 2) continue;
        ByteReader reader(*indexes);
        static_cast<void>(reader.take_bytes(unity_size(part["firstByte"])));
        const std::string_view own = reader.take_bytes(unity_size(part["indexCount"]), is_wide ? 4 : 2);
        const auto add = is_wide ? add_unity_faces<std::uint32_t> : add_unity_faces<std::uint16_t>;
        if (reader.overrun() || topology == 1 || mesh.triangles.size() > indexes->size() ||
            !add(own, topology == 2 ? 4 : 3, unity_size(part["baseVertex"]), mesh))
            return damaged_unity_mesh("faces");
    }
    return mesh;
}

}  // namespace

std::optional<Scene> unity_built_in_mesh(std::int64_t file_id) {
    switch (file_id) {
        case unity_cube_id:
            return block_scene(std::array{Block{}});
        case 10206:
            return revolved_mesh(std::to_array<Vec2>({{0, -1}, {0.5, -1}, {0.5, 1}, {0, 1}}));
        case 10207:
            return unity_capsule_mesh(0.5, 1);
        case 10208:
            return unity_capsule_mesh(0.5, 2);
        case 10209:
            return rectangle_mesh({0, 0, 5}, {5, 0, 0});
        case 10210:
            return rectangle_mesh({0, 0.5, 0}, {0.5, 0, 0});
        default:
            return std::nullopt;
    }
}

Scene unity_capsule_mesh(double radius, double height) {
    constexpr int steps = 5;
    const double half_shaft = std::max(height / 2 - radius, 0.0);
    std::vector<Vec2> outline;
    for (int step = -steps; step <= steps; ++step) {
        const double angle = std::numbers::pi / 2 * step / steps;
        const Vec2 point = radius * Vec2{std::abs(step) == steps ? 0 : std::cos(angle), std::sin(angle)};
        if (step <= 0) outline.push_back(point - Vec2{0, half_shaft});
        if (step > 0 || (step == 0 && half_shaft > 0)) outline.push_back(point + Vec2{0, half_shaft});
    }
    return revolved_mesh(outline);
}

Result<Scene> decode_unity_mesh(const UnityDocument& document) {
    constexpr auto wanted = std::to_array<std::string_view>(
        {"m_SubMeshes", "m_IndexFormat", "m_IndexBuffer", "m_VertexData", "m_CompressedMesh"});
    return parse_unity_document(document, wanted).and_then(unity_mesh_of);
}

Result<Scene> decode_probuilder_mesh(const UnityDocument& document) {
    constexpr auto wanted = std::to_array<std::string_view>({"m_Faces", "m_Positions", "_quads", "_vertices"});
    return parse_unity_document(document, wanted).and_then([](const YamlValue& fields) -> Result<Scene> {
        Scene mesh;
        // ProBuilder 2 and 3 have other names for them.
        for (const YamlValue& position : new_or_old_field(fields, "m_Positions", "_vertices").items)
            mesh.vertices.push_back(unity_vector(position));
        for (const YamlValue& face : new_or_old_field(fields, "m_Faces", "_quads").items) {
            const std::optional<std::string> indexes = new_or_old_field(face, "m_Indexes", "_indices").hex_bytes();
            if (!indexes || !add_unity_faces<std::uint32_t>(*indexes, 3, 0, mesh)) return damaged_unity_mesh("faces");
        }
        return mesh;
    });
}

}  // namespace navscope
