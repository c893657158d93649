#pragma once

#include <map>
#include <memory>
#include <set>

#include "core/mesh/barriers.h"

namespace navscope::api {

/// The level of a mesh whose tiles come from several bakes: each tile has the triangles of its own.
class TiledBarrier final : public LevelBarrier {
public:
    using Level = std::shared_ptr<const LevelBarrier>;

    /// `own`, with `source` in place of it in those tiles. Either may be null, for no triangles.
    [[nodiscard]] static Level replacing(const Level& own, const Level& source, const std::set<TileKey>& keys) {
        if (own == source) return own;
        const auto joined = std::make_shared<TiledBarrier>((own ? own : source)->sizes());
        const auto* tiled = dynamic_cast<const TiledBarrier*>(own.get());
        joined->elsewhere_ = tiled != nullptr ? tiled->elsewhere_ : own;
        if (tiled != nullptr) joined->tiles_ = tiled->tiles_;
        const auto* tiled_source = dynamic_cast<const TiledBarrier*>(source.get());
        for (const TileKey key : keys) {
            const Level& level = tiled_source != nullptr ? tiled_source->level_of(key) : source;
            joined->tiles_.erase(key);
            if (level != joined->elsewhere_) joined->tiles_.emplace(key, level);
        }
        return joined->tiles_.empty() ? joined->elsewhere_ : joined;
    }

    using LevelBarrier::LevelBarrier;

    void for_each_face(TileKey tile, const Box& box, const Visit& visit) const override {
        if (const Level& level = level_of(tile)) level->for_each_face(tile, box, visit);
    }

private:
    [[nodiscard]] const Level& level_of(TileKey key) const {
        const auto found = tiles_.find(key);
        return found != tiles_.end() ? found->second : elsewhere_;
    }

    /// None of these is itself tiled, so a level that no tile uses any more is freed.
    std::map<TileKey, Level> tiles_;
    Level elsewhere_;
};

}  // namespace navscope::api
