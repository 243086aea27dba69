// Cameras.
#include "arrays.hpp"
#include "bindings.hpp"

namespace raypick::python {
namespace {

using Triple = std::array<double, 3>;
using Size = std::array<double, 2>;

template <typename LensKind>
View looking_at(const std::array<Triple, 3>& pose, const Size& size, double lens, double near_plane,
                double far_plane) {
    const auto& [eye, target, up] = pose;
    return {LookAt{eye, target, LensKind{lens}, {near_plane, far_plane}, up}, {{size[0], size[1]}}};
}

View with_matrices(const Matrix& view, const Matrix& projection, const Size& size, Clip clip, Depth depth) {
    return {CameraMatrices{from_rows(view.data()), from_rows(projection.data()), {clip, depth}},
            {{size[0], size[1]}}};
}

} // namespace

void bind_views(nb::module_& module) {
    nb::enum_<Clip>(module, "Clip")
        .value("opengl", Clip::opengl)
        .value("direct3d", Clip::direct3d)
        .value("vulkan", Clip::vulkan);
    nb::enum_<Depth>(module, "Depth").value("standard", Depth::standard).value("reversed", Depth::reversed);
    nb::class_<View>(module, "View")
        .def_static("perspective", looking_at<Perspective>)
        .def_static("orthographic", looking_at<Orthographic>)
        .def_static("matrices", with_matrices);
}

} // namespace raypick::python
