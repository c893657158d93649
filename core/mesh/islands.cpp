// A search starts on every side of the change, and they advance together until they meet or one has nowhere left to go.
// That follows Even and Shiloach, "An on-line edge-deletion problem", 1981.
#include "core/mesh/islands.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/geometry/disjoint_sets.h"
#include "core/mesh/running_totals.h"

namespace navscope {

/// A group is a set of visited pieces that are known to be joined. It is open while the joins of one of them have not
/// been followed, and is otherwise a whole island. Until the end, `island_of_piece_` holds labels: the earlier island
/// of a piece that has not been visited, and the count of earlier islands plus the number of its visit for one that
/// has.
class Islands::Recount {
public:
    Recount(const Islands& earlier, std::span<const Tile* const> tiles, std::span<const std::uint32_t> changed,
            Islands& result)
        : earlier_(earlier), tiles_(tiles), changed_(changed), result_(result), labels_(result.island_of_piece_) {
        result_.first_piece_ =
            running_totals_after(earlier.first_piece_, tiles.size(), changed,
                                 [&](std::uint32_t slot) { return count_of(tiles[slot]->shape->piece_areas); });
        visits_.reserve(64);
        waiting_.reserve(64);
        groups_.reserve(64);
        once_joined_.reserve(64);
    }

    void run(std::span<const Tile* const> before) {
        label_pieces();
        const std::uint32_t added = count_of(visits_);
        note_removed(before);
        for (std::uint32_t visit = 0; visit < added; ++visit) follow_joins(visit);
        while (advance_groups_in_doubt()) {
        }
        collect_islands();
        number_islands();
    }

private:
    struct Visit {
        /// Not valid for a piece that has been removed.
        Piece piece;
        double area = 0;
        /// `no_index` for a piece of a changed tile.
        std::uint32_t earlier_island = no_index;
    };

    std::uint32_t add_visit(const Visit& visit) {
        visits_.push_back(visit);
        groups_.add();
        once_joined_.add();
        return count_of(visits_) - 1;
    }

    [[nodiscard]] std::uint32_t& label_of(Piece piece) {
        return labels_[result_.first_piece_[piece.slot] + piece.index];
    }

    /// Every piece of a changed tile is visited at once.
    void label_pieces() {
        labels_.reserve(result_.first_piece_.back());
        const std::size_t earlier_slots = earlier_.first_piece_.size() - 1;
        const auto start_of = [&](std::size_t slot) {
            return earlier_.island_of_piece_.begin() + earlier_.first_piece_[std::min(slot, earlier_slots)];
        };
        std::size_t unchanged = 0;
        for (const std::uint32_t slot : changed_) {
            labels_.insert(labels_.end(), start_of(unchanged), start_of(slot));
            unchanged = slot + 1;
            const std::vector<double>& areas = tiles_[slot]->shape->piece_areas;
            for (std::uint32_t index = 0; index < areas.size(); ++index)
                labels_.push_back(earlier_.count() + add_visit({{slot, index}, areas[index]}));
        }
        labels_.insert(labels_.end(), start_of(unchanged), start_of(earlier_slots));
    }

    std::uint32_t visit(Piece piece) {
        std::uint32_t& label = label_of(piece);
        if (label < earlier_.count()) {
            waiting_.push_back(add_visit({piece, tiles_[piece.slot]->shape->piece_areas[piece.index], label}));
            label = earlier_.count() + waiting_.back();
        }
        return label - earlier_.count();
    }

    void note_removed(std::span<const Tile* const> before) {
        const std::span<const std::uint32_t> replaced(changed_.begin(),
                                                      std::ranges::lower_bound(changed_, before.size()));
        std::vector<std::uint32_t> first_visit;
        first_visit.reserve(replaced.size());
        for (const std::uint32_t slot : replaced) {
            first_visit.push_back(count_of(visits_));
            const std::vector<double>& areas = before[slot]->shape->piece_areas;
            for (std::uint32_t index = 0; index < areas.size(); ++index)
                add_visit({{}, areas[index], earlier_.of_piece(slot, index)});
        }
        for (std::size_t i = 0; i < replaced.size(); ++i) {
            for (const Tile::Join& join : before[replaced[i]]->joins) {
                const auto other = std::ranges::lower_bound(replaced, join.other_slot);
                const bool is_removed = other != replaced.end() && *other == join.other_slot;
                once_joined_.join(first_visit[i] + join.piece,
                                  is_removed ? first_visit[other - replaced.begin()] + join.other_piece
                                             : visit({join.other_slot, join.other_piece}));
            }
        }
    }

    void follow_joins(std::uint32_t number) {
        const Piece piece = visits_[number].piece;
        for (const Tile::Join& join :
             std::ranges::equal_range(tiles_[piece.slot]->joins, piece.index, {}, &Tile::Join::piece)) {
            const std::uint32_t other = visit({join.other_slot, join.other_piece});
            groups_.join(number, other);
            once_joined_.join(number, other);
        }
    }

    /// Two open groups that removed pieces once joined may be two islands now, or may meet further on. When there are
    /// no such two, every earlier way has a way round it, and what is left of an earlier island is still joined.
    bool advance_groups_in_doubt() {
        constexpr std::uint32_t several = no_index - 1;
        open_group_.resize(visits_.size());
        for (const std::uint32_t number : waiting_) open_group_[once_joined_.find(number)] = no_index;
        for (const std::uint32_t number : waiting_) {
            std::uint32_t& group = open_group_[once_joined_.find(number)];
            group = group == no_index || group == groups_.find(number) ? groups_.find(number) : several;
        }
        const auto in_doubt = std::ranges::partition(
            waiting_, [&](std::uint32_t number) { return open_group_[once_joined_.find(number)] != several; });
        advancing_.assign(in_doubt.begin(), in_doubt.end());
        waiting_.erase(in_doubt.begin(), in_doubt.end());
        for (const std::uint32_t number : advancing_) follow_joins(number);
        return !advancing_.empty();
    }

    /// Makes the islands that take the place of those that were visited, and fills `fresh_of_label_`.
    void collect_islands() {
        const std::uint32_t earlier_count = earlier_.count();
        fresh_of_label_.assign(earlier_count + visits_.size(), no_index);
        // The rest of an earlier island belongs to the open groups that have some of it. One of their visits stands for
        // it until the groups have their numbers.
        for (const std::uint32_t number : waiting_) {
            std::uint32_t& known = fresh_of_label_[visits_[number].earlier_island];
            if (known == no_index) {
                known = number;
                continuing_.push_back(visits_[number].earlier_island);
            }
            groups_.join(known, number);
        }
        const std::span<std::uint32_t> fresh_of_visit = std::span(fresh_of_label_).subspan(earlier_count);
        for (std::uint32_t number = 0; number < visits_.size(); ++number) {
            const Visit& seen = visits_[number];
            if (seen.piece.slot == no_index) continue;
            const std::uint32_t group = groups_.find(number);
            fresh_of_visit[number] = group == number ? count_of(fresh_) : fresh_of_visit[group];
            Island& island = group == number ? fresh_.emplace_back() : fresh_[fresh_of_visit[number]];
            island = {island.area + seen.area, std::min(island.first, seen.piece)};
        }
        for (const std::uint32_t earlier : continuing_) {
            fresh_of_label_[earlier] = fresh_of_visit[fresh_of_label_[earlier]];
            Island& island = fresh_[fresh_of_label_[earlier]];
            island = {island.area + earlier_.area(earlier), std::min(island.first, earlier_.islands_[earlier].first)};
        }
        for (const Visit& seen : visits_) {
            if (seen.earlier_island == no_index) continue;
            if (superseded_.empty() || superseded_.back() != seen.earlier_island)
                superseded_.push_back(seen.earlier_island);
            if (const std::uint32_t fresh = fresh_of_label_[seen.earlier_island]; fresh != no_index)
                fresh_[fresh].area -= seen.area;
        }
        std::ranges::sort(superseded_);
        superseded_.erase(std::ranges::unique(superseded_).begin(), superseded_.end());
        for (const std::uint32_t earlier : continuing_) find_first_piece(fresh_of_label_[earlier]);
    }

    /// An earlier island's first piece may have been removed or cut off. Its new first piece is then in a later place.
    void find_first_piece(std::uint32_t fresh) {
        const std::vector<std::uint32_t>& first_piece = result_.first_piece_;
        Piece& first = fresh_[fresh].first;
        std::uint32_t place = first_piece[first.slot];
        while (fresh_of_label_[labels_[place]] != fresh) ++place;
        while (first_piece[first.slot + 1] <= place) ++first.slot;
        first.index = place - first_piece[first.slot];
    }

    /// The islands that were not visited keep their order, and the fresh ones are merged in among them.
    void number_islands() {
        const auto comes_before = [](const Island& one, const Island& other) {
            return one.area != other.area ? one.area > other.area : one.first < other.first;
        };
        std::vector<std::uint32_t> order(fresh_.size());
        std::iota(order.begin(), order.end(), 0U);
        std::ranges::sort(order, comes_before, [&](std::uint32_t fresh) { return fresh_[fresh]; });

        std::vector<Island>& islands = result_.islands_;
        islands.reserve(earlier_.count() + fresh_.size() - superseded_.size());
        std::vector<std::uint32_t>& number_of_label = fresh_of_label_;
        bool keeps_numbers = true;
        std::uint32_t next = 0;
        auto superseded = superseded_.begin();
        const auto keep_until = [&](std::uint32_t end) {
            while (next < end) {
                const std::uint32_t stop = superseded == superseded_.end() ? end : std::min(end, *superseded);
                keeps_numbers &= next == stop || next == islands.size();
                std::iota(number_of_label.begin() + next, number_of_label.begin() + stop, count_of(islands));
                islands.insert(islands.end(), earlier_.islands_.begin() + next, earlier_.islands_.begin() + stop);
                next = std::min(stop + 1, end);
                if (stop < end) ++superseded;
            }
        };
        std::vector<std::uint32_t> number_of_fresh(fresh_.size());
        for (const std::uint32_t fresh : order) {
            const auto later = std::ranges::lower_bound(earlier_.islands_, fresh_[fresh], comes_before);
            keep_until(static_cast<std::uint32_t>(later - earlier_.islands_.begin()));
            number_of_fresh[fresh] = count_of(islands);
            islands.push_back(fresh_[fresh]);
        }
        keep_until(earlier_.count());
        for (const std::uint32_t earlier : continuing_) {
            number_of_label[earlier] = number_of_fresh[fresh_of_label_[earlier]];
            keeps_numbers &= number_of_label[earlier] == earlier;
        }

        for (std::size_t number = 0; number < visits_.size(); ++number) {
            if (visits_[number].piece.slot == no_index) continue;
            std::uint32_t& island = number_of_label[earlier_.count() + number];
            island = number_of_fresh[island];
            if (keeps_numbers) label_of(visits_[number].piece) = island;
        }
        if (keeps_numbers) return;
        for (std::uint32_t& label : labels_) label = number_of_label[label];
    }

    const Islands& earlier_;
    std::span<const Tile* const> tiles_;
    std::span<const std::uint32_t> changed_;
    Islands& result_;
    std::vector<std::uint32_t>& labels_;

    std::vector<Visit> visits_;
    DisjointSets groups_;
    /// Visits that are joined now, or were joined through the removed pieces.
    DisjointSets once_joined_;
    /// The visits whose joins have not been followed.
    std::vector<std::uint32_t> waiting_;
    std::vector<std::uint32_t> advancing_;
    /// By set of `once_joined_`.
    std::vector<std::uint32_t> open_group_;

    /// The earlier islands that had a visit, and those of them that have pieces in an open group.
    std::vector<std::uint32_t> superseded_;
    std::vector<std::uint32_t> continuing_;
    /// The islands that take their places.
    std::vector<Island> fresh_;
    std::vector<std::uint32_t> fresh_of_label_;
};

Islands::Islands(const Islands& earlier, std::span<const Tile* const> before, std::span<const Tile* const> after,
                 std::span<const std::uint32_t> changed) {
    Recount(earlier, after, changed, *this).run(before);
}

}  // namespace navscope
