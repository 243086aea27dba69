#include "bindings.hpp"

#include <raypick/error.hpp>

NB_MODULE(_engine, module) {
    using namespace raypick::python;
    // A daemon thread or a traceback may rightly hold a mesh until the process ends.
    nb::set_leak_warnings(false);
    nb::register_exception_translator([](const std::exception_ptr& thrown, void*) {
        try {
            std::rethrow_exception(thrown);
        } catch (const raypick::Error& error) {
            PyErr_SetObject(PyExc_ValueError, to_text(error.what()).ptr());
        }
    });
    bind_shapes(module);
    bind_scene(module);
    bind_views(module);
    bind_files(module);
    bind_batches(module);
    bind_screen(module);
}
