#include "core/bake/simd/cut_faces.h"

#include <cstddef>

#include "core/bake/simd/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/bake/simd/cut_faces.cpp"
#include <hwy/foreach_target.h>

#include "core/bake/simd/face_lanes.h"

HWY_BEFORE_NAMESPACE();
namespace navscope::HWY_NAMESPACE {
namespace {

constexpr double fringe = TileFaces::fringe;

/// By corner: along a line, above it, and to its left.
struct SeenLanes {
    Reals along[3];
    Reals above[3];
    Reals aside[3];

    [[nodiscard]] HWY_INLINE RealMask reaches_across(double right, double left) const {
        return hn::And(greatest_of(aside) >= all(right), least_of(aside) <= all(left));
    }
    [[nodiscard]] HWY_INLINE RealMask reaches(const Strip& strip) const {
        return hn::And(
            reaches_across(strip.right, strip.left),
            hn::And(greatest_of(along) >= all(strip.inset), least_of(along) <= all(strip.line.length - strip.inset)));
    }
};

HWY_INLINE SeenLanes seen_from(const GroundLine& line, const FaceLanes& faces) {
    SeenLanes seen;
    for (std::size_t i = 0; i < 3; ++i) {
        const Reals x = faces.x[i] - all(line.start.x);
        const Reals z = faces.z[i] - all(line.start.y);
        seen.along[i] = x * all(line.direction.x) + z * all(line.direction.y);
        seen.aside[i] = x * all(line.direction.y) - z * all(line.direction.x);
        seen.above[i] = faces.y[i] - all(line.height) - seen.along[i] * all(line.slope);
    }
    return seen;
}

/// A `FaceCut` in each lane. Its numbers mean nothing where the face does not reach the plane.
struct CutLanes {
    StretchLanes stretch;
    Reals height;
    Reals slope;
};

/// The cut runs between the first and the last point of the face's sides that are within its fringe of the plane.
HWY_INLINE CutLanes cut_of(const SeenLanes& seen, const CuttingPlane& plane) {
    const Reals right = all(plane.aside - fringe);
    const Reals left = all(plane.aside + fringe);
    const Reals tilt = all(plane.tilt);
    StretchLanes stretch{all(infinity), all(-infinity)};
    Reals first_height = stretch.from;
    Reals last_height = stretch.to;
    HWY_UNROLL(3)
    for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t next = i == 2 ? 0 : i + 1;
        const Reals from = seen.aside[i];
        const Reals to = seen.aside[next];
        const RealMask is_near = hn::And(hn::Max(from, to) >= right, hn::Min(from, to) <= left);
        const Reals per_aside = hn::IfThenZeroElse(to == from, all(1) / (to - from));
        const Reals run = seen.along[next] - seen.along[i];
        const Reals start = seen.above[i] - tilt * from;
        const Reals rise = seen.above[next] - seen.above[i] - tilt * (to - from);
        const Reals shares[]{(hn::Min(hn::Max(from, right), left) - from) * per_aside,
                             all(1) + (hn::Min(hn::Max(to, right), left) - to) * per_aside};
        for (const Reals share : shares) {
            const Reals along = seen.along[i] + run * share;
            const Reals height = start + rise * share;
            const RealMask is_first = hn::And(is_near, along < stretch.from);
            const RealMask is_last = hn::And(is_near, along > stretch.to);
            stretch = {hn::IfThenElse(is_first, along, stretch.from), hn::IfThenElse(is_last, along, stretch.to)};
            first_height = hn::IfThenElse(is_first, height, first_height);
            last_height = hn::IfThenElse(is_last, height, last_height);
        }
    }
    stretch = {stretch.from - all(fringe), stretch.to + all(fringe)};
    const Reals slope = (last_height - first_height) / (stretch.to - stretch.from);
    return {{hn::Max(stretch.from, all(0)), hn::Min(stretch.to, all(plane.length))},
            first_height - slope * stretch.from,
            slope};
}

void see_each_face(const PackedFace* faces, std::span<const std::uint32_t> near, const Strip& strip, SeenFaces& seen) {
    const RealTag tag;
    const std::size_t stride = seen.faces.size();
    std::uint32_t* const kept = seen.faces.data();
    double* const columns = seen.columns.data();
    std::size_t count = 0;
    for (std::size_t first = 0; first < near.size(); first += real_lanes) {
        const std::uint32_t* const indices = near.data() + first;
        const FaceLanes lanes(faces, indices);
        const SeenLanes measured = seen_from(strip.line, lanes);
        const std::uint32_t bits = lanes_of(measured.reaches(strip), near.size() - first).bits;
        const Reals values[]{measured.along[0], measured.above[0], measured.aside[0], measured.along[1],
                             measured.above[1], measured.aside[1], measured.along[2], measured.above[2],
                             measured.aside[2], lanes.is_vertical};
        Reals packed[SeenFaces::column_count];
        for (std::size_t i = 0; i < SeenFaces::column_count; ++i) packed[i] = compressed(tag, values[i], bits);
        for (std::size_t i = 0; i < SeenFaces::column_count; ++i)
            hn::StoreU(packed[i], tag, columns + i * stride + count);
        for (std::size_t lane = 0; lane < real_lanes; ++lane) {
            kept[count] = indices[lane];
            count += bits >> lane & 1U;
        }
    }
    seen.count = count;
}

std::size_t cut_each_face(const SeenFaces& seen, const CuttingPlane& plane, FaceCut* cuts) {
    const RealTag tag;
    const std::size_t stride = seen.faces.size();
    std::size_t count = 0;
    for (std::size_t first = 0; first < seen.count; first += real_lanes) {
        const double* const row = seen.columns.data() + first;
        SeenLanes measured;
        for (std::size_t i = 0; i < 3; ++i) {
            measured.along[i] = hn::LoadU(tag, row + (3 * i + SeenFaces::along) * stride);
            measured.above[i] = hn::LoadU(tag, row + (3 * i + SeenFaces::above) * stride);
            measured.aside[i] = hn::LoadU(tag, row + (3 * i + SeenFaces::aside) * stride);
        }
        const RealMask is_cut = hn::And(measured.reaches_across(plane.aside - fringe, plane.aside + fringe),
                                        hn::LoadU(tag, row + SeenFaces::is_vertical * stride) == all(0));
        if (lanes_of(is_cut, seen.count - first).bits == 0) continue;
        const CutLanes cut = cut_of(measured, plane);
        const std::uint32_t bits = lanes_of(hn::And(is_cut, cut.stretch.is_any()), seen.count - first).bits;
        const std::array from = values_of(cut.stretch.from);
        const std::array to = values_of(cut.stretch.to);
        const std::array heights = values_of(cut.height);
        const std::array slopes = values_of(cut.slope);
        for (std::size_t lane = 0; lane < real_lanes; ++lane) {
            cuts[count] = {{from[lane], to[lane]}, heights[lane], slopes[lane], seen.faces[first + lane]};
            count += bits >> lane & 1U;
        }
    }
    return count;
}

void remove_each_cover(const PackedFace* faces, std::span<const std::uint32_t> near, std::uint32_t ground,
                       const Strip& strip, const CuttingPlane& plane, double height, Stretches& uncovered) {
    for (std::size_t first = 0; first < near.size() && !uncovered.empty(); first += real_lanes) {
        const std::uint32_t* const indices = near.data() + first;
        const FaceLanes lanes(faces, indices);
        const SeenLanes measured = seen_from(strip.line, lanes);
        const RealMask reaches = measured.reaches(strip);
        if (lanes_of(reaches, near.size() - first).bits == 0) continue;
        const CutLanes cut = cut_of(measured, plane);
        const StretchLanes covered = cut.stretch.where_between(cut.height, cut.slope, lanes.covers_from, all(height));
        const RealMask covers = hn::And(reaches, hn::And(cut.stretch.is_any(), covered.is_any()));
        const std::array from = values_of(covered.from);
        const std::array to = values_of(covered.to);
        for (const std::int32_t lane : lanes_of(covers, near.size() - first)) {
            if (indices[lane] != ground) uncovered.remove({from[lane], to[lane]});
        }
    }
}

}  // namespace
}  // namespace navscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace navscope {

HWY_EXPORT(see_each_face);
HWY_EXPORT(cut_each_face);
HWY_EXPORT(remove_each_cover);

void see_faces(const TileFaces& faces, std::span<const std::uint32_t> near, const Strip& strip, SeenFaces& seen) {
    // Whole vectors are written.
    if (const std::size_t needed = near.size() + BoxIndex::padding; seen.faces.size() < needed) {
        seen.faces.resize(2 * needed);
        seen.columns.resize(SeenFaces::column_count * seen.faces.size());
    }
    HWY_DYNAMIC_DISPATCH(see_each_face)(faces.packed(), near, strip, seen);
}

std::span<FaceCut> cut_faces(const SeenFaces& seen, const CuttingPlane& plane, std::vector<FaceCut>& memory) {
    if (memory.size() < seen.faces.size()) memory.resize(seen.faces.size());
    return {memory.data(), HWY_DYNAMIC_DISPATCH(cut_each_face)(seen, plane, memory.data())};
}

void remove_covered_stretches(const TileFaces& faces, std::span<const std::uint32_t> near, std::uint32_t ground,
                              const Strip& strip, const CuttingPlane& plane, double height, Stretches& uncovered) {
    HWY_DYNAMIC_DISPATCH(remove_each_cover)(faces.packed(), near, ground, strip, plane, height, uncovered);
}

}  // namespace navscope
#endif
