#include "subject.hpp"

#include <raypick/camera/navigation.hpp>
#include <raypick/io/load.hpp>
#include <raypick/picking/cast.hpp>

#include <fmt/os.h>
#include <glm/geometric.hpp>

#include <bit>
#include <random>

namespace raypick::bench {
namespace {

Vec3 transform_point(const Transform& transform, const Vec3f& point) {
    return Vec3{transform.matrix * Vec4{Vec3{point}, 1}};
}

Mesh knot_of(double triangles) {
    // About square quads: the tube is nine times as long as it is round.
    const auto across = static_cast<std::uint32_t>(std::clamp(std::sqrt(triangles / 18), 3.0, 1e5));
    const Mesh knot = make_torus_knot(
        {static_cast<std::uint32_t>(std::clamp(std::ceil(triangles / 2 / across), 3.0, 1e9)), across},
        {Tree::skip});
    return {knot.positions(), knot.indices(), {Tree::skip}};
}

Mesh flattened(const Scene& scene) {
    std::vector<Vec3f> positions;
    std::vector<std::uint32_t> indices;
    for (const ObjectId id : scene.ids())
        for (const Part& part : scene.object(id).parts)
            if (const auto* mesh = std::get_if<Mesh>(&part.shape)) {
                for (const std::uint32_t index : mesh->indices())
                    indices.push_back(static_cast<std::uint32_t>(positions.size()) + index);
                const Transform to_world = scene.object(id).transform * part.transform;
                for (const Vec3f& position : mesh->posed_positions())
                    positions.emplace_back(transform_point(to_world, position));
            }
    if (indices.empty())
        throw Error{"the model has no triangles"};
    return {std::move(positions), std::move(indices), {Tree::skip}};
}

/// In a closed mesh each edge is run once each way, so hashes of the directed edges cancel.
bool is_closed(const Mesh& mesh) {
    const auto hash = [](const Vec3f& from, const Vec3f& to) {
        std::uint64_t sum = 0;
        for (const float number : {from.x, from.y, from.z, to.x, to.y, to.z})
            sum = std::rotl((sum ^ std::bit_cast<std::uint32_t>(number + 0.0F)) * 0x9E3779B97F4A7C15, 29);
        return sum;
    };
    std::uint64_t balance = 0;
    for (std::size_t i = 0; i < mesh.indices().size(); ++i) {
        const Vec3f& from = mesh.positions()[mesh.indices()[i]];
        const Vec3f& to = mesh.positions()[mesh.indices()[i % 3 == 2 ? i - 2 : i + 1]];
        balance += hash(from, to) - hash(to, from);
    }
    return balance == 0;
}

/// The middle of the longest first chord that some camera rays make.
Vec3 inner_point(const Scene& scene) {
    Vec3 point{0, 0, 0};
    double longest = 0;
    for (const Ray& ray : camera_rays(*scene.bounds(), 1000))
        if (const auto hits = cast_all(scene, ray);
            hits.size() > 1 && hits[1].distance - hits[0].distance > longest) {
            longest = hits[1].distance - hits[0].distance;
            point = (hits[0].point + hits[1].point) / 2.0;
        }
    return point;
}

} // namespace

Subject load_subject(const std::string& name, unsigned threads) {
    const std::string kind = name.substr(0, name.find(':'));
    if (kind == "knot" || kind == "character") {
        char* end = nullptr;
        const double triangles = std::strtod(name.c_str() + name.find(':') + 1, &end);
        if (*end != '\0' || !(triangles >= 1))
            throw Error{name + ": give its triangles as a number, as in " + kind + ":1e6"};
        if (kind == "knot")
            return {name, knot_of(triangles), threads};
        const Character character = make_character(triangles);
        const Mesh& rest = character.parts[0];
        return {name, {rest.positions(), rest.indices(), {Tree::skip}}, threads, character};
    }
    const std::string file = name == "bunny" ? RAYPICK_BUNNY : name == "engine" ? RAYPICK_ENGINE_MODEL : name;
    io::LoadedScene loaded = io::load_scene(file, {.build = {Tree::skip}});
    const Scene as_loaded = loaded.scene;
    return {name, flattened(as_loaded), threads, character_in(loaded), as_loaded};
}

void save_as_obj(const Mesh& mesh, const std::filesystem::path& path) {
    if (path.extension() != ".obj")
        throw Error{"--save writes OBJ, so the file's name must end in .obj"};
    auto file = fmt::output_file(path.string());
    for (const Vec3f& position : mesh.positions())
        file.print("v {} {} {}\n", position.x, position.y, position.z);
    for (std::uint32_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        const auto [a, b, c] = mesh.corners(triangle);
        file.print("f {} {} {}\n", a + 1, b + 1, c + 1);
    }
    file.close();
}

Transform instance_transform() {
    return Transform::from_trs({0.3, -0.2, 0.1}, Rotation::about({1, 2, 3}, 5), {1.5, 1.5, 1.5});
}

std::vector<Ray> camera_rays(const Box& framed, std::size_t count) {
    constexpr std::size_t cameras = 8;
    const Viewport viewport{{1000, 1000}};
    std::mt19937_64 random{1};
    // The middle of the picture, where people click; the corners are mostly sky.
    std::uniform_real_distribution<double> position{250, 750};
    std::vector<Ray> rays;
    for (std::size_t camera = 0; camera < cameras; ++camera) {
        const Orbit turn{45.0 * static_cast<double>(camera) + 10, camera % 2 == 0 ? 25.0 : -15.0};
        const View view{frame(orbit({}, turn), viewport, framed), viewport};
        while (rays.size() < count * (camera + 1) / cameras)
            rays.push_back(ray_through(view, {position(random), position(random)}));
    }
    return rays;
}

std::vector<Ray> rays_from_inside(const Scene& scene, std::size_t count) {
    const Object& object = scene.object(scene.ids().at(0));
    const Mesh& mesh = std::get<Mesh>(object.parts.at(0).shape);
    if (!is_closed(mesh))
        return {};
    const Vec3 origin = inner_point(scene);
    std::mt19937_64 random{2};
    std::uniform_real_distribution<double> fraction{0, 1};
    std::vector<Ray> rays;
    while (rays.size() < count) {
        const auto corners = mesh.corners(static_cast<std::uint32_t>(random() % mesh.triangle_count()));
        const std::size_t side = random() % 3;
        const Vec3 from = transform_point(object.transform, mesh.positions()[corners[side]]);
        const Vec3 to = transform_point(object.transform, mesh.positions()[corners[(side + 1) % 3]]);
        rays.emplace_back(origin,
                          from + (rays.size() % 2 == 0 ? 0 : fraction(random)) * (to - from) - origin);
    }
    return rays;
}

} // namespace raypick::bench
