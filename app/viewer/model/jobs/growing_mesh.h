#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <vector>

#include "core/mesh/nav_mesh.h"

namespace navscope::viewer {

/// The tiles that a long bake has made so far, to look at while it goes on. For any number of threads.
class GrowingMesh {
public:
    using Seconds = std::chrono::duration<double>;

    /// The mesh grows no more often than every `pause`, and a bake that ends sooner is spared the work.
    explicit GrowingMesh(Seconds pause = Seconds(0.25)) : pause_(pause) {}

    void add(const BaseTile& tile, TileLayout layout);
    /// Null until there is something to show.
    [[nodiscard]] std::shared_ptr<const NavMesh> latest() const;

private:
    using Clock = std::chrono::steady_clock;

    Seconds pause_;
    mutable std::mutex mutex_;
    std::vector<BaseTile> waiting_;
    Clock::time_point last_grew_ = Clock::now();
    bool is_growing_ = false;
    std::shared_ptr<const NavMesh> mesh_;
};

}  // namespace navscope::viewer
