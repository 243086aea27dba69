#include "embree_peer.hpp"
#include "measures.hpp"

#include <raypick/error.hpp>
#include <raypick/picking/cast.hpp>

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/intersect.hpp>

#include <random>

namespace raypick::bench {
namespace {

constexpr std::size_t timed_rays = 100'000;
constexpr std::size_t leak_rays = 1'000'000;

/// One of Embree's two ways to test a triangle.
struct EmbreeMode {
    EmbreeBuild build;
    const char* name;
    /// Goes into the mode's JSON keys.
    const char* key;
};

constexpr EmbreeMode embree_modes[] = {{EmbreeBuild::robust, "robust", ""},
                                       {EmbreeBuild::standard, "default", "default_"}};

bool agree(const std::optional<SceneHit>& ours, const std::optional<EmbreeHit>& theirs) {
    if (!ours || !theirs)
        return !ours && !theirs;
    // Coincident triangles are a tie, which Embree settles by its order of traversal.
    return ours->triangle->index == theirs->triangle ||
           std::abs(ours->distance - theirs->distance) < 1e-5 * ours->distance;
}

/// Each `Ray` is made as it is cast, as Embree's is, so that both sides read about as many bytes for it.
double seconds_per_cast(const Scene& scene, const std::vector<Ray>& rays) {
    using Numbers = std::tuple<Vec3, Vec3, double>;
    std::vector<Numbers> packed(rays.size());
    std::ranges::transform(rays, packed.begin(),
                           [](const Ray& ray) { return Numbers{ray.origin, ray.direction, ray.length}; });
    const QueryOptions options;
    const auto hits = [&](const Numbers& ray) {
        return cast(scene, std::make_from_tuple<Ray>(ray), options).has_value();
    };
    return seconds_of([&] { return std::ranges::count_if(packed, hits); }) / static_cast<double>(rays.size());
}

Race race_rays(const Scene& scene, const EmbreeScene& peer, const std::vector<Ray>& rays, int rounds) {
    std::vector<RTCRay> their_rays(rays.size());
    std::ranges::transform(rays, their_rays.begin(), to_embree);
    const auto theirs = [&] {
        return std::ranges::count_if(their_rays,
                                     [&](const RTCRay& ray) { return embree_cast(peer, ray).has_value(); });
    };
    const auto count = static_cast<double>(rays.size());
    return race(
        rounds, [&] { return seconds_per_cast(scene, rays); }, [&] { return seconds_of(theirs) / count; });
}

/// Embree rounds the ray to float, so a few rays at a silhouette may fall on its other side.
std::size_t check_answers(const Scene& scene, const EmbreeScene& peer, const std::vector<Ray>& rays) {
    std::size_t hits = 0;
    std::size_t disagreements = 0;
    for (const Ray& ray : rays) {
        const std::optional<SceneHit> hit = cast(scene, ray);
        hits += hit ? 1 : 0;
        disagreements += agree(hit, embree_cast(peer, to_embree(ray))) ? 0 : 1;
    }
    fmt::print("             {} rays, {} hit, {} answered differently\n", rays.size(), hits, disagreements);
    if (disagreements > rays.size() / 1000)
        throw Error{"the answers are wrong, so the times mean nothing"};
    return disagreements;
}

void print_race(const char* row, const Race& time, const EmbreeMode& mode) {
    fmt::print("{:12} {:9.0f} ns   Embree {:9.0f} ns   ratio {:.2f}   {} mode\n", row, 1e9 * time.ours,
               1e9 * time.theirs, time.ratio, mode.name);
}

/// Rays that hit nothing, or null if there are no rays.
template <typename Cast>
Figures count_leaks(const std::vector<Ray>& rays, const Cast& hit_of) {
    return rays.empty() ? Figures()
                        : Figures(std::ranges::count_if(rays, [&](const Ray& ray) { return !hit_of(ray); }));
}

/// Each is turned and scaled at random. Their bounding spheres fill about an eighth of a cube.
std::vector<Transform> scattered(const Box& box, std::size_t count) {
    std::mt19937_64 random{4};
    std::uniform_real_distribution<double> centered{-1, 1};
    const auto any = [&] { return Vec3{centered(random), centered(random), centered(random)}; };
    const double spread = 0.8 * glm::distance(box.min, box.max) * std::cbrt(static_cast<double>(count));
    std::vector<Transform> transforms;
    while (transforms.size() < count) {
        const Vec3 place = spread * any();
        const Vec3 axis = any();
        const Rotation turn = Rotation::about(axis, 180 * centered(random));
        transforms.push_back(Transform::from_trs(place, turn, Vec3{1 + centered(random) / 4}) *
                             Transform::from_trs(-(box.min + box.max) / 2.0));
    }
    return transforms;
}

Scene scene_of(const Mesh& mesh, const std::vector<Transform>& transforms) {
    Scene scene;
    for (const Transform& transform : transforms)
        scene.add(mesh, transform);
    return scene;
}

/// The same instances, after a million jumps to each other's places and the jumps back.
Scene after_many_edits(Scene scene, const std::vector<Transform>& transforms) {
    std::mt19937_64 random{5};
    const std::vector<ObjectId> ids = scene.ids();
    for (int edit = 0; edit < 500'000; ++edit) {
        const std::size_t moved = random() % ids.size();
        scene.set_transform(ids[moved], transforms[random() % ids.size()]);
        scene.set_transform(ids[moved], transforms[moved]);
    }
    return scene;
}

/// The same instances, added in turn with a copy of them that is `apart` away.
Scene with_remote_copy(const Mesh& mesh, const std::vector<Transform>& transforms, double apart) {
    Scene scene;
    for (const Transform& transform : transforms) {
        scene.add(mesh, Transform::from_trs(apart * Vec3{0.6, 0, 0.8}) * transform);
        scene.add(mesh, transform);
    }
    return scene;
}

double seconds_per_glm_loop(const Mesh& mesh) {
    const std::span<const Vec3f> positions = mesh.positions();
    const std::span<const std::uint32_t> indices = mesh.indices();
    std::vector<double> times;
    for (const Ray& ray : camera_rays(*mesh.bounds(), 8))
        times.push_back(seconds_of([&] {
            const glm::vec3 origin{ray.origin};
            const glm::vec3 direction{ray.direction};
            volatile float nearest = std::numeric_limits<float>::max(); // so that the loop is not dropped
            glm::vec2 weights;
            float distance = 0;
            for (std::size_t i = 0; i < indices.size(); i += 3)
                if (glm::intersectRayTriangle(origin, direction, positions[indices[i]],
                                              positions[indices[i + 1]], positions[indices[i + 2]], weights,
                                              distance) &&
                    distance < nearest)
                    nearest = distance;
            return nearest;
        }));
    return median_of(times);
}

} // namespace

void measure_rays(const Subject& subject, Figures& figures) {
    const Mesh mesh = subject.mesh.with_tree({.threads = subject.threads});
    const Transform placed = instance_transform();
    Scene scene;
    scene.add(mesh, placed);
    const std::vector<Ray> rays = camera_rays(*scene.bounds(), timed_rays);
    const std::vector<Ray> from_inside = rays_from_inside(scene, leak_rays);
    const Figures leaks = count_leaks(from_inside, [&](const Ray& ray) { return cast(scene, ray); });
    figures["leaks"] = leaks;
    if (!from_inside.empty() && leaks != 0)
        throw Error{"rays slip through the mesh, so the times mean nothing"};

    // Both sides need the vertices and indices for as long as they answer rays.
    const auto triangles = static_cast<double>(mesh.triangle_count());
    const auto buffers = static_cast<double>(mesh.positions().size_bytes() + mesh.indices().size_bytes());
    const double tree_bytes = static_cast<double>(mesh.tree_bytes()) / triangles;
    figures["bytes_per_triangle"] = tree_bytes;
    figures["all_bytes_per_triangle"] = tree_bytes + buffers / triangles;

    for (const EmbreeMode& mode : embree_modes) {
        const Embree embree{mesh, subject.threads};
        const EmbreeScene peer = embree.instances_of(embree.build(mode.build), {&placed, 1}, mode.build);
        const Race time = race_rays(scene, peer, rays, 21);
        print_race("ray", time, mode);
        figures[fmt::format("{}ray_ratio", mode.key)] = time.ratio;
        if (mode.build == EmbreeBuild::robust) {
            figures["disagreements"] = check_answers(scene, peer, rays);
            const double speedup = seconds_per_glm_loop(mesh) / time.ours;
            fmt::print("             {:.0f} times faster than a loop over glm::intersectRayTriangle\n",
                       speedup);
            figures["loop_speedup"] = speedup;
        }

        const Figures their_leaks =
            count_leaks(from_inside, [&](const Ray& ray) { return embree_cast(peer, to_embree(ray)); });
        if (from_inside.empty())
            fmt::print("  leaks      not counted: the mesh is not closed\n");
        else
            fmt::print("  leaks      {:>9}      Embree {:>9}      of {} rays at edges and vertices\n",
                       leaks.dump(), their_leaks.dump(), from_inside.size());
        figures[fmt::format("embree_{}leaks", mode.key)] = their_leaks;

        const double their_bytes = (static_cast<double>(embree.allocated_bytes()) + buffers) / triangles;
        fmt::print(
            "  memory     {:9.1f}      Embree {:9.1f}      bytes a triangle, of which {:.1f} are the mesh\n",
            tree_bytes + buffers / triangles, their_bytes, buffers / triangles);
        figures[fmt::format("embree_{}bytes_per_triangle", mode.key)] = their_bytes;
    }
}

/// Rays into 10,000 instances of the subject, where the top-level BVH does much of the work.
void measure_instances(const Subject& subject, Figures& figures) {
    const Mesh mesh = subject.mesh.with_tree({.threads = subject.threads});
    const std::vector<Transform> transforms = scattered(*mesh.bounds(), 10'000);
    const Scene scene = scene_of(mesh, transforms);
    const std::vector<Ray> rays = camera_rays(*scene.bounds(), timed_rays / 5);
    const Embree embree{mesh, subject.threads};
    for (const EmbreeMode& mode : embree_modes) {
        const EmbreeScene peer = embree.instances_of(embree.build(mode.build), transforms, mode.build);
        const Race time = race_rays(scene, peer, rays, 11);
        print_race("instances", time, mode);
        figures[fmt::format("{}instances_ratio", mode.key)] = time.ratio;
        if (mode.build == EmbreeBuild::robust)
            check_answers(scene, peer, rays);
    }

    const auto compare = [&](const char* key, const char* how, const Scene& other) {
        const Race time = race(
            11, [&] { return seconds_per_cast(other, rays); }, [&] { return seconds_per_cast(scene, rays); });
        fmt::print("             {:.2f} times as long {}\n", time.ratio, how);
        figures[key] = time.ratio;
    };
    std::vector<Transform> sorted = transforms;
    std::ranges::sort(sorted, {}, [](const Transform& transform) { return transform.matrix[3].x; });
    compare("sorted_slowdown", "when added in sorted order", scene_of(mesh, sorted));
    compare("edited_slowdown", "after a million edits", after_many_edits(scene, transforms));
    compare("clusters_slowdown", "with a second cluster a million of the model's sizes away",
            with_remote_copy(mesh, transforms, 1e6 * glm::distance(mesh.bounds()->min, mesh.bounds()->max)));
}

} // namespace raypick::bench
