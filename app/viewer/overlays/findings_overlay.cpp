// What the Findings tab lists, while it is in front.
#include <fmt/format.h>

#include "app/viewer/model/jobs/live_findings.h"
#include "app/viewer/overlays/finding_looks.h"
#include "app/viewer/overlays/overlays.h"

namespace navscope::viewer {
namespace {

void add_findings(const OverlaySource& source, const std::vector<Finding>& findings, Drawing& drawing) {
    const FindingsView& view = source.view.findings;
    const std::optional<std::size_t> focus = view.pointed ? view.pointed : view.chosen;
    for (std::size_t row = 0; row < findings.size(); ++row) {
        const Finding& finding = findings[row];
        if (!finding.has_place) continue;
        const Look look = look_of(finding.severity);
        if (focus != row && source.view.visibility.cuts_away(finding.place().y)) continue;
        drawing.pins.push_back({finding.place(), look.colour, std::to_string(row + 1)});
        drawing.add_legend_once({look.words, LegendEntry::Mark::dot, {look.colour}});
        if (focus != row && !view.unfolded.contains(row)) continue;
        for (const Finding& repeat : finding.repeats) add_rimmed_dot(repeat.place(), look.colour, 9, drawing.shapes);
        if (focus != row) continue;
        Cause cause = finding.blockage.value_or(Cause{.culprit = finding.culprit});
        cause.culprit.is_in_the_way |= !finding.blockage;
        add_cause_marks(source, cause, drawing);
    }
}

void add_changed_links(const std::vector<Link>& links, Patch::Change change, Drawing& drawing) {
    const Look look = look_of(change);
    for (const Link& link : links) {
        add_rimmed_line(std::array{link.from, link.to}, look.colour, 3, drawing.shapes);
        drawing.add_legend_once({fmt::format("{} link", look.words), LegendEntry::Mark::line, {look.colour}});
    }
}

void add_difference(const Difference& difference, Drawing& drawing) {
    Shapes& shapes = drawing.shapes;
    for (const Patch& patch : difference.patches) {
        const Look look = look_of(patch.change);
        for (const std::vector<Vec3>& ring : patch.pieces) {
            for (std::size_t i = 2; i < ring.size(); ++i)
                shapes.faces.push_back({{ring[0], ring[i - 1], ring[i]}, look.colour});
        }
        drawing.add_legend_once({look.words, LegendEntry::Mark::area, {look.colour}});
    }
    add_changed_links(difference.links_added, Patch::Change::gained, drawing);
    add_changed_links(difference.links_removed, Patch::Change::lost, drawing);
    for (const RouteChange& route : difference.routes) {
        const Look look = look_of(route.change);
        shapes.add_line_strip(route.before, theme::corner, 2);
        add_rimmed_line(route.after, look.colour, theme::path_width, shapes);
        drawing.labels.push_back({route.at, fmt::format("{}: {}", route.name, name_of(route.change)), look.colour});
        drawing.add_legend_once({fmt::format("{} route", look.words), LegendEntry::Mark::line, {look.colour}});
        drawing.add_legend_once({"Previous path", LegendEntry::Mark::line, {theme::corner}});
    }
}

}  // namespace

void add_findings_overlay(const OverlaySource& source, Drawing& drawing) {
    const FindingsView& view = source.view.findings;
    if (!view.was_drawn) return;
    if (view.list == FindingsView::List::changes) {
        if (const Difference* difference = source.findings.difference()) add_difference(*difference, drawing);
    } else if (const CheckReport* check_report = source.findings.check_report()) {
        add_findings(source,
                     view.list == FindingsView::List::findings ? check_report->findings : check_report->dismissed,
                     drawing);
    }
}

}  // namespace navscope::viewer
