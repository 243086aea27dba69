/// Finds out whether Assimp's floats have spoilt a model that lies far from the origin.
#pragma once

#include "io/import/imported_model.hpp"

namespace raypick::io {

/// Returns the box of the middle 80% of the points along each axis, which a few strays do not widen. There
/// must be some, and all must be finite.
[[nodiscard]] Box middle_box(std::span<const Vec3> points);

/// Throws `Error` if rounding has moved the model visibly. Given the file's `bytes`, it takes the rounding
/// from the numbers in them, so that a file of floats loses nothing. Without them, the reader has computed
/// positions in float, and all are taken to be rounded.
void refuse_lost_digits(const ImportedModel& model, std::optional<std::string_view> bytes);

} // namespace raypick::io
