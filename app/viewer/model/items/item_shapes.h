// The shape of each kind of item, and how the mouse changes it. The templates serve a kind that consists of points,
// which they find among its fields. Only a kind with another shape needs overloads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/project/project.h"

namespace navscope::viewer {

/// To the millimetre, and within the world.
[[nodiscard]] double rounded(double metres);
[[nodiscard]] Vec3 rounded(const Vec3& point);

/// "link" gives "Link", and "max_length" gives "Max length".
[[nodiscard]] std::string as_label(std::string_view key);

template <IsItem Item>
[[nodiscard]] std::string kind_name(const Item& /*item*/) {
    return as_label(Item::list.noun);
}
[[nodiscard]] std::string kind_name(const Block& block);

/// Calls `visit` with the key and the member of each field that is a point.
template <class Item, class Visit>
void for_each_point(Item& item, Visit visit) {
    for_each_field(item, [&]<class Given, class... Member>(const Given& field, Member&... member) {
        if constexpr (std::is_same_v<Given, Field> && (MaybeConst<Member, Vec3> && ...)) visit(field.key, member...);
    });
}

/// A file need not name its items.
template <class Item>
[[nodiscard]] std::string shown_name(const Item& item) {
    return item.name.empty() ? kind_name(item) + (" #" + std::to_string(item.id)) : item.name;
}

/// A line through points. One of a single point is a dot.
using Strip = std::vector<Vec3>;

/// The lines by which an item is seen and picked.
template <IsItem Item>
[[nodiscard]] std::vector<Strip> wireframe_of(const Item& item) {
    std::vector<Strip> dots;
    for_each_point(item, [&](const char* /*key*/, const Vec3& point) { dots.push_back({point}); });
    return dots;
}
[[nodiscard]] std::vector<Strip> wireframe_of(const Block& block);
[[nodiscard]] std::vector<Strip> wireframe_of(const Volume& volume);
[[nodiscard]] std::vector<Strip> wireframe_of(const NamedLink& link);
[[nodiscard]] std::vector<Strip> wireframe_of(const NamedObstacle& named);
[[nodiscard]] std::vector<Strip> wireframe_of(const NamedAgent& agent);

/// The curve by which a link is drawn, with `pieces` straight pieces.
[[nodiscard]] Strip arc_between(const Vec3& from, const Vec3& to, int pieces = 16);

/// A turn about the upright through `pivot`, and then a shift.
struct Motion {
    Vec3 shift{0};
    Vec3 pivot{0};
    double yaw_degrees = 0;

    /// To the millimetre, which keeps saved numbers short, and within the world.
    [[nodiscard]] Vec3 operator()(const Vec3& point) const;
};

template <IsItem Item>
void move_item(Item& item, const Motion& motion) {
    for_each_point(item, [&](const char* /*key*/, Vec3& point) { point = motion(point); });
}
void move_item(Block& block, const Motion& motion);
void move_item(Volume& volume, const Motion& motion);
void move_item(NamedLink& link, const Motion& motion);
void move_item(NamedObstacle& named, const Motion& motion);
void move_item(NamedAgent& agent, const Motion& motion);

/// A point of an item that can be dragged by itself.
struct Grip {
    enum class Way : std::uint8_t { along_axis, level, over_ground };

    std::string name;
    Vec3 at{0};
    Way way = Way::along_axis;
    /// Of length 1.
    Vec3 axis{0, 1, 0};
    /// Dragging it makes a new corner.
    bool adds = false;
};

template <IsItem Item>
[[nodiscard]] std::vector<Grip> grips_of(const Item& item) {
    std::vector<Grip> grips;
    for_each_point(item, [&](const char* key, const Vec3& point) {
        grips.push_back({as_label(key), point, Grip::Way::over_ground});
    });
    return grips;
}
[[nodiscard]] std::vector<Grip> grips_of(const Block& block);
[[nodiscard]] std::vector<Grip> grips_of(const Volume& volume);
[[nodiscard]] std::vector<Grip> grips_of(const NamedLink& link);
[[nodiscard]] std::vector<Grip> grips_of(const NamedObstacle& named);
[[nodiscard]] std::vector<Grip> grips_of(const NamedAgent& agent);

/// Puts a grip, by its place among `grips_of` the item, as near to a point as the item allows.
template <IsItem Item>
void move_grip(Item& item, std::size_t grip, const Vec3& to) {
    std::size_t index = 0;
    for_each_point(item, [&](const char* /*key*/, Vec3& point) {
        if (index++ == grip) point = rounded(to);
    });
}
void move_grip(Block& block, std::size_t grip, const Vec3& to);
void move_grip(Volume& volume, std::size_t grip, const Vec3& to);
void move_grip(NamedLink& link, std::size_t grip, const Vec3& to);
void move_grip(NamedObstacle& named, std::size_t grip, const Vec3& to);
void move_grip(NamedAgent& agent, std::size_t grip, const Vec3& to);

[[nodiscard]] inline Box bounds_of(const NamedAgent& agent) {
    return {agent.position, agent.position};
}

template <class Item>
[[nodiscard]] Box bounds_of(const Item& item) {
    Box box;
    for (const Strip& strip : wireframe_of(item)) {
        for (const Vec3& point : strip) box.include(point);
    }
    return box;
}

[[nodiscard]] Box bounds_of_items(const Project& project, std::span<const ItemId> ids);

/// Where items stand as a group, which is what they turn about.
[[nodiscard]] Vec3 pivot_of_items(const Project& project, std::span<const ItemId> ids);

/// The point that an item stands at, and turns about.
template <class Item>
[[nodiscard]] Vec3 place_of(const Item& item) {
    if constexpr (requires { item.centre; }) return item.centre;
    if constexpr (requires { item.obstacle; }) return item.obstacle.centre;
    if constexpr (requires { item.position; }) return item.position;
    Vec3 sum{0};
    double count = 0;
    for (const Grip& grip : grips_of(item)) {
        if (grip.way == Grip::Way::along_axis) continue;
        sum += grip.at;
        ++count;
    }
    return sum / count;
}

/// From an obstacle's centre down to its base.
[[nodiscard]] double half_height(const Obstacle& obstacle);
/// Of each round end of a capsule, which is flattened where the capsule is too low for it.
[[nodiscard]] double end_height(const Obstacle& obstacle);
[[nodiscard]] std::vector<Strip> wireframe_of(const Obstacle& obstacle);
/// Level and closed.
[[nodiscard]] Strip circle_about(const Vec3& centre, double radius, int pieces = 32);

[[nodiscard]] bool contains(const Volume& volume, const Vec3& point);

}  // namespace navscope::viewer
