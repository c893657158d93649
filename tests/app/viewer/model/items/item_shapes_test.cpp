#include "app/viewer/model/items/item_shapes.h"

#include <gmock/gmock.h>

namespace navscope::viewer {
namespace {

/// A kind of item for which the viewer has no code of its own.
struct Ladder {
    static constexpr ListInfo list{"ladders", "ladder"};

    ItemId id = 0;
    std::string name;
    Vec3 foot{1, 0, 1};
    double width = 1;
    Vec3 top_end{1, 3, 1};
};

void for_each_field(MaybeConst<Ladder> auto& ladder, auto&& visit) {
    visit(Field{"foot"}, ladder.foot);
    visit(Field{"width"}, ladder.width);
    visit(Field{"top_end"}, ladder.top_end);
}

TEST(ItemShapes, ANewKindGetsItsNameShapeAndHandlesFromItsFields) {
    Ladder ladder{.id = 4};
    EXPECT_EQ(shown_name(ladder), "Ladder #4");
    EXPECT_EQ(grips_of(ladder).at(1).name, "Top end");
    move_item(ladder, {.shift = {2, 0, 0}});
    move_grip(ladder, 1, {3, 5, 1});
    EXPECT_EQ(ladder.foot, Vec3(3, 0, 1));
    EXPECT_EQ(bounds_of(ladder).size(), Vec3(0, 5, 0));
}

}  // namespace
}  // namespace navscope::viewer
