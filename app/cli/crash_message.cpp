#include "cli/crash_message.hpp"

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
std::atomic<const std::string*> crash_text{nullptr};

void write_and_exit(int /*signal*/) {
    const std::string& text = *crash_text;
    [[maybe_unused]] const auto written = write(2, text.data(), static_cast<unsigned>(text.size()));
    std::_Exit(bad_input_status);
}

#ifdef _WIN32
void on_crash(void (*handler)(int)) {
    for (const int signal : {SIGSEGV, SIGFPE, SIGILL, SIGABRT})
        std::signal(signal, handler);
}
#else
void on_crash(void (*handler)(int)) {
    // The crash may be of the stack itself, when a reader follows a cycle. A sanitizer has its own spare.
    static std::array<char, std::size_t{1} << 17> spare_stack;
    stack_t stack{};
    sigaltstack(nullptr, &stack);
    if ((stack.ss_flags & SS_DISABLE) != 0) {
        stack = {};
        stack.ss_sp = spare_stack.data();
        stack.ss_size = spare_stack.size();
        sigaltstack(&stack, nullptr);
    }
    struct sigaction action {};
    action.sa_handler = handler;
    action.sa_flags = SA_ONSTACK;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
        sigaction(signal, &action, nullptr);
}
#endif

} // namespace

CrashMessage::CrashMessage(std::string text) : text_{std::move(text)} {
    crash_text = &text_;
    on_crash(write_and_exit);
}

CrashMessage::~CrashMessage() {
    on_crash(SIG_DFL);
}

} // namespace raypick::cli
