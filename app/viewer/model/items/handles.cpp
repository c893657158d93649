#include "app/viewer/model/items/handles.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "core/project/blocks.h"
#include "core/project/edits.h"

namespace navscope::viewer {
namespace {

// In pixels at an interface scale of 1.
constexpr double arrow_length = 68;
constexpr double shortest_arrow = 16;
constexpr double handle_reach = 8;

constexpr std::size_t most_items_with_grips = 50;

void add_arrows(const Vec3& pivot, Vec2 centre, double length, const Projection& projection, double scale,
                std::vector<Handle>& handles) {
    constexpr std::array names{"X", "Y", "Z"};
    for (int index = 0; index < 3; ++index) {
        Vec3 axis{0};
        axis[index] = 1;
        const std::optional<Vec2> tip = projection.to_screen(pivot + axis * length);
        // One that points at the eye could not be dragged with any control.
        if (!tip || glm::distance(*tip, centre) < shortest_arrow * scale) continue;
        handles.push_back({.kind = Handle::Kind::arrow,
                           .grip = {names[index], pivot, Grip::Way::along_axis, axis},
                           .line = {centre, *tip}});
    }
    handles.push_back({.kind = Handle::Kind::disc, .grip = {"Slide", pivot, Grip::Way::level}, .line = {centre}});
}

void add_ring(const Vec3& pivot, double radius, const Projection& projection, std::vector<Handle>& handles) {
    Handle ring{.kind = Handle::Kind::ring, .grip = {"Turn", pivot, Grip::Way::level}};
    for (int degrees = 0; degrees <= 360; degrees += 6) {
        const std::optional<Vec2> point = projection.to_screen(pivot + yawed({radius, 0, 0}, degrees));
        if (point) ring.line.push_back(*point);
    }
    if (!ring.line.empty()) handles.push_back(std::move(ring));
}

void add_grips(const std::vector<Grip>& grips, ItemId item, HandleMode mode, const Projection& projection,
               std::vector<Handle>& handles) {
    for (std::size_t index = 0; index < grips.size(); ++index) {
        const Grip& grip = grips[index];
        // The ends of a link or a route are what it is, so they are there in every mode.
        if (mode != HandleMode::resize && grip.way != Grip::Way::over_ground) continue;
        const bool end_on =
            grip.way == Grip::Way::along_axis && std::abs(glm::dot(grip.axis, projection.forward())) > 0.99;
        const std::optional<Vec2> point = projection.to_screen(grip.at);
        if (point && !end_on) handles.push_back({Handle::Kind::grip, grip, item, index, {*point}});
    }
}

}  // namespace

std::vector<Handle> handles_of(const Project& project, const ViewState& view, const Projection& projection,
                               double scale) {
    std::vector<Handle> handles;
    const std::vector<ItemId> items = view.selection.items();
    if (view.tool != select_tool || bounds_of_items(project, items).empty()) return handles;
    const Vec3 pivot = pivot_of_items(project, items);
    const double length = arrow_length * scale * metres_per_pixel(view, pivot);
    if (const std::optional<Vec2> centre = projection.to_screen(pivot)) {
        if (view.handle_mode == HandleMode::move) add_arrows(pivot, *centre, length, projection, scale, handles);
        if (view.handle_mode == HandleMode::turn) add_ring(pivot, length, projection, handles);
    }
    if (items.size() > (view.handle_mode == HandleMode::resize ? most_items_with_grips : 1)) return handles;
    for (const ItemId id : items) {
        visit_item(project, id,
                   [&](const auto& item) { add_grips(grips_of(item), id, view.handle_mode, projection, handles); });
    }
    return handles;
}

double distance_to_line(const std::vector<Vec2>& line, Vec2 position) {
    double least = infinity;
    for (std::size_t end = 0; end < line.size(); ++end) {
        const Vec2 nearest = nearest_on_segment(line[end > 0 ? end - 1 : 0], line[end], position);
        least = std::min(least, glm::distance(nearest, position));
    }
    return least;
}

const Handle* handle_at(const std::vector<Handle>& handles, Vec2 position, double scale) {
    const Handle* found = nullptr;
    double least = handle_reach * scale;
    for (const Handle& handle : std::views::reverse(handles)) {
        if (found != nullptr && found->line.size() == 1 && handle.line.size() > 1) continue;
        if (const double distance = distance_to_line(handle.line, position); distance < least) {
            least = distance;
            found = &handle;
        }
    }
    return found;
}

std::optional<Vec3> slide_along(const Grip& grip, const Ray& ray) {
    // An axis is followed in the plane through it that faces the ray best.
    const Vec3 normal = grip.way == Grip::Way::along_axis
                            ? ray.direction - grip.axis * glm::dot(ray.direction, grip.axis)
                            : Vec3{0, 1, 0};
    const double approach = glm::dot(ray.direction, normal);
    if (std::abs(approach) < 0.01) return std::nullopt;
    const double distance = glm::dot(grip.at - ray.origin, normal) / approach;
    if (distance < 0) return std::nullopt;
    const Vec3 offset = ray.at(distance) - grip.at;
    if (grip.way == Grip::Way::along_axis) return grip.at + grip.axis * glm::dot(offset, grip.axis);
    return grip.at + Vec3{offset.x, 0, offset.z};
}

double metres_per_pixel(const ViewState& view, const Vec3& at) {
    const Camera& camera = view.camera;
    const double depth = camera.top_view ? camera.distance : glm::dot(at - camera.eye(), camera.forward());
    return camera.span() / view.screen.size.y * std::abs(depth) / camera.distance;
}

}  // namespace navscope::viewer
