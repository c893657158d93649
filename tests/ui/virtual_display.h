#pragma once

#include <optional>
#include <string>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "tests/support/scratch_folder.h"
#include "tests/ui/process.h"

namespace navscope {

/// Red, green and blue, from 0 to 255.
using Pixel = glm::ivec3;

/// An Xvfb of the test's own, with no window manager: a window opens at its top left corner.
class VirtualDisplay {
public:
    explicit VirtualDisplay(glm::ivec2 size);

    /// DISPLAY=:N
    [[nodiscard]] const std::string& variable() const { return variable_; }
    void xdotool(std::vector<std::string> words) const;
    [[nodiscard]] Pixel pixel(glm::ivec2 at) const;

private:
    ScratchFolder folder_;
    std::optional<Process> server_;
    std::string variable_;
};

}  // namespace navscope
