#pragma once

#include <memory>

#include "core/bake/bake.h"

namespace navscope {

/// Our own bake. It redoes only the tiles that a change reaches. The mesh is the same to the bit as a bake from
/// scratch, for any order of triangles and any executor, and shares its unchanged tiles with the last one.
class LiveBaker final : public MeshBuilder {
public:
    LiveBaker();
    ~LiveBaker() override;

private:
    class Work;

    Result<void> make_mesh(const BakeRequest& request, Executor& executor, Progress* progress,
                           const TileWatcher& watcher, Baked& baked) override;

    std::unique_ptr<Work> work_;
};

}  // namespace navscope
