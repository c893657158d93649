#include "tests/support/body_walk.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace navscope {
namespace body_oracle {
namespace {

/// A walk looks this far before and after each place where a face begins or ends.
constexpr double nudge = 2e-5;

double crack_width(const BodyOracle& level) {
    return std::clamp(level.agent().radius, 0.02, 0.1);
}

double least_tread(const BodyOracle& level) {
    return 0.5 * crack_width(level);
}

Vec2 direction_at(double angle) {
    return {std::cos(angle), std::sin(angle)};
}

Vec3 at_height(Vec2 point, double y) {
    return {point.x, y, point.y};
}

/// The line in which a section's plane meets a face.
struct Cut {
    struct End {
        double along = 0;
        double y = 0;
        /// The direction of the face's edge there.
        Vec2 edge{0};
    };

    End first;
    End last;
    const Face* face = nullptr;

    [[nodiscard]] bool covers(double along) const {
        return first.along - nudge / 4 <= along && along <= last.along + nudge / 4;
    }
    [[nodiscard]] double y_at(double along) const {
        if (along <= first.along) return first.y;
        if (along >= last.along) return last.y;
        return std::lerp(first.y, last.y, (along - first.along) / (last.along - first.along));
    }
};

/// The faces in the vertical plane through a ray, as far as `length`.
class Section {
public:
    Section(const BodyOracle& level, const Vec3& origin, Vec2 direction, double length)
        : origin_(plan(origin)), direction_(direction), length_(length) {
        // No walk climbs or descends more than a step on each tread, besides the slope.
        const double slope = std::tan(std::min(level.agent().max_slope_degrees, 89.0) * full_turn / 360);
        const double climb = length * slope + highest_step(level) * (2 + length / least_tread(level));
        Box box = Box::around(origin, nudge);
        box.include(Box::around(at_height(place(length), origin.y), nudge));
        box.min.y -= climb;
        box.max.y += climb + level.agent().height;
        level.for_each_face_in(box, [&](const Face& face) { add_cut(face); });
    }

    [[nodiscard]] const std::vector<Cut>& cuts() const { return cuts_; }
    [[nodiscard]] Vec2 direction() const { return direction_; }
    [[nodiscard]] Vec2 place(double along) const { return origin_ + direction_ * along; }

    /// The highest face that may be ground, up to the height `ceiling`.
    [[nodiscard]] const Cut* top(double along, double ceiling) const {
        const Cut* best = nullptr;
        for (const Cut& cut : cuts_) {
            if (!cut.face->may_be_ground() || !cut.covers(along) || cut.y_at(along) > ceiling) continue;
            if (best == nullptr || cut.y_at(along) > best->y_at(along)) best = &cut;
        }
        return best;
    }

    /// The first place after `along` where a face that may be ground begins, ends or passes through `ground`.
    [[nodiscard]] double next_change(double along, const Cut* ground) const {
        double next = infinity;
        const auto consider = [&](double change) {
            if (change > along) next = std::min(next, change);
        };
        for (const Cut& cut : cuts_) {
            if (!cut.face->may_be_ground()) continue;
            consider(cut.first.along);
            consider(cut.last.along);
            if (ground == nullptr) continue;
            const double from = std::max(cut.first.along, ground->first.along);
            const double to = std::min(cut.last.along, ground->last.along);
            const double before = cut.y_at(from) - ground->y_at(from);
            const double after = cut.y_at(to) - ground->y_at(to);
            if (from < to && before * after < 0) consider(std::lerp(from, to, before / (before - after)));
        }
        return next;
    }

private:
    void add_cut(const Face& face) {
        std::array<Cut::End, 2> ends;
        std::size_t count = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            Vec3 from = face.corners[i];
            Vec3 to = face.corners[(i + 1) % 3];
            double left = turn(direction_, plan(from) - origin_);
            double right = turn(direction_, plan(to) - origin_);
            if ((left > 0) == (right > 0)) continue;
            if (right > 0) {
                std::swap(from, to);
                std::swap(left, right);
            }
            const Vec3 point = from + (to - from) * (left / (left - right));
            ends[count++] = {glm::dot(plan(point) - origin_, direction_), point.y, plan(to - from)};
        }
        if (count < 2) return;
        if (ends[0].along > ends[1].along) std::swap(ends[0], ends[1]);
        if (ends[1].along >= -nudge && ends[0].along <= length_ + nudge) cuts_.push_back({ends[0], ends[1], &face});
    }

    Vec2 origin_;
    Vec2 direction_;
    double length_;
    std::vector<Cut> cuts_;
};

/// What is in the body's way between two places of a section, where the ground is between two heights.
Obstruction obstruction(const BodyOracle& level, const Section& section, double from, double to, double low,
                        double high) {
    Obstruction found;
    for (const Cut& cut : section.cuts()) {
        if (cut.last.along < from || cut.first.along > to) continue;
        const double start = from <= cut.first.along ? cut.first.y : cut.y_at(from);
        const double end = to >= cut.last.along ? cut.last.y : cut.y_at(to);
        const double bottom = std::min(start, end);
        const double top = std::max(start, end);
        if (bottom >= high + headroom(level)) continue;
        // A marked face that lies flush with the ground blocks. The side of one that ends there does not.
        const double flush = cut.face->facing == Facing::vertical_or_down ? height_allowance : -height_allowance;
        if (cut.face->marked && top > low + flush) return {WalkStop::not_walkable, cut.face};
        if (top <= low + highest_step(level)) continue;
        if (bottom <= high + highest_step(level)) return {WalkStop::wall, cut.face};
        found = {WalkStop::ceiling, cut.face};
    }
    return found;
}

struct FallLine {
    double rise = 0;
    double run = 0;
    bool ends_on_walkable = false;
    bool ends_in_drop = false;
};

/// Follows the surface from a point of a steep face, up when `sign` is 1 and down when it is -1.
FallLine follow_fall_line(const BodyOracle& level, const Vec3& point, Vec2 downhill, double sign) {
    const double length = 2 * highest_step(level) + least_tread(level);
    const Section section(level, point, downhill * -sign, length);
    FallLine line;
    double y = point.y;
    for (double along = 0; along < length && line.rise <= highest_step(level);) {
        const Cut* cut = section.top(along + nudge, y + highest_step(level));
        line.ends_in_drop = !line.ends_on_walkable && (cut == nullptr || cut->y_at(along) < y - highest_step(level));
        if (cut == nullptr) break;
        const bool walkable = cut->face->facing == Facing::walkable;
        const double jump = (cut->y_at(along) - y) * sign;
        if (std::abs(jump) > highest_step(level)) break;
        line.ends_on_walkable |= walkable && (sign < 0 || jump >= -height_allowance);
        if (jump < -height_allowance) break;
        if (jump > height_allowance) line = {(cut->y_at(along) - point.y) * sign, along, walkable};
        const double end = std::min({section.next_change(along + nudge, cut), cut->last.along, length});
        y = cut->y_at(end);
        if (walkable) {
            if (end - line.run >= least_tread(level)) break;
        } else {
            const double rise = (y - cut->y_at(along)) * sign;
            if (rise <= 0.1 * (end - along)) break;
            line = {(y - point.y) * sign, end, false};
        }
        along = end;
    }
    return line;
}

double longest_step_run(const BodyOracle& level) {
    return highest_step(level) / std::clamp(std::tan(level.agent().max_slope_degrees * full_turn / 360), 0.5, 1.0);
}

/// Whether a face that may be ground is ground at this place, headroom aside.
bool supports(const BodyOracle& level, const Section& section, const Cut& cut, double along) {
    if (cut.face->facing == Facing::walkable) return true;
    const Vec3 point = at_height(section.place(along), cut.y_at(along));
    const Vec2 downhill = glm::normalize(plan(cut.face->normal));
    const FallLine up = follow_fall_line(level, point, downhill, 1);
    if (up.rise > highest_step(level)) return false;
    const FallLine down = follow_fall_line(level, point, downhill, -1);
    const double rise = down.rise + (up.ends_on_walkable ? up.rise : std::max(up.rise, cut.face->box.max.y - point.y));
    if (rise > highest_step(level) || up.run + down.run > longest_step_run(level) || down.ends_in_drop) return false;
    return up.ends_on_walkable || down.ends_on_walkable || std::ranges::any_of(section.cuts(), [&](const Cut& other) {
               const double depth = point.y - other.y_at(along);
               return other.face->facing == Facing::walkable && !other.face->marked && other.covers(along) &&
                      depth >= 0 && depth <= highest_step(level);
           });
}

bool is_ground(const BodyOracle& level, const Section& section, const Cut& cut, double along) {
    const double y = cut.y_at(along);
    return obstruction(level, section, along, along, y, y).stop == WalkStop::none &&
           supports(level, section, cut, along);
}

/// Looks round a point for the sides of a crack, between two heights.
class CrackFinder {
public:
    CrackFinder(const BodyOracle& level, Vec2 point, double low, double high)
        : level_(level), point_(point), low_(low), high_(high), width_(crack_width(level)) {}

    /// The height of the crack's lower side, if the point is in a crack.
    [[nodiscard]] std::optional<double> height() const {
        const std::optional<Vec2> nearest = direction_to_nearest_side();
        if (!nearest) return std::nullopt;
        if (const std::optional<double> y = across(*nearest)) return y;
        // Where cracks meet, the shortest way across is slanted. So it is in the corner of a hole, which is no crack.
        if (opens_wide()) return std::nullopt;
        for (int i = 0; i < directions; ++i) {
            if (const std::optional<double> y = across(direction_at(full_turn / 2 * i / directions))) return y;
        }
        return std::nullopt;
    }

private:
    static constexpr int directions = 16;

    struct Side {
        double distance = infinity;
        double y = 0;
    };

    [[nodiscard]] std::optional<Vec2> direction_to_nearest_side() const {
        std::optional<Vec2> direction;
        double least = width_;
        const Box box{at_height(point_ - width_, low_), at_height(point_ + width_, high_)};
        level_.for_each_face_in(box, [&](const Face& face) {
            for (std::size_t i = 0; i < 3 && face.may_be_ground(); ++i) {
                const Vec3& from = face.corners[i];
                const Vec3& to = face.corners[(i + 1) % 3];
                const Vec3 nearest = glm::mix(from, to, nearest_fraction(plan(from), plan(to), point_));
                const double distance = glm::distance(plan(nearest), point_);
                if (nearest.y < low_ || nearest.y > high_ || distance >= least || distance == 0) continue;
                least = distance;
                direction = (plan(nearest) - point_) / distance;
            }
        });
        return direction;
    }

    [[nodiscard]] Side side_towards(Vec2 direction, double length) const {
        const Section section(level_, at_height(point_, high_), direction, length);
        Side side;
        for (const Cut& cut : section.cuts()) {
            const double along = cut.first.along + nudge;
            if (!cut.face->may_be_ground() || along < 0 || cut.first.along >= side.distance) continue;
            const Cut* top = section.top(along, high_);
            if (top == nullptr || top->y_at(along) < low_ || !is_ground(level_, section, *top, along)) continue;
            side = {cut.first.along, top->y_at(along)};
        }
        return side;
    }

    [[nodiscard]] std::optional<double> across(Vec2 direction) const {
        const Side ahead = side_towards(-direction, width_);
        if (ahead.distance >= width_) return std::nullopt;
        const Side behind = side_towards(direction, width_);
        if (ahead.distance + behind.distance >= width_ - nudge) return std::nullopt;
        if (std::abs(ahead.y - behind.y) > highest_step(level_)) return std::nullopt;
        return std::min(ahead.y, behind.y);
    }

    /// Whether there is no side within two widths in nearly a quarter of all directions.
    [[nodiscard]] bool opens_wide() const {
        int open = 0;
        for (int i = 0; i < directions + 2 && open < 3; ++i) {
            const Side side = side_towards(direction_at(full_turn * i / directions), 2 * width_);
            open = side.distance == infinity ? open + 1 : 0;
        }
        return open == 3;
    }

    const BodyOracle& level_;
    Vec2 point_;
    double low_;
    double high_;
    double width_;
};

struct Footing {
    double along = 0;
    double y = 0;
    /// Null over a crack.
    const Cut* cut = nullptr;
};

/// A straight walk, one stride at a time.
class Walk {
public:
    Walk(const BodyOracle& level, const Vec3& start, Vec2 direction, double length)
        : level_(level), section_(level, start, direction, length), length_(length) {
        const Cut* cut = section_.top(0, start.y + height_allowance);
        here_ = {0, start.y, cut != nullptr && cut->y_at(0) >= start.y - height_allowance ? cut : nullptr};
    }
    Walk(const Walk&) = delete;
    Walk& operator=(const Walk&) = delete;

    /// False at the end of the walk. A stride that fails is halved until it is too short to matter.
    bool stride() {
        if (here_.along >= length_) return false;
        const bool is_plain = here_.cut != nullptr && here_.cut->face->facing == Facing::walkable;
        const double change = section_.next_change(here_.along, here_.cut);
        const double limit = change - here_.along > 2 * nudge ? change - nudge : change + nudge;
        double length = std::min({is_plain ? 0.1 : 0.01, limit - here_.along, length_ + nudge - here_.along});
        while (true) {
            stopped_by_ = move_to(here_.along + length);
            if (stopped_by_.stop == WalkStop::none) return true;
            if (length < 10 * nudge) return false;
            length /= 2;
        }
    }

    /// The height that the last stride gained by changing from one surface to another.
    [[nodiscard]] double jump() const {
        const double rise = here_.y - (before_.cut != nullptr ? before_.cut->y_at(here_.along) : before_.y);
        return std::abs(rise) > height_allowance ? rise : 0;
    }

    /// Onwards, and square to the edge of the higher side of that jump.
    [[nodiscard]] Vec2 across_jump() const {
        const Cut* higher = jump() > 0 ? here_.cut : before_.cut;
        if (higher == nullptr) return section_.direction();
        const Vec2 edge = glm::normalize(jump() > 0 ? higher->first.edge : higher->last.edge);
        const Vec2 square{edge.y, -edge.x};
        return glm::dot(square, section_.direction()) > 0 ? square : -square;
    }

    [[nodiscard]] double distance() const { return here_.along; }
    [[nodiscard]] Vec3 position() const { return at_height(section_.place(here_.along), here_.y); }
    [[nodiscard]] Obstruction stopped_by() const { return stopped_by_; }

private:
    Obstruction move_to(double along) {
        const double step = highest_step(level_);
        Footing next{along, -infinity, section_.top(along, here_.y + step)};
        if (next.cut != nullptr) next.y = next.cut->y_at(along);
        const bool is_supported =
            next.cut != nullptr && next.y >= here_.y - step && supports(level_, section_, *next.cut, along);
        bool is_crack = false;
        const bool sinks = next.cut == nullptr || (next.cut != here_.cut && next.y < here_.y - height_allowance);
        if (sinks || !is_supported) {
            const double low = std::max(here_.y - step, next.y + height_allowance);
            if (const auto y = CrackFinder(level_, section_.place(along), low, here_.y + step).height()) {
                next = {along, *y, nullptr};
                is_crack = true;
            }
        }
        const double y = is_supported || is_crack ? next.y : here_.y;
        const Obstruction found =
            obstruction(level_, section_, here_.along, along, std::min(here_.y, y), std::max(here_.y, y));
        if (found.stop != WalkStop::none) return found;
        if (!is_supported && !is_crack) {
            if (next.y >= here_.y - step) return {WalkStop::steep, next.cut->face};
            return {WalkStop::drop, here_.cut != nullptr ? here_.cut->face : nullptr};
        }
        before_ = std::exchange(here_, next);
        return {};
    }

    const BodyOracle& level_;
    Section section_;
    double length_;
    Footing before_;
    Footing here_;
    Obstruction stopped_by_;
};

/// Whether the ground is more than a step lower than the top of the jump that a walk has just made, at the least depth
/// of a tread from it.
bool risers_add_up(const BodyOracle& level, const Walk& walk) {
    const double tread = least_tread(level);
    const Vec2 downwards = walk.across_jump() * (walk.jump() > 0 ? -1.0 : 1.0);
    const double top = walk.position().y - std::min(walk.jump(), 0.0);
    const Section section(level, walk.position(), downwards, tread);
    const bool is_caught = std::ranges::any_of(section.cuts(), [&](const Cut& cut) {
        const Vec3& normal = cut.face->normal;
        const double own_fall = cut.face->facing == Facing::walkable ? glm::dot(plan(normal), downwards) / normal.y : 0;
        const double height = cut.y_at(tread) + tread * std::max(own_fall, 0.0);
        return cut.covers(tread) && height >= top - highest_step(level) && height < top + headroom(level);
    });
    return !is_caught &&
           !CrackFinder(level, section.place(tread), top - highest_step(level), top + highest_step(level)).height();
}

}  // namespace

WalkedRay walk_ray(const BodyOracle& level, const Vec3& start, double angle, double length) {
    Walk walk(level, start, direction_at(angle), length);
    while (walk.stride()) {
        if (walk.jump() != 0 && risers_add_up(level, walk))
            return {angle, walk.distance(), walk.position(), {WalkStop::shallow_ledge}};
    }
    return {angle, std::min(walk.distance(), length), walk.position(), walk.stopped_by()};
}

}  // namespace body_oracle

std::optional<Vec3> BodyOracle::ground_near(const Vec3& point, double height_tolerance) const {
    using namespace body_oracle;  // NOLINT(google-build-using-namespace): this file's own names.
    const Section section(*this, point, direction_at(1), nudge);
    const Cut* top = section.top(0, point.y + height_tolerance);
    const double y = top != nullptr ? top->y_at(0) : -infinity;
    const double low = std::max(point.y - height_tolerance, y + height_allowance);
    const std::optional<double> crack = CrackFinder(*this, plan(point), low, point.y + height_tolerance).height();
    if (crack && obstruction(*this, section, 0, 0, *crack, *crack).stop == WalkStop::none)
        return at_height(plan(point), *crack);
    if (y < point.y - height_tolerance || !is_ground(*this, section, *top, 0)) return std::nullopt;
    // A face less than a step above this one would be the ground in its place.
    if (section.top(0, y + highest_step(*this))->y_at(0) > y + height_allowance) return std::nullopt;
    return at_height(plan(point), y);
}

}  // namespace navscope
