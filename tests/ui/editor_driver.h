#pragma once

#include <functional>
#include <string>

#include "tests/ui/levels.h"
#include "tests/ui/window_driver.h"

namespace navscope {

/// The window on a project of the yard, with a path from one side of its wall to the other.
class EditorDriver : public WindowDriver {
public:
    /// `keys` are more of the project's, each followed by a comma.
    explicit EditorDriver(const std::string& keys = "") {
        folder.write("yard.obj", yard_obj());
        file = folder.write("yard.navscope.json", "{" + keys + R"("version": 1, "scenes": [{"file": "yard.obj"}]})");
        reopen();
    }

    void reopen() { launch({file, "--from=-5,0,-5", "--to=5,0,-5"}); }
    void control(const std::string& key_name) {
        holding("Control_L", [&] { key(key_name); });
        wait_until_idle();
    }

    [[nodiscard]] const nlohmann::json& project() const { return state()["document"]["project"]; }
    [[nodiscard]] bool modified() const { return state()["document"]["modified"]; }
    [[nodiscard]] double path_length() const { return state()["path"]["length"]; }
    /// The project and its mesh.
    [[nodiscard]] nlohmann::json outcome() const {
        return {project(), state()["mesh"]["hash"], state()["mesh"]["links"]};
    }

    /// Makes an edit, and expects one undo to take all of it back and one redo to bring it again.
    void edit(const std::string& what, const std::function<void()>& actions) {
        SCOPED_TRACE(what);
        const nlohmann::json before = outcome();
        actions();
        wait_until_idle();
        const nlohmann::json after = outcome();
        EXPECT_NE(after, before);
        control("z");
        EXPECT_EQ(outcome(), before);
        control("y");
        EXPECT_EQ(outcome(), after);
    }

    void expect_same_when_saved_and_reopened() {
        const nlohmann::json before = outcome();
        control("s");
        EXPECT_FALSE(modified());
        EXPECT_EQ(quit(), 0);
        reopen();
        EXPECT_EQ(outcome(), before);
        EXPECT_FALSE(shows("Recover"));
    }

    void drag_between(const Vec3& from, const Vec3& to) { drag(on_screen(from), on_screen(to)); }
    /// Drags a handle that is at `at` in the level by so many metres.
    void drag_handle(const std::string& name, const Vec3& at, const Vec3& by) {
        drag(widget("Grip/" + name), widget("Grip/" + name) + on_screen(at + by) - on_screen(at));
    }
    void pick(const std::string& drop_down, const std::string& entry) {
        click(drop_down);
        click(drop_down + "/" + entry);
    }

    std::string file;
};

}  // namespace navscope
