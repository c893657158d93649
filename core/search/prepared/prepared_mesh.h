// After Du, Shen and Cheema, "Ultrafast Euclidean shortest path computation using hub labeling", 2023. Their cells of a
// grid are replaced by the mesh's own polygons, and their visible corners by the few whose tangents pass through a
// point.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/base/result.h"
#include "core/mesh/touching.h"
#include "core/search/path.h"
#include "core/search/prepared/hub_labels.h"
#include "core/search/prepared/tangents.h"

namespace navscope {

/// An index that gives the shortest paths of one snapshot with no search. Immutable.
struct PreparedMesh {
    static constexpr std::uint32_t most_polygons = 100'000;
    static constexpr std::size_t most_megabytes = 256;

    std::shared_ptr<const NavMesh> mesh;
    Tangents tangents;
    /// Its nodes are the corners, and its edges the bitangents.
    HubLabels labels;

    [[nodiscard]] std::size_t bytes() const { return tangents.bytes() + labels.bytes(); }
};

/// Fails past either limit, or when it is cancelled.
[[nodiscard]] Result<std::shared_ptr<const PreparedMesh>> prepare(std::shared_ptr<const NavMesh> mesh,
                                                                  const Progress* progress = nullptr);

/// Reads paths from an index. Keeps its memory from one query to the next.
class PreparedSearch {
public:
    /// For two ends that do not see each other. Gives the path its corridor and corners. False when nothing joins them.
    [[nodiscard]] bool find(const PreparedMesh& prepared, const MeshPoint& start, const MeshPoint& goal, Path& path);

private:
    /// A tangent from an end of the path.
    struct EndTangent {
        double length = 0;
        /// With the straight line from its corner to the other end.
        double least_total = 0;
        std::uint32_t wedge = 0;
        std::uint32_t first_label = 0;
        std::uint32_t end_label = 0;
    };
    /// One half of a path: a tangent, and the label of its corner that leads to the hub.
    struct Half {
        std::uint32_t wedge = no_index;
        std::uint32_t label = 0;
        /// Of the whole path, for the half from the goal.
        double total = infinity;
    };

    void find_tangents(const MeshPoint& end, Vec2 other_end, std::vector<EndTangent>& found);
    [[nodiscard]] Half best_half_from_goal();
    [[nodiscard]] Half best_half_from_start(std::uint32_t hub) const;
    void follow(std::uint32_t bitangent, Path& path);
    void follow_wedges(std::uint32_t wedge, bool away_from_its_corner, Path& path);
    void turn_at(std::uint32_t corner, Path& path);

    const PreparedMesh* prepared_ = nullptr;
    TouchingPolygons touching_;
    /// The wedges that hold an end.
    std::vector<std::uint32_t> holding_;
    std::vector<EndTangent> from_start_;
    std::vector<EndTangent> from_goal_;
    /// By hub. All are infinite between queries.
    std::vector<double> to_hub_;
    /// The corner that the path has got to.
    std::uint32_t corner_ = no_index;
    std::vector<PolygonId> leg_;
    std::vector<std::uint32_t> last_bitangents_;
};

}  // namespace navscope
