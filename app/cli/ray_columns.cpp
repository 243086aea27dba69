#include "cli/ray_columns.hpp"

#include <raypick/error.hpp>

#include <algorithm>
#include <cctype>
#include <string>
#include <vector>

namespace raypick::cli {
namespace {

enum class Quantity { unknown, origin, direction, end };

Quantity quantity_named(std::string_view name) {
    const auto is = [&](auto... names) { return ((name == names) || ...); };
    if (is("", "o", "orig", "origin", "from", "start", "p", "pos", "position"))
        return Quantity::origin;
    if (is("d", "dir", "direction"))
        return Quantity::direction;
    return is("to", "end", "target") ? Quantity::end : Quantity::unknown;
}

/// In lower case, with only letters and digits. An axis that stands alone joins the name before it.
std::vector<std::string> column_names(std::span<const std::string_view> words) {
    std::vector<std::string> names;
    for (const std::string_view word : words) {
        std::string name;
        for (const unsigned char c : word)
            if (std::isalnum(c) != 0)
                name += static_cast<char>(std::tolower(c));
        const bool is_axis = name == "x" || name == "y" || name == "z";
        if (is_axis && !names.empty() && quantity_named(names.back()) != Quantity::unknown)
            names.back() += name;
        else
            names.push_back(name);
    }
    return names;
}

} // namespace

std::optional<RayColumns> columns_named(std::span<const std::string_view> words) {
    const std::vector<std::string> names = column_names(words);
    RayColumns columns;
    columns.count = names.size();
    std::array<int, ray_numbers> uses{};
    for (std::size_t column = 0; column < names.size(); ++column) {
        const std::string_view name = names[column];
        if (name.empty() || name.back() < 'x')
            continue;
        const Quantity quantity = quantity_named(name.substr(0, name.size() - 1));
        if (quantity == Quantity::end && names.size() == ray_numbers)
            throw Error{"the columns give an end point, but a ray in a list needs a direction"};
        if (quantity != Quantity::origin && quantity != Quantity::direction)
            continue;
        const std::size_t number = (quantity == Quantity::origin ? 0 : 3) + (name.back() - 'x');
        // In "x y z x y z", the second three are the direction.
        const std::size_t slot = name.size() == 1 && uses[number] == 1 ? number + 3 : number;
        columns.places[slot] = column;
        ++uses[slot];
    }
    if (std::all_of(uses.begin(), uses.end(), [](int count) { return count == 1; }))
        return columns;
    if (names.size() == ray_numbers && columns.places != RayColumns{}.places)
        throw Error{"the columns are in an order of their own; name them ox, oy, oz, dx, dy and dz"};
    return std::nullopt;
}

} // namespace raypick::cli
