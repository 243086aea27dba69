/// What the editor needs from the program around it, and what it tells the user.
#pragma once

#include <raypick/io/model.hpp>

#include <atomic>
#include <filesystem>
#include <functional>
#include <string>

namespace raypick::editor {

enum class Course { go_on, cancel };

/// Any may be empty. Each is called on the thread that loads.
struct PlatformServices {
    /// Asks for `Editor::update` and a frame: a load has progressed or ended.
    std::function<void()> wake{};
    /// As `io::LoadOptions::vet_model`. It should give up once `cancel` is set.
    std::function<void(const std::filesystem::path& model, const std::atomic<bool>& cancel)> vet_model{};
    /// For a host with no threads. If it is set, a load runs to its end within the call that starts it, and
    /// this hears of its progress.
    std::function<Course(const io::Progress&)> progress_inline{};
};

enum class Severity { notice, warning, error };

struct Message {
    Severity severity = Severity::notice;
    /// Printable: safe for a panel or a terminal.
    std::string text;
};

} // namespace raypick::editor
