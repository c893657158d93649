#include "core/io/samples.h"

#include <algorithm>
#include <array>
#include <string>

#include "core/base/platform.h"
#include "core/io/file.h"
#include "core/io/open.h"
#include "core/io/project/project_file.h"

namespace navscope {
namespace {

constexpr auto catalogue_of_faults = std::to_array<FaultSample>({
    {"engine_door", "My engine shuts this door", "The agent fits, but the engine's cells are too large",
     "The agent Visitor is 1 m wide and the gate is 1.3 m wide, but this mesh is baked as Godot bakes it. Light green "
     "is ground "
     "that its cells lose. Point at it to see why."},
    {"goal_off_mesh", "The character does not move", "Its goal is off the mesh",
     "The goal of the agent Pilgrim is the monument's pivot. There is no mesh within 1 m of that point, so the agent "
     "gets no path."},
    {"wide_collider", "It sticks at corners or clips walls", "Its collider is wider than the bake's radius",
     "The path stays 0.5 m from the walls, but the collider of the agent Ogre has a radius of 0.9 m. It hits the end "
     "of each wall."},
    {"long_way_round", "It takes a long detour", "Small objects in the bake, or a high-cost area",
     "Neither agent uses the bridge in front of it. On one bridge, weeds make a hole in the mesh. The other bridge has "
     "the area mud, with a cost of 20."},
    {"circling", "It circles its goal", "It moves while it turns, and turns too slowly",
     "The agent Hound has a correct path, but its goal is inside its smallest turning circle. Watch its trail."},
    {"crowd_jam", "A crowd jitters or jams", "The avoidance radius is too large, and priorities are equal",
     "Each agent's avoidance radius is twice its real radius. After you fix that they still jam, because they do not "
     "take turns, as in most engines, and both groups have the same priority."},
    {"floating", "It floats or sinks", "The height error is too large, or the agent does not follow the ground",
     "The mesh passes under the tops of the dunes, so the agent Walker sinks. The agent Ghost does not follow the "
     "ground, so it walks in the air."},
    {"no_way_back", "It jumps down and cannot return", "A one-way link, or a link that does not reach the mesh",
     "The agent Scout jumps down a one-way link. The agent Watchman cannot use the ladder, because its top end is too "
     "far from the mesh."},
    {"frame_spikes", "The frame time spikes", "A path request on every frame, or moving obstacles that carve",
     "Each agent requests its path again on every tick, and each cart carves the mesh while it moves. The Crowd tab "
     "plots the time that this takes."},
});

}  // namespace

std::filesystem::path samples_folder() {
    const std::filesystem::path folder = program_file().parent_path();
    std::error_code absent;
    const std::filesystem::path built = std::filesystem::canonical(folder / "samples", absent);
    return absent ? folder.parent_path() / "share/navscope/samples" : built;
}

std::vector<std::filesystem::path> sample_files() {
    std::vector<std::filesystem::path> files;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(samples_folder(), error), end; !error && entry != end;
         entry.increment(error)) {
        const auto fits = [&](std::string_view extension) { return has_extension(entry->path(), extension); };
        if (std::ranges::any_of(openable_extensions(), fits)) files.push_back(entry->path());
    }
    std::ranges::sort(files);
    return files;
}

std::filesystem::path FaultSample::file() const {
    return samples_folder() / "faults" / std::string(name).append(project_extension);
}

std::span<const FaultSample> fault_samples() {
    return catalogue_of_faults;
}

const FaultSample* fault_sample_at(const std::filesystem::path& file) {
    const auto found = std::ranges::find_if(fault_samples(), [&](const FaultSample& sample) {
        std::error_code absent;
        return file.stem().stem() == sample.name && std::filesystem::equivalent(file, sample.file(), absent);
    });
    return found != fault_samples().end() ? &*found : nullptr;
}

}  // namespace navscope
