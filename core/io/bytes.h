#pragma once

#include <bit>
#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace navscope {

static_assert(std::endian::native == std::endian::little, "The binary formats are copied as they lie in memory");

/// Takes values from the front of some bytes. Past the end it gives zeros and empty lists, and remembers that.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    [[nodiscard]] std::string_view take_bytes(std::size_t count, std::size_t size = 1) {
        overrun_ |= count > rest_.size() / size;
        if (overrun_) rest_ = {};
        const std::string_view taken = rest_.substr(0, overrun_ ? 0 : count * size);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    template <class Value>
    Value take() {
        Value value{};
        copy(take_bytes(sizeof value), &value);
        return value;
    }

    template <class Value>
    [[nodiscard]] std::vector<Value> take_list(std::size_t count) {
        const std::string_view bytes = take_bytes(count, sizeof(Value));
        std::vector<Value> values(bytes.size() / sizeof(Value));
        copy(bytes, values.data());
        return values;
    }

    [[nodiscard]] bool overrun() const { return overrun_; }
    [[nodiscard]] std::string_view rest() const { return rest_; }

private:
    template <class Value>
    static void copy(std::string_view bytes, Value* values) {
        static_assert(std::is_trivially_copyable_v<Value>);
        if (!bytes.empty()) std::memcpy(static_cast<void*>(values), bytes.data(), bytes.size());
    }

    std::string_view rest_;
    bool overrun_ = false;
};

/// The values must have no padding.
template <class... Values>
void append_values(std::string& bytes, const Values&... values) {
    static_assert((std::is_trivially_copyable_v<Values> && ...));
    (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
}

template <class Value>
void append_list(std::string& bytes, const std::vector<Value>& values) {
    for (const Value& value : values) append_values(bytes, value);
}

}  // namespace navscope
