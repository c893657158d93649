#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/mesh/nav_mesh.h"
#include "tests/support/body_oracle.h"

namespace navscope {

/// A polygon of anyone's mesh.
struct MeasuredPolygon {
    /// As it lies on the ground.
    std::vector<std::array<Vec3, 3>> triangles;
    /// The edges that have no neighbour.
    std::vector<std::array<Vec2, 2>> walls;
};

[[nodiscard]] std::vector<MeasuredPolygon> measured_polygons(const NavMesh& mesh);

struct AccuracySampling {
    std::uint64_t seed = 1;
    /// Points drawn on the level's faces, on the mesh's border and on the mesh.
    int ground_samples = 1000;
    int border_samples = 1000;
    int mesh_samples = 1000;
    /// Offsets are measured up to this far beyond the radius.
    double largest_offset = 0.3;
};

struct AccuracySample {
    Vec3 point{0};
    BodyClearance clearance;
    /// The clearance less the radius: negative where the body does not fit.
    double offset = 0;
};

/// One line for a person who is looking for a fault.
[[nodiscard]] std::string describe(const AccuracySample& sample);

/// Shares are from 0 to 1.
struct BakeAccuracy {
    /// Of the ground where the body fits, the share that is on the mesh.
    double found = 0;
    /// Of the border's length, the shares more than 1 cm too near and more than 2 cm too far.
    double too_near = 0;
    double too_far = 0;
    double median_offset = 0;
    /// Of the mesh's area, the share where the body is more than 1 cm short of fitting.
    double unfit = 0;

    /// Every sample of the border, by rising offset.
    std::vector<AccuracySample> border;
    /// Ground where the body fits and there is no mesh, by falling offset.
    std::vector<AccuracySample> missed;
    /// The samples that `unfit` counts, by rising offset.
    std::vector<AccuracySample> unfit_mesh;
};

/// How far a mesh may be above or below the ground: by its height error, and on stairs by a step more.
[[nodiscard]] double mesh_height_tolerance(const AgentType& agent);

/// Compares a mesh with where the body fits. The oracle removes no islands, so the mesh should have lost none either.
[[nodiscard]] BakeAccuracy measure_accuracy(const BodyOracle& oracle, const std::vector<MeasuredPolygon>& mesh,
                                            const AccuracySampling& sampling);

}  // namespace navscope
