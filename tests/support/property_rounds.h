#pragma once

namespace navscope {

/// How many of its random levels a slow property test takes. A bake is about ten times slower under AddressSanitizer.
[[nodiscard]] constexpr int property_rounds(int all) {
#ifdef __SANITIZE_ADDRESS__
    return (all + 4) / 5;
#else
    return all;
#endif
}

}  // namespace navscope
