// What a mesh's boundary adds to the signed crossings of a ray, to make the generalised winding number: the
// solid angle of the strips that sweep the boundary to infinity, away from the ray.
//
// Any triangles with the same boundary add the same, so the mesh's holes are spanned with caps, which a BVH
// can sum. A far cluster that the ray misses adds its own solid angle, which is expanded as by Barill et al.,
// "Fast winding numbers for soups and clouds" (2018), here with a bound on the remainder.
#pragma once

#include "geometry/instance_transform.hpp"
#include "mesh/boundary.hpp"

namespace raypick::detail {

struct Estimate {
    double value = 0;
    /// Bounds how far the truth is from `value`, but for rounding.
    double error = 0;
};

class Caps {
public:
    /// They are made on first use, and kept until the mesh's vertices move.
    static const Caps& of(const MeshData& mesh);

    /// In turns, for the ray from `point` along z, both in the mesh's space. Angles are those of the world.
    /// No cluster adds more than `tolerance` to the error. The point must not be on the boundary.
    [[nodiscard]] Estimate winding(const Vec3& point, const InstanceTransform& space, double tolerance) const;

    /// Whether one of the mesh's triangles counts as turned over.
    [[nodiscard]] bool is_flipped(std::uint32_t triangle) const {
        return !flipped_.empty() && flipped_[triangle];
    }

private:
    using Triangle = std::array<Vec3, 3>;

    /// A node of a binary tree over a run of `triangles_`, which its children halve. The first comes next.
    struct Cluster {
        Box box;
        /// About the box's centre.
        double radius = 0;
        double area = 0;
        /// Integrals over the area, with y measured from that centre: of n, of n times y transposed, and of y
        /// squared.
        Vec3 normal{0, 0, 0};
        Mat3 moment{0.0};
        double spread = 0;
        std::size_t second_child = 0;
    };
    struct Sum;

    explicit Caps(Boundary boundary);
    void add_cluster(std::span<Triangle> run);

    std::vector<Triangle> triangles_;
    std::vector<bool> flipped_;
    std::vector<Cluster> clusters_;
};

} // namespace raypick::detail
