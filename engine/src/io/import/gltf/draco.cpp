#include "io/import/gltf/draco.hpp"

#if RAYPICK_WITH_DRACO
#include <draco/compression/decode.h>
#include <fmt/format.h>
#endif

namespace raypick::io {

#if RAYPICK_WITH_DRACO

namespace {

[[noreturn]] void fail_draco(std::string_view cause) {
    throw Error{fmt::format("the data of KHR_draco_mesh_compression is damaged: {}", cause)};
}

ScalarType draco_type(draco::DataType type) {
    const bool is_signed = type == draco::DT_INT8 || type == draco::DT_INT16 || type == draco::DT_INT32 ||
                           type == draco::DT_INT64;
    const bool is_floating = type == draco::DT_FLOAT32 || type == draco::DT_FLOAT64;
    if (draco::DataTypeLength(type) <= 0)
        fail_draco("an attribute has no type");
    return {is_floating ? ScalarKind::floating
            : is_signed ? ScalarKind::signed_integer
                        : ScalarKind::unsigned_integer,
            static_cast<std::size_t>(draco::DataTypeLength(type))};
}

Elements draco_attribute(const draco::Mesh& mesh, std::uint32_t id, Accessors& accessors) {
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id);
    if (attribute == nullptr || attribute->buffer() == nullptr || attribute->num_components() <= 0 ||
        (!attribute->is_mapping_identity() && attribute->indices_map_size() < mesh.num_points()))
        fail_draco(fmt::format("it has no attribute {}", id));
    const ScalarType type = draco_type(attribute->data_type());
    Elements elements{{}, static_cast<std::size_t>(attribute->num_components())};
    accessors.spend(std::uint64_t{mesh.num_points()} * elements.width);
    const auto* data = reinterpret_cast<const char*>(attribute->buffer()->data());
    for (draco::PointIndex point{0}; point < mesh.num_points(); ++point) {
        const auto offset = static_cast<std::uint64_t>(attribute->GetBytePos(attribute->mapped_index(point)));
        if (offset + elements.width * type.bytes > attribute->buffer()->data_size())
            fail_draco("a vertex has no value");
        for (std::size_t i = 0; i < elements.width; ++i)
            elements.numbers.push_back(type.read(data + offset + i * type.bytes));
    }
    return elements;
}

} // namespace

std::optional<DracoPrimitive> decode_draco(const GltfFile& file, GltfValue primitive, Accessors& accessors) {
    const GltfValue extension = primitive.extension("KHR_draco_mesh_compression");
    if (!extension)
        return std::nullopt;
    const std::string_view bytes = file.bytes_of(file.view(extension.required("bufferView").whole()));
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const auto result = draco::Decoder{}.DecodeMeshFromBuffer(&buffer);
    if (!result.ok())
        fail_draco(result.status().error_msg());
    const draco::Mesh& mesh = *result.value();

    DracoPrimitive decoded;
    const GltfValue ids = extension.required("attributes");
    for (const auto& [name, accessor] : primitive["attributes"].named_indices())
        if (ids[name]) {
            decoded.attributes[name] = draco_attribute(mesh, ids[name].whole(), accessors);
            normalize(file.accessor(accessor), decoded.attributes[name]);
        }
    accessors.spend(std::uint64_t{3} * mesh.num_faces());
    for (draco::FaceIndex face{0}; face < mesh.num_faces(); ++face)
        for (const draco::PointIndex& corner : mesh.face(face))
            decoded.indices.push_back(corner.value());
    return decoded;
}

#else

std::optional<DracoPrimitive> decode_draco(const GltfFile&, GltfValue, Accessors&) {
    return std::nullopt;
}

#endif

} // namespace raypick::io
