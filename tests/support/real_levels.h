#pragma once

#include <array>
#include <filesystem>
#include <ostream>
#include <set>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "core/scene/scene.h"

namespace navscope {

/// A level from a published game or demo. Their licences keep them out of the repository, so whatever uses one must
/// cope with its absence.
struct RealLevel {
    std::string_view name;
    std::string_view file;
    double scale = 1;

    friend std::ostream& operator<<(std::ostream& stream, const RealLevel& level) { return stream << level.name; }
};

inline constexpr auto real_levels = std::to_array<RealLevel>({
    {"nav_test", "nav_test.obj"},
    {"undulating", "undulating.obj"},
    {"turbine", "turbine.obj", 0.1},
    {"alphacorp", "alphacorp.obj", 0.1},
    {"pandora", "pandora.obj", 0.1},
    {"auster", "auster.obj", 0.1},
    {"zdm2", "zdm2.glb"},
    {"proto_level", "proto_level.glb"},
    {"dive", "dive.glb"},
});

/// ../shared/levels from the repository's root.
[[nodiscard]] std::filesystem::path real_levels_folder();
[[nodiscard]] bool have_real_levels();
/// ../shared/unity, which holds files that Unity has saved.
[[nodiscard]] std::filesystem::path real_unity_folder();

/// Sorted. Empty when the folder is absent.
[[nodiscard]] std::set<std::filesystem::path> real_unity_scenes();

/// The name of the project that holds one of those.
[[nodiscard]] std::string real_unity_project_of(const std::filesystem::path& scene);

/// In metres.
[[nodiscard]] Result<Scene> load_real_level(const RealLevel& level);

/// The sample under assets/, which is always there.
[[nodiscard]] Result<Scene> load_sample_level();

}  // namespace navscope
