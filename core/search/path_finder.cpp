#include "core/search/path_finder.h"

#include <limits>

#include "core/search/steppers/path_stepper.h"

namespace navscope {

struct PathFinder::State {
    NoObserver observer;
    PathStepper<NoObserver> stepper;
};

PathFinder::PathFinder() : state_(std::make_unique<State>()) {}
PathFinder::PathFinder(PathFinder&&) noexcept = default;
PathFinder& PathFinder::operator=(PathFinder&&) noexcept = default;
PathFinder::~PathFinder() = default;

const Path& PathFinder::find(const NavMesh& mesh, const PathQuery& query, const CellGrid* cells) {
    begin(mesh, query, cells);
    return *advance(std::numeric_limits<std::uint64_t>::max());
}

void PathFinder::begin(const NavMesh& mesh, const PathQuery& query, const CellGrid* cells) {
    state_->stepper.begin(mesh, query, cells, state_->observer);
}

void PathFinder::begin_along(const NavMesh& mesh, const PathQuery& query, const MeshPoint& start, const MeshPoint& goal,
                             std::span<const Hop> hops) {
    state_->stepper.begin_along(mesh, query, start, goal, hops, state_->observer);
}

const Path* PathFinder::advance(std::uint64_t steps) {
    return state_->stepper.advance(steps) ? &state_->stepper.path() : nullptr;
}

double PathFinder::cost_searched_to() const {
    return state_->stepper.cost_searched_to();
}

}  // namespace navscope
