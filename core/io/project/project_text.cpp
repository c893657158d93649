#include "core/io/project/project_text.h"

#include "core/io/project/field_writer.h"
#include "core/io/text/json_layout.h"

namespace navscope {

nlohmann::ordered_json project_json(const Project& project, const std::filesystem::path& folder) {
    nlohmann::ordered_json document{{"version", project_version}};
    FieldWriter(folder).write(project, project.other_keys, document);
    return document;
}

Result<std::string> project_text(const Project& project, const std::filesystem::path& folder) {
    return json_lines(project_json(project, folder));
}

}  // namespace navscope
