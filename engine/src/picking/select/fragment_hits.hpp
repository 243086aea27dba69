// The hits that a predicate is asked about while a primitive is scan-converted. What all of its pixels share
// is worked out once, so that each costs far less than a ray.
#pragma once

#include "picking/screen/projected_shape.hpp"
#include "picking/shapes/mesh.hpp"

namespace raypick::detail {

class FragmentHits {
public:
    /// The primitive must be flat, and have an area.
    FragmentHits(const ProjectedShape& part, const Primitive& primitive)
        : part_{part}, first_{primitive.corners[0]}, hit_{part.hit_at(primitive, first_, Vec3{0, 0, 0})},
          anchor_{hit_.point} {
        // As in `to_hit`, a floor's or a wall's one coordinate is known outright.
        if (const Vec3 n = magnitudes(hit_.normal); largest(n) == 1 && glm::dot(n, 1.0 - n) == 0)
            known_ = n;
        if (!hit_.triangle)
            return;
        const Vec3 normal = part.primitives().normal(primitive, first_);
        const Vec3 per_area = unit(normal) / norm(normal);
        gradients_ = {glm::cross(Vec3{primitive.corners[2]} - first_, per_area),
                      glm::cross(per_area, Vec3{primitive.corners[1]} - first_)};
    }

    /// The hit that a pick gives at a point of the primitive.
    RAYPICK_INLINE const SceneHit& at(const Vec3& point) {
        hit_.point = known_ * anchor_ + (1.0 - known_) * part_.to_world(point);
        hit_.distance = part_.distance_from_near_plane(point);
        if (hit_.triangle) {
            const double b = std::max(0.0, glm::dot(gradients_[0], point - first_));
            const double c = std::max(0.0, glm::dot(gradients_[1], point - first_));
            const TriangleHit triangle = *hit_.triangle;
            describe_triangle(*part_.primitives().mesh(), triangle.index, triangle.corners.data(),
                              {std::max(0.0, 1 - b - c), b, c}, hit_);
        } else if (hit_.billboard) {
            hit_.uv = part_.primitives().billboards()->uv_at(*hit_.billboard, point);
        }
        return hit_;
    }

private:
    const ProjectedShape& part_;
    Vec3 first_;
    SceneHit hit_;
    /// The first corner in the world, and a 1 for the axis along which every point shares its coordinate.
    Vec3 anchor_;
    Vec3 known_{0, 0, 0};
    /// Of the second and third barycentric weights.
    std::array<Vec3, 2> gradients_{};
};

} // namespace raypick::detail
