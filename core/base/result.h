#pragma once

#include <string>
#include <utility>

#include <tl/expected.hpp>

namespace navscope {

/// A refusal of bad input, as a sentence for the user that names the thing, the value and the remedy.
struct Error {
    std::string message;
};

template <class Value>
using Result = tl::expected<Value, Error>;

[[nodiscard]] inline tl::unexpected<Error> fail(std::string message) {
    return tl::unexpected<Error>(Error{std::move(message)});
}

}  // namespace navscope
