#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace navscope {

inline constexpr std::uint32_t no_index = std::numeric_limits<std::uint32_t>::max();

/// Indexes of vertices, counter-clockwise.
using Triangle = std::array<std::uint32_t, 3>;

/// A container's size as an index. The input limits keep every count far below 2^32.
template <class Container>
[[nodiscard]] std::uint32_t count_of(const Container& container) {
    return static_cast<std::uint32_t>(container.size());
}

template <class Vector>
[[nodiscard]] std::size_t bytes_of(const Vector& items) {
    return items.capacity() * sizeof(typename Vector::value_type);  // NOLINT(bugprone-sizeof-expression)
}

/// The place after `index` in a ring of `size`.
[[nodiscard]] constexpr std::size_t next_in_ring(std::size_t index, std::size_t size) {
    return index + 1 == size ? 0 : index + 1;
}

}  // namespace navscope
