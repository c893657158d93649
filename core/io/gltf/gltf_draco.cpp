#include "core/io/gltf/gltf_draco.h"

#include <array>
#include <cmath>
#include <exception>

#include <draco/compression/decode.h>

#include "core/io/gltf/gltf_accessor.h"
#include "core/io/limits.h"

namespace navscope {
namespace {

constexpr const char* draco_extension = "KHR_draco_mesh_compression";

tl::unexpected<Error> bad_draco(std::string_view why) {
    return fail(fmt::format("its Draco data cannot be unpacked ({}); export it again, or without compression", why));
}

Result<std::unique_ptr<draco::Mesh>> decode_draco(std::span<const unsigned char> bytes) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    try {
        auto mesh = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!mesh.ok()) return bad_draco(mesh.status().error_msg_string());
        return std::move(mesh).value();
    } catch (const std::exception& /*error*/) {
        // Draco allocates memory for whatever counts the data claims.
        return bad_draco("it is damaged or too large");
    }
}

}  // namespace

bool is_draco(const tinygltf::Primitive& primitive) {
    return primitive.extensions.contains(draco_extension);
}

Result<GltfArrays> unpack_draco(const tinygltf::Model& model, const tinygltf::Primitive& primitive) {
    const tinygltf::Value& extension = primitive.extensions.at(draco_extension);
    if (!extension.Has("bufferView") || !extension.Has("attributes") || !extension.Get("attributes").Has("POSITION"))
        return bad_draco("it names no buffer view or no positions");
    const auto bytes = view_bytes(model, extension.Get("bufferView").GetNumberAsInt());
    if (!bytes) return bad_draco("it " + bytes.error().message);
    const auto decoded = decode_draco(*bytes);
    if (!decoded) return tl::unexpected(decoded.error());
    const draco::Mesh& mesh = **decoded;
    if (mesh.num_faces() > triangle_limit || mesh.num_points() > 3 * triangle_limit) return too_many_triangles();

    const int id = mesh.GetAttributeIdByUniqueId(extension.Get("attributes").Get("POSITION").GetNumberAsInt());
    if (id < 0 || mesh.attribute(id)->num_components() != 3) return bad_draco("it holds no positions");
    draco::PointAttribute& positions = *(*decoded)->attribute(id);
    const int accessor = primitive.attributes.at("POSITION");
    if (accessor < std::ssize(model.accessors)) positions.set_normalized(model.accessors[accessor].normalized);

    GltfArrays arrays;
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        std::array<double, 3> xyz{};
        const draco::AttributeValueIndex value = positions.mapped_index(point);
        if (value.value() >= positions.size() || !positions.ConvertValue(value, 3, xyz.data()) ||
            !std::isfinite(xyz[0] + xyz[1] + xyz[2]))
            return bad_draco("a position is not a finite number");
        arrays.positions.insert(arrays.positions.end(), xyz.begin(), xyz.end());
    }
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(face)) {
            if (corner >= mesh.num_points()) return bad_draco("a face uses a vertex that is not there");
            arrays.indexes.push_back(corner.value());
        }
    }
    return arrays;
}

}  // namespace navscope
