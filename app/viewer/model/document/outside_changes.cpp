#include "app/viewer/model/document/outside_changes.h"

#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "core/io/file.h"
#include "core/io/open.h"
#include "core/io/project/project_file.h"

namespace navscope::viewer {
namespace {

/// "level.from-disk.navscope.json", with a number when that name is taken.
std::filesystem::path unused_name_beside(const std::filesystem::path& project, std::string_view label) {
    for (int number = 1;; ++number) {
        std::filesystem::path name = project.parent_path() / project.stem().stem();
        name += fmt::format(".{}{}{}", label, number > 1 ? fmt::format("-{}", number) : "", project_extension);
        if (std::error_code ignored; !std::filesystem::exists(name, ignored)) return name;
    }
}

}  // namespace

FileVersion FileVersion::read(const std::filesystem::path& file, const ApplyFlags& apply_flags,
                              const Progress* progress) {
    FileVersion version{FileStamp::of(file)};
    if (has_extension(file, project_extension)) {
        if (Result<std::string> bytes = read_bytes(file)) version.bytes = std::move(*bytes);
    }
    version.project = open_project(file, progress);
    if (version.project && apply_flags) apply_flags(*version.project);
    return version;
}

void OutsideChanges::follow(const FileVersion& known, ApplyFlags apply_flags) {
    apply_flags_ = std::move(apply_flags);
    known_bytes_ = known.bytes;
    changed_.reset();
    asks_ = false;
    reader_.cancel();
    watcher_.watch(document_->is_project_file() ? std::vector{known.stamp} : std::vector<FileStamp>());
    messages_->withdraw({Activity::watch_project});
}

bool OutsideChanges::note(FileVersion version) {
    // A file that is gone holds nothing to lose, and one that is only laid out differently holds the same project.
    const bool is_same = !version.bytes || version.bytes == known_bytes_ ||
                         (version.project && document_->is_as_saved(*version.project));
    changed_ = is_same ? std::nullopt : std::optional(std::move(version));
    asks_ = asks_ && changed_;
    messages_->withdraw({Activity::watch_project});
    return !is_same;
}

bool OutsideChanges::may_overwrite() {
    reader_.cancel();
    asks_ = note(FileVersion::read(document_->file(), apply_flags_));
    return !asks_;
}

bool OutsideChanges::update(const Requests& requests) {
    if (requests.outside_change != Requests::Version::none && std::exchange(asks_, false)) {
        if (requests.outside_change == Requests::Version::own) keep_own_version();
        if (requests.outside_change == Requests::Version::on_disk && changed_->project) load_changed_version();
    }
    if (document_->take_outdated_recovery()) {
        known_bytes_.reset();
        document_->forget_saved();
        return !may_overwrite();
    }
    // A drag must not have the project replaced under it.
    if (requests.in_gesture) return false;
    if (watcher_.take_change()) {
        reader_.request([file = document_->file(), flags = apply_flags_](Progress&) -> Result<FileVersion> {
            return FileVersion::read(file, flags);
        });
    }
    std::optional<Result<FileVersion>> read = reader_.poll();
    if (!read || !*read) return false;
    if (!note(std::move(**read))) return true;

    const std::string name = document_->file().filename().string();
    if (!changed_->project) {
        messages_->report({Activity::watch_project, name + " was changed, and cannot be read",
                           changed_->project.error().message + "\n\nThe window keeps the version that it had."});
    } else if (document_->modified()) {
        asks_ = true;
    } else {
        document_->reload(*changed_->project);
        follow(*std::exchange(changed_, std::nullopt), apply_flags_);
        messages_->notify(
            Notice{"Reloaded " + name, "Another program changed the file. Undo returns to the last version."});
    }
    return true;
}

void OutsideChanges::keep_own_version() {
    const std::filesystem::path copy = unused_name_beside(document_->file(), "from-disk");
    const Result<void> kept = write_bytes(copy, *changed_->bytes);
    if (!kept) return messages_->report({Activity::save, "Could not keep the other version", kept.error().message});
    document_->forget_saved();
    follow(*std::exchange(changed_, std::nullopt), apply_flags_);
    messages_->notify(Notice{"Kept your version", "The other version is now in " + copy.filename().string()});
}

void OutsideChanges::load_changed_version() {
    const std::filesystem::path copy = unused_name_beside(document_->file(), "my-changes");
    const Result<void> kept = write_project_file(copy, document_->project());
    if (!kept) return messages_->report({Activity::save, "Could not keep your version", kept.error().message});
    document_->reload(*changed_->project);
    follow(*std::exchange(changed_, std::nullopt), apply_flags_);
    messages_->notify(Notice{"Loaded the changed file", "Your version is now in " + copy.filename().string()});
}

}  // namespace navscope::viewer
