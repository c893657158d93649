#include "core/search/trace/trace.h"

#include "core/search/steppers/path_stepper.h"
#include "core/search/trace/trace_recorder.h"

namespace navscope {

Trace trace_path(const NavMesh& mesh, const PathQuery& query, const CellGrid* cells, const Progress* progress) {
    Trace trace{.query = query};
    TraceRecorder recorder(mesh, trace);
    PathStepper<TraceRecorder> stepper;
    stepper.begin(mesh, query, cells, recorder);
    constexpr std::uint64_t steps_between_cancel_checks = 2000;
    do {
        if (is_cancelled(progress)) return trace;
    } while (!stepper.advance(steps_between_cancel_checks));
    trace.path = stepper.path();
    trace.took_line_of_sight = stepper.took_line_of_sight();
    trace.portals = stepper.portals();
    return trace;
}

std::vector<Vec3> centre_line(const NavMesh& mesh, const Path& path) {
    if (path.corridor.empty()) return {};
    std::vector<Vec3> line{path.corners.front()};
    for (std::size_t i = 1; i + 1 < path.corridor.size(); ++i) line.push_back(mesh.centre(path.corridor[i]));
    line.push_back(path.corners.back());
    return line;
}

}  // namespace navscope
