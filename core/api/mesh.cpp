#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/api/sources.h"
#include "core/api/tiled_barrier.h"
#include "core/backend/backend.h"
#include "core/bake/bake.h"
#include "core/io/navmesh/mesh_file.h"
#include "core/io/navmesh/navmesh_file.h"
#include "core/project/derive.h"

namespace navscope::api {
namespace {

Mesh wrapped(const FinishedMesh& finished, std::vector<Hull> holes = {}) {
    MeshData data{Carver(finished.mesh), finished.areas, finished.agent.value_or(AgentType{})};
    if (!holes.empty()) data.carver.carve(std::move(holes));
    return MeshData::wrap(std::move(data));
}

Result<Mesh> outcome_of(const navscope::Result<FinishedMesh>& finished) {
    return to_result(finished.map([](const FinishedMesh& mesh) { return wrapped(mesh); }));
}

Result<Mesh> baked_from(navscope::Result<LevelSource> source, const ParallelFor& parallel) {
    if (!source) return {std::nullopt, source.error().message};
    BakeRequest request = source->take_request(0);
    request.settings.engine = Engine::none;
    CallersExecutor executor(parallel);
    return outcome_of(
        built_in_backend_for(request).make_builder()->build(request, executor).map([&](const Baked& baked) {
            return finished_mesh_of(baked.mesh, source->project, 0);
        }));
}

std::set<TileKey> keys_of(const std::vector<Tile>& tiles) {
    std::set<TileKey> keys;
    for (const Tile& tile : tiles) keys.insert({tile.x, tile.z});
    return keys;
}

/// Appends the links that start on those tiles, or else the others.
void append_links(const NavMesh& mesh, const std::set<TileKey>& keys, bool on_them,
                  std::vector<navscope::Link>& links) {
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
    return baked_from(source_of(level, settings), parallel);
}

Result<Mesh> Mesh::load(const std::string& file, const ParallelFor& parallel) {
    const auto finished = catching_exceptions(file, [&]() -> navscope::Result<std::optional<FinishedMesh>> {
        if (!holds_finished_mesh(path_of(file))) return std::nullopt;
        return read_finished_mesh(path_of(file));
    });
    if (!finished) return {std::nullopt, finished.error().message};
    return *finished ? Result<Mesh>{wrapped(**finished)} : baked_from(source_of(file), parallel);
}

Result<Mesh> Mesh::from_bytes(const void* bytes, std::size_t size) {
    return outcome_of(decode_navmesh({static_cast<const char*>(bytes), size}));
}

Result<std::vector<std::string>> Mesh::save(const std::string& file) const {
    return to_result(catching_exceptions(file, [&] {
        return write_mesh_file({data_->carver.carved().mesh, data_->areas, data_->agent}, path_of(file));
    }));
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

    Project names{.areas = is_blank ? std::vector<navscope::Area>() : data_->areas};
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
    std::vector<navscope::Link> links;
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

double Mesh::area() const {
    return data_->mesh().area();
}

std::uint64_t Mesh::hash() const {
    return data_->mesh().hash();
}

}  // namespace navscope::api
