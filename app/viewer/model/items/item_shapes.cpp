#include "app/viewer/model/items/item_shapes.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "core/bake/markup/paint_volumes.h"
#include "core/diagnose/cause.h"
#include "core/geometry/grid.h"
#include "core/project/blocks.h"
#include "core/project/derive.h"
#include "core/project/edits.h"

namespace navscope::viewer {
namespace {

/// The least that a grip leaves of a block's or a volume's size, in metres.
constexpr double thinnest = 0.05;

Vec3 at_height(Vec2 point, double height) {
    return {point.x, height, point.y};
}

Strip ring_of(const Volume& volume, double height) {
    Strip ring;
    for (const Vec2 point : volume.points) ring.push_back(at_height(point, height));
    ring.push_back(ring.front());
    return ring;
}

/// Grips 0 to 5 of a block are on its faces: the low and the high one in X, then in Y, then in Z.
Vec3 own_direction_of_face(std::size_t face) {
    Vec3 direction{0};
    direction[static_cast<int>(face / 2)] = face % 2 == 0 ? -1 : 1;
    return direction;
}

/// Level, and of length 1.
Vec3 across(const Link& link) {
    const Vec2 along = plan(link.to - link.from);
    return along == Vec2{0} ? Vec3{1, 0, 0} : glm::normalize(Vec3{-along.y, 0, along.x});
}

}  // namespace

std::string as_label(std::string_view key) {
    std::string label(key);
    std::ranges::replace(label, '_', ' ');
    return capitalised(label);
}

double rounded(double metres) {
    return std::clamp(std::round(metres * 1000) / 1000, -world_limit, world_limit);
}

Vec3 rounded(const Vec3& point) {
    return {rounded(point.x), rounded(point.y), rounded(point.z)};
}

Vec3 Motion::operator()(const Vec3& point) const {
    return rounded(pivot + yawed(point - pivot, yaw_degrees) + shift);
}

Strip arc_between(const Vec3& from, const Vec3& to, int pieces) {
    const double rise = std::min(0.2 * glm::distance(plan(from), plan(to)) + 0.25 * std::abs(to.y - from.y), 6.0);
    Strip arc;
    for (int piece = 0; piece <= pieces; ++piece) {
        const double share = static_cast<double>(piece) / pieces;
        arc.push_back(from + (to - from) * share + Vec3{0, 4 * rise * share * (1 - share), 0});
    }
    return arc;
}

Strip circle_about(const Vec3& centre, double radius, int pieces) {
    Strip circle;
    for (int piece = 0; piece <= pieces; ++piece)
        circle.push_back(centre + yawed({radius, 0, 0}, 360.0 * piece / pieces));
    return circle;
}

// Blocks.

std::string kind_name(const Block& block) {
    return block.shape == Block::Shape::ramp ? "Ramp" : "Block";
}

std::vector<Strip> wireframe_of(const Block& block) {
    const std::vector<Vec3> at = block_scene({&block, 1}).vertices;
    const Strip base{at[0], at[1], at[5], at[4], at[0]};
    if (block.shape == Block::Shape::ramp) return {base, {at[0], at[3], at[7], at[4]}, {at[1], at[3]}, {at[5], at[7]}};
    return {base, {at[2], at[3], at[7], at[6], at[2]}, {at[0], at[2]}, {at[1], at[3]}, {at[4], at[6]}, {at[5], at[7]}};
}

void move_item(Block& block, const Motion& motion) {
    block.centre = motion(block.centre);
    block.yaw_degrees = rounded(std::remainder(block.yaw_degrees + motion.yaw_degrees, 360));
}

std::vector<Grip> grips_of(const Block& block) {
    constexpr std::array names{"-X", "+X", "Bottom", "Top", "-Z", "+Z"};
    std::vector<Grip> grips;
    for (std::size_t face = 0; face < names.size(); ++face) {
        const Vec3 own = own_direction_of_face(face);
        Vec3 offset = own * block.size / 2.0;
        if (block.shape == Block::Shape::ramp) {
            // Onto the solid half of the box.
            if (own.y > 0) offset.x = block.size.x / 2;
            if (own.x < 0) offset.y = -block.size.y / 2;
        }
        grips.push_back({.name = names[face],
                         .at = block.centre + yawed(offset, block.yaw_degrees),
                         .axis = yawed(own, block.yaw_degrees)});
    }
    return grips;
}

void move_grip(Block& block, std::size_t grip, const Vec3& to) {
    const Grip face = grips_of(block)[grip];
    double& size = block.size[static_cast<int>(grip / 2)];
    const double new_size = std::max(rounded(size + glm::dot(to - face.at, face.axis)), thinnest);
    block.centre = rounded(block.centre + face.axis * ((new_size - size) / 2));
    size = new_size;
}

// Volumes.

std::vector<Strip> wireframe_of(const Volume& volume) {
    std::vector<Strip> wire{ring_of(volume, volume.y_max), ring_of(volume, volume.y_min)};
    for (const Vec2 point : volume.points) {
        wire.push_back({at_height(point, volume.y_min), at_height(point, volume.y_max)});
    }
    return wire;
}

void move_item(Volume& volume, const Motion& motion) {
    for (Vec2& point : volume.points) point = plan(motion(at_height(point, 0)));
    volume.y_min = rounded(volume.y_min + motion.shift.y);
    volume.y_max = rounded(volume.y_max + motion.shift.y);
}

std::vector<Grip> grips_of(const Volume& volume) {
    const Vec2 middle = plan(bounds_of(volume).centre());
    std::vector<Grip> grips{{"Bottom", at_height(middle, volume.y_min)}, {"Top", at_height(middle, volume.y_max)}};
    const Strip ring = ring_of(volume, volume.y_max);
    for (std::size_t corner = 0; corner < volume.points.size(); ++corner) {
        grips.push_back({fmt::format("Corner {}", corner + 1), ring[corner], Grip::Way::level});
        grips.push_back({.name = fmt::format("Side {}", corner + 1),
                         .at = (ring[corner] + ring[corner + 1]) / 2.0,
                         .way = Grip::Way::level,
                         .adds = true});
    }
    return grips;
}

void move_grip(Volume& volume, std::size_t grip, const Vec3& to) {
    const Vec3 point = rounded(to);
    if (grip == 0) volume.y_min = rounded(std::min(point.y, volume.y_max - thinnest));
    if (grip == 1) volume.y_max = rounded(std::max(point.y, volume.y_min + thinnest));
    if (grip < 2) return;
    const auto corner = volume.points.begin() + static_cast<std::ptrdiff_t>(grip / 2 - 1);
    if (grip % 2 == 0) {
        *corner = plan(point);
    } else {
        volume.points.insert(corner + 1, plan(point));
    }
}

bool contains(const Volume& volume, const Vec3& point) {
    return holds(hole_in(volume), point);
}

// Links.

std::vector<Strip> wireframe_of(const NamedLink& link) {
    const Link& way = link.link;
    std::vector<Strip> wire{arc_between(way.from, way.to)};
    if (way.width == 0) return wire;
    const Vec3 half = across(way) * (way.width / 2);
    for (const Vec3& end : {way.from, way.to}) wire.push_back({end - half, end + half});
    for (const Vec3& offset : {half, -half}) wire.push_back(arc_between(way.from + offset, way.to + offset));
    return wire;
}

void move_item(NamedLink& link, const Motion& motion) {
    link.link.from = motion(link.link.from);
    link.link.to = motion(link.link.to);
}

std::vector<Grip> grips_of(const NamedLink& link) {
    const Link& way = link.link;
    std::vector<Grip> grips{{"From", way.from, Grip::Way::over_ground}, {"To", way.to, Grip::Way::over_ground}};
    if (way.width > 0)
        grips.push_back({.name = "Width", .at = way.from + across(way) * (way.width / 2), .axis = across(way)});
    return grips;
}

void move_grip(NamedLink& link, std::size_t grip, const Vec3& to) {
    Link& way = link.link;
    if (grip < 2) {
        (grip == 0 ? way.from : way.to) = rounded(to);
    } else {
        way.width = std::max(rounded(2 * glm::dot(to - way.from, across(way))), 0.0);
    }
}

// Groups.

Box bounds_of_items(const Project& project, std::span<const ItemId> ids) {
    Box box;
    for (const ItemId id : ids) visit_item(project, id, [&](const auto& item) { box.include(bounds_of(item)); });
    return box;
}

Vec3 pivot_of_items(const Project& project, std::span<const ItemId> ids) {
    // A mean of points, unlike the middle of a box, stays where it is while they turn about it.
    Vec3 sum{0};
    double count = 0;
    for (const ItemId id : ids) {
        visit_item(project, id, [&](const auto& item) {
            sum += place_of(item);
            ++count;
        });
    }
    return sum / std::max(count, 1.0);
}

}  // namespace navscope::viewer
