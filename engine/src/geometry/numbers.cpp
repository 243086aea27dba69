#include "geometry/numbers.hpp"

#include <locale>
#include <sstream>

namespace raypick::detail {

std::string number_text(double number) {
    std::ostringstream stream;
    stream.imbue(std::locale::classic());
    stream << number;
    return stream.str();
}

} // namespace raypick::detail
