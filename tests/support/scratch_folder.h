#pragma once

#include <filesystem>
#include <string_view>

namespace navscope {

/// A new, empty folder that is removed with all that it holds.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// Returns the file's path. `name` may have folders in it.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes);

private:
    std::filesystem::path path_;
};

}  // namespace navscope
