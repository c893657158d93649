#include "tests/support/generated_levels.h"

#include <cmath>
#include <iterator>
#include <numbers>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "core/io/file.h"
#include "tests/support/level_builder.h"

namespace navscope {
namespace {

/// Adds shapes whose faces share their vertices, as a modeller's do.
class Modeller {
public:
    void begin_object(std::string name) { scene.parts.push_back({std::move(name)}); }

    /// A closed, upright solid whose underside is `ring`, counter-clockwise and convex. Its top is `taper` as wide.
    void prism(const Placement& where, std::span<const Vec2> ring, double height, double taper = 1) {
        const std::uint32_t first = count_of(scene.vertices);
        for (const Vec2 corner : ring) {
            scene.vertices.push_back(where.to_world({corner.x, 0, corner.y}));
            scene.vertices.push_back(where.to_world({corner.x * taper, height, corner.y * taper}));
        }
        const auto low = [&](std::size_t corner) {
            return first + 2 * static_cast<std::uint32_t>(corner % ring.size());
        };
        for (std::size_t i = 0; i < ring.size(); ++i) {
            quad(low(i) + 1, low(i), low(i + 1), low(i + 1) + 1);
            if (i < 2) continue;
            triangle(low(0) + 1, low(i - 1) + 1, low(i) + 1);
            triangle(low(0), low(i), low(i - 1));
        }
    }

    /// Standing on the placement's origin.
    void box(const Placement& where, const Vec3& size) {
        const Vec2 half = plan(size) / 2.0;
        prism(where, std::array<Vec2, 4>{-half, {-half.x, half.y}, half, {half.x, -half.y}}, size.y);
    }

    void round(const Vec3& foot, double radius, double height, int sides, double taper = 1) {
        std::vector<Vec2> ring;
        for (int side = 0; side < sides; ++side) {
            const double angle = 2 * std::numbers::pi * side / sides;
            ring.emplace_back(radius * std::sin(angle), radius * std::cos(angle));
        }
        prism({0, foot}, ring, height, taper);
    }

    /// A grid of squares from `corner`, raised by `height(x, z)` where those run from 0 to 1.
    template <class Height>
    void sheet(const Vec3& corner, Vec2 size, std::uint32_t squares, Height height) {
        const std::uint32_t first = count_of(scene.vertices);
        for (std::uint32_t i = 0; i <= squares; ++i) {
            for (std::uint32_t j = 0; j <= squares; ++j) {
                const Vec2 share = Vec2{i, j} / static_cast<double>(squares);
                scene.vertices.push_back(corner + Vec3{size.x * share.x, height(share.x, share.y), size.y * share.y});
                const std::uint32_t here = first + i * (squares + 1) + j;
                if (i > 0 && j > 0) quad(here - squares - 2, here - squares - 1, here, here - 1);
            }
        }
    }

    /// Rises along x.
    void ramp(const Vec3& corner, Vec2 size, double rise) {
        sheet(corner, size, 1, [rise](double x, double /*z*/) { return rise * x; });
    }

    Scene scene;

private:
    void triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        scene.triangles.push_back({{a, b, c}, count_of(scene.parts) - 1, count_of(scene.triangles)});
    }
    void quad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
        triangle(a, b, c);
        triangle(a, c, d);
    }
};

constexpr double kerb = 0.15;

void add_building(Modeller& city, const Vec3& foot, Random& random) {
    constexpr double storey = 3.2;
    const Placement where{random.below(2) * random.between(-12, 12), foot};
    const Vec3 size{random.between(10, 13), storey * (3 + random.below(8)), random.between(10, 13)};
    city.box(where, size);
    city.box({where.yaw_degrees, where.to_world({1, size.y, -1})}, {3, 2.4, 2.5});
    for (int side = 0; side < 4; ++side) {
        const Placement wall{where.yaw_degrees + 90 * side, foot};
        const double out = (side % 2 == 0 ? size.z : size.x) / 2;
        for (int level = 0; level * storey < size.y - 1; ++level) {
            for (const double along : {-3.6, -1.2, 1.2, 3.6})
                city.box({wall.yaw_degrees, wall.to_world({along, level * storey + 1, out})}, {1.4, 1.5, 0.24});
        }
    }
}

void add_tree(Modeller& city, const Vec3& foot, Random& random) {
    city.round(foot, 0.2, 3, 8);
    city.round(foot + Vec3{0, 2.8, 0}, random.between(1, 1.8), random.between(3, 5), 12, 0.1);
}

void add_park(Modeller& city, const Vec3& centre, Random& random) {
    constexpr double width = 30;
    const double top = random.between(1.5, 4);
    const auto height = [top](double x, double z) {
        return top * 16 * x * (1 - x) * z * (1 - z) * (0.9 + 0.1 * std::sin(9 * x + 5 * z));
    };
    const Vec3 corner = centre - Vec3{width / 2, 0, width / 2};
    city.sheet(corner, Vec2{width}, 30, height);
    for (int tree = 0; tree < 12; ++tree) {
        const Vec2 share{random.between(0.1, 0.9), random.between(0.1, 0.9)};
        add_tree(city, corner + Vec3{width * share.x, height(share.x, share.y) - 0.1, width * share.y}, random);
    }
}

void add_street_furniture(Modeller& city, const Vec3& centre, Random& random) {
    for (int side = 0; side < 4; ++side) {
        const Placement street{90.0 * side, centre};
        add_tree(city, street.to_world({random.between(-12, 12), kerb, 19}), random);
        city.round(street.to_world({19.3, kerb, 19.3}), 0.1, 5, 8);
        if (random.below(3) == 0) continue;
        const Placement car{street.yaw_degrees + random.between(-4, 4),
                            street.to_world({random.between(-15, 15), 0, 21.2})};
        city.box(car, {4.2, 0.9, 1.8});
        city.box({car.yaw_degrees, car.to_world({-0.2, 0.9, 0})}, {2.2, 0.6, 1.6});
    }
}

/// Along the pavement, and high enough to walk under.
void add_footbridge(Modeller& city, const Vec3& centre) {
    const Vec3 start = centre + Vec3{-15, kerb, -18.5};
    city.ramp(start, {9, 2.5}, 3);
    city.ramp(start + Vec3{9, 3, 0}, {12, 2.5}, 0);
    city.ramp(start + Vec3{21, 3, 0}, {9, 2.5}, -3);
}

void add_block(Modeller& city, int column, int row) {
    Random random(1000 * column + row);
    const auto begin_object = [&](std::string_view kind) {
        city.begin_object(fmt::format("Block {}-{} {}", column, row, kind));
    };
    const Vec3 corner = Vec3{column, 0, row} * city_block;
    const Vec3 centre = corner + Vec3{city_block / 2, 0, city_block / 2};
    begin_object("street");
    city.ramp(corner, Vec2{city_block}, 0);
    city.box({0, centre}, {40, kerb, 40});
    begin_object("furniture");
    add_street_furniture(city, centre, random);
    if ((column + 3 * row) % 7 == 1) {
        begin_object("park");
        add_park(city, centre + Vec3{0, kerb, 0}, random);
        add_footbridge(city, centre);
        return;
    }
    for (int lot = 0; lot < 4; ++lot) {
        begin_object(fmt::format("building {}", lot + 1));
        add_building(city, Placement{90.0 * lot, centre}.to_world({9, kerb, 9}), random);
    }
}

}  // namespace

Scene generated_city(int columns, int rows) {
    Modeller city;
    for (int column = 0; column < columns; ++column) {
        for (int row = 0; row < rows; ++row) add_block(city, column, row);
    }
    return std::move(city.scene);
}

Scene generated_hills() {
    constexpr double width = 100;
    const auto height = [](double x, double z) {
        return 5 * std::sin(9 * x) * std::cos(7 * z) + std::sin(31 * x + 23 * z);
    };
    Modeller hills;
    hills.begin_object("Ground");
    hills.sheet(Vec3{0}, Vec2{width}, 80, height);
    hills.begin_object("Boulders");
    Random random(1);
    for (int boulder = 0; boulder < 60; ++boulder) {
        const Vec2 share{random.between(0, 1), random.between(0, 1)};
        hills.round({width * share.x, height(share.x, share.y) - 1.5, width * share.y}, random.between(1, 3), 4, 7,
                    0.5);
    }
    return std::move(hills.scene);
}

Scene generated_tower() {
    constexpr double storey = 3.5;
    constexpr int storeys = 6;
    Modeller tower;
    Random random(1);
    for (int level = 0; level < storeys; ++level) {
        tower.begin_object(fmt::format("Storey {}", level + 1));
        const double y = level * storey;
        tower.box({0, {20, y - 0.3, 20}}, {40, 0.3, 40});
        for (int room = 0; room < 16; ++room) {
            const Vec3 middle = Vec3{5, y, 5} + Vec3{room % 4, 0, room >> 2} * 10.0;
            for (const double yaw : {0.0, 90.0})
                tower.box({yaw, Placement{yaw, middle}.to_world({-1.2, 0, 4.8})}, {7.6, storey - 0.3, 0.3});
            tower.box({random.between(0, 90), middle}, {random.between(1, 3), 0.8, 1});
        }
        tower.ramp({0, y, -3}, {6, 3}, 0);
        tower.ramp({34, y, -3}, {6, 3}, 0);
        if (level + 1 < storeys) tower.ramp({6, y, -3}, {28, 3}, storey);
    }
    return std::move(tower.scene);
}

Result<void> write_obj(const Scene& scene, const std::filesystem::path& file) {
    std::string text;
    const auto end = std::back_inserter(text);
    for (const Vec3& vertex : scene.vertices)
        fmt::format_to(end, "v {:.4f} {:.4f} {:.4f}\n", vertex.x, vertex.y, vertex.z);
    std::uint32_t part = no_index;
    for (const SceneTriangle& triangle : scene.triangles) {
        if (std::exchange(part, triangle.part) != triangle.part)
            fmt::format_to(end, "o {}\n", scene.parts[part].object);
        const auto [a, b, c] = triangle.vertices;
        fmt::format_to(end, "f {} {} {}\n", a + 1, b + 1, c + 1);
    }
    return write_bytes(file, text);
}

}  // namespace navscope
