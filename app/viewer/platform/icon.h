#pragma once

#include <cstdint>

namespace navscope::viewer {

/// Characters of the Material Icons font, under its own names.
enum class Icon : std::uint16_t {
    accessibility = 0xe84e,
    alt_route = 0xf184,
    bookmark_add = 0xe598,
    directions_walk = 0xe536,
    flag = 0xe153,
    inventory_2 = 0xe1a1,
    link = 0xe157,
    near_me = 0xe569,
    pentagon = 0xeb50,
    route = 0xeacd,
    signal_cellular_4_bar = 0xe1c8,
    straighten = 0xe41c,
    videocam = 0xe04b,
    view_in_ar = 0xe9fe,
};

}  // namespace navscope::viewer
