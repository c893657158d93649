// An engine's or the game's mesh, judged against the level.

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include "core/diagnose/engine/mesh_comparison.h"
#include "core/diagnose/explain/explain_point.h"
#include "core/diagnose/explain/fix_trials.h"
#include "core/diagnose/findings/checks.h"
#include "core/diagnose/measure/body_sweep.h"
#include "core/mesh/locate.h"

namespace navscope {
namespace {

/// In square heights of the agent. A smaller patch of missing or floating mesh is not reported.
constexpr double least_patch = 0.5;
/// An opening matters when it cuts off this share of the mesh.
constexpr double large_share_of_mesh = 0.05;

class MeshJudge {
public:
    MeshJudge(const DiagnosisContext& context, const MeshComparison& comparison, const DiagnosisContext* fresh,
              Findings& findings)
        : context_(context),
          fresh_(fresh),
          agent_(context.agent()),
          comparison_(comparison),
          mesh_(*comparison.tested),
          findings_(findings),
          lift_(2 * context.effective().cell_height),
          least_area_(least_patch * agent_.height * agent_.height) {
        if (fresh == nullptr) return;
        const NavMesh& mesh = *fresh->baked.mesh;
        is_fresh_island_real_.resize(mesh.island_count());
        mesh.for_each_polygon([&](PolygonId polygon) {
            if (context.polygon_at(*comparison.exact, mesh.centre(polygon)))
                is_fresh_island_real_[mesh.island(polygon)] = true;
        });
    }

    void find_walls() {
        const MeshSamples samples(mesh_, comparison_.unfit, agent_);
        const std::vector<bool> is_real = islands_with_ground(mesh_, comparison_.unfit);
        std::vector<std::uint32_t> chosen;
        std::vector<std::optional<PartId>> walls(samples.all.size());
        for (std::uint32_t i = 0; i < walls.size(); ++i) {
            if (is_real[mesh_.island(samples.all[i].polygon)]) walls[i] = wall_over(samples.all[i]);
            if (walls[i]) chosen.push_back(i);
        }
        for (const std::vector<std::uint32_t>& patch : samples.patches(chosen)) {
            const auto [middle, area] = middle_and_area(samples, patch);
            const MeshSample& sample = samples.all[middle];
            Culprit culprit = context_.culprit(walls[middle].value_or(PartId{}));
            culprit.is_in_the_way = true;
            const bool is_deep =
                std::ranges::any_of(patch, [&](std::uint32_t i) { return is_well_within_mesh(samples.all[i]); });
            add({.kind = "mesh_in_wall",
                 .severity = is_deep && share_in_fresh_bake(samples, patch, lift_).value_or(0) < 0.5 ? Severity::error
                                                                                                     : Severity::note,
                 .message = fmt::format("The mesh {} {}, so agents walk into it.",
                                        is_deep ? "runs through" : "cuts a corner of",
                                        culprit.name_or("the level's geometry")),
                 .at = sample.at,
                 .culprit = culprit,
                 .measured = area,
                 .weight = area});
        }
    }

    void find_floating_mesh() {
        const MeshSamples samples(mesh_, agent_);
        const double usual = std::max(agent_.step_height, lift_) + 0.05;
        const double farthest = 2 * agent_.height;
        std::vector<std::uint32_t> chosen;
        for (std::uint32_t i = 0; i < samples.all.size(); ++i) {
            if (!context_.faces.ground_near(samples.all[i].at, usual)) chosen.push_back(i);
        }
        for (const std::vector<std::uint32_t>& patch : samples.patches(chosen)) {
            const auto [middle, area] = middle_and_area(samples, patch);
            if (area < least_area_) continue;
            const Vec3& at = samples.all[middle].at;
            const std::optional<FaceHit> ground = context_.faces.ground_near(at, farthest);
            const Culprit culprit = ground ? context_.culprit(ground->face.part) : Culprit{};
            const std::string where =
                ground ? fmt::format("is {} {} {}", in_metres(ground->distance),
                                     at.y > ground->point.y ? "above" : "under", culprit.name_or("the ground"))
                       : "has no ground under it";
            // A coarse detail mesh meets the ground again within a few samples.
            const double sampled = 2 * context_.effective().detail_sample_distance;
            const bool is_as_baked = share_in_fresh_bake(samples, patch, lift_ / 2 + 0.1).value_or(0) > 0.25;
            const bool is_coarse =
                is_as_baked ||
                (ground && area < 0.5 * mesh_.island_area(mesh_.island(samples.all[middle].polygon)) &&
                 (!is_level_with(samples, patch, *ground, middle) || area < least_area_ * sampled / agent_.height));
            add({.kind = "mesh_off_ground",
                 .severity = is_coarse ? Severity::note : Severity::warning,
                 .message = fmt::format("{:.1f} m² of mesh {}.{}", area, where,
                                        is_coarse ? " Its heights are too coarse to follow the ground here." : ""),
                 .at = at,
                 .culprit = culprit,
                 .measured = ground ? std::optional(ground->distance) : std::nullopt,
                 .limit = agent_.step_height,
                 .weight = area});
        }
    }

    void find_missing_ground() {
        const NavMesh& exact = *comparison_.exact;
        const MeshSamples samples(exact, comparison_.lost, agent_);
        const std::vector<bool> is_meshed = islands_with_ground(exact, comparison_.lost);
        const double border = lost_border_width(context_);
        std::vector<std::uint32_t> chosen;
        for (std::uint32_t i = 0; i < samples.all.size(); ++i) {
            const Vec3& at = samples.all[i].at;
            if (!context_.request.given.coverage.includes(at)) continue;
            // Mesh that is straight above or below is off the ground, and not missing.
            const std::optional<MeshPoint> nearest =
                nearest_point(mesh_, at, std::max(std::hypot(border, lift_), 0.9 * agent_.height));
            const bool is_over = nearest && distance_squared(plan(nearest->point), plan(at)) < 1e-6;
            if (!nearest || (!is_over && glm::distance(nearest->point, at) > std::hypot(border, lift_)))
                chosen.push_back(i);
        }
        for (const std::vector<std::uint32_t>& patch : samples.patches(chosen)) {
            const auto [middle, area] = middle_and_area(samples, patch);
            if (area < least_area_ / 2) continue;
            const LostGround lost = why_lost(context_, samples.all[middle].at);
            // Games leave roofs and scenery out of their bakes.
            const bool is_apart = !is_meshed[exact.island(samples.all[middle].polygon)] && area < 0.2 * mesh_.area();
            if (is_apart && lost.cause.reason != Reason::stale_mesh) continue;
            const double in_fresh = share_in_fresh_bake(samples, patch, context_.height_tolerance()).value_or(1);
            const bool is_stale = !is_apart && lost.cause.reason == Reason::stale_mesh && in_fresh > 0.5;
            findings_.push_back(
                {.kind = "mesh_missing",
                 .severity = is_stale ? Severity::warning : Severity::note,
                 .message = fmt::format("At least {:.1f} m² of ground has no mesh. {}", area,
                                        is_stale || lost.cause.reason != Reason::stale_mesh
                                            ? lost.cause.message
                                            : "The agent fits here, but the game may leave it out on purpose."),
                 .at = lost.cause.at,
                 .culprit = lost.cause.culprit,
                 .measured = area,
                 .weight = area,
                 .looks_stale = is_stale});
            if (is_stale && context_.knows_engine()) findings_.back().proposals = {{{BakeAgain{}}}};
        }
    }

    void find_shut_openings() {
        for (const MeshComparison::Opening& opening : comparison_.shut) {
            if (!context_.request.given.coverage.includes(opening.cause.at)) continue;
            const bool is_stale = opening.cause.reason == Reason::stale_mesh;
            const bool is_large = opening.area_cut_off >= large_share_of_mesh * mesh_.area();
            const std::string effect = opening.area_cut_off > 0
                                           ? fmt::format("which cuts off {:.0f} m²", std::ceil(opening.area_cut_off))
                                           : "so paths take another way round";
            Finding finding{
                .kind = "mesh_missing",
                .severity = is_large ? Severity::warning : Severity::note,
                .message = fmt::format("The mesh is not connected here, {}. {}", effect, opening.cause.message),
                .at = opening.cause.at,
                .culprit = opening.cause.culprit,
                .measured = opening.cause.measured,
                .limit = opening.cause.limit,
                .weight = opening.area_cut_off,
                .area_lost = opening.area_cut_off,
                .looks_stale = is_stale && is_large};
            finding.shut_way = ways_through(context_, {&opening.way, 1}).front();
            if (opening.area_cut_off > 0) finding.blocked = opening.ends;
            findings_.push_back(std::move(finding));
        }
    }

private:
    /// By island: whether some of it is not among the pieces.
    static std::vector<bool> islands_with_ground(const NavMesh& mesh, std::span<const MeshComparison::Piece> pieces) {
        std::vector<double> areas(mesh.island_count());
        for (const MeshComparison::Piece& piece : pieces) areas[mesh.island(piece.polygon)] += ring_area(piece.ring);
        std::vector<bool> has_ground(areas.size());
        for (std::uint32_t island = 0; island < areas.size(); ++island)
            has_ground[island] = areas[island] < 0.98 * mesh.island_area(island);
        return has_ground;
    }

    /// The sample that is nearest to the middle of the patch, and the patch's area.
    static std::pair<std::uint32_t, double> middle_and_area(const MeshSamples& samples,
                                                            const std::vector<std::uint32_t>& patch) {
        Vec3 moment{0};
        double area = 1e-12;
        for (const std::uint32_t i : patch) {
            moment += samples.all[i].at * samples.all[i].area;
            area += samples.all[i].area;
        }
        return {std::ranges::min(patch, {},
                                 [&](std::uint32_t i) { return glm::distance(samples.all[i].at, moment / area); }),
                area};
    }

    /// How much of the patch the engine's bake of the level as it is now has too, within `reach` metres of height.
    [[nodiscard]] std::optional<double> share_in_fresh_bake(const MeshSamples& samples,
                                                            const std::vector<std::uint32_t>& patch,
                                                            double reach) const {
        if (fresh_ == nullptr) return std::nullopt;
        const auto is_in_it = [&](std::uint32_t i) {
            const std::optional<MeshPoint> place = fresh_->polygon_at(*fresh_->baked.mesh, samples.all[i].at);
            return place && is_fresh_island_real_[fresh_->baked.mesh->island(place->polygon)] &&
                   std::abs(place->point.y - samples.all[i].at.y) <= reach;
        };
        return static_cast<double>(std::ranges::count_if(patch, is_in_it)) / static_cast<double>(patch.size());
    }

    /// Whether most of the patch is as far from the ground as its middle is, as when a floor has been moved.
    [[nodiscard]] bool is_level_with(const MeshSamples& samples, const std::vector<std::uint32_t>& patch,
                                     const FaceHit& ground, std::uint32_t middle) const {
        const Vec3 offset = ground.point - samples.all[middle].at;
        return 4 * std::ranges::count_if(
                       patch,
                       [&](std::uint32_t i) {
                           return context_.faces.ground_near(samples.all[i].at + offset, 0.05).has_value();
                       }) >
               3 * std::ssize(patch);
    }

    /// What the centre of the body would be in.
    [[nodiscard]] std::optional<PartId> wall_over(const MeshSample& sample) const {
        if (nearest_point(*comparison_.exact, sample.at, agent_.radius / 2)) return std::nullopt;
        const std::optional<FaceHit> ground = context_.faces.ground_near(sample.at, context_.height_tolerance());
        const double feet = ground ? std::min(ground->point.y, sample.at.y) : sample.at.y;
        const double bottom = std::max(feet + context_.effective().cell_height, sample.at.y) + agent_.step_height;
        const double top = std::max(feet + 0.95 * agent_.height - (context_.knows_engine() ? lift_ / 2 : 0), bottom);
        const std::optional<FaceHit> wall = face_in_prism(context_.faces, sample.ring, bottom, top);
        // Mesh that passes under the ground is another finding.
        if (!ground && (!wall || wall->face.slope_degrees() < 80)) return std::nullopt;
        return wall ? wall->face.part : enclosing_solid(context_, {sample.at.x, bottom, sample.at.z});
    }

    /// False where only the mesh's simplified border reaches into a wall, with the way open beside it.
    [[nodiscard]] bool is_well_within_mesh(const MeshSample& sample) const {
        const double slack = context_.effective().max_edge_error * context_.cell_size();
        return !nearest_point(*comparison_.exact, sample.at, std::hypot(agent_.radius + slack, lift_)) ||
               is_between_ground(sample);
    }

    /// Whether the mesh goes on to either side of the sample, a radius and more away.
    [[nodiscard]] bool is_between_ground(const MeshSample& sample) const {
        constexpr int directions = 8;
        const auto is_on_mesh = [&](const Vec3& offset) {
            return context_.polygon_at(mesh_, sample.at + offset) &&
                   context_.polygon_at(mesh_, sample.at + offset / 2.0);
        };
        for (int i = 0; i < directions; ++i) {
            const double angle = glm::radians(180.0 * i / directions);
            const Vec3 offset = Vec3{std::cos(angle), 0, std::sin(angle)} * (2 * agent_.radius + agent_.height / 8);
            const auto fits = [&](const Vec3& place) {
                return context_.polygon_at(*comparison_.exact, place).has_value();
            };
            if (is_on_mesh(offset) && is_on_mesh(-offset) && fits(sample.at + offset) && fits(sample.at - offset) &&
                (is_on_mesh(Vec3{offset.z, 0, -offset.x} / 4.0) == is_on_mesh(Vec3{-offset.z, 0, offset.x} / 4.0)))
                return true;
        }
        return false;
    }

    /// An engine's bake of this very level cannot be stale, so its faults are notes.
    void add(Finding finding) {
        if (context_.is_baked()) finding.severity = Severity::note;
        finding.looks_stale = finding.severity != Severity::note;
        if (finding.looks_stale) {
            finding.message += " The bake looks stale: bake it again, and check that the game bakes this object.";
            finding.message += baked_for_other_agent(context_);
            if (context_.knows_engine()) finding.proposals = {{{BakeAgain{}}}};
        }
        findings_.push_back(std::move(finding));
    }

    const DiagnosisContext& context_;
    /// Null when the mesh is a fresh bake itself, or the engine refuses the level.
    const DiagnosisContext* fresh_;
    const AgentType& agent_;
    const MeshComparison& comparison_;
    const NavMesh& mesh_;
    Findings& findings_;
    /// How far above the ground Recast puts its mesh at most.
    double lift_;
    double least_area_;
    /// By island of the fresh bake: whether the body fits on some of it. Recast also bakes the floor inside a solid.
    std::vector<bool> is_fresh_island_real_;
};

}  // namespace

void check_mesh_against_level(const CheckInput& input, Findings& findings) {
    if (!input.context.is_judged() || input.context.baked.mesh->polygon_count() == 0) return;
    if (input.context.baked.unpruned)
        return check_mesh_against_level(input.on(input.context.without_pruning()), findings);
    const Result<MeshComparison> comparison = compare_with_level(input.context, input.executor, input.progress);
    if (!comparison) {
        findings.push_back(
            {.kind = "not_compared",
             .severity = input.context.request.given.coverage.is_tilted ? Severity::note : Severity::warning,
             .message =
                 fmt::format("The mesh was not compared with the level, because {}.", comparison.error().message),
             .has_place = false});
        return;
    }
    MeshJudge judge(input.context, *comparison, input.context.fresh(input.executor, input.progress), findings);
    judge.find_walls();
    if (input.context.mesh_has_more_than_level()) return;
    judge.find_floating_mesh();
    judge.find_missing_ground();
    judge.find_shut_openings();
}

}  // namespace navscope
