#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/bake/borders/erode.h"
#include "core/geometry/disjoint_sets.h"

namespace navscope {

/// The part of a run that is in one slice.
struct RunPiece {
    std::uint32_t first_floor = 0;
    std::int32_t count = 0;
};

/// Kept floors of the tile that are linked along x, as many as there are.
struct CellRun {
    std::uint32_t first_floor = 0;
    std::uint32_t first_piece = 0;
    std::uint32_t piece_count = 0;
    /// In cells from the tile's corner.
    std::int32_t row = 0;
    std::int32_t first = 0;
    std::int32_t last = 0;
    /// All its floors have the same height.
    bool is_level = true;
    /// The layers of the ground towards −z and towards +z; `no_index` beyond the tile. Where they differ, the two
    /// layers meet along the run.
    std::array<std::uint32_t, 2> layers{no_index, no_index};
};

/// The kept ground of a tile, as connected layers that neither overlap nor touch themselves seen from above.
struct Layers {
    CellWindow cells;
    /// Row by row.
    std::vector<CellRun> runs;
    std::vector<RunPiece> pieces;
    /// By floor; `no_index` for one that is not kept or not in the tile.
    std::vector<std::uint32_t> run_of;
    /// The runs that each layer has or ends at, and one more start for the end.
    std::vector<std::uint32_t> members;
    std::vector<std::uint32_t> first_member;

    [[nodiscard]] std::uint32_t count() const { return count_of(first_member) - 1; }
    [[nodiscard]] std::span<const RunPiece> pieces_of(const CellRun& run) const {
        return {pieces.data() + run.first_piece, run.piece_count};
    }
    [[nodiscard]] std::span<const std::uint32_t> runs_of(std::uint32_t layer) const {
        return {members.data() + first_member[layer], members.data() + first_member[layer + 1]};
    }
};

/// Connected ground is one layer unless it passes over itself. Then it is cut along whole runs, the shortest that will
/// do, so a cut is a straight line from wall to wall.
///
/// The unit of the work is the band: connected ground between two rows, which cannot overlap itself. Run r has band
/// 2r on its −z side and 2r + 1 on its +z side.
class LayerBuilder {
public:
    void split(const WalkableField& field, const ErodedField& eroded, CellWindow cells, Layers& layers);

private:
    /// A list of the bands that a layer may not take in.
    struct ConflictList {
        std::uint32_t first = no_index;
        std::uint32_t last = no_index;
        std::uint32_t count = 0;
    };
    struct Conflict {
        std::uint32_t band = 0;
        std::uint32_t next = no_index;
    };

    void find_runs(const WalkableField& field, const ErodedField& eroded, Layers& layers);
    void add_run(const WalkableField& field, CellRun run, Layers& layers);
    void leave_out_border(const WalkableField& field, CellWindow cells, std::int32_t row);
    void join_linked_runs(const WalkableField& field, const Layers& layers);
    void find_conflicts(const Layers& layers);
    void add_conflicts(std::uint32_t first_band, std::uint32_t second_band);
    void join_unless_conflicts(std::uint32_t run);
    void number_layers(Layers& layers);

    /// By slice, as the bits of a `LaneSet`: the kept floors that no run has yet.
    std::vector<std::uint8_t> waiting_;
    DisjointSets bands_;
    DisjointSets islands_;
    std::vector<ConflictList> conflicts_of_;
    std::vector<Conflict> conflicts_;
    std::vector<std::uint32_t> order_;
    std::vector<std::uint32_t> layer_of_;
};

}  // namespace navscope
