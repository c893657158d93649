#pragma once

#include <array>
#include <span>
#include <string_view>

#include "core/io/unity/unity_objects.h"

namespace navscope {

/// How one of Unity's classes or scripts is read.
struct UnityClass {
    UnityKind kind;
    int class_id;
    /// Of a MonoBehaviour's script.
    std::string_view guid;
    /// The keys of `UnityObject::references`.
    std::array<std::string_view, 2> references;
    /// The fields to parse; empty for all of them.
    std::span<const std::string_view> fields;
    /// Two fields that no other script has together. A copy of the script has another guid, and is known by these.
    std::array<std::string_view, 2> signature;
};

/// Null for what navigation does not depend on.
[[nodiscard]] const UnityClass* unity_class_of(const UnityDocument& document);
[[nodiscard]] const UnityClass& unity_class_of(UnityKind kind);

}  // namespace navscope
