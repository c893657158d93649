// Where recorded agents stood still against their will.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "app/viewer/model/jobs/live_findings.h"
#include "app/viewer/overlays/overlays.h"
#include "app/viewer/theme.h"

namespace navscope::viewer {

void add_heat_overlay(const OverlaySource& source, Drawing& drawing) {
    const RecordingReport* const report = source.findings.recorded().report();
    if (report == nullptr || !source.view.crowd.heat) return;
    const std::vector<HeatMap::Spot> squares = report->heat.squares();
    if (squares.empty()) return;
    const double most = std::ranges::max(squares, {}, &HeatMap::Spot::seconds).seconds;
    for (const HeatMap::Spot& square : squares) {
        constexpr double side = HeatMap::cell_size;
        const Vec2 corner = glm::floor(plan(square.at) / side) * side;
        const auto at = [&](double x, double z) { return Vec3{corner.x + x, square.at.y + 0.05, corner.y + z}; };
        // One long standstill must not wash out all the others.
        const double share = std::log1p(square.seconds) / std::log1p(most);
        const Colour colour =
            theme::heat_ramp[static_cast<std::size_t>(std::lround(share * (theme::heat_ramp.size() - 1)))];
        if (source.view.visibility.cuts_away(square.at.y)) continue;
        drawing.shapes.faces.push_back({{at(0, 0), at(0, side), at(side, side)}, colour});
        drawing.shapes.faces.push_back({{at(0, 0), at(side, side), at(side, 0)}, colour});
    }
    drawing.legend.push_back({fmt::format("Stood still, up to {:.0f} s", std::ceil(most)),
                              LegendEntry::Mark::ramp,
                              {theme::heat_ramp.begin(), theme::heat_ramp.end()}});
}

}  // namespace navscope::viewer
