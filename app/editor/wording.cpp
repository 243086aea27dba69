#include "editor/wording.hpp"

#include "report/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace raypick::editor {

std::string in_brief(const Explanation& miss) {
    const std::string gap = short_number(miss.gap ? miss.gap->length : 0);
    switch (miss.reason) {
    case Reason::behind:
        return "points away";
    case Reason::too_short:
        return "ends " + gap + " short";
    case Reason::parallel:
        return "parallel";
    case Reason::coplanar:
        return "lies in the plane";
    case Reason::occluded:
        return "behind something else";
    case Reason::filtered:
        return report::printable(miss.text);
    case Reason::sectioned:
        return "cut away here";
    case Reason::zero_length:
        return "has no length";
    case Reason::passes_by:
        if (const auto& screen = miss.screen_gap)
            return fmt::format("misses by {:.{}f} px", screen->length, screen->length < 100 ? 1 : 0);
        return "misses by " + gap;
    default:
        std::string words{id_of(miss.reason)};
        std::replace(words.begin(), words.end(), '_', ' ');
        return words;
    }
}

std::string_view role_hint(Role role) {
    switch (role) {
    case Role::overlay:
        return "An overlay is drawn on top and takes the click, even from behind a wall.";
    case Role::volume:
        return "A volume hides nothing, so a click goes to a solid inside it or behind it.";
    case Role::backdrop:
        return "A backdrop hides what is behind it, but yields to anything else in the pick radius.";
    case Role::solid:
        break;
    }
    return "A solid hides what is behind it, and the nearest one takes the click.";
}

std::string short_number(double value) {
    return short_number(value, std::abs(value));
}

std::string short_number(double value, double largest) {
    if (std::isnan(value))
        return "NaN";
    if (!(largest > 1e-6 && largest < 1e9))
        return fmt::format("{:.3g}", value + 0.0);
    const int magnitude = static_cast<int>(std::floor(std::log10(largest)));
    std::string text =
        fmt::format("{:.{}f}", value, std::max(magnitude < 0 ? 2 - magnitude : 3 - magnitude, 0));
    if (text.find('.') != std::string::npos) {
        text.erase(text.find_last_not_of('0') + 1);
        if (text.back() == '.')
            text.pop_back();
    }
    return text == "-0" ? "0" : text;
}

double digit_scale(const View& view, const Vec3& point) {
    const double largest = std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)});
    // Four digits of this reach a tenth of a pixel or so, and stop short of a double's last few.
    return std::min(largest,
                    std::max({300 * std::abs(world_per_window_unit(view, point)), 1e-11 * largest, 1e-5}));
}

} // namespace raypick::editor
