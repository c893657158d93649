#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/viewer/model/view/mesh_shown.h"
#include "app/viewer/recording_choice.h"
#include "core/project/project.h"

namespace navscope::viewer {

/// The only way in which the window changes the project.
struct Edit {
    /// What the user would call it, such as "Radius".
    std::string label;
    std::function<void(Project&)> apply;
};

/// What the file browser is wanted for.
struct Browse {
    enum class Purpose : std::uint8_t {
        open,
        save_as,
        replace_scene,
        set_game_mesh,
        export_mesh,
        save_run,
        save_screenshot,
        save_changes,
        open_recording
    };

    Purpose purpose = Purpose::open;
    std::size_t scene = 0;
    /// Of the format to export.
    std::string_view extension;
};

/// How a file is exported.
struct ExportChoices {
    std::size_t agent_type = 0;
    bool with_obstacles = true;
    bool in_source_units = false;
};

struct CrowdRequests {
    std::optional<bool> playing;
    /// Pauses, and goes to this tick.
    std::optional<std::uint32_t> seek;
    std::optional<double> speed;
    bool reset = false;
    std::optional<std::filesystem::path> save;
};

/// What tools and panels asked for during one frame. Carried out before the next, so all of them see the same state.
struct Requests {
    enum class Step : std::uint8_t { none, undo, redo, abandon_gesture };
    enum class Answer : std::uint8_t { none, yes, no };
    enum class Version : std::uint8_t { none, own, on_disk, decide_later };
    enum class Dialogue : std::uint8_t { none, palette, shortcuts, welcome, changes };

    std::vector<Edit> edits;
    /// A drag or some typing goes on, so edits under one label are one entry in the history.
    bool in_gesture = false;
    Step step = Step::none;
    std::optional<std::size_t> agent_type;
    CrowdRequests crowd;
    /// With no files, it closes the recording.
    std::optional<RecordingChoice> recordings;
    std::optional<MeshShown> mesh_shown;

    /// These two come up in the frame that asks for them.
    Dialogue dialogue = Dialogue::none;
    std::optional<Browse> browse;
    std::optional<std::filesystem::path> open;
    std::optional<std::filesystem::path> save;
    std::optional<std::filesystem::path> export_mesh;
    /// Without them, the mesh is exported as it is shown.
    std::optional<ExportChoices> export_choices;
    std::optional<std::filesystem::path> save_changes;
    std::optional<std::filesystem::path> screenshot;
    /// Whether to leave a project although it is not saved, and whether to take back the work that a crash cut off.
    Answer leave = Answer::none;
    Answer recover = Answer::none;
    /// Which version to go on with, after another program has changed the project's file.
    Version outside_change = Version::none;
    bool reload = false;
    bool quit = false;

    bool cancel_work = false;
    bool resume_work = false;
    bool dismiss_error = false;
    /// Something is moving, so the window must not sleep.
    bool another_frame = false;
};

}  // namespace navscope::viewer
