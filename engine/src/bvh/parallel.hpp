// A parallel for loop on threads that last for one call.
#pragma once

#include <cstddef>
#include <functional>

namespace raypick::detail {

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
/// Here `std::async` would wait for ever for a thread that cannot start.
inline constexpr bool has_threads = false;
#else
inline constexpr bool has_threads = true;
#endif

/// Runs `job(0)` to `job(count - 1)` on up to `threads` threads, the caller's included, and waits for them.
void for_each_job(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& job);

/// The same over runs of numbers, as `job(first, end)`.
void for_each_run(std::size_t count, unsigned threads,
                  const std::function<void(std::size_t, std::size_t)>& job);

} // namespace raypick::detail
