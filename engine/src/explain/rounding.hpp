/// How far numbers that someone printed may be from the ones that their program had.
#pragma once

#include <raypick/camera/camera.hpp>
#include <raypick/camera/viewport.hpp>

#include <span>

namespace raypick::detail {

/// The print format that would give a group of numbers: so many decimals, or so many significant digits.
class Rounding {
public:
    /// Of numbers that are exact.
    Rounding() = default;
    explicit Rounding(std::span<const double> numbers);

    /// Half a unit in the last place of one of the numbers, in whichever format is the coarser.
    [[nodiscard]] double error_of(double number) const;

private:
    int decimals_ = 400;
    int digits_ = 400;
};

/// Both matrices are taken to be printed alike.
[[nodiscard]] Rounding rounding_of(const CameraMatrices& camera);

/// The radius within which the unrounded value lies.
[[nodiscard]] double rounding_error(const Vec3& value);

/// None for whole numbers, which is how most systems report the cursor.
[[nodiscard]] double rounding_error(WindowPoint cursor);

} // namespace raypick::detail
