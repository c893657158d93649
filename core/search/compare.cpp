#include "core/search/compare.h"

#include <algorithm>

namespace navscope {

PathDifference compare(const Path& path, const Path& other) {
    const std::vector<Vec3>& ours = path.corners;
    const std::vector<Vec3>& theirs = other.corners;
    if (ours.empty() || theirs.empty()) return {};
    const double length = plan_length_of(theirs);
    const double extra = plan_length_of(ours) - length;
    PathDifference difference{extra, length > 0 ? extra / length : 0};

    // A vertex on a seam may have a slightly different height in each of its tiles.
    const auto same = [](const Vec3& a, const Vec3& b) { return plan(a) == plan(b) && std::abs(a.y - b.y) < 0.25; };
    if (std::ranges::equal(ours, theirs, same)) return difference;
    const auto parted = std::mismatch(ours.begin(), ours.end(), theirs.begin(), theirs.end(), same).first;
    const auto rejoined = std::mismatch(ours.rbegin(), ours.rend(), theirs.rbegin(), theirs.rend(), same).first;
    difference.parts_at = parted == ours.begin() ? ours.front() : parted[-1];
    difference.rejoins_at = rejoined == ours.rbegin() ? ours.back() : rejoined[-1];
    return difference;
}

PathQuery shortest_query(PathQuery query) {
    query.search = {.algorithm = Algorithm::shortest};
    return query;
}

}  // namespace navscope
