#include "app/viewer/overlays/why_words.h"

#include <array>

#include <fmt/format.h>

namespace navscope::viewer {

Look look_of(const ProbeAnswer& answer) {
    if (answer.cause.reason != Reason::walkable) return {"Cannot stand", theme::error};
    if (!answer.is_reached) return {"Can stand", theme::good};
    return *answer.is_reached ? Look{"Reachable", theme::good} : Look{"Unreachable", theme::warning};
}

const char* heading_of(Reason reason) {
    constexpr std::array headings{"Walkable",
                                  "No ground",
                                  "Near an edge",
                                  "Small island",
                                  "Inside a solid",
                                  "Pruned",
                                  "Slope",
                                  "Headroom",
                                  "Not walkable",
                                  "Obstacle",
                                  "Excluded area",
                                  "Cells too large",
                                  "Stale mesh",
                                  "Connected",
                                  "Narrow",
                                  "Step",
                                  "Gap",
                                  "One-way link",
                                  "Link not attached",
                                  "Link closed",
                                  "Start off mesh",
                                  "Goal off mesh"};
    static_assert(headings.size() == static_cast<std::size_t>(Reason::goal_off_mesh) + 1);
    return headings[static_cast<std::size_t>(reason)];
}

const char* heading_of(DetourShare::Kind kind) {
    constexpr std::array headings{"Hole",      "Shut opening", "Obstacle", "Excluded area",
                                  "Area cost", "Search",       "Heuristic"};
    return headings[static_cast<std::size_t>(kind)];
}

std::string in_brief(const Cause& cause) {
    if (cause.reason == Reason::resolution && cause.measured) {
        const bool is_height = !cause.measure.empty() && plan(cause.measure.front()) == plan(cause.measure.back());
        return fmt::format("Cells too large for a {} of {}", is_height ? "height" : "width", measured_in_words(cause));
    }
    return heading_of(cause.reason) + (cause.measured ? ": " + measured_in_words(cause) : "");
}

}  // namespace navscope::viewer
