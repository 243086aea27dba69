// How much of a build may be done in one go. Each stage of a build keeps its place and has a
// `resume(budget)`, so one piece of code serves a build that is done at once and one that is done in steps.
// Once a stage has finished, resuming it does nothing, and so stages chain with `&&`.
#pragma once

#include "bvh/parallel.hpp"

#include <raypick/mesh/build_options.hpp>

#include <algorithm>
#include <limits>

namespace raypick::detail {

/// Costs are times, as fractions of what a whole build takes for each primitive. They were measured on a mesh
/// of a million triangles, natively and as WebAssembly.
class Budget {
public:
    /// It runs out only if the build is cancelled.
    explicit Budget(const BuildOptions& options = {}) : threads_{options.threads}, cancel_{options.cancel} {}
    /// For one thread.
    explicit Budget(double work) : left_{work} {}

    [[nodiscard]] unsigned threads() const { return has_threads ? threads_ : 1; }
    [[nodiscard]] bool is_limited() const { return left_ < std::numeric_limits<double>::infinity(); }
    [[nodiscard]] bool is_spent() const { return left_ <= 0 || (cancel_ != nullptr && cancel_->load()); }
    [[nodiscard]] Budget for_one_thread() const { return Budget{BuildOptions{.cancel = cancel_}}; }
    void spend(double cost) { left_ -= cost; }

    /// Calls `job(first, end)` for as many of the numbers from `done` up to `count` as it can afford, and
    /// moves `done` past them. Returns whether none are left.
    template <typename Job>
    bool advance(std::size_t& done, std::size_t count, double cost_of_each, const Job& job) {
        if (done == count || is_spent())
            return done == count;
        std::size_t end = count;
        if (static_cast<double>(count - done) * cost_of_each > left_)
            end = std::min(count, done + 1 + static_cast<std::size_t>(left_ / cost_of_each));
        spend(static_cast<double>(end - done) * cost_of_each);
        job(done, end);
        done = end;
        return done == count;
    }

    /// The same for a job that threads can share.
    template <typename Job>
    bool advance_in_parallel(std::size_t& done, std::size_t count, double cost_of_each, const Job& job) {
        return advance(done, count, cost_of_each, [&](std::size_t first, std::size_t end) {
            if (threads() <= 1)
                job(first, end);
            else
                for_each_run(end - first, threads(),
                             [&](std::size_t from, std::size_t to) { job(first + from, first + to); });
        });
    }

private:
    double left_ = std::numeric_limits<double>::infinity();
    unsigned threads_ = 1;
    const std::atomic<bool>* cancel_ = nullptr;
};

} // namespace raypick::detail
