#pragma once

#include <memory>

#include "core/bake/bake.h"

namespace navscope {

/// Bakes with Recast as the request's engine does. A tile is baked again only when what reaches into it has changed.
[[nodiscard]] std::unique_ptr<MeshBuilder> make_recast_builder();

}  // namespace navscope
