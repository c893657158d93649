// Probes, and the blockages or the detour of the path, each with its measure and the object to blame.
#include <array>
#include <numbers>

#include <fmt/format.h>

#include "app/viewer/model/items/item_shapes.h"
#include "app/viewer/model/jobs/live_why.h"
#include "app/viewer/model/text_matching.h"
#include "app/viewer/overlays/overlays.h"
#include "app/viewer/overlays/why_words.h"
#include "app/viewer/theme.h"
#include "core/project/edits.h"

namespace navscope::viewer {
namespace {

/// A label is not wrapped for us, and a sentence in one line would cross half of the view.
std::string in_short_lines(std::string_view words) {
    return in_lines(words, [](std::string_view line) { return line.size() <= 44; });
}

void add_measure(const Cause& cause, Drawing& drawing) {
    if (cause.measure.empty()) return;
    add_rimmed_line(cause.measure, theme::measure, 2.6F, drawing.shapes);
    for (const Vec3& end : {cause.measure.front(), cause.measure.back()})
        add_rimmed_dot(end, theme::measure, 7, drawing.shapes);
    drawing.add_legend_once({"Measurement", LegendEntry::Mark::line, {theme::measure}});
}

void add_measure_label(const Cause& cause, Drawing& drawing) {
    if (cause.measure.empty() || !cause.measured) return;
    drawing.labels.push_back(
        {(cause.measure.front() + cause.measure.back()) / 2.0, measured_in_words(cause), theme::measure});
}

void light_culprit(const OverlaySource& source, const Cause& cause, Drawing& drawing) {
    const Culprit& culprit = cause.culprit;
    const Level& level = *source.level;
    Shapes& shapes = drawing.shapes;
    if (!culprit.is_in_the_way) return;
    if (culprit.part && *culprit.part < level.object_of_part.size()) {
        const std::uint32_t object = level.object_of_part[*culprit.part];
        if (source.view.visibility.hides(Entity::object(object))) return;
        // Many a level is one object, and lighting it would tell nothing.
        const std::size_t triangles = level.objects[object].triangles.size();
        if (triangles <= 24 || 4 * triangles < level.scene.triangles.size()) {
            shapes.object_colours[object] = theme::culprit;
        } else if (culprit.face) {
            const auto& [a, b, c] = *culprit.face;
            shapes.faces.push_back({*culprit.face, theme::culprit.with_opacity(0.6)});
            shapes.add_line_strip(std::array{a, b, c, a}, theme::culprit, 2);
        }
    } else if (culprit.item) {
        const std::vector<Block>& blocks = source.project().blocks;
        if (const Block* block = find_item(blocks, *culprit.item);
            block != nullptr && !source.view.visibility.hides(Entity::item(block->id)))
            shapes.block_colours[block - blocks.data()] = theme::culprit;
        visit_item(source.project(), *culprit.item,
                   [&](const auto& item) { shapes.add_wire(wireframe_of(item), theme::culprit, 3); });
    } else {
        return;
    }
    drawing.add_legend_once({"Cause", LegendEntry::Mark::area, {theme::culprit}});
}

void add_probe(const OverlaySource& source, const ProbeAnswer& answer, bool is_in_focus, Drawing& drawing) {
    const AgentType& agent = source.agent();
    const Look look = look_of(answer);
    add_capsule(answer.feet, agent, look.colour, answer.id == 0 ? 0.75 : 1, drawing.shapes);
    drawing.add_legend_once({look.words, LegendEntry::Mark::dot, {look.colour}});
    light_culprit(source, answer.cause, drawing);
    add_measure(answer.cause, drawing);
    const bool stands = answer.cause.reason == Reason::walkable;
    const std::string words = stands        ? std::string(look.words)
                              : is_in_focus ? in_short_lines(answer.cause.message)
                                            : in_brief(answer.cause);
    // Earlier labels win, and this is the one that the user is reading.
    drawing.labels.insert(is_in_focus ? drawing.labels.begin() : drawing.labels.end(),
                          {answer.feet + Vec3{0, agent.height, 0}, words, look.colour});
    if (is_in_focus) add_measure_label(answer.cause, drawing);
}

void add_probes(const OverlaySource& source, Drawing& drawing) {
    const ViewState& view = source.view;
    for (const ProbeAnswer& answer : source.why.probes()) {
        if (answer.id == 0 ? !view.why.hovered : view.visibility.hides(Entity::item(answer.id))) continue;
        add_probe(source, answer, answer.id == 0 || view.selection.has(Entity::item(answer.id)), drawing);
    }
}

void add_remedy(const Remedy& remedy, bool is_pointed_at, Drawing& drawing) {
    for (const Change& change : remedy.fix.changes) {
        const auto* added = std::get_if<AddLink>(&change);
        if (added == nullptr) continue;
        add_rimmed_line(arc_between(added->link.from, added->link.to), theme::good, 3, drawing.shapes);
        drawing.add_legend_once({"With the fix", LegendEntry::Mark::line, {theme::good}});
    }
    if (!is_pointed_at) return;
    add_rimmed_line(remedy.line, theme::good, 2.6F, drawing.shapes);
    drawing.add_legend_once({"With the fix", LegendEntry::Mark::line, {theme::good}});
    for (const Vec3& island : remedy.effects.islands_joined) {
        add_rimmed_dot(island, theme::good, 11, drawing.shapes);
        drawing.add_legend_once({"Also connected", LegendEntry::Mark::dot, {theme::good}});
    }
}

void add_place(const OverlaySource& source, const Cause& cause, const std::string& words, bool is_chosen,
               Drawing& drawing) {
    if (is_chosen) {
        light_culprit(source, cause, drawing);
        add_measure(cause, drawing);
    }
    if (!is_chosen || cause.measure.empty()) add_rimmed_dot(cause.at, theme::unreached, 11, drawing.shapes);
    const Vec3 at =
        is_chosen && !cause.measure.empty() ? (cause.measure.front() + cause.measure.back()) / 2.0 : cause.at;
    drawing.labels.insert(is_chosen ? drawing.labels.begin() : drawing.labels.end(),
                          {at, words, is_chosen ? theme::measure : theme::unreached});
}

void add_route_answer(const OverlaySource& source, const RouteAnswer& route, Drawing& drawing) {
    const WhyView& why = source.view.why;
    const std::size_t remedy = why.pointed_remedy.value_or(0);
    if (remedy < route.remedies.size()) add_remedy(route.remedies[remedy], why.pointed_remedy.has_value(), drawing);
    for (std::size_t i = 0; i < route.blockages.size(); ++i) {
        const std::string number = route.blockages.size() > 1 ? fmt::format("{}. ", i + 1) : "";
        add_place(source, route.blockages[i], number + in_brief(route.blockages[i]), i == why.chosen, drawing);
    }
    if (!route.detour) return;
    for (std::size_t i = 0; i < route.detour->shares.size(); ++i) {
        const DetourShare& share = route.detour->shares[i];
        if (i == why.chosen) {
            add_rimmed_line(share.without, theme::shortest_path, 2, drawing.shapes);
            drawing.add_legend_once({share.kind == DetourShare::Kind::hole ? "Direct line" : "Without this cause",
                                     LegendEntry::Mark::line,
                                     {theme::shortest_path}});
        }
        if (i != why.chosen && share.kind == DetourShare::Kind::hole) continue;
        add_place(source, share.cause, fmt::format("{} {:+.2f} m", heading_of(share.kind), share.metres),
                  i == why.chosen, drawing);
    }
}

}  // namespace

void add_capsule(const Vec3& feet, const AgentType& agent, Colour colour, double opacity, Shapes& shapes) {
    constexpr int around = 16;
    constexpr int per_cap = 4;
    const double radius = std::max(agent.radius, agent.height / 50);
    const double cap = std::min(radius, agent.height / 2);
    std::vector<Strip> rings;
    for (int i = 0; i <= 2 * per_cap + 1; ++i) {
        const bool is_upper = i > per_cap;
        const double angle = (i - (is_upper ? 1 : 0)) * std::numbers::pi / (2 * per_cap);
        const double y = (is_upper ? agent.height - cap : cap) - cap * std::cos(angle);
        rings.push_back(circle_about(feet + Vec3{0, y, 0}, radius * std::sin(angle), around));
    }
    const Colour skin = colour.with_opacity(0.24 * opacity);
    for (std::size_t i = 1; i < rings.size(); ++i) {
        for (int j = 0; j < around; ++j) {
            shapes.faces.push_back({{rings[i - 1][j], rings[i - 1][j + 1], rings[i][j + 1]}, skin});
            shapes.faces.push_back({{rings[i - 1][j], rings[i][j + 1], rings[i][j]}, skin});
            if (j % (around / 4) == 0)
                shapes.lines.push_back({rings[i - 1][j], rings[i][j], colour.with_opacity(opacity), 1.3F});
        }
    }
    shapes.add_wire(std::array{rings[per_cap], rings[per_cap + 1]}, colour.with_opacity(opacity), 1.3F);
    add_rimmed_line(circle_about(feet, radius), colour.with_opacity(opacity), 2, shapes);
}

void add_cause_marks(const OverlaySource& source, const Cause& cause, Drawing& drawing) {
    light_culprit(source, cause, drawing);
    add_measure(cause, drawing);
    add_measure_label(cause, drawing);
}

void add_why_overlay(const OverlaySource& source, Drawing& drawing) {
    if (!source.level) return;
    add_probes(source, drawing);
    if (source.why.route_is_current()) add_route_answer(source, *source.why.route(), drawing);
}

}  // namespace navscope::viewer
