#include "core/bake/level_barrier.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace navscope {
namespace {

class BinnedBarrier final : public LevelBarrier {
public:
    struct Bins {
        std::shared_ptr<const TileBins> bins;
        /// By part. Parts beyond its end are plain ground.
        std::vector<Surface> surfaces;
    };

    BinnedBarrier(const Sizes& sizes, std::vector<Bins> scenes) : LevelBarrier(sizes), scenes_(std::move(scenes)) {}

    void for_each_face(TileKey tile, const Box& box, const Visit& visit) const override {
        const Vec3 limit{2 * world_limit};
        const GridVertex low = to_grid(glm::clamp(box.min, -limit, limit));
        const GridVertex high = to_grid(glm::clamp(box.max, -limit, limit));
        for (const auto& [bins, surfaces] : scenes_) {
            for (const std::uint32_t index : bins->triangles_in(tile)) {
                const GridTriangle& triangle = bins->triangles[index];
                const auto& [a, b, c] = triangle.vertices;
                if (!triangle.box().overlaps({low, high})) continue;
                if (triangle.part < surfaces.size() && surfaces[triangle.part].role == Role::ignore) continue;
                const Face face{{a.metres(), b.metres(), c.metres()}, triangle.faces_down};
                // Rounding to the grid leaves a sliver with no normal.
                if (glm::cross(face.corners[1] - face.corners[0], face.corners[2] - face.corners[0]) != Vec3{0})
                    visit(face);
            }
        }
    }

private:
    std::vector<Bins> scenes_;
};

}  // namespace

std::shared_ptr<const LevelBarrier> level_barrier(const BakeRequest& request, const SolidSource& solids,
                                                  const BakeGrid& grid) {
    std::vector<BinnedBarrier::Bins> scenes;
    scenes.reserve(request.scenes.size());
    for (std::size_t index = 0; index < request.scenes.size(); ++index)
        scenes.push_back({solids.shared_bins_of(index), request.scenes[index].surfaces});
    const AgentType& agent = request.agent;
    // Nothing is known of how far a finished mesh or an engine's keeps from walls.
    const bool is_exact = !request.settings.as_navmesh && request.settings.engine == Engine::none;
    const double clear_radius = is_exact ? std::max(agent.radius - 0.01, 0.0) : 0;
    return std::make_shared<const BinnedBarrier>(
        LevelBarrier::Sizes{grid.tile_span(), agent.step_height, clear_radius, agent.height}, std::move(scenes));
}

}  // namespace navscope
