#pragma once

#include <glm/mat3x3.hpp>

#include "core/project/project.h"

namespace navscope {

/// Takes a point of a level that was imported with `was` to where it is with `wanted`.
[[nodiscard]] glm::dmat3 change_of_import(const ImportTransform& was, const ImportTransform& wanted);

/// Moves all that the project places in the level. `matrix` scales evenly, and may swap or negate axes. Volumes and
/// blocks stay upright, so when the up axis changes each becomes the box around its turned self. Sizes of agents stay.
void transform_markup(Project& project, const glm::dmat3& matrix);

/// The project that a level's file brings, as it is with that level imported so.
[[nodiscard]] Project with_import(Project project, const ImportTransform& transform);

/// Gives a scene another import. The markup goes along with the first scene.
void change_import(Project& project, std::size_t scene, const ImportTransform& transform);

}  // namespace navscope
