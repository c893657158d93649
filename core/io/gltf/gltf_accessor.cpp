#include "core/io/gltf/gltf_accessor.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <type_traits>

#include <fmt/format.h>

namespace navscope {
namespace {

/// An accessor with no buffer behind it could otherwise claim any amount of memory.
constexpr std::size_t unbacked_element_limit = 10'000'000;

struct ElementRun {
    int view = -1;
    std::size_t offset = 0;
    std::size_t count = 0;
    std::size_t components = 1;
    int component_type = 0;
    bool normalized = false;
};

template <class Component>
Result<std::vector<double>> decode_elements(std::span<const unsigned char> view, std::size_t stride,
                                            const ElementRun& run) {
    // Counts, offsets and strides are below 2^31, so none of this overflows.
    const std::size_t size = run.components * sizeof(Component);
    if (stride == 0) stride = size;
    if (stride < size) return fail("has elements larger than the stride of its buffer view");
    if (run.count > 0 && run.offset + (run.count - 1) * stride + size > view.size()) {
        return fail("runs past the end of its buffer view");
    }
    const bool to_fraction = run.normalized && std::is_integral_v<Component>;
    std::vector<double> numbers;
    numbers.reserve(run.count * run.components);
    for (std::size_t element = 0; element < run.count; ++element) {
        for (std::size_t i = 0; i < run.components; ++i) {
            Component component{};
            std::memcpy(&component, &view[run.offset + element * stride + i * sizeof component], sizeof component);
            const auto number = static_cast<double>(component);
            if (!std::isfinite(number)) return fail("holds a value that is not a finite number");
            numbers.push_back(to_fraction ? std::max(number / std::numeric_limits<Component>::max(), -1.0) : number);
        }
    }
    return numbers;
}

Result<std::vector<double>> read_elements(const tinygltf::Model& model, const ElementRun& run) {
    const Result<std::span<const unsigned char>> bytes = view_bytes(model, run.view);
    if (!bytes) return tl::unexpected(bytes.error());
    const std::size_t stride = model.bufferViews[run.view].byteStride;
    switch (run.component_type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return decode_elements<std::int8_t>(*bytes, stride, run);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return decode_elements<std::uint8_t>(*bytes, stride, run);
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return decode_elements<std::int16_t>(*bytes, stride, run);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return decode_elements<std::uint16_t>(*bytes, stride, run);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return decode_elements<std::uint32_t>(*bytes, stride, run);
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return decode_elements<float>(*bytes, stride, run);
        default:
            return fail(fmt::format("has the component type {}, which glTF does not allow", run.component_type));
    }
}

Result<std::vector<double>> read_sparse(const tinygltf::Model& model, const tinygltf::Accessor& accessor,
                                        const ElementRun& dense) {
    if (dense.view < 0 && dense.count > unbacked_element_limit) {
        return fail(
            fmt::format("has {} elements and no data, over the limit of {}", dense.count, unbacked_element_limit));
    }
    Result<std::vector<double>> numbers =
        dense.view < 0 ? std::vector<double>(dense.count * dense.components) : read_elements(model, dense);
    if (!numbers) return numbers;

    const auto& sparse = accessor.sparse;
    const auto count = static_cast<std::size_t>(sparse.count);
    Result<std::vector<double>> places =
        read_elements(model, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset), count, 1,
                              sparse.indices.componentType});
    if (!places) return places;
    Result<std::vector<double>> values =
        read_elements(model, {sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset), count,
                              dense.components, dense.component_type, dense.normalized});
    if (!values) return values;

    for (std::size_t i = 0; i < count; ++i) {
        const double place = (*places)[i];
        if (place < 0 || place >= static_cast<double>(dense.count)) {
            return fail(fmt::format("replaces element {}, but has {}", place, dense.count));
        }
        std::copy_n(&(*values)[i * dense.components], dense.components,
                    &(*numbers)[static_cast<std::size_t>(place) * dense.components]);
    }
    return numbers;
}

Result<std::vector<double>> read_typed(const tinygltf::Model& model, int index, int type) {
    if (index < 0 || index >= std::ssize(model.accessors)) return fail("does not exist");
    const tinygltf::Accessor& accessor = model.accessors[index];
    const auto components = static_cast<std::size_t>(tinygltf::GetNumComponentsInType(type));
    if (accessor.type != type) return fail(fmt::format("should have {} numbers to an element", components));

    const ElementRun run{accessor.bufferView, accessor.byteOffset,    accessor.count,
                         components,          accessor.componentType, accessor.normalized};
    if (accessor.sparse.isSparse) return read_sparse(model, accessor, run);
    if (run.view < 0) return fail("has no data; export the file again");
    return read_elements(model, run);
}

}  // namespace

Result<std::span<const unsigned char>> view_bytes(const tinygltf::Model& model, int index) {
    if (index < 0 || index >= std::ssize(model.bufferViews)) return fail("uses a buffer view that does not exist");
    const tinygltf::BufferView& view = model.bufferViews[index];
    if (view.buffer < 0 || view.buffer >= std::ssize(model.buffers)) return fail("uses a buffer that does not exist");
    const std::span<const unsigned char> buffer = model.buffers[view.buffer].data;
    if (view.byteOffset + view.byteLength > buffer.size()) return fail("runs past the end of its buffer");
    return buffer.subspan(view.byteOffset, view.byteLength);
}

Result<std::vector<double>> read_accessor(const tinygltf::Model& model, int index, int type) {
    Result<std::vector<double>> numbers = read_typed(model, index, type);
    if (!numbers) return fail(fmt::format("accessor {} {}", index, numbers.error().message));
    return numbers;
}

}  // namespace navscope
