// Who has the turn in a narrow passage, who waits for whom, and where each agent will rest.
#include <array>
#include <set>

#include "app/viewer/model/items/actors.h"
#include "app/viewer/model/items/item_shapes.h"
#include "app/viewer/overlays/overlays.h"
#include "app/viewer/overlays/state_looks.h"
#include "app/viewer/theme.h"

namespace navscope::viewer {
namespace {

/// More would hide the crowd, and take long to draw.
constexpr std::size_t most_rings = 2000;
constexpr std::size_t most_waiting_lines = 6;

void add_ring(const Vec3& centre, double radius, Colour colour, float width, Drawing& drawing) {
    drawing.shapes.add_line_strip(circle_about(centre, std::max(radius, 0.1), 20), colour, width);
}

/// Points the way that the holder goes through a cross-section.
void add_arrowhead(const Vec3& middle, const Vec3& leftwards, Drawing& drawing) {
    constexpr double size = 0.3;
    const Vec3 side = glm::normalize(leftwards) * size;
    const Vec3 tip = middle + Vec3{-side.z, 0, side.x} / 2.0;
    const Vec3 base = middle + middle - tip;
    const std::array points{base + side, tip, base - side};
    drawing.shapes.add_line_strip(points, theme::outline, 5.5F);
    drawing.shapes.add_line_strip(points, theme::turn, 3);
}

/// A turn is drawn when another agent waits for it, or its holder is selected.
void add_turns(const Frame& frame, const ViewState& view, Drawing& drawing) {
    constexpr double arrow_spacing = 0.7;
    std::set<std::array<double, 3>> cells;
    const auto has_room = [&](const Vec3& point) {
        const Vec3 cell = glm::floor(point / arrow_spacing);
        return !view.visibility.cuts_away(point.y) && cells.insert({cell.x, cell.y, cell.z}).second;
    };
    for (const HeldWay& way : frame.held_ways) {
        if (!way.is_awaited && !view.selection.has(Entity::item(way.agent))) continue;
        Vec3 last{infinity};
        for (const auto& [right, left] : way.cross_sections) {
            const Vec3 middle = (right + left) / 2.0;
            if (glm::distance(middle, last) < arrow_spacing) continue;
            last = middle;
            if (has_room(middle)) add_arrowhead(middle, left - right, drawing);
        }
        for (const auto& [take_off, landing] : way.links) {
            const Vec3 along = landing - take_off;
            if (plan(along) != Vec2{0} && has_room(take_off)) add_arrowhead(take_off, {along.z, 0, -along.x}, drawing);
        }
    }
    if (!cells.empty())
        drawing.legend.push_back({"Direction that has the turn", LegendEntry::Mark::line, {theme::turn}});
}

void add_places(const Frame& frame, const ViewState& view, Drawing& drawing) {
    std::size_t rings = 0;
    for (const FrameAgent& agent : frame.agents) {
        if (rings >= most_rings || !is_shown(agent.id, agent.position.y, view.visibility)) continue;
        if (view.crowd.turns && agent.queue_place) {
            add_ring(*agent.queue_place, agent.collider_radius * 1.15, theme::queuing, 2, drawing);
            drawing.add_legend_once({"Place in a queue", LegendEntry::Mark::line, {theme::queuing}});
            ++rings;
        }
        if (view.crowd.places && agent.place && !is_at_rest(agent.state) && !frame.is_from_engine) {
            add_ring(*agent.place, agent.collider_radius, theme::good, 2, drawing);
            drawing.add_legend_once({"Arrival place", LegendEntry::Mark::line, {theme::good}});
            ++rings;
        }
    }
}

void add_whom_they_wait_for(const Frame& frame, const ViewState& view, Drawing& drawing) {
    const std::vector<ActorId> detailed = agents_in_detail(frame, view);
    if (detailed.size() > most_waiting_lines) return;
    for (const ActorId id : detailed) {
        const FrameAgent& agent = *frame.agent(id);
        const FrameAgent* other = agent.waits_for ? frame.agent(*agent.waits_for) : nullptr;
        if (other == nullptr || (agent.state != AgentState::queuing && agent.state != AgentState::giving_way)) continue;
        const Colour colour = look_of(agent.state).colour;
        const Vec3 head = agent.position + Vec3{0, agent.height, 0};
        drawing.shapes.add_dashes(head, other->position + Vec3{0, other->height, 0}, colour, 2);
    }
}

void add_crowd_beside(const Frame& frame, const ViewState& view, Drawing& drawing) {
    if (frame.beside.empty()) return;
    for (const AgentPose& pose : std::span(frame.beside).first(std::min(most_rings, frame.beside.size()))) {
        if (!is_shown(pose.id, pose.position.y, view.visibility)) continue;
        add_ring(pose.position, pose.collider_radius, theme::outline, 4, drawing);
        add_ring(pose.position, pose.collider_radius, look_of(pose.state).colour, 2, drawing);
    }
    drawing.legend.push_back({frame.is_from_engine ? "Rings: navscope's crowd" : "Rings: DetourCrowd",
                              LegendEntry::Mark::line,
                              {theme::walking}});
}

}  // namespace

void add_traffic(const Frame& frame, const ViewState& view, Drawing& drawing) {
    add_places(frame, view, drawing);
    add_crowd_beside(frame, view, drawing);
    if (!view.crowd.turns) return;
    add_turns(frame, view, drawing);
    add_whom_they_wait_for(frame, view, drawing);
}

}  // namespace navscope::viewer
