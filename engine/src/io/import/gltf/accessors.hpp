/// Reads glTF's accessors, quantized, sparse or compressed by meshopt, checking each range before it is read.
#pragma once

#include "io/animation/channel.hpp"
#include "io/import/allowance.hpp"
#include "io/import/binary.hpp"
#include "io/import/gltf/gltf_file.hpp"

namespace raypick::io {

/// Holds `width` numbers for each element.
struct Elements {
    std::vector<double> numbers{};
    std::size_t width = 1;

    [[nodiscard]] std::size_t size() const { return numbers.size() / width; }
    [[nodiscard]] const double* operator[](std::size_t element) const { return &numbers[element * width]; }
};

/// An accessor that is zero but for some elements.
struct SparseElements {
    std::vector<std::uint32_t> places{};
    Elements values{};
};

class Accessors {
public:
    explicit Accessors(const GltfFile& file) : file_{&file}, allowance_{file.bytes} {}

    [[nodiscard]] Elements read(std::uint32_t index);
    /// None unless the accessor is sparse, with no buffer view, and its indices rise as they should.
    [[nodiscard]] std::optional<SparseElements> read_sparse(std::uint32_t index);
    /// Reads an accessor only once, however often it is asked for, and refuses a number that is not finite.
    [[nodiscard]] SharedNumbers shared(std::uint32_t accessor);

    /// Throws `Error` once far more numbers are made than the file's size accounts for. An accessor with
    /// no buffer view, or one that many primitives name, could otherwise fill the memory from a short file.
    void spend(std::uint64_t numbers) { allowance_.spend(numbers); }

private:
    std::string_view view_bytes(std::uint32_t index);
    /// `source` is an accessor, or the indices or values of a sparse one.
    Elements read_dense(GltfValue source, ScalarType type, std::uint64_t count, std::size_t width);
    SparseElements read_substitutes(GltfValue accessor);

    const GltfFile* file_;
    Allowance allowance_;
    std::map<std::uint32_t, std::string> decoded_views_;
    std::map<std::uint32_t, SharedNumbers> shared_;
};

[[nodiscard]] std::uint32_t count_of(GltfValue accessor);

/// Maps integers to between 0 or -1 and 1, if the accessor says that they are normalized.
void normalize(GltfValue accessor, Elements& elements);

} // namespace raypick::io
