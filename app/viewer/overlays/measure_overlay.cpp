// The ruler, and the agent beside a doorway.

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include "app/viewer/model/jobs/level.h"
#include "app/viewer/model/jobs/live_findings.h"
#include "app/viewer/overlays/overlays.h"
#include "app/viewer/theme.h"
#include "core/diagnose/cause.h"

namespace navscope::viewer {
namespace {

void add_length(const Vec3& from, const Vec3& to, std::string words, Drawing& drawing) {
    add_rimmed_line(std::array{from, to}, theme::measure, 2.2F, drawing.shapes);
    for (const Vec3& end : {from, to}) add_rimmed_dot(end, theme::measure, 7, drawing.shapes);
    drawing.labels.insert(drawing.labels.begin(), {(from + to) / 2.0, std::move(words), theme::measure});
    drawing.add_legend_once({"Measurement", LegendEntry::Mark::line, {theme::measure}, true});
}

void add_ruler(const Vec3& from, const Vec3& to, Drawing& drawing) {
    const double rise = std::abs(to.y - from.y);
    const double run = glm::distance(plan(from), plan(to));
    std::string words = in_metres(glm::distance(from, to));
    if (rise >= 0.01 && run >= 0.01) {
        words += fmt::format("\n{} across, {} up, {:.0f}°", in_metres(run), in_metres(rise),
                             glm::degrees(std::atan2(rise, run)));
        const Vec3 corner = from.y < to.y ? Vec3{to.x, from.y, to.z} : Vec3{from.x, to.y, from.z};
        for (const Vec3& end : {from, to}) drawing.shapes.add_dashes(end, corner, theme::measure, 1.2F);
    }
    add_length(from, to, std::move(words), drawing);
}

void add_agent_at_doorway(const OverlaySource& source, Drawing& drawing) {
    const Doorway& door = source.level->doorway;
    const AgentType& agent = source.agent();
    const Vec3 across{-door.facing.y, 0, door.facing.x};
    const Vec3 feet = door.at - across * (door.width / 3);
    const double radius = std::max(agent.radius, agent.height / 10);
    drawing.shapes.figures.push_back({.foot = feet,
                                      .facing = door.facing,
                                      .size = {radius, agent.height, radius},
                                      .colour = theme::walking,
                                      .trim = theme::agent_base});
    drawing.labels.push_back({feet + Vec3{0, agent.height, 0}, "Agent, " + in_metres(agent.height), theme::text});
    if (door.height > 0) {
        const Vec3 foot = door.at + across * (door.width * 0.48);
        add_length(foot, foot + Vec3{0, door.height, 0}, "Doorway, " + in_metres(door.height), drawing);
    }
    const std::optional<double> factor = advised_factor(source);
    if (!factor) return;
    const AgentType scaled{agent.radius / *factor, agent.height / *factor};
    add_capsule(door.at, scaled, theme::good, 1, drawing.shapes);
    drawing.labels.push_back({door.at + Vec3{0, scaled.height, 0},
                              fmt::format("Agent at a scale of {:g}", import_of(source.project()).scale * *factor),
                              theme::good});
}

}  // namespace

std::optional<double> advised_factor(const Parts& parts) {
    const Finding* const finding = parts.findings.import_finding();
    if (finding == nullptr || !finding->fix) {
        const bool is_outdated = parts.findings.check_report() != nullptr && finding == nullptr;
        return parts.level->scale_advice && !is_outdated ? std::optional(parts.level->scale_advice->factor)
                                                         : std::nullopt;
    }
    const auto* change = std::get_if<ChangeImport>(&finding->fix->changes.front());
    const double now = import_of(parts.project()).scale;
    return change != nullptr && change->transform.scale != now ? std::optional(change->transform.scale / now)
                                                               : std::nullopt;
}

void add_measure_overlay(const OverlaySource& source, Drawing& drawing) {
    if (!source.level) return;
    if (const auto& ends = source.view.ruler) add_ruler(ends->front(), ends->back(), drawing);
    if (source.view.show_scale || advised_factor(source)) add_agent_at_doorway(source, drawing);
}

}  // namespace navscope::viewer
