#include "core/io/obj/mesh_obj.h"

#include <algorithm>
#include <fstream>
#include <iterator>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/io/file.h"
#include "core/io/navmesh/welded_mesh.h"
#include "core/io/scene_file.h"
#include "core/io/text/text.h"

namespace navscope {
namespace {

constexpr std::string_view mesh_obj_mark = "# navscope navmesh";
constexpr int mesh_obj_version = 1;
constexpr std::string_view area_prefix = "area_";

/// What follows the mark on the file's first line; nothing when it has no mark.
std::optional<std::string> mesh_obj_heading(const std::filesystem::path& file) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) return std::nullopt;
    std::string start(400, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    std::ranges::replace(start, '\xa0', ' ');
    // This turns UTF-16 into ASCII, and removes any byte-order mark.
    std::erase_if(start, [](unsigned char byte) { return byte == 0 || byte > 0x7f; });
    const std::string_view line = LineReader(start).next().value_or("");
    if (!line.starts_with(mesh_obj_mark)) return std::nullopt;
    return std::string(line.substr(mesh_obj_mark.size()));
}

Result<void> read_heading(std::string_view heading, FinishedMesh& about) {
    const auto next = [&] { return take_word(heading, " \t,:"); };
    if (const std::string_view version = next(); parse_number(version) != mesh_obj_version) {
        return fail(fmt::format("the mesh is version {}, and this release reads version {}", excerpt(version),
                                mesh_obj_version));
    }
    for (std::string_view name = next(); !name.empty(); name = next()) {
        AgentType& agent = about.agent ? *about.agent : about.agent.emplace();
        const std::optional<double> value = parse_number(next());
        if (name == "radius") agent.radius = value.value_or(agent.radius);
        if (name == "height") agent.height = value.value_or(agent.height);
        if (name == "step") agent.step_height = value.value_or(agent.step_height);
    }
    return {};
}

std::string_view area_name_of(const ScenePart& part) {
    for (const std::string_view name :
         {std::string_view(part.group), std::string_view(part.object), std::string_view(part.material)}) {
        if (name.starts_with(area_prefix)) return name.substr(area_prefix.size());
    }
    return {};
}

std::string group_name_of(const Area& area) {
    std::string name = std::string(area_prefix) + area.name;
    std::ranges::replace_if(name, [](unsigned char c) { return c < ' '; }, '_');
    return name;
}

}  // namespace

Result<EncodedMesh> encode_mesh_obj(const FinishedMesh& finished, const MeshEncoding& encoding) {
    const FileSpace& space = encoding.space;
    const double scale = space.units_per_metre;
    WeldedMesh welded = weld(*finished.mesh);
    const AgentType agent = finished.agent.value_or(AgentType{});
    EncodedMesh encoded{fmt::format(
        "{} {}, radius {:g}, height {:g}, step {:g}\n# {}, {} up\n", mesh_obj_mark, mesh_obj_version,
        agent.radius * scale, agent.height * scale, agent.step_height * scale,
        scale == 1 ? "Metres" : fmt::format("{:g} units to the metre", scale), space.up == UpAxis::y ? "Y" : "Z")};
    std::string& text = encoded.bytes;
    for (const GridVertex& vertex : welded.vertices) text += "v " + spelled(vertex.metres(), " ", space) + '\n';

    std::ranges::stable_sort(welded.faces, {}, &WeldedMesh::Face::area);
    std::optional<AreaId> group;
    std::vector<std::string> costs;
    for (WeldedMesh::Face& face : welded.faces) {
        if (space.mirrors()) std::ranges::reverse(face.corners);
        if (std::exchange(group, face.area) != face.area) {
            const Area area = face.area == 0 ? Area{} : finished.areas[face.area - 1];
            text += "g " + (face.area == 0 ? "ground" : group_name_of(area)) + '\n';
            if (area.cost != 1) costs.push_back(fmt::format("{} costs {:g}", area.name, area.cost));
        }
        text += 'f';
        for (const std::uint32_t corner : face.corners) fmt::format_to(std::back_inserter(text), " {}", corner + 1);
        text += '\n';
    }
    if (!costs.empty())
        encoded.warnings.push_back(
            fmt::format("OBJ holds areas as groups, but not their costs: {}.", fmt::join(costs, "; ")));
    if (const auto links = std::ranges::count_if(finished.mesh->links(), &PlacedLink::usable); links > 0) {
        encoded.warnings.push_back(
            fmt::format("OBJ holds no links, so routes that need one will not connect. Links left out: {}.", links));
    }
    return encoded;
}

bool is_mesh_obj(const std::filesystem::path& file) {
    return mesh_obj_heading(file).has_value();
}

Result<MeshFaces> read_faces_as_mesh(const std::filesystem::path& file) {
    Result<Scene> scene = read_scene_file(file);
    if (!scene) return tl::unexpected(scene.error());
    MeshFaces faces{.scene = std::move(*scene)};
    if (const std::optional<std::string> heading = mesh_obj_heading(file)) {
        if (const Result<void> read = read_heading(*heading, faces.about); !read) return fail_in(file, 1, read.error());
    }
    std::vector<AreaId> area_of_part;
    for (const ScenePart& part : faces.scene.parts) {
        const Result<AreaId> area = faces.area_named(area_name_of(part));
        if (!area) return fail_in(file, area.error());
        area_of_part.push_back(*area);
    }
    for (SceneTriangle& triangle : faces.scene.triangles) triangle.part = area_of_part[triangle.part];
    return faces;
}

}  // namespace navscope
