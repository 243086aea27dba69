#include "report/json.hpp"

#include "report/text.hpp"

namespace raypick::report {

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
    if (hit->splat)
        json.add("splat", *hit->splat);
    if (hit->uv)
        json.add("uv", Json::array_of(std::array{hit->uv->u, hit->uv->v}));
    if (const std::optional<std::string> joint = joint_name(scene, *hit))
        json.add("joint", *joint);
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
