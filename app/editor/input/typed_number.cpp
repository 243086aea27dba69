#include "editor/input/typed_number.hpp"

#include <algorithm>
#include <locale>
#include <sstream>
#include <string>

namespace raypick::editor {
namespace {

bool may_group_thousands(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of("+-"), text.size()));
    const std::size_t comma = text.find(',');
    return comma >= 1 && comma <= 3 && text.size() == comma + 4 && !text.starts_with('0') &&
           text.find_first_not_of("0123456789,") == std::string_view::npos;
}

} // namespace

std::optional<double> typed_number(std::string_view typed) {
    typed.remove_prefix(std::min(typed.find_first_not_of(' '), typed.size()));
    std::string text{typed.substr(0, typed.find_last_not_of(' ') + 1)};
    // Numbers that are copied from a web page often have this sign.
    if (constexpr std::string_view minus = "−"; text.starts_with(minus))
        text.replace(0, minus.size(), "-");
    if (text.find_first_not_of("0123456789+-.,eE") != std::string::npos || may_group_thousands(text))
        return std::nullopt;
    std::ranges::replace(text, ',', '.');
    std::istringstream stream{text};
    stream.imbue(std::locale::classic());
    double value = 0;
    return stream >> value && stream.eof() ? std::optional{value} : std::nullopt;
}

} // namespace raypick::editor
