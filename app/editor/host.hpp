/// What the editor needs from the program around it, and what it tells the user.
#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <string>

namespace raypick::editor {

/// Both may be empty. Both are called on a background thread.
struct Host {
    /// Asks for `Editor::update` and a frame: a load has progressed or ended.
    std::function<void()> wake{};
    /// As `io::LoadOptions::vet_model`. It should give up once `cancel` is set.
    std::function<void(const std::filesystem::path& model, const std::atomic<bool>& cancel)> vet_model{};
};

enum class Severity { notice, warning, error };

struct Message {
    Severity severity = Severity::notice;
    /// Printable: safe for a panel or a terminal.
    std::string text;
};

} // namespace raypick::editor
