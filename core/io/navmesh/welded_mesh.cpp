#include "core/io/navmesh/welded_mesh.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "core/geometry/disjoint_sets.h"
#include "core/io/navmesh/height_detail.h"

namespace navscope {
namespace {

/// In metres.
constexpr double flat_face_error = 0.05;
/// In grid units, about 10 cm. Engines merge vertices that are much nearer.
constexpr double least_edge_piece = 400;

bool is_nearly_flat(std::span<const GroundTriangle> ground) {
    Vec3 normal{0};
    for (const auto& [a, b, c] : ground) normal += glm::cross(b.metres() - a.metres(), c.metres() - a.metres());
    double low = infinity;
    double high = -infinity;
    for (const GroundTriangle& triangle : ground) {
        for (const GridVertex& vertex : triangle) {
            const double height = glm::dot(vertex.metres() - ground[0][0].metres(), normal) / normal.y;
            low = std::min(low, height);
            high = std::max(high, height);
        }
    }
    return high - low <= 2 * flat_face_error;
}

class Welder {
public:
    explicit Welder(const NavMesh& mesh) : mesh_(mesh) {}

    WeldedMesh run() && {
        weld_corners();
        mesh_.for_each_polygon([&](PolygonId polygon) {
            const std::vector<GroundTriangle> ground = ground_of(mesh_, polygon);
            is_flat_.push_back(is_nearly_flat(ground));
            if (!is_flat_.back()) note_bends(polygon, ground);
        });
        mesh_.for_each_polygon([&](PolygonId polygon) { add_faces(polygon); });
        return std::move(welded_);
    }

private:
    /// An edge by the vertices at its ends, the lower first.
    using Ends = std::pair<std::uint32_t, std::uint32_t>;

    /// The two sides of a portal may differ in height, and meet in the middle.
    void weld_corners() {
        DisjointSets sets(mesh_.edge_count());
        mesh_.for_each_polygon([&](PolygonId polygon) {
            const std::span<const Edge> edges = mesh_.edges(polygon);
            for (std::size_t i = 0; i < edges.size(); ++i) {
                if (edges[i].is_wall()) continue;
                const std::span<const Edge> across = mesh_.edges(edges[i].neighbour);
                const auto same = std::ranges::find(across, edges[i].from.point(),
                                                    [](const Edge& edge) { return edge.from.point(); });
                sets.join(mesh_.edge_number(polygon, i), mesh_.edge_number(edges[i].neighbour, same - across.begin()));
            }
        });
        welded_.vertices.resize(sets.number_sets(vertex_of_corner_));
        std::vector<std::pair<double, int>> heights(welded_.vertices.size());
        std::size_t corner = 0;
        mesh_.for_each_polygon([&](PolygonId polygon) {
            for (const Edge& edge : mesh_.edges(polygon)) {
                const std::uint32_t vertex = vertex_of_corner_[corner++];
                auto& [sum, count] = heights[vertex];
                sum += edge.from.y;
                welded_.vertices[vertex] = {edge.from.x, round_to_int(sum / ++count), edge.from.z};
            }
        });
    }

    [[nodiscard]] std::uint32_t vertex_at(PolygonId polygon, std::size_t corner) const {
        return vertex_of_corner_[mesh_.edge_number(polygon, corner % mesh_.edges(polygon).size())];
    }

    /// Where the ground bends along an edge, the polygons on both sides need a vertex.
    void note_bends(PolygonId polygon, std::span<const GroundTriangle> ground) {
        for (std::size_t i = 0; i < mesh_.edges(polygon).size(); ++i) {
            const Ends ends = std::minmax(vertex_at(polygon, i), vertex_at(polygon, i + 1));
            for (const GroundTriangle& triangle : ground) {
                for (const GridVertex& vertex : triangle) note_bend(ends, vertex);
            }
        }
    }

    void note_bend(Ends ends, const GridVertex& vertex) {
        const auto place = [&](std::uint32_t index) { return welded_.vertices[index].point().units(); };
        const Vec2 point = vertex.point().units();
        if (!is_near_segment(place(ends.first), place(ends.second), point, edge_slack)) return;
        const auto crowds = [&](std::uint32_t index) { return glm::distance(place(index), point) < least_edge_piece; };
        if (crowds(ends.first) || crowds(ends.second)) return;
        std::vector<std::uint32_t>& bends = bends_[ends];
        if (std::ranges::any_of(bends, crowds)) return;
        bends.push_back(count_of(welded_.vertices));
        welded_.vertices.push_back(vertex);
        std::ranges::sort(bends, {},
                          [&](std::uint32_t index) { return distance_squared(place(ends.first), place(index)); });
    }

    [[nodiscard]] std::vector<std::uint32_t> rim_of(PolygonId polygon) const {
        std::vector<std::uint32_t> rim;
        for (std::size_t i = 0; i < mesh_.edges(polygon).size(); ++i) {
            const std::uint32_t from = vertex_at(polygon, i);
            const std::uint32_t to = vertex_at(polygon, i + 1);
            rim.push_back(from);
            const auto bends = bends_.find(std::minmax(from, to));
            if (bends == bends_.end()) continue;
            const auto added = rim.insert(rim.end(), bends->second.begin(), bends->second.end());
            if (from > to) std::reverse(added, rim.end());
        }
        return rim;
    }

    void add_faces(PolygonId polygon) {
        const std::vector<std::uint32_t> rim = rim_of(polygon);
        const AreaId area = mesh_.area_id(polygon);
        std::vector<GridVertex> ring;
        std::map<GridVertex, std::uint32_t> numbers;
        for (const std::uint32_t vertex : rim) numbers[ring.emplace_back(welded_.vertices[vertex])] = vertex;

        const bool is_flat = is_flat_[mesh_.number(polygon)];
        std::vector<GroundTriangle> triangles;
        if (!is_flat || rim.size() > mesh_.edges(polygon).size())
            triangles = refill(ring, ground_of(mesh_, polygon), is_flat ? 0 : SIZE_MAX);
        if (triangles.empty()) welded_.faces.push_back({rim, area});
        for (const GroundTriangle& triangle : triangles) {
            WeldedMesh::Face& face = welded_.faces.emplace_back(WeldedMesh::Face{.area = area});
            for (const GridVertex& vertex : triangle) {
                const auto [entry, is_new] = numbers.try_emplace(vertex, count_of(welded_.vertices));
                if (is_new) welded_.vertices.push_back(vertex);
                face.corners.push_back(entry->second);
            }
        }
    }

    const NavMesh& mesh_;
    WeldedMesh welded_;
    /// By the number of the edge that leaves the corner.
    std::vector<std::uint32_t> vertex_of_corner_;
    /// By polygon number.
    std::vector<bool> is_flat_;
    /// In order from the lower end.
    std::map<Ends, std::vector<std::uint32_t>> bends_;
};

}  // namespace

WeldedMesh weld(const NavMesh& mesh) {
    return Welder(mesh).run();
}

std::vector<LinkLine> link_lines(const NavMesh& mesh) {
    std::vector<LinkLine> lines;
    const auto add = [&](std::uint32_t index, const Vec3& from, const Vec3& to) {
        Link& link = lines.emplace_back(LinkLine{index, mesh.links()[index].link}).link;
        link.from = from;
        link.to = to;
        link.width = 0;
    };
    for (std::uint32_t index = 0; index < mesh.links().size(); ++index) {
        const PlacedLink& placed = mesh.links()[index];
        if (placed.usable() && placed.link.width == 0) add(index, placed.from.point, placed.to.point);
    }
    for (const Lane& lane : mesh.link_table().lanes) {
        const Link& link = mesh.links()[lane.link].link;
        const Vec3 from = lane.take_off_at(0.5);
        const Vec3 to = lane.landing_at(0.5);
        if (link.width > 0 && (!link.two_way || glm::dot(to - from, link.to - link.from) >= 0))
            add(lane.link, from, to);
    }
    std::ranges::stable_sort(lines, {}, &LinkLine::index);
    return lines;
}

std::string spelled(const Vec3& metres, std::string_view separator, const FileSpace& space) {
    const Vec3 point = space.point(glm::round(metres * 1e4) / 1e4);
    return fmt::format("{1:.10g}{0}{2:.10g}{0}{3:.10g}", separator, point.x, point.y, point.z);
}

}  // namespace navscope
