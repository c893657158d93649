#include <exception>
#include <new>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "core/api/internal.h"
#include "core/api/tiled_barrier.h"
#include "core/backend/backend.h"
#include "core/bake/bake.h"
#include "core/io/navmesh/mesh_file.h"
#include "core/io/navmesh/navmesh_file.h"
#include "core/io/open.h"
#include "core/mesh/snap.h"
#include "core/project/derive.h"

namespace navscope::api {
namespace {

std::filesystem::path path_of(const std::string& utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

/// Reading and writing files calls libraries that throw: the JSON and glTF parsers, and std::filesystem for a name that
/// Windows cannot convert. The installed header promises an error instead.
template <class Work>
auto catching_exceptions(const std::string& source, Work work) -> decltype(work()) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& exception) {
        return fail(fmt::format("{}: {}", source, exception.what()));
    }
}

Mesh wrapped(const FinishedMesh& finished, std::vector<Hull> holes = {}) {
    MeshData data{Carver(finished.mesh), finished.areas, finished.agent.value_or(AgentType{})};
    if (!holes.empty()) data.carver.carve(std::move(holes));
    return MeshData::wrap(std::move(data));
}

Result<Mesh> outcome_of(const navscope::Result<FinishedMesh>& finished) {
    return finished ? Result<Mesh>{wrapped(*finished)} : Result<Mesh>{std::nullopt, finished.error().message};
}

navscope::Result<Scene> scene_from(const Triangles& level) {
    if (level.indexes.size() % 3 != 0)
        return fail(fmt::format("{} indexes are no multiple of 3", level.indexes.size()));
    Scene scene{.parts = {{}}};
    for (const Point& vertex : level.vertices) {
        if (!is_in_range(vertex)) {
            return fail(fmt::format("vertex {} is not a point within the limit of {:g} m from the origin",
                                    scene.vertices.size(), world_limit));
        }
        scene.vertices.push_back(to_core(vertex));
    }
    for (std::size_t i = 0; i < level.indexes.size(); i += 3) {
        const Triangle corners{level.indexes[i], level.indexes[i + 1], level.indexes[i + 2]};
        if (const std::uint32_t highest = std::ranges::max(corners); highest >= level.vertices.size())
            return fail(
                fmt::format("triangle {} uses vertex {}, but there are {}", i / 3, highest, level.vertices.size()));
        scene.triangles.push_back({corners, 0, count_of(scene.triangles)});
    }
    return scene;
}

navscope::Result<FinishedMesh> bake_project(const Project& project, LevelFiles files, Executor& executor) {
    BakeRequest request = bake_request(project, 0, std::make_shared<const Scene>(std::move(files.scene)));
    if (const FinishedMesh* finished = finished_mesh_for(files, project.agent_types.front()))
        use_finished_mesh(*finished, project, request);
    request.settings.engine = Engine::none;
    return built_in_backend_for(request).make_builder()->build(request, executor).map([&](const Baked& baked) {
        return finished_mesh_of(baked.mesh, project, 0);
    });
}

std::set<TileKey> keys_of(const std::vector<Tile>& tiles) {
    std::set<TileKey> keys;
    for (const Tile& tile : tiles) keys.insert({tile.x, tile.z});
    return keys;
}

/// Appends the links that start on those tiles, or else the others.
void append_links(const NavMesh& mesh, const std::set<TileKey>& keys, bool on_them, std::vector<Link>& links) {
    const std::int32_t span = mesh.layout().span;
    for (const PlacedLink& placed : mesh.links()) {
        const GridVertex start = to_grid(placed.link.from);
        const TileKey key = span == 0 ? TileKey{} : TileKey{floor_divide(start.x, span), floor_divide(start.z, span)};
        if (keys.contains(key) == on_them) links.push_back(placed.link);
    }
}

}  // namespace

Mesh::Mesh() : Mesh(wrapped({std::make_shared<const NavMesh>()})) {}

Mesh::Mesh(std::shared_ptr<const MeshData> data) : data_(std::move(data)) {}

Result<Mesh> Mesh::bake(const Triangles& level, const BakeSettings& settings, const ParallelFor& parallel) {
    const AgentType agent{settings.agent_radius, settings.agent_height, settings.max_slope_degrees,
                          settings.step_height,  settings.drop_height,  settings.jump_distance};
    const navscope::BakeSettings own{
        .cell_size = settings.cell_size == 0 ? std::nullopt : std::optional(settings.cell_size),
        .tile_size = settings.tile_size,
        .min_region_area = settings.min_region_area};
    CallersExecutor executor(parallel);
    return outcome_of(scene_from(level)
                          .and_then([&](const Scene& scene) { return navscope::bake(scene, agent, own, executor); })
                          .map([&](const Baked& baked) { return FinishedMesh{.mesh = baked.mesh, .agent = agent}; }));
}

Result<Mesh> Mesh::load(const std::string& file, const ParallelFor& parallel) {
    std::optional<Project> project;
    navscope::Result<LevelFiles> files = catching_exceptions(file, [&] {
        if (holds_finished_mesh(path_of(file))) {
            return read_finished_mesh(path_of(file)).map([](FinishedMesh&& finished) {
                return LevelFiles{.finished = std::make_shared<const FinishedMesh>(std::move(finished))};
            });
        }
        return open_project(path_of(file)).and_then([&](Project&& opened) {
            return load_files(project.emplace(std::move(opened)));
        });
    });
    if (!files) return {std::nullopt, files.error().message};
    if (!project) return {wrapped(*files->finished)};
    // The bake is outside the catch, so that an exception from the caller's job system reaches the caller.
    CallersExecutor executor(parallel);
    return outcome_of(bake_project(*project, std::move(*files), executor));
}

Result<Mesh> Mesh::from_bytes(const void* bytes, std::size_t size) {
    return outcome_of(decode_navmesh({static_cast<const char*>(bytes), size}));
}

Result<std::vector<std::string>> Mesh::save(const std::string& file) const {
    auto warnings = catching_exceptions(file, [&] {
        return write_mesh_file({data_->carver.carved().mesh, data_->areas, data_->agent}, path_of(file));
    });
    if (!warnings) return {std::nullopt, warnings.error().message};
    return {std::move(*warnings)};
}

Result<Mesh> Mesh::carved(const std::vector<Obstacle>& obstacles) const {
    std::vector<Hull> holes;
    for (const Obstacle& obstacle : obstacles) {
        const std::optional<navscope::Obstacle> checked = to_core(obstacle);
        if (!checked) {
            return {std::nullopt,
                    fmt::format("obstacle {} needs a size from {:g} to {:g} m, and a place within {:g} m of the origin",
                                holes.size(), NamedObstacle::least_size, NamedObstacle::most_size, world_limit)};
        }
        holes.push_back(hole_of(*checked, data_->agent));
    }
    MeshData next = *data_;
    next.carver.carve(std::move(holes));
    if (&next.mesh() != &data_->mesh()) next.prepared = nullptr;
    return {MeshData::wrap(std::move(next))};
}

Result<Mesh> Mesh::prepared() const {
    const auto index = prepare(data_->carver.carved().mesh);
    if (!index) return {std::nullopt, index.error().message};
    MeshData next = *data_;
    next.prepared = *index;
    return {MeshData::wrap(std::move(next))};
}

std::vector<Tile> Mesh::tiles() const {
    if (data_->mesh().layout().is_off_lattice() && data_->carver.base()->polygon_count() > 0) return {Tile{}};
    std::vector<Tile> tiles;
    for (const auto& tile : data_->carver.base()->tiles()) {
        if (tile->polygon_count() > 0) tiles.push_back({tile->base().key.x, tile->base().key.z});
    }
    std::ranges::sort(tiles, {}, [](const Tile& tile) { return TileKey{tile.x, tile.z}; });
    return tiles;
}

double Mesh::tile_width() const {
    return data_->mesh().layout().span * grid_unit;
}

Result<Mesh> Mesh::with_tiles(const Mesh& source, const std::vector<Tile>& tiles) const {
    const NavMesh& from = *source.data_->carver.base();
    const bool is_blank = data_->carver.base()->polygon_count() == 0;
    const NavMesh blank(from.layout(), {});
    const std::set<TileKey> keys = keys_of(tiles);
    const bool takes_all = from.layout().span == 0 && keys.contains({});
    const NavMesh& own = is_blank || takes_all ? blank : *data_->carver.base();
    if (!is_blank && (!are_tiled_alike(*data_->carver.base(), from) || data_->agent != source.data_->agent))
        return {std::nullopt, "the two meshes were baked for different agents or tile widths; bake them alike"};

    Project names{.areas = is_blank ? std::vector<Area>() : data_->areas};
    const FinishedMesh theirs{.areas = source.data_->areas};
    adopt_areas(theirs, names);
    BakeRequest mapping;
    use_finished_mesh(theirs, names, mapping);

    std::set<TileKey> taken = from.layout().span == 0 ? std::set<TileKey>() : keys;
    for (std::size_t slot = 0; takes_all && slot < from.tiles().size(); ++slot)
        taken.insert(from.tiles()[slot]->base().key);
    std::vector<BaseTile> changed;
    for (const TileKey key : taken) {
        const std::uint32_t slot = from.find_tile(key);
        BaseTile& tile = changed.emplace_back(slot == no_index ? BaseTile{.key = key} : from.tiles()[slot]->base());
        for (BaseTile::Polygon& polygon : tile.polygons) polygon.area = mapping.given.areas[polygon.area];
    }
    std::vector<Link> links;
    append_links(own, keys, false, links);
    append_links(from, keys, true, links);
    const Barriers barriers{TiledBarrier::replacing(own.barriers().level, from.barriers().level, keys)};
    const auto joined =
        std::make_shared<const NavMesh>(own.with_links({}).with_tiles(std::move(changed)).with_links(links, barriers));
    return {wrapped({joined, names.areas, source.data_->agent}, data_->carver.carved().holes)};
}

Mesh Mesh::without_tiles(const std::vector<Tile>& tiles) const {
    const auto bare = std::make_shared<const NavMesh>(NavMesh(data_->mesh().layout(), {}));
    return *with_tiles(wrapped({bare, data_->areas, data_->agent}), tiles);
}

std::optional<Point> Mesh::nearest_point(const Point& point, double reach) const {
    if (!is_in_range(point) || !(reach >= 0)) return std::nullopt;
    const std::optional<MeshPoint> nearest = snap_point(data_->mesh(), to_core(point), reach);
    return nearest ? std::optional(to_point(nearest->point)) : std::nullopt;
}

double Mesh::area() const {
    return data_->mesh().area();
}

std::uint64_t Mesh::hash() const {
    return data_->mesh().hash();
}

}  // namespace navscope::api
