#include "support/run_program.hpp"

#include "io/scratch_folder.hpp"

#include <array>
#include <iomanip>
#include <stdexcept>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define RAYPICK_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define RAYPICK_SANITIZED
#endif
#endif

namespace raypick::test {
namespace {

int open_output(Output output, const std::filesystem::path& file) {
    if (output != Output::closed_pipe)
        return open(output == Output::full_disk ? "/dev/full" : file.c_str(), O_WRONLY);
    std::array<int, 2> ends{};
    return pipe(ends.data()) == 0 && close(ends[0]) == 0 ? ends[1] : -1;
}

void cap_memory([[maybe_unused]] std::uint64_t mebibytes) {
#ifndef RAYPICK_SANITIZED // they reserve terabytes
    const rlimit cap{mebibytes << 20, mebibytes << 20};
    if (mebibytes > 0)
        setrlimit(RLIMIT_AS, &cap);
#endif
}

} // namespace

Outcome run_program(const Launch& launch) {
    const ScratchFolder streams;
    const auto input = streams.write("input", launch.input);
    const auto output = streams.write("output", "");
    const auto errors = streams.write("errors", "");
    std::vector<std::string> words = launch.words;
    std::vector<char*> argv(words.size() + 1, nullptr);
    for (std::size_t i = 0; i < words.size(); ++i)
        argv[i] = words[i].data();

    const pid_t child = fork();
    if (child == 0) {
        dup2(open(input.c_str(), O_RDONLY), 0);
        dup2(open_output(launch.output, output), 1);
        dup2(launch.output == Output::merged_with_errors ? 1 : open(errors.c_str(), O_WRONLY), 2);
        cap_memory(launch.mebibytes);
        alarm(60);
        if (launch.folder.empty() || chdir(launch.folder.c_str()) == 0)
            execvp(argv[0], argv.data());
        _exit(127);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child)
        throw std::runtime_error{"cannot run " + words[0]};
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), bytes_of(output),
            bytes_of(errors)};
}

std::vector<std::string> split_words(const std::string& line) {
    std::istringstream stream{line};
    std::vector<std::string> words;
    for (std::string word; stream >> std::quoted(word);)
        words.push_back(word);
    return words;
}

} // namespace raypick::test
