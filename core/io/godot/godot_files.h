#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/io/godot/godot_project.h"
#include "core/io/godot/godot_text.h"

namespace navscope {

/// A .tscn or .tres file, read and split. Its sections point into it, so it stays where it is.
struct GodotFile {
    std::filesystem::path path;
    std::string text;
    std::vector<GodotSection> sections;
    /// Its own resources, and the files of its external ones, by id.
    std::map<std::string_view, const GodotSection*> own_resources;
    std::map<std::string_view, std::filesystem::path> external_resources;

    [[nodiscard]] bool is_scene() const { return sections.front().kind == "gd_scene"; }
};

/// A property with the place where it is written. It is absent when it has no text.
struct GodotProperty {
    const GodotFile* file = nullptr;
    std::string_view key;
    GodotSection::Value value;

    [[nodiscard]] static GodotProperty of(const GodotFile& file, const GodotSection& section, std::string_view key) {
        return {&file, key, section.property(key)};
    }

    [[nodiscard]] bool is_set() const { return !value.text.empty(); }
    /// For a key that an older Godot spelt differently.
    [[nodiscard]] GodotProperty or_else(const GodotProperty& older) const { return is_set() ? *this : older; }
    [[nodiscard]] double number_or(double fallback) const;
    /// As many as `fallback` has, which stands in when the property is absent.
    [[nodiscard]] Result<std::vector<double>> numbers_or(std::vector<double> fallback) const;
    /// An error that names the file, the line and the key.
    [[nodiscard]] tl::unexpected<Error> refuse(std::string_view complaint) const;
};

/// Reads each file of a project once, however often it is used.
class GodotFiles {
public:
    explicit GodotFiles(GodotProject project) : project_(std::move(project)) {}

    [[nodiscard]] const GodotProject& project() const { return project_; }
    /// The file lasts as long as this does.
    [[nodiscard]] Result<const GodotFile*> load(const std::filesystem::path& path);

private:
    Result<const GodotFile*> read(const std::filesystem::path& path);

    GodotProject project_;
    /// By canonical path.
    std::map<std::filesystem::path, GodotFile> files_;
    std::map<std::filesystem::path, Result<const GodotFile*>> by_spelling_;
};

}  // namespace navscope
