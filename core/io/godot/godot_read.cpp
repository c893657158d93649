#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/io/file.h"
#include "core/io/godot/godot.h"
#include "core/io/godot/godot_contacts.h"
#include "core/io/godot/godot_scene.h"
#include "core/io/limits.h"
#include "core/io/text/encoding.h"
#include "core/io/text/text.h"

namespace navscope {
namespace {

/// A NavigationMesh in its own space.
struct GodotMesh {
    const GodotFile* file = nullptr;
    const GodotSection* section = nullptr;
    std::vector<Vec3> vertices;
    std::vector<std::vector<std::uint32_t>> polygons;
    std::size_t corners = 0;

    [[nodiscard]] GodotProperty property(std::string_view key) const { return GodotProperty::of(*file, *section, key); }
};

Result<std::vector<std::uint32_t>> read_godot_polygon(std::string_view text, std::size_t vertices) {
    const Result<std::vector<double>> numbers = godot_numbers(text);
    if (!numbers) return tl::unexpected(numbers.error());
    if (numbers->size() > face_corner_limit)
        return fail(fmt::format("a polygon is over the limit of {} corners", face_corner_limit));
    std::vector<std::uint32_t> corners;
    for (const double number : *numbers) {
        if (number < 0 || number >= static_cast<double>(vertices) || number != std::floor(number))
            return fail(fmt::format("a polygon uses vertex {}, but there are {}, counted from 0", number, vertices));
        corners.push_back(static_cast<std::uint32_t>(number));
    }
    return corners;
}

Result<GodotMesh> read_godot_mesh(const GodotFile& file, const GodotSection& section) {
    GodotMesh mesh{&file, &section};
    const GodotProperty vertices = mesh.property("vertices");
    const Result<std::vector<double>> xyz = godot_numbers(vertices.value.text);
    if (!xyz) return vertices.refuse(xyz.error().message);
    if (xyz->size() % 3 != 0) return vertices.refuse("the count of numbers is not a multiple of 3");
    for (std::size_t i = 0; i < xyz->size(); i += 3)
        mesh.vertices.emplace_back((*xyz)[i], (*xyz)[i + 1], (*xyz)[i + 2]);

    // This ends both PackedInt32Array( and Godot 3's PoolIntArray(, but not the type of the whole list.
    std::string_view polygons = section.property("polygons").text;
    for (std::size_t at = polygons.find("Array("); at != std::string_view::npos; at = polygons.find("Array(")) {
        polygons.remove_prefix(at);
        Result<std::vector<std::uint32_t>> corners = read_godot_polygon(polygons, mesh.vertices.size());
        if (!corners) return mesh.property("polygons").refuse(corners.error().message);
        mesh.corners += corners->size();
        if (corners->size() >= 3) mesh.polygons.push_back(std::move(*corners));
        polygons.remove_prefix(std::min(polygons.find(')'), polygons.size()));
    }
    return mesh;
}

/// Godot leaves out a value that is its default. Before 3.5 the keys had slashes, and the defaults were RecastDemo's.
void read_bake_keys(const GodotMesh& mesh, FinishedMesh& about) {
    const bool is_old = std::ranges::any_of(mesh.section->properties, [](const auto& entry) {
        return entry.first.starts_with("agent/") || entry.first.starts_with("cell/");
    });
    const auto setting = [&](std::string key, double usual, double old) {
        if (is_old) key[key.find('_')] = '/';
        return mesh.property(key).number_or(is_old ? old : usual);
    };
    about.agent = AgentType{setting("agent_radius", 0.5, 0.6), setting("agent_height", 1.5, 2),
                            setting("agent_max_slope", 45, 45), setting("agent_max_climb", 0.25, 0.9)};
    if (const double size = setting("cell_size", GodotMap::default_cell_size, 0.3); size > 0) about.cell_size = size;
    if (const double size = setting("cell_height", GodotMap::default_cell_size, 0.2); size > 0)
        about.cell_height = size;
}

/// Empty unless the value is a string.
std::string godot_unquoted(std::string_view value) {
    std::string text;
    for (std::size_t i = 1; value.starts_with('"') && i + 1 < value.size(); ++i)
        text += value[value[i] == '\\' ? ++i : i];
    return name_in_utf8(text);
}

class GodotReader {
public:
    GodotReader(const std::filesystem::path& file, const FlagFilter& filter)
        : file_(file), filter_(filter), files_(GodotProject::of(file)), scene_(files_) {
        faces_.about.format = FinishedMesh::Format::godot;
        faces_.regions = MeshFaces::Regions{};
    }

    Result<MeshFaces> read() && {
        const Result<void> added = files_.load(file_).and_then([&](const GodotFile* root) {
            if (root->is_scene()) return scene_.build(*root).and_then([&] { return collect_nodes(); });
            return mesh_in_resource(*root).and_then([&](const GodotMesh* mesh) { return collect({.mesh = mesh}); });
        });
        if (!added) return tl::unexpected(added.error());
        faces_.about.warnings = scene_.warnings();
        if (regions_.empty()) {
            return fail_in(
                file_, {fmt::format("there is no baked NavigationMesh in it. Bake its NavigationRegion3D in Godot "
                                    "and save, or export the level as glTF to bake it here{}{}",
                                    faces_.about.warnings.empty() ? "" : ". ", fmt::join(faces_.about.warnings, " "))});
        }
        read_bake_keys(*regions_.front().mesh, faces_.about);
        for (const Region& region : regions_) {
            if (const Result<void> placed = add_region(region); !placed) return fail_in(file_, placed.error());
        }
        const GodotMap map = map_settings();
        faces_.regions->link_radius = map.link_connection_radius;
        if (const Result<void> found = find_godot_contacts(edges_, map, faces_); !found)
            return fail_in(file_, found.error());
        warn_of_layers();
        return std::move(faces_);
    }

private:
    struct Region {
        const GodotMesh* mesh = nullptr;
        glm::dmat4 to_world{1};
        std::uint32_t layers = 1;
        double travel_cost = 1;
        double enter_cost = 0;
        bool uses_edge_connections = true;
        /// From the metadata of a scene that navscope wrote.
        std::string area;
    };

    Result<const GodotMesh*> mesh_in(const GodotFile& file, const GodotSection& section) {
        if (const auto known = meshes_.find(&section); known != meshes_.end()) return &known->second;
        return read_godot_mesh(file, section).map([&](GodotMesh&& mesh) -> const GodotMesh* {
            return &(meshes_[&section] = std::move(mesh));
        });
    }

    Result<const GodotMesh*> mesh_in_resource(const GodotFile& file) {
        const std::string_view type = file.sections.front().attribute("type");
        const auto resource = std::ranges::find(file.sections, "resource", &GodotSection::kind);
        if (type == "NavigationMesh" && resource != file.sections.end()) return mesh_in(file, *resource);
        return fail_in(file.path,
                       {fmt::format("this resource is {}, and navscope reads a baked NavigationMesh", excerpt(type))});
    }

    Result<const GodotMesh*> mesh_named_by(const GodotProperty& reference) {
        const GodotFile& file = *reference.file;
        const std::string_view id = godot_arguments(reference.value.text);
        if (reference.value.text.starts_with("SubResource")) {
            if (const auto own = file.own_resources.find(id); own != file.own_resources.end())
                return mesh_in(file, *own->second);
        } else if (const auto other = file.external_resources.find(id); other != file.external_resources.end()) {
            if (!has_extension(other->second, ".tres"))
                return reference.refuse("its mesh is a binary resource; in Godot save the NavigationMesh as .tres");
            return files_.load(other->second).and_then([&](const GodotFile* read) { return mesh_in_resource(*read); });
        }
        return reference.refuse(excerpt(reference.value.text) + " is not in the file");
    }

    /// The regions are counted before any is placed, so that too many are refused at once.
    Result<void> collect(const Region& region) {
        if (region.mesh->polygons.empty()) return {};
        size_ += std::max(region.mesh->corners, region.mesh->vertices.size());
        if (size_ > godot_corner_limit) {
            return fail_in(file_,
                           {fmt::format("its regions are over the limit of {} polygon corners; open a part of it",
                                        godot_corner_limit)});
        }
        regions_.push_back(region);
        return {};
    }

    Result<void> collect_nodes() {
        for (std::uint32_t node = 0; node < scene_.node_count(); ++node) {
            if (Result<void> collected = collect_node(node); !collected) return collected;
        }
        return {};
    }

    Result<void> collect_node(std::uint32_t node) {
        const auto property = [&](std::string_view key) { return scene_.property(node, key); };
        const std::string_view type = scene_.type(node);
        const GodotProperty reference = property("navigation_mesh").or_else(property("navmesh"));
        // Another kind of node has such a property only by its script.
        const bool is_region = (type.empty() || type.starts_with("Navigation")) &&
                               reference.value.text.find("Resource") != std::string_view::npos;
        if ((!is_region && type != "NavigationLink3D") || property("enabled").value.text == "false") return {};

        const Result<glm::dmat4> to_world = scene_.to_world(node);
        if (!to_world) return tl::unexpected(to_world.error());
        const double layers = property("navigation_layers").or_else(property("layers")).number_or(1);
        Region region{.to_world = *to_world,
                      .layers = static_cast<std::uint32_t>(std::clamp<double>(layers, 0, UINT32_MAX)),
                      .travel_cost = std::clamp(property("travel_cost").number_or(1), 0.0, most_cost),
                      .enter_cost = std::clamp(property("enter_cost").number_or(0), 0.0, most_cost),
                      .uses_edge_connections = property("use_edge_connections").value.text != "false",
                      .area = godot_unquoted(property(godot_area_key).value.text)};
        faces_.about.flags_used |= region.layers;
        if (!is_region) return add_link(node, region);
        return mesh_named_by(reference).and_then([&](const GodotMesh* mesh) {
            region.mesh = mesh;
            return collect(region);
        });
    }

    Result<void> add_vertex(const Vec3& local, const glm::dmat4& to_world) {
        const Vec3& placed = faces_.scene.vertices.emplace_back(to_world * glm::dvec4(local, 1));
        if (glm::all(glm::lessThan(glm::abs(placed), Vec3{1e30}))) return {};
        return fail("a point is at infinity; check its coordinates and the transforms of the nodes above it");
    }

    /// A link has the same properties as a region, and no mesh.
    Result<void> add_link(std::uint32_t node, const Region& link) {
        const std::uint32_t first = count_of(faces_.scene.vertices);
        for (const auto& [key, older] :
             {std::pair{"start_position", "start_location"}, {"end_position", "end_location"}}) {
            const auto xyz = scene_.property(node, key).or_else(scene_.property(node, older)).numbers_or({0, 0, 0});
            if (!xyz) return tl::unexpected(xyz.error());
            if (const Result<void> added = add_vertex({(*xyz)[0], (*xyz)[1], (*xyz)[2]}, link.to_world); !added)
                return fail_in(file_, added.error());
        }
        faces_.links.push_back({first, first + 1, scene_.property(node, "bidirectional").value.text != "false",
                                link.travel_cost, link.enter_cost, rejection_by(filter_, link.layers, faces_.about)});
        return {};
    }

    /// An area has one cost, so a region that has been copied and given another does not keep the name.
    [[nodiscard]] std::string area_name(const Region& region, double cost) const {
        const std::vector<Area>& areas = faces_.about.areas;
        const auto known = std::ranges::find(areas, region.area, &Area::name);
        if (!region.area.empty() && (known == areas.end() || known->cost == cost)) return region.area;
        return cost == 1 ? "" : fmt::format("travel_cost_{:g}", cost);
    }

    Result<void> add_region(const Region& region) {
        const bool is_filtered_out = !filter_.passes(region.layers, faces_.about.default_include_flags());
        const double cost = std::max(region.travel_cost, least_area_cost);
        const Result<AreaId> area =
            is_filtered_out ? faces_.area_named(filtered_area_name) : faces_.area_named(area_name(region, cost), cost);
        if (!area) return tl::unexpected(area.error());
        const std::uint32_t first = count_of(faces_.scene.vertices);
        for (const Vec3& vertex : region.mesh->vertices) {
            if (Result<void> added = add_vertex(vertex, region.to_world); !added) return added;
        }
        for (std::vector<std::uint32_t> corners : region.mesh->polygons) {
            for (std::uint32_t& corner : corners) corner += first;
            add_polygon(std::move(corners), *area, region);
        }
        faces_.regions->list.push_back({region.travel_cost, region.enter_cost, is_filtered_out});
        return {};
    }

    void add_polygon(std::vector<std::uint32_t> corners, AreaId area, const Region& region) {
        const auto vertex = [&](std::size_t i) { return faces_.scene.vertices[corners[i % corners.size()]]; };
        Vec3 middle{0};
        double doubled_area = 0;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            middle += vertex(i) / static_cast<double>(corners.size());
            doubled_area += side(plan(vertex(i)), plan(vertex(i + 1)), plan(vertex(0)));
        }
        if (doubled_area < 0) std::ranges::reverse(corners);
        const std::size_t triangles = faces_.scene.triangles.size();
        faces_.add_face(corners, area);
        if (faces_.scene.triangles.size() == triangles) return;
        MeshFaces::Regions& regions = *faces_.regions;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            edges_.push_back({vertex(i), vertex(i + 1), middle, count_of(regions.region_of), count_of(regions.list),
                              region.uses_edge_connections});
        }
        regions.region_of.push_back(count_of(regions.list));
    }

    /// Godot wants a map's cells to match its meshes', so with no project the first mesh gives them.
    [[nodiscard]] GodotMap map_settings() const {
        GodotMap map = files_.project().map;
        if (!files_.project().folder.empty()) return map;
        map.cell_size = faces_.about.cell_size.value_or(map.cell_size);
        map.cell_height = faces_.about.cell_height.value_or(map.cell_height);
        map.merge_rasterizer_cell_scale = regions_.front().mesh->property(merge_scale_key).number_or(1);
        return map;
    }

    void warn_of_layers() {
        const auto& regions = faces_.regions->list;
        const auto count = std::ranges::count(regions, true, &MeshFaces::Regions::Region::is_filtered_out);
        if (count == 0 || filter_ != FlagFilter{}) return;
        faces_.about.warnings.push_back(
            fmt::format("An agent uses navigation layer 1 unless other layers are included. Regions that are not on it "
                        "are in the excluded area \"{}\": {} of {}.",
                        filtered_area_name, count, regions.size()));
    }

    std::filesystem::path file_;
    FlagFilter filter_;
    GodotFiles files_;
    GodotScene scene_;
    std::map<const GodotSection*, GodotMesh> meshes_;
    std::vector<Region> regions_;
    std::size_t size_ = 0;
    std::vector<RegionEdge> edges_;
    MeshFaces faces_;
};

}  // namespace

Result<MeshFaces> read_godot(const std::filesystem::path& file, const FlagFilter& filter) {
    return GodotReader(file, filter).read();
}

}  // namespace navscope
