#include "core/bake/voxels/rasterise.h"

#include <algorithm>
#include <utility>

namespace navscope {
namespace {

/// Surfaces within a millimetre of each other touch.
constexpr std::int32_t touching = 4;

/// A triangle enters a cell when it reaches more than this share of the way in.
constexpr double graze = 1e-6;

constexpr Vec2 no_range{infinity, -infinity};

/// Raising a value above 0 lets the quicker truncation round it down, and costs far less precision than `graze`.
std::int32_t floor_to_int(double value) {
    constexpr std::int32_t above_all = 1 << 29;
    return static_cast<std::int32_t>(value + above_all) - above_all;
}

std::int32_t nearest_unit(double height) {
    return floor_to_int(height + 0.5);
}

/// The first and last cell that the stretch from `low` to `high` enters.
std::pair<std::int32_t, std::int32_t> cells_between(double low, double high) {
    const std::int32_t first = floor_to_int(low + graze);
    return {first, std::max(first, floor_to_int(high - graze))};
}

void widen(Vec2& range, double height) {
    range = {std::min(range.x, height), std::max(range.y, height)};
}

/// An edge as x and y at any z.
struct EdgeLine {
    EdgeLine(const Vec3& from, const Vec3& to)
        : start(from), slope(to.z > from.z ? Vec2(to - from) / (to.z - from.z) : Vec2{0}) {}

    [[nodiscard]] Vec2 at(double z) const { return Vec2(start) + slope * (z - start.z); }

    Vec3 start;
    Vec2 slope;
};

}  // namespace

void Rasteriser::begin(CellWindow window) {
    window_ = window;
    stacks_.assign(window.size(), 0);
    if (fragments_.empty()) fragments_.push_back({{}, 0});
    fragment_count_ = 1;
    shared_.assign(1, {});
    level_triangles_ = 0;
    at_line_.assign(window.width + 1, no_range);
    in_cell_.assign(window.width, no_range);
}

inline void Rasteriser::add_fragment(std::uint32_t& stack, std::int32_t bottom, std::int32_t top, Kind kind) {
    Fragment& latest = fragments_[stack];
    if (latest.shared == no_index && latest.kind == kind && bottom <= latest.top + touching &&
        latest.bottom <= top + touching) {
        // Merging would join these two whatever else the column holds.
        latest.bottom = std::min(latest.bottom, bottom);
        latest.top = std::max(latest.top, top);
    } else {
        fragments_[fragment_count_] = {{bottom, top, kind, stack}};
        stack = fragment_count_++;
    }
}

inline void Rasteriser::add_level_cells(std::span<std::uint32_t> stacks, std::int32_t height, Kind kind) {
    for (auto stack = stacks.begin(); stack != stacks.end();) {
        const std::uint32_t before = *stack;
        const Fragment latest = fragments_[before];
        if (latest.shared == no_index) {
            add_fragment(*stack++, height, height, kind);
            continue;
        }
        std::uint32_t after = before;
        if (shared_[latest.shared].triangle == level_triangles_) {
            after = shared_[latest.shared].became;
        } else if (latest.kind != kind || latest.top != height) {
            after = fragment_count_++;
            shared_[latest.shared] = {level_triangles_, after};
            fragments_[after] = {{height, height, kind, before}, count_of(shared_)};
            shared_.emplace_back();
        }
        for (; stack != stacks.end() && *stack == before; ++stack) *stack = after;
    }
}

void Rasteriser::add(const GridTriangle& triangle, Surface surface, const BakeGrid& grid) {
    if (surface.role == Role::ignore) return;
    const auto in_cells = [per_unit = 1.0 / grid.cell](const GridVertex& vertex) {
        return Vec3{vertex.x * per_unit + 0.5, vertex.y, vertex.z * per_unit + 0.5};
    };
    const auto& [a, b, c] = triangle.vertices;
    const std::array<Vec3, 3> corners{in_cells(a), in_cells(b), in_cells(c)};
    Kind kind = triangle.walkable ? surface.area : steep;
    if (surface.role == Role::not_walkable) kind = SolidSpan::not_walkable;
    if (const std::size_t most = fragment_count_ + stacks_.size(); most > fragments_.size())
        fragments_.resize(2 * most);
    if (a.y == b.y && a.y == c.y) {
        ++level_triangles_;
        add_rows<true>(corners, kind);
    } else {
        add_rows<false>(corners, kind);
    }
}

template <bool Level>
void Rasteriser::add_rows(const std::array<Vec3, 3>& corners, Kind kind) {
    const auto& [a, b, c] = corners;
    const auto [first_row, last_row] = cells_between(a.z, c.z);
    const std::int32_t middle_row = std::clamp(floor_to_int(b.z), first_row, last_row);
    const std::int32_t begin = std::max(first_row, window_.z);
    const std::int32_t end = std::min(last_row + 1, window_.z + window_.depth);
    const EdgeLine long_edge(a, c);
    const EdgeLine first_edge(a, b);
    const EdgeLine second_edge(b, c);
    const auto short_edge_at = [&](std::int32_t z) { return (z <= middle_row ? first_edge : second_edge).at(z); };
    const std::int32_t last_column = window_.x + window_.width - 1;
    const auto level_height = static_cast<std::int32_t>(a.y);

    Vec2 long_before = begin == first_row ? Vec2(a) : long_edge.at(begin);
    Vec2 short_before = begin == first_row ? Vec2(a) : short_edge_at(begin);
    for (std::int32_t z = begin; z < end; ++z) {
        const Vec2 long_after = z == last_row ? Vec2(c) : long_edge.at(z + 1);
        const Vec2 short_after = z == last_row ? Vec2(c) : short_edge_at(z + 1);
        const Strip strip{long_before, short_before, z == middle_row ? Vec2(b) : short_before, short_after, long_after};
        long_before = long_after;
        short_before = short_after;

        const Vec2 low = glm::min(glm::min(glm::min(strip[0], strip[1]), glm::min(strip[2], strip[3])), strip[4]);
        const Vec2 high = glm::max(glm::max(glm::max(strip[0], strip[1]), glm::max(strip[2], strip[3])), strip[4]);
        const auto [first, last] = cells_between(low.x, high.x);
        if (last < window_.x || first > last_column) continue;
        std::uint32_t* const row = &stacks_[window_.column(window_.x, z)];
        if constexpr (Level) {
            add_level_cells({row + std::max(first - window_.x, 0), row + std::min(last, last_column) - window_.x + 1},
                            level_height, kind);
        } else if (first == last) {
            add_fragment(row[first - window_.x], nearest_unit(low.y), nearest_unit(high.y), kind);
        } else {
            add_sloping_strip(strip, first, last, row, kind);
        }
    }
}

/// The strip is convex, so its lowest and highest points in a cell are among its own corners there and the places
/// where its edges cross the cell's two sides.
void Rasteriser::add_sloping_strip(const Strip& strip, std::int32_t first, std::int32_t last, std::uint32_t* row,
                                   Kind kind) {
    const std::int32_t origin = window_.x;
    std::array<std::int32_t, 5> cell{};
    for (std::size_t i = 0; i < strip.size(); ++i) {
        cell[i] = std::clamp(floor_to_int(strip[i].x), first, last) - origin;
        if (cell[i] >= 0 && cell[i] < window_.width) widen(in_cell_[cell[i]], strip[i].y);
    }
    for (std::size_t i = 0; i < strip.size(); ++i) {
        std::size_t left = i;
        std::size_t right = next_in_ring(i, strip.size());
        if (cell[left] == cell[right]) continue;
        if (cell[left] > cell[right]) std::swap(left, right);
        const Vec2 start = strip[left];
        const double slope = (strip[right].y - start.y) / (strip[right].x - start.x);
        const std::int32_t stop = std::min(cell[right], window_.width);
        for (std::int32_t line = std::max(cell[left] + 1, 0); line <= stop; ++line) {
            widen(at_line_[line], start.y + slope * (line + origin - start.x));
        }
    }

    const std::int32_t begin = std::max(first - origin, 0);
    const std::int32_t stop = std::min(last - origin, window_.width - 1);
    Vec2* const at_line = at_line_.data();
    Vec2* const in_cell = in_cell_.data();
    Vec2 left = std::exchange(at_line[begin], no_range);
    for (std::int32_t x = begin; x <= stop; ++x) {
        const Vec2 right = std::exchange(at_line[x + 1], no_range);
        const Vec2 corners = std::exchange(in_cell[x], no_range);
        add_fragment(row[x], nearest_unit(std::min({left.x, right.x, corners.x})),
                     nearest_unit(std::max({left.y, right.y, corners.y})), kind);
        left = right;
    }
}

/// Takes the fragments that touch from the front of those given.
inline SolidSpan Rasteriser::merge(std::span<const Piece>& sorted) {
    SolidSpan span{sorted[0].bottom, sorted[0].top};
    // Where two surfaces lie in one plane, the marked one shows, and one that is not walkable shows before all.
    std::pair<std::int32_t, Kind> uppermost{SolidSpan::no_ground, 0};
    for (; !sorted.empty() && sorted[0].bottom <= span.top + touching; sorted = sorted.subspan(1)) {
        const Piece& fragment = sorted[0];
        span.top = std::max(span.top, fragment.top);
        if (fragment.kind == steep) continue;
        uppermost = std::max(uppermost, {fragment.top + (fragment.kind != 0 ? touching : 0), fragment.kind});
        if (fragment.kind == SolidSpan::not_walkable) continue;
        if (fragment.bottom > span.ground_high + touching) span.ground_low = fragment.bottom;
        span.ground_high = std::max(span.ground_high, fragment.top);
    }
    span.area = static_cast<AreaId>(uppermost.second);
    return span;
}

inline std::span<const Rasteriser::Piece> Rasteriser::sorted_fragments(std::uint32_t stack) {
    // Columns hold a few fragments, which are quickest put in order as they are gathered.
    constexpr std::size_t few = 24;
    const Fragment* const fragments = fragments_.data();
    Piece* const sorted = sorted_.data();
    std::size_t size = 0;
    for (; stack != 0; stack = fragments[stack].earlier) {
        std::size_t place = size++;
        for (; size <= few && place > 0 && sorted[place - 1].bottom > fragments[stack].bottom; --place)
            sorted[place] = sorted[place - 1];
        sorted[place] = static_cast<const Piece&>(fragments[stack]);
    }
    if (size > few) std::ranges::sort(sorted, sorted + size, {}, &Piece::bottom);
    return {sorted, size};
}

void Rasteriser::finish(SolidField& field) {
    field.window = window_;
    field.first_span.resize(stacks_.size() + 1);
    sorted_.resize(std::max(sorted_.size(), std::size_t{fragment_count_}));
    std::uint32_t* const first_span = field.first_span.data();
    const std::uint32_t* const stacks = stacks_.data();
    const std::uint32_t columns = count_of(stacks_);
    const std::size_t most_in_a_column = fragment_count_;

    SolidSpan* spans = field.spans.data();
    std::size_t room = field.spans.size();
    std::uint32_t count = 0;
    for (std::uint32_t column = 0; column < columns; ++column) {
        first_span[column] = count;
        if (stacks[column] == 0) continue;
        if (count + most_in_a_column > room) {
            field.spans.resize(room = count + count / 2 + most_in_a_column);
            spans = field.spans.data();
        }
        const Fragment& latest = fragments_[stacks[column]];
        if (latest.earlier == 0 && latest.kind < SolidSpan::not_walkable) {
            spans[count++] = {latest.bottom, latest.top, latest.bottom, latest.top, static_cast<AreaId>(latest.kind)};
        } else if (latest.shared != no_index && shared_[latest.shared].column < column) {
            const std::uint32_t model = shared_[latest.shared].column;
            const std::uint32_t end = first_span[model + 1];
            for (std::uint32_t span = first_span[model]; span < end; ++span) spans[count++] = spans[span];
        } else {
            if (latest.shared != no_index) shared_[latest.shared].column = column;
            for (std::span<const Piece> rest = sorted_fragments(stacks[column]); !rest.empty();)
                spans[count++] = merge(rest);
        }
    }
    field.first_span.back() = count;

    const auto width = static_cast<std::uint32_t>(window_.width);
    field.repeats.assign(columns, 0);
    std::uint8_t* const repeats = field.repeats.data();
    for (std::size_t column = width; column < columns; ++column) {
        repeats[column] = static_cast<std::uint8_t>(
            ((stacks[column] ^ stacks[column - 1]) | (stacks[column] ^ stacks[column - width])) == 0);
    }
    for (std::uint32_t column = 0; column < columns; column += width) repeats[column] = 0;
}

}  // namespace navscope
