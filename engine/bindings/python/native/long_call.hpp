// Runs the engine without the GIL, and stops it on Ctrl + C.
#pragma once

#include <nanobind/nanobind.h>

#include <atomic>
#include <chrono>
#include <future>

namespace raypick::python {

namespace nb = nanobind;

using Cancel = const std::atomic<bool>*;

inline bool is_main_thread() {
    const nb::module_ threading = nb::module_::import_("threading");
    return threading.attr("current_thread")().is(threading.attr("main_thread")());
}

/// Returns `work(cancel)`, which must not touch Python. `size` counts its rays, points or triangles.
template <typename Work>
auto long_call(std::size_t size, const Work& work) {
    // Only the main thread handles signals, and a few queries end sooner than a thread starts.
    if (size < 64 || !is_main_thread()) {
        const nb::gil_scoped_release released;
        return work(Cancel{nullptr});
    }
    std::atomic<bool> cancel{false};
    auto result = std::async(std::launch::async | std::launch::deferred, work, &cancel);
    const auto is_running = [&] {
        const nb::gil_scoped_release released;
        return result.wait_for(std::chrono::milliseconds{50}) == std::future_status::timeout;
    };
    while (is_running()) {
        if (PyErr_CheckSignals() != 0) {
            cancel = true;
            const nb::gil_scoped_release released;
            result.wait();
            break;
        }
    }
    if (cancel)
        throw nb::python_error{};
    const nb::gil_scoped_release released;
    return result.get();
}

} // namespace raypick::python
