#include "cli/reader_guard.hpp"

#include "report/console.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace raypick::cli {
namespace {

/// A signal handler can be given nothing but a global.
std::atomic<const std::string*> current_crash_text{nullptr};

[[noreturn]] void write_and_exit(const std::string& text) {
    [[maybe_unused]] const auto written = write(2, text.data(), static_cast<unsigned>(text.size()));
    std::_Exit(report::bad_input_status);
}

void report_crash(int /*signal*/) {
    write_and_exit(*current_crash_text);
}

#ifdef _WIN32
void on_crash(void (*handler)(int)) {
    for (const int signal : {SIGSEGV, SIGFPE, SIGILL, SIGABRT})
        std::signal(signal, handler);
}
#else
void on_crash(void (*handler)(int)) {
    // A reader that follows a cycle overflows the stack, so the handler needs an alternate signal stack.
    // A sanitizer has set one already.
    static std::array<char, std::size_t{1} << 17> spare_stack;
    stack_t stack{};
    sigaltstack(nullptr, &stack);
    if ((stack.ss_flags & SS_DISABLE) != 0) {
        stack = {};
        stack.ss_sp = spare_stack.data();
        stack.ss_size = spare_stack.size();
        sigaltstack(&stack, nullptr);
    }
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = SA_ONSTACK;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
        sigaction(signal, &action, nullptr);
}
#endif

} // namespace

ReaderGuard::ReaderGuard(std::string crash_text, std::chrono::duration<double> time_limit,
                         std::string timeout_text)
    : crash_text_{std::move(crash_text)} {
    using Clock = std::chrono::steady_clock;
    const auto deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(time_limit);
    watchdog_ = std::async(std::launch::async,
                           [deadline, finished = finished_.get_future(), text = std::move(timeout_text)] {
                               finished.wait_until(deadline);
                               if (Clock::now() >= deadline)
                                   write_and_exit(text);
                           });
    current_crash_text = &crash_text_;
    on_crash(report_crash);
}

ReaderGuard::~ReaderGuard() {
    on_crash(SIG_DFL);
    finished_.set_value();
}

} // namespace raypick::cli
