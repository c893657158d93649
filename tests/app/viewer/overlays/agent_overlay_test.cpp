#include <gmock/gmock.h>

#include "app/viewer/model/items/actors.h"
#include "app/viewer/overlays/overlays.h"
#include "app/viewer/theme.h"

namespace navscope::viewer {
namespace {

/// No project, mesh or crowd is behind it.
Frame hand_built_frame() {
    return {.agents = {{{.id = 1, .position = {1, 0, 1}, .velocity = {2, 0}, .state = AgentState::walking}},
                       {{.id = 2, .position = {4, 3, 1}, .state = AgentState::blocked}}}};
}

bool has_line(const Drawing& drawing, const Vec3& from, const Vec3& to) {
    return std::ranges::any_of(drawing.shapes.lines, [&](const Line& line) {
        return glm::distance(line.from, from) + glm::distance(line.to, to) < 1e-9;
    });
}

TEST(AgentOverlay, DrawsAHandBuiltFrameAndWhateverDetailItHas) {
    ViewState view;
    view.selection = {{Entity::item(1)}};
    view.crowd.neighbours = true;
    Frame frame = hand_built_frame();
    Drawing plain;
    add_agents(frame, true, view, plain);
    ASSERT_EQ(plain.shapes.figures.size(), 2);
    EXPECT_EQ(plain.shapes.figures[1].foot, Vec3(4, 3, 1));
    EXPECT_EQ(plain.shapes.figures[1].colour, theme::blocked);
    EXPECT_TRUE(has_line(plain, {1, 0, 1}, {2.2, 0, 1}));
    EXPECT_FALSE(has_line(plain, {1, 0, 1}, {4, 3, 1}));

    frame.paths[1].corners = {{1, 0, 6}};
    frame.avoidance[1].neighbours = {2};
    Drawing detailed;
    add_agents(frame, true, view, detailed);
    EXPECT_TRUE(has_line(detailed, {1, 0, 1}, {1, 0, 6}));
    EXPECT_TRUE(has_line(detailed, {1, 0, 1}, {4, 3, 1}));
}

TEST(AgentOverlay, AsksForTheDetailOfOnlyTheAgentsThatAreShown) {
    ViewState view;
    EXPECT_EQ(detail_to_show(hand_built_frame(), view), DetailRequest{.held_ways = true});
    view.crowd.for_all = true;
    view.visibility.cut_height = 2;
    EXPECT_EQ(detail_to_show(hand_built_frame(), view), (DetailRequest{.paths = {1}, .held_ways = true}));
}

}  // namespace
}  // namespace navscope::viewer
