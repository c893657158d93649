#include "app/viewer/model/jobs/live_level.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace navscope::viewer {

void LiveLevel::open(LoadedLevel loaded, const Document& document) {
    loader_.cancel();
    watcher_.watch(loaded.stamps);
    requested_ = document.revisions().sources;
    const bool is_missing = !loaded.level;
    if (is_missing) {
        messages_->report(
            {Activity::read_level, "The level's file is missing", loaded.level.error().message, loaded.missing_scene});
        loaded.level = std::make_shared<const Level>(std::vector<SceneSource>(), Scene());
    }
    messages_->notify({});
    last_good_ = {};
    adopt(std::move(loaded));
    if (is_missing) loaded_ = 0;
}

bool LiveLevel::update(const Document& document, const Requests& requests) {
    if (!level_) return false;
    std::optional<Result<LoadedLevel>> loaded = loader_.poll();
    const bool is_new = loaded && take_reloaded(std::move(*loaded));

    const Project& now = document.project();
    if (requested_ != document.revisions().sources && level_->sources == now.scenes && level_->navmesh == now.navmesh &&
        level_->game_mesh == now.game_mesh) {
        // An undo has returned to the level that is still here.
        loader_.cancel();
        watcher_.watch(last_good_.stamps);
        messages_->withdraw({Activity::read_level});
        loaded_ = requested_ = document.revisions().sources;
    }
    const bool is_asked = requested_ != document.revisions().sources || requests.reload ||
                          (requests.resume_work && !is_current(document));
    if (is_asked || (!loader_.busy() && watcher_.take_change())) {
        requested_ = document.revisions().sources;
        is_automatic_ = !is_asked;
        messages_->withdraw_outdated();
        loader_.request([project = document.world()](Progress& progress) -> Result<LoadedLevel> {
            return load_level(*project, progress);
        });
    }
    return is_new;
}

bool LiveLevel::take_reloaded(Result<LoadedLevel> loaded) {
    if (loaded && !loaded->level) {
        // The fault may be in a prefab or a model, and mending that should bring the level back.
        std::vector<FileStamp> others;
        for (const FileStamp& stamp : last_good_.stamps) {
            if (std::ranges::count(loaded->stamps, stamp.file, &FileStamp::file) == 0)
                others.push_back(FileStamp::of(stamp.file));
        }
        loaded->stamps.insert(loaded->stamps.end(), others.begin(), others.end());
    }
    if (loaded) watcher_.watch(loaded->stamps);
    const Result<void> usable = loaded.and_then([&](const LoadedLevel& read) -> Result<void> {
        if (!read.level) return tl::unexpected(read.level.error());
        return is_automatic_ ? check_looks_whole(read, last_good_) : Result<void>{};
    });
    if (usable) {
        adopt(std::move(*loaded));
    } else {
        messages_->report({Activity::read_level, "Could not read the level again", usable.error().message,
                           loaded ? loaded->missing_scene : std::nullopt});
    }
    return usable.has_value();
}

void LiveLevel::adopt(LoadedLevel loaded) {
    if (loaded.warnings != last_good_.warnings) {
        const Notice notice{"Check the level", fmt::to_string(fmt::join(loaded.warnings, "\n\n")), true};
        messages_->notify(loaded.warnings.empty() ? std::nullopt : std::optional(notice));
    }
    last_good_ = std::move(loaded);
    level_ = *last_good_.level;
    loaded_ = requested_;
}

}  // namespace navscope::viewer
