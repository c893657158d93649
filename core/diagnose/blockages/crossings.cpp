#include "core/diagnose/blockages/crossings.h"

#include <algorithm>
#include <cmath>
#include <queue>
#include <tuple>
#include <utility>

#include "core/mesh/locate.h"

namespace navscope {
namespace {

// In the units of `Violation::weight`. Lengths count in heights of the agent, so that a level's scale does not matter.
constexpr double link_fault_weight = 0.3;
constexpr double jump_weight = 3;
constexpr double obstructed_weight = 4;
constexpr double unlinkable_weight = 2;
/// Of the square of the length, up to that of the longest link, so that two short jumps come before one long one.
constexpr double jump_length_weight = 1;
constexpr double longest_squared_jump = 3;
constexpr double ground_length_weight = 0.1;
/// Only settles ties, in favour of the crossing that is least out of the way.
constexpr double detour_weight = 0.01;
constexpr double most_detour_weight = 0.4;
constexpr double farthest_loose_end = 5;
constexpr double farthest_nudge = 1.75;
constexpr float most_width_violation = 0.75F;

/// The crossings that a link would give, were it two-way and attached. A loose end is taken to be meant for another
/// island than the other end is on.
std::optional<Crossing> crossing_by(const NavMesh& mesh, std::uint32_t number, double reach) {
    const PlacedLink& placed = mesh.links()[number];
    const bool from_first = placed.from.gap <= placed.to.gap;
    const std::optional<MeshPoint> first = nearest_point(mesh, from_first ? placed.link.from : placed.link.to, reach);
    if (!first) return std::nullopt;
    const std::optional<MeshPoint> second = nearest_point(
        mesh, from_first ? placed.link.to : placed.link.from, reach,
        [&](PolygonId polygon) { return placed.usable() || mesh.island(polygon) != mesh.island(first->polygon); });
    if (!second) return std::nullopt;
    return Crossing{.kind = placed.usable() ? Crossing::Kind::against_link : Crossing::Kind::loose_link,
                    .ends = from_first ? Jump{*first, *second} : Jump{*second, *first},
                    .link = number};
}

}  // namespace

/// It spreads from the end with the smaller island, which has less boundary to start from.
class CrossingFinder::Search {
public:
    Search(CrossingFinder& finder, const MeshPoint& start, const MeshPoint& goal, std::span<const Box> avoided)
        : finder_(finder),
          context_(finder.context_),
          mesh_(*context_.baked.mesh),
          backwards_(mesh_.island_area(mesh_.island(goal.polygon)) < mesh_.island_area(mesh_.island(start.polygon))),
          source_(backwards_ ? goal : start),
          target_(backwards_ ? start : goal),
          avoided_(avoided),
          per_metre_(1 / context_.agent().height),
          exits_(mesh_.island_count()),
          islands_(mesh_.island_count()) {
        for (const Lane& lane : mesh_.link_table().lanes) {
            const Jump along{{lane.from, lane.take_off[0]}, {lane.to, lane.landing[0]}};
            add_exit({{.ends = backwards_ ? Jump{along.to, along.from} : along}, no_index, true});
        }
        const std::size_t placed = std::min(context_.project.links.size(), mesh_.links().size());
        for (std::uint32_t number = 0; number < placed; ++number) {
            std::optional<Crossing> crossing = crossing_by(mesh_, number, farthest_loose_end / per_metre_);
            if (!crossing || !is_likely(*crossing)) continue;
            add_exit({*crossing});
            std::swap(crossing->ends.from, crossing->ends.to);
            add_exit({*crossing});
        }
    }

    /// No way over the ground is tried, and no jump that a link could not take.
    void take_only_links() { takes_only_links_ = true; }

    Result<std::vector<Crossing>> run(double max_cost, const Progress* progress) {
        offer({{.ends = {source_, source_}}, no_index, true}, 0);
        const Island& last = islands_[mesh_.island(target_.polygon)];
        while (!last.is_reached && !open_.empty() && open_.top().cost <= max_cost) {
            if (is_cancelled(progress)) return fail("cancelled");
            const Entry entry = open_.top();
            open_.pop();
            take(entry);
        }
        std::vector<Crossing> chain;
        for (const Island* island = &last; island->is_reached && island != &islands_[mesh_.island(source_.polygon)];) {
            const Arrival& arrival = island->arrival;
            island = &islands_[mesh_.island(arrival.crossing.ends.from.polygon)];
            if (!arrival.is_free) chain.push_back(completed(arrival));
        }
        if (!backwards_) std::ranges::reverse(chain);
        return chain;
    }

    [[nodiscard]] double cost() const { return islands_[mesh_.island(target_.polygon)].cost; }

private:
    struct Arrival {
        Crossing crossing;
        /// The last step over the ground.
        std::uint32_t label = no_index;
        bool is_free = false;
    };
    struct Island {
        double cost = infinity;
        Arrival arrival;
        bool is_reached = false;
    };
    /// Where ways over the ground leave an island.
    struct Seed {
        MeshPoint place;
        double cost = 0;
    };
    /// The best way so far to a voxel. Each voxel has two: one that lacks only width, over the agent's own floors and
    /// with erosion's exact distances, and one that may lack anything.
    struct Label {
        std::uint32_t voxel = 0;
        std::uint32_t before = no_index;
        std::uint32_t seed = 0;
        std::uint32_t steps = 0;
        Violation violation;
        float cost = 0;
        bool is_width_only = false;
        bool is_settled = false;
    };
    struct VoxelRecord {
        std::array<std::uint32_t, 2> labels{no_index, no_index};
        /// In `footprints_`.
        std::uint32_t footprint = no_index;
        /// The last island for which `is_alone` came to it.
        std::uint32_t flooded_from = no_index;
    };
    struct Entry {
        enum class Kind : std::uint8_t { island, boundary, label, jumps, jump };

        float cost = 0;
        Kind kind = Kind::island;
        std::uint32_t index = 0;

        bool operator>(const Entry& other) const {
            return std::tie(cost, kind, index) > std::tie(other.cost, other.kind, other.index);
        }
    };

    void add_exit(const Arrival& exit) { exits_[mesh_.island(exit.crossing.ends.from.polygon)].push_back(exit); }

    void push(double cost, Entry::Kind kind, std::uint32_t index) {
        open_.push({static_cast<float>(cost), kind, index});
    }

    void take(const Entry& entry) {
        switch (entry.kind) {
            case Entry::Kind::island:
                return reach(entry.index);
            case Entry::Kind::boundary:
                return leave_by_the_ground(entry.index);
            case Entry::Kind::label:
                return spread(entry.index);
            case Entry::Kind::jumps:
                return leave_by_jumps(entry.index);
            case Entry::Kind::jump:
                return try_jump(jumps_[entry.index], entry.cost);
        }
    }

    /// An end that must move far makes another link, which the body must be able to travel.
    [[nodiscard]] bool is_likely(const Crossing& crossing) const {
        const Link& link = mesh_.links()[crossing.link].link;
        const auto& [from, to] = crossing.ends;
        const double moved = std::max(glm::distance(link.from, from.point), glm::distance(link.to, to.point));
        return moved * per_metre_ <= farthest_nudge || can_travel(context_, from.point, to.point);
    }

    [[nodiscard]] bool is_reached(PolygonId polygon) const { return islands_[mesh_.island(polygon)].is_reached; }

    /// Of getting to a place on an island that has been reached.
    [[nodiscard]] double cost_at(const MeshPoint& place) const {
        const Island& island = islands_[mesh_.island(place.polygon)];
        const Vec3& entrance = island.arrival.crossing.ends.to.point;
        const double detour = glm::distance(entrance, place.point) + glm::distance(place.point, target_.point) -
                              glm::distance(entrance, target_.point);
        return island.cost + std::min(detour * per_metre_ * detour_weight, most_detour_weight);
    }

    void offer(const Arrival& arrival, double cost) {
        const std::uint32_t number = mesh_.island(arrival.crossing.ends.to.polygon);
        if (islands_[number].is_reached || cost >= islands_[number].cost) return;
        islands_[number] = {cost, arrival};
        push(cost, Entry::Kind::island, number);
    }

    void reach(std::uint32_t number) {
        if (std::exchange(islands_[number].is_reached, true)) return;
        const double cost = islands_[number].cost;
        for (const Arrival& exit : exits_[number]) {
            if (exit.is_free) {
                offer(exit, cost);
                continue;
            }
            const PlacedLink& placed = mesh_.links()[exit.crossing.link];
            const double loose = placed.usable() ? 0 : std::max(placed.from.gap, placed.to.gap) * per_metre_;
            offer(exit, cost + link_fault_weight + loose / 2);
        }
        if (context_.backend().is_exact() && !takes_only_links_)
            push(cost + link_fault_weight, Entry::Kind::boundary, number);
        push(cost + jump_weight, Entry::Kind::jumps, number);
    }

    void leave_by_jumps(std::uint32_t island) {
        if (finder_.jumps_.empty()) finder_.jumps_ = short_jumps(context_);
        const auto add = [&](const std::optional<Jump>& jump) {
            if (!jump || is_reached(jump->to.polygon)) return;
            const double length = jump->length() * per_metre_;
            push(cost_at(jump->from) + jump_weight +
                     length * std::min(length, longest_squared_jump) * jump_length_weight,
                 Entry::Kind::jump, count_of(jumps_));
            jumps_.push_back(*jump);
        };
        std::ranges::for_each(finder_.jumps_[island], add);
        const std::span<const PolygonId> boundary = finder_.boundaries_[island];
        add(shortest_jump(mesh_, boundary, on_target_));
        const auto on_any_other = [&](const Vec3& from, double reach) {
            return nearest_point(mesh_, from, reach, [&](PolygonId polygon) { return !is_reached(polygon); });
        };
        if (std::ranges::all_of(finder_.jumps_[island], [&](const Jump& jump) { return is_reached(jump.to.polygon); }))
            add(shortest_jump(mesh_, boundary, on_any_other));
    }

    void try_jump(const Jump& jump, double cost) {
        if (cost >= islands_[mesh_.island(jump.to.polygon)].cost) return;
        if (!can_travel(context_, jump.from.point, jump.to.point)) {
            if (takes_only_links_) return;
            cost += obstruction(context_, jump) ? obstructed_weight : unlinkable_weight;
        }
        offer({{.kind = Crossing::Kind::jump, .ends = jump}}, cost);
    }

    void leave_by_the_ground(std::uint32_t island) {
        if (!finder_.ground_) finder_.ground_ = std::make_unique<RelaxedHeightfield>(context_);
        RelaxedHeightfield& ground = *finder_.ground_;
        std::vector<std::pair<MeshPoint, std::uint32_t>> places;
        std::vector<std::uint32_t> voxels;
        for (const PolygonId polygon : finder_.boundaries_[island]) {
            for (const Edge& edge : mesh_.edges(polygon)) {
                if (!edge.is_wall()) continue;
                const double count = std::ceil(glm::distance(edge.from.plan(), edge.to.plan()) / ground.cell_size());
                for (int i = 0; i < count; ++i) {
                    const Vec3 point = mesh_.on_ground(polygon, glm::mix(edge.from.plan(), edge.to.plan(), i / count));
                    const std::uint32_t voxel = ground.voxel_at(point);
                    if (voxel == no_index) continue;
                    places.push_back({{polygon, point}, voxel});
                    if (std::exchange(record_of(voxel).flooded_from, island) != island) voxels.push_back(voxel);
                }
            }
        }
        if (is_alone(island, std::move(voxels))) return;
        for (const auto& [place, voxel] : places) {
            seeds_.push_back({place, cost_at(place)});
            for (const bool is_width_only : {true, false})
                improve({.voxel = voxel, .seed = count_of(seeds_) - 1, .is_width_only = is_width_only});
        }
    }

    /// Whether the ground beyond the voxels of an island's boundary soon ends on every side, without coming to another
    /// island. This flood measures nothing and keeps to one place, unlike the search, which would go round the rims of
    /// many such islands at once.
    bool is_alone(std::uint32_t island, std::vector<std::uint32_t> voxels) {
        constexpr double widest_rim_in_radii = 4;
        RelaxedHeightfield& ground = *finder_.ground_;
        const std::size_t on_boundary = voxels.size();
        const double most =
            static_cast<double>(on_boundary) * widest_rim_in_radii * (1 + context_.agent().radius / ground.cell_size());
        for (std::size_t index = 0; index < voxels.size(); ++index) {
            if (static_cast<double>(voxels.size()) > most) return false;
            const std::uint32_t here = voxels[index];
            if (const std::optional<MeshPoint> on_mesh = mesh_at(here)) {
                if (mesh_.island(on_mesh->polygon) != island) return false;
                if (index >= on_boundary) continue;
            }
            for (const Direction direction : {minus_x, plus_z, plus_x, minus_z}) {
                const RelaxedHeightfield::VoxelRange range = ground.beside(here, direction);
                for (std::uint32_t next = range.first; next < range.end; ++next) {
                    if (ground.is_within_climb(here, next) &&
                        std::exchange(record_of(next).flooded_from, island) != island)
                        voxels.push_back(next);
                }
            }
        }
        return true;
    }

    /// Only where the agent fits.
    [[nodiscard]] std::optional<MeshPoint> mesh_at(std::uint32_t voxel) const {
        if (finder_.ground_->voxel(voxel).width_violation != 0) return std::nullopt;
        return context_.polygon_at(mesh_, finder_.ground_->place(voxel));
    }

    VoxelRecord& record_of(std::uint32_t voxel) {
        if (voxel >= records_.size()) records_.resize(finder_.ground_->voxel_count());
        return records_[voxel];
    }

    /// Adds the violation of standing on the label's voxel, and keeps the label if it is the best way there.
    void improve(Label label) {
        RelaxedHeightfield& ground = *finder_.ground_;
        const float width = ground.voxel(label.voxel).width_violation;
        if (label.is_width_only && width < 0) return;
        VoxelRecord& record = record_of(label.voxel);
        if (!label.is_width_only && record.footprint == no_index) {
            record.footprint = count_of(footprints_);
            footprints_.push_back(ground.footprint(label.voxel));
        }
        label.violation.include(label.is_width_only ? Violation{.width = width} : footprints_[record.footprint]);
        if (label.violation.width > most_width_violation) return;
        const double length = label.steps * ground.cell_size() * per_metre_;
        // The other sort of way must come to lack something, so it pays for that from its start.
        const double least = label.is_width_only || !label.violation.is_more_than_width() ? 0.5 : 0;
        const double weight =
            label.is_width_only ? std::max(label.violation.weight(), least) : label.violation.weight() + least;
        label.cost = static_cast<float>(seeds_[label.seed].cost + weight + length * ground_length_weight);

        std::uint32_t& index = record.labels[label.is_width_only ? 0 : 1];
        if (index != no_index && label.cost >= labels_[index].cost) return;
        if (index == no_index || labels_[index].is_settled) {
            index = count_of(labels_);
            labels_.emplace_back();
        }
        labels_[index] = label;
        push(label.cost, Entry::Kind::label, index);
    }

    /// Whether the label's way ends here, on an island or in a place that is to be avoided.
    bool ends_at(std::uint32_t index) {
        const Label& label = labels_[index];
        const Vec3 place = finder_.ground_->place(label.voxel);
        if (std::ranges::any_of(avoided_, [&](const Box& box) { return box.overlaps({place, place}); })) return true;
        if (label.steps == 0) return false;
        const std::optional<MeshPoint> on_mesh = mesh_at(label.voxel);
        if (on_mesh && (label.is_width_only || label.violation.is_more_than_width()))
            offer({{.ends = {seeds_[label.seed].place, *on_mesh}, .violation = label.violation}, index}, label.cost);
        return on_mesh.has_value();
    }

    void spread(std::uint32_t index) {
        if (std::exchange(labels_[index].is_settled, true) || ends_at(index)) return;
        RelaxedHeightfield& ground = *finder_.ground_;
        const Label here = labels_[index];
        for (const Direction direction : {minus_x, plus_z, plus_x, minus_z}) {
            const RelaxedHeightfield::VoxelRange range = ground.beside(here.voxel, direction);
            for (std::uint32_t voxel = range.first; voxel < range.end; ++voxel) {
                const std::uint32_t known = record_of(voxel).labels[here.is_width_only ? 0 : 1];
                if (known != no_index && labels_[known].cost <= here.cost) continue;
                const std::optional<Violation> lacks = ground.between(here.voxel, voxel);
                if (!lacks || (here.is_width_only && lacks->is_more_than_width())) continue;
                Label next{voxel, index, here.seed, here.steps + 1, here.violation, 0, here.is_width_only};
                next.violation.include(*lacks);
                improve(next);
            }
        }
    }

    /// With its way, and facing from the start to the goal.
    [[nodiscard]] Crossing completed(const Arrival& arrival) const {
        Crossing crossing = arrival.crossing;
        for (std::uint32_t label = arrival.label; label != no_index; label = labels_[label].before)
            crossing.way.push_back(finder_.ground_->place(labels_[label].voxel));
        if (backwards_) {
            std::swap(crossing.ends.from, crossing.ends.to);
        } else {
            std::ranges::reverse(crossing.way);
        }
        return crossing;
    }

    CrossingFinder& finder_;
    const DiagnosisContext& context_;
    const NavMesh& mesh_;
    bool backwards_;
    MeshPoint source_;
    MeshPoint target_;
    std::span<const Box> avoided_;
    double per_metre_;
    bool takes_only_links_ = false;
    /// By island: the links that leave it, and those that would if they were mended.
    std::vector<std::vector<Arrival>> exits_;
    std::vector<Island> islands_;
    std::vector<Seed> seeds_;
    std::vector<Label> labels_;
    /// By voxel.
    std::vector<VoxelRecord> records_;
    std::vector<Violation> footprints_;
    std::vector<Jump> jumps_;
    FindLanding on_target_ = landings_on(
        mesh_, [this](PolygonId polygon) { return mesh_.island(polygon) == mesh_.island(target_.polygon); });
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

CrossingFinder::CrossingFinder(const DiagnosisContext& context)
    : context_(context), boundaries_(island_boundaries(*context.baked.mesh)) {}

Result<std::vector<Crossing>> CrossingFinder::find(const MeshPoint& start, const MeshPoint& goal,
                                                   std::span<const Box> avoided, const Progress* progress) {
    Search search(*this, start, goal, avoided);
    Result<std::vector<Crossing>> chain = search.run(infinity, progress);
    last_cost_ = search.cost();
    return chain;
}

std::vector<Crossing> CrossingFinder::find_links(const MeshPoint& start, const MeshPoint& goal, std::size_t most_links,
                                                 const Progress* progress) {
    constexpr double most_per_link =
        jump_weight + longest_squared_jump * longest_squared_jump * jump_length_weight + most_detour_weight;
    Search search(*this, start, goal, {});
    search.take_only_links();
    std::vector<Crossing> chain =
        search.run(static_cast<double>(most_links) * most_per_link, progress).value_or(std::vector<Crossing>{});
    if (chain.size() > most_links) chain.clear();
    return chain;
}

std::vector<Crossing> CrossingFinder::find_alternative(const MeshPoint& start, const MeshPoint& goal,
                                                       std::span<const Box> avoided, const Progress* progress) {
    return Search(*this, start, goal, avoided)
        .run(last_cost_ + most_detour_weight, progress)
        .value_or(std::vector<Crossing>{});
}

}  // namespace navscope
