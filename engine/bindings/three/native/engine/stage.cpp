// A short-lived scene of the few shapes that one query of `Picker` comes near. src/picker/stage.ts describes
// the exports.
#include "geometry.hpp"

#include "geometry/math.hpp"

#include <raypick/picking/cast.hpp>
#include <raypick/picking/opacity.hpp>
#include <raypick/picking/pick.hpp>
#include <raypick/picking/select.hpp>

#include <utility>

namespace raypick::three {

/// These are in the order of their namesakes in src/picker/stage.ts.
enum class Faces { front, both, asked };
enum class Search { crossings, every_crossing, nearest, snapped, all_in_reach };
enum class Kept { not_here, here, nowhere, everywhere };

/// Whether the material of the object with this tag draws a point of a triangle, which is given by its
/// barycentric weights and by its position in the mesh's space.
extern "C" [[clang::import_module("env"), clang::import_name("stage_keeps")]] Kept
stage_keeps(std::uint32_t tag, std::uint32_t triangle, double second, double third, double x, double y,
            double z, bool front);

/// Whether a clipping plane of the splats with this tag, which is not among the sections, cuts a point away.
extern "C" [[clang::import_module("env"), clang::import_name("stage_clips")]] bool
stage_clips(std::uint32_t tag, double x, double y, double z);

struct Staged {
    ObjectId object{};
    bool snaps = false;
    /// Whether it is splats for which `stage_clips` must be asked.
    bool is_clipped = false;
};

struct Stage {
    View view;
    Scene scene{};
    /// By tag.
    std::vector<Staged> objects{};
    std::vector<double> answer{};
};

namespace {

/// A list that starts with its length.
std::span<const double> list_at(const double* numbers) {
    return {numbers + 1, static_cast<std::size_t>(numbers[0])};
}

/// The eye, or the direction toward an orthographic viewer.
Vec4 viewer_in(const View& view) {
    return view.is_orthographic() ? Vec4{-ray_through(view, {}).direction, 0} : Vec4{view.eye(), 1};
}

Mesh with_asked_mask(const Mesh& mesh, std::uint32_t tag, const Vec4& viewer) {
    // A selection asks about each pixel of a triangle in turn, and one answer often holds for them all.
    const auto keeps = [=, last = 0U, kept = Kept::here](std::uint32_t triangle,
                                                         const std::array<double, 3>& weights) mutable {
        if (std::exchange(last, triangle) == triangle && kept >= Kept::nowhere)
            return kept == Kept::everywhere;
        const std::array<std::uint32_t, 3> corners = mesh.corners(triangle);
        const Vec3 a = mesh.posed_position(corners[0]).vec();
        const Vec3 to_b = mesh.posed_position(corners[1]).vec() - a;
        const Vec3 to_c = mesh.posed_position(corners[2]).vec() - a;
        const Vec3 point = a + weights[1] * to_b + weights[2] * to_c;
        const bool front = glm::dot(glm::cross(to_b, to_c), Vec3{viewer} - viewer.w * a) >= 0;
        kept = stage_keeps(tag, triangle, weights[1], weights[2], point.x, point.y, point.z, front);
        return kept == Kept::here || kept == Kept::everywhere;
    };
    return mesh.with_alpha_mask({.keeps = keeps});
}

void append(std::vector<double>& answer, std::initializer_list<double> numbers) {
    for (const double number : numbers)
        answer.push_back(number);
}

void append(std::vector<double>& answer, const SceneHit& hit) {
    const TriangleHit triangle = hit.triangle.value_or(TriangleHit{});
    const Segment edge = hit.edge.value_or(Segment{});
    append(answer, {static_cast<double>(hit.tag), static_cast<double>(hit.splat.value_or(triangle.index)),
                    triangle.barycentric[1], triangle.barycentric[2], hit.front ? 1.0 : 0.0,
                    static_cast<double>(hit.element), hit.vertex ? static_cast<double>(*hit.vertex) : -1.0});
    for (const Vec3& vector : {hit.point, hit.normal, edge.origin, edge.end})
        append(answer, {vector.x, vector.y, vector.z});
}

QueryOptions options_for(const Stage& stage, Snap snap = Snap::off, double radius = 0) {
    QueryOptions options{.cull = Cull::material, .radius = radius, .snap = snap};
    const auto refuses_some = [snap](const Staged& object) {
        return object.is_clipped || (snap == Snap::on && !object.snaps);
    };
    // A predicate turns off the engine's culling of hidden vertices, so there is one only where it is needed.
    if (std::ranges::any_of(stage.objects, refuses_some))
        options.accept = [&stage, snap](const SceneHit& hit) {
            const auto tag = static_cast<std::uint32_t>(hit.tag);
            const Staged& object = stage.objects[tag];
            return (snap == Snap::off || hit.element == Element::face || object.snaps) &&
                   !(object.is_clipped && stage_clips(tag, hit.point.x, hit.point.y, hit.point.z));
        };
    return options;
}

std::vector<SceneHit> hits_of(const Stage& stage, Search search, WindowPoint cursor, double radius) {
    const QueryOptions options = options_for(stage, search == Search::snapped ? Snap::on : Snap::off, radius);
    if (search == Search::all_in_reach)
        return pick_all(stage.scene, stage.view, cursor, options);
    Ray ray = ray_through(stage.view, cursor);
    if (search == Search::crossings)
        return cast_all(stage.scene, ray, options);
    if (search == Search::every_crossing) {
        // It starts level with the eye, if that is before the near plane.
        ray.origin -= std::max(0.0, glm::dot(ray.origin - stage.view.eye(), ray.direction)) * ray.direction;
        ray.length = Ray::endless;
        return cast_all(stage.scene, ray, {.alpha = Alpha::ignore});
    }
    const std::optional<SceneHit> hit = pick(stage.scene, stage.view, cursor, options);
    return hit ? std::vector{*hit} : std::vector<SceneHit>{};
}

/// Gives the answer, as a list that starts with its length.
const double* finish_answer(Stage& stage) {
    stage.answer[0] = static_cast<double>(stage.answer.size() - 1);
    return stage.answer.data();
}

} // namespace

RAYPICK_EXPORT Stage* stage_new(const double* matrices, Clip clip, Depth depth, double width, double height,
                                double scale) try {
    const Camera camera = Camera::from_matrices(Transform::from_array(matrices + 1),
                                                Transform::from_array(matrices + 17), {clip, depth});
    return new Stage{{camera, {.size = {width, height}, .scale = scale}}};
} catch (const std::exception&) {
    return nullptr;
}

RAYPICK_EXPORT void stage_free(Stage* stage) {
    delete stage;
}

RAYPICK_EXPORT bool stage_add(Stage* stage, const Geometry* geometry, const double* matrix, Role role,
                              Faces faces, bool snaps) try {
    const auto tag = static_cast<std::uint32_t>(stage->objects.size());
    const bool is_clipped = faces == Faces::asked && std::holds_alternative<Splats>(geometry->shape());
    Staged& staged = stage->objects.emplace_back(Staged{.snaps = snaps, .is_clipped = is_clipped});
    Object object{.transform = Transform::from_array(matrix + 1), .tag = tag, .role = role};
    Shape shape = geometry->shape();
    if (Mesh* mesh = std::get_if<Mesh>(&shape); mesh != nullptr && faces != Faces::front) {
        if (faces == Faces::asked)
            *mesh =
                with_asked_mask(*mesh, tag, glm::inverse(object.transform.matrix) * viewer_in(stage->view));
        *mesh = mesh->with_sides(Sides::both);
    }
    object.parts.push_back({std::move(shape)});
    staged.object = stage->scene.add(std::move(object));
    return true;
} catch (const std::exception&) {
    return false;
}

RAYPICK_EXPORT bool stage_cut(Stage* stage, const double* equations) try {
    std::vector<Plane> sections;
    for (auto left = list_at(equations); !left.empty(); left = left.subspan(4)) {
        const Vec3 normal{left[0], left[1], left[2]};
        sections.emplace_back(normal * (-left[3] / glm::dot(normal, normal)), -normal);
    }
    stage->scene.set_sections(std::move(sections));
    return true;
} catch (const std::exception&) {
    return false;
}

RAYPICK_EXPORT const double* stage_pick(Stage* stage, Search search, double x, double y, double radius) try {
    stage->answer.assign(1, 0);
    for (const SceneHit& hit : hits_of(*stage, search, {x, y}, radius))
        append(stage->answer, hit);
    return finish_answer(*stage);
} catch (const std::exception&) {
    return nullptr;
}

RAYPICK_EXPORT double stage_opacity(const Stage* stage, std::uint32_t tag, double x, double y) try {
    const std::vector<OpacityStep> steps = opacity_along(stage->scene, ray_through(stage->view, {x, y}),
                                                         stage->objects[tag].object, 0, options_for(*stage));
    return steps.empty() ? 0 : steps.back().opacity;
} catch (const std::exception&) {
    return -1;
}

RAYPICK_EXPORT const double* stage_select(Stage* stage, const double* outline, Coverage coverage, Sight sight,
                                          Level level) try {
    Region region;
    for (auto left = list_at(outline); !left.empty(); left = left.subspan(2))
        region.outline.emplace_back(left[0], left[1]);
    stage->answer.assign(1, 0);
    for (const Selected& one :
         select(stage->scene, stage->view, region, {coverage, sight, level, options_for(*stage)})) {
        const std::vector<std::uint32_t>& faces = one.parts.front().faces;
        append(stage->answer, {static_cast<double>(one.tag), static_cast<double>(faces.size())});
        for (const std::uint32_t face : faces)
            stage->answer.push_back(face);
    }
    return finish_answer(*stage);
} catch (const std::exception&) {
    return nullptr;
}

} // namespace raypick::three
