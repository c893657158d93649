#include "core/diagnose/episodes/heat_map.h"

#include <algorithm>
#include <functional>

namespace navscope {

void HeatMap::add(const Vec3& point, double seconds) {
    if (seconds <= 0) return;
    // A floor at a whole number of metres is in the middle of its layer.
    const glm::ivec3 cell(glm::floor(Vec3{point.x / cell_size, point.y / 2 + 0.25, point.z / cell_size}));
    Spot& spot = cells_[{cell.x, cell.y, cell.z}];
    spot.at += point * seconds;
    spot.seconds += seconds;
}

void HeatMap::add(const HeatMap& other) {
    for (const Spot& spot : other.squares()) add(spot.at, spot.seconds);
}

std::vector<HeatMap::Spot> HeatMap::squares() const {
    std::vector<Spot> spots;
    spots.reserve(cells_.size());
    for (const auto& [cell, sum] : cells_) spots.push_back({sum.at / sum.seconds, sum.seconds});
    return spots;
}

std::vector<HeatMap::Spot> HeatMap::worst_places(std::size_t most) const {
    constexpr double reach = 3;
    constexpr double least_seconds = 1;
    // A jam is spread over many squares, none of which need be the worst. So more places are gathered than are wanted.
    constexpr std::size_t most_gathered = 200;
    std::vector<Spot> spots = squares();
    std::ranges::stable_sort(spots, std::greater(), &Spot::seconds);
    std::vector<Spot> places;
    for (const Spot& spot : spots) {
        const auto place = std::ranges::find_if(places, [&](const Spot& it) {
            return glm::distance(it.at, spot.at) <= reach && std::abs(it.at.y - spot.at.y) < reach / 2;
        });
        if (place != places.end()) place->seconds += spot.seconds;
        if (place == places.end() && places.size() < most_gathered) places.push_back(spot);
    }
    std::ranges::stable_sort(places, std::greater(), &Spot::seconds);
    std::erase_if(places, [](const Spot& place) { return place.seconds < least_seconds; });
    places.resize(std::min(most, places.size()));
    return places;
}

}  // namespace navscope
