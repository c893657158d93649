#pragma once

#include <functional>
#include <memory>

#include "core/bake/bake.h"

namespace navscope {

/// Is shown each tile as it is made, on the thread that made it: before volumes are painted and islands left out.
using TileWatcher = std::function<void(const BaseTile& tile, TileLayout layout)>;

/// Bakes one request after another, and redoes only the tiles and stages that a change reaches. The mesh always has
/// the hash that a bake from scratch would give, and shares its unchanged tiles with the last one.
///
/// Use one for each agent type, from one thread at a time. A bake that fails or is cancelled leaves it usable.
class LiveBaker {
public:
    /// What is worth keeping between bakes.
    enum class Reuse : std::uint8_t { everything, nothing };

    explicit LiveBaker(Reuse reuse = Reuse::everything);
    LiveBaker(LiveBaker&&) noexcept;
    LiveBaker& operator=(LiveBaker&&) noexcept;
    ~LiveBaker();

    [[nodiscard]] Result<Baked> bake(const BakeRequest& request, Executor& executor, Progress* progress = nullptr,
                                     const TileWatcher& watcher = {});

private:
    class Work;
    std::unique_ptr<Work> work_;
};

}  // namespace navscope
