#include "core/search/trace/narrate.h"

#include <array>
#include <cmath>

#include <fmt/format.h>

#include "core/search/query_filter.h"

namespace navscope {
namespace {

/// As few decimals as tell two costs apart.
int decimals_between(double first, double second) {
    int decimals = 1;
    while (decimals < 4 && first != second &&
           fmt::format("{:.{}f}", first, decimals) == fmt::format("{:.{}f}", second, decimals))
        ++decimals;
    return decimals;
}

std::string sum_of(const SearchStep& step) {
    return fmt::format("g {:.1f} + h {:.1f} = f {:.1f}", step.g, step.h, step.f());
}

/// Two ways to a node are compared by g when they end at one place, and otherwise by f.
struct CostComparison {
    CostComparison(const Trace& trace, const SearchStep& step) : before(trace.search[step.earlier].g), now(step.g) {
        const SearchStep& earlier = trace.search[step.earlier];
        if (plan(earlier.position) != plan(step.position)) {
            measure = "f";
            before = earlier.f();
            now = step.f();
        }
        decimals = decimals_between(before, now);
    }

    std::string_view measure = "g";
    double before;
    double now;
    int decimals = 1;
};

std::string dead_ends_of(const NavMesh& mesh, const Trace& trace, const SearchStep& step) {
    if (trace.query.search.algorithm != Algorithm::astar || trace.path.corridor.empty()) return "";
    const QueryFilter filter(mesh, trace.query.areas);
    const PolygonId came_from = step.parent == no_index ? PolygonId{} : trace.search[step.parent].polygon;
    const auto count = std::ranges::count_if(mesh.edges(step.polygon), [&](const Edge& edge) {
        return edge.neighbour != came_from && filter.is_dead_end(step.polygon, edge, trace.path.corridor.back());
    });
    if (count == 0) return "";
    return count == 1 ? ", except one that is a dead end" : fmt::format(", except {} that are dead ends", count);
}

std::string narrate_node(const NavMesh& mesh, const Trace& trace, const SearchStep& step) {
    const std::string node = fmt::format("{} {}", node_noun(trace.query.search.algorithm), step.node);
    const std::uint32_t parent = step.parent == no_index ? 0 : trace.search[step.parent].node;
    switch (step.kind) {
        case Decision::Kind::pushed:
            if (step.parent == no_index)
                return fmt::format("{} contains the start and is opened: {}.", node, sum_of(step));
            if (step.link != no_index)
                return fmt::format("{} is opened through link {} from node {}: {}.", node, step.link + 1, parent,
                                   sum_of(step));
            if (step.node == parent)
                return fmt::format(
                    "{} contains the goal. The goal is opened as its own node, since a path with a lower cost may "
                    "still be found: {}.",
                    node, sum_of(step));
            if (step.has_sibling) {
                return fmt::format(
                    "{} gets another node, from node {}, because this way in has the lower cost to some of its edges: "
                    "{}.",
                    node, parent, sum_of(step));
            }
            return fmt::format("{} is opened from node {}: {}.", node, parent, sum_of(step));
        case Decision::Kind::improved:
        case Decision::Kind::reopened: {
            const CostComparison ways(trace, step);
            return fmt::format("{} is {}: {} {:.{}f} → {:.{}f} from node {}.", node, name_of(step.kind), ways.measure,
                               ways.before, ways.decimals, ways.now, ways.decimals, parent);
        }
        case Decision::Kind::popped:
            return fmt::format("{} has the lowest f, {:.1f}, so it is closed and its neighbours are tried{}.", node,
                               step.f(), dead_ends_of(mesh, trace, step));
        case Decision::Kind::reached:
            return fmt::format(
                "{} has the lowest f, {:.1f}, and contains the end of the path, so the search is finished.", node,
                step.f());
        case Decision::Kind::discarded:
            return fmt::format(
                "{} has an old entry with f {:.1f}. It is discarded, because a better path was found later.", node,
                step.f());
        case Decision::Kind::skipped_closed:
            return fmt::format("{} is skipped, because it is already closed.", node);
        case Decision::Kind::skipped_no_better:
            break;
    }
    const CostComparison ways(trace, step);
    if (ways.now < ways.before) {
        return fmt::format(
            "{} is skipped: {} {:.{}f} from node {} is below its current {:.{}f}, but the known way reaches both ends "
            "of this portal at about the same cost or less.",
            node, ways.measure, ways.now, ways.decimals, parent, ways.before, ways.decimals);
    }
    return fmt::format("{} is skipped: {} {:.{}f} from node {} is not lower than its current {:.{}f}.", node,
                       ways.measure, ways.now, ways.decimals, parent, ways.before, ways.decimals);
}

std::string narrate_interval(const NavMesh& mesh, const Trace& trace, const SearchStep& step) {
    const std::uint32_t polygon = mesh.number(step.polygon);
    if (step.kind == Decision::Kind::skipped_no_better) {
        return fmt::format(
            "A corner of polygon {} is skipped: g {:.1f} is not lower than that of an earlier path around it.", polygon,
            step.g);
    }
    if (step.kind == Decision::Kind::discarded) {
        return fmt::format("Interval {} is discarded, because a shorter path to its root was found later.", step.node);
    }
    if (step.kind == Decision::Kind::popped) {
        return fmt::format("Interval {} has the lowest f, {:.1f}, so it is projected from its root across polygon {}.",
                           step.node, step.f(), polygon);
    }
    if (step.kind != Decision::Kind::pushed || step.parent == no_index) return narrate_node(mesh, trace, step);
    const bool turned = plan(step.position) != plan(trace.search[step.parent].position);
    return fmt::format("Interval {} into polygon {} is opened, with {}: {}.", step.node, polygon,
                       turned ? "a new root at a corner" : "the same root", sum_of(step));
}

std::string narrate_funnel(const Trace& trace, const FunnelStep& step, bool left_handed) {
    const bool is_end = step.portal + 1 == trace.portals.size();
    const std::string portal = is_end ? "The end of the path" : fmt::format("Portal {}", step.portal + 1);
    switch (step.kind) {
        case FunnelStep::Kind::corner_left:
        case FunnelStep::Kind::corner_right:
            return fmt::format(
                "{} is outside the funnel's {} side. The end of that side becomes a corner of the path, and the new "
                "apex.",
                portal, (step.kind == FunnelStep::Kind::corner_left) != left_handed ? "left" : "right");
        case FunnelStep::Kind::waypoint:
            return step.left == step.right
                       ? "The area cost changes here, so the path may bend. The funnel starts again."
                       : "The path takes a link here, and the funnel starts again at the link's other end.";
        case FunnelStep::Kind::finished:
            return fmt::format("The path is finished. It is {:.1f} m long seen from above, with {} {}.",
                               plan_length_of(trace.path.corners),
                               std::max<std::size_t>(trace.path.corners.size(), 2) - 2,
                               trace.path.corners.size() == 3 ? "turn" : "turns");
        default:
            break;
    }
    if (is_end) return "The end of the path is inside the funnel, so a straight line from the apex reaches it.";
    const std::array<std::string_view, 6> by_kind{
        " touches the apex, so it does not change the funnel.",
        " opens the funnel: its two ends become the sides.",
        left_handed ? " tightens the right side." : " tightens the left side.",
        left_handed ? " tightens the left side." : " tightens the right side.",
        " tightens both sides.",
        " is not narrower than the funnel, so the funnel does not change."};
    return portal + std::string(by_kind[static_cast<std::size_t>(step.kind)]);
}

}  // namespace

std::string_view name_of(Decision::Kind kind) {
    constexpr std::array<std::string_view, 8> names{"pushed",  "improved",  "reopened",       "popped",
                                                    "reached", "discarded", "skipped_closed", "skipped_no_better"};
    return names[static_cast<std::size_t>(kind)];
}

std::string_view name_of(FunnelStep::Kind kind) {
    constexpr std::array<std::string_view, 10> names{"passed",         "opened",    "tightened_left", "tightened_right",
                                                     "tightened_both", "unchanged", "corner_left",    "corner_right",
                                                     "finished",       "waypoint"};
    return names[static_cast<std::size_t>(kind)];
}

std::string_view node_noun(Algorithm algorithm) {
    constexpr std::array<std::string_view, 4> nouns{"Polygon", "Polygon", "Interval", "Cell"};
    return nouns[static_cast<std::size_t>(algorithm)];
}

std::string narrate(const NavMesh& mesh, const Trace& trace, std::size_t step, bool left_handed) {
    if (step == trace.search.size() && trace.earlier_funnel_runs > 0) {
        return "The corridor, or the place where the path crosses an area's border or a link, was improved. So the "
               "funnel runs again. " +
               narrate_funnel(trace, trace.funnel.front(), left_handed);
    }
    if (step >= trace.search.size())
        return narrate_funnel(trace, trace.funnel[step - trace.search.size()], left_handed);
    if (trace.query.search.algorithm == Algorithm::shortest) return narrate_interval(mesh, trace, trace.search[step]);
    return narrate_node(mesh, trace, trace.search[step]);
}

}  // namespace navscope
