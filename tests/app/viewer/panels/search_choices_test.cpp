#include "app/viewer/panels/search/search_choices.h"

#include <gmock/gmock.h>

#include "app/viewer/model/jobs/shown_path.h"

namespace navscope::viewer {
namespace {

TEST(SearchChoices, CostsAreComparedOnlyWhenTheyDiffer) {
    ShownPath shown;
    shown.path = {.status = PathStatus::complete, .corners = {{0, 0, 0}, {10, 0, 0}}, .cost = 10};
    shown.shortest.path = shown.path;
    shown.from_shortest.parts_at = Vec3{0};
    shown.shortest.path.cost = 14;
    EXPECT_EQ(excess_of(shown), "It costs 10.0. The shortest path over the ground costs 14.0.");
    shown.shortest.path.cost = 10.001;
    EXPECT_EQ(excess_of(shown), "As short as a path can be.");
}

}  // namespace
}  // namespace navscope::viewer
