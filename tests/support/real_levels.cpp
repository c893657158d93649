#include "tests/support/real_levels.h"

#include "core/io/open.h"

namespace navscope {

std::filesystem::path real_levels_folder() {
    return std::filesystem::path(NAVSCOPE_SOURCE_DIR).parent_path() / "shared/levels";
}

std::filesystem::path real_unity_folder() {
    return real_levels_folder().parent_path() / "unity";
}

bool have_real_levels() {
    return std::filesystem::is_directory(real_levels_folder());
}

std::set<std::filesystem::path> real_unity_scenes() {
    std::set<std::filesystem::path> scenes;
    std::error_code absent;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(real_unity_folder() / "projects", absent)) {
        if (entry.path().extension() == ".unity") scenes.insert(entry.path());
    }
    return scenes;
}

std::string real_unity_project_of(const std::filesystem::path& scene) {
    return scene.lexically_relative(real_unity_folder() / "projects").begin()->string();
}

Result<Scene> load_real_level(const RealLevel& level) {
    return load_scene({.scenes = {{real_levels_folder() / level.file, {.scale = level.scale}}}});
}

Result<Scene> load_sample_level() {
    return load_scene({.scenes = {{NAVSCOPE_SOURCE_DIR "/assets/courtyard.obj"}}});
}

}  // namespace navscope
