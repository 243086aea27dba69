#include "geometry/numbers.hpp"

#include <locale>
#include <sstream>

namespace raypick::detail {

double norm_by_scaling(double x, double y, double z) {
    const Vec3 v{x, y, z};
    const double scale = largest(magnitudes(v));
    return scale == 0 && is_zero(v) ? 0 : scale * glm::length(v / scale);
}

std::string number_text(double number) {
    std::ostringstream stream;
    stream.imbue(std::locale::classic());
    stream << number;
    return stream.str();
}

} // namespace raypick::detail
