#include "report/json.hpp"

#include "report/characters.hpp"

#include <fmt/format.h>

#include <cmath>

namespace raypick::report {

Json::Json(bool value) : text_{value ? "true" : "false"} {}

// Adding 0 turns -0, which here is only ever an accident of arithmetic, into 0.
Json::Json(double value) : text_{std::isfinite(value) ? fmt::format("{}", value + 0.0) : "null"} {}

Json::Json(std::string_view value) : text_{"\""} {
    while (!value.empty()) {
        const Character character = take_character(value);
        if (!character.code)
            text_ += "\\ufffd";
        else if (is_control(*character.code))
            text_ += fmt::format("\\u{:04x}", static_cast<unsigned>(*character.code));
        else
            text_.append(*character.code == '"' || *character.code == '\\' ? "\\" : "")
                .append(character.bytes);
    }
    text_ += '"';
}

Json::Json(const Vec3& value) : Json{array_of(std::array{value.x, value.y, value.z})} {}

Json Json::verbatim(std::string_view text) {
    Json result;
    result.text_ = text;
    return result;
}

Json Json::null() {
    return verbatim("null");
}

Json Json::object() {
    return verbatim("{}");
}

Json Json::array() {
    return verbatim("[]");
}

void Json::append(std::string_view first, std::string_view second, std::string_view third) {
    const char closing = text_.back();
    text_.pop_back();
    text_.append(text_.size() > 1 ? ", " : "").append(first).append(second).append(third).push_back(closing);
}

Json& Json::add(std::string_view key, const Json& value) {
    append(Json{key}.text_, ": ", value.text_);
    return *this;
}

Json& Json::merge(const Json& members) {
    if (members.text_.size() > 2)
        append(std::string_view{members.text_}.substr(1, members.text_.size() - 2));
    return *this;
}

Json& Json::push(const Json& value) {
    append(value.text_);
    return *this;
}

Json hit_json(const Scene& scene, const std::optional<SceneHit>& hit) {
    Json json = Json::object();
    json.add("hit", hit.has_value());
    if (!hit)
        return json;
    const Object& object = scene.object(hit->object);
    json.add("object", object.name);
    if (object.parts.size() > 1)
        json.add("part", object.parts[hit->part].name).add("part_index", hit->part);
    json.add("distance", hit->distance).add("point", hit->point);
    if (hit->normal != Vec3(0))
        json.add("normal", hit->normal).add("front", hit->front);
    if (const auto& triangle = hit->triangle)
        json.add("face", triangle->face)
            .add("triangle", triangle->index)
            .add("corners", Json::array_of(triangle->corners))
            .add("barycentric", Json::array_of(triangle->barycentric));
    return json;
}

Json pick_json(const Scene& scene, const std::optional<SceneHit>& hit, const std::optional<Ray>& ray) {
    constexpr std::array elements{"face", "edge", "vertex"};
    Json json = hit_json(scene, hit);
    if (hit) {
        json.add("element", elements[static_cast<std::size_t>(hit->element)]);
        if (hit->vertex)
            json.add("vertex", *hit->vertex);
        if (hit->segment)
            json.add("segment", *hit->segment);
        if (hit->edge)
            json.add("edge", Json::array_of(std::array{hit->edge->origin, hit->edge->end}));
    }
    if (ray)
        json.add("ray", ray_json(*ray));
    return json;
}

Json ray_json(const Ray& ray) {
    return Json::object().add("origin", ray.origin).add("direction", ray.direction);
}

} // namespace raypick::report
