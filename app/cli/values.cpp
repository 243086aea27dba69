#include "cli/values.hpp"

#include "report/console.hpp"
#include "report/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace raypick::cli {
namespace {

Layers layers_from(const Value& value) {
    Layers layers{0};
    for (const double layer : numbers_from(value)) {
        if (layer < 0 || layer > 31 || layer != std::floor(layer))
            throw bad_value(value, "a layer is a whole number from 0 to 31");
        layers.bits |= std::uint32_t{1} << static_cast<unsigned>(layer);
    }
    return layers;
}

} // namespace

Error bad_value(const Value& value, std::string_view cause) {
    return Error{fmt::format("{} {}: {}", value.flag, value.text, cause)};
}

std::vector<double> numbers_from(const Value& value, Admit admit) {
    std::vector<double> numbers = report::parse_numbers(value.text, value.flag);
    if (admit == Admit::finite && !std::ranges::all_of(numbers, [](double n) { return std::isfinite(n); }))
        throw bad_value(value, "every number must be finite");
    const auto wanted = static_cast<std::size_t>(std::ranges::count(value.form, ',')) + 1;
    if (numbers.size() != wanted && !value.form.ends_with("..."))
        throw bad_value(value, fmt::format("it takes {} ({}), not {}", report::count(wanted, "number"),
                                           value.form, numbers.size()));
    return numbers;
}

Vec3 vector_from(const Value& value, Admit admit) {
    const std::vector<double> xyz = numbers_from(value, admit);
    return Vec3(xyz[0], xyz[1], xyz[2]);
}

WindowPoint cursor_from(const Value& value) {
    const std::vector<double> xy = numbers_from(value);
    return {xy[0], xy[1]};
}

double length_from(const Value& value) {
    const double length = numbers_from(value).front();
    if (length < 0)
        throw bad_value(value, "it must not be negative");
    return length;
}

QueryOptions query_options(const Arguments& arguments) {
    QueryOptions options;
    options.cull = arguments.cull_back ? Cull::back : arguments.cull_material ? Cull::material : Cull::none;
    options.alpha = arguments.ignore_alpha ? Alpha::ignore : Alpha::honor;
    options.snap = arguments.snap ? Snap::on : Snap::off;
    if (arguments.layers)
        options.layers = layers_from(*arguments.layers);
    if (arguments.radius)
        options.radius = length_from(*arguments.radius);
    if (arguments.snap && !arguments.radius)
        throw Error{"--snap needs --radius, such as --radius 8"};
    return options;
}

} // namespace raypick::cli
