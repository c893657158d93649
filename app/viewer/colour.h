#pragma once

#include <cstdint>

namespace navscope::viewer {

/// sRGB with straight alpha, laid out as OpenGL reads it.
struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 0;

    /// From 0xRRGGBB, opaque.
    [[nodiscard]] static constexpr Colour hex(std::uint32_t code) {
        return {static_cast<std::uint8_t>(code >> 16), static_cast<std::uint8_t>(code >> 8),
                static_cast<std::uint8_t>(code), 255};
    }

    /// `opacity` is from 0 to 1.
    [[nodiscard]] constexpr Colour with_opacity(double opacity) const {
        return {red, green, blue, static_cast<std::uint8_t>(opacity * 255)};
    }

    /// Keeps `share` of each channel.
    [[nodiscard]] constexpr Colour darkened(double share) const {
        const auto part = [&](std::uint8_t channel) { return static_cast<std::uint8_t>(channel * share); };
        return {part(red), part(green), part(blue), alpha};
    }

    bool operator==(const Colour&) const = default;
};

}  // namespace navscope::viewer
