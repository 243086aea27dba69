#include "io/import/gltf/accessors.hpp"

#include "geometry/math.hpp"
#include "io/text.hpp"

#include <meshoptimizer.h>

#include <algorithm>

namespace raypick::io {
namespace {

ScalarType component_type(int code) {
    switch (code) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return {ScalarKind::signed_integer, 1};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return {ScalarKind::unsigned_integer, 1};
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return {ScalarKind::signed_integer, 2};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return {ScalarKind::unsigned_integer, 2};
    case TINYGLTF_COMPONENT_TYPE_INT:
        return {ScalarKind::signed_integer, 4};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return {ScalarKind::unsigned_integer, 4};
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return {ScalarKind::floating, 4};
    default:
        throw Error{fmt::format("{} is not a component type", code)};
    }
}

std::size_t width_of(const tinygltf::Accessor& accessor) {
    return static_cast<std::size_t>(tinygltf::GetNumComponentsInType(accessor.type));
}

std::string_view buffer_range(const GltfFile& file, std::int64_t index, std::uint64_t offset,
                              std::uint64_t length) {
    const std::string_view buffer = item(file.buffers, index, "buffer");
    if (offset + length > buffer.size())
        throw Error{fmt::format("a buffer view ends at byte {}, but buffer {} has only {}; it may be cut off",
                                offset + length, index, buffer.size())};
    return buffer.substr(static_cast<std::size_t>(offset), static_cast<std::size_t>(length));
}

/// meshoptimizer only asserts what it needs of the stride and the count.
bool meshopt_takes(std::string_view mode, std::string_view filter, std::size_t count, std::size_t stride) {
    if (mode == "ATTRIBUTES")
        return stride > 0 && stride <= 256 && stride % 4 == 0 &&
               (filter == "NONE" || filter == "EXPONENTIAL" || (filter == "OCTAHEDRAL" && stride <= 8) ||
                (filter == "QUATERNION" && stride == 8));
    return (stride == 2 || stride == 4) && filter == "NONE" &&
           (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0));
}

} // namespace

Accessors::Accessors(const GltfFile& file)
    : file_{&file}, allowance_{(std::uint64_t{1} << 25) + 256 * file.bytes} {}

void Accessors::spend(std::uint64_t numbers) {
    if (numbers > allowance_ || numbers > SIZE_MAX / sizeof(double) / 2)
        throw Error{"it unpacks to more than the limit of 256 numbers for each of its bytes"};
    allowance_ -= numbers;
}

std::string_view stored_view(const GltfFile& file, std::int64_t index) {
    const tinygltf::BufferView& view = item(file.root.bufferViews, index, "buffer view");
    return buffer_range(file, view.buffer, view.byteOffset, view.byteLength);
}

std::string Accessors::decode_meshopt(const tinygltf::Value& extension) {
    const auto number = [&](const char* key) -> std::size_t { return unsigned_member(&extension, key); };
    const std::string_view source = buffer_range(*file_, unsigned_member(&extension, "buffer"),
                                                 number("byteOffset"), number("byteLength"));
    const std::size_t count = number("count");
    const std::size_t stride = number("byteStride");
    const std::string mode = extension.Get("mode").Get<std::string>();
    const std::string filter = extension.Has("filter") ? extension.Get("filter").Get<std::string>() : "NONE";
    if (!meshopt_takes(mode, filter, count, stride))
        throw Error{"the mode, filter, stride and count of EXT_meshopt_compression do not fit together"};
    spend(std::uint64_t{count} * stride / 4);
    // This is aligned for the decoders, as the buffer of a short string may not be.
    std::vector<std::uint32_t> words((count * stride + 3) / 4 + 1);
    const auto* bytes = reinterpret_cast<const unsigned char*>(source.data());
    const int status = mode == "ATTRIBUTES"
                           ? meshopt_decodeVertexBuffer(words.data(), count, stride, bytes, source.size())
                       : mode == "TRIANGLES"
                           ? meshopt_decodeIndexBuffer(words.data(), count, stride, bytes, source.size())
                           : meshopt_decodeIndexSequence(words.data(), count, stride, bytes, source.size());
    if (status != 0)
        throw Error{"the data of EXT_meshopt_compression is damaged"};
    if (filter == "OCTAHEDRAL")
        meshopt_decodeFilterOct(words.data(), count, stride);
    else if (filter == "QUATERNION")
        meshopt_decodeFilterQuat(words.data(), count, stride);
    else if (filter == "EXPONENTIAL")
        meshopt_decodeFilterExp(words.data(), count, stride);
    return {reinterpret_cast<const char*>(words.data()), count * stride};
}

std::string_view Accessors::view_bytes(std::int64_t index) {
    const tinygltf::Value* meshopt =
        member(item(file_->root.bufferViews, index, "buffer view").extensions, "EXT_meshopt_compression");
    if (meshopt == nullptr)
        return stored_view(*file_, index);
    if (!decoded_views_.contains(index))
        decoded_views_.emplace(index, decode_meshopt(*meshopt));
    return decoded_views_[index];
}

Elements Accessors::read_dense(const Layout& layout, std::uint64_t count, std::size_t width) {
    const std::string_view bytes = view_bytes(layout.view);
    const std::size_t element_bytes = width * layout.type.bytes;
    const std::size_t stated_stride = item(file_->root.bufferViews, layout.view, "buffer view").byteStride;
    const std::size_t stride = stated_stride == 0 ? element_bytes : stated_stride;
    if (stride < element_bytes)
        throw Error{fmt::format("its elements take {} bytes, but its stride is {}", element_bytes, stride)};
    if (count > 0 && layout.offset + (count - 1) * stride + element_bytes > bytes.size())
        throw Error{fmt::format("its {} elements run past the end of buffer view {}", count, layout.view)};
    spend(count * width);
    Elements elements{{}, width};
    elements.numbers.reserve(static_cast<std::size_t>(count * width));
    for (std::size_t element = 0; element < count; ++element)
        for (std::size_t i = 0; i < width; ++i)
            elements.numbers.push_back(
                layout.type.read(bytes.data() + layout.offset + element * stride + i * layout.type.bytes));
    return elements;
}

SparseElements Accessors::read_substitutes(const tinygltf::Accessor& accessor) {
    const auto& sparse = accessor.sparse;
    const auto count = static_cast<std::uint64_t>(sparse.count);
    const Elements places =
        read_dense({sparse.indices.bufferView, static_cast<std::uint64_t>(sparse.indices.byteOffset),
                    component_type(sparse.indices.componentType)},
                   count, 1);
    SparseElements result{
        {},
        read_dense({sparse.values.bufferView, static_cast<std::uint64_t>(sparse.values.byteOffset),
                    component_type(accessor.componentType)},
                   count, width_of(accessor))};
    for (const double place : places.numbers) {
        if (!(place >= 0 && place < static_cast<double>(accessor.count)))
            throw Error{fmt::format("its sparse index {} is past its {} elements", place, accessor.count)};
        result.places.push_back(static_cast<std::uint32_t>(place));
    }
    return result;
}

Elements Accessors::read(std::int64_t index) {
    const tinygltf::Accessor& accessor = item(file_->root.accessors, index, "accessor");
    const auto read = [&] {
        Elements elements{{}, width_of(accessor)};
        if (accessor.bufferView >= 0) {
            elements =
                read_dense({accessor.bufferView, accessor.byteOffset, component_type(accessor.componentType)},
                           accessor.count, elements.width);
        } else {
            spend(std::uint64_t{accessor.count} * elements.width);
            elements.numbers.resize(accessor.count * elements.width);
        }
        const SparseElements sparse =
            accessor.sparse.isSparse ? read_substitutes(accessor) : SparseElements{};
        for (std::size_t i = 0; i < sparse.places.size(); ++i)
            std::copy_n(sparse.values[i], elements.width,
                        &elements.numbers[sparse.places[i] * elements.width]);
        normalize(accessor, elements);
        return elements;
    };
    return at_place([&] { return fmt::format("accessor {}", index); }, read);
}

std::optional<SparseElements> Accessors::read_sparse(std::int64_t index) {
    const tinygltf::Accessor& accessor = item(file_->root.accessors, index, "accessor");
    if (accessor.bufferView >= 0)
        return std::nullopt;
    const auto read = [&] {
        SparseElements sparse = accessor.sparse.isSparse ? read_substitutes(accessor)
                                                         : SparseElements{{}, {{}, width_of(accessor)}};
        normalize(accessor, sparse.values);
        return sparse;
    };
    SparseElements sparse = at_place([&] { return fmt::format("accessor {}", index); }, read);
    if (std::ranges::adjacent_find(sparse.places, std::greater_equal{}) != sparse.places.end())
        return std::nullopt;
    return sparse;
}

SharedNumbers Accessors::shared(std::int64_t accessor) {
    SharedNumbers& numbers = shared_[accessor];
    if (!numbers) {
        numbers = std::make_shared<const std::vector<double>>(read(accessor).numbers);
        if (!std::ranges::all_of(*numbers, [](double number) { return detail::is_finite(number); }))
            throw Error{fmt::format("accessor {} holds a number that is not finite", accessor)};
    }
    return numbers;
}

void normalize(const tinygltf::Accessor& accessor, Elements& elements) {
    const ScalarType type = component_type(accessor.componentType);
    if (!accessor.normalized || type.kind == ScalarKind::floating)
        return;
    const double full_scale = type.full_scale();
    for (double& number : elements.numbers)
        number = std::max(number / full_scale, -1.0);
}

} // namespace raypick::io
