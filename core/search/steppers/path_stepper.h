#pragma once

#include <cstdint>

#include "core/search/prepared/prepared_mesh.h"
#include "core/search/queries/reachability.h"
#include "core/search/queries/surface_ray.h"
#include "core/search/steppers/cell_graph.h"
#include "core/search/steppers/corridor_optimiser.h"
#include "core/search/steppers/funnel_astar.h"
#include "core/search/steppers/midpoint_graph.h"
#include "core/search/steppers/polyanya.h"

namespace navscope {

/// One query from its ends to its corners, a step at a time. Running, slicing and tracing are all this class.
template <class Observer>
class PathStepper {
public:
    PathStepper() = default;
    PathStepper(const PathStepper&) = delete;
    PathStepper& operator=(const PathStepper&) = delete;
    ~PathStepper() = default;

    /// Snaps the ends. The mesh, the cells and the observer must outlast the steps.
    void begin(const NavMesh& mesh, const PathQuery& query, const CellGrid* cells, Observer& observer);

    /// Takes the corridor as given, and goes straight to the funnel.
    void begin_along(const NavMesh& mesh, const PathQuery& query, const MeshPoint& start, const MeshPoint& goal,
                     std::span<const Hop> hops, Observer& observer);
    /// Takes up to `steps` nodes from the open list or looks through a portal. True once the path is finished.
    bool advance(std::uint64_t steps);

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] double cost_searched_to() const { return cost_searched_to_; }
    [[nodiscard]] bool took_line_of_sight() const { return took_line_of_sight_; }
    [[nodiscard]] const std::vector<Portal>& portals() const { return funnel_.portals(); }

private:
    enum class Phase : std::uint8_t { searching, pulling_taut, finished };

    void reset(const NavMesh& mesh, const PathQuery& query, const CellGrid* cells, Observer& observer);
    [[nodiscard]] bool snap_ends();
    void refuse(PathReason reason);
    void end_at_nearest_point(PathReason reason);
    void end_short_of_hidden_goal();
    void begin_search();
    [[nodiscard]] bool sees_goal();
    [[nodiscard]] bool reads_prepared_path();
    [[nodiscard]] bool ends_at_goal(const SurfaceRay& ray);
    void begin_on_cells();
    void advance_search(std::uint64_t& steps);
    void handle_empty_open_list();
    void begin_funnel();
    void take_funnel_end();
    void finish_on_cells();

    PathQuery query_;
    QueryFilter filter_;
    const CellGrid* cells_ = nullptr;
    Observer* observer_ = nullptr;
    Phase phase_ = Phase::finished;
    bool took_line_of_sight_ = false;
    bool was_exhausted_ = false;
    /// The search has found the corners, so the funnel runs only to be watched.
    bool has_final_corners_ = false;
    int funnel_rounds_ = 0;
    double cost_searched_to_ = 0;
    MeshPoint start_;
    MeshPoint goal_;
    Path path_;
    Reachability reach_;
    RayCaster rays_;
    TouchingPolygons at_goal_;
    FunnelAStar<Observer> by_funnels_;
    AStar<MidpointGraph> by_midpoints_;
    AStar<CellGraph> by_cells_;
    Polyanya<Observer> exact_;
    PreparedSearch prepared_;
    CorridorOptimiser corridor_;
    Funnel funnel_;
};

}  // namespace navscope
