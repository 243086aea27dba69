/// Slow work on a thread of its own, with progress and cancellation. Nothing else in the editor knows of
/// threads.
#pragma once

#include "editor/files/platform_services.hpp"

#include <mutex>
#include <thread>

namespace raypick::editor {

struct JobProgress {
    std::string step;
    double fraction = 0;
};

class Job {
public:
    /// The options carry the job's progress, its cancellation, its thread count and the vetting of models.
    using Work = std::function<void(io::LoadOptions)>;

    Job(PlatformServices services, std::string step, Work work);
    /// Cancels, and waits.
    ~Job();
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;

    void cancel() { cancel_ = true; }
    [[nodiscard]] bool cancelled() const { return cancel_; }
    [[nodiscard]] bool done() const { return done_; }
    [[nodiscard]] JobProgress progress() const;

    /// Waits for the end, and returns what the work threw, if anything.
    std::optional<std::string> wait();

private:
    void run(const Work& work);
    void report(const io::Progress& progress);

    PlatformServices services_;
    std::atomic<bool> cancel_{false};
    std::atomic<bool> done_{false};
    mutable std::mutex mutex_;
    JobProgress progress_;
    std::optional<std::string> failure_;

    std::thread thread_;
};

} // namespace raypick::editor
