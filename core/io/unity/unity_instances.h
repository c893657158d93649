#pragma once

#include <functional>
#include <span>
#include <string>

#include "core/base/executor.h"
#include "core/base/result.h"
#include "core/io/unity/unity_objects.h"

namespace navscope {

/// Gives the prefab or model that has a guid.
using UnityPrefabLoader = std::function<Result<const UnityObjects*>(const std::string&)>;

/// The objects of one text file, and those of its prefab instances with their overrides. The documents must outlast
/// the result. In a prefab, the objects of nested instances get the ids by which other files point at them.
[[nodiscard]] Result<UnityObjects> expand_unity_documents(std::span<const UnityDocument> documents, bool is_prefab,
                                                          const UnityPrefabLoader& load, const Progress* progress);

}  // namespace navscope
