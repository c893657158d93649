#include "app/viewer/model/items/area_colours.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "app/viewer/theme.h"
#include "core/project/derive.h"
#include "core/project/edits.h"

namespace navscope::viewer {
namespace {

std::optional<Colour> parsed_colour(const std::string& text) {
    std::uint32_t code = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 7 || text.front() != '#' || std::from_chars(text.data() + 1, end, code, 16).ptr != end)
        return {};
    return Colour::hex(code);
}

}  // namespace

std::vector<Colour> area_colours(const Project& project) {
    std::vector<Colour> colours{theme::walkable.with_opacity(1)};
    const std::size_t named = area_names(project).size() - 1;
    for (std::size_t index = 0; index < named; ++index) {
        const auto own = index < project.areas.size() ? parsed_colour(project.areas[index].colour) : std::nullopt;
        colours.push_back(own.value_or(theme::areas[index % theme::areas.size()]));
    }
    return colours;
}

std::string colour_text(Colour colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

std::optional<Area> new_area(const Project& project) {
    const std::vector<std::string> names = area_names(project);
    if (names.size() > most_named_areas) return std::nullopt;
    const std::vector<Colour> taken = area_colours(project);
    const auto uses = [&](Colour colour) { return std::ranges::count(taken, colour); };
    return Area{numbered_name("area", names), 1, colour_text(std::ranges::min(theme::areas, {}, uses))};
}

}  // namespace navscope::viewer
