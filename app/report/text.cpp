#include "report/text.hpp"

#include "report/characters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace raypick::report {
namespace {

/// A component far below the others is their rounding error, and reads better as 0.
template <typename Values>
std::string tuple_text(const Values& values) {
    const double noise = 1e-14 * std::max({std::abs(values[0]), std::abs(values[1]), std::abs(values[2])});
    const auto shown = [&](int i) { return number(std::abs(values[i]) < noise ? 0 : values[i]); };
    return fmt::format("({}, {}, {})", shown(0), shown(1), shown(2));
}

std::string row(std::string_view label, std::string_view value) {
    return fmt::format("  {:<9} {}\n", label, value);
}

} // namespace

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const Character character = take_character(text);
        if (character.code && !is_control(*character.code))
            result += character.bytes;
        else if (character.bytes.size() == 1)
            result += fmt::format("\\x{:02x}", static_cast<unsigned char>(character.bytes[0]));
        else
            result += fmt::format("\\u{:04x}", static_cast<unsigned>(*character.code));
    }
    return result;
}

std::string number(double value) {
    const double size = std::abs(value);
    const int whole_digits = size >= 1e4 && size < 1e14 ? static_cast<int>(std::log10(size)) + 1 : 0;
    return fmt::format("{:.{}g}", value + 0.0, std::max(7, whole_digits + 3));
}

std::string vector(const Vec3& value) {
    return tuple_text(value);
}

std::string count(std::size_t amount, std::string_view singular) {
    std::string digits = std::to_string(amount);
    for (std::size_t place = digits.size(); place > 3; place -= 3)
        digits.insert(place - 3, 1, ',');
    if (amount != 1 && singular == "vertex")
        return digits + " vertices";
    const bool hisses = singular.ends_with("sh") || singular.ends_with('x') || singular.ends_with('s');
    return fmt::format("{} {}{}", digits, singular, amount == 1 ? "" : hisses ? "es" : "s");
}

std::string name_of(const Scene& scene, ObjectId object, std::uint32_t part) {
    const Object& found = scene.object(object);
    std::string name = found.name.empty() ? "(no name)" : printable(found.name);
    if (found.parts.size() > 1) {
        name += fmt::format(", part {}", part);
        if (!found.parts[part].name.empty())
            name += fmt::format(" ({})", printable(found.parts[part].name));
    }
    return name;
}

std::string hit_text(const Scene& scene, const std::optional<SceneHit>& hit) {
    if (!hit)
        return "No hit\n";
    std::string text = fmt::format("Hit {}\n", name_of(scene, hit->object, hit->part));
    text += row("point", vector(hit->point));
    text += row("distance", number(hit->distance));
    if (hit->normal != Vec3(0))
        text += row("normal", vector(hit->normal) + (hit->front ? ", from the front" : ", from behind"));
    if (const auto& triangle = hit->triangle) {
        const auto& corners = triangle->corners;
        text += row("face", fmt::format("{} (triangle {})", triangle->face, triangle->index));
        text += row("corners", fmt::format("{}, {}, {} with weights {}", corners[0], corners[1], corners[2],
                                           tuple_text(triangle->barycentric)));
    }
    if (hit->segment)
        text += row("segment", std::to_string(*hit->segment));
    if (hit->vertex)
        text += row("vertex", std::to_string(*hit->vertex));
    else if (hit->edge)
        text += row("edge", fmt::format("{} to {}", vector(hit->edge->origin), vector(hit->edge->end)));
    return text;
}

std::string hit_line(const Scene& scene, const std::optional<SceneHit>& hit) {
    if (!hit)
        return "no hit";
    return fmt::format("{}{} at {}, distance {}{}", name_of(scene, hit->object, hit->part),
                       hit->triangle ? fmt::format(", face {},", hit->triangle->face) : "",
                       vector(hit->point), number(hit->distance), hit->front ? "" : ", from behind");
}

} // namespace raypick::report
