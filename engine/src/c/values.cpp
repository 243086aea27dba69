#include "c/values.hpp"

#include "geometry/math.hpp"

namespace raypick::c {
namespace {

// These constants are passed on as they are.
static_assert(Role{RAYPICK_ROLE_SOLID} == Role::solid && Role{RAYPICK_ROLE_OVERLAY} == Role::overlay &&
              Role{RAYPICK_ROLE_VOLUME} == Role::volume && Role{RAYPICK_ROLE_BACKDROP} == Role::backdrop);
static_assert(Element{RAYPICK_ELEMENT_EDGE} == Element::edge &&
              Element{RAYPICK_ELEMENT_VERTEX} == Element::vertex);

// Where the members of a `Departure` lie in `raypick_ray::departure`.
constexpr std::size_t normal_place = 0;
constexpr std::size_t error_place = 3;
constexpr std::size_t front_place = 6;

NumberType number_type_from(std::int32_t type, const char* name) {
    using enum NumberType;
    constexpr std::array types{float32, float64, uint8, uint16, uint32,  uint64, int8,
                               int16,   int32,   int64, unorm8, unorm16, snorm8, snorm16};
    if (type < RAYPICK_FLOAT32 || type > RAYPICK_SNORM16)
        throw BadCall{std::string{name} + ".type is " + std::to_string(type) +
                      "; use a constant such as RAYPICK_FLOAT32 or RAYPICK_UINT32"};
    return types[type - RAYPICK_FLOAT32];
}

std::int64_t number_or_none(std::optional<std::uint32_t> number) {
    return number ? std::int64_t{*number} : -1;
}

} // namespace

RawBuffer buffer_from(const raypick_buffer& buffer, std::size_t count, std::size_t width, const char* name) {
    if (count == 0)
        return {};
    if (buffer.data == nullptr)
        throw BadCall{std::string{name} + ".data is null"};
    const NumberType type = number_type_from(buffer.type, name);
    if (const std::size_t packed = width * byte_size(type); buffer.stride != 0 && buffer.stride < packed)
        throw BadCall{std::string{name} + ".stride is " + std::to_string(buffer.stride) +
                      ", but an element takes " + std::to_string(packed) + " bytes"};
    return {buffer.data, type, count, buffer.stride};
}

Positions positions_from(const raypick_buffer& buffer, std::size_t count, const char* name) {
    return Positions::from(buffer_from(buffer, checked_count(count, "the number of vertices"), 3, name));
}

Indices indices_from(const raypick_buffer& buffer, std::size_t count, const char* name, std::size_t width) {
    if (checked_count(count, "the number of indices") == 0)
        return std::vector<std::uint32_t>{};
    const RawBuffer raw = buffer_from(buffer, count, width, name);
    if (buffer.type < RAYPICK_UINT8 || buffer.type > RAYPICK_INT64)
        throw BadCall{std::string{name} + ".type is " + std::to_string(buffer.type) +
                      "; use a plain integer type such as RAYPICK_UINT32"};
    return Indices::from(raw, width);
}

std::vector<ObjectId> ids_from(const raypick_object* objects, std::size_t count, const char* name) {
    std::vector<ObjectId> ids;
    for (const raypick_object object : array_of(objects, checked_count(count, "the number of objects"), name))
        ids.push_back(ObjectId{object});
    return ids;
}

unsigned threads_from(std::size_t threads) {
    constexpr std::size_t max_threads = 1024;
    return static_cast<unsigned>(std::clamp<std::size_t>(threads, 1, max_threads));
}

Vec3 vector_from(const double* xyz, const char* name) {
    const Vec3 vector{required(xyz, name), xyz[1], xyz[2]};
    if (!detail::is_finite(vector))
        throw Error{std::string{name} + " must be finite"};
    return vector;
}

WindowPoint cursor_from(double x, double y) {
    if (!detail::is_finite(x) || !detail::is_finite(y))
        throw Error{"a position in the window must be finite"};
    return {x, y};
}

double radius_from(double radius) {
    if (!detail::is_finite(radius) || radius < 0)
        throw Error{"a radius must be finite and not negative"};
    return radius;
}

double reach_from(double within) {
    if (!(within >= 0))
        throw Error{"within must be 0 or more"};
    return std::min(within, Ray::endless);
}

bool is_unset(std::span<const double> matrix) {
    return std::ranges::all_of(matrix, [](double number) { return number == 0; });
}

const Mesh& mesh_of(const Shape& shape) {
    if (const auto* mesh = std::get_if<Mesh>(&shape))
        return *mesh;
    throw Error{"the shape is not a mesh"};
}

View view_from(const raypick_view* given) {
    constexpr std::array clips{Clip::opengl, Clip::direct3d, Clip::vulkan};
    const raypick_view view = input(given, "view");
    const Convention convention{constant(clips, view.clip, "view->clip", "RAYPICK_CLIP"),
                                view.reversed_depth != 0 ? Depth::reversed : Depth::standard};
    return {Camera::from_matrices(Transform::from_array(std::data(view.view)),
                                  Transform::from_array(std::data(view.projection)), convention),
            {{view.width, view.height}, {view.x, view.y}, view.scale == 0 ? 1 : view.scale}};
}

Ray ray_from(const raypick_ray* given) {
    const raypick_ray ray = input(given, "ray");
    if (!(ray.length >= 0 && ray.near_distance >= 0))
        throw Error{"a ray's length and near distance must be 0 or more"};
    Ray result{vector_from(ray.origin, "a ray's origin"), vector_from(ray.direction, "a ray's direction"),
               ray.length == 0 ? Ray::endless : std::min(ray.length, Ray::endless)};
    result.near_distance = ray.near_distance;
    if (ray.departed != 0)
        result.departure =
            Departure{ObjectId{ray.departed}, vector_from(&ray.departure[normal_place], "departure"),
                      ray.departure[front_place] != 0, vector_from(&ray.departure[error_place], "departure")};
    return result;
}

SceneHit hit_from(const raypick_hit* given) {
    const raypick_hit hit = input(given, "hit");
    if (hit.object == 0)
        throw Error{"the hit is a miss"};
    SceneHit result;
    result.object = ObjectId{hit.object};
    result.part = hit.part;
    result.distance = hit.distance;
    result.point = vector_from(hit.point, "a hit's point");
    result.normal = vector_from(hit.normal, "a hit's normal");
    result.front = hit.front != 0;
    if (hit.face >= 0)
        result.triangle = TriangleHit{static_cast<std::uint32_t>(hit.face), hit.triangle,
                                      std::to_array(hit.corners), std::to_array(hit.barycentric)};
    return result;
}

Options::Options(const raypick_options* given) {
    if (given == nullptr)
        return;
    const raypick_options options = input(given, "options");
    if (options.cull_by_material != 0)
        cull = Cull::material;
    if (options.cull_back != 0)
        cull = Cull::back;
    layers.bits = ~options.excluded_layers;
    radius = radius_from(options.radius);
    snap = options.snap != 0 ? Snap::on : Snap::off;
    alpha = options.ignore_alpha != 0 ? Alpha::ignore : Alpha::honor;
    if (options.excluded_roles >> (RAYPICK_ROLE_BACKDROP + 1) != 0)
        throw BadCall{"options->excluded_roles has a bit for which there is no RAYPICK_ROLE constant"};
    roles.bits = static_cast<std::uint8_t>(~options.excluded_roles);
    excluded = ids_from(options.excluded, options.excluded_count, "options->excluded");
    if (options.view != nullptr)
        view = &own_view_.emplace(view_from(options.view));
}

void write_vector(const Vec3& vector, double* xyz) {
    for (int axis = 0; axis < 3; ++axis)
        xyz[axis] = vector[axis];
}

raypick_ray ray_to_c(const Ray& ray) {
    raypick_ray result{.length = ray.length < Ray::endless ? ray.length : 0,
                       .near_distance = ray.near_distance};
    write_vector(ray.origin, result.origin);
    write_vector(ray.direction, result.direction);
    if (ray.departure) {
        result.departed = to_c(ray.departure->object);
        write_vector(ray.departure->normal, &result.departure[normal_place]);
        write_vector(ray.departure->error, &result.departure[error_place]);
        result.departure[front_place] = ray.departure->front ? 1 : 0;
    }
    return result;
}

raypick_hit hit_to_c(const std::optional<SceneHit>& hit) {
    raypick_hit result{.joint = -1, .face = -1, .vertex = -1, .segment = -1, .billboard = -1, .splat = -1};
    if (!hit)
        return result;
    result.object = to_c(hit->object);
    result.tag = hit->tag;
    result.part = hit->part;
    result.distance = hit->distance;
    write_vector(hit->point, result.point);
    write_vector(hit->normal, result.normal);
    result.front = hit->front ? 1 : 0;
    if (hit->triangle) {
        result.face = hit->triangle->face;
        result.triangle = hit->triangle->index;
        std::ranges::copy(hit->triangle->corners, result.corners);
        std::ranges::copy(hit->triangle->barycentric, result.barycentric);
    }
    result.uv[0] = hit->uv.value_or(Uv{}).u;
    result.uv[1] = hit->uv.value_or(Uv{}).v;
    result.joint = static_cast<std::int32_t>(number_or_none(hit->joint));
    result.element = static_cast<std::int32_t>(hit->element);
    result.vertex = number_or_none(hit->vertex);
    result.segment = number_or_none(hit->segment);
    result.billboard = number_or_none(hit->billboard);
    result.splat = number_or_none(hit->splat);
    if (hit->edge) {
        write_vector(hit->edge->origin, result.edge_start);
        write_vector(hit->edge->end, result.edge_end);
    }
    return result;
}

} // namespace raypick::c
