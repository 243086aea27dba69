#include "io/import/gltf/meshopt.hpp"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <cstdint>
#include <vector>

namespace raypick::io {
namespace {

/// The first releases that have each, numbered as in `MESHOPTIMIZER_VERSION`.
constexpr int vertex_codec_1_release = 230;
constexpr int color_filter_release = 250;

void need_meshoptimizer(int release, std::string_view feature) {
    const auto text = [](int number) { return fmt::format("{}.{}", number / 1000, number % 1000 / 10); };
    if (MESHOPTIMIZER_VERSION < release)
        throw Error{fmt::format("{} of KHR_meshopt_compression needs meshoptimizer {}, and this raypick was "
                                "built with {}; export the model with EXT_meshopt_compression instead",
                                feature, text(release), text(MESHOPTIMIZER_VERSION))};
}

/// meshoptimizer only asserts what it needs of the stride and the count.
bool meshopt_takes(std::string_view mode, std::string_view filter, std::size_t count, std::size_t stride) {
    if (mode == "ATTRIBUTES")
        return stride > 0 && stride <= 256 && stride % 4 == 0 &&
               (filter == "NONE" || filter == "EXPONENTIAL" ||
                ((filter == "OCTAHEDRAL" || filter == "COLOR") && stride <= 8) ||
                (filter == "QUATERNION" && stride == 8));
    return (stride == 2 || stride == 4) && filter == "NONE" &&
           (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0));
}

void undo_meshopt_filter(std::string_view filter, void* data, std::size_t count, std::size_t stride) {
    if (filter == "OCTAHEDRAL") {
        meshopt_decodeFilterOct(data, count, stride);
    } else if (filter == "QUATERNION") {
        meshopt_decodeFilterQuat(data, count, stride);
    } else if (filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(data, count, stride);
    } else if (filter == "COLOR") {
        need_meshoptimizer(color_filter_release, "the COLOR filter");
#if MESHOPTIMIZER_VERSION >= 250
        meshopt_decodeFilterColor(data, count, stride);
#endif
    }
}

} // namespace

bool decodes_all_of_khr_meshopt() {
    return MESHOPTIMIZER_VERSION >= color_filter_release;
}

std::string decode_meshopt(GltfValue extension, std::string_view source) {
    const std::size_t count = extension.required("count").whole();
    const std::size_t stride = extension.required("byteStride").whole();
    const std::string_view mode = extension.required("mode").text();
    const std::string_view filter = extension["filter"].text("NONE");
    if (!meshopt_takes(mode, filter, count, stride))
        throw Error{"the mode, filter, stride and count of its meshopt compression do not fit together"};
    if (mode == "ATTRIBUTES" && source.starts_with('\xA1'))
        need_meshoptimizer(vertex_codec_1_release, "vertex codec 1");
    // This is aligned for the decoders, as the buffer of a short string may not be.
    std::vector<std::uint32_t> words((count * stride + 3) / 4 + 1);
    const auto* bytes = reinterpret_cast<const unsigned char*>(source.data());
    const int status = mode == "ATTRIBUTES"
                           ? meshopt_decodeVertexBuffer(words.data(), count, stride, bytes, source.size())
                       : mode == "TRIANGLES"
                           ? meshopt_decodeIndexBuffer(words.data(), count, stride, bytes, source.size())
                           : meshopt_decodeIndexSequence(words.data(), count, stride, bytes, source.size());
    if (status != 0)
        throw Error{"its meshopt-compressed data is damaged"};
    undo_meshopt_filter(filter, words.data(), count, stride);
    return {reinterpret_cast<const char*>(words.data()), count * stride};
}

} // namespace raypick::io
