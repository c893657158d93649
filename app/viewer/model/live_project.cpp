#include "app/viewer/model/live_project.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/io/file.h"
#include "core/io/open.h"
#include "core/io/project/project_file.h"
#include "core/io/recording/run_file.h"
#include "core/project/derive.h"

namespace navscope::viewer {
namespace {

std::shared_ptr<const Level> level_of_blocks(Scene scene) {
    // Objects are sorted by name, with numbers in order.
    for (std::size_t part = 0; part < scene.parts.size(); ++part) scene.parts[part].object = std::to_string(part);
    return std::make_shared<const Level>(std::vector<SceneSource>(), std::move(scene));
}

}  // namespace

LiveProject::LiveProject(Executor& executor, const std::function<void()>& wake,
                         std::optional<std::filesystem::path> autosave_folder)
    : autosave_folder_(std::move(autosave_folder)),
      watcher_(wake),
      loader_(wake),
      exporter_(wake),
      meshes_(executor, wake),
      crowd_(executor),
      routes_(wake) {}

void LiveProject::open(const std::filesystem::path& file, const std::optional<Result<Project>>& project,
                       std::size_t agent_type) {
    opening_ = Opening{file, agent_type};
    failure_.reset();
    load([file, project] { return project ? *project : open_project(file); }, file);
}

void LiveProject::load(std::function<Result<Project>()> read_project, std::filesystem::path file) {
    loader_.request([read = std::move(read_project), file = std::move(file)](Progress&) -> Result<Loaded> {
        std::optional<SavedRun> run;
        if (has_extension(file, run_extension)) {
            Result<SavedRun> saved = read_run_file(file);
            if (!saved) return tl::unexpected(saved.error());
            run = std::move(*saved);
        }
        return read().map([&](const Project& project) { return Loaded{project, load_level(project), std::move(run)}; });
    });
}

LiveProject::News LiveProject::update(const Requests& requests) {
    News news;
    // First, so that an edit made while another file loads is in the autosave before that file takes over.
    document_.change(requests);
    agent_type_ = std::min(requests.agent_type.value_or(agent_type_), project().agent_types.size() - 1);
    const Result<void> kept = requests.in_gesture ? Result<void>{} : document_.keep_safe();

    if (requests.dismiss_error) failure_ ? failure_.reset() : notice_.reset();
    mesh_shown_ = requests.mesh_shown.value_or(mesh_shown_);
    if (auto loaded = loader_.poll()) {
        opening_ ? take_opened(std::move(*loaded), news) : take_reloaded(std::move(*loaded), news);
    }
    const Result<bool> baked = meshes_.poll();
    if (!baked) failure_ = Failure{"Could not bake", baked.error().message};
    news.mesh = baked.value_or(false) && bake() != nullptr;

    if (requests.resume_work && level_) {
        requested_sources_ = level_->sources;
        meshes_.retry();
    }
    if (requests.reload || (requests.resume_work && level_ && level_->navmesh != project().navmesh))
        requested_sources_.clear();
    const bool edited = level_ && derive();
    if (level_) start_needed_work(requests.in_gesture);
    export_mesh(requests);
    save_and_leave(requests, news);
    if (!kept) failure_ = Failure{"Your changes would not survive a crash", kept.error().message};
    // Late, so that it also stops a bake that the end of a load has just started.
    if (requests.cancel_work) {
        loader_.cancel();
        meshes_.cancel();
        opening_.reset();
    }
    move_actors(requests.crowd, edited, news);
    news.routes = routes_.update(project(), agent_type_, mesh(), costs());
    return news;
}

void LiveProject::export_mesh(const Requests& requests) {
    if (requests.export_mesh && !up_to_date()) {
        failure_ = Failure{"Could not export", "The mesh is out of date. Export it when the bake has ended."};
    } else if (requests.export_mesh) {
        exporter_.request(
            [finished = finished_mesh_of(mesh(), project(), agent()), project = project(),
             file = *requests.export_mesh](Progress&) { return viewer::export_mesh(finished, project, file); });
    }
    if (const std::optional<Result<Notice>> exported = exporter_.poll()) tell(*exported, "Could not export");
}

void LiveProject::tell(const Result<Notice>& outcome, std::string failure_heading) {
    failure_ = outcome ? std::nullopt : std::optional(Failure{std::move(failure_heading), outcome.error().message});
    notice_ = outcome ? std::optional(*outcome) : std::nullopt;
}

void LiveProject::save_and_leave(const Requests& requests, News& news) {
    if (requests.save && level_) {
        const Result<void> saved = document_.save(*requests.save);
        news.saved = saved.has_value();
        if (saved && failure_ && failure_->heading == "Could not save") failure_.reset();
        if (!saved) {
            failure_ = Failure{"Could not save", saved.error().message +
                                                     ". Nothing is lost: File > Save as can put "
                                                     "the project somewhere else."};
            leaving_.reset();
        }
    }
    if (requests.quit || requests.open) leaving_ = Leaving{requests.quit ? std::nullopt : requests.open};
    if (requests.leave == Requests::Answer::no) leaving_.reset();
    if (!leaving_ || (document_.modified() && requests.leave != Requests::Answer::yes)) return;

    if (document_.modified()) document_.discard_autosave();
    const std::optional<std::filesystem::path> next = std::exchange(leaving_, std::nullopt)->to_open;
    if (next) open(*next);
    has_quit_ = !next;
}

void LiveProject::take_opened(Result<Loaded> loaded, News& news) {
    const Opening opening = *std::exchange(opening_, std::nullopt);
    const bool lacks_scene = loaded && loaded->scenes.missing_scene && has_extension(opening.file, project_extension);
    if (!loaded || (!loaded->scenes.level && !lacks_scene)) {
        const Error& error = loaded ? loaded->scenes.level.error() : loaded.error();
        failure_ = Failure{"Could not open " + opening.file.filename().string(), error.message};
        // The file may have taken the loader from an import change that is still owed.
        if (level_) requested_sources_ = level_->sources;
        return;
    }
    if (!loaded->scenes.level) {
        failure_ =
            Failure{"The level's file is missing", loaded->scenes.level.error().message, loaded->scenes.missing_scene};
        loaded->scenes.level = std::make_shared<const Level>(std::vector<SceneSource>(), Scene());
    }
    document_ = Document(opening.file, std::move(loaded->project), autosave_folder_);
    agent_type_ =
        std::min(loaded->run ? loaded->run->agent_type : opening.agent_type, project().agent_types.size() - 1);
    crowd_.open(std::move(loaded->run));
    requested_sources_ = project().scenes;
    requested_navmesh_ = project().navmesh;
    leaving_.reset();
    news.opened = true;
    watcher_.watch(loaded->scenes.stamps);
    adopt_level(std::move(loaded->scenes), news);
}

void LiveProject::take_reloaded(Result<Loaded> loaded, News& news) {
    constexpr const char* heading = "Could not read the level again";
    if (!loaded) {
        failure_ = Failure{heading, loaded.error().message};
        return;
    }
    LoadedLevel& scenes = loaded->scenes;
    watcher_.watch(scenes.stamps);
    const Result<void> usable = scenes.level.and_then([&](const auto& /*level*/) {
        return loading_unasked_ ? check_looks_whole(scenes, last_good_) : Result<void>{};
    });
    if (usable) {
        adopt_level(std::move(scenes), news);
    } else {
        failure_ = Failure{heading, usable.error().message, scenes.missing_scene};
    }
}

void LiveProject::adopt_level(LoadedLevel loaded, News& news) {
    // The same files read again are much as they were, so their meshes can stay until there are new ones.
    if (news.opened || (*loaded.level)->sources != level_->sources) meshes_.forget_all();
    if (news.opened || (*loaded.level)->navmesh != level_->navmesh) mesh_shown_ = MeshShown::games;
    if (news.opened || loaded.warnings != last_good_.warnings) {
        notice_.reset();
        if (!loaded.warnings.empty())
            notice_ = Notice{"Check the level", fmt::to_string(fmt::join(loaded.warnings, "\n\n")), true};
    }
    last_good_ = std::move(loaded);
    level_ = *last_good_.level;
    if (const std::shared_ptr<const FinishedMesh> finished = level_->finished; finished && !news.opened)
        document_.change(
            {.edits = {{"Areas of the game's mesh", [&](Project& project) { adopt_areas(*finished, project); }}}});
    news.level = true;
}

bool LiveProject::derive() {
    const bool takes_finished = level_->finished && mesh_shown_ == MeshShown::games;
    if (input_.level == level_ && takes_finished == (input_.given.mesh != nullptr) &&
        input_.agent_type == agent_type_ && derived_from_ == project())
        return false;
    derived_from_ = project();
    area_names_ = navscope::area_names(project());
    const auto block_scene = [this] { return input_.scenes.size() > 1 ? input_.scenes.back().scene : nullptr; };
    const std::shared_ptr<const Scene> last_blocks = block_scene();
    input_ = {bake_request(project(), agent_type_, {level_, &level_->scene}, &block_scenes_), level_, agent_type_};
    if (takes_finished) use_finished_mesh(*level_->finished, project(), input_);
    if (block_scene() != last_blocks) blocks_ = block_scene() ? level_of_blocks(*block_scene()) : nullptr;
    return true;
}

void LiveProject::move_actors(const CrowdRequests& requests, bool edited, News& news) {
    const Ground ground =
        bake() != nullptr ? Ground{bake()->baked.mesh, bake()->input.agent, costs(), snap_} : Ground{};
    news.crowd = crowd_.update(project(), edited, ground, requests);
    if (std::string warning = crowd_.take_warning(); !warning.empty())
        failure_ = Failure{"This run was recorded on another mesh", std::move(warning)};
    if (requests.save) save_run(*requests.save);

    if (bake() == nullptr || crowd_.run() != nullptr) {
        carver_.reset();
        return;
    }
    if (carver_ && carver_->base() == ground.mesh && !edited) return;
    if (!carver_ || carver_->base() != ground.mesh) carver_.emplace(ground.mesh);
    std::vector<Hull> holes = holes_of(obstacles_of(project()), bake()->input.agent);
    if (holes != carver_->carved().holes) carver_->carve(std::move(holes));
}

void LiveProject::save_run(const std::filesystem::path& file) {
    constexpr const char* heading = "Could not save the run";
    Result<void> saved = fail("There is no run on the mesh as it is now. Wait for the bake, and play the crowd.");
    if (crowd_.run() != nullptr && up_to_date()) saved = write_run_file(file, crowd_.to_save(project(), agent_type_));
    if (saved && failure_ && failure_->heading == heading) failure_.reset();
    if (!saved) failure_ = Failure{heading, saved.error().message};
}

const Carved* LiveProject::carved() const {
    if (const Crowd* crowd = crowd_.crowd()) return &crowd->carved();
    return carver_ ? &carver_->carved() : nullptr;
}

void LiveProject::start_needed_work(bool in_gesture) {
    const bool asked = project().scenes != requested_sources_ || project().navmesh != requested_navmesh_;
    if (!opening_ && (asked || (!loader_.busy() && watcher_.take_change()))) {
        requested_sources_ = project().scenes;
        requested_navmesh_ = project().navmesh;
        loading_unasked_ = !asked;
        failure_.reset();
        load([project = project()] { return project; });
    }
    if (level_->sources == project().scenes && meshes_.want(input_, in_gesture)) failure_.reset();
}

AreaCosts LiveProject::costs(std::vector<std::string> also_excluded) const {
    std::erase_if(also_excluded, [&](const std::string& name) { return area_id_of(area_names_, name) == 0; });
    return area_costs(project(), agent_type_, also_excluded).value_or(AreaCosts());
}

bool LiveProject::up_to_date() const {
    return bake() != nullptr && bake()->input == input_ && level_->sources == project().scenes &&
           level_->navmesh == project().navmesh;
}

std::optional<Work> LiveProject::work() const {
    if (loader_.busy()) return Work{"Loading " + (opening_ ? opening_->file : file()).filename().string()};
    if (exporter_.busy()) return Work{"Exporting"};
    if (meshes_.job().busy()) return Work{"Baking", meshes_.job().fraction()};
    return std::nullopt;
}

}  // namespace navscope::viewer
