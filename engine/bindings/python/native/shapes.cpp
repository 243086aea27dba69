// Meshes and point clouds from arrays, and back.
#include "arrays.hpp"
#include "bindings.hpp"
#include "long_call.hpp"

namespace raypick::python {
namespace {

using Vertices = Packed<3>;

Positions positions_from(const Vertices& vertices) {
    return Positions::from(buffer_of<3>(vertices));
}

Shape make_mesh(const Vertices& vertices, const Column<const std::uint32_t, 3>& faces, unsigned threads) {
    return long_call(faces.shape(0), [&](Cancel cancel) {
        return Mesh{
            positions_from(vertices), std::span{faces.data(), faces.size()}, {Tree::build, threads, cancel}};
    });
}

Shape make_points(const Vertices& vertices, double pick_radius, unsigned threads) {
    return long_call(vertices.shape(0), [&](Cancel cancel) {
        return Points{positions_from(vertices), {Tree::build, threads, cancel}}.with_pick_radius(pick_radius);
    });
}

Shape refitted(const Shape& mesh, const Vertices& vertices) {
    const nb::gil_scoped_release released;
    return std::get<Mesh>(mesh).with_positions(positions_from(vertices));
}

auto vertices_of(const Shape& shape) {
    std::vector<double> numbers;
    const auto read = [&](std::size_t count, const auto& position) {
        numbers.reserve(3 * count);
        for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
            const Vec3 p = position(vertex).vec();
            numbers.insert(numbers.end(), {p.x, p.y, p.z});
        }
    };
    std::visit(
        [&](const auto& kind) {
            if constexpr (requires { kind.posed_position(0); })
                read(kind.vertex_count(), [&](std::uint32_t vertex) { return kind.posed_position(vertex); });
            else if constexpr (requires { kind.position(0); })
                read(kind.vertex_count(), [&](std::uint32_t vertex) { return kind.position(vertex); });
            else if constexpr (requires { kind.splat(0); })
                read(kind.size(), [&](std::uint32_t number) {
                    return Xyz{kind.splat(number)
                                   .value_or(Splat{Vec3{std::numeric_limits<double>::quiet_NaN()}})
                                   .center};
                });
        },
        shape);
    const std::size_t count = numbers.size() / 3;
    return to_numpy(std::move(numbers), {count, 3});
}

auto triangles_of(const Shape& shape) {
    const auto* mesh = std::get_if<Mesh>(&shape);
    const auto indices = mesh != nullptr ? mesh->indices() : std::span<const std::uint32_t>{};
    return to_numpy(std::vector<std::int64_t>(indices.begin(), indices.end()), {indices.size() / 3, 3});
}

} // namespace

void bind_shapes(nb::module_& module) {
    nb::class_<Shape> shape{module, "Shape"};
    bind_splats(module, shape);
    shape.def_static("mesh", make_mesh)
        .def_static("points", make_points)
        .def("refitted", refitted)
        .def("vertices", vertices_of)
        .def("triangles", triangles_of);
}

} // namespace raypick::python
