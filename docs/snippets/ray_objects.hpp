// This follows ray_box.
#include <cstddef>
#include <vector>

struct PlacedBox {
    glm::vec3 lo, hi; // In its own space.
    glm::mat4 model;  // From its own space to the world.
};

struct ObjectHit {
    std::size_t index;
    float t; // The hit is at origin + direction * t, in the world.
};

// The nearest box that a ray enters within `length`. The direction must have length 1.
inline std::optional<ObjectHit> ray_objects(glm::vec3 origin, glm::vec3 direction,
                                            const std::vector<PlacedBox>& boxes, float length) {
    std::optional<ObjectHit> nearest;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        if (glm::determinant(boxes[i].model) == 0)
            continue; // A scale of 0 has no inverse.
        const glm::mat4 inverse = glm::inverse(boxes[i].model);
        const glm::vec3 own_origin{inverse * glm::vec4{origin, 1}};
        // Not normalized, so that t means the same in every object's space and in the world.
        const glm::vec3 own_direction{inverse * glm::vec4{direction, 0}};
        const auto t = ray_box(own_origin, own_direction, boxes[i].lo, boxes[i].hi, length);
        if (t && (!nearest || *t < nearest->t))
            nearest = ObjectHit{i, *t};
    }
    return nearest;
}
