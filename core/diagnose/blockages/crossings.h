#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/diagnose/blockages/jumps.h"
#include "core/diagnose/blockages/relaxed_heightfield.h"

namespace navscope {

/// A way from one island of the baked mesh to another that the agent cannot take.
struct Crossing {
    enum class Kind : std::uint8_t { ground, jump, against_link, loose_link };

    Kind kind = Kind::ground;
    Jump ends;
    /// Over the ground: the cells on the way, and a first guess at what is wrong with them.
    std::vector<Vec3> way;
    Violation violation;
    /// By a link: its place among the project's.
    std::uint32_t link = 0;
};

/// Finds the easiest crossings from island to island, by Dijkstra's search. Walking on an island is free. Off the mesh
/// a way costs the weight of its worst violations and a little for its length; a jump costs more than most ways, and
/// more again when no link could take it, and most through a wall.
class CrossingFinder {
public:
    /// The context must outlast this.
    explicit CrossingFinder(const DiagnosisContext& context);

    /// The crossings in order from the start; none when the goal can already be reached. No way over the ground enters
    /// a box in `avoided`. Fails only when cancelled.
    [[nodiscard]] Result<std::vector<Crossing>> find(const MeshPoint& start, const MeshPoint& goal,
                                                     std::span<const Box> avoided, const Progress* progress);

    /// Another chain whose cost is too close to the last result of `find` for the cells to rank them. Empty when there
    /// is none.
    [[nodiscard]] std::vector<Crossing> find_alternative(const MeshPoint& start, const MeshPoint& goal,
                                                         std::span<const Box> avoided, const Progress* progress);

    /// The easiest chain of links alone, each of which a body can travel. Empty when there is none of at most
    /// `most_links`.
    [[nodiscard]] std::vector<Crossing> find_links(const MeshPoint& start, const MeshPoint& goal,
                                                   std::size_t most_links, const Progress* progress);

    /// The cell size that the search over the ground uses.
    [[nodiscard]] double cell_size() const { return ground_ ? ground_->cell_size() : context_.cell_size(); }

private:
    class Search;

    const DiagnosisContext& context_;
    std::vector<std::vector<PolygonId>> boundaries_;
    /// These two are made when a search first needs them.
    std::unique_ptr<RelaxedHeightfield> ground_;
    std::vector<std::vector<Jump>> jumps_;
    double last_cost_ = 0;
};

}  // namespace navscope
