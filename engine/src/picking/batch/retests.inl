// The retest in double of several candidates at once. Highway includes this once for each instruction set, so
// it has no guard.

template <std::size_t size>
struct Vec3Lanes {
    std::array<double, size> x;
    std::array<double, size> y;
    std::array<double, size> z;

    HWY_INLINE Vec3 operator[](std::size_t n) const { return {x[n], y[n], z[n]}; }
    HWY_INLINE void set(std::size_t n, const Vec3& v) {
        x[n] = v.x;
        y[n] = v.y;
        z[n] = v.z;
    }
};

/// Retests a few candidates at a time, with one in each lane.
struct Retests {
    static constexpr std::size_t size = 16;
    using Lanes = std::array<double, size>;

    alignas(64) Vec3Lanes<size> origin{};
    Vec3Lanes<size> direction{};
    Lanes ray_error{};
    Lanes from{};
    Lanes to{};
    std::array<Vec3Lanes<size>, 3> corners{};

    /// The ray's number in the stream, and the triangle's place in the tree's order.
    std::array<std::size_t, size> ray;
    std::array<std::size_t, size> place;

    Lanes distance;
    Lanes error;
    /// It is a unit vector in the world.
    Vec3Lanes<size> normal;
    Vec3Lanes<size> weights;
    std::array<std::int64_t, size> front;
    std::array<std::int64_t, size> verdict;

    HWY_NOINLINE void run(const VertexError vertex_error, const Mat3 inverse) {
        for (std::size_t n = 0; n < size; ++n) {
            SurfaceHit surface;
            const Verdict found = intersect_moller_trumbore(
                {origin[n], direction[n], ray_error[n]}, {from[n], to[n]},
                {corners[0][n], corners[1][n], corners[2][n]}, vertex_error, surface);
            // This is `normal_to_world` with no branch.
            const Vec3 across = surface.normal * inverse;
            const double squared = glm::dot(across, across);
            normal.set(n, across / std::sqrt(squared));
            verdict[n] = static_cast<std::int64_t>(is_ordinary_square(squared) ? found : Verdict::unclear);
            distance[n] = surface.distance;
            error[n] = surface.error;
            weights.set(n, {surface.weights[0], surface.weights[1], surface.weights[2]});
            front[n] = surface.front ? 1 : 0;
        }
    }
};
