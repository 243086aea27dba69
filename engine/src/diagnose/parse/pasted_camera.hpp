/// Recognises pasted matrices that are swapped, transposed or in another convention, by their fixed entries.
#pragma once

#include "diagnose/findings.hpp"

namespace raypick::detail {

struct UnderstoodCamera {
    Camera camera;
    /// What was put right, and what merely looks odd.
    std::vector<Note> notes;
};

/// Puts right what cannot be as given: matrices that are swapped or transposed, and depth that runs the other
/// way. A clip space that is only unlikely is kept.
[[nodiscard]] UnderstoodCamera understand(const Camera::Description& given);

} // namespace raypick::detail
