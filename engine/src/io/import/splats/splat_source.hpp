/// What the readers of Gaussian splats share.
#pragma once

#include "io/import/imported_model.hpp"

namespace raypick::io {

/// Decodes each splat from a reader's own compact form, so that no list of doubles is ever made.
struct SplatSource {
    std::size_t count = 0;
    std::function<Splat(std::size_t)> splat_at{};
    /// The base color, which may lie outside 0 to 1.
    std::function<Vec3(std::size_t)> color_at{};
    ColorSpace color_space = ColorSpace::srgb;
};

/// The splats have no tree yet, so that the reader's data can be freed before that is built.
[[nodiscard]] ImportedSplats import_splats(const SplatSource& source, const LoadStep& step);

[[nodiscard]] ImportedModel model_of(ImportedSplats splats);

/// Returns the count, or throws `Error` past the limit.
std::size_t checked_splat_count(std::uint64_t count);

/// Returns the color that the spherical harmonic of degree 0 gives, as in Kerbl et al. (2023).
[[nodiscard]] Vec3 color_of_harmonic(const Vec3& coefficients);

[[nodiscard]] Vec3 scale_of_logarithms(const Vec3& logarithms);

/// Completes a unit quaternion from its "smallest three" components, which are in order.
[[nodiscard]] std::array<double, 4> with_largest_component(const Vec3& others, std::size_t place);

/// Most files have a quaternion's w first, and `Splat` takes it last.
[[nodiscard]] inline std::array<double, 4> w_last(const std::array<double, 4>& wxyz) {
    return {wxyz[1], wxyz[2], wxyz[3], wxyz[0]};
}

} // namespace raypick::io
