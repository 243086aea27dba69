// The NumPy arrays that the Python half hands over. It has checked their values, and made each row
// contiguous.
#pragma once

#include <raypick/geometry/transform.hpp>
#include <raypick/mesh/buffers.hpp>
#include <raypick/picking/strided.hpp>

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <memory>
#include <vector>

namespace raypick::python {

namespace nb = nanobind;

/// Floats or doubles. The rows may have any stride.
template <nb::ssize_t width>
using Rows = nb::ndarray<nb::ro, nb::shape<-1, width>, nb::device::cpu>;

template <typename Number, nb::ssize_t... width>
using Column = nb::ndarray<Number, nb::shape<-1, width...>, nb::c_contig, nb::device::cpu>;

using Matrix = nb::ndarray<const double, nb::shape<4, 4>, nb::c_contig, nb::device::cpu>;

/// Floats or doubles, with no gaps.
template <nb::ssize_t width>
using Packed = nb::ndarray<nb::ro, nb::shape<-1, width>, nb::c_contig, nb::device::cpu>;

template <nb::ssize_t width>
RawBuffer buffer_of(const Packed<width>& rows) {
    return {rows.data(), rows.dtype() == nb::dtype<float>() ? NumberType::float32 : NumberType::float64,
            rows.shape(0)};
}

template <nb::ssize_t width>
Strided<width> strided(const Rows<width>& rows) {
    const auto stride =
        static_cast<std::ptrdiff_t>(rows.stride(0) * static_cast<std::int64_t>(rows.itemsize()));
    if (rows.dtype() == nb::dtype<float>())
        return {static_cast<const float*>(rows.data()), rows.shape(0), stride};
    return {static_cast<const double*>(rows.data()), rows.shape(0), stride};
}

/// NumPy stores a matrix by rows, and the engine by columns.
inline Transform from_rows(const double* numbers) {
    return glm::transpose(Transform::from_array(numbers).matrix);
}

/// The array owns the numbers.
template <typename Number>
nb::ndarray<nb::numpy, Number> to_numpy(std::vector<Number> numbers,
                                        std::initializer_list<std::size_t> shape) {
    auto owned = std::make_unique<std::vector<Number>>(std::move(numbers));
    const nb::capsule owner{owned.get(),
                            [](void* data) noexcept { delete static_cast<std::vector<Number>*>(data); }};
    return {owned.release()->data(), shape, owner};
}

inline nb::ndarray<nb::numpy, double> to_numpy(const Transform& transform) {
    const std::array by_rows = Transform{glm::transpose(transform.matrix)}.to_array();
    return to_numpy(std::vector<double>(by_rows.begin(), by_rows.end()), {4, 4});
}

} // namespace raypick::python
