// The picking settings in a link. Only those that differ from their defaults are written.

#include "link/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace raypick::editor {
namespace {

/// An enum's names are in the order of its values, and must never change.
using EnumNames = std::vector<std::string_view>;

/// Calls `visit` with each setting's key and value, and with an enum's names.
template <typename Settings, typename Visit>
void for_each_setting(Settings& settings, const Visit& visit) {
    visit("radius", settings.query.radius);
    visit("snap", settings.query.snap);
    visit("cull_back", settings.query.cull_back);
    visit("layers", settings.query.layers);
    visit("id_display", settings.id_display, EnumNames{"off", "parts", "faces", "differ"});
    visit("level", settings.level, EnumNames{"objects", "parts", "faces"});
    visit("coverage", settings.coverage, EnumNames{"touching", "inside"});
    visit("sight", settings.sight, EnumNames{"through", "visible"});
    visit("show_boxes", settings.show_boxes);
    visit("wireframe", settings.wireframe);
}

struct SettingWriter {
    LinkJson& json;

    void operator()(const char* key, const auto& value) const { json[key] = value; }
    void operator()(const char* key, const auto& value, const EnumNames& names) const {
        json[key] = names.at(static_cast<std::size_t>(value));
    }
};

struct SettingReader {
    const LinkJson& json;

    void operator()(const char* key, bool& value) const { value = json.at(key).get<bool>(); }
    void operator()(const char* key, double& radius) const {
        radius = read_number(json.at(key), key, 0, largest_pick_radius);
    }
    void operator()(const char* key, std::uint32_t& bits) const {
        bits = static_cast<std::uint32_t>(
            read_number(json.at(key), key, 0, std::numeric_limits<std::uint32_t>::max()));
    }
    template <typename Enum>
    void operator()(const char* key, Enum& value, const EnumNames& names) const {
        const auto found = std::ranges::find(names, json.at(key).get<std::string>());
        if (found == names.end())
            throw Error{fmt::format("its {} is none that this version has", key)};
        value = static_cast<Enum>(found - names.begin());
    }
};

LinkJson settings_json(const PickSettings& settings) {
    LinkJson json;
    for_each_setting(settings, SettingWriter{json});
    return json;
}

} // namespace

void write_settings(const PickSettings& settings, LinkJson& link) {
    if (settings.method == Method::gpu)
        link["gpu"] = true;
    const LinkJson defaults = settings_json({});
    const LinkJson given = settings_json(settings);
    for (const auto& [key, value] : given.items())
        if (value != defaults[key])
            link["settings"][key] = value;
}

PickSettings read_settings(const LinkJson& link) {
    PickSettings settings;
    LinkJson given = settings_json(settings);
    given.update(link.value("settings", LinkJson::object()));
    for_each_setting(settings, SettingReader{given});
    settings.method = link.value("gpu", false) ? Method::gpu : Method::ray;
    return settings;
}

} // namespace raypick::editor
