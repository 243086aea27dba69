// A scene as it stood when a call began, with the call's options.
#pragma once

#include "bindings.hpp"
#include "long_call.hpp"

#include <raypick/picking/batch.hpp>

namespace raypick::python {

struct Query {
    SceneHandle handle;
    BatchOptions options;

    /// Returns `batch(scene, options)`, as a long call.
    template <typename Batch>
    auto run(std::size_t size, const Batch& batch) const {
        return long_call(size, [&](Cancel cancel) {
            BatchOptions cancellable = options;
            cancellable.cancel = cancel;
            return batch(handle.scene(), cancellable);
        });
    }
};

} // namespace raypick::python
