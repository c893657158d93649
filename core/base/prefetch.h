#pragma once

#include <cstddef>

namespace navscope {

/// Asks for memory to be brought into the cache, where the compiler has a way to. It changes no result.
inline void prefetch_bytes([[maybe_unused]] const void* first, [[maybe_unused]] std::size_t count) {
#ifdef __GNUC__
    constexpr std::size_t line = 64;
    for (std::size_t offset = 0; offset < count; offset += line)
        __builtin_prefetch(static_cast<const char*>(first) + offset);
#endif
}

}  // namespace navscope
