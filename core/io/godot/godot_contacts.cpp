#include "core/io/godot/godot_contacts.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "core/geometry/box_tree.h"

namespace navscope {
namespace {

/// The ends of a contact lie this many metres inside their faces, so that each attaches to its own.
constexpr double contact_inset = 0.01;
/// Of edges with one key, and of edges near one edge.
constexpr std::size_t most_merged_edges = 500;
constexpr std::size_t most_near_edges = 2000;

/// The part of `other` that lies beside `edge`: the shares of the way along `edge` of its two ends, and those ends.
struct EdgeBeside {
    std::array<double, 2> shares{};
    std::array<Vec3, 2> points{};
};

std::optional<EdgeBeside> part_beside(const RegionEdge& edge, const RegionEdge& other) {
    const Vec3 along = edge.to - edge.from;
    if (along == Vec3{0}) return std::nullopt;
    const double first = glm::dot(along, other.from - edge.from) / glm::dot(along, along);
    const double last = glm::dot(along, other.to - edge.from) / glm::dot(along, along);
    if (std::max(first, last) < 0 || std::min(first, last) > 1) return std::nullopt;
    EdgeBeside part{{std::clamp(first, 0.0, 1.0), std::clamp(last, 0.0, 1.0)}, {other.from, other.to}};
    for (std::size_t i = 0; i < 2 && first != last; ++i)
        part.points[i] = glm::mix(other.from, other.to, (part.shares[i] - first) / (last - first));
    return part;
}

bool is_within_margin(const RegionEdge& edge, const RegionEdge& other, double margin) {
    const std::optional<EdgeBeside> part = part_beside(edge, other);
    const auto is_near = [&](std::size_t i) {
        return static_cast<float>(glm::distance(glm::mix(edge.from, edge.to, part->shares[i]), part->points[i])) <=
               static_cast<float>(margin);
    };
    return part && is_near(0) && is_near(1);
}

Vec3 inset_from(const Vec3& point, const RegionEdge& edge) {
    const double distance = glm::distance(point, edge.inside);
    return distance > contact_inset ? glm::mix(point, edge.inside, contact_inset / distance) : edge.inside;
}

class ContactFinder {
public:
    ContactFinder(const GodotMap& map, MeshFaces& faces) : map_(map), faces_(faces) {}

    /// Returns the edges that are alone with their key. A third edge with a key is neither merged nor returned.
    std::vector<RegionEdge> merge(std::span<const RegionEdge> edges) {
        std::map<GodotEdgeKey, std::vector<const RegionEdge*>> by_key;
        for (const RegionEdge& edge : edges) by_key[godot_edge_key(edge.from, edge.to, map_)].push_back(&edge);
        std::vector<RegionEdge> free;
        for (const auto& [key, group] : by_key) {
            if (group.size() == 1) {
                free.push_back(*group[0]);
                continue;
            }
            add_contact(*group[0], *group[1]);
            if (group.size() > 2 && unmerged_ == 0) first_unmerged_at_ = group[2]->from;
            unmerged_ += group.size() - 2;
            if (group.size() > most_merged_edges) crowded_at_ = group[0]->from;
        }
        return free;
    }

    void connect_within_margin(std::vector<RegionEdge> free) {
        std::erase_if(free, [](const RegionEdge& edge) { return !edge.uses_edge_connections; });
        const double margin = map_.edge_connection_margin;
        std::vector<Box> boxes;
        boxes.reserve(free.size());
        for (const RegionEdge& edge : free)
            boxes.push_back({glm::min(edge.from, edge.to), glm::max(edge.from, edge.to)});
        const BoxTree tree(boxes);
        // A few long edges may pass many others, so the limit is on the mean.
        std::size_t budget = most_near_edges * std::min(free.size(), 5000 + free.size() / 20);
        for (std::uint32_t index = 0; index < free.size() && !crowded_at_; ++index) {
            const RegionEdge& edge = free[index];
            tree.overlapping({boxes[index].min - 2 * margin, boxes[index].max + 2 * margin}, [&](std::uint32_t other) {
                if (budget-- == 0) crowded_at_ = edge.from;
                if (free[other].region <= edge.region) return;
                if (is_within_margin(edge, free[other], margin) || is_within_margin(free[other], edge, margin))
                    add_contact(edge, free[other]);
            });
        }
    }

    Result<void> report() {
        if (const std::optional<Vec3>& at = crowded_at_) {
            return fail(
                fmt::format("too many polygons lie on top of each other at {:.2f}, {:.2f}, {:.2f}; remove the "
                            "copies, or check the regions' scale",
                            at->x, at->y, at->z));
        }
        if (const Vec3& at = first_unmerged_at_; unmerged_ > 0) {
            faces_.about.warnings.push_back(fmt::format(
                "Godot merges only two edges whose ends are in the same cells, and leaves any others unconnected. "
                "Such edges: {}, the first at {:.2f}, {:.2f}, {:.2f}. Unless polygons overlap there, lower "
                "navigation/3d/merge_rasterizer_cell_scale in the project's settings.",
                unmerged_, at.x, at.y, at.z));
        }
        return {};
    }

private:
    void add_contact(const RegionEdge& edge, const RegionEdge& other) {
        if (edge.face == other.face) return;
        const EdgeBeside part = part_beside(edge, other).value_or(EdgeBeside{{0.5, 0.5}, {other.from, other.to}});
        const Vec3 ours = glm::mix(edge.from, edge.to, (part.shares[0] + part.shares[1]) / 2);
        const Vec3 theirs = (part.points[0] + part.points[1]) / 2.0;
        std::array ends{inset_from(ours, edge), inset_from(theirs, other)};
        const Vec2 along = plan(edge.to - edge.from);
        // Edges that face each other run opposite ways, so the first share is the larger.
        const double width = std::max((part.shares[0] - part.shares[1]) * glm::length(along) - 2 * contact_inset, 0.0);
        if (width > 0) {
            // The way goes straight across, and clears both edges whether there is a gap or an overlap between them.
            const Vec3 outward = glm::normalize(Vec3{-along.y, 0, along.x});
            const auto [least, most] =
                std::minmax({0.0, glm::dot(part.points[0] - ours, outward), glm::dot(part.points[1] - ours, outward)});
            ends = {ours + outward * (least - contact_inset), ours + outward * (most + contact_inset)};
            ends[1].y = theirs.y;
        }
        std::vector<Vec3>& vertices = faces_.scene.vertices;
        faces_.regions->contacts.push_back(
            {{edge.face, other.face}, {count_of(vertices), count_of(vertices) + 1}, width});
        vertices.insert(vertices.end(), ends.begin(), ends.end());
    }

    const GodotMap& map_;
    MeshFaces& faces_;
    std::size_t unmerged_ = 0;
    Vec3 first_unmerged_at_{0};
    std::optional<Vec3> crowded_at_;
};

}  // namespace

GodotEdgeKey godot_edge_key(const Vec3& from, const Vec3& to, const GodotMap& map) {
    const Vec3 size = Vec3{map.cell_size, map.cell_height, map.cell_size} * map.merge_rasterizer_cell_scale;
    const auto cell_of = [&](const Vec3& point) {
        const glm::vec3 cell = glm::floor(glm::vec3(point) / glm::vec3(glm::clamp(size, 1e-6, 1e6)));
        return std::array{cell.x, cell.y, cell.z};
    };
    return {std::min(cell_of(from), cell_of(to)), std::max(cell_of(from), cell_of(to))};
}

Result<void> find_godot_contacts(std::span<const RegionEdge> edges, const GodotMap& map, MeshFaces& faces) {
    ContactFinder finder(map, faces);
    std::vector<RegionEdge> outer;
    for (auto first = edges.begin(); first != edges.end();) {
        const auto end = std::ranges::upper_bound(first, edges.end(), first->region, {}, &RegionEdge::region);
        const std::vector<RegionEdge> free = finder.merge({first, end});
        outer.insert(outer.end(), free.begin(), free.end());
        first = end;
    }
    if (faces.regions->list.size() > 1) {
        std::vector<RegionEdge> free = finder.merge(outer);
        if (map.use_edge_connections) finder.connect_within_margin(std::move(free));
    }
    return finder.report();
}

}  // namespace navscope
