#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <random>
#include <vector>

#include <DetourNavMeshQuery.h>

#include "tests/peer/recast_bake.h"

namespace navscope {

struct DetourPoint {
    dtPolyRef polygon = 0;
    Vec3 point{0};
};

/// Questions about a Detour mesh, which must outlive this.
class DetourQueries {
public:
    explicit DetourQueries(const dtNavMesh& mesh);

    [[nodiscard]] std::size_t polygon_count() const { return polygon_count_; }
    /// In square metres, seen from above.
    [[nodiscard]] double area() const { return area_up_to_.empty() ? 0 : area_up_to_.back(); }

    /// Uniform over the area of a mesh that is not empty, and at the height of its detail.
    [[nodiscard]] DetourPoint random_point(std::mt19937& dice) const;

    /// By Detour's own search, with a node for every polygon. Throws rather than answer from a search cut short.
    [[nodiscard]] bool connected(const DetourPoint& start, const DetourPoint& goal);

    /// What a game does for a path: snaps both ends within a metre, searches and pulls the corridor taut. Gives the
    /// length seen from above, or nothing when the path is not complete.
    std::optional<double> find_path(const Vec3& start, const Vec3& goal);

private:
    struct Piece {
        dtPolyRef polygon = 0;
        std::array<Vec3, 3> corners{};
    };

    void add_pieces(const dtNavMesh& mesh, const dtMeshTile& tile);

    RecastPointer<dtNavMeshQuery> query_;
    std::size_t polygon_count_ = 0;
    /// The triangles of every polygon's height detail.
    std::vector<Piece> pieces_;
    /// By piece: its area and that of all before it.
    std::vector<double> area_up_to_;
    std::vector<dtPolyRef> corridor_;
    std::vector<glm::vec3> corners_ = std::vector<glm::vec3>(4096);
};

}  // namespace navscope
