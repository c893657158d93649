#include "core/bake/voxels/shell_finder.h"

#include <algorithm>
#include <array>
#include <queue>
#include <unordered_set>
#include <utility>

namespace navscope {
namespace {

constexpr std::size_t most_nearby_triangles = 500;
/// Looking at this many entries of the bins takes about as long as one triangle does in a look at the whole scene.
constexpr std::size_t entries_for_a_triangle = 48;

std::array<GridVertex, 3> wound_corners(const Scene& scene, std::uint32_t triangle) {
    const auto [a, b, c] = scene.corners(scene.triangles[triangle]);
    return {to_grid(a), to_grid(b), to_grid(c)};
}

/// Hands out each triangle once, those furthest along z first: going one way finds a boundary sooner than spreading
/// does.
class Frontier {
public:
    explicit Frontier(const TileBins& bins) : bins_(bins) {}

    void add(std::span<const std::uint32_t> triangles) {
        for (const std::uint32_t triangle : triangles) {
            if (!known_.insert(triangle).second) continue;
            met.push_back(triangle);
            waiting_.emplace(bins_.triangles[triangle].vertices[2].z, triangle);
        }
    }
    [[nodiscard]] bool empty() const { return waiting_.empty(); }
    std::uint32_t take() {
        const std::uint32_t triangle = waiting_.top().second;
        waiting_.pop();
        return triangle;
    }

    std::vector<std::uint32_t> met;

private:
    const TileBins& bins_;
    std::unordered_set<std::uint32_t> known_;
    std::priority_queue<std::pair<std::int32_t, std::uint32_t>> waiting_;
};

}  // namespace

ShellFinder::ShellFinder(std::shared_ptr<const Scene> scene, std::vector<bool> ignored)
    : scene_(std::move(scene)), ignored_(std::move(ignored)) {}

bool ShellFinder::is_closed(std::uint32_t triangle, const TileBins& bins, const BakeGrid& grid) {
    shells_.shell_of.resize(scene_->triangles.size(), unknown);
    if (shells_.shell_of[triangle] == unknown && !settle_nearby(triangle, bins, grid)) settle_all();
    return shells_.shell_of[triangle] != no_index;
}

/// Nothing when the bins do not reach there.
std::optional<ShellFinder::EdgeMates> ShellFinder::mates_on(std::uint32_t triangle, std::size_t edge,
                                                            const TileBins& bins, const BakeGrid& grid) {
    const std::array<GridVertex, 3> own = wound_corners(*scene_, triangle);
    const GridVertex from = own[edge];
    const GridVertex to = own[next_in_ring(edge, 3)];
    const std::span<const std::uint32_t> binned = bins.triangles_in(grid.tile_at(from.point()));
    effort_ += binned.size();
    if (!std::ranges::binary_search(binned, triangle)) return std::nullopt;
    const auto [low, high] = std::minmax(from.z, to.z);
    EdgeMates mates;
    for (const std::uint32_t index : binned) {
        const GridTriangle& other = bins.triangles[index];
        // A difference that is negative sets the sign of both.
        if (((low - other.vertices[0].z) | (other.vertices[2].z - high)) < 0) continue;
        if (std::ranges::count(other.vertices, from) == 0 || index == triangle || ignored_[other.part]) continue;
        const std::array<GridVertex, 3> corners = wound_corners(*scene_, index);
        if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) continue;
        for (std::size_t i = 0; i < 3; ++i) {
            if (corners[i] == from && corners[next_in_ring(i, 3)] == to) mates.along.push_back(index);
            if (corners[i] == to && corners[next_in_ring(i, 3)] == from) mates.against.push_back(index);
        }
    }
    return mates;
}

/// Two triangles that are alone on an edge are closed or open together, so those that are tied to this one in that way
/// go first: a boundary on any of them settles it.
bool ShellFinder::settle_nearby(std::uint32_t triangle, const TileBins& bins, const BakeGrid& grid) {
    Frontier piece(bins);
    piece.add({&triangle, 1});
    std::vector<std::uint32_t> loosely_joined;
    bool all_are_tied = true;
    bool is_whole = true;
    while (!piece.empty()) {
        if (piece.met.size() > most_nearby_triangles || effort_ > entries_for_a_triangle * scene_->triangles.size())
            return false;
        const std::uint32_t next = piece.take();
        for (std::size_t edge = 0; edge < 3; ++edge) {
            const std::optional<EdgeMates> mates = mates_on(next, edge, bins, grid);
            is_whole &= mates.has_value();
            if (!mates) continue;
            if (all_are_tied && (mates->against.empty() || shells_.shell_of[next] == no_index)) {
                for (const std::uint32_t open : piece.met) shells_.shell_of[open] = no_index;
                return true;
            }
            if (mates->along.empty() && mates->against.size() == 1) {
                piece.add(mates->against);
                continue;
            }
            for (const auto* list : {&mates->along, &mates->against})
                loosely_joined.insert(loosely_joined.end(), list->begin(), list->end());
        }
        if (!piece.empty()) continue;
        all_are_tied = false;
        piece.add(std::exchange(loosely_joined, {}));
    }
    if (is_whole) settle_piece(piece.met);
    return is_whole;
}

/// No other triangle shares an edge with these.
void ShellFinder::settle_piece(std::span<const std::uint32_t> piece) {
    Scene apart;
    for (const std::uint32_t triangle : piece) {
        const std::uint32_t first = count_of(apart.vertices);
        for (const Vec3& corner : scene_->corners(scene_->triangles[triangle])) apart.vertices.push_back(corner);
        apart.triangles.push_back({{first, first + 1, first + 2}});
    }
    const ClosedShells found = find_closed_shells(apart, {false});
    for (std::size_t i = 0; i < piece.size(); ++i) take(piece[i], found.shell_of[i]);
    shells_.bounds.insert(shells_.bounds.end(), found.bounds.begin(), found.bounds.end());
}

void ShellFinder::settle_all() {
    const ClosedShells found = find_closed_shells(*scene_, ignored_);
    for (std::uint32_t triangle = 0; triangle < found.shell_of.size(); ++triangle)
        take(triangle, found.shell_of[triangle]);
    shells_.bounds.insert(shells_.bounds.end(), found.bounds.begin(), found.bounds.end());
}

/// `shell` is numbered among those that are about to be appended. Known shells keep their numbers.
void ShellFinder::take(std::uint32_t triangle, std::uint32_t shell) {
    std::uint32_t& known = shells_.shell_of[triangle];
    if (known == unknown) known = shell == no_index ? no_index : count_of(shells_.bounds) + shell;
}

}  // namespace navscope
