// A scene's objects and edits. An object's number in Python is its id.
#include "arrays.hpp"
#include "bindings.hpp"

namespace raypick::python {
namespace {

/// Stops poses from putting back a model that has been removed or replaced.
void forget_model(io::LoadedScene& loaded, std::uint64_t number) {
    if (number < loaded.document.objects.size())
        loaded.document.objects[number].geometry = Plane{};
}

std::uint64_t add_object(SceneHandle& handle, const Shape& shape, const Matrix& transform) {
    return static_cast<std::uint64_t>(handle.edit().scene.add(shape, from_rows(transform.data())));
}

void remove_object(SceneHandle& handle, std::uint64_t number) {
    handle.edit().scene.remove(ObjectId{number});
    forget_model(handle.edit(), number);
}

void set_shape(SceneHandle& handle, std::uint64_t number, const Shape& shape) {
    Object object = handle.scene().object(ObjectId{number});
    object.parts = {{shape}};
    handle.edit().scene.put(ObjectId{number}, std::move(object));
    forget_model(handle.edit(), number);
}

void set_transforms(SceneHandle& handle, const Column<const std::uint64_t>& numbers,
                    const Column<const double, 4, 4>& matrices) {
    std::vector<ObjectId> ids;
    std::vector<Transform> transforms;
    for (std::size_t n = 0; n < numbers.shape(0); ++n) {
        ids.push_back(ObjectId{numbers(n)});
        transforms.push_back(from_rows(&matrices(n, 0, 0)));
    }
    handle.edit().scene.set_transforms(ids, transforms);
}

void set_visible(SceneHandle& handle, std::uint64_t number, bool visible) {
    Visibility visibility = handle.scene().object(ObjectId{number}).visibility;
    visibility.visible = visible;
    handle.edit().scene.set_visibility(ObjectId{number}, visibility);
}

nb::list parts_of(const SceneHandle& handle, std::uint64_t number) {
    nb::list parts;
    for (const Part& part : handle.scene().object(ObjectId{number}).parts)
        parts.append(
            nb::make_tuple(to_text(part.name), Shape{part.shape}, to_numpy(part.transform), part.pickable));
    return parts;
}

nb::object bounds_of(const SceneHandle& handle) {
    const std::optional<Box> box = tight_bounds(handle.scene());
    if (!box)
        return nb::none();
    const auto [low, high] = *box;
    return nb::cast(to_numpy(std::vector{low.x, low.y, low.z, high.x, high.y, high.z}, {2, 3}));
}

} // namespace

void bind_scene(nb::module_& module) {
    nb::class_<SceneHandle>(module, "Scene")
        .def(nb::init())
        .def("copy", [](const SceneHandle& handle) { return handle; })
        .def("add", add_object)
        .def("remove", remove_object)
        .def("set_shape", set_shape)
        .def("set_transforms", set_transforms)
        .def("set_visible", set_visible)
        .def("transform",
             [](const SceneHandle& handle, std::uint64_t number) {
                 return to_numpy(handle.scene().object(ObjectId{number}).transform);
             })
        .def("is_visible",
             [](const SceneHandle& handle, std::uint64_t number) {
                 return handle.scene().object(ObjectId{number}).visibility.visible;
             })
        .def("parts", parts_of)
        .def("bounds", bounds_of);
}

} // namespace raypick::python
