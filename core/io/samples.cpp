#include "core/io/samples.h"

#include <algorithm>

#include "core/base/platform.h"
#include "core/io/file.h"
#include "core/io/open.h"

namespace navscope {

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
        const auto fits = [&](std::string_view ending) { return has_ending(entry->path(), ending); };
        if (std::ranges::any_of(openable_endings(), fits)) files.push_back(entry->path());
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace navscope
