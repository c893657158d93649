#include "core/io/godot/godot_files.h"

#include <fmt/format.h>

#include "core/io/file.h"
#include "core/io/text/encoding.h"
#include "core/io/text/text.h"

namespace navscope {

double GodotProperty::number_or(double fallback) const {
    return parse_number(value.text).value_or(fallback);
}

Result<std::vector<double>> GodotProperty::numbers_or(std::vector<double> fallback) const {
    if (!is_set()) return fallback;
    Result<std::vector<double>> numbers = godot_numbers(value.text);
    if (!numbers) return refuse(numbers.error().message);
    if (numbers->size() != fallback.size()) return refuse(fmt::format("needs {} numbers", fallback.size()));
    return numbers;
}

tl::unexpected<Error> GodotProperty::refuse(std::string_view complaint) const {
    return fail_in(file->path, value.line, {fmt::format("\"{}\": {}", key, complaint)});
}

Result<const GodotFile*> GodotFiles::load(const std::filesystem::path& path) {
    const auto known = by_spelling_.find(path);
    return known != by_spelling_.end() ? known->second : by_spelling_.emplace(path, read(path)).first->second;
}

Result<const GodotFile*> GodotFiles::read(const std::filesystem::path& path) {
    std::error_code ignored;
    GodotFile& file = files_[std::filesystem::weakly_canonical(path, ignored)];
    if (!file.sections.empty()) return &file;
    Result<std::string> text = read_text(path);
    if (!text) return tl::unexpected(text.error());
    file.path = path;
    file.text = std::move(*text);
    Result<std::vector<GodotSection>> sections = split_godot_text(file.text, path);
    if (!sections) return tl::unexpected(sections.error());
    file.sections = std::move(*sections);
    for (const GodotSection& section : file.sections) {
        if (section.kind == "sub_resource") file.own_resources[section.attribute("id")] = &section;
        if (section.kind == "ext_resource")
            file.external_resources[section.attribute("id")] = project_.resolve(section.attribute("path"), path);
    }
    return &file;
}

}  // namespace navscope
