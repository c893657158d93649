#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "core/geometry/vector.h"

namespace navscope {

/// For how long agents have stood still short of their goals, in squares of ground.
class HeatMap {
public:
    static constexpr double cell_size = 1;

    struct Spot {
        Vec3 at{0};
        double seconds = 0;
    };

    void add(const Vec3& point, double seconds);
    void add(const HeatMap& other);

    /// One for each square, at the mean of the places where they stood.
    [[nodiscard]] std::vector<Spot> squares() const;
    /// The worst first. Each takes in the squares within a few metres of it.
    [[nodiscard]] std::vector<Spot> worst_places(std::size_t most) const;

private:
    /// A spot here has the sum of the places, each times its seconds.
    std::map<std::array<std::int32_t, 3>, Spot> cells_;
};

}  // namespace navscope
