/// Gaussian splats. A ray hits them where they become half opaque, which is their median depth.
#pragma once

#include <raypick/geometry/shapes.hpp>
#include <raypick/mesh/buffers.hpp>
#include <raypick/mesh/build_options.hpp>

#include <array>
#include <functional>
#include <memory>
#include <optional>

namespace raypick {

namespace detail {
struct SplatData;
}

/// One Gaussian. A training file holds logarithms of scales and a logit of opacity; these are the values.
struct Splat {
    /// A ray meets a splat if it comes within this many standard deviations of the centre.
    static constexpr double cutoff = 3;
    /// No splat hides more than this of what is behind it.
    static constexpr double max_alpha = 0.99;

    Vec3 center{0, 0, 0};
    /// The columns of a matrix that takes the unit sphere to the ellipsoid at one standard deviation. They
    /// need not be at right angles. If they span only a plane, the splat is a disc, which rays still meet.
    std::array<Vec3, 3> axes{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}};
    /// At the centre, from 0 to 1.
    double opacity = 1;

    /// `scale` holds the standard deviations, and a negative one throws `Error`. `rotation` is a quaternion
    /// (x, y, z, w) of any length, and zero stands for no rotation.
    [[nodiscard]] static Splat from_scale_and_rotation(const Xyz& center, const Xyz& scale,
                                                       const std::array<double, 4>& rotation, double opacity);
    /// `covariance` is the upper triangle: xx, xy, xz, yy, yz, zz. One that no ellipsoid has throws `Error`.
    [[nodiscard]] static Splat from_covariance(const Xyz& center, const std::array<double, 6>& covariance,
                                               double opacity);
};

enum class QuaternionOrder { xyzw, wxyz };

/// Splats in the caller's memory, with one element of each buffer to a splat. They are copied. Give either
/// scales and rotations, or covariances.
struct SplatArrays {
    RawBuffer centers{};
    RawBuffer opacities{};
    RawBuffer scales{};
    RawBuffer rotations{};
    RawBuffer covariances{};
    QuaternionOrder order = QuaternionOrder::xyzw;
};

/// Like `Mesh`, a checked, immutable handle that is cheap to copy. It keeps floats, with the centres
/// relative to a point among them.
///
/// A splat with a number that is not finite keeps its place, but is absent: no renderer draws it, and no
/// query finds it. The constructors throw `Error` for an opacity outside 0 to 1, a splat that reaches past
/// 1e28, and more than `max_count` splats.
class Splats {
public:
    static constexpr std::size_t max_count = 50'000'000;

    explicit Splats(const SplatArrays& arrays, const BuildOptions& options = {});
    /// `splat_at` is called on this thread, for each number below `count`, in no set order.
    Splats(std::size_t count, const std::function<Splat(std::size_t)>& splat_at,
           const BuildOptions& options = {});

    [[nodiscard]] Splats with_tree(const BuildOptions& options = {}) const;

    /// None if it is absent. It is the ellipsoid that was passed in, but with axes that make a lower
    /// triangular matrix. Throws `Error` for a number that is not below `size`.
    [[nodiscard]] std::optional<Splat> splat(std::uint32_t number) const;
    /// Absent ones count.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] std::size_t absent_count() const;
    /// Of the centres.
    [[nodiscard]] std::optional<Box> bounds() const;
    [[nodiscard]] bool has_tree() const;
    /// Of all that the handle keeps, with its tree.
    [[nodiscard]] std::size_t bytes() const;

    /// Not part of the interface.
    [[nodiscard]] const detail::SplatData& detail_data() const { return *data_; }

private:
    template <typename Shape>
    friend class TreeBuilder;

    explicit Splats(std::shared_ptr<const detail::SplatData> data);

    std::shared_ptr<const detail::SplatData> data_;
};

} // namespace raypick
