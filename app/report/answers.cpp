#include "report/answers.hpp"

#include "report/text.hpp"

#include <raypick/overloaded.hpp>

#include <fmt/format.h>

#include <map>

namespace raypick::report {
namespace {

/// A JSON reader would keep only one of two equal keys.
class UniqueKeys {
public:
    std::string operator()(const std::string& name) {
        std::string key = name;
        while (!uses_.try_emplace(key, 1).second)
            key = fmt::format("{} ({})", name, ++uses_[name]);
        return key;
    }

private:
    std::map<std::string, std::size_t> uses_;
};

Json miss_json(const Scene& scene, const Explanation& miss) {
    Json json = Json::object().add("reason", id_of(miss.reason)).add("text", miss.text);
    if (miss.by)
        json.add("by", scene.object(*miss.by).name);
    if (miss.gap)
        json.add("gap", miss.gap->length);
    if (miss.screen_gap)
        json.add("gap_px", miss.screen_gap->length);
    return json;
}

Json faces_json(const Object& object, const Selected& selected) {
    Json faces = Json::array();
    for (const SelectedPart& part : selected.parts)
        for (const std::uint32_t face : part.faces)
            faces.push(object.parts.size() > 1 ? Json::array_of(std::array{part.part, face}) : Json{face});
    return faces;
}

/// "0-4, 9, 12-13", cut short where it would fill the screen.
std::string runs_text(std::span<const std::uint32_t> numbers) {
    constexpr std::size_t longest = 60;
    std::string text;
    for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
        if (text.size() > longest)
            return text + ", and more (--json lists all)";
        while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1)
            ++last;
        text += fmt::format("{}{}", first == 0 ? "" : ", ", numbers[first]);
        if (last > first)
            text += fmt::format("-{}", numbers[last]);
    }
    return text;
}

std::string faces_text(const Shape& shape, std::span<const std::uint32_t> faces) {
    if (faces.empty())
        return {};
    const std::string_view kind =
        std::visit(Overloaded{[](const Lines&) { return "segment"; }, [](const Points&) { return "point"; },
                              [](const OneOf<Plane, Sphere, Box, Mesh> auto&) { return "face"; }},
                   shape);
    return fmt::format(": {}: {}", count(faces.size(), kind), runs_text(faces));
}

Json mistakes_json(const Mistakes& mistakes) {
    Json ids = Json::array();
    for (const Mistake mistake : mistakes.list())
        ids.push(id_of(mistake));
    return ids;
}

Json cursor_json(const std::optional<WindowPoint>& cursor) {
    return cursor ? Json::array_of(std::array{cursor->x, cursor->y}) : Json::null();
}

Json fit_json(const RayFit& fit) {
    Json json = Json::object();
    switch (fit.kind) {
    case RayFit::Kind::cursor_ignored:
        json.add("kind", "cursor_ignored");
        break;
    case RayFit::Kind::cursor_map:
        json.add("kind", "cursor_map")
            .add("scale", Json::array_of(fit.scale))
            .add("shift", Json::array_of(fit.shift));
        break;
    case RayFit::Kind::other_camera:
        json.add("kind", "other_camera").add("turn_degrees", fit.turn_degrees);
        if (fit.eye)
            json.add("eye", *fit.eye);
    }
    return json.add("text", fit.text).add("fix", fit.fix);
}

} // namespace

Json misses_json(const Scene& scene, std::span<const Explanation> misses) {
    Json json = Json::object();
    UniqueKeys key;
    for (const Explanation& miss : misses)
        json.add(key(scene.object(miss.object).name), miss_json(scene, miss));
    return json;
}

std::string miss_line(const Scene& scene, const Explanation& miss) {
    return printable(fmt::format("{}: {}", scene.object(miss.object).name, miss.text));
}

Json selection_json(const Scene& scene, std::span<const Selected> selection, Level level) {
    Json names = Json::array();
    Json faces = Json::object();
    UniqueKeys key;
    for (const Selected& selected : selection) {
        const Object& object = scene.object(selected.object);
        names.push(object.name);
        if (level == Level::faces)
            faces.add(key(object.name), faces_json(object, selected));
    }
    Json json = Json::object().add("objects", names);
    if (level == Level::faces)
        json.add("faces", faces);
    return json;
}

std::string selection_text(const Scene& scene, std::span<const Selected> selection, Level level) {
    if (selection.empty())
        return "Nothing selected\n";
    std::string text = fmt::format("Selected {}\n", count(selection.size(), "object"));
    for (const Selected& selected : selection) {
        const Object& object = scene.object(selected.object);
        if (level == Level::objects) {
            text += fmt::format("  {}\n", printable(object.name));
            continue;
        }
        for (const SelectedPart& part : selected.parts)
            text += fmt::format("  {}{}\n", name_of(scene, selected.object, part.part),
                                faces_text(object.parts[part.part].shape, part.faces));
    }
    return text;
}

Json diagnosis_json(const Diagnosis& diagnosis) {
    Json alternatives = Json::array();
    for (const Mistakes& mistakes : diagnosis.alternatives)
        alternatives.push(mistakes_json(mistakes));
    Json json = Json::object()
                    .add("correct", diagnosis.correct)
                    .add("causes", mistakes_json(diagnosis.causes))
                    .add("alternatives", alternatives)
                    .add("expected", ray_json(diagnosis.expected));
    if (diagnosis.expected_hit)
        json.add("expected_hit", *diagnosis.expected_hit);
    if (diagnosis.off_by)
        json.add("off_px", *diagnosis.off_by);
    Json lands_at = Json::array();
    for (const auto& place : diagnosis.lands_at)
        lands_at.push(cursor_json(place));
    json.add("lands_at", lands_at);
    if (diagnosis.fit)
        json.add("fit", fit_json(*diagnosis.fit));
    if (diagnosis.telling_cursor)
        json.add("telling_cursor", cursor_json(diagnosis.telling_cursor));
    return json.add("fixes", Json::array_of(diagnosis.fixes)).add("notes", Json::array_of(diagnosis.notes));
}

} // namespace raypick::report
