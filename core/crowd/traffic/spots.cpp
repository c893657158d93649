#include "core/crowd/traffic/spots.h"

#include <algorithm>
#include <array>
#include <numbers>

namespace navscope {
namespace {

/// From the middle of a hexagonal cell to its corners, in spacings, and a little more.
constexpr double cell_reach = 0.6;
/// A way along the lattice is at most this many times as long as the straight line.
constexpr double lattice_excess = 2 / std::numbers::sqrt3;

}  // namespace

Vec2 SpotFinder::middle_of(glm::ivec2 cell) const {
    return plan(query_->origin.point) + Vec2{cell.x + cell.y / 2.0, cell.y / lattice_excess} * query_->spacing;
}

double SpotFinder::distance_of(const Node& node) const {
    return std::max(glm::distance(plan(node.place.point), plan(query_->origin.point)), node.walked / lattice_excess);
}

/// It is closed from the start when the polygon does not reach into the cell.
SpotFinder::Node SpotFinder::piece_of(PolygonId polygon, glm::ivec2 cell) const {
    const NavMesh& mesh = *query_->terrain.mesh;
    const Vec2 middle = middle_of(cell);
    if (mesh.contains(polygon, middle))
        return {.place = {polygon, mesh.on_ground(polygon, middle)}, .cell = cell, .is_whole = true};
    Node node{.cell = cell, .is_closed = true};
    double least = cell_reach * cell_reach * query_->spacing * query_->spacing;
    Vec2 nearest{0};
    for (const Edge& edge : mesh.edges(polygon)) {
        const Vec2 point = nearest_on_segment(edge.from.plan(), edge.to.plan(), middle);
        const double squared = distance_squared(point, middle);
        if (squared > least || (squared == least && node.is_on_wall)) continue;
        least = squared;
        nearest = point;
        node.is_on_wall = query_->terrain.blocks(edge);
        node.is_closed = false;
    }
    if (!node.is_closed) node.place = {polygon, mesh.on_ground(polygon, nearest)};
    return node;
}

void SpotFinder::offer(std::uint32_t parent, PolygonId polygon, glm::ivec2 cell, double length) {
    const std::uint64_t key = std::uint64_t{query_->terrain.mesh->number(polygon)} << 32U |
                              std::uint64_t{static_cast<std::uint16_t>(cell.x)} << 16U |
                              static_cast<std::uint16_t>(cell.y);
    const auto [entry, is_new] = numbers_.try_emplace(key, count_of(nodes_));
    if (is_new) nodes_.push_back(piece_of(polygon, cell));
    Node& node = nodes_[entry->second];
    const Node& from = nodes_[parent];
    const double walked = from.walked + length;
    if (node.is_closed || walked + from.toll >= node.walked + node.toll) return;
    const double toll = std::max(from.toll, query_->toll(from.place, node.place));
    if (walked + toll >= node.walked + node.toll) return;
    node.parent = parent;
    node.walked = walked;
    node.toll = toll;
    open_.push(OpenList::entry(2 * entry->second, distance_of(node) + toll, 0));
}

void SpotFinder::expand(std::uint32_t number) {
    static constexpr std::array<std::array<int, 2>, 6> steps{{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};
    const NavMesh& mesh = *query_->terrain.mesh;
    const PolygonId polygon = nodes_[number].place.polygon;
    const glm::ivec2 cell = nodes_[number].cell;
    const auto cost = [&](PolygonId it) { return query_->costs->costs[mesh.area_id(it)]; };
    const double length = query_->spacing * std::max(1.0, cost(polygon) / cost(query_->origin.polygon));
    for (const auto& [x, y] : steps) offer(number, polygon, cell + glm::ivec2{x, y}, length);
    for (const Edge& edge : mesh.edges(polygon)) {
        if (!query_->terrain.blocks(edge) &&
            is_near_segment(edge.from.plan(), edge.to.plan(), middle_of(cell), cell_reach * query_->spacing))
            offer(number, edge.neighbour, cell, 0);
    }
}

bool SpotFinder::search(const Query& query) {
    query_ = &query;
    // Clearing a large table would slow every small search after it.
    numbers_ = {};
    nodes_.assign(1, {.place = query.origin, .walked = 0, .toll = 0, .is_whole = true});
    numbers_.emplace(std::uint64_t{query.terrain.mesh->number(query.origin.polygon)} << 32U, 0);
    open_.reset(OpenListKind::lazy);
    open_.push(OpenList::entry(0, 0, 0));
    while (!open_.empty()) {
        const OpenList::Entry entry = open_.pop();
        const std::uint32_t number = entry.node / 2;
        Node& node = nodes_[number];
        const Spot spot{node.place, distance_of(node), number};
        if (entry.node % 2 == 1) {
            if (query.take(spot)) return true;
            continue;
        }
        if (std::exchange(node.is_closed, true)) continue;
        // A spot on a wall must not take the room of the lattice's own.
        const double penalty =
            node.is_whole || node.is_on_wall ? query.penalty(spot) + (node.is_whole ? 0 : query.spacing) : infinity;
        if (penalty == 0 && query.take(spot)) return true;
        if (penalty > 0 && penalty < infinity) open_.push(OpenList::entry(entry.node + 1, entry.f + penalty, 0));
        if (nodes_.size() < query.most_nodes) expand(number);
    }
    return false;
}

std::vector<PolygonId> SpotFinder::way_to(const Spot& spot) const {
    std::vector<PolygonId> way;
    for (std::uint32_t number = spot.node; number != no_index; number = nodes_[number].parent) {
        const PolygonId polygon = nodes_[number].place.polygon;
        // Coming back to a polygon closes a loop.
        way.erase(std::ranges::find(way, polygon), way.end());
        way.push_back(polygon);
    }
    std::ranges::reverse(way);
    return way;
}

}  // namespace navscope
