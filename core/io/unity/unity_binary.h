#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/result.h"

namespace navscope {

/// One field in the type tree that a binary file holds for each of its classes. A node's descendants follow it.
struct UnityTypeNode {
    std::string_view type;
    std::string_view name;
    /// This node and all its descendants.
    std::uint32_t node_count = 1;
    /// 0 when it depends on the value.
    std::uint64_t byte_size = 0;
    /// Its children are the count and the element.
    bool is_array = false;
    /// The next value starts at a multiple of four bytes.
    bool is_padded = false;
};

/// A value of an object that has been checked against its type tree. Asking for a field that is not there gives an
/// absent value, which has no fields, items or bytes.
class UnityBinaryValue {
public:
    UnityBinaryValue() = default;

    [[nodiscard]] explicit operator bool() const { return node_ != nullptr; }
    [[nodiscard]] UnityBinaryValue operator[](std::string_view field) const;
    /// `otherwise` unless it is an integer, a float or a bool. A float may be infinite or not a number.
    [[nodiscard]] double number(double otherwise = 0) const;
    /// The elements of an array.
    [[nodiscard]] std::vector<UnityBinaryValue> items() const;
    /// The text of a string, or all the elements of an array as they are stored.
    [[nodiscard]] std::string_view bytes() const;

private:
    friend class UnityBinaryFile;

    UnityBinaryValue(const UnityTypeNode* node, std::string_view object, std::size_t offset)
        : node_(node), object_(object), offset_(offset) {}

    [[nodiscard]] const UnityTypeNode* array_node() const;

    const UnityTypeNode* node_ = nullptr;
    std::string_view object_;
    std::size_t offset_ = 0;
};

/// A file that Unity's editor has saved in its binary form, from Unity 5.0 on. It refers to the bytes that it was read
/// from, and its values refer to it.
class UnityBinaryFile {
public:
    struct Object {
        std::int64_t file_id = 0;
        std::int32_t class_id = 0;
        std::size_t type = 0;
        std::string_view bytes;
    };

    [[nodiscard]] static Result<UnityBinaryFile> read(std::string_view bytes);

    [[nodiscard]] std::span<const Object> objects() const { return objects_; }
    /// Fails unless the object's fields add up to its size.
    [[nodiscard]] Result<UnityBinaryValue> value_of(const Object& object) const;

private:
    std::vector<std::vector<UnityTypeNode>> types_;
    std::vector<Object> objects_;
};

}  // namespace navscope
