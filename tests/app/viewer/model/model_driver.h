#pragma once

#include <chrono>
#include <functional>
#include <semaphore>
#include <stdexcept>

#include "app/viewer/model/model.h"

namespace navscope::viewer {

inline constexpr const char* floor_obj = "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n";

/// One window's model, with no window.
class ModelDriver {
public:
    explicit ModelDriver(const std::filesystem::path& file, std::optional<std::filesystem::path> autosave_folder = {},
                         const ApplyFlags& flags = {})
        : model(executor_, [this] { woken_.release(); }, 1, std::move(autosave_folder)) {
        model.files.open(file, flags);
        finish();
    }

    void send(const Requests& requests) { model.update(requests, view); }
    void edit(const std::function<void(Project&)>& change) { send({.edits = {{"Change", change}}}); }
    void wait_until(const std::function<bool()>& condition) {
        for (; !condition(); send({})) {
            if (!woken_.try_acquire_for(std::chrono::seconds(60))) throw std::runtime_error("nothing more happens");
        }
    }
    void finish() {
        wait_until([&] { return !model.work() && !model.meshes.is_carving() && !model.crowd.busy(); });
    }
    void seek(std::uint32_t tick) {
        send({.crowd = {.seek = tick}});
        finish();
    }

    [[nodiscard]] const Project& project() const { return model.document.project(); }
    [[nodiscard]] std::shared_ptr<const NavMesh> mesh() const { return model.crowd.carved().mesh; }

private:
    SerialExecutor executor_;
    std::counting_semaphore<> woken_{0};

public:
    ViewState view;
    Model model;
};

}  // namespace navscope::viewer
