#include "report/text.hpp"

#include <raypick/io/utf8.hpp>
#include <raypick/text.hpp>

#include <fmt/format.h>

namespace raypick::report {
namespace {

std::string row(std::string_view label, std::string_view value) {
    return fmt::format("  {:<9} {}\n", label, value);
}

} // namespace

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const io::Character character = io::take_character(text);
        if (character.code && !io::is_control(*character.code))
            result += character.bytes;
        else if (character.bytes.size() == 1)
            result += fmt::format("\\x{:02x}", static_cast<unsigned char>(character.bytes[0]));
        else
            result += fmt::format("\\u{:04x}", static_cast<unsigned>(*character.code));
    }
    return result;
}

std::string count(std::size_t amount, std::string_view singular) {
    std::string digits = std::to_string(amount);
    for (std::size_t place = digits.size(); place > 3; place -= 3)
        digits.insert(place - 3, 1, ',');
    if (amount != 1 && singular == "vertex")
        return digits + " vertices";
    const bool is_sibilant = singular.ends_with("sh") || singular.ends_with('x') || singular.ends_with('s');
    return fmt::format("{} {}{}", digits, singular, amount == 1 ? "" : is_sibilant ? "es" : "s");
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

std::optional<std::string> joint_name(const Scene& scene, const SceneHit& hit) {
    if (!hit.joint)
        return std::nullopt;
    const std::span<const std::string> names =
        std::get<Mesh>(scene.object(hit.object).parts[hit.part].shape).joint_names();
    return *hit.joint < names.size() ? std::optional{names[*hit.joint]} : std::nullopt;
}

std::string hit_text(const Scene& scene, const std::optional<SceneHit>& hit) {
    if (!hit)
        return "No hit\n";
    std::string text = fmt::format("Hit {}\n", name_of(scene, hit->object, hit->part));
    text += row("point", in_brackets(hit->point));
    text += row("distance", precisely(hit->distance));
    if (hit->normal != Vec3(0))
        text += row("normal", in_brackets(hit->normal) + (hit->front ? ", from the front" : ", from behind"));
    if (const auto& triangle = hit->triangle) {
        const auto& corners = triangle->corners;
        const auto& weights = triangle->barycentric;
        text += row("face", fmt::format("{} (triangle {})", triangle->face, triangle->index));
        text += row("corners", fmt::format("{}, {}, {} with weights {}", corners[0], corners[1], corners[2],
                                           in_brackets(Vec3{weights[0], weights[1], weights[2]})));
    }
    if (hit->uv)
        text += row("uv", fmt::format("({}, {})", precisely(hit->uv->u), precisely(hit->uv->v)));
    if (const std::optional<std::string> joint = joint_name(scene, *hit))
        text += row("joint", printable(*joint));
    if (hit->segment)
        text += row("segment", std::to_string(*hit->segment));
    if (hit->splat)
        text += row("splat", std::to_string(*hit->splat) + (hit->vertex ? ", at its centre" : ""));
    else if (hit->vertex)
        text += row("vertex", std::to_string(*hit->vertex));
    else if (hit->edge)
        text +=
            row("edge", fmt::format("{} to {}", in_brackets(hit->edge->origin), in_brackets(hit->edge->end)));
    return text;
}

std::string hit_line(const Scene& scene, const std::optional<SceneHit>& hit) {
    if (!hit)
        return "no hit";
    const std::string primitive = hit->triangle ? fmt::format(", face {},", hit->triangle->face)
                                  : hit->splat  ? fmt::format(", splat {},", *hit->splat)
                                                : "";
    return fmt::format("{}{} at {}, distance {}{}", name_of(scene, hit->object, hit->part), primitive,
                       in_brackets(hit->point), precisely(hit->distance), hit->front ? "" : ", from behind");
}

} // namespace raypick::report
