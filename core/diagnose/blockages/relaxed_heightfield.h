#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <unordered_map>

#include "core/bake/tile_survey.h"
#include "core/bake/voxels/solid_source.h"
#include "core/diagnose/context.h"

namespace navscope {

/// By how much a place breaks each limit of the agent. Each is 0 when it does not, and about 1 for as much as
/// anyone would change an agent.
struct Violation {
    float width = 0;
    float headroom = 0;
    float step = 0;
    float slope = 0;
    float mark = 0;

    /// Keeps the worse of each.
    void include(const Violation& other);
    /// Whether a thinner agent would not be enough.
    [[nodiscard]] bool is_more_than_width() const { return headroom + step + slope + mark > 0; }
    /// How hard it is to fix all of it. One slight violation weighs a half.
    [[nodiscard]] double weight() const;
};

/// The limits beyond which a place is a wall and not a violation.
[[nodiscard]] AgentType most_capable(const AgentType& agent);

/// The ground in each cell that a more capable agent might cross, with what keeps this one off it. The bake's own
/// survey says where this agent fits; where it does not, a section estimates by how much. Tiles are surveyed when a
/// search first comes to them. Its cells are never coarser than a third of the agent's radius.
class RelaxedHeightfield {
public:
    struct Voxel {
        /// In cells.
        std::int32_t x = 0;
        std::int32_t z = 0;
        /// In grid units.
        std::int32_t top = 0;
        std::int32_t ceiling = 0;
        /// To the nearest edge of the ground; 0 where this agent has no floor.
        float clearance = 0;
        /// The violation of the width; negative where this agent has no floor.
        float width_violation = -1;
        /// The rise for each unit of run.
        float gradient = 0;
        bool is_steep = false;
        bool is_not_walkable = false;
        /// By `Direction`: the easiest voxel to go on to. Found when first needed.
        std::array<std::uint32_t, 4> easiest{unknown, unknown, unknown, unknown};
    };
    struct VoxelRange {
        std::uint32_t first = 0;
        std::uint32_t end = 0;
    };

    /// The context must outlast this.
    explicit RelaxedHeightfield(const DiagnosisContext& context);

    [[nodiscard]] double cell_size() const { return grid_.cell * grid_unit; }
    [[nodiscard]] std::uint32_t voxel_count() const { return count_of(voxels_); }
    [[nodiscard]] const Voxel& voxel(std::uint32_t index) const { return voxels_[index]; }
    [[nodiscard]] Vec3 place(std::uint32_t index) const;
    /// `no_index` when the point's column has none near its height.
    [[nodiscard]] std::uint32_t voxel_at(const Vec3& point);
    [[nodiscard]] VoxelRange beside(std::uint32_t index, Direction direction);

    /// False when two neighbouring voxels are too far apart in height for even the most capable agent.
    [[nodiscard]] bool is_within_climb(std::uint32_t from, std::uint32_t to) const;
    /// The violation of moving to a neighbouring voxel; nothing when even the most capable agent could not.
    [[nodiscard]] std::optional<Violation> between(std::uint32_t from, std::uint32_t to);
    /// The violation of standing on a voxel, measured along eight rays of the agent's radius. What a more capable agent
    /// could stand on counts as that, and not against the width.
    [[nodiscard]] Violation footprint(std::uint32_t index);

private:
    static constexpr std::uint32_t unknown = no_index - 1;

    struct LoadedTile {
        /// By column, and one more for the end. Empty for a tile that is left out.
        std::vector<std::uint32_t> first_voxel;
        TileFaces faces;
    };

    [[nodiscard]] VoxelRange column(std::int32_t x, std::int32_t z);
    [[nodiscard]] const LoadedTile& tile_at(std::int32_t x, std::int32_t z);
    [[nodiscard]] LoadedTile load(TileKey key);
    [[nodiscard]] std::optional<Violation> measure(const Voxel& here, const Voxel& there);
    void add_voxels(std::int32_t x, std::int32_t z);
    [[nodiscard]] std::uint32_t easiest(std::uint32_t index, Direction direction);
    void check_footprint_ray(std::uint32_t index, Direction first, Direction second, Violation& violation);

    AgentType agent_;
    BakeSettings settings_;
    BakeGrid grid_;
    /// Of the most capable agent, in grid units.
    std::int32_t least_height_;
    std::int32_t highest_step_;
    SolidSource solids_;
    bool has_solids_ = false;
    std::deque<Voxel> voxels_;
    std::map<TileKey, LoadedTile> tiles_;
    TileKey last_key_;
    const LoadedTile* last_tile_ = nullptr;
    /// By pair of voxels.
    std::unordered_map<std::uint64_t, std::optional<Violation>> measured_;
    TileSurvey survey_;
    Section section_;
    std::vector<Stretch> spans_;
};

}  // namespace navscope
