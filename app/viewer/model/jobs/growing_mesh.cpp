#include "app/viewer/model/jobs/growing_mesh.h"

#include <utility>

namespace navscope::viewer {

void GrowingMesh::add(const BaseTile& tile, TileLayout layout) {
    std::unique_lock lock(mutex_);
    waiting_.push_back(tile);
    if (is_growing_ || Clock::now() - last_grew_ < pause_) return;
    is_growing_ = true;
    std::vector<BaseTile> tiles = std::exchange(waiting_, {});
    const std::shared_ptr<const NavMesh> last = mesh_;

    // Neither the window nor the other threads wait for the stitching.
    lock.unlock();
    auto grown =
        std::make_shared<const NavMesh>(last ? last->with_tiles(std::move(tiles)) : NavMesh(layout, std::move(tiles)));
    lock.lock();
    mesh_ = std::move(grown);
    last_grew_ = Clock::now();
    is_growing_ = false;
}

std::shared_ptr<const NavMesh> GrowingMesh::latest() const {
    const std::scoped_lock lock(mutex_);
    return mesh_;
}

}  // namespace navscope::viewer
