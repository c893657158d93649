#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/carve/hull.h"
#include "core/mesh/nav_mesh.h"

namespace navscope {

struct Carved {
    std::shared_ptr<const NavMesh> mesh;
    std::vector<Hull> holes;
    /// What the last change of holes took.
    std::vector<TileKey> rebuilt_tiles;
    double milliseconds = 0;
};

/// Cuts holes out of a mesh. Every cut starts from the untouched tile, so the result depends on the holes alone, not
/// on their order or on those that came before. Cheap to copy.
class Carver {
public:
    explicit Carver(std::shared_ptr<const NavMesh> base);

    /// Makes these the only holes, and rebuilds the tiles under those that came or went. The mesh keeps them as
    /// barriers to snapping and to links.
    const Carved& carve(std::vector<Hull> holes);
    [[nodiscard]] const Carved& carved() const { return carved_; }
    [[nodiscard]] const std::shared_ptr<const NavMesh>& base() const { return base_; }

private:
    std::shared_ptr<const NavMesh> base_;
    Carved carved_;
};

/// The holes of those obstacles that carve, where they stand before anything moves.
[[nodiscard]] std::vector<Hull> holes_of(std::span<const Obstacle> obstacles, const AgentType& agent);

}  // namespace navscope
