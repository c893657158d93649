#include "app/viewer/platform/keyboard_layout.h"

#include <GLFW/glfw3.h>

namespace navscope::viewer {
namespace {

bool is_letter_key(int key) {
    return key >= GLFW_KEY_A && key <= GLFW_KEY_Z;
}

/// The ASCII character that the key types, with letters as capitals. That is also GLFW's number for such a key.
int character_of_key(int position) {
    // Not every number in the range is a key, and GLFW must not be asked for the name of one that is not.
    const char* name = glfwGetKeyScancode(position) >= 0 ? glfwGetKeyName(position, 0) : nullptr;
    if (name == nullptr || name[0] == '\0' || name[1] != '\0') return GLFW_KEY_UNKNOWN;
    return name[0] >= 'a' && name[0] <= 'z' ? name[0] - 'a' + GLFW_KEY_A : name[0];
}

bool layout_has_letter(int letter) {
    for (int position = GLFW_KEY_APOSTROPHE; position <= GLFW_KEY_WORLD_2; ++position) {
        if (character_of_key(position) == letter) return true;
    }
    return false;
}

}  // namespace

int key_in_layout(int position) {
    const bool types_text = position >= GLFW_KEY_APOSTROPHE && position <= GLFW_KEY_WORLD_2;
    if (!types_text || (position >= GLFW_KEY_0 && position <= GLFW_KEY_9)) return position;
    const int character = character_of_key(position);
    return is_letter_key(character) || !is_letter_key(position) || layout_has_letter(position) ? character : position;
}

}  // namespace navscope::viewer
