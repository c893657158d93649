#include "core/backend/recast/detour_search.h"

#include <algorithm>
#include <optional>
#include <queue>

#include <DetourNode.h>

#include "core/backend/recast/detour_mesh.h"
#include "core/mesh/snap.h"
#include "core/search/path_segments.h"
#include "core/search/queries/reachability.h"
#include "core/search/query_filter.h"
#include "core/search/steppers/funnel.h"
#include "core/search/trace/trace.h"
#include "core/search/trace/trace_recorder.h"

namespace navscope {
namespace {

/// Detour's limit.
constexpr std::uint32_t most_detour_nodes = 65535;

class DetourSearch final : public PathSearch {
public:
    explicit DetourSearch(std::unique_ptr<PathSearch> own) : own_(std::move(own)) {}

    const Path* find(const NavMesh& mesh, const PathQuery& query, const CellGrid* cells,
                     const Progress* progress) override {
        if (!run(mesh, query)) return own_->find(mesh, query, cells, progress);
        NoObserver observer;
        replay(mesh, observer);
        return &path_;
    }

    Trace trace(const NavMesh& mesh, const PathQuery& query, const CellGrid* cells, const Progress* progress) override {
        if (!run(mesh, query)) return own_->trace(mesh, query, cells, progress);
        Trace trace{.query = query};
        trace.query.search = {};
        TraceRecorder recorder(mesh, trace);
        recorder.search_begun(Algorithm::midpoint);
        replay(mesh, recorder);
        trace.path = path_;
        trace_funnel(mesh, recorder, trace);
        return trace;
    }

private:
    bool load(const NavMesh& mesh) {
        if (mesh_ && mesh_->is_of(mesh)) return is_loaded_;
        mesh_.emplace(mesh);
        // A polygon has a node for each side of the tile that it is entered from.
        const std::uint32_t nodes =
            std::clamp(3 * mesh.polygon_count() + count_of(mesh.link_table().lanes), 256U, most_detour_nodes);
        corridor_.resize(nodes);
        is_loaded_ = mesh_->get() != nullptr && dtStatusSucceed(query_->init(mesh_->get(), static_cast<int>(nodes)));
        return is_loaded_;
    }

    [[nodiscard]] Vec3 nearest_on(dtPolyRef piece, const Vec3& point) const {
        const glm::vec3 wanted(point);
        glm::vec3 nearest = wanted;
        query_->closestPointOnPolyBoundary(piece, &wanted.x, &nearest.x);
        return nearest;
    }

    [[nodiscard]] dtPolyRef piece_at(const MeshPoint& place) const {
        return std::ranges::min(mesh_->pieces_of(place.polygon), {}, [&](dtPolyRef piece) {
            return distance_squared(plan(nearest_on(piece, place.point)), plan(place.point));
        });
    }

    /// False when the query is not for Detour, or Detour cannot answer it.
    bool run(const NavMesh& mesh, const PathQuery& query) {
        if (query.search.algorithm != Algorithm::astar && query.search.algorithm != Algorithm::midpoint) return false;
        const auto is_allowed = [&](PolygonId polygon) { return query.areas.allows(mesh.area_id(polygon)); };
        const std::optional<MeshPoint> start = snap_point(mesh, query.start, query.snap, is_allowed);
        const std::optional<MeshPoint> goal = snap_point(mesh, query.goal, query.snap, is_allowed);
        if (!start || !goal || !load(mesh)) return false;

        const dtQueryFilter filter = mesh_->filter_for(query.areas);
        const glm::vec3 from(start->point);
        const glm::vec3 to(goal->point);
        goal_piece_ = piece_at(*goal);
        int count = 0;
        // Detour leaves the nodes of the last search in place when both ends are on one polygon.
        query_->getNodePool()->clear();
        const dtStatus status = query_->findPath(piece_at(*start), goal_piece_, &from.x, &to.x, &filter,
                                                 corridor_.data(), &count, static_cast<int>(corridor_.size()));
        if (dtStatusFailed(status) || dtStatusDetail(status, DT_OUT_OF_NODES | DT_BUFFER_TOO_SMALL)) return false;
        // A partial path may end on an off-mesh connection.
        while (!mesh_->source_of(corridor_[count - 1]).valid()) --count;

        path_.clear();
        path_.algorithm = Algorithm::midpoint;
        path_.is_from_detour = true;
        const dtPolyRef last = corridor_[count - 1];
        if (!set_outcome(mesh, query, *start, *goal, last == goal_piece_)) return false;
        const Vec3 end = last == goal_piece_ ? goal->point : nearest_on(last, goal->point);
        if (!add_corners(mesh, std::span(corridor_).first(count), start->point, end)) return false;
        drop_straight_corners(path_);
        for_each_path_segment(mesh, path_, [&](const PathSegment& segment) {
            path_.cost +=
                segment.link == no_index
                    ? glm::distance(segment.from, segment.to) * query.areas.costs[mesh.area_id(segment.polygon)]
                    : glm::distance(path_.corners[segment.corner - 1], path_.corners[segment.corner]) *
                          mesh.links()[segment.link].link.cost;
        });
        return true;
    }

    /// False when Detour misses a goal that our mesh connects, as it does through a portal under 2 cm wide.
    bool set_outcome(const NavMesh& mesh, const PathQuery& query, const MeshPoint& start, const MeshPoint& goal,
                     bool is_complete) {
        path_.status = is_complete ? PathStatus::complete : PathStatus::partial;
        path_.reason = PathReason::connected;
        if (is_complete) return true;
        reach_.spread_over_islands(mesh, start.polygon, true);
        path_.reason = reach_.includes(goal.polygon) ? PathReason::excluded_area : PathReason::disconnected;
        if (path_.reason == PathReason::disconnected) return true;
        reach_.spread_over_polygons({mesh, query.areas}, start.polygon, true);
        return !reach_.includes(goal.polygon);
    }

    /// Pulls each run of ground between two links taut.
    bool add_corners(const NavMesh& mesh, std::span<const dtPolyRef> pieces, const Vec3& start, const Vec3& end) {
        const auto link =
            std::ranges::find_if(pieces, [&](dtPolyRef piece) { return mesh_->link_of(piece) != no_index; });
        if (link == pieces.end()) return add_run(mesh, pieces, start, end);
        glm::vec3 take_off{0};
        glm::vec3 landing{0};
        mesh_->get()->getOffMeshConnectionPolyEndPoints(link[-1], *link, &take_off.x, &landing.x);
        if (!add_run(mesh, {pieces.begin(), link}, start, take_off)) return false;
        path_.links.push_back({mesh_->link_of(*link), count_of(path_.corners) - 1});
        return add_corners(mesh, {link + 1, pieces.end()}, landing, end);
    }

    /// False when Detour has joined polygons that our mesh does not.
    bool add_run(const NavMesh& mesh, std::span<const dtPolyRef> pieces, const Vec3& start, const Vec3& end) {
        std::vector<std::uint32_t> places;
        for (const dtPolyRef piece : pieces) {
            const PolygonId polygon = mesh_->source_of(piece);
            if (places.empty() || polygon != path_.corridor.back()) {
                if (!places.empty() &&
                    std::ranges::count(mesh.edges(path_.corridor.back()), polygon, &Edge::neighbour) == 0)
                    return false;
                path_.corridor.push_back(polygon);
            }
            places.push_back(count_of(path_.corridor) - 1);
        }
        const glm::vec3 from(start);
        const glm::vec3 to(end);
        std::vector<glm::vec3> corners(pieces.size() + 2);
        std::vector<dtPolyRef> entered(corners.size());
        int count = 0;
        query_->findStraightPath(&from.x, &to.x, pieces.data(), static_cast<int>(pieces.size()), &corners.front().x,
                                 nullptr, entered.data(), &count, static_cast<int>(corners.size()));
        const auto add = [&](const Vec3& corner, std::uint32_t place) {
            path_.corners.push_back(mesh.on_ground(path_.corridor[place], plan(corner)));
            path_.corner_polygons.push_back(place);
        };
        add(start, places.front());
        auto piece = pieces.begin();
        for (int corner = 1; corner + 1 < count; ++corner) {
            piece = std::find(piece, pieces.end() - 1, entered[corner]);
            add(corners[corner], places[piece - pieces.begin()]);
        }
        add(end, places.back());
        return true;
    }

    [[nodiscard]] Decision decision_on(const NavMesh& mesh, Decision::Kind kind, std::uint32_t index) const {
        const dtNodePool& pool = *query_->getNodePool();
        const dtNode& node = *pool.getNodeAtIdx(index);
        const dtNode* parent = pool.getNodeAtIdx(node.pidx);
        // The node of an off-mesh connection is where the link starts.
        const bool is_link = mesh_->link_of(node.id) != no_index;
        const PolygonId polygon = mesh_->source_of(is_link ? parent->id : node.id);
        return {.kind = kind,
                .id = index,
                .node = mesh.number(polygon),
                .polygon = polygon,
                .position = {node.pos[0], node.pos[1], node.pos[2]},
                .g = node.cost,
                .h = node.total - node.cost,
                .link = parent != nullptr ? mesh_->link_of(parent->id) : no_index,
                .has_sibling = is_link};
    }

    /// `findPath` cannot be watched, but it leaves its nodes. Each is opened by its final parent, with its final cost.
    template <class Observer>
    void replay(const NavMesh& mesh, Observer& observer) {
        const dtNodePool& pool = *query_->getNodePool();
        std::vector<std::pair<std::uint32_t, std::uint32_t>> children;
        for (int index = 1; index <= pool.getNodeCount(); ++index) {
            if (const dtNode& node = *pool.getNodeAtIdx(index); node.flags != 0)
                children.emplace_back(+node.pidx, index);
        }
        std::ranges::sort(children);
        using Entry = std::pair<float, std::uint32_t>;
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> to_expand;
        SearchEffort& effort = path_.effort;
        std::uint32_t opened = 0;
        for (std::uint32_t current = 0;;) {
            for (const auto& child :
                 std::ranges::equal_range(children, current, {}, &std::pair<std::uint32_t, std::uint32_t>::first)) {
                observer.decided([&] { return decision_on(mesh, Decision::Kind::pushed, child.second); });
                const dtNode& node = *pool.getNodeAtIdx(child.second);
                const bool is_parent = std::ranges::binary_search(children, child.second, {},
                                                                  &std::pair<std::uint32_t, std::uint32_t>::first);
                if ((node.flags & DT_NODE_CLOSED) != 0 || is_parent) to_expand.emplace(node.total, child.second);
                effort.largest_open_list = std::max(effort.largest_open_list, ++opened - effort.expanded);
            }
            if (to_expand.empty()) break;
            current = to_expand.top().second;
            to_expand.pop();
            ++effort.expanded;
            const bool is_goal = pool.getNodeAtIdx(current)->id == goal_piece_;
            observer.decided(
                [&] { return decision_on(mesh, is_goal ? Decision::Kind::reached : Decision::Kind::popped, current); });
            if (is_goal) break;
        }
        effort.heap_operations = opened + effort.expanded;
    }

    /// `findStraightPath` cannot be watched either. It is the same funnel as ours, so ours shows its steps.
    void trace_funnel(const NavMesh& mesh, TraceRecorder& recorder, Trace& trace) const {
        std::vector<Waypoint> waypoints;
        waypoints.reserve(path_.links.size());
        for (const TakenLink& taken : path_.links) {
            waypoints.push_back({path_.corner_polygons[taken.corner + 1], path_.corners[taken.corner],
                                 path_.corners[taken.corner + 1]});
        }
        std::vector<Hop> hops;
        for (const PolygonId polygon : path_.corridor) {
            const bool is_walked = !hops.empty() && std::ranges::count(waypoints, count_of(hops), &Waypoint::hop) == 0;
            hops.push_back({.polygon = polygon,
                            .portal = is_walked ? &portal_between(mesh, hops.back().polygon, polygon) : nullptr});
        }
        Path taut;
        Funnel funnel;
        funnel.begin(hops, path_.corners.front(), path_.corners.back(), waypoints, taut);
        while (funnel.step(recorder)) {
        }
        trace.portals = funnel.portals();
    }

    std::unique_ptr<PathSearch> own_;
    std::optional<DetourMesh> mesh_;
    bool is_loaded_ = false;
    RecastPointer<dtNavMeshQuery> query_{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
    std::vector<dtPolyRef> corridor_;
    dtPolyRef goal_piece_ = 0;
    Reachability reach_;
    Path path_;
};

}  // namespace

std::unique_ptr<PathSearch> make_detour_search(std::unique_ptr<PathSearch> own) {
    return std::make_unique<DetourSearch>(std::move(own));
}

}  // namespace navscope
