// Shares a batch among threads in short runs.
#pragma once

#include <cstddef>
#include <functional>

namespace raypick::detail {

inline constexpr std::size_t batch_run_length = 128;

/// How many of the threads that are allowed are worth starting for so many queries. It is at least 1.
unsigned batch_threads(std::size_t count, unsigned allowed);

/// Calls `job(first, end)` for runs of `batch_run_length` numbers that cover 0 to `count`. If jobs throw,
/// later runs are skipped, and the exception of the earliest is thrown here.
void for_each_batch_run(std::size_t count, unsigned allowed_threads,
                        const std::function<void(std::size_t, std::size_t)>& job);

} // namespace raypick::detail
