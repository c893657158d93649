#pragma once

#include <string_view>

#include "core/bake/settings.h"

namespace navscope {

/// What the engine calls an entry of the project's list with this noun, such as "NavMeshLink" for "link". Empty when it
/// has no such thing.
[[nodiscard]] std::string_view engine_noun(Engine engine, std::string_view noun);

/// What the engine's editor calls that entry's key, such as "Bidirectional". Empty when it has no such field.
[[nodiscard]] std::string_view engine_field(Engine engine, std::string_view noun, std::string_view key);

}  // namespace navscope
