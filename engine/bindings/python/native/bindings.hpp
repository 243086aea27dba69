// What the files of the module share. raypick/_engine.pyi declares all that they bind.
#pragma once

#include <raypick/io/load.hpp>

#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <memory>

namespace raypick::python {

namespace nb = nanobind;

/// A scene that is copied on write. A query works on a copy of the handle, so it needs no lock while another
/// thread edits. The GIL guards the handle itself.
class SceneHandle {
public:
    explicit SceneHandle(io::LoadedScene loaded = {})
        : loaded_{std::make_shared<io::LoadedScene>(std::move(loaded))} {}

    [[nodiscard]] const io::LoadedScene& loaded() const { return *loaded_; }
    [[nodiscard]] const Scene& scene() const { return loaded_->scene; }

    io::LoadedScene& edit() {
        if (loaded_.use_count() > 1)
            loaded_ = std::make_shared<io::LoadedScene>(*loaded_);
        return *loaded_;
    }

private:
    std::shared_ptr<io::LoadedScene> loaded_;
};

/// A name or a path in a file may be in any encoding.
inline nb::str to_text(std::string_view bytes) {
    return nb::steal<nb::str>(PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "replace"));
}

void bind_shapes(nb::module_& module);
void bind_splats(nb::module_& module, nb::class_<Shape>& shape);
void bind_scene(nb::module_& module);
void bind_files(nb::module_& module);
void bind_views(nb::module_& module);
void bind_batches(nb::module_& module);
void bind_screen(nb::module_& module);

} // namespace raypick::python
