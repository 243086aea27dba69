/// Recognises pasted matrices that are swapped, transposed or in another convention, by their fixed entries.
#pragma once

#include <raypick/camera/camera.hpp>

#include <string>
#include <vector>

namespace raypick::detail {

struct UnderstoodCamera {
    CameraMatrices matrices;
    /// What was put right, and what merely looks odd.
    std::vector<std::string> notes;
};

/// Puts right what cannot be as given: matrices that are swapped or transposed, and depth that runs the other
/// way. A clip space that is only unlikely is kept.
[[nodiscard]] UnderstoodCamera understand(const CameraMatrices& pasted);

} // namespace raypick::detail
