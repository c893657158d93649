#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/diagnose/blockages/jumps.h"
#include "core/diagnose/blockages/markup_blockages.h"
#include "core/diagnose/explain/explain_point.h"
#include "core/diagnose/findings/checks.h"
#include "core/mesh/locate.h"
#include "core/project/derive.h"
#include "core/project/names.h"
#include "core/project/warnings.h"
#include "core/search/queries/reachability.h"

namespace navscope {
namespace {

constexpr std::size_t most_moving_carvers = 3;
constexpr std::size_t most_carvers = 500;

/// Each loose end goes to the nearest mesh, on an island other than the other end's if there is one about as near.
Fix reattaching(const DiagnosisContext& context, const PlacedLink& placed, ItemId id) {
    const NavMesh& mesh = *context.mesh;
    Fix fix;
    for (const bool at_start : {true, false}) {
        const LinkEnd& end = at_start ? placed.from : placed.to;
        if (end.attached) continue;
        const Vec3& wanted = at_start ? placed.link.from : placed.link.to;
        const std::optional<MeshPoint> other =
            nearest_point(mesh, (at_start ? placed.to : placed.from).point, infinity);
        std::optional<MeshPoint> place = nearest_point(mesh, wanted, 3 * end.gap, [&](PolygonId polygon) {
            return !other || mesh.island(polygon) != mesh.island(other->polygon);
        });
        if (!place) place = nearest_point(mesh, wanted, infinity);
        if (place)
            fix.changes.emplace_back(MoveLinkEnd{id, at_start ? MoveLinkEnd::End::from : MoveLinkEnd::End::to,
                                                 point_inside_mesh(context, *place)});
    }
    return fix;
}

/// An end that is where it should be gets its mesh back, before it is moved.
void propose_for_loose_link(const CheckInput& input, const PlacedLink& placed, ItemId id, std::span<const Cause> roots,
                            Finding& finding) {
    Fix restoring;
    for (const Cause& root : roots) {
        if (root.culprit.item != id) continue;
        finding.message += " " + root.message;
        if (const std::optional<Change> change = explain_point(input.context, root.at, Link::reach).suggestion)
            restoring.add(*change);
    }
    finding.proposals = {restoring, reattaching(input.context, placed, id)};
}

/// What can be reached from each island, found when it is first asked.
class IslandReach {
public:
    explicit IslandReach(const NavMesh& mesh) : mesh_(mesh) {}

    bool leads(PolygonId from, PolygonId to) {
        const auto [known, is_new] = reaches_.try_emplace(mesh_.island(from));
        if (is_new) known->second.spread_over_islands(mesh_, from, true);
        return known->second.includes(to);
    }

private:
    const NavMesh& mesh_;
    std::map<std::uint32_t, Reachability> reaches_;
};

const NamedLink* item_of(const DiagnosisContext& context, std::size_t link) {
    return link < context.project.links.size() ? &context.project.links[link] : nullptr;
}

Finding trap_behind(const DiagnosisContext& context, const Lane& lane) {
    const NavMesh& mesh = *context.mesh;
    const double area = mesh.island_area(mesh.island(lane.to));
    const Vec3 landing = lane.landing_at(0.5);
    Finding finding{.kind = "one_way_trap", .at = landing, .measured = area, .weight = area};
    if (const NamedLink* item = item_of(context, lane.link)) {
        finding.severity = Severity::warning;
        finding.culprit = context.culprit(item->id);
        finding.proposals = {{{MakeLinkTwoWay{item->id}}}};
    } else if (can_travel(context, landing, lane.take_off_at(0.5))) {
        finding.proposals = {{{AddLink{{point_inside_mesh(context, {lane.to, landing}),
                                        point_inside_mesh(context, {lane.from, lane.take_off_at(0.5)})}}}}};
    }
    const bool is_drop = mesh.links()[lane.link].link.origin == Link::Origin::drop;
    finding.message =
        fmt::format("{} is one-way. It leads to an island of {:.1f} m², and there is no path back.",
                    capitalised(finding.culprit.name_or(is_drop ? "a generated drop link" : "a link")), area);
    return finding;
}

std::span<const std::string_view> names_sorted_near(std::string_view name, std::span<const std::string_view> sorted) {
    constexpr std::ptrdiff_t each_way = 16;
    const auto place = std::ranges::lower_bound(sorted, name);
    return {place - std::min(each_way, place - sorted.begin()), place + std::min(each_way, sorted.end() - place)};
}

void check_rules(const DiagnosisContext& context, Findings& findings) {
    const std::vector<ScenePart>& parts = context.request.scenes.front().scene->parts;
    std::set<std::string_view> names;
    for (const ScenePart& part : parts) names.insert({part.object, part.group, part.material});
    const std::vector<std::string_view> sorted(names.begin(), names.end());
    const std::span<const std::string_view> known = sorted;
    // A new export may rename every object, and then it changes the ends of the names.
    constexpr int most_full_searches = 20;
    int stale_rules = 0;
    std::set<std::string> globs;
    for (const std::string_view name : names) globs.insert(glob_for(name));
    for (const ObjectRule& rule : context.project.rules) {
        if (!rule.match.empty() && (names.contains(rule.match) || globs.contains(rule.match))) continue;
        const bool is_plain = !rule.match.empty() && glob_for(rule.match) == rule.match;
        if (!is_plain && std::ranges::any_of(parts, [&](const ScenePart& part) { return rule_matches(rule, part); }))
            continue;
        Finding finding{.kind = "unused_rule",
                        .severity = Severity::warning,
                        .message = fmt::format(R"(The rule "{}" matches no object, group or material.)", rule.match),
                        .culprit = Culprit{rule.match},
                        .has_place = false,
                        .proposals = {{{RemoveRule{rule.match}}}}};
        const auto candidates = ++stale_rules <= most_full_searches ? known : names_sorted_near(rule.match, known);
        if (const std::string_view meant = nearest_name(rule.match, candidates); is_plain && !meant.empty()) {
            finding.message += fmt::format(R"( Did you mean "{}"?)", meant);
            finding.proposals.front().changes.emplace_back(
                PutRule{{glob_for(meant), rule.role, rule.area, rule.agent_types}});
        }
        findings.push_back(std::move(finding));
    }
}

}  // namespace

void check_links(const CheckInput& input, Findings& findings) {
    const DiagnosisContext& context = input.context;
    const NavMesh& mesh = *context.mesh;
    if (mesh.links().empty()) return;
    const std::vector<MeshPoint> starts = starts_of(context);
    if (starts.empty()) return;
    const std::vector<Cause> roots = link_ends_without_mesh(context);
    for (std::size_t index = 0; index < mesh.links().size(); ++index) {
        const PlacedLink& placed = mesh.links()[index];
        if (!is_faulty_link(placed) || placed.link.origin != Link::Origin::placed) continue;
        const NamedLink* item = item_of(context, index);
        findings.push_back(loose_link_finding(
            placed, item != nullptr ? context.culprit(item->id) : Culprit{fmt::format("link {}", index + 1)}));
        if (item != nullptr && !placed.is_blocked)
            propose_for_loose_link(input, placed, item->id, roots, findings.back());
    }

    // A drop from a roof that nobody reaches traps nobody. Without a spawn, a link that was placed is taken to be used.
    std::vector<Lane> lanes = mesh.link_table().lanes;
    std::ranges::stable_sort(lanes, {}, &Lane::link);
    IslandReach reach(mesh);
    const std::vector<bool> is_reached = islands_reached(mesh, starts);
    std::set<std::uint32_t> traps;
    for (const Lane& lane : lanes) {
        const bool is_used = (item_of(context, lane.link) != nullptr && context.project.spawns.empty()) ||
                             is_reached[mesh.island(lane.from)];
        if (is_used && !reach.leads(lane.to, lane.from) && traps.insert(mesh.island(lane.to)).second)
            findings.push_back(trap_behind(context, lane));
    }
}

void check_project_text(const CheckInput& input, Findings& findings) {
    check_rules(input.context, findings);
    for (std::string& warning : project_warnings(input.context.project))
        findings.push_back(
            {.kind = "project_file", .severity = Severity::warning, .message = std::move(warning), .has_place = false});
}

void check_carving(const CheckInput& input, Findings& findings) {
    const std::vector<NamedObstacle>& obstacles = input.context.project.obstacles;
    std::size_t carving = 0;
    std::vector<ItemId> moving;
    Vec3 at{0};
    for (const auto& item : obstacles) {
        const Obstacle& obstacle = item.obstacle;
        carving += obstacle.carve ? 1 : 0;
        if (!obstacle.carve || obstacle.only_when_stationary || obstacle.patrol.empty() || obstacle.patrol_speed == 0)
            continue;
        if (moving.empty()) at = obstacle.centre;
        moving.push_back(item.id);
    }
    Finding finding{.kind = "too_much_carving", .severity = Severity::warning};
    if (moving.size() > most_moving_carvers) {
        finding.message = fmt::format(
            "{} obstacles carve while they move. The tiles under them are rebuilt many times a second, and each time "
            "the paths there are calculated again.",
            moving.size());
        finding.at = at;
        finding.culprit = input.context.culprit(moving.front());
        finding.measured = moving.size();
        finding.limit = most_moving_carvers;
        finding.proposals = {{{CarveOnlyStationary{moving}}}};
    } else if (carving > most_carvers) {
        finding.message = fmt::format(
            "{} obstacles carve the mesh. It is faster to bake the ones that never move as part of the level.",
            carving);
        finding.measured = carving;
        finding.limit = most_carvers;
        finding.has_place = false;
    } else {
        return;
    }
    findings.push_back(finding);
}

}  // namespace navscope
