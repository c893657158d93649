#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>

#include "core/bake/borders/erode.h"
#include "core/bake/voxels/solid_source.h"
#include "core/diagnose/context.h"

namespace navscope {

/// By how much an agent falls short of passing somewhere. Each is 0 when it does not, and about 1 for as much as
/// anyone would change an agent.
struct Shortfall {
    float width = 0;
    float headroom = 0;
    float step = 0;
    float slope = 0;
    float mark = 0;

    /// Keeps the worse of each.
    void include(const Shortfall& other);
    /// Whether a thinner agent would not be enough.
    [[nodiscard]] bool is_more_than_width() const { return headroom + step + slope + mark > 0; }
    /// How hard all of it is to mend. One slight shortfall weighs a half.
    [[nodiscard]] double weight() const;
};

/// The limits beyond which a place is a wall and not a shortfall.
[[nodiscard]] AgentType most_able(const AgentType& agent);

/// The top of every solid span that a more able agent might cross, with what keeps this one off it. Tiles are
/// rasterised when a search first comes to them. Its cells are never coarser than a third of the agent's radius, so it
/// sees the openings that the bake's own cells miss.
class RoughGround {
public:
    struct Spot {
        /// In cells.
        std::int32_t x = 0;
        std::int32_t z = 0;
        /// In grid units, as a `Floor` has them.
        std::int32_t low = 0;
        std::int32_t high = 0;
        std::int32_t top = 0;
        std::int32_t ceiling = 0;
        /// Of the width, as erosion finds it; negative where this agent has no floor.
        float width_shortfall = -1;
        bool is_steep = false;
        bool is_barred = false;
        /// By `Direction`: the easiest spot to go on to. Found when first needed.
        std::array<std::uint32_t, 4> easiest{unknown, unknown, unknown, unknown};
    };
    struct SpotRange {
        std::uint32_t first = 0;
        std::uint32_t end = 0;
    };

    /// The context must outlast this.
    explicit RoughGround(const DiagnosisContext& context);

    [[nodiscard]] double cell_size() const { return grid_.cell * grid_unit; }
    [[nodiscard]] std::uint32_t spot_count() const { return count_of(spots_); }
    [[nodiscard]] const Spot& spot(std::uint32_t index) const { return spots_[index]; }
    [[nodiscard]] Vec3 place(std::uint32_t index) const;
    /// `no_index` when the point's column has none near its height.
    [[nodiscard]] std::uint32_t spot_at(const Vec3& point);
    [[nodiscard]] SpotRange beside(std::uint32_t index, Direction direction);

    /// Of going from a spot to one beside it; nothing when even the most able agent could not.
    [[nodiscard]] std::optional<Shortfall> between(std::uint32_t from, std::uint32_t to) const;
    /// Of standing on a spot, judged along eight arms as long as the agent's radius. What a more able agent could
    /// stand on counts as that, and not against the width.
    [[nodiscard]] Shortfall round(std::uint32_t index);

private:
    static constexpr std::uint32_t unknown = no_index - 1;

    [[nodiscard]] SpotRange column(std::int32_t x, std::int32_t z);
    [[nodiscard]] std::vector<std::uint32_t> load(TileKey key);
    void add_spots(std::int32_t x, std::int32_t z);
    [[nodiscard]] std::uint32_t easiest(std::uint32_t index, Direction direction);
    void reach_out(std::uint32_t index, Direction first, Direction second, Shortfall& shortfall);

    AgentType agent_;
    BakeSettings settings_;
    BakeGrid grid_;
    /// Of the most able agent.
    BakeGrid able_;
    SolidSource solids_{false};
    bool has_solids_ = false;

    std::deque<Spot> spots_;
    /// For each tile that has been loaded: by column, the first spot, and one more for the end.
    std::map<TileKey, std::vector<std::uint32_t>> tiles_;
    TileKey last_key_;
    const std::vector<std::uint32_t>* last_tile_ = nullptr;

    Rasteriser rasteriser_;
    SolidField solid_;
    WalkableField walkable_;
    ErodedField eroded_;
};

}  // namespace navscope
