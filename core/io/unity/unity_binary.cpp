#include "core/io/unity/unity_binary.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "core/io/bytes.h"

namespace navscope {
namespace {

/// The names that Unity does not write into a file. It refers to each by its offset in this list, counting one byte
/// between two names.
constexpr std::string_view unity_built_in_names =
    "AABB|AnimationClip|AnimationCurve|AnimationState|Array|Base|BitField|bitset|bool|char|ColorRGBA|Component|data|"
    "deque|double|dynamic_array|FastPropertyName|first|float|Font|GameObject|Generic Mono|GradientNEW|GUID|GUIStyle|"
    "int|list|long long|map|Matrix4x4f|MdFour|MonoBehaviour|MonoScript|m_ByteSize|m_Curve|m_EditorClassIdentifier|"
    "m_EditorHideFlags|m_Enabled|m_ExtensionPtr|m_GameObject|m_Index|m_IsArray|m_IsStatic|m_MetaFlag|m_Name|"
    "m_ObjectHideFlags|m_PrefabInternal|m_PrefabParentObject|m_Script|m_StaticEditorFlags|m_Type|m_Version|Object|"
    "pair|PPtr<Component>|PPtr<GameObject>|PPtr<Material>|PPtr<MonoBehaviour>|PPtr<MonoScript>|PPtr<Object>|"
    "PPtr<Prefab>|PPtr<Sprite>|PPtr<TextAsset>|PPtr<Texture>|PPtr<Texture2D>|PPtr<Transform>|Prefab|Quaternionf|"
    "Rectf|RectInt|RectOffset|second|set|short|size|SInt16|SInt32|SInt64|SInt8|staticvector|string|TextAsset|"
    "TextMesh|Texture|Texture2D|Transform|TypelessData|UInt16|UInt32|UInt64|UInt8|unsigned int|unsigned long long|"
    "unsigned short|vector|Vector2f|Vector3f|Vector4f|m_ScriptingClassIdentifier|Gradient|Type*|int2_storage|"
    "int3_storage|BoundsInt|m_CorrespondingSourceObject|m_PrefabInstance|m_PrefabAsset|FileSize|Hash128";
static_assert(unity_built_in_names.substr(427).starts_with("m_Name|") &&
              unity_built_in_names.substr(1161) == "Hash128");

constexpr std::uint32_t oldest_unity_format = 14;
constexpr std::uint32_t newest_unity_format = 22;
constexpr const char* unity_file_cut_short = "the file is cut short; copy it again, or save it again in Unity";
constexpr const char* unity_tree_damaged = "the file's list of types is damaged; copy it again, or save it in Unity";

std::uint64_t take_big_endian(ByteReader& reader, std::size_t size) {
    std::uint64_t value = 0;
    for (const char byte : reader.take_bytes(size)) value = value << 8U | static_cast<unsigned char>(byte);
    return value;
}

std::size_t padded_to_four(std::size_t offset) {
    return (offset + 3) / 4 * 4;
}

struct UnityFileHeader {
    std::uint64_t format = 0;
    std::uint64_t data_offset = 0;
};

Result<UnityFileHeader> take_unity_header(ByteReader& reader) {
    const std::size_t size = reader.rest().size();
    if (reader.rest().starts_with("Unity"))
        return fail("this is an asset bundle, which navscope does not read; open the asset in the Unity project");
    take_big_endian(reader, 4);
    std::uint64_t stated_size = take_big_endian(reader, 4);
    UnityFileHeader header{take_big_endian(reader, 4), take_big_endian(reader, 4)};
    const bool is_big_endian = take_big_endian(reader, 4) >> 24U != 0;
    if (header.format == 0 || header.format > 100) return fail("this is not a file that Unity has saved");
    if (header.format < oldest_unity_format)
        return fail("this file is from Unity 4 or earlier; open the project in Unity 5 or later, and bake it again");
    if (header.format > newest_unity_format) {
        return fail(fmt::format("the file has Unity's format {}, and navscope reads formats {} to {} (Unity 5 to 6)",
                                header.format, oldest_unity_format, newest_unity_format));
    }
    if (header.format >= 22) {
        take_big_endian(reader, 4);
        stated_size = take_big_endian(reader, 8);
        header.data_offset = take_big_endian(reader, 8);
        take_big_endian(reader, 8);
    }
    if (reader.overrun() || stated_size > size || header.data_offset > size) return fail(unity_file_cut_short);
    if (is_big_endian) return fail("this file is big-endian; open the asset in the Unity project instead");
    return header;
}

/// Empty for a built-in name that is newer than our list.
std::string_view unity_name_at(std::uint32_t offset, std::string_view own_names) {
    constexpr std::uint32_t built_in = 0x8000'0000;
    constexpr std::size_t longest = 256;
    const bool is_built_in = offset >= built_in;
    const std::string_view names = is_built_in ? unity_built_in_names : own_names;
    const std::string_view rest = names.substr(std::min<std::size_t>(offset % built_in, names.size()), longest);
    return rest.substr(0, rest.find(is_built_in ? '|' : '\0'));
}

template <class Visit>
void for_each_unity_child(const UnityTypeNode& node, Visit visit) {
    for (const UnityTypeNode* child = &node + 1; child < &node + node.node_count; child += child->node_count)
        visit(*child);
}

/// Gives each node its descendants, and a parent the size of its children. False when they make no tree.
bool link_unity_nodes(std::vector<UnityTypeNode>& nodes, std::span<const std::uint8_t> depths) {
    for (std::size_t i = nodes.size(); i-- > 0;) {
        UnityTypeNode& node = nodes[i];
        if ((depths[i] == 0) != (i == 0) || (i > 0 && depths[i] > depths[i - 1] + 1)) return false;
        std::size_t children = 0;
        std::uint64_t size = 0;
        bool is_fixed = !node.is_array;
        for (; i + node.node_count < nodes.size() && depths[i + node.node_count] > depths[i]; ++children) {
            const UnityTypeNode& child = nodes[i + node.node_count];
            node.node_count += child.node_count;
            size += child.byte_size;
            is_fixed = is_fixed && child.byte_size > 0 && !child.is_padded;
        }
        if (node.is_array && children != 2) return false;
        if (children > 0) node.byte_size = is_fixed ? size : 0;
    }
    return !nodes.empty();
}

std::optional<std::vector<UnityTypeNode>> take_unity_tree(ByteReader& reader, std::uint64_t format) {
    const auto count = reader.take<std::uint32_t>();
    const auto names_size = reader.take<std::uint32_t>();
    const std::size_t record_size = format >= 19 ? 32 : 24;
    ByteReader records(reader.take_bytes(count, record_size));
    const std::string_view names = reader.take_bytes(names_size);
    if (format >= 21) static_cast<void>(reader.take_bytes(reader.take<std::uint32_t>(), 4));

    std::vector<UnityTypeNode> nodes;
    std::vector<std::uint8_t> depths;
    while (!records.rest().empty()) {
        ByteReader record(records.take_bytes(record_size));
        UnityTypeNode& node = nodes.emplace_back();
        record.take<std::uint16_t>();
        depths.push_back(record.take<std::uint8_t>());
        node.is_array = (record.take<std::uint8_t>() & 1U) != 0;
        node.type = unity_name_at(record.take<std::uint32_t>(), names);
        node.name = unity_name_at(record.take<std::uint32_t>(), names);
        node.byte_size = static_cast<std::uint64_t>(std::max(record.take<std::int32_t>(), 0));
        record.take<std::uint32_t>();
        node.is_padded = (record.take<std::uint32_t>() & 0x4000U) != 0;
    }
    if (reader.overrun() || !link_unity_nodes(nodes, depths)) return std::nullopt;
    return nodes;
}

/// Returns the type's class.
std::int32_t take_unity_type_header(ByteReader& reader, std::uint64_t format) {
    constexpr std::int32_t script_class = 114;
    const auto class_id = reader.take<std::int32_t>();
    if (format >= 16) reader.take<std::uint8_t>();
    if (format >= 17) reader.take<std::int16_t>();
    const bool is_script = format >= 16 ? class_id == script_class : class_id < 0;
    static_cast<void>(reader.take_bytes(is_script ? 32 : 16));
    return class_id;
}

const UnityTypeNode& unity_element_of(const UnityTypeNode& array) {
    const UnityTypeNode* count = &array + 1;
    return count[count->node_count];
}

/// Past the end of every object.
constexpr std::size_t unity_overrun = SIZE_MAX / 2;

std::size_t after_unity_value(const UnityTypeNode& node, std::string_view object, std::size_t offset);

std::size_t after_unity_array(const UnityTypeNode& array, std::string_view object, std::size_t offset) {
    const auto count = ByteReader(object.substr(offset)).take<std::uint32_t>();
    const UnityTypeNode& element = unity_element_of(array);
    offset += sizeof count;
    if (count > object.size() / std::max<std::uint64_t>(element.byte_size, 1)) return unity_overrun;
    if (element.byte_size > 0 && !element.is_padded) return offset + count * element.byte_size;
    for (std::uint32_t i = 0; i < count && offset <= object.size(); ++i)
        offset = after_unity_value(element, object, offset);
    return offset;
}

/// Every value takes at least a byte, so the time is in proportion to the object's size.
std::size_t after_unity_value(const UnityTypeNode& node, std::string_view object, std::size_t offset) {
    if (offset > object.size() || (node.node_count == 1 && node.byte_size == 0)) return unity_overrun;
    if (node.byte_size > 0) {
        offset += node.byte_size;
    } else if (node.is_array) {
        offset = after_unity_array(node, object, offset);
    } else {
        for_each_unity_child(node,
                             [&](const UnityTypeNode& child) { offset = after_unity_value(child, object, offset); });
    }
    return node.is_padded ? padded_to_four(offset) : offset;
}

}  // namespace

UnityBinaryValue UnityBinaryValue::operator[](std::string_view field) const {
    if (node_ == nullptr || node_->is_array) return {};
    UnityBinaryValue found;
    std::size_t offset = offset_;
    for_each_unity_child(*node_, [&](const UnityTypeNode& child) {
        if (!found && child.name == field) found = {&child, object_, offset};
        if (!found) offset = after_unity_value(child, object_, offset);
    });
    return found;
}

double UnityBinaryValue::number(double otherwise) const {
    if (node_ == nullptr || node_->node_count > 1) return otherwise;
    ByteReader reader(object_.substr(offset_));
    const std::string_view type = node_->type;
    if (type == "float") return reader.take<float>();
    if (type == "double") return reader.take<double>();
    const bool is_signed = type == "int" || type == "short" || type == "long long" || type.starts_with("SInt");
    const auto take = [&]<class Signed, class Unsigned>(Signed /*one*/, Unsigned /*other*/) {
        return is_signed ? static_cast<double>(reader.take<Signed>()) : static_cast<double>(reader.take<Unsigned>());
    };
    switch (node_->byte_size) {
        case 1:
            return take(std::int8_t{}, std::uint8_t{});
        case 2:
            return take(std::int16_t{}, std::uint16_t{});
        case 4:
            return take(std::int32_t{}, std::uint32_t{});
        case 8:
            return take(std::int64_t{}, std::uint64_t{});
        default:
            return otherwise;
    }
}

const UnityTypeNode* UnityBinaryValue::array_node() const {
    if (node_ == nullptr || node_->is_array) return node_;
    // A vector or a string has its array as its only child.
    return node_->node_count > 1 && node_[1].is_array ? node_ + 1 : nullptr;
}

std::vector<UnityBinaryValue> UnityBinaryValue::items() const {
    std::vector<UnityBinaryValue> items;
    const UnityTypeNode* array = array_node();
    if (array == nullptr) return items;
    const auto count = ByteReader(object_.substr(offset_)).take<std::uint32_t>();
    const UnityTypeNode& element = unity_element_of(*array);
    for (std::size_t offset = offset_ + sizeof count; items.size() < count;) {
        items.push_back({&element, object_, offset});
        offset = after_unity_value(element, object_, offset);
    }
    return items;
}

std::string_view UnityBinaryValue::bytes() const {
    const UnityTypeNode* array = array_node();
    if (array == nullptr) return {};
    const std::size_t first = offset_ + sizeof(std::uint32_t);
    return object_.substr(first, after_unity_array(*array, object_, offset_) - first);
}

Result<UnityBinaryFile> UnityBinaryFile::read(std::string_view bytes) {
    if (bytes.empty()) return fail("the file is empty");
    ByteReader reader(bytes);
    const Result<UnityFileHeader> header = take_unity_header(reader);
    if (!header) return tl::unexpected(header.error());
    const std::uint64_t format = header->format;
    const std::size_t version_size = std::min(reader.rest().find('\0'), reader.rest().size());
    static_cast<void>(reader.take_bytes(version_size + 1 + sizeof(std::int32_t)));
    if (reader.take<std::uint8_t>() == 0 && !reader.overrun())
        return fail("this file is from a built game, and has no type trees; open the asset in the Unity project");

    UnityBinaryFile file;
    // By what an object calls its type: its place in the list, or before format 16 its class.
    std::map<std::int32_t, Object> typed;
    for (auto left = reader.take<std::uint32_t>(); left > 0; --left) {
        const Object blank{.class_id = take_unity_type_header(reader, format), .type = file.types_.size()};
        std::optional<std::vector<UnityTypeNode>> tree = take_unity_tree(reader, format);
        if (!tree) return fail(unity_tree_damaged);
        typed[format >= 16 ? static_cast<std::int32_t>(blank.type) : blank.class_id] = blank;
        file.types_.push_back(std::move(*tree));
    }

    const std::string_view data = bytes.substr(header->data_offset);
    for (auto left = reader.take<std::uint32_t>(); left > 0; --left) {
        const std::size_t offset = bytes.size() - reader.rest().size();
        static_cast<void>(reader.take_bytes(padded_to_four(offset) - offset));
        const auto file_id = reader.take<std::int64_t>();
        const std::uint64_t start = format >= 22 ? reader.take<std::uint64_t>() : reader.take<std::uint32_t>();
        const auto size = reader.take<std::uint32_t>();
        const auto type = typed.find(reader.take<std::int32_t>());
        if (format < 17) static_cast<void>(reader.take_bytes(std::array<std::size_t, 3>{4, 5, 3}[format - 14]));
        if (reader.overrun() || start > data.size() || size > data.size() - start) return fail(unity_file_cut_short);
        if (type == typed.end()) return fail(unity_tree_damaged);
        file.objects_.push_back({file_id, type->second.class_id, type->second.type, data.substr(start, size)});
    }
    if (reader.overrun()) return fail(unity_file_cut_short);
    return file;
}

Result<UnityBinaryValue> UnityBinaryFile::value_of(const Object& object) const {
    const UnityTypeNode& root = types_[object.type].front();
    if (after_unity_value(root, object.bytes, 0) != object.bytes.size()) {
        return fail(
            fmt::format("the fields of object {} do not add up to its size, so the file is damaged; copy it "
                        "again, or save it again in Unity",
                        object.file_id));
    }
    return UnityBinaryValue(&root, object.bytes, 0);
}

}  // namespace navscope
