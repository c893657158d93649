#include "core/diagnose/blockages/chain.h"

#include <algorithm>

namespace navscope {
namespace {

constexpr int most_searches = 4;
constexpr int most_alternatives = 2;

/// Nothing unless openings are all that is wrong.
std::optional<Cause> narrowest_opening(const Chain& chain) {
    std::optional<Cause> narrowest;
    for (const GroundBlockage& blockage : chain.on_ground) {
        for (const Cause& cause : blockage.causes()) {
            if (cause.reason != Reason::narrow && cause.reason != Reason::resolution) return std::nullopt;
            if (!narrowest || cause.measured < narrowest->measured) narrowest = cause;
        }
    }
    return chain.on_ground.size() == chain.crossings.size() ? narrowest : std::nullopt;
}

bool is_wider(const Chain& chain, const Chain& other) {
    const auto width = [](const Chain& of) { return narrowest_opening(of).value_or(Cause{}).measured.value_or(0); };
    return chain.crossings.size() <= other.crossings.size() && width(chain) > 1.02 * width(other);
}

/// The wall that a jump crosses may have an opening that was too fine for the search's cells. The crossing is then
/// a way over the ground.
std::optional<GroundBlockage> examine_slit(const DiagnosisContext& context, Crossing& crossing, double cell_size) {
    const std::optional<Slit> slit = slit_near(context, crossing.ends);
    if (!slit) return std::nullopt;
    const Crossing through{Crossing::Kind::ground, slit->ends, {slit->at}, {.width = 1}};
    std::optional<GroundBlockage> blockage = GroundBlockage::examine(context, through, cell_size);
    if (blockage) crossing = through;
    return blockage;
}

/// A way that looked possible to the search may not be. It is then added to `avoided`, and there is no chain.
std::optional<Chain> examined(const DiagnosisContext& context, std::vector<Crossing> crossings, double cell_size,
                              std::vector<Box>& avoided, const Progress* progress) {
    Chain chain{std::move(crossings)};
    const std::size_t known = avoided.size();
    for (Crossing& crossing : chain.crossings) {
        if (is_cancelled(progress)) return std::nullopt;
        std::optional<GroundBlockage> blockage;
        if (crossing.kind == Crossing::Kind::jump) {
            blockage = examine_slit(context, crossing, cell_size / 3);
        } else if (crossing.kind == Crossing::Kind::ground) {
            blockage = GroundBlockage::examine(context, crossing, cell_size);
            if (!blockage)
                avoided.push_back(Box::around(crossing.way[crossing.way.size() / 2], context.agent().height));
        }
        if (blockage) chain.on_ground.push_back(std::move(*blockage));
    }
    return avoided.size() == known ? std::optional(std::move(chain)) : std::nullopt;
}

}  // namespace

Chain find_chain(const DiagnosisContext& context, CrossingFinder& finder, const MeshPoint& from, const MeshPoint& to,
                 const Progress* progress) {
    std::vector<Box> avoided;
    std::optional<Chain> chain;
    for (int round = 1; round <= most_searches && !chain; ++round) {
        if (round == most_searches) avoided = {Box::around(Vec3{0}, infinity)};
        std::vector<Crossing> crossings = finder.find(from, to, avoided, progress).value_or(std::vector<Crossing>{});
        chain = examined(context, std::move(crossings), finder.cell_size(), avoided, progress);
    }
    if (!chain) return {};

    // Openings that differ by two cells may look alike to the search, so its next choices are measured too.
    std::optional<Cause> last = narrowest_opening(*chain);
    for (int round = 0; round < most_alternatives && last; ++round) {
        avoided.push_back(Box::around(last->at, std::max(last->measured.value_or(0), context.agent().radius)));
        std::optional<Chain> alternative = examined(context, finder.find_alternative(from, to, avoided, progress),
                                                    finder.cell_size(), avoided, progress);
        last = alternative ? narrowest_opening(*alternative) : std::nullopt;
        if (alternative && is_wider(*alternative, *chain)) chain = std::move(alternative);
    }
    return std::move(*chain);
}

}  // namespace navscope
