#include "core/io/project/project_file.h"

#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/io/file.h"
#include "core/io/project/field_reader.h"
#include "core/io/project/project_text.h"
#include "core/io/text/json_file.h"
#include "core/io/text/json_text.h"
#include "core/io/text/text.h"
#include "core/project/derive.h"
#include "core/project/edits.h"

namespace navscope {
namespace {

void check_version(FieldReader& reader) {
    int version = 0;
    if (!reader(Field{"version"}, version)) {
        reader.refuse("version", fmt::format("is missing; a project starts with \"version\": {}", project_version));
    } else if (version != project_version) {
        reader.refuse("version", fmt::format("is {}, but this release reads version {}{}", version, project_version,
                                             version > project_version ? "; update navscope" : ""));
    }
}

template <class Entry>
void check_names_differ(FieldReader& reader, const std::vector<Entry>& entries) {
    std::set<std::string_view> names;
    for (const Entry& entry : entries) {
        if (names.insert(entry.name).second) continue;
        reader.refuse(fmt::format("{}[{}].name", Entry::list.key, names.size()),
                      fmt::format("repeats {}; give each {} its own name", excerpt(entry.name), Entry::list.noun));
    }
}

}  // namespace

Project read_project(FieldReader& reader) {
    check_version(reader);
    Project project;
    for_each_field(project, reader);
    // Release 0.1 had one start in place of spawns.
    if (Vec3 start{0}; reader(Field{"start"}, start)) project.spawns.push_back({.name = "start", .position = start});
    project.other_keys = reader.other_keys();

    check_names_differ(reader, project.agent_types);
    check_names_differ(reader, project.areas);
    if (const std::size_t named = area_names(project).size() - 1; named > most_named_areas) {
        reader.refuse("areas", fmt::format("and the areas that other keys name are {} in total, but a project may have "
                                           "at most {}",
                                           named, most_named_areas));
    }
    if (project.scenes.empty()) reader.refuse("scenes", R"(must list a level, as in [{"file": "level.obj"}])");

    number_items(project);
    return project;
}

Result<Project> read_project_file(const std::filesystem::path& file) {
    Project project;
    return FieldReader::read_file(file, [&](FieldReader& reader) { project = read_project(reader); }).map([&] {
        return std::move(project);
    });
}

Result<void> write_project_file(const std::filesystem::path& file, const Project& project) {
    const Result<std::string> text = project_text(project, file.parent_path());
    if (!text) return fail_in(file, text.error());
    if (const Result<std::string> old = read_typed_json(file); old && has_json_comments(*old)) {
        std::filesystem::path copy = file;
        copy += ".with-comments";
        Result<void> kept =
            read_bytes(file).and_then([&](const std::string& bytes) { return write_bytes(copy, bytes); });
        if (!kept) return kept;
    }
    return write_bytes(file, *text);
}

}  // namespace navscope
