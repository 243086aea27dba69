#include "io/import/gltf/accessors.hpp"

#include "geometry/math.hpp"
#include "io/import/gltf/meshopt.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace raypick::io {
namespace {

/// The codes are OpenGL's, from GL_BYTE to GL_FLOAT.
ScalarType component_type(GltfValue accessor) {
    constexpr std::uint32_t first_code = 5120;
    constexpr std::array<ScalarType, 7> types{{{ScalarKind::signed_integer, 1},
                                               {ScalarKind::unsigned_integer, 1},
                                               {ScalarKind::signed_integer, 2},
                                               {ScalarKind::unsigned_integer, 2},
                                               {ScalarKind::signed_integer, 4},
                                               {ScalarKind::unsigned_integer, 4},
                                               {ScalarKind::floating, 4}}};
    const std::uint32_t code = accessor.required("componentType").whole();
    if (code < first_code || code >= first_code + types.size())
        throw Error{fmt::format("{} is not a component type", code)};
    return types[code - first_code];
}

std::size_t width_of(GltfValue accessor) {
    constexpr std::array<std::pair<std::string_view, std::size_t>, 7> widths{
        {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT2", 4}, {"MAT3", 9}, {"MAT4", 16}}};
    const std::string_view type = accessor.required("type").text();
    for (const auto& [name, width] : widths)
        if (name == type)
            return width;
    throw Error{fmt::format("{} is not a type of accessor", in_quotes(type))};
}

} // namespace

std::string_view Accessors::view_bytes(std::uint32_t index) {
    const GltfValue meshopt = file_->meshopt_of(file_->view(index));
    if (!meshopt)
        return file_->bytes_of(file_->view(index));
    if (!decoded_views_.contains(index)) {
        spend(std::uint64_t{count_of(meshopt)} * meshopt.required("byteStride").whole() / 4);
        decoded_views_.emplace(index, decode_meshopt(meshopt, file_->bytes_of(meshopt)));
    }
    return decoded_views_[index];
}

Elements Accessors::read_dense(GltfValue source, ScalarType type, std::uint64_t count, std::size_t width) {
    const std::uint32_t view = source.required("bufferView").whole();
    const std::uint32_t offset = source["byteOffset"].whole();
    const std::string_view bytes = view_bytes(view);
    const std::size_t element_bytes = width * type.bytes;
    const std::size_t stated_stride = file_->view(view)["byteStride"].whole();
    if (stated_stride > 252 || stated_stride % 4 != 0)
        throw Error{fmt::format("its stride is {}, but must be a multiple of 4, up to 252", stated_stride)};
    const std::size_t stride = stated_stride == 0 ? element_bytes : stated_stride;
    if (stride < element_bytes)
        throw Error{fmt::format("its elements take {} bytes, but its stride is {}", element_bytes, stride)};
    if (count > 0 && offset + (count - 1) * stride + element_bytes > bytes.size())
        throw Error{fmt::format("its {} elements run past the end of buffer view {}", count, view)};
    spend(count * width);
    Elements elements{{}, width};
    elements.numbers.reserve(static_cast<std::size_t>(count * width));
    for (std::size_t element = 0; element < count; ++element)
        for (std::size_t i = 0; i < width; ++i)
            elements.numbers.push_back(type.read(bytes.data() + offset + element * stride + i * type.bytes));
    return elements;
}

SparseElements Accessors::read_substitutes(GltfValue accessor) {
    const GltfValue sparse = accessor["sparse"];
    if (!sparse)
        return {{}, {{}, width_of(accessor)}};
    const GltfValue indices = sparse.required("indices");
    const Elements places = read_dense(indices, component_type(indices), count_of(sparse), 1);
    SparseElements result{{},
                          read_dense(sparse.required("values"), component_type(accessor), count_of(sparse),
                                     width_of(accessor))};
    const std::uint32_t count = count_of(accessor);
    for (const double place : places.numbers) {
        if (!(place >= 0 && place < count))
            throw Error{fmt::format("its sparse index {} is past its {} elements", place, count)};
        result.places.push_back(static_cast<std::uint32_t>(place));
    }
    return result;
}

Elements Accessors::read(std::uint32_t index) {
    const GltfValue accessor = file_->accessor(index);
    const auto read = [&] {
        if (accessor.extension("MPEG_accessor_timed"))
            throw Error{"it is streamed by the extension MPEG_accessor_timed, which raypick does not read"};
        const std::uint32_t count = count_of(accessor);
        Elements elements{{}, width_of(accessor)};
        if (accessor["bufferView"]) {
            elements = read_dense(accessor, component_type(accessor), count, elements.width);
        } else {
            spend(std::uint64_t{count} * elements.width);
            elements.numbers.resize(count * elements.width);
        }
        const SparseElements sparse = read_substitutes(accessor);
        for (std::size_t i = 0; i < sparse.places.size(); ++i)
            std::copy_n(sparse.values[i], elements.width,
                        &elements.numbers[sparse.places[i] * elements.width]);
        normalize(accessor, elements);
        return elements;
    };
    return at_place([&] { return fmt::format("accessor {}", index); }, read);
}

std::optional<SparseElements> Accessors::read_sparse(std::uint32_t index) {
    const GltfValue accessor = file_->accessor(index);
    if (accessor["bufferView"] || accessor.extension("MPEG_accessor_timed"))
        return std::nullopt;
    const auto read = [&] {
        SparseElements sparse = read_substitutes(accessor);
        normalize(accessor, sparse.values);
        return sparse;
    };
    SparseElements sparse = at_place([&] { return fmt::format("accessor {}", index); }, read);
    if (std::ranges::adjacent_find(sparse.places, std::greater_equal{}) != sparse.places.end())
        return std::nullopt;
    return sparse;
}

SharedNumbers Accessors::shared(std::uint32_t accessor) {
    SharedNumbers& numbers = shared_[accessor];
    if (!numbers) {
        numbers = std::make_shared<const std::vector<double>>(read(accessor).numbers);
        if (!std::ranges::all_of(*numbers, [](double number) { return detail::is_finite(number); }))
            throw Error{fmt::format("accessor {} holds a number that is not finite", accessor)};
    }
    return numbers;
}

std::uint32_t count_of(GltfValue accessor) {
    return accessor.required("count").whole();
}

void normalize(GltfValue accessor, Elements& elements) {
    const ScalarType type = component_type(accessor);
    if (!accessor["normalized"].boolean() || type.kind == ScalarKind::floating)
        return;
    const double full_scale = type.full_scale();
    for (double& number : elements.numbers)
        number = std::max(number / full_scale, -1.0);
}

} // namespace raypick::io
