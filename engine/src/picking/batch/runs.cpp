#include "picking/batch/runs.hpp"

#include "bvh/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace raypick::detail {
namespace {

/// Where each share of the runs starts, and then their end. Shares begin long, since threads that work side
/// by side fight over cache lines and fresh pages. They shrink so that the threads end together, as in
/// Polychronopoulos and Kuck, "Guided self-scheduling" (1987).
std::vector<std::size_t> share_starts(std::size_t runs, unsigned threads) {
    std::vector<std::size_t> starts{0};
    while (starts.back() < runs)
        starts.push_back(starts.back() + 1 + (runs - starts.back() - 1) / (std::size_t{8} * threads));
    return starts;
}

} // namespace

unsigned batch_threads(std::size_t count, unsigned allowed) {
    // Starting a thread takes as long as a few hundred quick rays.
    constexpr std::size_t least_per_thread = 256;
    const auto useful = static_cast<unsigned>(std::min<std::size_t>(allowed, count / least_per_thread));
    if (useful <= 1)
        return 1;
    const unsigned cores = std::thread::hardware_concurrency();
    return cores == 0 ? useful : std::min(useful, cores);
}

void for_each_batch_run(std::size_t count, unsigned allowed_threads,
                        const std::function<void(std::size_t, std::size_t)>& job) {
    const std::size_t runs = count / batch_run_length + (count % batch_run_length != 0 ? 1 : 0);
    std::atomic<std::size_t> failed_run{runs};
    std::exception_ptr failure;
    std::mutex failing;
    const unsigned threads = batch_threads(count, allowed_threads);
    const std::vector<std::size_t> starts = share_starts(runs, threads);
    for_each_job(starts.size() - 1, threads, [&](std::size_t share) {
        std::size_t run = starts[share];
        try {
            for (; run < starts[share + 1] && run < failed_run; ++run) {
                const std::size_t first = run * batch_run_length;
                job(first, first + std::min(batch_run_length, count - first));
            }
        } catch (...) {
            const std::scoped_lock lock{failing};
            if (run < failed_run) {
                failed_run = run;
                failure = std::current_exception();
            }
        }
    });
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace raypick::detail
