#include "core/io/gltf/gltf_meshopt.h"

#include <set>
#include <span>

#include <fmt/format.h>
#include <meshoptimizer.h>

#include "core/io/limits.h"
#include "core/io/text/text.h"

namespace navscope {
namespace {

/// No meshopt codec has a higher ratio, so a file that claims one is refused before memory is allocated.
constexpr std::size_t tightest_packing = 1024;

struct PackedView {
    std::span<const unsigned char> bytes;
    std::size_t count = 0;
    std::size_t stride = 0;
    std::string mode;
    std::string filter;
};

std::set<int> views_of_geometry(const tinygltf::Model& model) {
    std::set<int> views;
    const auto add = [&](int index) {
        if (index < 0 || index >= std::ssize(model.accessors)) return;
        const tinygltf::Accessor& accessor = model.accessors[index];
        views.insert(accessor.bufferView);
        if (accessor.sparse.isSparse)
            views.insert({accessor.sparse.indices.bufferView, accessor.sparse.values.bufferView});
    };
    for (const tinygltf::Mesh& mesh : model.meshes) {
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            add(primitive.indices);
            for (const auto& [name, accessor] : primitive.attributes) add(accessor);
        }
    }
    for (const tinygltf::Node& node : model.nodes) {
        const auto instancing = node.extensions.find("EXT_mesh_gpu_instancing");
        if (instancing == node.extensions.end() || !instancing->second.Has("attributes")) continue;
        const tinygltf::Value& attributes = instancing->second.Get("attributes");
        for (const std::string& name : attributes.Keys()) add(attributes.Get(name).GetNumberAsInt());
    }
    return views;
}

Result<PackedView> packed_view(const tinygltf::Model& model, const tinygltf::Value& extension) {
    const auto number = [&](const char* key) {
        return extension.Has(key) ? static_cast<std::size_t>(extension.Get(key).GetNumberAsInt()) : 0;
    };
    const auto word = [&](const char* key) {
        return extension.Has(key) ? extension.Get(key).Get<std::string>() : "NONE";
    };
    if (number("buffer") >= model.buffers.size()) return fail("its buffer does not exist");
    const std::span<const unsigned char> buffer = model.buffers[number("buffer")].data;
    if (number("byteOffset") + number("byteLength") > buffer.size()) return fail("it runs past the end of its buffer");
    return PackedView{buffer.subspan(number("byteOffset"), number("byteLength")), number("count"), number("byteStride"),
                      word("mode"), word("filter")};
}

/// The library asserts what is checked here.
Result<void> undo_filter(const PackedView& view, unsigned char* data) {
    if (view.filter == "OCTAHEDRAL" && (view.stride == 4 || view.stride == 8)) {
        meshopt_decodeFilterOct(data, view.count, view.stride);
    } else if (view.filter == "QUATERNION" && view.stride == 8) {
        meshopt_decodeFilterQuat(data, view.count, view.stride);
    } else if (view.filter == "EXPONENTIAL" && view.stride % 4 == 0) {
        meshopt_decodeFilterExp(data, view.count, view.stride);
    } else if (view.filter != "NONE") {
        return fail(fmt::format("the filter {} does not fit a stride of {}", excerpt(view.filter), view.stride));
    }
    return {};
}

Result<std::vector<unsigned char>> unpacked(const PackedView& view, std::size_t room) {
    const bool holds_indexes = view.stride == 2 || view.stride == 4;
    decltype(&meshopt_decodeVertexBuffer) decode = nullptr;
    if (view.mode == "ATTRIBUTES" && view.stride > 0 && view.stride <= 256 && view.stride % 4 == 0)
        decode = meshopt_decodeVertexBuffer;
    if (view.mode == "TRIANGLES" && holds_indexes && view.count % 3 == 0) decode = meshopt_decodeIndexBuffer;
    if (view.mode == "INDICES" && holds_indexes) decode = meshopt_decodeIndexSequence;
    const std::size_t size = view.count * view.stride;
    if (decode == nullptr || size == 0 || size > tightest_packing * view.bytes.size())
        return fail("its mode, count and stride do not fit each other");
    if (size > room)
        return fail(fmt::format("the geometry unpacks to over the limit of {} MiB", file_size_limit >> 20U));

    std::vector<unsigned char> data(size);
    if (decode(data.data(), view.count, view.stride, view.bytes.data(), view.bytes.size()) != 0)
        return fail("it is damaged, or packed by a meshoptimizer newer than this build's");
    return undo_filter(view, data.data()).map([&] { return std::move(data); });
}

}  // namespace

Result<void> unpack_meshopt(tinygltf::Model& model, const Progress* progress) {
    std::size_t room = file_size_limit;
    for (const int index : views_of_geometry(model)) {
        if (is_cancelled(progress)) return fail("cancelled");
        if (index < 0 || index >= std::ssize(model.bufferViews)) continue;
        tinygltf::BufferView& view = model.bufferViews[index];
        // Both names of the extension end alike, and a view has no other that geometry needs.
        if (view.extensions.empty() || !view.extensions.begin()->first.ends_with("_meshopt_compression")) continue;
        auto data = packed_view(model, view.extensions.begin()->second).and_then([&](const PackedView& packed) {
            return unpacked(packed, room);
        });
        if (!data) {
            return fail(fmt::format("buffer view {} is compressed with meshopt, and {}; export it without compression",
                                    index, data.error().message));
        }
        room -= data->size();
        view.buffer = static_cast<int>(model.buffers.size());
        view.byteOffset = 0;
        view.byteLength = data->size();
        model.buffers.emplace_back().data = std::move(*data);
    }
    return {};
}

}  // namespace navscope
