/// Numbers as raypick's own messages show them, in any locale.
#pragma once

#include <raypick/camera/viewport.hpp>

#include <string>

namespace raypick {

/// Seven significant digits, or as many as reach the thousandths.
[[nodiscard]] std::string precisely(double value);

/// "(1, 0, 0.5)", with digits enough to compare with one's own.
[[nodiscard]] std::string in_brackets(const Vec3& value);
[[nodiscard]] std::string in_brackets(WindowPoint value);

} // namespace raypick
