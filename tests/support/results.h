#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "core/base/result.h"

namespace navscope {

/// Throws the error's message, which fails a test with it.
template <class Value>
[[nodiscard]] Value value_of(Result<Value> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return std::move(*result);
}

template <class Value>
[[nodiscard]] std::string error_of(const Result<Value>& result) {
    return result ? "(it succeeded)" : result.error().message;
}

}  // namespace navscope
