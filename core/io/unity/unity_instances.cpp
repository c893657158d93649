#include "core/io/unity/unity_instances.h"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <memory>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "core/io/bytes.h"
#include "core/io/text/text.h"
#include "core/io/unity/unity_classes.h"
#include "core/io/unity/unity_fields.h"

namespace navscope {
namespace {

constexpr int prefab_instance_class = 1001;

std::int64_t file_id_in(const YamlValue& reference) {
    return unity_integer(reference["fileID"]);
}

/// The instance that an object which is written out in full belongs to, or 0. A search is quicker than a parse.
std::int64_t instance_named_in(std::string_view body) {
    for (const std::string_view key : {"\n  m_PrefabInstance: {fileID: ", "\n  m_PrefabInternal: {fileID: "}) {
        if (const std::size_t at = body.find(key); at != std::string_view::npos) {
            body.remove_prefix(at + key.size());
            return unity_integer({.text = std::string(take_word(body, "}"))});
        }
    }
    return 0;
}

/// Sets a value by a path such as "m_Size.x" or "m_AffectedAgents.Array.data[1]".
void set_unity_property(YamlValue& fields, std::string_view path, const std::string& text) {
    constexpr std::int64_t longest_array = 256;
    YamlValue* value = &fields;
    bool is_array = false;
    for (std::size_t depth = 0; !path.empty() && depth < 8; ++depth) {
        const std::string_view key = take_word(path, ".[]");
        if (key.empty()) break;
        const bool is_size = is_array && key == "size";
        if (key == "Array" || (is_array && key == "data")) {
            is_array = true;
        } else if (std::exchange(is_array, false)) {
            const std::int64_t number = unity_integer({.text = is_size ? text : std::string(key)}, -1);
            if (number < 0 || number > longest_array) return;
            const auto index = static_cast<std::size_t>(number);
            if (is_size) return value->items.resize(index);
            if (index >= value->items.size()) return;
            value = &value->items[index];
        } else {
            const auto found = std::ranges::find(value->items, key, &YamlValue::key);
            value = found != value->items.end() ? &*found : &value->items.emplace_back(YamlValue{std::string(key)});
        }
    }
    value->text = text;
}

/// A list of integers is written as hexadecimal bytes, but overridden element by element.
void unpack_affected_agents(YamlValue& fields) {
    for (YamlValue& field : fields.items) {
        if (field.key != "m_AffectedAgents") continue;
        const std::string bytes = field.hex_bytes().value_or("");
        for (const std::int32_t id : ByteReader(bytes).take_list<std::int32_t>(bytes.size() / 4))
            field.items.push_back({.text = std::to_string(id)});
    }
}

/// NavMeshComponents for Unity 5.6 had another name for a surface's data.
std::string_view current_key(std::string_view key) {
    return key == "m_BakedNavMeshData" ? "m_NavMeshData" : key;
}

class UnityExpander {
public:
    UnityExpander(bool is_prefab, const UnityPrefabLoader& load, const Progress* progress)
        : is_prefab_(is_prefab), load_(load), progress_(progress) {}

    Result<UnityObjects> expand(std::span<const UnityDocument> documents) && {
        Result<void> added = add_each(documents, &UnityExpander::add_own_object);
        const std::uint32_t own_count = count_of(made_.objects);
        if (added) added = add_each(documents, &UnityExpander::add_instance);
        if (added) added = add_each(documents, &UnityExpander::add_stand_in);
        if (!added) return tl::unexpected(added.error());
        for (std::uint32_t i = 0; i < own_count; ++i) resolve_references(made_.objects[i]);
        for (const auto& [id, instance] : instances_) {
            if (is_cancelled(progress_)) return fail("cancelled");
            modify(instance);
        }
        return std::move(made_);
    }

private:
    struct Instance {
        /// Null when it could not be read. A GameObject, its Transform and an `unread_prefab` then stand for it.
        const UnityObjects* prefab = nullptr;
        std::uint32_t first = 0;
        std::uint32_t end = 0;
        YamlValue modification;

        [[nodiscard]] std::uint32_t find(const YamlValue& reference) const {
            const std::uint32_t found = prefab != nullptr ? prefab->find(file_id_in(reference)) : no_index;
            return found != no_index ? first + found : no_index;
        }
    };

    Result<void> add_each(std::span<const UnityDocument> documents,
                          Result<void> (UnityExpander::*add)(const UnityDocument&)) {
        for (const UnityDocument& document : documents) {
            if (is_cancelled(progress_)) return fail("cancelled");
            if (Result<void> added = (this->*add)(document); !added) return added;
        }
        return {};
    }

    Result<void> add_own_object(const UnityDocument& document) {
        const UnityClass* known = document.stripped ? nullptr : unity_class_of(document);
        if (known == nullptr) return {};
        Result<YamlValue> fields = parse_unity_document(document, known->fields);
        if (!fields) return tl::unexpected(fields.error());
        if (known->kind == UnityKind::transform) written_out_.insert(instance_named_in(document.body));
        unpack_affected_agents(*fields);
        if (known->kind == UnityKind::surface) {
            for (YamlValue& field : fields->items) field.key = std::string(current_key(field.key));
        }
        made_.by_id[document.file_id] = made_.add(known->kind, std::move(*fields));
        made_.objects.back().document = &document;
        return {};
    }

    Result<void> add_instance(const UnityDocument& document) {
        // Scenes from Unity 4 hold every object of an instance, as do those that lost its prefab afterwards.
        if (document.class_id != prefab_instance_class || written_out_.contains(document.file_id)) return {};
        Result<YamlValue> fields = parse_unity_document(document);
        if (!fields) return tl::unexpected(fields.error());
        // Unity 2018.3 renamed the fields of prefabs.
        if (unity_flag(new_or_old_field(*fields, "m_IsPrefabAsset", "m_IsPrefabParent"))) return {};
        const std::string& guid = new_or_old_field(*fields, "m_SourcePrefab", "m_ParentPrefab")["guid"].text;
        const Result<const UnityObjects*> prefab =
            guid.empty() ? fail("the instance names no prefab; delete it, or replace it in Unity") : load_(guid);
        Instance instance{prefab.value_or(nullptr), count_of(made_.objects)};
        if (prefab) {
            copy_objects(**prefab, document.file_id);
        } else {
            const std::uint32_t owner = made_.add(UnityKind::game_object, {.items = {{"m_Name", "Missing Prefab"}}});
            made_.add(UnityKind::transform, {}, owner);
            made_.add(UnityKind::unread_prefab, {.text = prefab.error().message}, owner);
        }
        instance.end = count_of(made_.objects);
        for (YamlValue& field : fields->items) {
            if (field.key == "m_Modification") instance.modification = std::move(field);
        }
        instances_.insert_or_assign(document.file_id, std::move(instance));
        return {};
    }

    void copy_objects(const UnityObjects& prefab, std::int64_t instance_id) {
        const std::uint32_t first = count_of(made_.objects);
        for (const UnityObject& original : prefab.objects) {
            UnityObject& copy = made_.objects.emplace_back(original);
            for (std::uint32_t* index : {&copy.owner, &copy.references[0].object, &copy.references[1].object}) {
                if (*index != no_index) *index += first;
            }
        }
        if (!is_prefab_) return;
        for (const auto& [id, index] : prefab.by_id)
            made_.by_id.emplace((id ^ instance_id) & std::numeric_limits<std::int64_t>::max(), first + index);
    }

    /// A stripped object gives an object of an instance an id in this file.
    Result<void> add_stand_in(const UnityDocument& document) {
        if (!document.stripped) return {};
        const Result<YamlValue> fields = parse_unity_document(document);
        if (!fields) return tl::unexpected(fields.error());
        const auto instance =
            instances_.find(file_id_in(new_or_old_field(*fields, "m_PrefabInstance", "m_PrefabInternal")));
        if (instance == instances_.end()) return {};
        std::uint32_t object =
            instance->second.find(new_or_old_field(*fields, "m_CorrespondingSourceObject", "m_PrefabParentObject"));
        // What was attached to an object that the prefab no longer has goes to its root, as it does in Unity.
        const UnityClass* known = unity_class_of(document);
        if (const std::uint32_t root = object == no_index ? root_of(instance->second) : no_index;
            root != no_index && known != nullptr) {
            if (known->kind == UnityKind::transform) object = root;
            if (known->kind == UnityKind::game_object) object = made_.objects[root].owner;
        }
        if (object != no_index) made_.by_id[document.file_id] = object;
        return {};
    }

    [[nodiscard]] std::uint32_t root_of(const Instance& instance) const {
        for (std::uint32_t i = instance.first; i < instance.end; ++i) {
            const UnityObject& object = made_.objects[i];
            if (object.kind == UnityKind::transform && object.references[0].object == no_index) return i;
        }
        return no_index;
    }

    [[nodiscard]] UnityReference reference_to(const YamlValue& reference) const {
        const std::int64_t id = file_id_in(reference);
        if (id == 0) return {};
        const std::string& guid = reference["guid"].text;
        return {guid.empty() ? made_.find(id) : no_index, guid, id};
    }

    void resolve_references(UnityObject& object) {
        object.owner = reference_to(object["m_GameObject"]).object;
        const UnityClass& known = unity_class_of(object.kind);
        for (std::size_t i = 0; i < 2 && !known.references[i].empty(); ++i)
            object.references[i] = reference_to(object[known.references[i]]);
        if (object.kind != UnityKind::lod_group || !unity_flag(object["m_Enabled"], true)) return;
        // Only the most detailed level is baked. A renderer may be in several levels.
        const std::vector<YamlValue>& levels = object["m_LODs"].items;
        for (std::size_t level = levels.size(); level-- > 0;) {
            for (const YamlValue& entry : levels[level]["renderers"].items) {
                const std::uint32_t renderer = reference_to(entry["renderer"]).object;
                if (renderer != no_index) made_.objects[renderer].removed = level > 0;
            }
        }
    }

    /// With no prefab to look in, the root's name and place are taken from the first targets that have them.
    static std::uint32_t target_in_unread(const Instance& instance, const YamlValue& change,
                                          std::array<std::int64_t, 2>& targets) {
        const std::string& path = change["propertyPath"].text;
        const std::uint32_t which = path == "m_Name" ? 0 : 1;
        if (which == 1 && !path.starts_with("m_Local")) return no_index;
        if (targets[which] == 0) targets[which] = file_id_in(change["target"]);
        return targets[which] == file_id_in(change["target"]) ? instance.first + which : no_index;
    }

    void modify(const Instance& instance) {
        const YamlValue& modification = instance.modification;
        if (const std::uint32_t root = root_of(instance); root != no_index)
            made_.objects[root].references[0] = reference_to(modification["m_TransformParent"]);
        std::unordered_map<std::uint32_t, std::shared_ptr<YamlValue>> copies;
        std::array<std::int64_t, 2> unread_targets{};
        for (const YamlValue& change : modification["m_Modifications"].items) {
            const std::uint32_t target = instance.prefab != nullptr
                                             ? instance.find(change["target"])
                                             : target_in_unread(instance, change, unread_targets);
            if (target != no_index) apply(change, made_.objects[target], copies[target]);
        }
        for (const char* list : {"m_RemovedComponents", "m_RemovedGameObjects"}) {
            for (const YamlValue& reference : modification[list].items) {
                if (const std::uint32_t target = instance.find(reference); target != no_index)
                    made_.objects[target].removed = true;
            }
        }
    }

    /// `copy` is the object's own fields, once it has stopped sharing the prefab's.
    void apply(const YamlValue& change, UnityObject& object, std::shared_ptr<YamlValue>& copy) const {
        const std::string_view path = current_key(change["propertyPath"].text);
        const UnityClass& known = unity_class_of(object.kind);
        if (path.empty()) return;
        for (std::size_t i = 0; i < 2; ++i) {
            if (path == known.references[i]) object.references[i] = reference_to(change["objectReference"]);
        }
        if (!known.fields.empty() && std::ranges::count(known.fields, path.substr(0, path.find('.'))) == 0) return;
        if (!copy) object.fields = copy = std::make_shared<YamlValue>(*object.fields);
        set_unity_property(*copy, path, change["value"].text);
    }

    bool is_prefab_;
    const UnityPrefabLoader& load_;
    const Progress* progress_;
    UnityObjects made_;
    /// By file id.
    std::map<std::int64_t, Instance> instances_;
    std::unordered_set<std::int64_t> written_out_;
};

}  // namespace

Result<UnityObjects> expand_unity_documents(std::span<const UnityDocument> documents, bool is_prefab,
                                            const UnityPrefabLoader& load, const Progress* progress) {
    return UnityExpander(is_prefab, load, progress).expand(documents);
}

}  // namespace navscope
