// A scene as it stood when a call began, with the call's options.
#pragma once

#include "bindings.hpp"
#include "long_call.hpp"

#include <raypick/picking/batch.hpp>

namespace raypick::python {

struct Query {
    SceneHandle handle;
    BatchOptions options;

    /// Calls `batch(scene, options)` without the GIL, and stops it on Ctrl + C.
    template <typename Batch>
    void run(const Batch& batch) const {
        SignalWatch watch;
        BatchOptions cancellable = options;
        cancellable.is_cancelled = std::ref(watch);
        try {
            const nb::gil_scoped_release released;
            batch(handle.scene(), cancellable);
        } catch (...) {
            if (watch.has_raised())
                throw nb::python_error{};
            throw;
        }
    }
};

} // namespace raypick::python
