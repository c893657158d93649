#include "app/viewer/model/jobs/level.h"

#include <algorithm>
#include <map>
#include <utility>

#include "app/viewer/model/jobs/creases.h"
#include "app/viewer/model/text_matching.h"
#include "core/project/derive.h"

namespace navscope::viewer {
namespace {

std::string part_name(const ScenePart& part) {
    const std::string& name = name_of_part(part);
    return name.empty() ? "Unnamed" : name;
}

}  // namespace

Level::Level(std::vector<SceneSource> loaded_from, Scene loaded)
    : sources(std::move(loaded_from)),
      scene(std::move(loaded)),
      picker(scene),
      bounds(scene.triangles.empty() ? Box::around(Vec3{0}, 10) : scene.bounds()),
      object_of_part(scene.parts.size()),
      creases(find_creases(scene, picker)) {
    std::vector<bool> used(scene.parts.size());
    for (const SceneTriangle& triangle : scene.triangles) used[triangle.part] = true;

    std::map<std::string, std::vector<std::uint32_t>, decltype(&sorts_before)> parts_by_name(&sorts_before);
    for (std::uint32_t part = 0; part < scene.parts.size(); ++part) {
        if (used[part]) parts_by_name[part_name(scene.parts[part])].push_back(part);
    }
    for (const auto& [name, parts] : parts_by_name) {
        LevelObject object{.name = name, .parts = parts};
        for (const std::uint32_t part : parts) {
            object_of_part[part] = static_cast<std::uint32_t>(objects.size());
            if (!scene.parts[part].material.empty()) object.materials.push_back(scene.parts[part].material);
        }
        std::ranges::sort(object.materials);
        object.materials.erase(std::ranges::unique(object.materials).begin(), object.materials.end());
        objects.push_back(std::move(object));
    }
    for (std::uint32_t index = 0; index < scene.triangles.size(); ++index) {
        LevelObject& object = objects[object_of(scene.triangles[index])];
        object.triangles.push_back(index);
        for (const Vec3& corner : scene.corners(scene.triangles[index])) object.bounds.include(corner);
    }
}

}  // namespace navscope::viewer
