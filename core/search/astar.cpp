#include "core/search/astar.h"

#include <algorithm>

#include "core/search/portal.h"

namespace navscope {

void AStar::begin(const NavMesh& mesh, const MeshPoint& start, const MeshPoint& goal) {
    mesh_ = &mesh;
    goal_ = plan(goal.point);
    goal_node_ = mesh.number(goal.polygon);
    expanded_ = 0;
    if (++search_ == 0) {
        nodes_.clear();
        search_ = 1;
    }
    if (nodes_.size() < mesh.polygon_count()) nodes_.resize(mesh.polygon_count());
    open_.reset(mesh.polygon_count());
    const std::uint32_t first = mesh.number(start.polygon);
    const double h = glm::distance(plan(start.point), goal_);
    nodes_[first] = {plan(start.point), 0, h, start.polygon, no_index, search_};
    open_.push({h, static_cast<float>(h), first});
}

bool AStar::step() {
    if (open_.empty()) return false;
    const std::uint32_t number = open_.pop().node;
    ++expanded_;
    Node& current = nodes_[number];
    current.closed = true;
    if (number == goal_node_) return false;

    for (const Edge& edge : mesh_->edges(current.polygon)) {
        if (edge.is_wall()) continue;
        const std::uint32_t next = mesh_->number(edge.neighbour);
        Node& node = nodes_[next];
        const bool known = node.search == search_;
        if (known && node.closed) continue;
        const Vec2 position = best_crossing(edge.from.plan(), edge.to.plan(), current.position, goal_);
        const double g = current.g + glm::distance(current.position, position);
        const double h = glm::distance(position, goal_);
        if (known && g + h >= node.f) continue;
        node = {position, g, g + h, edge.neighbour, number, search_};
        if (known) {
            open_.update({node.f, static_cast<float>(h), next});
        } else {
            open_.push({node.f, static_cast<float>(h), next});
        }
    }
    return true;
}

void AStar::corridor(std::vector<PolygonId>& polygons) const {
    polygons.clear();
    for (std::uint32_t node = goal_node_; node != no_index; node = nodes_[node].parent) {
        polygons.push_back(nodes_[node].polygon);
    }
    std::ranges::reverse(polygons);
}

}  // namespace navscope
