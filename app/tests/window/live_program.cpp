#include "window/live_program.hpp"

#include <array>
#include <csignal>
#include <fstream>
#include <stdexcept>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace raypick::test {

LiveProgram::LiveProgram(std::vector<std::string> words, const std::filesystem::path& errors) {
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words)
        arguments.push_back(word.data());
    arguments.push_back(nullptr);

    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) == 0)
        process_ = fork();
    if (process_ < 0)
        throw std::runtime_error{"cannot start " + words[0]};
    if (process_ == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(ends[1], STDOUT_FILENO);
        dup2(creat(errors.c_str(), 0600), STDERR_FILENO);
        execvp(arguments[0], arguments.data());
        _exit(127);
    }
    close(ends[1]);
    output_ = ends[0];
}

LiveProgram::~LiveProgram() {
    if (process_ > 0 && kill(process_, SIGTERM) == 0)
        waitpid(process_, nullptr, 0);
    close(output_);
}

std::optional<std::string> LiveProgram::read_line() {
    std::string line;
    for (char next = 0; next != '\n'; line += next) {
        pollfd waited{output_, POLLIN, 0};
        if (poll(&waited, 1, 60'000) == 0)
            throw std::runtime_error{"the program printed nothing for a minute"};
        if (read(output_, &next, 1) != 1)
            return std::nullopt;
    }
    line.pop_back();
    return line;
}

int LiveProgram::exit_status() {
    while (read_line()) {
    }
    int status = 0;
    waitpid(std::exchange(process_, -1), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

std::string LiveProgram::sleep_record() const {
    std::ifstream status{"/proc/" + std::to_string(process_) + "/status"};
    std::string record;
    for (std::string line; std::getline(status, line);)
        if (line.starts_with("State:") || line.starts_with("voluntary_ctxt_switches:"))
            record += line + "\n";
    return record;
}

} // namespace raypick::test
