#include "editor/document/animation.hpp"

#include "editor/document/placement.hpp"

#include <raypick/overloaded.hpp>

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::editor {
namespace {

/// It is 0 for a model with no animation chosen.
double loop_duration(const OpenDocument& document, ObjectId id) {
    const auto animation = io::find_animation(*document.model(id), document.playback(id));
    return animation ? document.model(id)->animations[*animation].duration : 0;
}

/// A hit's point and normal in its shape's present pose, or none if the shape moves only as a whole.
std::optional<Plane> posed_surface(const Shape& shape, const SceneHit& hit, const Transform& to_world) {
    const auto on_mesh = [&](const Mesh& mesh) -> std::optional<Plane> {
        if (!mesh.pose() || !hit.triangle)
            return std::nullopt;
        const auto corner = [&](std::size_t i) {
            return mesh.posed_position(hit.triangle->corners[i]).vec();
        };
        const auto& weights = hit.triangle->barycentric;
        return transformed(to_world,
                           Plane{weights[0] * corner(0) + weights[1] * corner(1) + weights[2] * corner(2),
                                 glm::cross(corner(1) - corner(0), corner(2) - corner(0))});
    };
    const auto on_points = [&](const Points& points) -> std::optional<Plane> {
        if (!hit.vertex)
            return std::nullopt;
        return Plane{transformed(to_world, points.position(*hit.vertex).vec()), hit.normal};
    };
    const auto rigid = [](const OneOf<Plane, Sphere, Box, Lines, Billboards, Splats> auto&) {
        return std::optional<Plane>{};
    };
    return std::visit(Overloaded{on_mesh, on_points, rigid}, shape);
}

} // namespace

std::optional<ObjectId> player_model(const OpenDocument& document) {
    const std::vector<ObjectId>& animated = document.animated();
    if (document.chosen && std::ranges::binary_search(animated, document.chosen->object))
        return document.chosen->object;
    return animated.empty() ? std::nullopt : std::optional{animated.front()};
}

void choose_animation(OpenDocument& document, ObjectId id, std::optional<std::uint32_t> animation) {
    io::Playback playback;
    if (animation) {
        // A name outlasts a new export of the model, but it may be empty or be shared.
        const std::string& name = document.model(id)->animations[*animation].name;
        playback.animation = name;
        if (name.empty() || io::find_animation(*document.model(id), playback) != animation)
            playback.animation = *animation;
    }
    document.set_playback(id, playback);
}

void set_time(OpenDocument& document, ObjectId id, double seconds) {
    document.set_playback(id, {document.playback(id).animation, seconds});
}

bool is_playing(const OpenDocument& document) {
    return document.playing && std::ranges::any_of(document.animated(), [&](ObjectId id) {
               return loop_duration(document, id) > 0;
           });
}

void toggle_playing(OpenDocument& document) {
    document.playing = !is_playing(document);
    const auto id = player_model(document);
    if (document.playing && id && document.playback(*id) == io::Playback{})
        choose_animation(document, *id, 0);
}

void advance_animations(OpenDocument& document, double seconds) {
    for (const ObjectId id : document.animated())
        if (const double duration = loop_duration(document, id); duration > 0) {
            const double time = std::clamp(document.playback(id).time.value_or(0), 0.0, duration);
            set_time(document, id, std::fmod(time + seconds, duration));
        }
}

Transform transform_of(const Scene& scene, const SceneHit& hit) {
    const Object& object = scene.object(hit.object);
    return object.transform * object.parts[hit.part].transform;
}

SceneHit follow_surface(const Scene& scene, SceneHit hit, const Transform& before) {
    const Transform now = transform_of(scene, hit);
    std::optional<Plane> surface = posed_surface(scene.object(hit.object).parts[hit.part].shape, hit, now);
    if (!surface && now.matrix == before.matrix)
        return hit;
    if (!surface)
        surface = transformed(now * Transform{glm::inverse(before.matrix)}, Plane{hit.point, hit.normal});
    const double length = glm::length(surface->normal);
    hit.point = surface->point;
    hit.normal = length > 0 && std::isfinite(length) ? surface->normal / length : Vec3{0, 0, 0};
    hit.edge.reset();
    return hit;
}

} // namespace raypick::editor
