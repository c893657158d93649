#include "app/viewer/state_report.h"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/viewer/model/document/document.h"
#include "app/viewer/model/items/actors.h"
#include "app/viewer/model/items/entities.h"
#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/model/jobs/live_findings.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/jobs/live_path.h"
#include "app/viewer/model/jobs/live_routes.h"
#include "app/viewer/model/jobs/live_why.h"
#include "app/viewer/overlays/live_stage.h"
#include "app/viewer/overlays/overlays.h"
#include "app/viewer/panels/shell/viewport.h"
#include "app/viewer/search_report.h"
#include "app/viewer/widgets/controls.h"
#include "core/base/platform.h"
#include "core/io/file.h"
#include "core/io/project/project_text.h"

namespace navscope::viewer {
namespace {

using nlohmann::json;

json json_of(const Vec3& point) {
    return {point.x, point.y, point.z};
}

json json_of(const std::optional<Vec3>& point) {
    return point ? json_of(*point) : json();
}

json path_json(const ShownPath& shown) {
    json corners = json::array();
    for (const Vec3& corner : shown.path.corners) corners.push_back(json_of(corner));
    return {{"status", name_of(shown.path.status)},
            {"reason", name_of(shown.path.reason)},
            {"description", shown.description},
            {"length", shown.length},
            {"cost", shown.path.cost},
            {"corners", corners},
            {"corridor", shown.path.corridor.size()}};
}

json bake_json(const FinishedBake& bake, const NavMesh& mesh) {
    json findings = json::array();
    for (const Finding& finding : bake.findings) findings.push_back(finding.kind);
    json floors = json::array();
    for (const Storey& storey : bake.storeys) floors.push_back(storey.floor);
    return {{"polygons", mesh.polygon_count()},
            {"floors", floors},
            {"islands", mesh.island_count()},
            {"area", mesh.area()},
            {"hash", fmt::format("{:016x}", mesh.hash())},
            {"radius", bake.input.agent.radius},
            {"links", mesh.links().size()},
            {"loose_links", std::ranges::count(mesh.links(), false, &PlacedLink::usable)},
            {"findings", findings}};
}

json stage_json(const Workspace& workspace) {
    const LiveStage::Shown* shown = workspace.stage.shown();
    if (shown == nullptr) return {};
    const std::optional<Vec3>& hovered = workspace.view.hovered;
    return {{"name", shown_stage_names[static_cast<std::size_t>(shown->request.stage)]},
            {"tiles", shown->inspection->tiles.size()},
            {"readout", hovered ? stage_readout(*shown, *hovered) : ""}};
}

json crowd_json(const LiveCrowd& crowd) {
    const Frame& frame = crowd.frame();
    const bool is_compared = crowd.run() != nullptr && crowd.run()->record.same_as_saved;
    json agents = json::array();
    for (const AgentPose& pose : frame.agents)
        agents.push_back({{"position", json_of(pose.position)}, {"state", name_of(pose.state)}});
    json obstacles = json::array();
    for (const ObstaclePose& pose : frame.obstacles) obstacles.push_back(json_of(pose.obstacle.centre));

    return {{"tick", frame.tick},
            {"length", crowd.length()},
            {"playing", crowd.playing()},
            {"hash", frame.stats ? json(fmt::format("{:016x}", frame.stats->hash)) : json()},
            {"same_as_saved", is_compared ? json(*crowd.run()->record.same_as_saved) : json()},
            {"agents", agents},
            {"obstacles", obstacles}};
}

json why_json(const LiveWhy& why) {
    const auto cause_json = [](const Cause& cause) {
        return json{{"reason", name_of(cause.reason)}, {"message", cause.message}, {"at", json_of(cause.at)}};
    };
    json report{{"probes", json::array()}, {"route", nullptr}};
    for (const ProbeAnswer& answer : why.probes()) {
        json& probe = report["probes"].emplace_back(cause_json(answer.cause));
        if (answer.is_reached) probe["reached"] = *answer.is_reached;
    }
    if (!why.route_is_current()) return report;
    json& route = report["route"] = json::array();
    for (const Cause& cause : why.route()->blockages) route.push_back(cause_json(cause));
    const Detour detour = why.route()->detour.value_or(Detour{});
    for (const DetourShare& share : detour.shares) {
        route.emplace_back(cause_json(share.cause))["metres"] = share.metres;
    }
    return report;
}

json findings_json(const Workspace& workspace) {
    const LiveFindings& findings = workspace.findings;
    const ShownComparison* comparison = findings.comparison(workspace.meshes, workspace.view);
    json kinds = json::array();
    if (findings.check_report() != nullptr) {
        for (const Finding& finding : findings.check_report()->findings) kinds.push_back(finding.kind);
    }
    return {{"kinds", kinds},
            {"shut_openings", comparison != nullptr ? json(comparison->shut.size()) : json()},
            {"changes", findings.difference() != nullptr ? json(describe(*findings.difference())) : json()}};
}

json document_json(const Workspace& workspace) {
    json routes = json::object();
    for (const RouteVerdict& verdict : workspace.routes.verdicts()) routes[verdict.route.name] = verdict.passes;
    return {{"project",
             json::parse(project_text(workspace.project(), workspace.document.file().parent_path()).value_or("null"))},
            {"modified", workspace.document.modified()},
            {"undo", workspace.document.history().undo_label()},
            {"routes", routes}};
}

json view_json(const Workspace& workspace) {
    const ViewState& view = workspace.view;
    const Projection projection = projection_of(workspace);
    json matrix = json::array();
    for (int index = 0; index < 16; ++index) matrix.push_back(projection.clip_from_eye()[index / 4][index % 4]);
    json report{{"eye", json_of(projection.eye())},
                {"forward", json_of(projection.forward())},
                {"clip_from_eye", matrix},
                {"top", view.camera.top_view},
                {"x_ray", view.visibility.x_ray},
                {"cut_height", view.visibility.cut_height},
                {"cut_below", view.visibility.cut_below},
                {"colouring", mesh_colouring_names[static_cast<std::size_t>(view.colouring)]},
                {"ruler", view.ruler ? json(glm::distance((*view.ruler)[0], (*view.ruler)[1])) : json()},
                {"start", json_of(view.ends.start)},
                {"goal", json_of(view.ends.goal)},
                {"selection", nullptr}};
    const auto& mesh = workspace.mesh();
    if (const auto polygon = selected_polygon(view.selection, mesh.get())) report["selection"] = mesh->number(*polygon);
    if (view.selection.entities.size() == 1) report["selection"] = workspace.name_of(*view.selection.entities.begin());
    report["selected"] = report["hidden"] = json::array();
    for (const Entity entity :
         workspace.level ? all_entities(workspace.project(), *workspace.level) : std::vector<Entity>()) {
        if (view.selection.has(entity)) report["selected"].push_back(workspace.name_of(entity));
        if (view.visibility.hides(entity)) report["hidden"].push_back(workspace.name_of(entity));
    }
    return report;
}

}  // namespace

Result<void> write_state_report(const std::filesystem::path& file, const Workspace& workspace,
                                const FrameFacts& facts) {
    json widgets = json::object();
    for (const auto& [name, area] : workspace.controls.drawn()) {
        widgets[name] = {area.min.x, area.min.y, area.size.x, area.size.y};
    }
    const json report{
        {"frame", facts.frame},
        {"inputs", facts.input.inputs},
        {"characters", facts.input.characters},
        {"keys_down", facts.input.keys_down},
        {"settled", facts.settled},
        {"tiles_uploaded", facts.tiles_uploaded},
        {"mouse", {ImGui::GetMousePos().x, ImGui::GetMousePos().y}},
        {"widgets", widgets},
        {"file", workspace.document.file().string()},
        {"working", workspace.work || workspace.path.cells().progress()},
        {"up_to_date", workspace.meshes.up_to_date()},
        {"notice", workspace.messages.notice()
                       ? workspace.messages.notice()->heading + ": " + workspace.messages.notice()->message
                       : ""},
        {"error", workspace.messages.failure() ? json(workspace.messages.failure()->message) : json()},
        {"mesh", workspace.meshes.bake() != nullptr ? bake_json(*workspace.meshes.bake(), *workspace.mesh()) : json()},
        {"path", workspace.path.shown() != nullptr ? path_json(*workspace.path.shown()) : json()},
        {"search", search_json(workspace)},
        {"stage", stage_json(workspace)},
        {"crowd", crowd_json(workspace.crowd)},
        {"why", why_json(workspace.why)},
        {"findings", findings_json(workspace)},
        {"document", document_json(workspace)},
        {"view", view_json(workspace)}};
    // Not by `write_bytes`, which waits for the disk.
    const std::filesystem::path draft = path_of(file.string() + ".partial");
    std::error_code error;
    const bool written =
        (std::ofstream(draft) << report.dump(-1, ' ', false, json::error_handler_t::replace) << std::flush).good();
    if (written) error = replace_file(draft, file);
    if (!written || error) return fail_in(file, {"cannot be written"});
    return {};
}

}  // namespace navscope::viewer
