#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/diagnose/engine/cell_causes.h"
#include "core/diagnose/finding.h"
#include "core/diagnose/measure/ground_overlap.h"

namespace navscope {

/// An engine's or the game's mesh beside where the body fits. Both are taken without their obstacles.
struct MeshComparison {
    struct Piece {
        PolygonId polygon;
        PlanRing ring;
    };

    struct Opening {
        Cause cause;
        /// Of the smaller of the two islands that it separates; 0 when there is a long way round, or one by links.
        double area_cut_off = 0;
        RouteEnds ends;
        ShutOpening way;
    };

    std::shared_ptr<const NavMesh> tested;
    std::shared_ptr<const NavMesh> exact;
    /// Of `exact`: where the body fits and there is no mesh.
    std::vector<Piece> lost;
    /// Of `tested`: mesh where the body does not fit.
    std::vector<Piece> unfit;
    /// In square metres, seen from above.
    double lost_area = 0;
    double unfit_area = 0;
    /// The two meshes have the same ground where their heights are within this many metres.
    double height_reach = 0;
    /// Those that cut off the most come first. There are at most `most_openings`.
    std::vector<Opening> shut;

    static constexpr std::size_t most_openings = 200;
};

/// Appends the ground of `own` that `other` lacks within `reach` in height. Returns its area.
double add_pieces_not_in(const NavMesh& own, const NavMesh& other, double reach,
                         std::vector<MeshComparison::Piece>& pieces);

/// The context `is_judged`. Fails when our own bake does, and for a tilted mesh.
[[nodiscard]] Result<MeshComparison> compare_with_level(const DiagnosisContext& context, Executor& executor,
                                                        Progress* progress = nullptr);

/// The part of a piece of mesh that lies in one square of a lattice.
struct MeshSample {
    PolygonId polygon;
    PlanRing ring;
    /// Its middle, on the mesh.
    Vec3 at{0};
    double area = 0;
};

/// Cuts pieces into samples of half the agent's radius, or larger ones where there would be over 200,000.
struct MeshSamples {
    MeshSamples(const NavMesh& mesh, std::span<const MeshComparison::Piece> pieces, const AgentType& agent);
    /// Of the whole mesh.
    MeshSamples(const NavMesh& mesh, const AgentType& agent);

    /// The samples that are chosen, by their numbers, in groups that touch.
    [[nodiscard]] std::vector<std::vector<std::uint32_t>> patches(std::span<const std::uint32_t> chosen) const;

    std::vector<MeshSample> all;
    double spacing = 0;
    /// Samples that differ in height by more than this are on different floors.
    double floor_gap = 0;
};

/// The share of the mesh's area that has the level's ground within a step's height: the agent's, or the one
/// that the mesh was baked for if that is higher.
[[nodiscard]] double share_on_level(const DiagnosisContext& context);

}  // namespace navscope
