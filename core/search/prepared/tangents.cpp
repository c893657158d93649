#include "core/search/prepared/tangents.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace navscope {
namespace {

GridPoint offset_of(const GridVertex& vertex, GridPoint origin) {
    return {vertex.x - origin.x, vertex.z - origin.z};
}

/// Positive when `second` points to the left of `first`.
std::int64_t grid_turn(GridPoint first, GridPoint second) {
    return orientation({}, first, second);
}

class TangentFinder {
public:
    explicit TangentFinder(const NavMesh& mesh) : mesh_(mesh), corner_at_(mesh.edge_count(), no_index) {
        mesh.for_each_polygon([&](PolygonId polygon) {
            for (std::size_t edge = 0; edge < mesh.edges(polygon).size(); ++edge) {
                if (mesh.edges(polygon)[edge].is_wall()) add_if_corner(polygon, edge);
            }
        });
        last_seen_from_.assign(found_.corners.size(), no_index);
    }

    std::optional<Tangents> find(std::size_t most_bytes, const Progress* progress) && {
        for (std::uint32_t corner = 0; corner < found_.corners.size(); ++corner) {
            const std::size_t first = found_.wedges.size();
            add_first_wedges(corner);
            for (std::size_t wedge = first; wedge < found_.wedges.size(); ++wedge)
                spread(static_cast<std::uint32_t>(wedge));
            const std::size_t bytes =
                found_.wedges.size() * sizeof(Tangents::Wedge) + found_.bitangents.size() * sizeof(Tangents::Bitangent);
            if (bytes > most_bytes || is_cancelled(progress)) return std::nullopt;
        }
        sort_wedges();
        return std::move(found_);
    }

private:
    /// The directions of a corner's two walls. The mesh lies to the left of the first.
    struct Walls {
        GridPoint first;
        GridPoint last;
    };
    /// A part of a corner's fan: the angle under which it sees one edge of a polygon.
    struct Sector {
        PolygonId polygon;
        GridPoint right;
        GridPoint left;
    };

    /// The vertex is the first of the wall `edge`.
    void add_if_corner(PolygonId polygon, std::size_t edge) {
        const GridVertex vertex = mesh_.edges(polygon)[edge].from;
        const std::uint32_t first = count_of(found_.fans);
        std::vector<std::uint32_t>& numbers = edge_numbers_;
        numbers.clear();
        Walls walls{offset_of(mesh_.edges(polygon)[edge].to, vertex.point())};
        bool passes_half_turn = false;
        bool passes_full_turn = false;
        while (true) {
            const std::span<const Edge> edges = mesh_.edges(polygon);
            found_.fans.push_back(polygon);
            numbers.push_back(mesh_.edge_number(polygon, edge));
            const Edge& before = edges[(edge == 0 ? edges.size() : edge) - 1];
            walls.last = offset_of(before.from, vertex.point());
            passes_full_turn |= passes_half_turn && grid_turn(walls.first, walls.last) > 0;
            passes_half_turn |= grid_turn(walls.first, walls.last) < 0;
            if (before.is_wall()) break;
            const std::span<const Edge> beyond = mesh_.edges(before.neighbour);
            edge = std::ranges::find(beyond, vertex.point(), [](const Edge& it) { return it.from.point(); }) -
                   beyond.begin();
            polygon = before.neighbour;
        }
        if (!passes_half_turn) return found_.fans.resize(first);
        for (const std::uint32_t number : numbers) corner_at_[number] = count_of(found_.corners);
        found_.corners.push_back({vertex, first, count_of(found_.fans) - first});
        // Where stairs wind around a vertex, every line through it is a tangent.
        walls_.push_back(passes_full_turn ? Walls{} : walls);
    }

    /// A tangent leaves at least half a turn from one of the walls.
    void add_first_wedges(std::uint32_t corner) {
        const GridPoint apex = found_.corners[corner].at.point();
        sectors_.clear();
        for (const PolygonId polygon : found_.fan_of(corner)) {
            const std::span<const Edge> edges = mesh_.edges(polygon);
            std::size_t edge =
                std::ranges::find(edges, apex, [](const Edge& it) { return it.from.point(); }) - edges.begin();
            for (std::size_t others = edges.size() - 2; others > 0; --others) {
                edge = next_in_ring(edge, edges.size());
                const Sector sector{polygon, offset_of(edges[edge].from, apex), offset_of(edges[edge].to, apex)};
                if (grid_turn(sector.right, sector.left) > 0) sectors_.push_back(sector);
            }
        }
        if (sectors_.empty()) return;
        const auto add_beyond_half_turn = [&](auto&& sectors, GridPoint Sector::* near, GridPoint Sector::* far,
                                              int hand) {
            const GridPoint wall = sectors.front().*near;
            bool is_beyond = false;
            for (Sector sector : sectors) {
                if (!is_beyond && hand * grid_turn(wall, sector.*far) >= 0) continue;
                if (!std::exchange(is_beyond, true)) sector.*near = {-wall.x, -wall.z};
                found_.wedges.push_back({apex, sector.right, sector.left, corner, no_index, sector.polygon});
            }
        };
        add_beyond_half_turn(sectors_, &Sector::right, &Sector::left, 1);
        add_beyond_half_turn(std::views::reverse(sectors_), &Sector::left, &Sector::right, -1);
    }

    /// A wedge includes its sides, but never has no width: a line that grazes corners on both hands is a chain of
    /// bitangents.
    void spread(std::uint32_t number) {
        const Tangents::Wedge wedge = found_.wedges[number];
        const std::span<const Edge> edges = mesh_.edges(wedge.polygon);
        const std::uint32_t first_edge = mesh_.edge_number(wedge.polygon, 0);
        for (std::size_t index = 0; index < edges.size(); ++index) {
            const GridPoint right = offset_of(edges[index].from, wedge.apex);
            const GridPoint left = offset_of(edges[index].to, wedge.apex);
            const bool is_right_within = grid_turn(wedge.right, right) >= 0;
            if (is_right_within && grid_turn(right, wedge.left) >= 0)
                note_sighting(number, corner_at_[first_edge + index], right);
            if (edges[index].is_wall() || grid_turn(right, left) <= 0 || grid_turn(wedge.right, left) <= 0 ||
                grid_turn(right, wedge.left) <= 0)
                continue;
            found_.wedges.push_back({wedge.apex, is_right_within ? right : wedge.right,
                                     grid_turn(left, wedge.left) >= 0 ? left : wedge.left, wedge.corner, number,
                                     edges[index].neighbour});
        }
    }

    void note_sighting(std::uint32_t wedge, std::uint32_t seen, GridPoint direction) {
        const std::uint32_t corner = found_.wedges[wedge].corner;
        if (seen == no_index || seen <= corner || last_seen_from_[seen] == corner) return;
        const auto [one, other] =
            std::minmax({grid_turn(direction, walls_[seen].first), grid_turn(direction, walls_[seen].last)});
        if (one < 0 && other > 0) return;
        last_seen_from_[seen] = corner;
        found_.bitangents.push_back({corner, seen, wedge});
    }

    void sort_wedges() {
        std::vector<std::uint32_t>& first = found_.first_wedge;
        first.assign(mesh_.polygon_count() + 1, 0);
        for (const Tangents::Wedge& wedge : found_.wedges) ++first[mesh_.number(wedge.polygon) + 1];
        std::partial_sum(first.begin(), first.end(), first.begin());
        std::vector<std::uint32_t> next = first;
        std::vector<std::uint32_t> place_of;
        std::vector<Tangents::Wedge> sorted(found_.wedges.size());
        for (Tangents::Wedge wedge : found_.wedges) {
            if (wedge.parent != no_index) wedge.parent = place_of[wedge.parent];
            sorted[place_of.emplace_back(next[mesh_.number(wedge.polygon)]++)] = wedge;
        }
        for (Tangents::Bitangent& line : found_.bitangents) line.wedge = place_of[line.wedge];
        found_.wedges = std::move(sorted);
    }

    const NavMesh& mesh_;
    Tangents found_;
    /// By the number of an edge: the corner at its first vertex.
    std::vector<std::uint32_t> corner_at_;
    /// These two are by corner.
    std::vector<Walls> walls_;
    std::vector<std::uint32_t> last_seen_from_;
    std::vector<std::uint32_t> edge_numbers_;
    std::vector<Sector> sectors_;
};

}  // namespace

std::optional<Tangents> find_tangents(const NavMesh& mesh, std::size_t most_bytes, const Progress* progress) {
    return TangentFinder(mesh).find(most_bytes, progress);
}

}  // namespace navscope
