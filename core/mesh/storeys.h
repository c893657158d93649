#pragma once

#include <span>
#include <vector>

#include "core/mesh/nav_mesh.h"

namespace navscope {

/// A band of heights that holds a floor, with the stairs and half-levels above it. Heights are in metres.
struct Storey {
    /// Where most of its flat mesh is.
    double floor = 0;
    /// Its mesh lies from here up to the next storey's `bottom`. The lowest has minus infinity.
    double bottom = -infinity;
    /// A height at which to cut the level open: above its floor, below the next, and clear of any flat mesh.
    double cut = 0;
    /// In square metres.
    double area = 0;

    bool operator==(const Storey&) const = default;
};

/// From the lowest up. Floors are the heights with the most flat mesh, at least an agent's height apart. Empty only
/// for an empty mesh.
[[nodiscard]] std::vector<Storey> find_storeys(const NavMesh& mesh, double agent_height);

/// The one whose band holds this height. There must be at least one.
[[nodiscard]] std::size_t storey_at(std::span<const Storey> storeys, double height);

}  // namespace navscope
