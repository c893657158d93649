#include "core/io/fbx/fbx_structure.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/geometry/vector.h"
#include "core/io/bytes.h"
#include "core/io/limits.h"
#include "core/io/text/text.h"

namespace navscope {
namespace {

constexpr std::size_t fbx_record_depth_limit = 32;

tl::unexpected<Error> damaged_fbx() {
    return fail("the FBX file is truncated or damaged; export it again");
}

/// The ids of a file's objects, and which is attached to which.
struct FbxConnections {
    std::unordered_set<std::int64_t> models;
    std::vector<std::pair<std::int64_t, std::int64_t>> children_and_parents;

    std::unordered_set<std::int64_t> with_faces;
    std::int64_t last_geometry = 0;

    /// `numbers` are the record's ids, or the length of its array.
    void add_record(std::string_view name, const std::vector<std::int64_t>& numbers) {
        if (numbers.empty()) return;
        if (name == "Geometry") last_geometry = numbers[0];
        if (name == "PolygonVertexIndex" && numbers[0] > 0) with_faces.insert(last_geometry);
        if (name == "Model") models.insert(numbers[0]);
        if (name == "C" && numbers.size() >= 2) children_and_parents.emplace_back(numbers[0], numbers[1]);
    }

    /// Returns how many objects of the hierarchy have faces.
    [[nodiscard]] Result<std::size_t> check() const {
        if (models.contains(0)) return damaged_fbx();
        std::unordered_map<std::int64_t, std::int64_t> parents;
        for (const auto& [child, parent] : children_and_parents) {
            if (!models.contains(child) || (parent != 0 && !models.contains(parent))) continue;
            if (!parents.emplace(child, parent).second) return fail("an object in it has several parents");
        }
        for (auto start = parents.begin(); start != parents.end(); ++start) {
            std::size_t depth = 0;
            for (auto at = start; at != parents.end(); at = parents.find(at->second)) {
                if (++depth <= hierarchy_depth_limit) continue;
                return fail(
                    fmt::format("its objects form a cycle, or are nested more than {} deep", hierarchy_depth_limit));
            }
        }
        std::unordered_set<std::int64_t> solid;
        for (const auto& [child, parent] : children_and_parents) {
            if (with_faces.contains(child) && parents.contains(parent)) solid.insert(parent);
        }
        return solid.size();
    }
};

class BinaryFbxWalker {
public:
    BinaryFbxWalker(std::string_view bytes, FbxConnections& connections, const Progress* progress)
        : bytes_(bytes), connections_(connections), progress_(progress) {}

    bool walk() {
        constexpr std::size_t magic_size = 23;
        ByteReader reader(bytes_);
        static_cast<void>(reader.take_bytes(magic_size));
        is_wide_ = reader.take<std::uint32_t>() >= 7500;
        return !reader.overrun() && walk_records(magic_size + 4, bytes_.size(), 0);
    }

private:
    /// A list of records ends with one that is all zeros.
    bool walk_records(std::size_t at, std::size_t end, std::size_t depth) {
        while (depth <= fbx_record_depth_limit && !is_cancelled(progress_)) {
            ByteReader reader(bytes_.substr(at, end - at));
            const auto number = [&] { return is_wide_ ? reader.take<std::uint64_t>() : reader.take<std::uint32_t>(); };
            const std::uint64_t next = number();
            const std::uint64_t count = number();
            const std::uint64_t size = number();
            const std::string_view name = reader.take_bytes(reader.take<std::uint8_t>());
            const std::string_view properties = reader.take_bytes(size);
            if (reader.overrun()) return false;
            if (next == 0) return true;
            const std::size_t children = end - reader.rest().size();
            if (next < children || next > end || !read_properties(name, properties, count)) return false;
            if (next > children && !walk_records(children, next, depth + 1)) return false;
            at = next;
        }
        return false;
    }

    bool read_properties(std::string_view name, std::string_view properties, std::uint64_t count) {
        ByteReader reader(properties);
        std::vector<std::int64_t> ids;
        for (; count > 0 && !reader.overrun(); --count) {
            const char type = reader.take<char>();
            if (type == 'L') {
                ids.push_back(reader.take<std::int64_t>());
            } else if (type == 'S' || type == 'R') {
                static_cast<void>(reader.take_bytes(reader.take<std::uint32_t>()));
            } else if (const std::size_t scalar = std::string_view("CYIFD").find(type); scalar < 5) {
                static_cast<void>(reader.take_bytes(std::array{1U, 2U, 4U, 4U, 8U}[scalar]));
            } else {
                ids.push_back(ByteReader(reader.rest()).take<std::uint32_t>());
                if (!skip_array(reader, type)) return false;
            }
        }
        connections_.add_record(name, ids);
        return !reader.overrun();
    }

    bool skip_array(ByteReader& reader, char type) {
        constexpr std::uint64_t best_compression = 1032;
        const std::size_t kind = std::string_view("bcifld").find(type);
        if (kind == std::string_view::npos) return false;
        const std::uint64_t size =
            std::uint64_t{reader.take<std::uint32_t>()} * std::array{1U, 1U, 4U, 4U, 8U, 8U}[kind];
        const bool is_compressed = reader.take<std::uint32_t>() != 0;
        const std::uint64_t stored = reader.take_bytes(reader.take<std::uint32_t>()).size();
        unpacked_ += size;
        return unpacked_ <= file_size_limit && (is_compressed ? size <= stored * best_compression : size == stored);
    }

    std::string_view bytes_;
    FbxConnections& connections_;
    const Progress* progress_;
    bool is_wide_ = false;
    std::uint64_t unpacked_ = 0;
};

/// Removes a quoted text, a comment, a brace or a word.
std::string_view take_fbx_token(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n,"), text.size()));
    if (text.empty()) return {};
    std::size_t size = 1;
    if (text[0] == '"') {
        size = std::min(text.find('"', 1), text.size() - 1) + 1;
    } else if (text[0] == ';') {
        size = text.find_first_of("\r\n");
    } else if (text[0] != '{' && text[0] != '}') {
        size = text.find_first_of(" \t\r\n,{}\";:", 1);
        if (size < text.size() && text[size] == ':') ++size;
    }
    const std::string_view token = text.substr(0, size);
    text.remove_prefix(token.size());
    return token;
}

bool walk_ascii_fbx(std::string_view text, FbxConnections& connections, const Progress* progress) {
    const std::size_t size = text.size();
    std::size_t depth = 0;
    std::string_view name;
    std::vector<std::int64_t> ids;
    for (std::string_view token = take_fbx_token(text); !token.empty(); token = take_fbx_token(text)) {
        if (is_cancelled(progress)) return false;
        if (token[0] == ';' || token[0] == '"') continue;
        if (token == "{" && ++depth > fbx_record_depth_limit) return false;
        if (token == "}" && depth-- == 0) return false;
        if (token[0] == '*' && parse_number(token.substr(1)).value_or(infinity) > static_cast<double>(size))
            return false;
        if (token == "{" || token == "}" || token.ends_with(':')) {
            connections.add_record(name, ids);
            name = token.substr(0, token.size() - 1);
            ids.clear();
        } else if (std::int64_t id = 0; ids.size() < 2) {
            std::from_chars(token.data() + (token[0] == '*' ? 1 : 0), token.data() + token.size(), id);
            ids.push_back(id);
        }
    }
    return depth == 0;
}

}  // namespace

Result<std::size_t> check_fbx_structure(std::string_view bytes, const Progress* progress) {
    const bool is_binary = bytes.starts_with("Kaydara FBX Binary");
    if (!is_binary && bytes.substr(0, 4096).find("FBX") == std::string_view::npos)
        return fail("this is not an FBX file");
    FbxConnections connections;
    const bool is_whole =
        is_binary ? BinaryFbxWalker(bytes, connections, progress).walk() : walk_ascii_fbx(bytes, connections, progress);
    if (is_cancelled(progress)) return fail("cancelled");
    if (!is_whole) return damaged_fbx();
    // FBX 6 has names for ids, and assimp says that it is too old.
    if (!is_binary && bytes.substr(0, 4096).find("FBXVersion: 6") != std::string_view::npos) return 0;
    return connections.check();
}

}  // namespace navscope
