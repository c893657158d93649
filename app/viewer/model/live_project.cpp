#include "app/viewer/model/live_project.h"

#include <algorithm>
#include <utility>

#include "core/io/open.h"

namespace navscope::viewer {
namespace {

/// During a drag, a bake this many seconds from its end is left to finish, so that the mesh follows the slider.
constexpr double drag_patience = 2;

Result<FinishedBake> bake_and_diagnose(const BakeInput& input, Executor& executor, Progress& progress) {
    Result<Baked> baked = bake(input.level->scene, input.agent, input.settings, executor, &progress);
    if (!baked) return tl::unexpected(baked.error());
    return FinishedBake{input, *baked, bake_findings(input.level->scene, input.agent, input.settings, *baked)};
}

}  // namespace

LiveProject::LiveProject(Executor& executor, const std::function<void()>& wake)
    : executor_(&executor), loader_(wake), baker_(wake) {}

void LiveProject::open(const std::filesystem::path& file, const std::optional<Result<Project>>& project,
                       std::size_t agent_type) {
    opening_ = Opening{file, agent_type};
    failure_.reset();
    load([file, project] { return project ? *project : open_project(file); });
}

void LiveProject::load(std::function<Result<Project>()> read_project) {
    loader_.request([read = std::move(read_project)](Progress& progress) -> Result<Loaded> {
        Result<Project> project = read();
        if (!project) return tl::unexpected(project.error());
        Result<Scene> scene = load_scene(*project);
        if (!scene) return tl::unexpected(scene.error());
        if (progress.cancelled) return fail("Cancelled.");
        return Loaded{*project, std::make_shared<const Level>(project->scenes, std::move(*scene))};
    });
}

LiveProject::News LiveProject::update(const Requests& requests) {
    News news;
    if (auto loaded = loader_.poll()) take_level(std::move(*loaded), news);
    if (auto finished = baker_.poll()) take_bake(std::move(*finished), news);

    // Edits were made to the project that was on screen, and mean nothing to one that has just replaced it.
    if (!news.opened) {
        for (const Edit& edit : requests.edits) edit.apply(project_);
        agent_type_ = requests.agent_type.value_or(agent_type_);
    }
    agent_type_ = std::min(agent_type_, project_.agent_types.size() - 1);

    if (requests.dismiss_error) failure_.reset();
    if (requests.resume_work && level_) {
        requested_sources_ = level_->sources;
        requested_bake_ = {};
    }
    if (requests.reload) requested_sources_.clear();
    if (requests.open) open(*requests.open);
    start_needed_work(std::ranges::any_of(requests.edits, &Edit::in_gesture));
    // Last, so that it also stops a bake that the end of a load has just started.
    if (requests.cancel_work) {
        loader_.cancel();
        baker_.cancel();
        opening_.reset();
    }
    return news;
}

void LiveProject::take_level(Result<Loaded> loaded, News& news) {
    const std::optional<Opening> opening = std::exchange(opening_, std::nullopt);
    if (!loaded) {
        failure_ =
            Failure{"Could not open " + (opening ? opening->file : file_).filename().string(), loaded.error().message};
        // The file may have taken the loader from an import change that is still owed.
        if (opening && level_) requested_sources_ = level_->sources;
        return;
    }
    if (opening) {
        file_ = opening->file;
        project_ = std::move(loaded->project);
        agent_type_ = opening->agent_type;
        requested_sources_ = project_.scenes;
        news.opened = true;
    }
    level_ = std::move(loaded->level);
    baker_.cancel();
    bake_.reset();
    news.level = true;
}

void LiveProject::take_bake(Result<FinishedBake> finished, News& news) {
    if (finished) {
        bake_ = std::move(*finished);
        news.mesh = true;
    } else if (!baker_.busy()) {
        failure_ = Failure{"Could not bake", finished.error().message};
    }
}

void LiveProject::start_needed_work(bool in_gesture) {
    if (!level_) return;
    if (!opening_ && project_.scenes != requested_sources_) {
        requested_sources_ = project_.scenes;
        failure_.reset();
        load([project = project_] { return project; });
    }
    if (level_->sources == project_.scenes && bake_input() != requested_bake_) {
        requested_bake_ = bake_input();
        failure_.reset();
        baker_.request([input = requested_bake_, executor = executor_](
                           Progress& progress) { return bake_and_diagnose(input, *executor, progress); },
                       in_gesture ? drag_patience : 0);
    }
}

bool LiveProject::up_to_date() const {
    return bake_ && bake_->input == bake_input() && level_->sources == project_.scenes;
}

std::optional<Work> LiveProject::work() const {
    if (loader_.busy()) return Work{"Loading " + (opening_ ? opening_->file : file_).filename().string()};
    if (baker_.busy()) return Work{"Baking", baker_.fraction()};
    return std::nullopt;
}

}  // namespace navscope::viewer
