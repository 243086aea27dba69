/// Assimp's readers can crash, hang or take all the memory on a damaged file. So that this never costs
/// unsaved work, the program first runs itself on the file.
#pragma once

#include <atomic>
#include <filesystem>
#include <optional>

namespace raypick::sandbox {

/// Call first in `main`. In a process that `try_model` started, it reads the model and returns the exit
/// status; in any other it does nothing.
[[nodiscard]] std::optional<int> run_model_trial(int argc, char** argv);

/// For `LoadOptions::vet_assimp_model`. Throws `Error` with the cause, or `io::Cancelled`.
void try_model(const std::filesystem::path& model, const std::atomic<bool>& cancel);

} // namespace raypick::sandbox
