#include "tests/peer/detour_queries.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace navscope {

DetourQueries::DetourQueries(const dtNavMesh& mesh) : query_(dtAllocNavMeshQuery(), dtFreeNavMeshQuery) {
    for (int index = 0; index < mesh.getMaxTiles(); ++index) {
        const dtMeshTile& tile = *mesh.getTile(index);
        if (tile.header != nullptr) add_pieces(mesh, tile);
    }
    // Enough for any search, and no more: Detour clears a table of this size for every query.
    const int most_nodes = std::clamp(3 * static_cast<int>(polygon_count_), 256, 65535);
    if (dtStatusFailed(query_->init(&mesh, most_nodes))) throw std::runtime_error("Detour failed to create a query");
    corridor_.resize(most_nodes);
}

void DetourQueries::add_pieces(const dtNavMesh& mesh, const dtMeshTile& tile) {
    polygon_count_ += tile.header->polyCount;
    for (int index = 0; index < tile.header->polyCount; ++index) {
        const dtPoly& polygon = tile.polys[index];
        if (polygon.getType() == DT_POLYTYPE_OFFMESH_CONNECTION) continue;
        const dtPolyDetail& detail = tile.detailMeshes[index];
        const auto vertex = [&](std::size_t number) {
            const float* xyz = number < polygon.vertCount
                                   ? &tile.verts[std::size_t{3} * polygon.verts[number]]
                                   : &tile.detailVerts[3 * (detail.vertBase + number - polygon.vertCount)];
            return Vec3(xyz[0], xyz[1], xyz[2]);
        };
        for (std::size_t triangle = detail.triBase; triangle < detail.triBase + detail.triCount; ++triangle) {
            const unsigned char* numbers = &tile.detailTris[4 * triangle];
            const std::array corners{vertex(numbers[0]), vertex(numbers[1]), vertex(numbers[2])};
            pieces_.push_back({mesh.getPolyRefBase(&tile) | static_cast<dtPolyRef>(index), corners});
            area_up_to_.push_back(area() + std::abs(side(plan(corners[0]), plan(corners[1]), plan(corners[2]))) / 2);
        }
    }
}

DetourPoint DetourQueries::random_point(std::mt19937& dice) const {
    // The standard fixes the generator's numbers, but not those of its distributions.
    const auto fraction = [&] { return static_cast<double>(dice()) * 0x1p-32; };
    const Piece& piece = pieces_[std::ranges::lower_bound(area_up_to_, fraction() * area()) - area_up_to_.begin()];
    const auto& [a, b, c] = piece.corners;
    const double outward = std::sqrt(fraction());
    return {piece.polygon, glm::mix(a, glm::mix(b, c, fraction()), outward)};
}

std::optional<double> DetourQueries::find_path(const Vec3& start, const Vec3& goal) {
    const dtQueryFilter filter;
    const glm::vec3 reach{1};
    std::array<glm::vec3, 2> ends{start, goal};
    std::array<dtPolyRef, 2> polygons{};
    for (std::size_t end = 0; end < ends.size(); ++end) {
        const glm::vec3 wanted = ends[end];
        query_->findNearestPoly(&wanted.x, &reach.x, &filter, &polygons[end], &ends[end].x);
        if (polygons[end] == 0) return std::nullopt;
    }
    int count = 0;
    query_->findPath(polygons[0], polygons[1], &ends[0].x, &ends[1].x, &filter, corridor_.data(), &count,
                     static_cast<int>(corridor_.size()));
    if (count == 0 || corridor_[count - 1] != polygons[1]) return std::nullopt;
    query_->findStraightPath(&ends[0].x, &ends[1].x, corridor_.data(), count, &corners_[0].x, nullptr, nullptr, &count,
                             static_cast<int>(corners_.size()));
    double length = 0;
    for (int corner = 1; corner < count; ++corner)
        length += glm::distance(plan(corners_[corner - 1]), plan(corners_[corner]));
    return length;
}

bool DetourQueries::connected(const DetourPoint& start, const DetourPoint& goal) {
    const glm::vec3 from(start.point);
    const glm::vec3 to(goal.point);
    const dtQueryFilter filter;
    int length = 0;
    const dtStatus status = query_->findPath(start.polygon, goal.polygon, &from.x, &to.x, &filter, corridor_.data(),
                                             &length, static_cast<int>(corridor_.size()));
    if (dtStatusFailed(status) || dtStatusDetail(status, DT_OUT_OF_NODES | DT_BUFFER_TOO_SMALL)) {
        throw std::runtime_error("Detour's search failed or ran out of room");
    }
    return corridor_[length - 1] == goal.polygon;
}

}  // namespace navscope
