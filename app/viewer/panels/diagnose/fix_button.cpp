#include "app/viewer/panels/diagnose/fix_button.h"

#include <imgui.h>

namespace navscope::viewer {

bool draw_fix_button(Controls& controls, const std::string& name, const Fix& fix, const std::string& words,
                     bool is_lit) {
    const bool applies = fix.can_be_applied();
    const std::string label = applies ? "Apply" : "Copy";
    const bool pressed = controls.button((label + "###" + name).c_str(), {}, is_lit && applies, controls.scaled(56));
    controls.describe(name.empty() ? label : label + "/" + name,
                      applies ? "Applies this fix. A trial has shown that it works. Ctrl+Z undoes it."
                              : "Copies these words. This change is made in your own editor or engine.");
    if (pressed && !applies) ImGui::SetClipboardText(words.c_str());
    return pressed && applies;
}

}  // namespace navscope::viewer
