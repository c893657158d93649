#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/diagnose/measure/level_faces.h"

namespace navscope {

/// Something that an agent meets as it walks over the level's own triangles.
struct Feature {
    enum class Kind : std::uint8_t { wall, drop, step, slope, ceiling, mark };

    Kind kind = Kind::wall;
    /// On the ground, where the agent meets it.
    Vec3 at{0};
    /// The height of a wall, a step or a ceiling in metres, or a slope in degrees.
    double value = 0;
    /// For a drop, the last ground.
    LevelFace face;
};

/// The two sides of the narrowest way through some place.
struct Opening {
    Feature left;
    Feature right;

    [[nodiscard]] double width() const { return glm::distance(plan(left.at), plan(right.at)); }
};

/// Walks straight lines with the bake's rules but without its cells: each line is an upright cut through the triangles.
class SectionWalker {
public:
    using Passed = std::function<void(const Feature&)>;

    /// No walk may leave the circle of `reach` around `centre`. The agent's radius plays no part. It strides over
    /// cracks of less than `cell_size`, as the bake does.
    SectionWalker(const LevelFaces& level, const Vec3& centre, double reach, const AgentType& agent, double cell_size,
                  bool obeys_marks = true);

    /// What stops a walk, if anything. `passed` is called for each step, slope, ceiling and mark that did not.
    [[nodiscard]] std::optional<Feature> walk(const Vec3& from, Vec2 heading, double length, const Passed& passed = {});
    /// Walks in every direction.
    void walk_round(const Vec3& from, double length, const Passed& passed);
    /// The nearest thing that stops a walk in any direction.
    [[nodiscard]] std::optional<Feature> nearest_stop(const Vec3& from, double length);
    /// `from` is in the opening or at its mouth.
    [[nodiscard]] std::optional<Opening> opening_at(Vec3 from, double length);

private:
    /// Where the cut meets a face, as distance along the walk and height. `first` is the nearer end.
    struct Piece {
        Vec2 first{0};
        Vec2 last{0};
        const LevelFace* face = nullptr;

        /// Its ends within a stretch of the walk.
        [[nodiscard]] Piece clipped(double from, double to) const;
        [[nodiscard]] double bottom() const { return std::min(first.y, last.y); }
        [[nodiscard]] double top() const { return std::max(first.y, last.y); }
    };
    class Walk;
    using Score = std::function<double(const Feature&)>;

    void cut(const Vec3& from, Vec2 heading, double length);
    [[nodiscard]] std::vector<double> bearings(const Vec3& from, double length) const;
    [[nodiscard]] std::optional<Feature> best_stop(const Vec3& from, double length, const Score& score);

    std::vector<LevelFace> faces_;
    AgentType agent_;
    double cell_size_;
    bool obeys_marks_;
    std::vector<Piece> pieces_;
    /// The pieces within the stride being taken.
    std::vector<Piece> here_;
};

}  // namespace navscope
