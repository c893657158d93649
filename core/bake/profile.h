#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace navscope {

enum class Stage : std::uint8_t {
    bin,
    cracks,
    rasterise,
    filter,
    edges,
    erode,
    layer,
    outline,
    simplify,
    polygons,
    heights,
    areas,
    stitch,
    islands,
    links
};

inline constexpr auto stage_names =
    std::to_array<std::string_view>({"bin", "cracks", "rasterise", "filter", "edges", "erode", "layer", "outline",
                                     "simplify", "polygons", "heights", "areas", "stitch", "islands", "links"});

/// Where one bake's time went, and what it left in memory.
struct BakeProfile {
    /// By `Stage`, added up over all threads.
    std::array<double, stage_names.size()> milliseconds{};
    /// Tiles with something to stand on, and how many of them had to be baked.
    std::uint32_t tiles = 0;
    std::uint32_t tiles_rebuilt = 0;
    std::size_t mesh_bytes = 0;
    /// Kept so that the next bake can reuse it.
    std::size_t cache_bytes = 0;

    void add(const std::array<double, stage_names.size()>& more) {
        for (std::size_t stage = 0; stage < more.size(); ++stage) milliseconds[stage] += more[stage];
    }
};

/// Charges the time since it last did so to a stage.
class StageClock {
public:
    using Times = decltype(BakeProfile::milliseconds);

    explicit StageClock(Times& times) : times_(&times) {}

    void charge(Stage stage) {
        const auto now = std::chrono::steady_clock::now();
        (*times_)[static_cast<std::size_t>(stage)] += std::chrono::duration<double, std::milli>(now - since_).count();
        since_ = now;
    }

private:
    Times* times_;
    std::chrono::steady_clock::time_point since_ = std::chrono::steady_clock::now();
};

}  // namespace navscope
