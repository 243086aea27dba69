#include "bvh/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <system_error>
#include <vector>

namespace raypick::detail {

void for_each_job(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& job) {
    std::atomic<std::size_t> next{0};
    const auto work = [&] {
        for (std::size_t number = next++; number < count; number = next++)
            job(number);
    };
    // A future waits when it is destroyed and hands on exceptions, such as running out of memory.
    std::vector<std::future<void>> others;
    for (std::size_t i = 1; has_threads && i < std::min<std::size_t>(threads, count); ++i) {
        try {
            others.push_back(std::async(std::launch::async, work));
        } catch (const std::system_error&) {
            break; // No more threads can start, so those that have started do all the jobs.
        }
    }
    work();
    for (std::future<void>& other : others)
        other.get();
}

void for_each_run(std::size_t count, unsigned threads,
                  const std::function<void(std::size_t, std::size_t)>& job) {
    constexpr std::size_t shortest_run = 512;
    const std::size_t length = std::max(shortest_run, count / (8 * std::size_t{std::max(threads, 1U)}));
    for_each_job((count + length - 1) / length, threads,
                 [&](std::size_t run) { job(run * length, std::min(count, (run + 1) * length)); });
}

} // namespace raypick::detail
