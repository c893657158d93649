#include "core/diagnose/measure/section.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <numbers>

#include <glm/trigonometric.hpp>

namespace navscope {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;
constexpr int fan_rays = 32;
/// The bake allows as much on every height.
constexpr double height_slack = 0.002;
/// Faces steeper than 80 degrees are walls, not slopes.
constexpr double wall_normal_y = 0.17;

Vec2 heading_of(double bearing) {
    return {std::cos(bearing), std::sin(bearing)};
}

}  // namespace

SectionWalker::Piece SectionWalker::Piece::clipped(double from, double to) const {
    const auto at = [&](double x) { return Vec2{x, glm::mix(first.y, last.y, (x - first.x) / (last.x - first.x))}; };
    return {first.x < from ? at(from) : first, last.x > to ? at(to) : last, face};
}

/// One walk, in strides far shorter than a cell. Places and heights are those of the pieces, not of the strides.
class SectionWalker::Walk {
public:
    Walk(const SectionWalker& walker, const Vec3& from, Vec2 heading, const Passed& passed)
        : walker_(walker),
          step_(walker.agent_.step_height + height_slack),
          least_normal_y_(std::cos(glm::radians(walker.agent_.max_slope_degrees + 0.05))),
          from_(from),
          heading_(heading),
          passed_(passed),
          foot_(0, from.y) {}

    /// Over the pieces in `here_`, which end at `end`.
    std::optional<Feature> stride(double end) {
        const Piece* ground = find_ground();
        if (ground != nullptr && ground->face->is_not_walkable && walker_.obeys_marks_)
            return feature(Feature::Kind::mark, ground->first, 0, *ground->face);
        if (ground != nullptr) tread(*ground);
        if (std::optional<Feature> stop = look_up(ground != nullptr ? ground->top() : foot_.y)) return stop;
        if (ground != nullptr) return std::nullopt;
        note_steep_ground();
        if (end - foot_.x <= walker_.cell_size_) return std::nullopt;
        if (steep_ != nullptr) return feature(Feature::Kind::slope, foot_, steep_->slope_degrees(), *steep_);
        return feature(Feature::Kind::drop, foot_, 0, under_foot_ != nullptr ? *under_foot_ : LevelFace{});
    }

private:
    [[nodiscard]] Feature feature(Feature::Kind kind, Vec2 place, double value, const LevelFace& face) const {
        return {kind, {from_.x + heading_.x * place.x, place.y, from_.z + heading_.y * place.x}, value, face};
    }
    void pass(Feature::Kind kind, Vec2 place, double value, const LevelFace& face) const {
        if (passed_) passed_(feature(kind, place, value, face));
    }

    [[nodiscard]] const Piece* find_ground() const {
        const Piece* ground = nullptr;
        const auto rank = [](const Piece& piece) {
            return piece.last.y + (piece.face->is_not_walkable ? 1e-3 : 0) + 1e-6 * piece.last.x;
        };
        for (const Piece& piece : walker_.here_) {
            if (piece.face->normal.y < least_normal_y_) continue;
            // A piece may begin within the stride, and the ground rises on the way there.
            const double on_the_way = (piece.first.x - foot_.x) * std::abs(gradient_);
            if (std::abs(piece.first.y - foot_.y) > step_ + on_the_way) continue;
            if (ground == nullptr || rank(piece) > rank(*ground)) ground = &piece;
        }
        return ground;
    }

    void tread(const Piece& ground) {
        const double rise = ground.first.y - foot_.y;
        if (std::abs(rise) > height_slack) {
            pass(Feature::Kind::step, {ground.first.x, std::min(foot_.y, ground.first.y)}, std::abs(rise),
                 rise > 0 || under_foot_ == nullptr ? *ground.face : *under_foot_);
        }
        if (ground.face->normal.y < 1)
            pass(Feature::Kind::slope, ground.first, ground.face->slope_degrees(), *ground.face);
        if (ground.face->is_not_walkable) pass(Feature::Kind::mark, ground.first, 0, *ground.face);
        foot_ = ground.last;
        under_foot_ = ground.face;
        gradient_ = glm::dot(plan(ground.face->normal), heading_) / ground.face->normal.y;
        steep_ = nullptr;
    }

    void note_steep_ground() {
        for (const Piece& piece : walker_.here_) {
            if (steep_ == nullptr && piece.face->normal.y > wall_normal_y && std::abs(piece.first.y - foot_.y) <= step_)
                steep_ = piece.face;
        }
    }

    /// The top of the pieces that stand one on another from this one up.
    [[nodiscard]] double top_of_stack(const Piece& lowest) const {
        double top = lowest.top();
        for (double before = -infinity; top > before;) {
            before = top;
            for (const Piece& piece : walker_.pieces_) {
                const bool is_near =
                    piece.first.x <= lowest.last.x + walker_.cell_size_ && piece.last.x >= lowest.first.x;
                if (is_near && piece.bottom() <= top + height_slack) top = std::max(top, piece.top());
            }
        }
        return top;
    }

    [[nodiscard]] std::optional<Feature> look_up(double ground) const {
        const Piece* bump = nullptr;
        const Piece* above = nullptr;
        for (const Piece& piece : walker_.here_) {
            if (piece.top() > ground + step_) {
                if (above == nullptr || piece.bottom() < above->bottom()) above = &piece;
            } else if (piece.top() > (bump != nullptr ? bump->top() : ground + height_slack)) {
                bump = &piece;
            }
        }
        const double top = bump != nullptr ? bump->top() : ground;
        if (above != nullptr && above->bottom() <= ground + step_) {
            const Vec2 place{above->first.x, ground};
            return above->face->normal.y > wall_normal_y
                       ? feature(Feature::Kind::slope, above->first, above->face->slope_degrees(), *above->face)
                       : feature(Feature::Kind::wall, place, top_of_stack(*above) - ground, *above->face);
        }
        if (above != nullptr) {
            const Vec2 place{above->first.x, top};
            const double headroom = above->bottom() - top;
            if (headroom < walker_.agent_.height - height_slack)
                return feature(Feature::Kind::ceiling, place, headroom, *above->face);
            pass(Feature::Kind::ceiling, place, headroom, *above->face);
        }
        if (bump == nullptr) return std::nullopt;
        if (bump->face->is_not_walkable && walker_.obeys_marks_)
            return feature(Feature::Kind::mark, {bump->first.x, ground}, 0, *bump->face);
        pass(Feature::Kind::step, {bump->first.x, ground}, top - ground, *bump->face);
        return std::nullopt;
    }

    const SectionWalker& walker_;
    double step_;
    double least_normal_y_;
    Vec3 from_;
    Vec2 heading_;
    const Passed& passed_;
    /// The end of the last ground.
    Vec2 foot_;
    const LevelFace* under_foot_ = nullptr;
    double gradient_ = 0;
    /// What has carried on from the last ground, too steep to walk on.
    const LevelFace* steep_ = nullptr;
};

SectionWalker::SectionWalker(const LevelFaces& level, const Vec3& centre, double reach, const AgentType& agent,
                             double cell_size, bool obeys_marks)
    : agent_(agent), cell_size_(cell_size), obeys_marks_(obeys_marks) {
    const double climb =
        reach * std::clamp(std::tan(glm::radians(agent.max_slope_degrees)), 1.0, 6.0) + 2 * agent.step_height;
    faces_ = level.within({centre - Vec3{reach, climb, reach}, centre + Vec3{reach, climb + 2 * agent.height, reach}});
}

void SectionWalker::cut(const Vec3& from, Vec2 heading, double length) {
    pieces_.clear();
    for (const LevelFace& face : faces_) {
        std::array<double, 3> aside{};
        for (std::size_t i = 0; i < 3; ++i) aside[i] = turn(heading, plan(face.corners[i] - from));
        std::array<Vec2, 2> ends{};
        std::size_t count = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const std::size_t next = next_in_ring(i, 3);
            if ((aside[i] < 0) == (aside[next] < 0)) continue;
            const Vec3 point = glm::mix(face.corners[i], face.corners[next], aside[i] / (aside[i] - aside[next]));
            ends[count++] = {glm::dot(heading, plan(point - from)), point.y};
        }
        if (ends[0].x > ends[1].x) std::swap(ends[0], ends[1]);
        if (count == 2 && ends[1].x >= 0 && ends[0].x <= length) pieces_.push_back({ends[0], ends[1], &face});
    }
}

std::optional<Feature> SectionWalker::walk(const Vec3& from, Vec2 heading, double length, const Passed& passed) {
    cut(from, heading, length);
    Walk walk(*this, from, heading, passed);
    const int strides = static_cast<int>(std::clamp(12 * length / cell_size_, 8.0, 160.0));
    for (int i = 0; i < strides; ++i) {
        const double begin = length * i / strides;
        const double end = length * (i + 1) / strides;
        here_.clear();
        for (const Piece& piece : pieces_) {
            if (piece.first.x <= end && piece.last.x >= begin) here_.push_back(piece.clipped(begin, end));
        }
        if (std::optional<Feature> stop = walk.stride(end)) return stop;
    }
    return std::nullopt;
}

/// An even fan, and a ray at each face that is slender enough to stand between two of its rays.
std::vector<double> SectionWalker::bearings(const Vec3& from, double length) const {
    std::vector<double> bearings;
    bearings.reserve(fan_rays);
    // Off the axes, along which so many edges run.
    for (int i = 0; i < fan_rays; ++i) bearings.push_back((i + 0.3) * full_turn / fan_rays);
    std::bitset<128> aimed;
    for (const LevelFace& face : faces_) {
        Box box;
        for (const Vec3& corner : face.corners) box.include(corner - from);
        const Vec2 middle = plan(face.corners[0] + face.corners[1] + face.corners[2]) / 3.0 - plan(from);
        const double distance = glm::length(middle);
        const bool is_in_the_way = box.max.y > agent_.step_height && box.min.y < agent_.height && distance < length;
        if (!is_in_the_way || glm::length(plan(box.size())) > 2 * distance * full_turn / fan_rays) continue;
        const double bearing = std::atan2(middle.y, middle.x);
        const auto slot = static_cast<std::size_t>((bearing / full_turn + 1) * aimed.size()) % aimed.size();
        if (!aimed[slot]) bearings.push_back(bearing);
        aimed[slot] = true;
    }
    return bearings;
}

void SectionWalker::walk_round(const Vec3& from, double length, const Passed& passed) {
    for (const double bearing : bearings(from, length))
        static_cast<void>(walk(from, heading_of(bearing), length, passed));
}

std::optional<Feature> SectionWalker::best_stop(const Vec3& from, double length, const Score& score) {
    std::optional<Feature> best;
    double best_bearing = 0;
    double least = infinity;
    const auto attempt = [&](double bearing) {
        const std::optional<Feature> stop = walk(from, heading_of(bearing), length);
        if (!stop || score(*stop) >= least) return;
        least = score(*stop);
        best = stop;
        best_bearing = bearing;
    };
    for (const double bearing : bearings(from, length)) attempt(bearing);
    for (int halving = 1; best && halving <= 7; ++halving) {
        const double middle = best_bearing;
        const double swing = std::ldexp(full_turn / fan_rays, -halving);
        attempt(middle - swing);
        attempt(middle + swing);
    }
    return best;
}

std::optional<Feature> SectionWalker::nearest_stop(const Vec3& from, double length) {
    return best_stop(from, length, [&](const Feature& stop) { return glm::distance(plan(stop.at), plan(from)); });
}

std::optional<Opening> SectionWalker::opening_at(Vec3 from, double length) {
    const auto facing = [&](const Feature& other) {
        return best_stop(from, length, [&](const Feature& stop) {
            const bool is_across = glm::dot(plan(stop.at - from), plan(other.at - from)) < 0;
            return is_across ? glm::distance(plan(stop.at), plan(other.at)) : infinity;
        });
    };
    std::optional<Opening> narrowest;
    std::optional<Feature> left = nearest_stop(from, length);
    for (int round = 0; round < 3 && left; ++round) {
        const std::optional<Feature> right = facing(*left);
        if (!right) break;
        const Opening opening{*left, *right};
        if (narrowest && opening.width() > narrowest->width() - 1e-4) break;
        narrowest = opening;
        from = (left->at + right->at) / 2.0;
        left = facing(*right);
    }
    return narrowest;
}

}  // namespace navscope
