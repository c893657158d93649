#include "core/bake/simd/box_index.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <utility>

#include "core/bake/simd/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/bake/simd/box_index.cpp"
#include <hwy/foreach_target.h>

#include "core/bake/simd/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace navscope::HWY_NAMESPACE {
namespace {

using Chunk = BoxIndex::Chunk;
using Summary = BoxIndex::Summary;
using Tables = BoxIndex::Tables;
using WordTag = hn::CappedTag<std::uint64_t, Chunk::words>;
constexpr std::size_t word_lanes = hn::MaxLanes(WordTag());
constexpr std::int32_t slabs = BoxIndex::slabs;
constexpr std::size_t key_size = 7;

/// By lane of a key, and one more for the end.
constexpr BoxIndex::Key first_sets{0,         slabs,     2 * slabs, 3 * slabs,
                                   4 * slabs, 5 * slabs, 6 * slabs, BoxIndex::set_count};

/// A greater number never has an earlier set, which is all that the rounding must keep.
HWY_INLINE BoxIndex::Key sets_of(const Tables& tables, const Ints& key) {
    const Floats slab = to_floats(key - Ints::load(tables.starts.data())) * Floats::load(tables.scales.data());
    return (truncated(slab.at_least(0).at_most(slabs - 1)) + Ints::load(first_sets.data())).values();
}

void fill_chunks(Tables& tables, std::uint32_t first_chunk) {
    const WordTag tag;
    for (std::uint32_t index = first_chunk; index < tables.chunk_count; ++index) {
        auto& sets = tables.chunks[index].sets;
        sets = {};
        const BoxIndex::Key* const keys = &tables.keys[std::size_t{index} * Chunk::size];
        const std::uint32_t count = std::min(Chunk::size, count_of(tables.keys) - index * Chunk::size);
        for (std::uint32_t box = 0; box < count; ++box) {
            for (const std::int32_t set : sets_of(tables, Ints::load(keys[box].data())))
                sets[set][box / 64] |= std::uint64_t{1} << (box % 64);
        }
        for (std::size_t word = 0; word < Chunk::words; word += word_lanes) {
            for (std::size_t lane = 0; lane < key_size; ++lane) {
                auto so_far = hn::Zero(tag);
                HWY_UNROLL(4)
                for (std::int32_t set = first_sets[lane]; set < first_sets[lane + 1]; ++set) {
                    so_far = hn::Or(so_far, hn::Load(tag, &sets[set][word]));
                    hn::Store(so_far, tag, &sets[set][word]);
                }
            }
        }
    }
}

class Search {
public:
    HWY_INLINE Search(const Tables& tables, const GridBox& box, std::int32_t highest_rank)
        : tables_(tables),
          limits_(Ints::of({box.high.x, box.high.y, box.high.z, -box.low.x, -box.low.y, -box.low.z, highest_rank,
                            std::numeric_limits<std::int32_t>::max()})),
          sets_(sets_of(tables, limits_)) {}

    /// Finds what the sets have in common in a summary's chunks, and returns a bit for each word that is not 0.
    HWY_INLINE std::uint64_t intersect(std::uint32_t first_chunk) {
        const WordTag tag;
        std::uint32_t chunks =
            tables_.rank_summaries[first_chunk / Summary::size][sets_[key_size - 1] - first_sets[key_size - 1]];
        for (std::size_t lane = 0; lane < key_size && !tables_.summaries.empty(); ++lane)
            chunks &= tables_.summaries[first_chunk / Summary::size].sets[sets_[lane]];
        std::uint64_t found = 0;
        for (; chunks != 0; chunks &= chunks - 1) {
            const std::uint32_t chunk = std::countr_zero(chunks);
            const auto& sets = tables_.chunks[first_chunk + chunk].sets;
            for (std::size_t word = 0; word < Chunk::words; word += word_lanes) {
                auto common = hn::Load(tag, &sets[sets_[0]][word]);
                for (std::size_t lane = 1; lane < key_size; ++lane)
                    common = hn::And(common, hn::Load(tag, &sets[sets_[lane]][word]));
                const std::size_t place = chunk * Chunk::words + word;
                hn::StoreU(common, tag, &words_[place]);
                found |= std::uint64_t{bits_of(tag, common != hn::Zero(tag))} << place;
            }
        }
        return found;
    }

    [[nodiscard]] HWY_INLINE std::uint64_t word(std::uint32_t place) const { return words_[place]; }
    [[nodiscard]] HWY_INLINE bool takes(const BoxIndex::Key& key) const {
        return !(Ints::load(key.data()) > limits_).any();
    }

private:
    const Tables& tables_;
    Ints limits_;
    BoxIndex::Key sets_;
    std::array<std::uint64_t, std::size_t{Summary::size} * Chunk::words> words_;
};

std::size_t find_boxes(const Tables& tables, const GridBox& box, std::int32_t highest_rank, std::uint32_t* found) {
    Search search(tables, box, highest_rank);
    std::uint32_t* end = found;
    for (std::uint32_t chunk = 0; chunk < tables.chunk_count; chunk += Summary::size) {
        for (std::uint64_t words = search.intersect(chunk); words != 0; words &= words - 1) {
            const std::uint32_t place = std::countr_zero(words);
            const std::uint32_t first = chunk * Chunk::size + 64 * place;
            std::uint64_t bits = search.word(place);
            std::uint32_t* next = end;
            end += hwy::PopCount(bits);
            // To write several at a time, needed or not, leaves a branch that is easy to predict.
            do {
                for (std::size_t i = 0; i < BoxIndex::padding; ++i, bits &= bits - 1)
                    *next++ =
                        first + static_cast<std::uint32_t>(hwy::Num0BitsBelowLS1Bit_Nonzero64(bits | 1ULL << 63U));
            } while (bits != 0);
        }
    }
    const BoxIndex::Key* const keys = tables.keys.data();
    std::size_t count = 0;
    for (const std::uint32_t place : std::span(found, end)) {
        found[count] = static_cast<std::uint32_t>(keys[place].back());
        count += static_cast<std::size_t>(search.takes(keys[place]));
    }
    std::fill_n(found + count, BoxIndex::padding, 0);
    return count;
}

bool has_box(const Tables& tables, const GridBox& box, std::int32_t highest_rank) {
    Search search(tables, box, highest_rank);
    for (std::uint32_t chunk = 0; chunk < tables.chunk_count; chunk += Summary::size) {
        for (std::uint64_t words = search.intersect(chunk); words != 0; words &= words - 1) {
            const std::uint32_t place = std::countr_zero(words);
            for (std::uint64_t bits = search.word(place); bits != 0; bits &= bits - 1) {
                if (search.takes(tables.keys[chunk * Chunk::size + 64 * place + std::countr_zero(bits)])) return true;
            }
        }
    }
    return false;
}

}  // namespace
}  // namespace navscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace navscope {

HWY_EXPORT(fill_chunks);
HWY_EXPORT(find_boxes);
HWY_EXPORT(has_box);

void BoxIndex::reset(const GridBox& space) {
    const auto& [low, high] = space;
    const auto scale = [](std::int32_t from, std::int32_t to) { return slabs / static_cast<float>(to - from + 1); };
    const std::array scales{scale(low.x, high.x), scale(low.y, high.y), scale(low.z, high.z)};
    tables_.starts = {low.x, low.y, low.z, -high.x, -high.y, -high.z, 0, 0};
    tables_.scales = {scales[0], scales[1], scales[2], scales[0], scales[1], scales[2], 1, 0};
    tables_.keys.clear();
    tables_.summaries.clear();
    tables_.rank_summaries.clear();
    tables_.chunk_count = findable_ = 0;
}

void BoxIndex::sort_by_rank() {
    constexpr std::size_t rank_lane = 6;
    unsorted_.swap(tables_.keys);
    tables_.keys.resize(unsorted_.size());
    std::array<std::uint32_t, ranks + 1> next{};
    for (const Key& key : unsorted_) ++next[key[rank_lane] + 1];
    std::partial_sum(next.begin(), next.end(), next.begin());
    for (const Key& key : unsorted_) tables_.keys[next[key[rank_lane]]++] = key;
}

void BoxIndex::update() {
    if (findable_ == 0) sort_by_rank();
    const std::uint32_t first_chunk = std::exchange(findable_, size()) / Chunk::size;
    tables_.chunk_count = (size() + Chunk::size - 1) / Chunk::size;
    tables_.chunks.resize(std::max<std::size_t>(tables_.chunks.size(), tables_.chunk_count));
    HWY_DYNAMIC_DISPATCH(fill_chunks)(tables_, first_chunk);
    summarise(first_chunk);
}

void BoxIndex::summarise(std::uint32_t first_chunk) {
    constexpr std::uint32_t few_chunks = 12;
    const auto add_chunk = [&](std::uint32_t chunk, std::span<std::uint16_t> summary, std::size_t first_set) {
        for (std::size_t set = 0; set < summary.size(); ++set) {
            const auto& [a, b, c, d] = tables_.chunks[chunk].sets[first_set + set];
            summary[set] |= static_cast<std::uint16_t>(((a | b | c | d) != 0 ? 1U : 0U) << chunk % Summary::size);
        }
    };
    tables_.rank_summaries.resize((tables_.chunk_count + Summary::size - 1) / Summary::size);
    for (std::uint32_t chunk = first_chunk; chunk < tables_.chunk_count; ++chunk)
        add_chunk(chunk, tables_.rank_summaries[chunk / Summary::size], set_count - ranks);
    if (tables_.chunk_count <= few_chunks) return;

    const std::uint32_t first_unknown = tables_.summaries.empty() ? 0 : first_chunk;
    tables_.summaries.resize(tables_.rank_summaries.size());
    for (std::uint32_t chunk = first_unknown; chunk < tables_.chunk_count; ++chunk)
        add_chunk(chunk, tables_.summaries[chunk / Summary::size].sets, 0);
}

std::span<std::uint32_t> BoxIndex::find(const GridBox& box, std::int32_t highest_rank,
                                        std::vector<std::uint32_t>& memory) const {
    if (memory.size() < findable_ + padding) memory.resize(findable_ + padding);
    return {memory.data(), HWY_DYNAMIC_DISPATCH(find_boxes)(tables_, box, highest_rank, memory.data())};
}

bool BoxIndex::has_any(const GridBox& box, std::int32_t highest_rank) const {
    return HWY_DYNAMIC_DISPATCH(has_box)(tables_, box, highest_rank);
}

}  // namespace navscope
#endif
