#include "core/crowd/ground.h"

#include <algorithm>
#include <utility>

namespace navscope {

std::size_t CarvedGround::bytes() const {
    std::size_t total = sizeof(CarvedGround) + 3 * bytes_of(movers_);
    // A carved mesh is counted whole in every snapshot, though those that follow each other may share it.
    const auto tiles = mesh().tiles();
    for (std::size_t slot = 0; slot < tiles.size() && carved().mesh != ground_.mesh; ++slot)
        total += 128 + (tiles[slot] == ground_.mesh->tiles()[slot] ? 0 : 4 * bytes_of(tiles[slot]->edges));
    return total;
}

bool CarvedGround::apply(std::span<const CrowdInput> inputs) {
    const auto place_of = [&](ActorId id) {
        return std::ranges::lower_bound(movers_, id, {}, [](const Mover& mover) { return mover.pose().id; });
    };
    bool holes_changed = false;
    for (const CrowdInput& input : inputs) {
        if (const auto* put = std::get_if<PutObstacle>(&input)) {
            const auto place = place_of(put->id);
            const bool is_new = place == movers_.end() || place->pose().id != put->id;
            holes_changed |= is_new ? movers_.emplace(place, put->id, put->obstacle, ground_.agent)->pose().has_hole
                                    : place->change(put->obstacle, ground_.agent);
        } else if (const auto* removal = std::get_if<RemoveObstacle>(&input)) {
            const auto place = place_of(removal->id);
            if (place == movers_.end() || place->pose().id != removal->id) continue;
            movers_.erase(place);
            holes_changed = true;
        }
    }
    return holes_changed;
}

bool CarvedGround::move_obstacles() {
    bool holes_changed = false;
    for (Mover& mover : movers_) holes_changed |= mover.step(ground_.agent);
    return holes_changed;
}

void CarvedGround::carve() {
    std::vector<Hull> holes;
    for (const Mover& mover : movers_) {
        if (mover.pose().has_hole) holes.push_back(mover.room());
    }
    carver_.carve(std::move(holes));
}

void CarvedGround::change(Ground ground) {
    const bool is_for_other_agent = ground.agent != ground_.agent;
    ground_ = std::move(ground);
    carver_ = Carver(ground_.mesh);
    if (is_for_other_agent) {
        for (Mover& mover : movers_) mover = Mover(mover.pose().id, mover.pose().obstacle, ground_.agent);
    }
    carve();
}

}  // namespace navscope
