#include <imgui.h>

#include "app/viewer/model/view/bookmarks.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/panels/scene/markup_controls.h"
#include "app/viewer/widgets/controls.h"

namespace navscope::viewer {
namespace {

class BookmarksPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Bookmarks"; }
    [[nodiscard]] bool is_empty(const Workspace& workspace) const override {
        return workspace.project().bookmarks.empty();
    }

    void draw(Workspace& workspace) override {
        const std::vector<Bookmark>& bookmarks = workspace.project().bookmarks;
        for (std::size_t index = 0; index < bookmarks.size(); ++index) {
            ImGui::PushID(static_cast<int>(index));
            draw_row(workspace, bookmarks[index], index);
            ImGui::PopID();
        }
    }

private:
    static void draw_row(Workspace& workspace, const Bookmark& bookmark, std::size_t index) {
        Controls& controls = workspace.controls;
        const std::string number = std::to_string(index + 1);
        if (controls.icon_button("Go", Icon::videocam,
                                 index < 9 ? "Goes to this view. (Ctrl+" + number + ")" : "Goes to this view."))
            go_to_bookmark(bookmark, workspace.view);
        controls.describe("Bookmark/" + number, {});
        ImGui::SameLine(0, controls.scaled(2));
        ImGui::SetNextItemWidth(-ImGui::GetFrameHeight());
        if (std::string name = bookmark.name; controls.text_field("Bookmark name/" + number, "Its name.", name))
            request_edit(workspace, "Bookmark's name", [=](Project& project) { project.bookmarks[index].name = name; });
        ImGui::SameLine(0, 0);
        if (!remove_button(controls, "Remove bookmark/" + number, "Removes the bookmark.")) return;
        request_edit(workspace, "Remove bookmark", [=](Project& project) {
            project.bookmarks.erase(project.bookmarks.begin() + static_cast<std::ptrdiff_t>(index));
        });
    }
};

}  // namespace

std::unique_ptr<Panel> make_bookmarks_panel() {
    return std::make_unique<BookmarksPanel>();
}

}  // namespace navscope::viewer
