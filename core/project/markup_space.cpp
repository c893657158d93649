#include "core/project/markup_space.h"

#include <algorithm>
#include <cmath>

#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include "core/project/blocks.h"

namespace navscope {
namespace {

/// From a file's axes to ours, without its scale.
glm::dmat3 axes_of(const ImportTransform& transform) {
    const glm::dmat3 turn = transform.up == UpAxis::z ? glm::dmat3(1, 0, 0, 0, 0, -1, 0, 1, 0) : glm::dmat3(1);
    glm::dmat3 mirror(1);
    if (transform.mirror == Mirror::x) mirror[0][0] = -1;
    if (transform.mirror == Mirror::z) mirror[2][2] = -1;
    return mirror * turn;
}

class MarkupMover {
public:
    explicit MarkupMover(const glm::dmat3& matrix) : matrix_(matrix), scale_(glm::length(matrix[0])) {}

    void operator()(Vec3& point) const {
        point = matrix_ * point;
        for (int axis = 0; axis < 3; ++axis) point[axis] = tidy(point[axis], -world_limit, world_limit);
    }
    void operator()(std::optional<Vec3>& point) const {
        if (point) (*this)(*point);
    }
    void operator()(std::vector<Vec3>& points) const { std::ranges::for_each(points, *this); }
    void operator()(Box& box) const {
        (*this)(box.min);
        (*this)(box.max);
        box = {glm::min(box.min, box.max), glm::max(box.min, box.max)};
    }

    void operator()(Block& block) const {
        (*this)(block.centre);
        resize(block.size, Block::least_size, world_limit);
        if (block.shape == Block::Shape::box || !stays_upright()) return turn_box(block.yaw_degrees);
        const Vec3 uphill = matrix_ * yawed({1, 0, 0}, block.yaw_degrees);
        block.yaw_degrees = tidy(glm::degrees(std::atan2(-uphill.z, uphill.x)), -360, 360);
    }

    void operator()(Volume& volume) const {
        Box box;
        for (Vec2& point : volume.points) {
            Box side{{point.x, volume.y_min, point.y}, {point.x, volume.y_max, point.y}};
            (*this)(side);
            box.include(side);
            point = plan(side.min);
        }
        volume.y_min = box.min.y;
        volume.y_max = box.max.y;
        if (!stays_upright())
            volume.points = {plan(box.min), {box.min.x, box.max.z}, plan(box.max), {box.max.x, box.min.z}};
    }

    void operator()(NamedLink& named) const {
        (*this)(named.link.from);
        (*this)(named.link.to);
        stretch(named.link.width, 0, world_limit);
    }

    void operator()(NamedRoute& route) const {
        (*this)(route.from);
        (*this)(route.to);
        if (route.max_length) stretch(*route.max_length, 0, infinity);
    }

    void operator()(NamedObstacle& named) const {
        Obstacle& obstacle = named.obstacle;
        (*this)(obstacle.centre);
        (*this)(obstacle.patrol);
        resize(obstacle.size, NamedObstacle::least_size, NamedObstacle::most_size);
        stretch(obstacle.radius, NamedObstacle::least_size, NamedObstacle::most_size);
        stretch(obstacle.height, NamedObstacle::least_size, NamedObstacle::most_size);
        turn_box(obstacle.yaw_degrees);
    }

    void operator()(NamedAgent& agent) const {
        (*this)(agent.position);
        (*this)(agent.task.target);
        (*this)(agent.task.patrol);
    }

    void operator()(Probe& probe) const { (*this)(probe.at); }
    void operator()(Spawn& spawn) const { (*this)(spawn.position); }

    void operator()(Bookmark& bookmark) const {
        (*this)(bookmark.at);
        stretch(bookmark.distance, 0.001, world_limit);
        for (std::optional<double>* cut : {&bookmark.cut_above, &bookmark.cut_below}) {
            if (!stays_upright()) cut->reset();
            if (*cut) stretch(**cut, -world_limit, world_limit);
        }
    }

private:
    /// To the micrometre, which keeps saved numbers short, and within what a project file may hold.
    static double tidy(double value, double least, double most) {
        return std::clamp(std::round(value * 1e6) / 1e6, least, most) + 0.0;
    }

    [[nodiscard]] bool stays_upright() const { return matrix_[1][1] != 0; }
    void stretch(double& length, double least, double most) const { length = tidy(length * scale_, least, most); }

    void resize(Vec3& size, double least, double most) const {
        size = glm::abs(matrix_ * size);
        for (int axis = 0; axis < 3; ++axis) size[axis] = tidy(size[axis], least, most);
    }

    /// A box is the same after half a turn.
    void turn_box(double& yaw_degrees) const {
        if (glm::determinant(matrix_) < 0) yaw_degrees = 0 - yaw_degrees;
    }

    glm::dmat3 matrix_;
    double scale_;
};

}  // namespace

glm::dmat3 change_of_import(const ImportTransform& was, const ImportTransform& wanted) {
    return axes_of(wanted) * glm::transpose(axes_of(was)) * (wanted.scale / was.scale);
}

void transform_markup(Project& project, const glm::dmat3& matrix) {
    if (matrix == glm::dmat3(1)) return;
    const MarkupMover move(matrix);
    for_each_item(project, move);
    std::ranges::for_each(project.bookmarks, move);
    for (DismissedFinding& finding : project.dismissed) move(finding.at);
    move(project.crowd.marker);
    if (project.bake.bounds) move(*project.bake.bounds);
}

Project with_import(Project project, const ImportTransform& transform) {
    if (project.scenes.front().transform != transform) change_import(project, 0, transform);
    return project;
}

void change_import(Project& project, std::size_t scene, const ImportTransform& transform) {
    const ImportTransform was = std::exchange(project.scenes[scene].transform, transform);
    if (scene == 0 && was.scale > 0 && transform.scale > 0) transform_markup(project, change_of_import(was, transform));
}

}  // namespace navscope
