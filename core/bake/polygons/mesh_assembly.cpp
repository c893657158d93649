#include "core/bake/polygons/mesh_assembly.h"

#include <algorithm>

#include "core/bake/markup/paint_volumes.h"
#include "core/base/hash.h"

namespace navscope {
namespace {

using Versions = std::map<TileKey, std::uint64_t>;

bool has_version(const Versions& versions, TileKey key, std::uint64_t version) {
    const auto found = versions.find(key);
    return found != versions.end() && found->second == version;
}

/// Puts in the changed tiles, and takes out those that `wanted` no longer lists.
void update(NavMesh& mesh, Versions& versions, Versions wanted, std::vector<BaseTile> changed) {
    for (const auto& [key, version] : versions) {
        if (!wanted.contains(key)) changed.push_back({.key = key});
    }
    if (!changed.empty()) mesh = mesh.with_tiles(std::move(changed));
    versions = std::move(wanted);
}

}  // namespace

const NavMesh& MeshAssembly::assemble(std::span<const Piece> pieces, TileLayout layout,
                                      std::span<const AreaVolume> volumes, StageClock& clock) {
    if (layout != whole_.mesh.layout()) whole_ = pruned_ = {NavMesh(layout, {})};
    std::vector<Box> volume_bounds;
    for (const AreaVolume& volume : volumes) volume_bounds.push_back(bounds_of(volume));
    const BoxTree volume_tree(volume_bounds);

    Versions wanted;
    std::vector<BaseTile> changed;
    std::vector<const AreaVolume*> touching;
    for (const auto& [tile, version] : pieces) {
        if (tile->polygons.empty()) continue;
        Hasher hasher;
        hasher.add(version);
        Box bounds;
        for (std::size_t i = 0; i < tile->vertices.size() && !volumes.empty(); ++i)
            bounds.include(tile->vertices[i].metres());
        touching.clear();
        volume_tree.overlapping(bounds, [&](std::uint32_t i) {
            if (volume_bounds[i].overlaps(bounds)) touching.push_back(&volumes[i]);
        });
        std::ranges::sort(touching);
        for (const AreaVolume* volume : touching) hasher.add(hash_of(*volume));
        wanted.emplace_hint(wanted.end(), tile->key, hasher.value());
        if (has_version(whole_.versions, tile->key, hasher.value())) continue;
        changed.push_back(touching.empty() ? *tile : paint_volumes(*tile, touching));
    }
    clock.charge(Stage::areas);
    update(whole_.mesh, whole_.versions, std::move(wanted), std::move(changed));

    clock.charge(Stage::stitch);
    return whole_.mesh;
}

const NavMesh& MeshAssembly::filtered(std::span<const FilteredIsland> islands) {
    const NavMesh& whole = whole_.mesh;
    // Starting from the whole mesh, only the tiles that lose something have to be made.
    const bool keeps_all =
        std::ranges::count(islands, IslandStatus::kept, &FilteredIsland::status) == std::ssize(islands);
    if (pruned_.versions.empty() || keeps_all) pruned_ = whole_;
    Versions wanted;
    std::vector<BaseTile> changed;
    std::vector<bool> keep;
    for (const auto& [key, whole_version] : whole_.versions) {
        const std::uint32_t slot = whole.find_tile(key);
        // A hole may cover all of the tile.
        if (slot == no_index) continue;
        const Tile& tile = *whole.tiles()[slot];
        std::uint64_t version = whole_version;
        keep.clear();
        for (std::uint32_t index = 0; index < tile.polygon_count(); ++index) {
            keep.push_back(islands[whole.island({slot, index})].status == IslandStatus::kept);
            if (!keep.back()) version = scramble(version + index + 1);
        }
        wanted.emplace_hint(wanted.end(), key, version);
        if (has_version(pruned_.versions, key, version)) continue;
        changed.push_back(version == whole_version ? tile.base() : tile.base().filtered(keep));
    }
    update(pruned_.mesh, pruned_.versions, std::move(wanted), std::move(changed));
    return pruned_.mesh;
}

}  // namespace navscope
