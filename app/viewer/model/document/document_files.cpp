#include "app/viewer/model/document/document_files.h"

#include <utility>

#include "core/io/file.h"
#include "core/io/project/project_file.h"
#include "core/io/recording/run_file.h"

namespace navscope::viewer {

void DocumentFiles::open(const std::filesystem::path& file, const ApplyFlags& apply_flags, std::size_t agent_type) {
    opening_ = file;
    opening_flags_ = apply_flags;
    messages_->withdraw_outdated();
    loader_.request([file, apply_flags, agent_type](Progress& progress) -> Result<Loaded> {
        Loaded loaded{FileVersion::read(file, apply_flags, &progress), {.agent_type = agent_type}};
        if (!loaded.version.project) return tl::unexpected(loaded.version.project.error());
        if (has_extension(file, run_extension)) {
            Result<SavedRun> run = read_run_file(file);
            if (!run) return tl::unexpected(run.error());
            loaded.opened.agent_type = run->agent_type;
            loaded.opened.run = std::move(*run);
        }
        const LoadedLevel& level = loaded.opened.level = load_level(*loaded.version.project, progress);
        if (!level.level && !(level.missing_scene && has_extension(file, project_extension)))
            return tl::unexpected(level.level.error());
        return loaded;
    });
}

DocumentFiles::News DocumentFiles::update(const Requests& requests, bool is_writing) {
    News news;
    if (std::optional<Result<Loaded>> loaded = loader_.poll()) news.opened = take_loaded(std::move(*loaded));
    const Revision before = document_->revisions().project;
    news.changed_outside = outside_.update(requests);
    news.reloaded = document_->revisions().project != before;
    if (save_waits_ && outside_.question() == nullptr) {
        save_waits_ = false;
        if (requests.outside_change == Requests::Version::own) {
            news.saved = save(document_->file());
        } else {
            leaving_.reset();
        }
    }
    if (requests.save && !document_->file().empty()) news.saved = save(*requests.save);
    leave(requests, is_writing);
    if (requests.cancel_work) loader_.cancel();
    return news;
}

std::optional<DocumentFiles::Opened> DocumentFiles::take_loaded(Result<Loaded> loaded) {
    if (!loaded) {
        messages_->report({Activity::open, "Could not open " + opening_.filename().string(), loaded.error().message});
        return std::nullopt;
    }
    messages_->withdraw({Activity::save});
    document_->open(opening_, std::move(*loaded->version.project));
    outside_.follow(loaded->version, opening_flags_);
    save_waits_ = false;
    leaving_.reset();
    return std::move(loaded->opened);
}

bool DocumentFiles::save(const std::filesystem::path& file) {
    std::error_code absent;
    save_waits_ = std::filesystem::equivalent(file, document_->file(), absent) && !outside_.may_overwrite();
    if (save_waits_) return false;
    if (const Result<void> saved = document_->save(file); !saved) {
        messages_->report({Activity::save, "Could not save",
                           saved.error().message + ". Nothing is lost: File > Save as can put the project elsewhere."});
        leaving_.reset();
        return false;
    }
    messages_->withdraw({Activity::save, Activity::autosave});
    // The values of the flags are in the file now.
    outside_.follow(FileVersion::read(file, {}));
    return true;
}

void DocumentFiles::leave(const Requests& requests, bool is_writing) {
    if (requests.quit || requests.open) leaving_ = Leaving{requests.quit ? std::nullopt : requests.open};
    const std::optional<Failure>& failure = messages_->failure();
    const bool has_failed =
        leaving_ && leaving_->is_confirmed && failure && failure->activity == Activity::write_output;
    // An edit shows that the user has changed their mind while waiting.
    const bool goes_on = leaving_ && leaving_->is_confirmed && (requests.cancel_work || !requests.edits.empty());
    if (requests.leave == Requests::Answer::no || has_failed || goes_on) leaving_.reset();
    if (!leaving_) return;
    leaving_->is_confirmed |= !document_->modified() || requests.leave == Requests::Answer::yes;
    if (!leaving_->is_confirmed || (is_writing && !leaving_->to_open)) return;

    document_->discard_autosave();
    const std::optional<std::filesystem::path> next = std::exchange(leaving_, std::nullopt)->to_open;
    if (next) open(*next);
    has_quit_ = !next;
}

std::optional<Work> DocumentFiles::work() const {
    return loader_.busy() ? std::optional(Work{"Loading " + opening_.filename().string()}) : std::nullopt;
}

}  // namespace navscope::viewer
