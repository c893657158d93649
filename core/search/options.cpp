#include "core/search/options.h"

#include <fmt/format.h>

namespace navscope {
namespace {

/// The most by which the unweighted heuristic exceeds the length of a way that the search can take.
double worst_ratio(const SearchOptions& options) {
    const bool on_grid = options.algorithm == Algorithm::grid;
    switch (options.heuristic) {
        case Heuristic::manhattan:
            return on_grid && !options.diagonals ? 1 : std::numbers::sqrt2;
        case Heuristic::octile:
            return on_grid ? 1 : std::sqrt(4 - 2 * std::numbers::sqrt2);
        case Heuristic::none:
            return 0;
        case Heuristic::euclidean:
            break;
    }
    return 1;
}

}  // namespace

std::string overestimate_warning(const SearchOptions& options) {
    const double ratio = worst_ratio(options);
    if (options.algorithm == Algorithm::shortest || ratio * options.weight <= 1) return {};
    const std::string cause =
        ratio > 1 ? fmt::format("The {} heuristic", heuristic_names[static_cast<std::size_t>(options.heuristic)])
                  : std::string("The heuristic");
    const std::string weighted = options.weight == 1 ? "" : fmt::format(" at weight {:.3g}", options.weight);
    return fmt::format(
        "{}{} can overestimate the remaining distance by {:.0f}%, so the search may miss a shorter path.", cause,
        weighted, std::ceil((ratio * options.weight - 1) * 100 - 1e-9));
}

}  // namespace navscope
