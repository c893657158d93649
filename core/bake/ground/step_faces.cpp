#include "core/bake/ground/step_faces.h"

#include <algorithm>
#include <cmath>

#include "core/geometry/clip.h"

namespace navscope {
namespace {

/// In grid units. Where a face turns from a step into a slope is found to within this.
constexpr double step_end_precision = 24;
/// A fall line has come to a crest when the next steep face rises along it by no more than this for each unit of run.
constexpr double least_climb = 0.1;

}  // namespace

void StepFaces::begin(const BakeGrid& grid, const TileFaces& faces) {
    grid_ = &grid;
    faces_ = &faces;
    verdicts_.resize(faces.size());
    parts_of_.resize(faces.size());
    steep_parts_.clear();
    for (std::uint32_t index = 0; index < faces.size(); ++index) {
        const TileFace& face = faces[index];
        const bool is_flat = face.facing == Facing::walkable || face.gradient == Vec2{0};
        verdicts_[index] = is_flat || face.is_clutter ? Ground::whole : Ground::unknown;
        if (face.is_marked || !face.faces_up()) verdicts_[index] = Ground::none;
    }
}

bool StepFaces::is_in_a_step(std::uint32_t face, Vec2 point) const {
    const double across = glm::dot(point, strike_of((*faces_)[face]));
    return std::ranges::none_of(steep_parts(face),
                                [&](Stretch part) { return across > part.from && across < part.to; });
}

/// Tries fall lines at both ends and at even distances between, and bisects where two differ.
StepFaces::Ground StepFaces::judge(std::uint32_t index) {
    const TileFace& face = (*faces_)[index];
    outline_.clear();
    for (const GridVertex& corner : face.corners) outline_.push_back(corner.point().units());
    const Vec2 low = faces_->reach().low.point().units();
    const Vec2 high = faces_->reach().high.point().units();
    const std::array<Vec2, 4> reach{low, Vec2{low.x, high.y}, high, Vec2{high.x, low.y}};
    const bool is_within =
        face.box.low.x >= low.x && face.box.low.z >= low.y && face.box.high.x <= high.x && face.box.high.z <= high.y;
    for (std::size_t i = 0; i < reach.size() && !is_within; ++i) {
        clip_to_left(outline_, reach[i], reach[next_in_ring(i, reach.size())], clipped_);
        outline_.swap(clipped_);
    }
    if (outline_.empty()) return Ground::none;

    const Vec2 strike = strike_of(face);
    Stretch whole{infinity, -infinity};
    for (const Vec2 corner : outline_)
        whole = {std::min(whole.from, glm::dot(corner, strike)), std::max(whole.to, glm::dot(corner, strike))};
    if (whole.to - whole.from < grid_->least_tread)
        return is_step_at(face, (whole.from + whole.to) / 2) ? Ground::whole : Ground::none;

    // They are counted from a corner, so every tile tries the same ones.
    const double anchor = glm::dot(face.corners[0].point().units(), strike);
    const double spacing = 2 * grid_->margin;
    const double last = whole.to - step_end_precision;
    const std::uint32_t first_part = count_of(steep_parts_);
    double across = whole.from + step_end_precision;
    bool is_step = is_step_at(face, across);
    bool has_step = is_step;
    if (!is_step) steep_parts_.push_back({-infinity, infinity});
    while (across < last) {
        Stretch between{across,
                        std::min(anchor + (std::floor((across - anchor) / spacing + 0.01) + 1) * spacing, last)};
        across = between.to;
        if (is_step_at(face, across) == is_step) continue;
        while (between.to - between.from > step_end_precision) {
            const double middle = (between.from + between.to) / 2;
            (is_step_at(face, middle) == is_step ? between.from : between.to) = middle;
        }
        if (is_step) steep_parts_.push_back({between.from, infinity});
        if (!is_step) steep_parts_.back().to = between.to;
        is_step = !is_step;
        has_step = true;
    }
    parts_of_[index] = {first_part, count_of(steep_parts_) - first_part};
    if (!has_step) return Ground::none;
    if (steep_parts_.size() == first_part) return Ground::whole;
    return Ground::in_part;
}

bool StepFaces::may_be_buried(const TileFace& face, Vec2 foot, Vec2 top) const {
    // Treads at its two ends do not count.
    const auto [from, to] = std::pair(glm::mix(foot, top, 0.04), glm::mix(foot, top, 0.96));
    const auto corner = [](Vec2 place, double height) { return nearest_grid_vertex(place, height); };
    const GridBox over{corner(glm::min(from, to), face.plane_at(from)),
                       corner(glm::max(from, to), face.plane_at(to) + grid_->agent_height)};
    return faces_->has_any(over, TileFaces::Among::plain_ground);
}

bool StepFaces::is_step_at(const TileFace& face, double across) {
    const Vec2 strike = strike_of(face);
    const Vec2 uphill{-strike.y, strike.x};
    Stretch chord{infinity, -infinity};
    for (std::size_t i = 0; i < outline_.size(); ++i) {
        const Vec2 from = outline_[i];
        const Vec2 along = outline_[next_in_ring(i, outline_.size())] - from;
        const double share = (across - glm::dot(from, strike)) / glm::dot(along, strike);
        if (!(share >= 0 && share <= 1)) continue;
        const double up = glm::dot(from + along * share, uphill);
        chord = {std::min(chord.from, up), std::max(chord.to, up)};
    }
    if (chord.from > chord.to) return false;

    const double step = grid_->step_height;
    // Most steep faces are too high by themselves, with no ground near to bury a part of them.
    const double own_rise = (chord.to - chord.from) * glm::length(face.gradient);
    if (own_rise > 1.1 * step &&
        !may_be_buried(face, strike * across + uphill * chord.from, strike * across + uphill * chord.to))
        return false;
    // Either end of a face may be buried under other ground.
    const double longest = grid_->longest_step_run + 2 * grid_->least_tread;
    for (const double share : {1 - std::min(0.1, 4 * BakeGrid::height_allowance / own_rise), 0.5, 0.1}) {
        const Vec2 point = strike * across + uphill * std::lerp(chord.from, chord.to, share);
        // Among small faces, a short section is often enough and takes in far fewer.
        FallLine line = FallLine::too_short;
        for (double half = 2 * (chord.to - chord.from) + 1.5 * grid_->least_tread; line == FallLine::too_short;
             half *= 3) {
            line = judge_fall_line(face, point, std::min(half, longest));
            if (line == FallLine::too_short && half >= longest) return false;
        }
        if (line != FallLine::buried) return line == FallLine::step;
    }
    // What shows between those points is too little to be more than a step.
    return true;
}

StepFaces::FallLine StepFaces::judge_fall_line(const TileFace& face, Vec2 point, double half) {
    const double step = grid_->step_height;
    const double above = std::max<double>(2 * step, grid_->agent_height);
    const Vec2 uphill = glm::normalize(face.gradient);
    const double height = face.plane_at(point);
    section_.take(*faces_, {point - uphill * half, uphill, 2 * half, height}, {0, 0, -2 * step, above},
                  TileFaces::Among::facing_up);
    cuts_ = section_.cut(0, 0);
    bool lies_on_ground = false;
    for (const FaceCut& cut : cuts_) {
        const bool is_under =
            std::min(half - TileFaces::fringe - cut.stretch.from, cut.stretch.to - (half + TileFaces::fringe)) > 0;
        if (!is_under || !(*faces_)[cut.face].is_plain_ground()) continue;
        if (cut.height_at(half) > BakeGrid::height_allowance && cut.height_at(half) < above) return FallLine::buried;
        lies_on_ground |= cut.height_at(half) >= -step && cut.height_at(half) <= BakeGrid::height_allowance;
    }
    std::size_t count = 0;
    for (const FaceCut cut : cuts_) {
        const double first = cut.height_at(cut.stretch.from);
        const double last = cut.height_at(cut.stretch.to);
        cuts_[count] = cut;
        count += static_cast<std::size_t>(std::max(first, last) > -2 * step) &
                 static_cast<std::size_t>(std::min(first, last) < 2 * step);
    }
    cuts_ = cuts_.first(count);

    const SlopeEnd foot = follow(half, -1);
    if (foot.rise > step || foot.is_drop) return FallLine::slope;
    const SlopeEnd top = follow(half, 1);
    if (foot.rise + top.rise > step || foot.run + top.run > grid_->longest_step_run) return FallLine::slope;
    if (foot.is_beyond || top.is_beyond) return FallLine::too_short;
    // With no tread above, the fall line may only have left a high face by its side.
    if (!top.is_tread && foot.rise + face.box.high.y - height > step) return FallLine::slope;
    return foot.is_tread || top.is_tread || lies_on_ground ? FallLine::step : FallLine::slope;
}

double StepFaces::distance_on_top(const FaceCut& top, double along, double sign) const {
    const auto ahead = [&](double place) { return sign * (place - along); };
    double distance = ahead(sign > 0 ? top.stretch.to : top.stretch.from);
    for (const FaceCut& other : cuts_) {
        // Most are behind, or beyond its end.
        if (std::min(ahead(sign > 0 ? other.stretch.to : other.stretch.from),
                     distance - ahead(sign > 0 ? other.stretch.from : other.stretch.to)) <= 0)
            continue;
        const Stretch higher = other.where_above(top, 0.01, infinity);
        const double begins = ahead(sign > 0 ? higher.from : higher.to);
        if (!higher.empty() && begins > 0) distance = std::min(distance, begins);
    }
    return distance;
}

const FaceCut* StepFaces::top_cut(double along, double sign, double ceiling) const {
    const auto rank = [&](const FaceCut& cut) { return std::pair(cut.height_at(along), sign * cut.slope); };
    const FaceCut* top = nullptr;
    for (const FaceCut& cut : cuts_) {
        // One branch for all three tests is mispredicted less often.
        if (std::min(std::min(along - cut.stretch.from, cut.stretch.to - along), ceiling - cut.height_at(along)) < 0)
            continue;
        if (top == nullptr || rank(cut) > rank(*top)) top = &cut;
    }
    return top;
}

StepFaces::SlopeEnd StepFaces::follow(double middle, double sign) const {
    constexpr double nudge = 0.05;
    const double step = grid_->step_height;
    SlopeEnd end;
    double height = 0;
    for (double run = 0; run + nudge < middle && end.rise <= step;) {
        const double along = middle + sign * (run + nudge);
        const FaceCut* top = top_cut(along, sign, height + step);
        if (top == nullptr || top->height_at(along) < height - step)
            return {end.rise, end.run, end.is_tread, !end.is_tread};
        const bool is_flat = (*faces_)[top->face].is_plain_ground();
        const double jump = sign * (top->height_at(along) - height);
        // The fringes of steep faces overlap, so they do not meet at one height.
        const double slack = BakeGrid::height_allowance + (is_flat ? 0 : 2 * TileFaces::fringe * std::abs(top->slope));
        if (jump < -slack) return {end.rise, end.run, end.is_tread || (is_flat && sign < 0)};
        if (is_flat && (!end.is_tread || jump > slack)) end = {sign * top->height_at(along), run, true};
        run += nudge + distance_on_top(*top, along, sign);
        height = top->height_at(middle + sign * run);
        if (is_flat && run - end.run >= grid_->least_tread) return end;
        if (!is_flat && top->slope <= least_climb) return end;
        if (!is_flat) end = {sign * height, run, false};
    }
    end.is_beyond = true;
    return end;
}

}  // namespace navscope
