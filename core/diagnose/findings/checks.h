// The checks that `find_faults` runs. Each adds what it finds, with fixes to try, and none knows of the others.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/diagnose/context.h"
#include "core/diagnose/finding.h"
#include "core/project/level_scale.h"

namespace navscope {

struct CheckInput {
    const DiagnosisContext& context;
    /// How far the end of a path may be from the mesh, in metres.
    double snap;
    Executor& executor;
    Progress* progress;

    [[nodiscard]] CheckInput on(const DiagnosisContext& other) const { return {other, snap, executor, progress}; }
    [[nodiscard]] bool is_cancelled() const { return progress != nullptr && progress->cancelled; }
    [[nodiscard]] Result<DiagnosisContext> trial(const Fix& fix) const {
        return with_fix(context, fix, executor, progress);
    }
};

using Findings = std::vector<Finding>;

/// Of an `island_cut_off`.
inline constexpr std::string_view roof_variety = "roof";

/// An empty mesh, faces that point down, units and the up axis.
void check_import(const CheckInput& input, Findings& findings);
/// What may fix one of those. It takes several trial bakes to choose a scale.
[[nodiscard]] std::vector<Fix> import_proposals(const CheckInput& input, const Finding& finding);
void check_sky_box(const CheckInput& input, Findings& findings);
void check_outliers(const CheckInput& input, Findings& findings);
void check_flipped_floors(const CheckInput& input, Findings& findings);

void check_mesh_against_level(const CheckInput& input, Findings& findings);
/// What the level's files refer to, and could not be read.
void check_unread_parts(const CheckInput& input, Findings& findings);
void check_settings_fit(const CheckInput& input, Findings& findings);

void check_islands(const CheckInput& input, Findings& findings);
void check_holes(const CheckInput& input, Findings& findings);
void check_openings(const CheckInput& input, Findings& findings);
void check_overlaps(const CheckInput& input, Findings& findings);

void check_links(const CheckInput& input, Findings& findings);
void check_project_text(const CheckInput& input, Findings& findings);
void check_carving(const CheckInput& input, Findings& findings);

/// Routes that fail, and agents that have no path.
void check_paths(const CheckInput& input, Findings& findings);
void check_detours(const CheckInput& input, Findings& findings);
/// Runs the agents for a while.
void check_walking(const CheckInput& input, Findings& findings);

// What several of them share.

void add_stage_findings(const BakeRequest& request, const Baked& baked, Findings& findings);
/// It is not usable, and not because the query's flags exclude it.
[[nodiscard]] bool is_faulty_link(const PlacedLink& placed);
[[nodiscard]] Finding loose_link_finding(const PlacedLink& placed, const Culprit& link);
[[nodiscard]] bool is_inside_out(const StageTotals& totals);

/// Where the spawns are on the mesh or, without any, a point on the island with the most walls. Empty only when the
/// mesh is.
[[nodiscard]] std::vector<MeshPoint> starts_of(const DiagnosisContext& context);
/// By island.
[[nodiscard]] std::vector<bool> islands_reached(const NavMesh& mesh, std::span<const MeshPoint> starts);
/// The agent types that the level is for. A game that has meshes for some types has no use for the others.
[[nodiscard]] std::vector<std::size_t> types_in_use(const DiagnosisContext& context);

/// The names of the level's objects that are low, are made of small faces, have no rule, and have no mesh on them.
[[nodiscard]] std::vector<std::string> clutter_in(const DiagnosisContext& context);
[[nodiscard]] PutRule ignore_rule(const std::string& name);

/// The point moved a little inward from the mesh's edge, and rounded to the millimetre.
[[nodiscard]] Vec3 point_inside_mesh(const DiagnosisContext& context, const MeshPoint& nearest);

}  // namespace navscope
