#include "core/io/recording/motion_text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <new>
#include <tuple>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zlib.h>

namespace navscope {
namespace {

constexpr std::size_t motion_columns = 20;
/// Unsigned, so that differences wrap around.
using MotionWords = std::array<std::uint32_t, motion_columns>;

static_assert(std::endian::native == std::endian::little, "The words are compressed as they lie in memory");

}  // namespace

std::string encode_motion(const RecordedMotion& motion) {
    // With each actor's rows together, most differences are zero or repeat.
    std::vector<const MotionRow*> rows;
    rows.reserve(motion.rows.size());
    for (const MotionRow& row : motion.rows) rows.push_back(&row);
    std::ranges::stable_sort(rows, {}, [](const MotionRow* row) { return std::tuple(row->kind, row->id); });
    std::vector<std::uint32_t> differences(rows.size() * motion_columns);
    MotionWords last{};
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const auto words = std::bit_cast<MotionWords>(*rows[row]);
        for (std::size_t column = 0; column < motion_columns; ++column)
            differences[column * rows.size() + row] = words[column] - last[column];
        last = words;
    }

    const auto size = static_cast<uLong>(rows.size() * sizeof(MotionRow));
    uLongf packed_size = compressBound(size);
    std::vector<Bytef> packed(packed_size);
    // With this much room, only a lack of memory can make it fail.
    if (compress(packed.data(), &packed_size, reinterpret_cast<const Bytef*>(differences.data()), size) != Z_OK)
        throw std::bad_alloc();
    packed.resize(packed_size);
    return fmt::format("{:02x}", fmt::join(packed, ""));
}

std::optional<RecordedMotion> decode_motion(std::string_view text, std::size_t row_count) {
    // Deflate cannot shrink data by more than this, so a short text never leads to a large allocation.
    constexpr std::size_t best_ratio = 1032;
    if (text.size() % 2 != 0 || row_count > RecordedMotion::most_rows) return std::nullopt;
    const auto size = static_cast<uLong>(row_count * sizeof(MotionRow));
    if (size / best_ratio > text.size() / 2) return std::nullopt;
    std::vector<Bytef> packed(text.size() / 2);
    for (std::size_t index = 0; index < packed.size(); ++index) {
        const char* const digits = text.data() + 2 * index;
        if (std::from_chars(digits, digits + 2, packed[index], 16).ptr != digits + 2) return std::nullopt;
    }
    std::vector<std::uint32_t> differences(row_count * motion_columns);
    uLongf unpacked_size = size;
    const int outcome = uncompress(reinterpret_cast<Bytef*>(differences.data()), &unpacked_size, packed.data(),
                                   static_cast<uLong>(packed.size()));
    if (outcome != Z_OK || unpacked_size != size) return std::nullopt;

    RecordedMotion motion;
    motion.rows.reserve(row_count);
    MotionWords words{};
    for (std::size_t row = 0; row < row_count; ++row) {
        for (std::size_t column = 0; column < motion_columns; ++column)
            words[column] += differences[column * row_count + row];
        motion.rows.push_back(std::bit_cast<MotionRow>(words));
    }
    std::ranges::sort(motion.rows, {}, &MotionRow::order);
    if (!is_valid(motion)) return std::nullopt;
    return motion;
}

}  // namespace navscope
