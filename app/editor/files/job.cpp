#include "editor/files/job.hpp"

#include <algorithm>
#include <exception>
#include <new>

namespace raypick::editor {

Job::Job(PlatformServices services, std::string step, Work work)
    : services_{std::move(services)}, progress_{std::move(step)} {
    if (services_.progress_inline)
        run(work);
    else
        thread_ = std::thread{[this, task = std::move(work)] { run(task); }};
}

Job::~Job() {
    cancel();
    wait();
}

JobProgress Job::progress() const {
    const std::lock_guard lock{mutex_};
    return progress_;
}

std::optional<std::string> Job::wait() {
    if (thread_.joinable())
        thread_.join();
    return failure_;
}

void Job::report(const io::Progress& progress) {
    {
        // A frame for each percent is enough, and leaves the processor to the work.
        const std::lock_guard lock{mutex_};
        if (progress.step == progress_.step && progress.fraction < progress_.fraction + 0.01)
            return;
        progress_ = {std::string{progress.step}, progress.fraction};
    }
    if (services_.progress_inline)
        services_.progress_inline(progress, cancel_);
    if (services_.wake)
        services_.wake();
}

void Job::run(const Work& work) {
    io::LoadOptions options;
    options.build.cancel = &cancel_;
    // One processor is left to the window.
    options.build.threads = std::max(std::thread::hardware_concurrency(), 2U) - 1;
    options.progress = [this](const io::Progress& progress) { report(progress); };
    if (services_.vet_assimp_model)
        options.vet_assimp_model = [this](const std::filesystem::path& model) {
            services_.vet_assimp_model(model, cancel_);
        };
    try {
        work(std::move(options));
    } catch (const std::bad_alloc&) {
        failure_ = progress().step + ": there is not enough memory";
    } catch (const std::exception& error) {
        failure_ = error.what();
    }
    done_ = true;
    if (services_.wake)
        services_.wake();
}

} // namespace raypick::editor
