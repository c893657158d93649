// What a mesh is made from: the caller's triangles and settings, or a file.
#pragma once

#include <exception>
#include <new>
#include <string>

#include <fmt/format.h>

#include "core/api/internal.h"
#include "core/base/platform.h"
#include "core/io/open.h"

namespace navscope::api {

struct LevelSource {
    Project project;
    LevelFiles files;

    /// It takes the scene out of `files`.
    [[nodiscard]] BakeRequest take_request(std::size_t agent_type);
};

[[nodiscard]] navscope::Result<LevelSource> source_of(const Triangles& level, const BakeSettings& settings);
[[nodiscard]] navscope::Result<LevelSource> source_of(const std::string& file);

/// Reading and writing files calls libraries that throw: the JSON and glTF parsers, and std::filesystem. The installed
/// header promises an error instead. Keep bakes outside it, so that an exception from the caller's job system reaches
/// the caller.
template <class Work>
auto catching_exceptions(const std::string& source, Work work) -> decltype(work()) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& exception) {
        return fail(fmt::format("{}: {}", source, exception.what()));
    }
}

template <class Value>
[[nodiscard]] Result<Value> to_result(navscope::Result<Value> result) {
    return result ? Result<Value>{std::move(*result)} : Result<Value>{std::nullopt, result.error().message};
}

}  // namespace navscope::api
