#pragma once

namespace navscope::viewer {

/// GLFW names a key by its position on a US keyboard. This returns the GLFW key that it means in the current layout:
/// - A key that types a Latin letter or ASCII punctuation means that character, so Ctrl+Z is on the key marked Z.
/// - A letter that no key types keeps its US position, so Ctrl+Z works in a Russian, Greek or Hebrew layout.
/// - The row of digits always means digits, although a French layout needs Shift to type them.
[[nodiscard]] int key_in_layout(int position);

}  // namespace navscope::viewer
