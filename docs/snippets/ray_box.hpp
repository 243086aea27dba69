#include <algorithm>
#include <glm/glm.hpp>
#include <optional>

// The t at which origin + direction * t enters a box, or 0 if it starts inside. `length` is the largest t.
// If the direction has length 1, t is a distance.
inline std::optional<float> ray_box(glm::vec3 origin, glm::vec3 direction, glm::vec3 lo, glm::vec3 hi,
                                    float length) {
    float enter = 0;
    float leave = length;
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] != 0) {
            const float a = (lo[axis] - origin[axis]) / direction[axis];
            const float b = (hi[axis] - origin[axis]) / direction[axis];
            enter = std::max(enter, std::min(a, b));
            leave = std::min(leave, std::max(a, b));
        } else if (origin[axis] < lo[axis] || origin[axis] > hi[axis]) {
            return std::nullopt; // Beside this slab, and parallel to it.
        }
    }
    return enter <= leave ? std::optional{enter} : std::nullopt;
}
