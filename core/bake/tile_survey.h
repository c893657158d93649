#pragma once

#include "core/bake/borders/erode.h"
#include "core/bake/ground/cracks.h"
#include "core/bake/ground/ground_edges.h"
#include "core/bake/profile.h"
#include "core/bake/voxels/rasterise.h"

namespace navscope {

/// Where the agent's body fits on some cells. This is the one model of that: the bake makes polygons of it, and the
/// grid search and the explanations read it as it is. It keeps its memory from one use to the next.
class TileSurvey {
public:
    /// Which ground has its edges found: what can be walked to from room to stand, or every face of it.
    enum class Scope : std::uint8_t { reachable, all };

    /// `grid` must outlast the survey's use. The faces within its `face_border` of the cells are then added to `faces`.
    void begin(const BakeGrid& grid, CellWindow cells);
    /// Finds the samples, the floors and the edges of the ground.
    void find_edges(Scope scope, StageClock& clock);
    /// Finds those, and erodes the floors.
    void finish(StageClock& clock);
    void finish();

    [[nodiscard]] const BakeGrid& grid() const { return *grid_; }
    [[nodiscard]] CellWindow cells() const { return cells_; }
    [[nodiscard]] const SampleField& samples() const { return samples_; }
    [[nodiscard]] const WalkableField& field() const { return field_; }
    [[nodiscard]] const ErodedField& eroded() const { return eroded_; }
    /// Whether a face is flat enough or is a step at a point, and is not marked.
    [[nodiscard]] bool is_ground(std::uint32_t face, Vec2 point) { return steps_.is_ground(face, point); }

    /// By `Direction`: whether the body can move from a floor's cell into the next.
    [[nodiscard]] std::array<bool, 4> open_sides(std::uint32_t floor);

    TileFaces faces;
    /// Whether the samples include undersides that are over no ground.
    bool samples_all = false;

private:
    void sort_out_floors();

    const BakeGrid* grid_ = nullptr;
    CellWindow cells_;
    CrackFiller cracks_;
    StepFaces steps_;
    Rasteriser rasteriser_;
    SampleField samples_;
    WalkableField field_;
    GroundEdgeFinder finder_;
    Eroder eroder_;
    ErodedField eroded_;
    /// Floors on faces that the search for edges has not come to.
    std::vector<std::uint32_t> unreached_;
    /// By fine point of one cell.
    std::vector<std::uint8_t> is_free_;
    std::vector<std::int32_t> waiting_;
};

}  // namespace navscope
