#pragma once

#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "core/bake/tile_survey.h"
#include "core/diagnose/context.h"

namespace navscope {

/// What a small trial bake is run with.
struct TrialSettings {
    AgentType agent;
    double cell_size = 0;
    /// Parts that are taken to be walkable although they are marked otherwise.
    std::set<PartId> unmarked;
};

/// Bakes the cells around a short way, as often as it takes to find what opens it. The cells are those of a full bake
/// with the same settings, but only as far as erosion: no later stage joins or separates them.
class LocalBake {
public:
    /// `way` runs from a point of the mesh to another.
    LocalBake(const DiagnosisContext& context, std::span<const Vec3> way);

    /// Whether the two ends are joined.
    [[nodiscard]] bool passes(const TrialSettings& trial_settings);
    /// After a trial that passed: the centres of the cells from one end to the other.
    [[nodiscard]] std::vector<Vec3> passage() const;
    /// After a trial that failed: the first of these points that it did not reach.
    [[nodiscard]] Vec3 first_unreached(std::span<const Vec3> points) const;

    [[nodiscard]] std::set<PartId> not_walkable_parts() const;

private:
    /// The nearest that erosion kept, within this many metres seen from above; else `no_index`. One where the body fits
    /// at the centre of the cell comes first.
    [[nodiscard]] std::uint32_t floor_near(const Vec3& point, double reach) const;

    Vec3 from_;
    Vec3 to_;
    Box bounds_;
    double end_reach_;
    double height_reach_;
    BakeSettings settings_;
    std::vector<LevelFace> faces_;

    /// Of the last trial.
    std::unique_ptr<BakeGrid> grid_;
    TileSurvey survey_;
    /// By floor: the one that the flood came from, or `no_index`.
    std::vector<std::uint32_t> came_from_;
    std::uint32_t arrived_at_ = no_index;
};

/// The polygons of the one tile that holds the point, on the floors near it, with no island left out.
[[nodiscard]] NavMesh bake_tile_at(const DiagnosisContext& context, const Vec3& point);

}  // namespace navscope
