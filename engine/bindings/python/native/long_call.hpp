// Runs the engine without the GIL, and stops it on Ctrl + C.
#pragma once

#include <nanobind/nanobind.h>

#include <atomic>
#include <chrono>
#include <future>
#include <thread>

namespace raypick::python {

namespace nb = nanobind;

using Cancel = const std::atomic<bool>*;

inline bool is_main_thread() {
    const nb::module_ threading = nb::module_::import_("threading");
    return threading.attr("current_thread")().is(threading.attr("main_thread")());
}

inline constexpr std::chrono::milliseconds signal_interval{50};

/// For work that asks often whether to stop. When the thread that made it asks, it lets Python handle
/// signals.
class SignalWatch {
public:
    /// Returns `has_raised()`. It needs no GIL.
    bool operator()() {
        // Reading the clock for every query would cost a tenth of a quick one.
        if (std::this_thread::get_id() == owner_ && ++calls_ % 16 == 0 && Clock::now() > next_check_) {
            const nb::gil_scoped_acquire held;
            has_raised_ = PyErr_CheckSignals() != 0;
            next_check_ = Clock::now() + signal_interval;
        }
        return has_raised();
    }

    /// Whether a handler has raised an exception, which is then Python's current error.
    [[nodiscard]] bool has_raised() const { return has_raised_; }

private:
    using Clock = std::chrono::steady_clock;

    /// Only the main thread handles signals. Another that took the GIL as Python exits would be killed.
    std::thread::id owner_ = is_main_thread() ? std::this_thread::get_id() : std::thread::id{};
    std::atomic<bool> has_raised_{false};
    /// Only the owner writes these, so they keep off the cache line that all threads read.
    alignas(64) unsigned calls_ = 0;
    Clock::time_point next_check_ = Clock::now() + signal_interval;
};

/// For work that watches a flag. Returns `work(cancel)`, which must not touch Python. `size` counts its
/// points or triangles.
template <typename Work>
auto long_call(std::size_t size, const Work& work) {
    // Only the main thread handles signals, and a small job ends sooner than a thread starts.
    if (size < 64 || !is_main_thread()) {
        const nb::gil_scoped_release released;
        return work(Cancel{nullptr});
    }
    std::atomic<bool> cancel{false};
    auto result = std::async(std::launch::async | std::launch::deferred, work, &cancel);
    const auto is_running = [&] {
        const nb::gil_scoped_release released;
        return result.wait_for(signal_interval) == std::future_status::timeout;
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
