#pragma once

#include "app/viewer/colour.h"

namespace navscope::viewer {

/// What a status or a kind of thing is called, and its colour, in the panels and the view alike.
struct Look {
    const char* words;
    Colour colour;
};

}  // namespace navscope::viewer
