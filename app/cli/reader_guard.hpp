/// Some model readers crash or hang on damaged files. The program then still ends as bad input should.
#pragma once

#include <chrono>
#include <future>
#include <string>

namespace raypick::cli {

/// While one lives, a crash or the end of the time limit writes its text to standard error and exits with
/// `report::bad_input_status`. There may be only one at a time.
class ReaderGuard {
public:
    ReaderGuard(std::string crash_text, std::chrono::duration<double> time_limit, std::string timeout_text);
    ReaderGuard(const ReaderGuard&) = delete;
    ReaderGuard& operator=(const ReaderGuard&) = delete;
    ~ReaderGuard();

private:
    std::string crash_text_;
    std::promise<void> finished_;
    std::future<void> watchdog_;
};

} // namespace raypick::cli
