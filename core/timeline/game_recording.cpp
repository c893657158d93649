#include "core/timeline/game_recording.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/geometry/indexes.h"

namespace navscope {

std::size_t Track::count_until(double milliseconds) const {
    const auto chunk = std::ranges::partition_point(
        chunks_, [&](const std::shared_ptr<Chunk>& it) { return it->samples.front().milliseconds <= milliseconds; });
    if (chunk == chunks_.begin()) return 0;
    const std::vector<Sample>& samples = (*std::prev(chunk))->samples;
    const auto after =
        std::ranges::partition_point(samples, [&](const Sample& it) { return it.milliseconds <= milliseconds; });
    return static_cast<std::size_t>(chunk - chunks_.begin() - 1) * chunk_size +
           static_cast<std::size_t>(after - samples.begin());
}

void Track::add(Sample sample, std::string_view note) {
    if (size_ % chunk_size == 0) {
        chunks_.push_back(std::make_shared<Chunk>());
    } else if (is_shared_) {
        chunks_.back() = std::make_shared<Chunk>(*chunks_.back());
    }
    is_shared_ = false;
    Chunk& chunk = *chunks_.back();
    if (chunk.notes.empty() || chunk.notes.back() != note) chunk.notes.emplace_back(note);
    sample.note = count_of(chunk.notes) - 1;
    chunk.samples.push_back(sample);
    ++size_;
}

void Track::sort() {
    const Track unsorted = *this;
    std::vector<std::size_t> order(std::exchange(size_, 0));
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return unsorted[index].milliseconds; });
    chunks_.clear();
    for (const std::size_t index : order) add(unsorted[index], unsorted.note(index));
}

void Track::measure() {
    constexpr std::size_t most_steps = 200;
    constexpr double slowest_walk = 0.3;
    std::vector<double> intervals;
    std::vector<double> speeds;
    for (std::size_t index = 1; index < size_; index += 1 + size_ / most_steps) {
        const Sample& before = (*this)[index - 1];
        const double interval = (*this)[index].milliseconds - before.milliseconds;
        if (interval <= 0) continue;
        intervals.push_back(interval);
        const double pace = glm::length(plan(Vec3((*this)[index].position - before.position))) * 1000 / interval;
        if (pace > slowest_walk) speeds.push_back(pace);
    }
    std::ranges::sort(intervals);
    std::ranges::sort(speeds);
    interval_milliseconds = intervals.empty() ? 0 : intervals[intervals.size() / 2];
    speed = speeds.empty() ? 0 : speeds[speeds.size() * 3 / 4];
}

}  // namespace navscope
