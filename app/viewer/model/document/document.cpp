#include "app/viewer/model/document/document.h"

#include <utility>

#include "core/io/file.h"
#include "core/io/project/project_file.h"

namespace navscope::viewer {

Document::Document(std::filesystem::path file, Project project, std::optional<std::filesystem::path> autosave_folder)
    : file_(std::move(file)),
      fault_sample_(fault_sample_at(file_)),
      autosave_folder_(std::move(autosave_folder)),
      history_(project),
      saved_(project),
      kept_safe_(std::move(project)) {
    if (const std::optional<Autosave> copy = autosave()) recovered_ = copy->read();
    if (!recovered_) return;
    // The copy finds its scenes by another way, and a scene that is spelled differently would be read again.
    for (SceneSource& scene : recovered_->scenes) {
        for (const SceneSource& own : saved_.scenes) {
            if (std::error_code ignored; std::filesystem::equivalent(scene.file, own.file, ignored))
                scene.file = own.file;
        }
    }
    if (recovered_ == saved_) {
        recovered_.reset();
        discard_autosave();
    }
}

std::optional<Autosave> Document::autosave() const {
    return autosave_folder_ ? std::optional(Autosave(*autosave_folder_, file_)) : std::nullopt;
}

bool Document::is_project_file() const {
    return has_extension(file_, project_extension);
}

void Document::change(const Requests& requests) {
    if (recovered_ && requests.recover != Requests::Answer::none) {
        if (requests.recover == Requests::Answer::yes) {
            history_.change("Recover", [&](Project& project) { project = *recovered_; });
        } else {
            discard_autosave();
        }
        recovered_.reset();
    }
    for (const Edit& edit : requests.edits) {
        if (std::exchange(last_label_, edit.label) != edit.label) history_.close_entry();
        history_.change(edit.label, edit.apply);
    }
    if (requests.step == Requests::Step::abandon_gesture) history_.abandon_entry();
    if (requests.step == Requests::Step::undo) history_.undo();
    if (requests.step == Requests::Step::redo) history_.redo();
    if (!requests.in_gesture) history_.close_entry();
}

Result<void> Document::save(const std::filesystem::path& file) {
    if (Result<void> written = write_project_file(file, project()); !written) return written;
    discard_autosave();
    file_ = file;
    fault_sample_ = fault_sample_at(file);
    saved_ = kept_safe_ = project();
    return {};
}

Result<void> Document::keep_safe() {
    if (project() == kept_safe_ || !autosave_folder_) return {};
    kept_safe_ = project();
    if (!modified()) {
        discard_autosave();
        return {};
    }
    Result<void> written = autosave()->write(project());
    return std::exchange(autosave_failing_, !written) ? Result<void>{} : written;
}

void Document::discard_autosave() const {
    if (const std::optional<Autosave> copy = autosave()) copy->discard();
}

}  // namespace navscope::viewer
