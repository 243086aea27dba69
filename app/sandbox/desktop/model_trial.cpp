#include "sandbox/desktop/model_trial.hpp"

#include "report/read_timeout.hpp"

#include <raypick/io/model.hpp>
#include <raypick/io/utf8.hpp>

#include <fmt/format.h>

#include <chrono>
#include <fstream>
#include <future>
#include <random>
#include <thread>

#ifdef _WIN32
#include <windows.h>
#else
#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace raypick::sandbox {
namespace {

namespace fs = std::filesystem;

constexpr const char* trial_flag = "--try-model";

/// Many times what a sound file of that size takes.
struct Allowance {
    std::chrono::seconds time;
    std::uint64_t bytes;
};

Allowance allowance_for(const fs::path& model) {
    std::error_code code;
    const std::uint64_t size = fs::file_size(model, code);
    const std::uint64_t mebibytes = code ? 0 : size >> 20;
    return {report::read_timeout(model), (8192 + 64 * mebibytes) << 20};
}

enum class TrialState { running, passed, failed };

/// This program, run on one model. It writes the cause of an orderly failure to `cause_file`.
class TrialProcess {
public:
    TrialProcess(const fs::path& model, const fs::path& cause_file);
    TrialProcess(const TrialProcess&) = delete;
    TrialProcess& operator=(const TrialProcess&) = delete;
    /// Ends it, if it still runs.
    ~TrialProcess();

    [[nodiscard]] TrialState poll();

private:
#ifdef _WIN32
    HANDLE process_ = nullptr;
#else
    pid_t process_ = -1;
#endif
};

#ifdef _WIN32

TrialProcess::TrialProcess(const fs::path& model, const fs::path& cause_file) {
    std::wstring self(32768, L'\0');
    self.resize(GetModuleFileNameW(nullptr, self.data(), static_cast<DWORD>(self.size())));
    // No file's name holds a quote or ends in a backslash.
    std::wstring line = L"raypick " + fs::path{trial_flag}.native() + L" \"" + model.native() + L"\" \"" +
                        cause_file.native() + L"\"";
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    PROCESS_INFORMATION started{};
    if (!CreateProcessW(self.c_str(), line.data(), nullptr, nullptr, FALSE, CREATE_NO_WINDOW, nullptr,
                        nullptr, &startup, &started))
        throw Error{"cannot start a process to try it in"};
    CloseHandle(started.hThread);
    process_ = started.hProcess;
}

TrialProcess::~TrialProcess() {
    TerminateProcess(process_, 1);
    CloseHandle(process_);
}

TrialState TrialProcess::poll() {
    DWORD status = 1;
    GetExitCodeProcess(process_, &status);
    return status == STILL_ACTIVE ? TrialState::running
           : status == 0          ? TrialState::passed
                                  : TrialState::failed;
}

void confine_trial(const Allowance& /*allowance*/) {
    SetErrorMode(SEM_NOGPFAULTERRORBOX);
}

#else

std::string own_program() {
#ifdef __APPLE__
    std::string path(4096, '\0');
    auto size = static_cast<std::uint32_t>(path.size());
    _NSGetExecutablePath(path.data(), &size);
    return path;
#else
    return "/proc/self/exe";
#endif
}

TrialProcess::TrialProcess(const fs::path& model, const fs::path& cause_file) {
    const std::string self = own_program();
    process_ = fork();
    if (process_ == 0) {
        execl(self.c_str(), "raypick", trial_flag, model.c_str(), cause_file.c_str(), nullptr);
        _exit(1);
    }
    if (process_ < 0)
        throw Error{"cannot start a process to try it in"};
}

TrialProcess::~TrialProcess() {
    if (process_ > 0 && kill(process_, SIGKILL) == 0)
        waitpid(process_, nullptr, 0);
}

TrialState TrialProcess::poll() {
    int status = -1;
    if (waitpid(process_, &status, WNOHANG) == 0)
        return TrialState::running;
    process_ = -1;
    return status == 0 ? TrialState::passed : TrialState::failed;
}

void confine_trial(const Allowance& allowance) {
    // It ends by itself, should the sandbox have gone.
    alarm(static_cast<unsigned>(2 * allowance.time.count()));
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    // A sanitizer has mapped terabytes already, and would fail at any cap.
    std::uint64_t pages = 0;
    std::ifstream{"/proc/self/statm"} >> pages;
    const rlim_t bytes = pages * sysconf(_SC_PAGESIZE) + allowance.bytes;
    const rlimit memory{bytes, bytes};
    if (pages > 0)
        setrlimit(RLIMIT_AS, &memory);
}

#endif

/// Without the file's name, which the loader puts in front.
std::string take_cause(const fs::path& cause_file, const fs::path& model) {
    std::string cause;
    std::getline(std::ifstream{cause_file, std::ios::binary}, cause, '\0');
    std::error_code ignored;
    fs::remove(cause_file, ignored);
    const std::string name = io::to_utf8(model) + ": ";
    return cause.starts_with(name) ? cause.substr(name.size())
                                   : "its reader crashed; the file is probably damaged";
}

} // namespace

std::optional<int> run_model_trial(int argc, char** argv) {
    if (argc != 4 || std::string_view{argv[1]} != trial_flag)
        return std::nullopt;
    const fs::path model = io::from_utf8(argv[2]);
    confine_trial(allowance_for(model));
    try {
        // On a thread, as the real load is: a thread may have far less stack than `main`.
        std::async(std::launch::async, [&] {
            // The real load asks the user about a cut-out that cannot be decoded.
            static_cast<void>(io::read_model(
                model, {.build = {Tree::skip}, .allow_undecoded_cut_out = [](const std::string&) {}}));
        }).get();
        return 0;
    } catch (const Error& error) {
        std::ofstream{io::from_utf8(argv[3]), std::ios::binary} << error.what();
        return 2;
    }
}

void try_model(const fs::path& model, const std::atomic<bool>& cancel) {
    std::random_device random;
    const fs::path cause_file =
        fs::temp_directory_path() / fmt::format("raypick-{:08x}{:08x}", random(), random());
    const std::chrono::seconds patience = allowance_for(model).time;
    const auto deadline = std::chrono::steady_clock::now() + patience;
    TrialProcess trial{model, cause_file};
    TrialState state = TrialState::running;
    while ((state = trial.poll()) == TrialState::running) {
        if (cancel)
            throw io::Cancelled{};
        if (std::chrono::steady_clock::now() > deadline)
            throw Error{fmt::format("its reader did not finish in {} s; the file is probably damaged",
                                    patience.count())};
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
    if (state == TrialState::failed)
        throw Error{take_cause(cause_file, model)};
}

} // namespace raypick::sandbox
