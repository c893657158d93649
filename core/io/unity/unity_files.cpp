#include "core/io/unity/unity_files.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <unordered_set>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/io/file.h"
#include "core/io/limits.h"
#include "core/io/text/text.h"
#include "core/io/unity/unity_instances.h"
#include "core/io/unity/unity_model.h"

namespace navscope {
namespace {

/// The id that a line of a GameObject or a Transform lists as a component, a child or the parent; otherwise 0.
std::int64_t listed_file_id(std::string_view line) {
    constexpr std::string_view key = "{fileID: ";
    const std::size_t at = line.starts_with("- ") || line.starts_with("m_Father") ? line.find(key) : line.size();
    std::int64_t id = 0;
    if (at < line.size()) std::from_chars(line.data() + at + key.size(), line.data() + line.size(), id);
    return id;
}

/// Unity's files have no end mark, and one that is cut short is often valid YAML.
Result<void> check_unity_file_is_whole(std::string_view bytes, const std::vector<UnityDocument>& documents,
                                       bool is_scene, const Progress* progress) {
    if (documents.empty()) return fail("there are no objects in it; the file may be truncated");
    if (std::string_view("\n]}").find(bytes.back()) == std::string_view::npos)
        return fail("it ends in the middle of a line, so it is truncated");
    std::unordered_set<std::int64_t> ids;
    ids.reserve(documents.size());
    for (const UnityDocument& document : documents) ids.insert(document.file_id);
    for (const UnityDocument& document : documents) {
        if (is_cancelled(progress)) return fail("cancelled");
        if (document.class_id != 1 && document.class_id != 4) continue;
        LineReader lines(document.body);
        while (const std::optional<std::string_view> line = lines.next()) {
            // A scene is sorted by id. Unity opens one that has lost an object from its middle, and so do we.
            const std::int64_t id = listed_file_id(*line);
            if (id == 0 || (is_scene && id < documents.back().file_id) || ids.contains(id)) continue;
            return fail(
                fmt::format("line {} refers to object {}, which is not in the file, so it is truncated or damaged",
                            document.line + lines.number(), id));
        }
    }
    return {};
}

}  // namespace

Result<const UnityObjects*> UnityFiles::open(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) {
        if (const Result<std::string> bytes = read_bytes(file); !bytes) return tl::unexpected(bytes.error());
    }
    const Result<UnityObjects>& objects =
        files_.emplace_back(read(std::filesystem::absolute(file, ignored).lexically_normal()));
    if (refusal_) return fail_in(file, *refusal_);
    if (!objects) return fail_in(file, objects.error());
    return &*objects;
}

Result<const UnityObjects*> UnityFiles::load(const std::string& guid) {
    if (const auto known = by_guid_.find(guid); known != by_guid_.end()) return known->second;
    const Result<const UnityObjects*> loaded =
        project.find(guid).and_then([&](const std::filesystem::path& file) -> Result<const UnityObjects*> {
            const Result<UnityObjects>& objects = files_.emplace_back(read(file));
            if (!objects) return fail(fmt::format("{}: {}", project.name_of(file), objects.error().message));
            return &*objects;
        });
    return by_guid_.insert_or_assign(guid, loaded).first->second;
}

Result<UnityObjects> UnityFiles::read(const std::filesystem::path& file) {
    const std::string name = project.name_of(file);
    if (const auto first = std::ranges::find(nesting_, name); first != nesting_.end()) {
        refusal_ = {fmt::format("a prefab contains itself: {} > {}; remove one of these instances",
                                fmt::join(first, nesting_.end(), " > "), name)};
    } else if (nesting_.size() > unity_nesting_limit) {
        refusal_ = {fmt::format("its prefabs are nested more than {} deep, down to {}", unity_nesting_limit, name)};
    }
    if (refusal_) return tl::unexpected(*refusal_);
    const bool is_text = std::ranges::any_of(std::array{".unity", ".prefab", ".asset", ".mesh"},
                                             [&](const char* extension) { return has_extension(file, extension); });
    nesting_.push_back(name);
    Result<UnityObjects> objects = is_text ? read_text_file(file) : import_unity_model(file, project);
    nesting_.pop_back();
    return objects;
}

Result<UnityObjects> UnityFiles::read_text_file(const std::filesystem::path& file) {
    Result<std::string> bytes = project.read(file);
    if (!bytes) return tl::unexpected(bytes.error());
    Text& text = texts_.emplace_back(Text{std::move(*bytes)});
    Result<std::vector<UnityDocument>> documents = split_unity_documents(text.bytes, project.progress());
    if (!documents) return tl::unexpected(documents.error());
    text.documents = std::move(*documents);
    const auto load_instance = [&](const std::string& guid) -> Result<const UnityObjects*> {
        if (refusal_) return tl::unexpected(*refusal_);
        Result<const UnityObjects*> prefab = load(guid);
        if (prefab) object_count_ += std::max((*prefab)->objects.size(), (*prefab)->by_id.size() / 3);
        if (object_count_ <= unity_object_limit) return prefab;
        refusal_ = {
            fmt::format("its prefab instances expand to more than {} objects and components", unity_object_limit)};
        return tl::unexpected(*refusal_);
    };
    const bool is_scene = has_extension(file, ".unity");
    return check_unity_file_is_whole(text.bytes, text.documents, is_scene, project.progress()).and_then([&] {
        return expand_unity_documents(text.documents, !is_scene, load_instance, project.progress());
    });
}

}  // namespace navscope
