/// One number of a field, which is dragged, or clicked and typed.
#pragma once

namespace raypick::panels {

/// Returns whether the value changed. Typed text counts when the box is left, and only if it is a number.
/// `largest` is the greatest magnitude among the field's numbers.
bool number_box(double& value, double speed, double largest);

} // namespace raypick::panels
