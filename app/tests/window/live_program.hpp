/// A program that runs beside the test.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

namespace raypick::test {

/// It is ended with this object, or with the test program, however that ends.
class LiveProgram {
public:
    /// Its standard error goes to the file.
    LiveProgram(std::vector<std::string> words, const std::filesystem::path& errors);
    LiveProgram(const LiveProgram&) = delete;
    LiveProgram& operator=(const LiveProgram&) = delete;
    ~LiveProgram();

    /// The next line of its output; none once that has ended. Throws if a minute brings neither.
    [[nodiscard]] std::optional<std::string> read_line();
    /// Waits for the end of its output and of the program.
    [[nodiscard]] int exit_status();
    /// Whether its main thread is asleep, and how often that thread has gone to sleep so far.
    [[nodiscard]] std::string sleep_record() const;

private:
    pid_t process_ = -1;
    int output_ = -1;
};

} // namespace raypick::test
