#include "tests/peer/tile_cache.h"

#include <algorithm>
#include <cstring>

#include <DetourNavMeshBuilder.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>

namespace navscope {
namespace {

struct NoCompression final : dtTileCacheCompressor {
    int maxCompressedSize(const int size) override { return size; }
    dtStatus compress(const unsigned char* from, const int size, unsigned char* to, const int /*room*/,
                      int* written) override {
        std::memcpy(to, from, size);
        *written = size;
        return DT_SUCCESS;
    }
    dtStatus decompress(const unsigned char* from, const int size, unsigned char* to, const int room,
                        int* written) override {
        return compress(from, size, to, room, written);
    }
};

struct BumpAllocator final : dtTileCacheAlloc {
    void reset() override { used = 0; }
    void* alloc(const std::size_t size) override {
        const std::size_t first = used;
        used += (size + sizeof(double) - 1) / sizeof(double);
        return used <= memory.size() ? &memory[first] : nullptr;
    }
    void free(void* /*block*/) override {}

    std::vector<double> memory = std::vector<double>(1U << 18U);
    std::size_t used = 0;
};

struct AllWalkable final : dtTileCacheMeshProcess {
    void process(dtNavMeshCreateParams* tile, unsigned char* /*areas*/, unsigned short* flags) override {
        std::fill_n(flags, tile->polyCount, 1);
    }
};

void add_layer(dtTileCache& cache, const rcHeightfieldLayer& layer, const std::array<int, 3>& place) {
    const auto byte = [](int value) { return static_cast<unsigned char>(value); };
    dtTileCacheLayerHeader header{DT_TILECACHE_MAGIC,
                                  DT_TILECACHE_VERSION,
                                  place[0],
                                  place[1],
                                  place[2],
                                  {},
                                  {},
                                  static_cast<unsigned short>(layer.hmin),
                                  static_cast<unsigned short>(layer.hmax),
                                  byte(layer.width),
                                  byte(layer.height),
                                  byte(layer.minx),
                                  byte(layer.maxx),
                                  byte(layer.miny),
                                  byte(layer.maxy)};
    std::ranges::copy(layer.bmin, header.bmin);
    std::ranges::copy(layer.bmax, header.bmax);
    unsigned char* data = nullptr;
    int size = 0;
    require_step(dtStatusSucceed(dtBuildTileCacheLayer(cache.getCompressor(), &header, layer.heights, layer.areas,
                                                       layer.cons, &data, &size)) &&
                     dtStatusSucceed(cache.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr)),
                 "add a layer");
}

}  // namespace

struct PeerTileCache::Parts {
    NoCompression compressor;
    BumpAllocator allocator;
    AllWalkable process;
    RecastPointer<dtNavMesh> mesh{nullptr, dtFreeNavMesh};
    dtTileCache cache;
    dtObstacleRef box = 0;
};

PeerTileCache::PeerTileCache(const RecastScene& scene, const AgentType& agent, const BakeSettings& settings)
    : parts_(std::make_unique<Parts>()) {
    constexpr int layers_a_tile = 8;
    const RecastGrid grid = peer_grid(scene, agent, settings);
    const rcConfig& level = grid.config;
    const std::vector<RecastBin> bins = bin_for_recast(scene, grid).value();
    const dtTileCacheParams layout{{grid.origin.x, grid.origin.y, grid.origin.z},
                                   level.cs,
                                   level.ch,
                                   level.tileSize,
                                   level.tileSize,
                                   static_cast<float>(agent.height),
                                   static_cast<float>(agent.radius),
                                   static_cast<float>(agent.step_height),
                                   level.maxSimplificationError,
                                   static_cast<int>(bins.size()) * layers_a_tile,
                                   16};
    parts_->mesh = empty_mesh(grid, bins.size() * layers_a_tile);
    require_step(
        dtStatusSucceed(parts_->cache.init(&layout, &parts_->allocator, &parts_->compressor, &parts_->process)),
        "create a tile cache");
    rcContext context(false);
    StageClock::Times unread{};
    StageClock clock(unread);
    for (const RecastBin& bin : bins) {
        const auto [column, row] = bin.key;
        const RecastPointer<rcHeightfieldLayerSet> layers(rcAllocHeightfieldLayerSet(), rcFreeHeightfieldLayerSet);
        require_step(rcBuildHeightfieldLayers(&context, *recast_cells(scene, grid, bin, {}, clock).value().field,
                                              level.borderSize, level.walkableHeight, *layers),
                     "build layers");
        for (int layer = 0; layer < layers->nlayers; ++layer)
            add_layer(parts_->cache, layers->layers[layer], {column, row, layer});
        parts_->cache.buildNavMeshTilesAt(column, row, parts_->mesh.get());
    }
}

PeerTileCache::~PeerTileCache() = default;

void PeerTileCache::move_box(const Box& box) {
    const glm::vec3 low(box.min);
    const glm::vec3 high(box.max);
    parts_->cache.removeObstacle(parts_->box);
    require_step(dtStatusSucceed(parts_->cache.addBoxObstacle(&low.x, &high.x, &parts_->box)), "add a box");
    for (bool is_up_to_date = false; !is_up_to_date;) parts_->cache.update(0, parts_->mesh.get(), &is_up_to_date);
}

}  // namespace navscope
