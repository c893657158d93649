#include "core/diagnose/recording_fit.h"

#include <algorithm>
#include <array>

#include "core/mesh/locate.h"

namespace navscope {
namespace {

constexpr std::size_t most_points = 300;
constexpr double good_share = 0.8;
/// Centimetres, millimetres, decimetres, inches and feet, and the reverse of the first and third.
constexpr std::array likely_scales{1.0, 0.01, 0.001, 0.1, 0.0254, 0.3048, 100.0, 10.0};
/// Y or Z up, with every mirror. The simplest come first.
constexpr std::array likely_axes{"x,y,z", "-x,y,z", "x,y,-z", "x,z,-y",  "x,z,y", "-x,y,-z", "-x,z,y", "-x,z,-y",
                                 "y,z,x", "y,z,-x", "-y,z,x", "-y,z,-x", "z,y,x", "z,y,-x",  "-z,y,x", "-z,y,-x"};
/// In metres a second. Any recording fits when it is shrunk to a dot.
constexpr double slowest_walk = 0.3;
constexpr double fastest_walk = 20;

/// As they are in the file.
std::vector<Vec3> some_points_of(const GameRecording& recording, const RecordingSpace& space) {
    const std::size_t every = 1 + recording.rows / most_points;
    std::vector<Vec3> points;
    std::size_t index = 0;
    for (const Track& track : recording.tracks) {
        for (; index < track.size(); index += every)
            points.push_back(space.from_level(recording.point(track[index].position)));
        index -= track.size();
    }
    return points;
}

/// In the file's units a second; 0 when nobody moves. Any axis may be up.
double usual_speed(const GameRecording& recording, const RecordingSpace& space) {
    std::vector<double> speeds;
    for (const Track& track : recording.tracks) {
        for (std::size_t index = 1; index < track.size(); index += 1 + track.size() / 50) {
            const double length = glm::distance(track[index].position, track[index - 1].position);
            const double interval = track[index].milliseconds - track[index - 1].milliseconds;
            if (length > 0 && interval > 0) speeds.push_back(length * 1000 / interval / space.scale);
        }
    }
    std::ranges::sort(speeds);
    return speeds.empty() ? 0 : speeds[speeds.size() * 3 / 4];
}

}  // namespace

RecordingFit fit_of(const DiagnosisContext& context, const GameRecording& recording, const RecordingSpace& space) {
    const std::vector<Vec3> points = some_points_of(recording, space);
    if (points.empty()) return {};
    // As it is, a point may also be high over the ground or in a wall, since those are faults to find.
    const auto share_in = [&](const RecordingSpace& tried, bool is_lenient) {
        const auto fits = [&](const Vec3& point) {
            const Vec3 placed = tried.to_level(point);
            return nearest_point(*context.mesh, placed, context.agent().height * (is_lenient ? 1 : 0.6)) ||
                   (is_lenient && context.has_scene() &&
                    context.faces.ground_near(placed, 1.5 * context.agent().height));
        };
        return static_cast<double>(std::ranges::count_if(points, fits)) / static_cast<double>(points.size());
    };
    RecordingFit fit{share_in(space, true)};
    if (fit.share >= good_share) return fit;
    const double speed = usual_speed(recording, space);
    for (const double scale : likely_scales) {
        if (speed > 0 ? speed * scale < slowest_walk || speed * scale > fastest_walk : scale != space.scale) continue;
        for (const char* axes : likely_axes) {
            const RecordingSpace tried{scale, RecordingSpace::axes_named(axes).value_or(space.axes)};
            const double share = share_in(tried, false);
            if (share < std::max({good_share, fit.share + 0.25, fit.better_share + 0.02})) continue;
            fit.better = tried;
            fit.better_share = share;
        }
    }
    return fit;
}

}  // namespace navscope
