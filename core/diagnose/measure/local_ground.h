#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "core/bake/tile_survey.h"
#include "core/diagnose/measure/feature.h"

namespace navscope {

/// Begins a survey with these faces, which keep their numbers as sources. The parts in `unmarked` count as walkable.
void fill_survey(TileSurvey& survey, const BakeGrid& grid, CellWindow cells, std::span<const LevelFace> faces,
                 const std::set<PartId>& unmarked = {});

/// The edges of the ground around a place, as the bake finds them, and what is at each.
class LocalGround {
public:
    /// Of the ground within `reach` of the box. The agent's radius decides only which cracks are walked over.
    LocalGround(const LevelFaces& level, const Box& box, double reach, const AgentType& agent,
                const std::set<PartId>& unmarked = {});
    LocalGround(const LevelFaces& level, const Vec3& centre, double reach, const AgentType& agent,
                const std::set<PartId>& unmarked = {})
        : LocalGround(level, Box{centre, centre}, reach, agent, unmarked) {}
    LocalGround(const LocalGround&) = delete;
    LocalGround& operator=(const LocalGround&) = delete;
    ~LocalGround() = default;

    /// Whether the face is flat enough or is a step there.
    [[nodiscard]] bool is_ground(const FaceHit& hit);

    // Each `from` is a point on the ground.

    [[nodiscard]] std::optional<Feature> nearest_edge(const Vec3& from, double reach);
    /// The first on the way straight towards another point.
    [[nodiscard]] std::optional<Feature> first_edge(const Vec3& from, Vec2 heading, double length);
    /// `from` is in the opening or at its mouth.
    [[nodiscard]] std::optional<Opening> opening_at(const Vec3& from, double reach);
    /// Each edge within reach, as it is seen from either side that has ground.
    [[nodiscard]] std::vector<Feature> edges_near(const Vec3& from, double reach);

private:
    // These are in the survey's units.

    [[nodiscard]] Vec3 to_survey(const Vec3& point) const;
    /// The edges within reach that belong to the ground around the point, and not to another storey.
    [[nodiscard]] std::vector<GroundLine> edges_around(const Vec3& from, double reach) const;
    [[nodiscard]] std::uint32_t floor_near(const Vec3& point) const;
    /// Of the ground next to `to`, found by walking there over the floors.
    [[nodiscard]] double height_towards(const Vec3& from, Vec2 to) const;
    /// What an agent meets that comes to a point of an edge along `heading`. Nothing when there is no ground that side.
    [[nodiscard]] std::optional<Feature> feature_at(const Vec3& point, Vec2 heading);
    [[nodiscard]] Feature feature_seen_from(const Vec3& from, const Vec3& point);
    /// `ground` is the end of the ground as a drop, and `line` leads on from there.
    [[nodiscard]] Feature what_is_beyond(Feature ground, GroundLine line);
    [[nodiscard]] double top_of_stack(const GroundLine& line);

    BakeGrid grid_;
    std::vector<LevelFace> faces_;
    TileSurvey survey_;
    Section section_;
};

}  // namespace navscope
