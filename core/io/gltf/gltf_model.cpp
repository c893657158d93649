#include "core/io/gltf/gltf_model.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/platform.h"
#include "core/io/file.h"
#include "core/io/text/encoding.h"
#include "core/io/text/json_text.h"
#include "core/io/text/text.h"

namespace navscope {
namespace {

using nlohmann::json;

struct GltfChunks {
    std::string_view json;
    std::string_view binary;
};

Result<GltfChunks> split_glb(std::string_view bytes) {
    constexpr std::size_t file_header = 12;
    constexpr std::size_t chunk_header = 8;
    const auto number_at = [&](std::size_t offset) {
        std::uint32_t number = 0;
        std::memcpy(&number, bytes.data() + offset, sizeof number);
        return number;
    };
    if (bytes.size() < file_header || number_at(8) > bytes.size())
        return fail("the file is cut short; export it again");
    if (number_at(4) != 2) return fail(fmt::format("this is glTF version {}; export it as version 2", number_at(4)));

    GltfChunks chunks;
    for (std::size_t offset = file_header; offset + chunk_header <= number_at(8);) {
        const std::string_view type = bytes.substr(offset + 4, 4);
        const std::string_view data = bytes.substr(offset + chunk_header, number_at(offset));
        if (data.size() < number_at(offset)) return fail("a chunk runs past the end of the file; export it again");
        if (type == "JSON") chunks.json = data;
        if (type.starts_with("BIN")) chunks.binary = data;
        offset += chunk_header + data.size();
    }
    if (chunks.json.empty()) return fail("the file has no JSON chunk; export it again");
    return chunks;
}

Result<void> check_required_extension(std::string_view name) {
    constexpr auto harmless = std::to_array<std::string_view>(
        {"_material", "_texture", "_light", "_technique", "_animation", "_audio", "_xmp", "KHR_node_",
         "KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "_meshopt_compression", "KHR_draco_mesh_compression"});
    if (std::ranges::any_of(harmless, [&](std::string_view part) { return name.find(part) != std::string_view::npos; }))
        return {};
    return fail(fmt::format("the file requires the unknown extension {}; export it without that", excerpt(name)));
}

Result<void> check_version_and_extensions(const json& document) {
    const json::json_pointer place("/asset/version");
    if (!document.contains(place) || !document[place].is_string())
        return fail("this is not glTF: it has no asset version");
    const auto& version = document[place].get_ref<const std::string&>();
    if (!version.starts_with('2'))
        return fail(fmt::format("this is glTF {}; export it as version 2", excerpt(version)));
    if (!document.contains("extensionsRequired")) return {};
    for (const json& name : document["extensionsRequired"]) {
        if (!name.is_string()) continue;
        if (Result<void> known = check_required_extension(name.get_ref<const std::string&>()); !known) return known;
    }
    return {};
}

enum class GltfValue : std::uint8_t { whole_number, number, text, boolean, object };

/// A key of an object that is itself under the key `parent`.
struct GltfKey {
    std::string_view parent;
    /// With spaces between.
    std::string_view names;
    GltfValue value = GltfValue::object;
    bool is_list = false;
};

constexpr auto geometry_keys = std::to_array<GltfKey>({
    {"", "asset", GltfValue::object},
    {"", "scene", GltfValue::whole_number},
    {"", "scenes nodes meshes materials accessors bufferViews buffers", GltfValue::object, true},
    {"asset", "version", GltfValue::text},
    {"scenes", "nodes", GltfValue::whole_number, true},
    {"nodes", "name", GltfValue::text},
    {"nodes", "mesh", GltfValue::whole_number},
    {"nodes", "children", GltfValue::whole_number, true},
    {"nodes", "matrix translation rotation scale", GltfValue::number, true},
    {"nodes", "extensions", GltfValue::object},
    {"extensions", "EXT_mesh_gpu_instancing KHR_draco_mesh_compression", GltfValue::object},
    {"extensions", "EXT_meshopt_compression KHR_meshopt_compression", GltfValue::object},
    {"KHR_draco_mesh_compression", "bufferView", GltfValue::whole_number},
    {"KHR_draco_mesh_compression", "attributes", GltfValue::object},
    {"EXT_meshopt_compression", "buffer byteOffset byteLength byteStride count", GltfValue::whole_number},
    {"EXT_meshopt_compression", "mode filter", GltfValue::text},
    {"EXT_meshopt_compression", "fallback", GltfValue::boolean},
    {"EXT_mesh_gpu_instancing", "attributes", GltfValue::object},
    {"meshes", "name", GltfValue::text},
    {"meshes", "primitives", GltfValue::object, true},
    {"primitives", "attributes extensions", GltfValue::object},
    {"primitives", "indices material mode", GltfValue::whole_number},
    {"attributes", "POSITION TRANSLATION ROTATION SCALE", GltfValue::whole_number},
    {"materials", "name", GltfValue::text},
    {"accessors", "bufferView byteOffset componentType count", GltfValue::whole_number},
    {"accessors", "type", GltfValue::text},
    {"accessors", "normalized", GltfValue::boolean},
    {"accessors", "sparse", GltfValue::object},
    {"sparse", "count", GltfValue::whole_number},
    {"sparse", "indices values", GltfValue::object},
    {"indices", "bufferView byteOffset componentType", GltfValue::whole_number},
    {"values", "bufferView byteOffset", GltfValue::whole_number},
    {"bufferViews", "buffer byteOffset byteLength byteStride", GltfValue::whole_number},
    {"bufferViews", "extensions", GltfValue::object},
    {"buffers", "extensions", GltfValue::object},
    {"buffers", "byteLength", GltfValue::whole_number},
    {"buffers", "uri", GltfValue::text},
});

const GltfKey* find_geometry_key(std::string_view parent, std::string_view name) {
    if (parent == "KHR_meshopt_compression") parent = "EXT_meshopt_compression";
    for (const GltfKey& key : geometry_keys) {
        if (key.parent != parent) continue;
        for (std::string_view names = key.names; !names.empty();) {
            if (take_word(names) == name) return &key;
        }
    }
    return nullptr;
}

/// Whether the value is of that kind. A whole number written as 2.0 becomes 2.
bool conform(json& value, GltfValue kind) {
    switch (kind) {
        case GltfValue::whole_number: {
            const double number = value.is_number() ? value.get<double>() : -1;
            if (number < 0 || number > std::numeric_limits<int>::max() || number != std::floor(number)) return false;
            value = static_cast<unsigned>(number);
            return true;
        }
        case GltfValue::number:
            return value.is_number();
        case GltfValue::text:
            return value.is_string();
        case GltfValue::boolean:
            return value.is_boolean();
        case GltfValue::object:
            return value.is_object();
    }
    return false;
}

/// Removes all that geometry does not need and checks the types of the rest. tinygltf would open every texture, and
/// takes a value of the wrong type for an absent one.
Result<void> keep_geometry(json& object, std::string_view parent, const Progress* progress) {
    if (is_cancelled(progress)) return fail("cancelled");
    for (auto entry = object.begin(); entry != object.end();) {
        const GltfKey* key = find_geometry_key(parent, entry.key());
        if (key == nullptr || entry->is_null()) {
            entry = object.erase(entry);
            continue;
        }
        const auto wrong_type = [&] {
            return fail(fmt::format("\"{}\"{}{} holds a value that glTF does not allow there", entry.key(),
                                    parent.empty() ? "" : " in ", parent));
        };
        if (entry->is_array() != key->is_list) return wrong_type();
        for (std::size_t i = 0; i < (key->is_list ? entry->size() : 1); ++i) {
            json& value = key->is_list ? (*entry)[i] : *entry;
            if (!conform(value, key->value)) return wrong_type();
            if (key->value != GltfValue::object) continue;
            if (Result<void> kept = keep_geometry(value, entry.key(), progress); !kept) return kept;
        }
        ++entry;
    }
    return {};
}

/// The indexes of a Draco primitive have no buffer view, and tinygltf refuses such an accessor.
void detach_draco_indexes(json& document) {
    const json::json_pointer draco("/extensions/KHR_draco_mesh_compression");
    for (json& mesh : document["meshes"]) {
        for (json& primitive : mesh["primitives"]) {
            if (primitive.contains(draco)) primitive.erase("indices");
        }
    }
}

/// A plus sign is itself in a URI, and a space only in a web form.
std::string percent_decoded(std::string_view uri) {
    std::string name;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned byte = 0;
        const char* const digits = uri.data() + i + 1;
        const bool is_escape =
            uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        name += is_escape ? static_cast<char>(byte) : uri[i];
        i += is_escape ? 2 : 0;
    }
    return name;
}

Result<std::string> read_buffer_file(const std::filesystem::path& folder, std::string uri) {
    Result<std::string> bytes = read_bytes((folder / path_of(percent_decoded(uri))).lexically_normal());
    if (bytes) return bytes;
    // Some exporters do write a space as a plus sign.
    std::ranges::replace(uri, '+', ' ');
    Result<std::string> spaced = read_bytes((folder / path_of(percent_decoded(uri))).lexically_normal());
    return spaced ? std::move(spaced) : fail("it needs the buffer " + bytes.error().message);
}

/// Serves tinygltf's requests for buffers: the file's own binary chunk, or a file beside it. tinygltf would misread
/// some URIs, and refuses a buffer that is longer than stated, which glTF allows. So it is given a number for each URI,
/// and the true length.
struct GltfBuffers {
    const Progress* progress = nullptr;
    std::vector<std::vector<unsigned char>> contents;

    void serve(std::string_view bytes, json& buffer) {
        buffer["uri"] = std::to_string(contents.size());
        buffer["byteLength"] = bytes.size();
        contents.emplace_back(bytes.begin(), bytes.end());
    }

    Result<void> prepare(const std::filesystem::path& folder, json& buffer) {
        if (is_cancelled(progress)) return fail("cancelled");
        const auto& uri = buffer["uri"].get_ref<const std::string&>();
        const auto stated = buffer.value("byteLength", std::size_t{0});
        if (uri.starts_with("data:")) {
            const std::size_t digits = uri.find_last_not_of('=') - std::min(uri.find(','), uri.find_last_not_of('='));
            if (stated > 0) buffer["byteLength"] = std::max(stated, digits * 3 / 4);
            return {};
        }
        const Result<std::string> bytes = read_buffer_file(folder, uri);
        if (!bytes) return tl::unexpected(bytes.error());
        if (bytes->size() < stated) {
            return fail(fmt::format("the buffer {} has {} bytes, but should have {}; copy or export it again",
                                    excerpt(uri), bytes->size(), stated));
        }
        serve(*bytes, buffer);
        return {};
    }

    /// tinygltf reads the buffers before the meshes and nodes, and this is its only chance to be stopped.
    bool read(const std::string& name, std::vector<unsigned char>& buffer) {
        if (is_cancelled(progress)) return false;
        const std::optional<double> number = parse_number(std::filesystem::path(name).filename().string());
        if (!number || *number < 0 || *number >= static_cast<double>(contents.size())) return false;
        buffer = std::move(contents[static_cast<std::size_t>(*number)]);
        return true;
    }

    tinygltf::FsCallbacks callbacks() {
        tinygltf::FsCallbacks files{};
        files.FileExists = [](const std::string& /*name*/, void* /*self*/) { return true; };
        files.ExpandFilePath = [](const std::string& name, void* /*self*/) { return name; };
        files.ReadWholeFile = [](std::vector<unsigned char>* buffer, std::string* /*error*/, const std::string& name,
                                 void* self) { return static_cast<GltfBuffers*>(self)->read(name, *buffer); };
        files.WriteWholeFile = [](std::string*, const std::string&, const std::vector<unsigned char>&, void*) {
            return false;
        };
        // From version 2.8.8 it asks for a file's size first, to refuse large ones. `read` has a limit of its own.
        [](auto& callbacks) {
            if constexpr (requires { callbacks.GetFileSizeInBytes; }) {
                callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string&, void*) {
                    *size = 1;
                    return true;
                };
            }
        }(files);
        files.user_data = this;
        return files;
    }
};

Result<tinygltf::Model> parse_gltf_model(const GltfChunks& chunks, const std::filesystem::path& folder,
                                         const Progress* progress) {
    Result<json> document = parse_json_object(chunks.json, progress);
    if (!document) return tl::unexpected(document.error());
    const Result<void> checked =
        check_version_and_extensions(*document).and_then([&] { return keep_geometry(*document, "", progress); });
    if (!checked) return tl::unexpected(checked.error());

    GltfBuffers buffers{progress};
    json& listed = (*document)["buffers"];
    for (json& buffer : listed) {
        // The fallback buffer of compressed data is never read, and need not exist.
        const bool is_fallback = std::ranges::any_of(
            buffer["extensions"], [](const json& extension) { return extension.value("fallback", false); });
        buffer.erase("extensions");
        if (!is_fallback && buffer.contains("uri")) {
            if (const Result<void> read = buffers.prepare(folder, buffer); !read) return tl::unexpected(read.error());
        } else if (!is_fallback && &buffer == &listed.front() && !chunks.binary.empty()) {
            buffers.serve(chunks.binary, buffer);
        } else {
            buffer = {{"uri", "data:application/octet-stream;base64,AA=="}, {"byteLength", 1}};
        }
    }
    detach_draco_indexes(*document);

    const std::string text = document->dump();
    if (is_cancelled(progress)) return fail("cancelled");
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(buffers.callbacks());
    tinygltf::Model model;
    std::string error;
    std::string warning;
    // A primitive that tinygltf cannot parse is dropped with an error, while the load still succeeds.
    if (loader.LoadASCIIFromString(&model, &error, &warning, text.data(), static_cast<unsigned>(text.size()), "") &&
        error.empty()) {
        return model;
    }
    if (is_cancelled(progress)) return fail("cancelled");
    constexpr std::size_t longest_message = 200;  // It may quote a whole embedded buffer.
    return fail("this is not valid glTF: " + error.substr(0, std::min(error.find('\n'), longest_message)));
}

}  // namespace

Result<tinygltf::Model> read_gltf_model(const std::filesystem::path& file, const Progress* progress) {
    Result<std::string> bytes = read_bytes(file);
    const bool binary = bytes && bytes->starts_with("glTF");
    if (bytes && !binary) bytes = read_text(file);
    if (!bytes) return tl::unexpected(bytes.error());

    const Result<GltfChunks> chunks = binary ? split_glb(*bytes) : GltfChunks{.json = *bytes};
    if (!chunks) return fail_in(file, chunks.error());
    Result<tinygltf::Model> model = parse_gltf_model(*chunks, file.parent_path(), progress);
    if (!model) return fail_in(file, model.error());
    return model;
}

}  // namespace navscope
