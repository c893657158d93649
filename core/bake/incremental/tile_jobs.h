#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>

#include "core/base/executor.h"
#include "core/base/result.h"

namespace navscope {

/// Calls `job(scratch, tile)` for every tile, with one `Scratch` for each thread. Fails when `progress` is cancelled.
template <class Scratch, class Job>
[[nodiscard]] Result<void> run_tile_jobs(std::size_t tile_count, Executor& executor, Progress* progress, Job job) {
    Progress unwatched;
    Progress& watched = progress != nullptr ? *progress : unwatched;
    watched.done = 0;
    watched.total = tile_count;
    std::atomic<std::size_t> next = 0;
    executor.run(std::min(executor.concurrency(), tile_count), [&](std::size_t) {
        Scratch scratch;
        for (std::size_t tile = next++; tile < tile_count && !watched.cancelled; tile = next++) {
            job(scratch, tile);
            ++watched.done;
        }
    });
    if (watched.cancelled) return fail("the bake was cancelled");
    return {};
}

}  // namespace navscope
