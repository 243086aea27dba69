// Gaussian splats from arrays, and back.
#include "arrays.hpp"
#include "bindings.hpp"
#include "long_call.hpp"

#include <limits>

namespace raypick::python {
namespace {

Shape built_from(const SplatArrays& arrays, unsigned threads) {
    return long_call(arrays.centers.count,
                     [&](Cancel cancel) { return Splats{arrays, {Tree::build, threads, cancel}}; });
}

Shape from_rotations(const Packed<3>& centers, const Packed<1>& opacities, const Packed<3>& scales,
                     const Packed<4>& rotations, QuaternionOrder order, unsigned threads) {
    return built_from({buffer_of<3>(centers),
                       buffer_of<1>(opacities),
                       buffer_of<3>(scales),
                       buffer_of<4>(rotations),
                       {},
                       order},
                      threads);
}

Shape from_covariances(const Packed<3>& centers, const Packed<1>& opacities, const Packed<6>& covariances,
                       unsigned threads) {
    return built_from({buffer_of<3>(centers), buffer_of<1>(opacities), {}, {}, buffer_of<6>(covariances)},
                      threads);
}

std::optional<std::size_t> count_of_splats(const Shape& shape) {
    const auto* splats = std::get_if<Splats>(&shape);
    return splats != nullptr ? std::optional{splats->size()} : std::nullopt;
}

/// A row has a splat's centre, its three axes and its opacity.
constexpr std::size_t splat_row = 13;

auto rows_of_splats(const Shape& shape) {
    const auto& splats = std::get<Splats>(shape);
    std::vector<double> numbers;
    numbers.reserve(splat_row * splats.size());
    for (std::uint32_t number = 0; number < splats.size(); ++number) {
        const Splat splat =
            splats.splat(number).value_or(Splat{.opacity = std::numeric_limits<double>::quiet_NaN()});
        for (const Vec3& v : {splat.center, splat.axes[0], splat.axes[1], splat.axes[2]})
            numbers.insert(numbers.end(), {v.x, v.y, v.z});
        numbers.push_back(splat.opacity);
    }
    return to_numpy(std::move(numbers), {splats.size(), splat_row});
}

Shape from_splat_rows(const Column<const double, splat_row>& rows, unsigned threads) {
    const auto splat_at = [first = rows.data()](std::size_t number) {
        const double* row = first + splat_row * number;
        const auto at = [row](std::size_t n) { return Vec3{row[3 * n], row[3 * n + 1], row[3 * n + 2]}; };
        return Splat{at(0), {at(1), at(2), at(3)}, row[12]};
    };
    return long_call(rows.shape(0), [&](Cancel cancel) {
        return Splats{rows.shape(0), splat_at, {Tree::build, threads, cancel}};
    });
}

} // namespace

void bind_splats(nb::module_& module, nb::class_<Shape>& shape) {
    nb::enum_<QuaternionOrder>(module, "QuaternionOrder")
        .value("xyzw", QuaternionOrder::xyzw)
        .value("wxyz", QuaternionOrder::wxyz);
    shape.def_static("splats", from_rotations)
        .def_static("splats_from_covariances", from_covariances)
        .def_static("splats_from_rows", from_splat_rows)
        .def("splat_count", count_of_splats)
        .def("splat_rows", rows_of_splats);
}

} // namespace raypick::python
