#pragma once

namespace navscope {

struct WindowSize {
    int width = 0;
    int height = 0;
};

}  // namespace navscope
