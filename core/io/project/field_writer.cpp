#include "core/io/project/field_writer.h"

#include <system_error>

#include "core/io/text/json_layout.h"

namespace navscope {

FieldWriter::Json FieldWriter::value_json(double value) {
    return json_number(value);
}

FieldWriter::Json FieldWriter::value_json(Vec2 point) {
    return value_json(std::vector{point.x, point.y});
}

FieldWriter::Json FieldWriter::value_json(const Vec3& point) {
    return value_json(std::vector{point.x, point.y, point.z});
}

FieldWriter::Json FieldWriter::value_json(const Box& box) {
    return value_json(std::vector{box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z});
}

/// The path stays as the user spelled it if that still leads to the file. A symbolic link can make ".." lead elsewhere.
FieldWriter::Json FieldWriter::value_json(const std::filesystem::path& file) const {
    namespace fs = std::filesystem;
    if (file.empty()) return "";
    std::error_code error;
    const fs::path base = fs::absolute(folder_.empty() ? "." : folder_, error);
    const fs::path whole = fs::absolute(file, error);
    const fs::path plain = whole.lexically_normal().lexically_relative(base.lexically_normal());
    if (fs::weakly_canonical(base / plain, error) == fs::weakly_canonical(whole, error)) return plain.generic_string();
    const fs::path resolved = fs::proximate(whole, base, error);
    return (error ? whole : resolved).generic_string();
}

void FieldWriter::write_others(const OtherKeys& others, Json& object) {
    // An ordered object searches all its keys on each insertion. These keys are known to be new.
    auto& members = object.get_ref<Json::object_t&>();
    members.reserve(members.size() + others.size());
    for (const OtherKey& key : others) members.emplace_back(key.name, nlohmann::json::parse(key.json));
}

}  // namespace navscope
