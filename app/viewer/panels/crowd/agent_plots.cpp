#include <algorithm>

#include <fmt/format.h>

#include "app/viewer/model/number_words.h"
#include "app/viewer/overlays/state_looks.h"
#include "app/viewer/panels/crowd/crowd_panel.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/widgets/plot.h"
#include "core/diagnose/cause.h"
#include "core/timeline/frame.h"

namespace navscope::viewer {
namespace {

Colour colour_of(HalfPlane::Source source) {
    if (source == HalfPlane::Source::wall) return theme::seen_wall;
    return source == HalfPlane::Source::obstacle ? theme::obstacle : theme::neighbour;
}

/// Turned as the camera is, so that what is to the right in the view is to the right here.
class VelocitySpace {
public:
    VelocitySpace(const Plot& plot, const Camera& camera, double speed_limit)
        : area_(plot.area()),
          right_(glm::normalize(plan(camera.right()))),
          down_(Vec2{-right_.y, right_.x} * camera.z_sign()),
          reach_(std::max(speed_limit, 0.1) * 1.12) {}

    [[nodiscard]] bool is_mirrored() const { return turn(right_, down_) > 0; }
    [[nodiscard]] double reach() const { return reach_; }
    [[nodiscard]] float pixels(double speed) const { return static_cast<float>(speed / reach_ * area_.size.x / 2); }
    [[nodiscard]] ImVec2 at(Vec2 velocity) const {
        const Vec2 turned{glm::dot(velocity, right_), glm::dot(velocity, down_)};
        return to_imgui(area_.min + area_.size * (turned / reach_ + 1.0) / 2.0);
    }

private:
    ScreenRectangle area_;
    Vec2 right_;
    Vec2 down_;
    double reach_;
};

/// ImGui smooths the edges of only those shapes that run clockwise on screen.
void fill_convex(const VelocitySpace& space, std::vector<Vec2> corners, Colour colour) {
    double area = 0;
    for (std::size_t index = 0; index < corners.size(); ++index)
        area += turn(corners[index], corners[(index + 1) % corners.size()]);
    if ((area > 0) != space.is_mirrored()) std::ranges::reverse(corners);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const Vec2 corner : corners) list.PathLineTo(space.at(corner));
    list.PathFillConvex(packed(colour));
}

void draw_velocity_space(Workspace& workspace, const AvoidanceDetail& detail, double side) {
    const float scale = workspace.controls.scale();
    const Plot plot(workspace.controls, "Velocity space",
                    "The agent's possible velocities, seen from above. The centre is zero and the circle is its top "
                    "speed. Velocities on the shaded side of a line lead to a collision: with an agent (cyan), a "
                    "wall (red) or an obstacle (violet). The green region is free. The agent chooses the free velocity "
                    "(white) that is nearest to its desired velocity (yellow).",
                    Vec2{side});
    const VelocitySpace space(plot, workspace.view.camera, detail.speed_limit);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 rest = space.at(Vec2{0});
    fill_convex(space, detail.allowed_region, theme::good.with_opacity(0.3));
    list.AddCircle(rest, space.pixels(detail.speed_limit), packed(theme::faint), 64, scale);
    for (const HalfPlane& plane : detail.half_planes) {
        const double offset = glm::dot(plane.point, plane.normal);
        if (offset < -2 * space.reach()) continue;
        const Vec2 middle = plane.normal * offset;
        const Vec2 along = Vec2{-plane.normal.y, plane.normal.x} * 2.0 * space.reach();
        const Vec2 behind = plane.normal * -0.09 * space.reach();
        const Colour colour = colour_of(plane.source);
        fill_convex(space, {middle - along, middle + along, middle + along + behind, middle - along + behind},
                    colour.with_opacity(0.2));
        list.AddLine(space.at(middle - along), space.at(middle + along), packed(colour), 1.2F * scale);
    }
    const auto arrow = [&](Vec2 velocity, Colour colour, float width) {
        list.AddLine(rest, space.at(velocity), packed(colour), width * scale);
        list.AddCircleFilled(space.at(velocity), (width + 2) * scale, packed(colour));
    };
    arrow(detail.desired_velocity, theme::desired_velocity, 3);
    arrow(detail.chosen_velocity, theme::velocity, 1.4F);
    if (detail.allowed_region.empty() && !detail.half_planes.empty())
        plot.write({0.5, 0}, "No free velocity", theme::warning);
}

void draw_speeds(Controls& controls, const AvoidanceDetail& detail) {
    double top = std::max(detail.speed_limit, 0.1);
    for (const float speed : detail.speeds) top = std::max<double>(top, speed);
    const Plot plot(controls, "Speed over time",
                    "The agent's actual speed and desired speed over the last few seconds.",
                    from_imgui(ImGui::GetContentRegionAvail()));
    // The top is left free for words.
    const double headroom = 1 + 1.4 * ImGui::GetFontSize() / plot.area().size.y;
    plot.curve(detail.desired_speeds, 0, top * headroom, theme::desired_velocity, 2.6F);
    plot.curve(detail.speeds, 0, top * headroom, theme::velocity, 1.4F);
    plot.write({0, 1}, fmt::format("0 to {:.1f} m/s", top), theme::faint);
    plot.write({1, 1}, fmt::format("last {:.1f} s", static_cast<double>(detail.speeds.size()) * detail.speed_interval),
               theme::faint);
}

}  // namespace

void draw_agent_plots(Workspace& workspace, const FrameAgent& agent) {
    Controls& controls = workspace.controls;
    const Frame& frame = workspace.frame();
    const bool has_detail = frame.avoidance.contains(agent.id);
    const AvoidanceDetail& detail = frame.avoidance_of(agent.id);
    // DetourCrowd samples velocities, and has no half-planes.
    if (has_detail && !frame.is_from_engine && !frame.is_recorded) {
        const ImVec2 room = ImGui::GetContentRegionAvail();
        draw_velocity_space(workspace, detail, std::min(room.y, room.x * 0.45F));
        ImGui::SameLine();
    }

    ImGui::BeginChild("speeds", {0, 0}, false, ImGuiWindowFlags_NoScrollbar);
    controls.paragraph(fmt::format("{}: {}", agent.name.empty() ? capitalised(agent_name(agent)) : agent.name,
                                   describe_state(frame, agent)),
                       look_of(agent.state).colour);
    controls.describe("Agent's state", look_of(agent.state).meaning);
    draw_agent_fault(workspace, agent);
    const std::string actual = fmt::format("{:.2f} m/s", glm::length(agent.velocity));
    const std::string desired = fmt::format("desired {:.2f}", glm::length(agent.desired_velocity));
    const std::string neighbours = counted(detail.neighbours.size(), "neighbour");
    const std::string walls = counted(detail.walls.size(), "wall");
    if (!has_detail || frame.is_recorded) {
        draw_key(controls, {{actual, theme::velocity}});
        if (has_detail && ImGui::GetContentRegionAvail().y > controls.scaled(30)) draw_speeds(controls, detail);
        return ImGui::EndChild();
    }
    draw_key(controls, {{actual, theme::velocity},
                        {desired, theme::desired_velocity},
                        {neighbours, theme::neighbour},
                        {walls, theme::seen_wall}});
    draw_speeds(controls, detail);
    ImGui::EndChild();
}

}  // namespace navscope::viewer
