#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/bake/bake_grid.h"
#include "core/diagnose/findings/checks.h"
#include "core/diagnose/measure/feature_causes.h"

namespace navscope {
namespace {

/// Of the radius. Engines' defaults are a third to a half.
constexpr double coarsest_cell = 0.75;
/// In metres. Feet this far from the ground are plain to see.
constexpr double most_height_error = 0.16;
constexpr double widest_avoidance = 2;

void check_cells(const DiagnosisContext& context, Findings& findings) {
    const double radius = context.agent().radius;
    const double cell = context.cell_size();
    const double usual = cell_size_for(context.agent(), {});
    if (radius == 0 || cell <= std::max(coarsest_cell * radius, usual)) return;
    findings.push_back(
        {.kind = "coarse_cells",
         .severity = Severity::warning,
         .message = fmt::format("The cell size of {} is too large for a radius of {}. The bake may "
                                "close openings narrower than {}, although the agent is only {} wide.",
                                in_metres(cell), in_metres(radius),
                                in_metres(2 * margin_for(context.agent(), context.request.settings) + 0.04),
                                in_metres(2 * radius)),
         .measured = cell,
         .limit = coarsest_cell * radius,
         .has_place = false,
         .settings = {"cell-size"},
         .proposals = {{{ChangeSetting{&BakeSettings::cell_size, round_below(usual * 1.001)}}}}});
}

void check_heights(const DiagnosisContext& context, Findings& findings) {
    const double allowed = context.effective().height_error;
    if (allowed <= most_height_error) return;
    const NavMesh& mesh = *context.baked.mesh;
    const double reach = std::min(allowed, context.agent().height) + context.agent().step_height;
    double worst = 0;
    std::optional<FaceHit> where;
    mesh.for_each_polygon([&](PolygonId polygon) {
        const std::vector<GridVertex>& vertices = mesh.tile(polygon).base().vertices;
        for (const Triangle& triangle : mesh.triangles(polygon)) {
            const Vec3 centre =
                (vertices[triangle[0]].metres() + vertices[triangle[1]].metres() + vertices[triangle[2]].metres()) /
                3.0;
            for (std::size_t i = 0; i <= 3; ++i) {
                const Vec3 point = i == 3 ? centre : (centre + vertices[triangle[i]].metres()) / 2.0;
                const std::optional<FaceHit> ground = context.faces.ground_near(point, reach);
                if (!ground || ground->distance <= std::abs(worst)) continue;
                worst = point.y - ground->point.y;
                where = ground;
            }
        }
    });
    if (!where || std::abs(worst) <= most_height_error) return;
    const Culprit culprit = context.culprit(where->face.part);
    findings.push_back({.kind = "coarse_heights",
                        .severity = Severity::warning,
                        .message = fmt::format(
                            "The mesh is {} {} {} here, so characters {}. The Height error setting allows up to {}.",
                            in_metres(std::abs(worst)), worst > 0 ? "above" : "under", culprit.name_or("the ground"),
                            worst > 0 ? "float" : "sink", in_metres(allowed)),
                        .at = where->point,
                        .culprit = culprit,
                        .measured = std::abs(worst),
                        .limit = most_height_error,
                        .settings = {"height-error"},
                        .proposals = {{{ChangeSetting{&BakeSettings::height_error,
                                                      effective_settings(context.agent(), {}).height_error}}}}});
}

struct WideAgents {
    std::vector<ItemId> ids;
    const NamedAgent* widest = nullptr;
    double width = 0;

    void add(const NamedAgent& agent, double radius) {
        ids.push_back(agent.id);
        if (radius > width) widest = &agent;
        width = std::max(width, radius);
    }
    [[nodiscard]] std::string rest() const {
        return ids.size() > 1 ? fmt::format(" Other agents with this problem: {}.", ids.size() - 1) : "";
    }
};

void check_radii(const DiagnosisContext& context, Findings& findings) {
    const double radius = context.agent().radius;
    WideAgents bodies;
    WideAgents rooms;
    for (const NamedAgent& agent : context.project.agents) {
        if (!agent.is_of_type(context.type_name())) continue;
        const double body = agent.movement.collider_radius.value_or(radius);
        const double room = agent.movement.avoidance_radius.value_or(radius);
        if (body > radius + 0.001) bodies.add(agent, body);
        if (radius > 0 && room >= widest_avoidance * std::max(body, radius) &&
            agent.movement.avoidance != Avoidance::off)
            rooms.add(agent, room);
    }
    if (bodies.widest != nullptr) {
        const Culprit culprit = context.culprit(bodies.widest->id);
        Finding finding{"collider_too_wide",
                        Severity::warning,
                        fmt::format("The collider of {} has a radius of {}, but the mesh is baked for a radius of {}, "
                                    "so the agent gets stuck on corners.{}",
                                    culprit.name, in_metres(bodies.width), in_metres(radius), bodies.rest()),
                        bodies.widest->position,
                        culprit,
                        bodies.width,
                        radius};
        if (context.is_baked()) finding.proposals.push_back({{ChangeSetting{&AgentType::radius, bodies.width}}});
        finding.proposals.push_back({{ChangeMovement{ChangeMovement::How::fit_collider, bodies.ids}}});
        findings.push_back(finding);
    }
    if (rooms.widest != nullptr && context.project.agents.size() > 1) {
        const Culprit culprit = context.culprit(rooms.widest->id);
        const std::optional<double>& collider = rooms.widest->movement.collider_radius;
        // In a game's own scene the body's size is not known, and the room may be meant.
        const bool is_unsure = !collider && context.request.scenes.front().scene->is_in_game_units;
        Finding finding{"avoidance_too_wide",
                        is_unsure ? Severity::note : Severity::warning,
                        fmt::format("The avoidance radius of {} is {}, but {} radius is only {}. It blocks "
                                    "other agents where there is enough space to pass.{}",
                                    culprit.name, in_metres(rooms.width), is_unsure ? "the bake's" : "its collider's",
                                    in_metres(collider.value_or(radius)), rooms.rest()),
                        rooms.widest->position,
                        culprit,
                        rooms.width,
                        widest_avoidance * radius};
        finding.proposals.push_back({{ChangeMovement{ChangeMovement::How::fit_avoidance_radius, rooms.ids}}});
        findings.push_back(finding);
    }
}

}  // namespace

void check_settings_fit(const CheckInput& input, Findings& findings) {
    if (input.context.backend().is_exact()) {
        check_cells(input.context, findings);
        check_heights(input.context, findings);
    }
    check_radii(input.context, findings);
}

}  // namespace navscope
