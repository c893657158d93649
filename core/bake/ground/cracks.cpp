#include "core/bake/ground/cracks.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace navscope {
namespace {

/// The faces' fringes close a gap that is narrower than this.
constexpr double narrowest_crack = 1.8 * TileFaces::fringe;
/// A filling reaches this far onto both sides.
constexpr double filling_overlap = 3;
/// Sides that are within 2 cm in height are level, and either may be taken for the lower.
constexpr double level_sides = 0.02 * grid_units_per_metre;
/// Sides that part by more than 30 degrees are the corner of a hole.
constexpr double most_crack_spread = 0.58;

Vec3 in_units(const GridVertex& vertex) {
    return {vertex.x, vertex.y, vertex.z};
}

}  // namespace

void CrackFiller::fill(const BakeGrid& grid, TileFaces& faces) {
    grid_ = &grid;
    faces_ = &faces;
    fillings_.clear();
    for (std::uint32_t index = 0; index < faces.size(); ++index) {
        const TileFace& face = faces[index];
        if (!face.is_plain_ground() || face.is_clutter) continue;
        const std::array<std::uint32_t, 3> mates = faces.mates(index);
        for (std::size_t i = 0; i < 3; ++i) {
            if (mates[i] != no_index && faces[mates[i]].is_plain_ground()) continue;
            look_across(GroundLine::between(in_units(face.corners[i]), in_units(face.corners[next_in_ring(i, 3)])),
                        index, most_crack_spread);
        }
    }
    if (fillings_.empty()) return;
    add_fillings();

    // Where cracks meet, the ends of their fillings are left around a small hole.
    first_fillings_.swap(fillings_);
    fillings_.clear();
    for (const auto& [corners, face] : first_fillings_) {
        look_across(GroundLine::between(in_units(corners[2]), in_units(corners[1])), face, infinity);
        look_across(GroundLine::between(in_units(corners[0]), in_units(corners[3])), face, infinity);
    }
    if (!fillings_.empty()) add_fillings();
}

void CrackFiller::add_fillings() {
    for (const auto& [corners, face] : fillings_) faces_->add_ground(corners, face);
    faces_->index();
}

/// Those with no ground directly beyond them that is `lowest` above them or higher.
void CrackFiller::find_open_parts(const GroundLine& edge, double lowest) {
    const Section::Extent beyond{-narrowest_crack, -narrowest_crack + 0.1, lowest, 1.0 * grid_->agent_height};
    section_.take(*faces_, edge, beyond, TileFaces::Among::plain_ground);
    open_.reset({0, edge.length});
    for (std::size_t i = 0; i < section_.size(); ++i) open_.remove(section_.where_within(i, beyond));
}

void CrackFiller::find_far_sides(const GroundLine& edge, double most_spread) {
    const double width = grid_->crack_width;
    const Vec2 right = -edge.left();
    section_.take(*faces_, edge, {-width, -narrowest_crack - TileFaces::fringe, -level_sides, 1.0 * grid_->step_height},
                  TileFaces::Among::plain_ground);
    far_sides_.clear();
    for (std::size_t number = 0; number < section_.size(); ++number) {
        const TileFace& other = (*faces_)[section_.face(number)];
        for (std::size_t i = 0; i < 3; ++i) {
            const std::uint32_t mate = faces_->mates(section_.face(number))[i];
            if (mate != no_index && (*faces_)[mate].is_plain_ground()) continue;
            // The far side runs the other way.
            const GridVertex& from = other.corners[next_in_ring(i, 3)];
            const GridVertex& to = other.corners[i];
            const Vec2 offset = from.point().units() - edge.start;
            const Vec2 along = to.point().units() - from.point().units();
            const double run = glm::dot(along, edge.direction);
            if (run < 1 || std::abs(glm::dot(along, right)) > most_spread * run) continue;
            const double first = glm::dot(offset, edge.direction);
            const double spread = glm::dot(along, right) / run;
            const double gap = glm::dot(offset, right) - spread * first;
            const double climb = (to.y - from.y) / run - edge.slope;
            const double above = from.y - edge.height_at(first) - climb * first;
            const Stretch facing = Stretch{first, first + run}
                                       .within({0, edge.length})
                                       .where_between(gap, spread, 0, width)
                                       .where_between(above, climb, -level_sides, grid_->step_height);
            if (facing.empty()) continue;
            far_sides_.push_back(
                {facing, gap, spread, std::max({above + climb * facing.from, above + climb * facing.to, 0.0})});
        }
    }
    std::ranges::sort(far_sides_, {}, [](const FarSide& side) {
        return std::tuple(side.gap_at((side.stretch.from + side.stretch.to) / 2), side.stretch.from, side.stretch.to,
                          side.spread, side.rise);
    });
}

void CrackFiller::look_across(const GroundLine& whole_edge, std::uint32_t face, double most_spread) {
    const auto beyond = static_cast<std::int32_t>(2 * grid_->crack_width);
    const GridBox& reach = faces_->reach();
    const Stretch in_reach = whole_edge.within(
        {{reach.low.x - beyond, 0, reach.low.z - beyond}, {reach.high.x + beyond, 0, reach.high.z + beyond}});
    if (in_reach.empty()) return;
    const GroundLine edge = whole_edge.part(in_reach);
    find_far_sides(edge, most_spread);

    double known_rise = -infinity;
    filled_.clear();
    // Each part of the edge is joined to the nearest side.
    for (const FarSide& side : far_sides_) {
        // A groove with a floor that is within a step of both sides needs no filling.
        if (std::exchange(known_rise, side.rise) != side.rise)
            find_open_parts(edge, std::min(side.rise - grid_->step_height, -level_sides));
        for (const Stretch part : filled_) open_.remove(part);
        const auto corner = [&](double along, double across) {
            const Vec2 place = edge.place(along) - edge.left() * across;
            return nearest_grid_vertex(place, edge.height_at(along));
        };
        for (const Stretch open : open_) {
            const auto [from, to] = open.within(side.stretch);
            if (to - from < TileFaces::fringe) continue;
            fillings_.push_back(
                {{corner(from, -filling_overlap), corner(to, -filling_overlap),
                  corner(to, side.gap_at(to) + filling_overlap), corner(from, side.gap_at(from) + filling_overlap)},
                 face});
            filled_.push_back({from, to});
        }
    }
}

}  // namespace navscope
