#include "core/bake/ground/ground_edges.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/bake/simd/find_covers.h"

namespace navscope {
namespace {

/// How far beside a line its sections are: a millimetre, and clear of the fringe of any face that ends on the line.
constexpr double cut_offset = 3 * TileFaces::fringe;
/// A cover counts for a face of ground up to this far outside it, so none is lost on the side that two faces share.
constexpr double ground_overhang = 2;
/// What is left of a line is the work of rounding when it is shorter than this.
constexpr double shortest_remnant = 2 * cut_offset;

/// Where a triangle's sides rise above a height and sink below it again.
std::optional<std::array<Vec3, 2>> contour_of(const std::array<Vec3, 3>& corners, double height) {
    if ((corners[0].y > height) == (corners[1].y > height) && (corners[0].y > height) == (corners[2].y > height))
        return std::nullopt;
    std::array<Vec3, 2> ends{};
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3& from = corners[i];
        const Vec3& to = corners[next_in_ring(i, 3)];
        if ((from.y > height) == (to.y > height)) continue;
        Vec3& end = ends[to.y > height ? 0 : 1];
        end = from + (to - from) * ((height - from.y) / (to.y - from.y));
        end.y = height;
    }
    return ends;
}

}  // namespace

void GroundEdgeFinder::begin(const BakeGrid& grid, const TileFaces& faces, StepFaces& steps) {
    grid_ = &grid;
    faces_ = &faces;
    steps_ = &steps;
    is_reached_.assign(faces.size(), 0);
    waiting_.clear();
}

void GroundEdgeFinder::find(std::vector<GroundLine>& edges) {
    edges_.clear();
    while (!waiting_.empty()) {
        const std::uint32_t face = waiting_.back();
        waiting_.pop_back();
        visit(face);
    }
    merger_.merge(edges_, grid_->agent_height / 20.0);
    edges.swap(edges_);
}

void GroundEdgeFinder::visit(std::uint32_t index) {
    ground_index_ = index;
    ground_ = &(*faces_)[index];
    const GridBox& reach_box = faces_->reach();
    const GridBox& own = ground_->box;
    if (!own.overlaps(reach_box) || ground_->is_clutter) return;
    constexpr auto more = static_cast<std::int32_t>(ground_overhang);
    ground_box_ = {{std::max(own.low.x - more, reach_box.low.x),
                    own.low.y + (faces_->has_marks() ? -1 : 1) * BakeGrid::height_allowance,
                    std::max(own.low.z - more, reach_box.low.z)},
                   {std::min(own.high.x + more, reach_box.high.x), own.high.y + grid_->agent_height,
                    std::min(own.high.z + more, reach_box.high.z)}};

    crossings_.clear();
    const std::array<std::uint32_t, 3>& mates = faces_->mates(index);
    for (std::size_t i = 0; i < 3; ++i) {
        sides_[i] =
            laid_on_ground(ground_->corners[i].point().units(), ground_->corners[next_in_ring(i, 3)].point().units());
        const Stretch in_reach = sides_[i].within(reach_box);
        overhangs_[i] = ground_overhang;
        if (in_reach.empty()) continue;
        if (mates[i] != no_index && steps_->ground_on(mates[i]) == StepFaces::Ground::whole) {
            reach(mates[i]);
        } else if (look_beyond_side(sides_[i].part(in_reach))) {
            overhangs_[i] = -ground_overhang;
        }
    }

    is_covered_ = false;
    blocked_lines_.clear();
    for (const std::uint32_t cover : find_covers(*faces_, faces_->find(ground_box_, TileFaces::Among::all, near_),
                                                 {*ground_, sides_, overhangs_, 1.0 * grid_->agent_height})) {
        if (cover != index) look_at_cover(cover);
    }
    if (steps_->ground_on(index) == StepFaces::Ground::in_part) add_ends_of_steps();
    for (const Crossing& crossing : crossings_) try_crossing(crossing);
    merger_.merge(blocked_lines_, BakeGrid::height_allowance);
    for (const GroundLine& line : blocked_lines_) try_blocked_line(line);
}

/// The fall lines at which the face being visited turns from a step into a slope.
void GroundEdgeFinder::add_ends_of_steps() {
    const Vec2 strike = StepFaces::strike_of(*ground_);
    const Vec2 uphill{-strike.y, strike.x};
    const double far = glm::length(faces_->reach().high.point().units() - faces_->reach().low.point().units());
    for (const Stretch part : steps_->steep_parts(ground_index_)) {
        for (const double across : {part.from, part.to}) {
            if (std::isinf(across)) continue;
            const GroundLine line = laid_on_ground(strike * across - uphill * far, strike * across + uphill * far);
            if (const Stretch on_face = on_ground(line); !on_face.empty()) blocked_lines_.push_back(line.part(on_face));
        }
    }
}

GroundLine GroundEdgeFinder::laid_on_ground(Vec2 from, Vec2 to) const {
    const double length = glm::distance(from, to);
    const Vec2 direction = length > 0 ? (to - from) / length : Vec2{1, 0};
    return {from, direction, length, ground_->plane_at(from), glm::dot(ground_->gradient, direction)};
}

Stretch GroundEdgeFinder::on_ground(const GroundLine& line) const {
    Stretch stretch{0, line.length};
    for (std::size_t i = 0; i < 3; ++i) {
        stretch = stretch.where_positive(turn(sides_[i].direction, line.start - sides_[i].start) + overhangs_[i],
                                         turn(sides_[i].direction, line.direction));
    }
    // One that only touches the face belongs to the next.
    if (stretch.to - stretch.from < std::min(2 * ground_overhang + 1, line.length)) return {};
    const Stretch in_box = line.part(stretch).within(ground_box_);
    return {stretch.from + in_box.from, stretch.from + in_box.to};
}

void GroundEdgeFinder::look_at_cover(std::uint32_t index) {
    const TileFace& cover = (*faces_)[index];
    std::array<Vec3, 3> corners;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec2 place = cover.corners[i].point().units();
        corners[i] = {place.x, cover.corners[i].y - ground_->plane_at(place), place.y};
    }
    const double low = cover.covers_from(*grid_);
    const double high = grid_->agent_height;
    if (cover.facing == Facing::vertical) return add_vertical_cover(cover, corners);
    is_covered_ = true;
    if (cover.is_clutter && std::max({corners[0].y, corners[1].y, corners[2].y}) <= grid_->step_height)
        return reach(index);

    if (const auto ends = contour_of(corners, low)) add_outline((*ends)[0], (*ends)[1], cover);
    if (const auto ends = contour_of(corners, high)) add_outline((*ends)[1], (*ends)[0], cover);
    for (std::size_t i = 0; i < 3; ++i) {
        if (faces_->mates(index)[i] != no_index) continue;
        const Vec3& from = corners[next_in_ring(i, 3)];
        const Vec3 along = corners[i] - from;
        const Stretch part = Stretch{0, 1}.where_between(from.y, along.y, low, high);
        if (part.empty()) continue;
        add_outline(from + along * part.from, from + along * part.to, cover);
    }
}

void GroundEdgeFinder::add_vertical_cover(const TileFace& cover, const std::array<Vec3, 3>& corners) {
    const GroundLine line = laid_on_ground(plan(corners[0]), plan(corners[1]));
    const Stretch whole = on_ground(line);
    if (whole.empty()) return;
    Stretch in_the_way{infinity, -infinity};
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3& from = corners[i];
        const Vec3 along = corners[next_in_ring(i, 3)] - from;
        const Stretch part =
            Stretch{0, 1}.where_between(from.y, along.y, cover.covers_from(*grid_), grid_->agent_height);
        if (part.empty()) continue;
        for (const double share : {part.from, part.to}) {
            const double distance = glm::dot(plan(from + along * share) - line.start, line.direction);
            in_the_way = {std::min(in_the_way.from, distance), std::max(in_the_way.to, distance)};
        }
    }
    const Stretch part = whole.within(in_the_way);
    if (!part.empty()) blocked_lines_.push_back(line.part(part));
}

void GroundEdgeFinder::add_outline(const Vec3& from, const Vec3& to, const TileFace& cover) {
    const GroundLine line = laid_on_ground(plan(from), plan(to));
    const Stretch part = on_ground(line);
    if (part.empty()) return;
    if (!cover.faces_up() || cover.is_marked) return blocked_lines_.push_back(line.part(part));
    const double climb = (to.y - from.y) / line.length;
    const Stretch high = part.where_positive(from.y - grid_->step_height, climb);
    const Stretch low = part.where_positive(grid_->step_height + 0.01 - from.y, -climb);
    if (!high.empty()) blocked_lines_.push_back(line.part(high));
    if (!low.empty()) crossings_.push_back({line.part(low)});
}

void GroundEdgeFinder::find_uncovered(const GroundLine& line, double aside) {
    remaining_.reset({0, line.length});
    if (!is_covered_) return;
    section_.remove_covered(*faces_, *grid_, line, aside, glm::dot(ground_->gradient, line.left()), ground_index_,
                            remaining_);
}

void GroundEdgeFinder::keep(const GroundLine& line, const Stretches& stretches) {
    for (const Stretch stretch : stretches) {
        if (stretch.to - stretch.from >= std::min(shortest_remnant, line.length)) edges_.push_back(line.part(stretch));
    }
}

void GroundEdgeFinder::try_blocked_line(const GroundLine& line) {
    // The side that the middle of the face is on is the more likely to be open.
    const Vec2 middle = (sides_[0].start + sides_[1].start + sides_[2].start) / 3.0;
    const double towards = turn(line.direction, middle - line.start) > 0 ? cut_offset : -cut_offset;
    for (const double aside : {towards, -towards}) {
        find_uncovered(line, aside);
        keep(line, remaining_);
        if (!remaining_.empty() && remaining_.begin()->to - remaining_.begin()->from == line.length) return;
    }
}

void GroundEdgeFinder::try_crossing(const Crossing& crossing) {
    find_uncovered(crossing.line, cut_offset);
    if (crossing.may_have_steps && !remaining_.empty()) remove_steps_across(crossing.line);
    keep(crossing.line, remaining_);
}

double GroundEdgeFinder::tilt_of(const GroundLine& line) const {
    return ground_->facing == Facing::walkable ? glm::dot(ground_->gradient, line.left()) : 0;
}

/// Where plain ground carries on at the same height, the side is as good as shared: whatever is in the way there is
/// found as a cover of one face or the other.
bool GroundEdgeFinder::look_beyond_side(const GroundLine& side) {
    const double most = grid_->step_height + 4 * cut_offset;
    section_.take(*faces_, side, {-cut_offset, -cut_offset, -most, most}, TileFaces::Among::facing_up);
    cuts_ = section_.cut(-cut_offset, tilt_of(side));
    remaining_.reset({0, side.length});
    bool may_have_steps = false;
    for (const FaceCut& cut : cuts_) {
        const double off = std::max(std::abs(cut.height_at(cut.stretch.from)), std::abs(cut.height_at(cut.stretch.to)));
        if (off < BakeGrid::height_allowance && (*faces_)[cut.face].is_plain_ground()) {
            reach(cut.face);
            remaining_.remove(cut.stretch);
        } else {
            may_have_steps = true;
        }
    }
    for (const Stretch part : remaining_) {
        if (part.to - part.from >= std::min(shortest_remnant, side.length))
            crossings_.push_back({side.part(part), may_have_steps});
    }
    return cuts_.empty();
}

void GroundEdgeFinder::remove_steps_across(const GroundLine& line) {
    const double tilt = tilt_of(line);
    const double step = grid_->step_height;
    const double height = grid_->agent_height;
    section_.take(*faces_, line,
                  {-cut_offset, cut_offset - 2 * TileFaces::fringe, -step - 4 * cut_offset, height + step},
                  TileFaces::Among::all);
    cuts_ = section_.cut(-cut_offset, tilt);
    bool knows_blocked = false;
    bool knows_falls = false;
    for (const FaceCut& tread : cuts_) {
        const TileFace& face = (*faces_)[tread.face];
        if (!face.faces_up() || face.is_marked) continue;
        // The step is measured on the line, so a ramp's own rise is no part of it.
        const double own_fall = face.facing == Facing::walkable ? glm::dot(face.gradient, line.left()) - tilt : 0;
        const double slack = std::abs(own_fall) * TileFaces::fringe;
        tread_.reset(tread.where_between(-step - own_fall * cut_offset - slack, step - own_fall * cut_offset + slack));
        remove_covered_parts(tread);
        if (tread_.empty()) continue;

        if (!std::exchange(knows_blocked, true)) find_blocked_parts();
        for (const Stretch part : blocked_) tread_.remove(part);
        if (tread_.empty() || steps_->ground_on(tread.face) == StepFaces::Ground::none) continue;
        if (steps_->ground_on(tread.face) == StepFaces::Ground::in_part) remove_steep_parts(tread, line);
        reach(tread.face);

        const Stretch down = tread.where_between(-infinity, -BakeGrid::height_allowance);
        if (!down.empty() && face.facing == Facing::walkable) {
            if (!std::exchange(knows_falls, true)) find_falls(line);
            for (const Stretch fall : falls_) tread_.remove(fall.within(down));
        }
        for (const Stretch part : tread_) remaining_.remove(part);
    }
}

void GroundEdgeFinder::remove_covered_parts(const FaceCut& tread) {
    for (auto cover = cuts_.begin(); cover != cuts_.end() && !tread_.empty(); ++cover)
        tread_.remove(cover->where_above(tread, (*faces_)[cover->face].covers_from(*grid_), grid_->agent_height));
}

/// Finds where something stands on the line of the section.
void GroundEdgeFinder::find_blocked_parts() {
    constexpr double gap = cut_offset - TileFaces::fringe;
    blocked_.clear();
    for (std::size_t i = 0; i < section_.size(); ++i) {
        const TileFace& other = (*faces_)[section_.face(i)];
        const double low = other.faces_up() ? grid_->step_height : other.covers_from(*grid_);
        if (const Stretch part = section_.where_within(i, {-gap, gap, low, 1.0 * grid_->agent_height}); !part.empty())
            blocked_.push_back(part);
    }
}

void GroundEdgeFinder::remove_steep_parts(const FaceCut& tread, const GroundLine& line) {
    const Vec2 strike = StepFaces::strike_of((*faces_)[tread.face]);
    for (const Stretch part : steps_->steep_parts(tread.face)) {
        tread_.remove(tread.stretch.where_between(glm::dot(line.start, strike), glm::dot(line.direction, strike),
                                                  part.from, part.to));
    }
}

/// Finds where the ground is more than a step lower at the least depth of a tread to the right of the line.
void GroundEdgeFinder::find_falls(const GroundLine& line) {
    const double step = grid_->step_height;
    const double depth = grid_->least_tread;
    const double most_slope = depth * grid_->steepest_gradient;
    ledge_section_.take(*faces_, line, {-depth, -depth, -step - most_slope, 1.0 * grid_->agent_height},
                        TileFaces::Among::not_vertical);
    falls_.reset({0, line.length});
    for (const FaceCut& cut : ledge_section_.cut(-depth, 0)) {
        const TileFace& face = (*faces_)[cut.face];
        // A ramp's own fall is no part of the step.
        const double own_fall = face.facing == Facing::walkable ? depth * glm::dot(face.gradient, line.left()) : 0;
        falls_.remove(cut.where_between(-step - std::max(own_fall, 0.0), grid_->agent_height));
    }
}

}  // namespace navscope
