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
    {"goal_off_mesh", "The character does not move", "Its goal is off the mesh",
     "Pilgrim is sent to the monument's pivot. There is no mesh within 1 m of that, so it gets no path at all."},
    {"wide_collider", "It sticks at corners or clips walls", "Its collider is wider than the bake's radius",
     "The path keeps 0.5 m from the walls, and Ogre needs 0.9 m. Watch it scrape round the end of each one."},
    {"long_way_round", "It takes a long way round", "Unmarked clutter, or a dear area",
     "Both pass up the bridge in front of them. Weeds cut a hole in the mesh of one, and the mud on the other costs "
     "20."},
    {"circling", "It circles its goal", "It moves while it turns, and turns too slowly",
     "Hound's path is sound, but its goal lies inside the tightest circle that it can run. Watch its trail."},
    {"crowd_jam", "A crowd jitters or jams", "Oversized avoidance radii, and equal priorities",
     "Each agent keeps twice its radius clear. Once that is mended they still jam, as neither side of the bridge goes "
     "first."},
    {"floating", "It floats or sinks", "Coarse heights, or ground-following is off",
     "The mesh cuts through the dunes, so Walker wades. Ghost does not follow the ground, and walks off into the air."},
    {"no_way_back", "It jumps down and cannot return", "A one-way link, or a link that misses the mesh",
     "Scout takes a jump that leads only down. Watchman waits at a ladder whose top is too far from the mesh."},
    {"frame_spikes", "The frame time spikes", "Planning every frame, or props that carve",
     "Each agent asks for its path again on every tick, and each cart carves as it rolls. The Crowd tab plots the "
     "cost."},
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
