/// What the editor needs from the program around it in order to load a scene.
#pragma once

#include <raypick/io/model.hpp>

#include <atomic>
#include <filesystem>
#include <functional>

namespace raypick::editor {

/// Any may be empty. Each is called on the thread that loads.
struct PlatformServices {
    /// Asks for `Editor::update` and a frame: a load has progressed or ended.
    std::function<void()> wake{};
    /// As `io::LoadOptions::vet_assimp_model`. It should give up once `cancel` is set.
    std::function<void(const std::filesystem::path& model, const std::atomic<bool>& cancel)>
        vet_assimp_model{};
    /// For a platform with no threads. If it is set, a load runs to its end within the call that starts it.
    /// This hears of its progress, and may set `cancel`.
    std::function<void(const io::Progress& progress, std::atomic<bool>& cancel)> progress_inline{};
};

} // namespace raypick::editor
