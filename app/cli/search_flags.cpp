#include "app/cli/search_flags.h"

#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/flag_values.h"

namespace navscope {
namespace {

/// A flag whose value is one of `names`, which are listed by the values of `Choice`.
template <class Choice>
Flag choice_flag(std::string name, std::string_view help, std::span<const std::string_view> names, Choice& target) {
    const std::string listed = fmt::format("{}", fmt::join(names, ", "));
    return {std::move(name), "NAME", fmt::format("{}: {} (default {})", help, listed, names[0]),
            [names, &target](std::string_view text) {
                return as_choice(text, names).map([&](int chosen) { target = static_cast<Choice>(chosen); });
            }};
}

Result<double> as_weight(std::string_view text) {
    const double weight = as_number(text).value_or(-1);
    if (weight < 0 || weight > 1000) return fail("a number from 0 to 1000");
    return weight;
}

Result<bool> as_diagonals(std::string_view text) {
    if (text != "4" && text != "8") return fail("4 or 8");
    return text == "8";
}

}  // namespace

std::vector<Flag> with_search_flags(std::vector<Flag> own, SearchOptions& options) {
    own.insert(
        own.end(),
        {choice_flag("--search", "The search algorithm", algorithm_names, options.algorithm),
         choice_flag("--heuristic", "How the remaining distance is estimated", heuristic_names, options.heuristic),
         {"--weight", "FACTOR", "Multiplies the heuristic (default 1)", into(options.weight, as_weight)},
         choice_flag("--open-list", "The kind of heap for the open list", open_list_names, options.open_list),
         {"--neighbours", "4|8", "How many neighbours a cell has in the grid search (default 8)",
          into(options.diagonals, as_diagonals)},
         {"--line-of-sight", "", "Cast a ray first, and search only if the ray is blocked",
          turn_on(options.line_of_sight)}});
    return own;
}

}  // namespace navscope
