#include "app/viewer/model/jobs/level_loading.h"

#include <algorithm>
#include <fstream>
#include <utility>

#include <fmt/format.h>

#include "core/io/file.h"
#include "core/io/open.h"

namespace navscope::viewer {
namespace {

bool is_obj(const SceneSource& source) {
    return has_extension(source.file, ".obj");
}

Doorway place_to_judge_scale(const Level& level) {
    const LevelShape shape = shape_of({{std::shared_ptr<const Scene>(), &level.scene}}, &level.picker);
    if (shape.doorway || shape.bounds.empty()) return shape.doorway.value_or(Doorway{});
    const Vec3 middle = shape.bounds.centre();
    const std::optional<SceneHit> ground =
        level.picker.pick({{middle.x, shape.bounds.max.y + 0.01, middle.z}}, {.sides = PickFilter::Sides::front});
    return {ground ? ground->point : middle};
}

bool stops_within_a_line(const SceneSource& source) {
    if (!is_obj(source)) return false;
    const int last = std::ifstream(source.file, std::ios::binary).seekg(-1, std::ios::end).get();
    // A line in UTF-16 ends with a zero byte.
    return last != '\n' && last != '\r' && last != 0;
}

}  // namespace

LoadedLevel load_level(const Project& project, const Progress& progress) {
    LoadedLevel loaded;
    for (const SceneSource& source : project.scenes) {
        std::error_code ignored;
        if (!loaded.missing_scene && !std::filesystem::exists(source.file, ignored)) {
            loaded.missing_scene = loaded.stamps.size();
        }
        loaded.stamps.push_back(FileStamp::of(source.file));
    }
    if (!project.navmesh.empty()) loaded.stamps.push_back(FileStamp::of(project.navmesh));
    const auto started = std::filesystem::file_time_type::clock::now();
    Result<LevelFiles> files = load_files(project, &progress);
    if (!files && !progress.cancelled && !project.navmesh.empty()) {
        // The level opens all the same, so that the user can choose another mesh for it.
        files = load_scene(project).map([message = files.error().message](Scene&& scene) {
            return LevelFiles{
                std::move(scene), nullptr, {"The game's mesh cannot be read, so navscope's bake is shown. " + message}};
        });
    }
    loaded.level = files.map([&](LevelFiles& read) {
        const auto level = std::make_shared<Level>(project.scenes, std::move(read.scene));
        level->navmesh = project.navmesh;
        level->game_mesh = project.game_mesh;
        level->finished = read.finished;
        level->left_handed = read.left_handed;
        loaded.warnings = read.warnings;
        level->finished_by_type = read.finished_by_type;
        level->imported = read.imported;
        level->scale_advice = read.scale_advice;
        level->doorway = place_to_judge_scale(*level);
        for (const std::filesystem::path& file : read.dependencies) {
            // It could not be stamped before it was read, so one that was written meanwhile is made to look changed.
            FileStamp& stamp = loaded.stamps.emplace_back(FileStamp::of(file));
            if (stamp.written > started && stamp.written <= std::filesystem::file_time_type::clock::now())
                stamp.written = {};
        }
        return std::shared_ptr<const Level>(level);
    });
    loaded.ends_abruptly = loaded.level && std::ranges::any_of(project.scenes, stops_within_a_line);
    return loaded;
}

Result<void> check_looks_whole(const LoadedLevel& loaded, const LoadedLevel& last_good) {
    constexpr const char* remedy = "so it may not be completely written. If it is complete, use File > Reload.";
    if (loaded.ends_abruptly && !last_good.ends_abruptly) {
        return fail(fmt::format("The file now ends in the middle of a line, {}", remedy));
    }
    const std::size_t now = (*loaded.level)->scene.triangles.size();
    const std::size_t before = (*last_good.level)->scene.triangles.size();
    if (2 * now < before && std::ranges::any_of((*loaded.level)->sources, is_obj)) {
        return fail(fmt::format("The file now has {} triangles where it had {}, {}", now, before, remedy));
    }
    return {};
}

}  // namespace navscope::viewer
