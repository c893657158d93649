#include <string>

#include <gtest/gtest.h>

#include "tests/ui/editor_driver.h"

namespace navscope {
namespace {

/// X's numbers for the key positions that have these characters on a US keyboard.
namespace position {
constexpr const char* four = "13";
constexpr const char* q = "24";
constexpr const char* w = "25";
constexpr const char* t = "28";
constexpr const char* y = "29";
constexpr const char* a = "38";
constexpr const char* z = "52";
constexpr const char* slash = "61";
}  // namespace position

void use_layout(EditorDriver& window, const std::string& layout) {
    ASSERT_EQ(Process({"setxkbmap", layout}, {window.display.variable()}).wait(), 0) << layout;
}

TEST(KeyboardLayout, UndoAndRedoAreOnTheKeysMarkedZAndY) {
    struct Layout {
        const char* name;
        const char* undo;
        const char* redo;
        const char* neither;
    };
    EditorDriver window;
    window.click("Tool/Block");
    window.drag_between({-7, 0, 4}, {-3, 0, 8});
    // Russian has no Latin letters, so its shortcuts keep their US positions. Dvorak has ";" in the position of Z.
    for (const Layout& layout :
         {Layout{"de", position::y, position::z, position::slash}, Layout{"fr", position::w, position::y, position::z},
          Layout{"ru", position::z, position::y, position::w},
          Layout{"us(dvorak)", position::slash, position::t, position::z}}) {
        SCOPED_TRACE(layout.name);
        use_layout(window, layout.name);
        window.control(layout.neither);
        EXPECT_TRUE(window.project().contains("blocks"));
        window.control(layout.undo);
        EXPECT_FALSE(window.project().contains("blocks"));
        window.control(layout.redo);
        EXPECT_TRUE(window.project().contains("blocks"));
    }
}

TEST(KeyboardLayout, InFrenchLettersFollowTheLayoutWhileDigitsAndFlyingKeepTheirPositions) {
    EditorDriver window;
    use_layout(window, "fr");
    window.key(position::four);
    window.drag_between({-7, 0, 4}, {-3, 0, 8});
    window.wait_until_idle();
    EXPECT_EQ(window.project().at("blocks").at(0).at("shape"), "ramp");

    window.key("Escape");
    window.control(position::q);
    EXPECT_FALSE(window.shows("Go back")) << "Ctrl+A must not quit";
    window.control(position::a);
    window.click("Go back");

    const nlohmann::json view = window.state()["view"];
    window.move_to(window.widget("View"));
    window.press(Button::right);
    window.display.xdotool({"keydown", position::w});
    window.wait_until("flying forwards", [&] {
        return glm::dot(point_of(window.state()["view"]["eye"]) - point_of(view["eye"]), point_of(view["forward"])) > 1;
    });
}

}  // namespace
}  // namespace navscope
