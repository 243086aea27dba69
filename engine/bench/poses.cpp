// Picking what is drawn: a character in a new pose, a crowd of them, and cut-out cards.
#include "character.hpp"
#include "embree_peer.hpp"
#include "measures.hpp"

#include <raypick/error.hpp>
#include <raypick/picking/cast.hpp>

#include <numeric>
#include <random>

namespace raypick::bench {
namespace {

/// The loop that a game would write, with no branch and one SIMD vector for each column.
void skin_every_vertex(const Mesh& mesh, const std::vector<glm::mat4>& matrices, std::span<Vec3f> skinned) {
    const std::span<const Vec3f> rest = mesh.positions();
    const std::size_t influences = mesh.rig()->weights.size() / rest.size();
    const std::uint32_t* joint = mesh.rig()->joints.values.data();
    const float* weight = mesh.rig()->weights.data();
    for (std::size_t vertex = 0; vertex < rest.size(); ++vertex) {
        const Vec3f p = rest[vertex];
        std::array<float, 4> sum{};
        for (std::size_t n = 0; n < influences; ++n, ++joint, ++weight) {
            const float* m = &matrices[*joint][0].x;
            for (std::size_t i = 0; i < 4; ++i)
                sum[i] += *weight * ((m[i] * p.x + m[4 + i] * p.y) + (m[8 + i] * p.z + m[12 + i]));
        }
        skinned[vertex] = {sum[0], sum[1], sum[2]};
    }
}

/// For each frame, a ray at the middle of some triangle.
std::vector<Ray> rays_at_frames(const Mesh& mesh, const Character& character) {
    std::mt19937_64 random{5};
    std::uniform_real_distribution<double> centered{-1, 1};
    const double distance = 2 * glm::distance(mesh.bounds()->min, mesh.bounds()->max);
    std::vector<Ray> rays;
    for (const std::vector<glm::mat4>& joints : character.frames) {
        const Mesh posed = mesh.with_pose({joints});
        Vec3 target{0, 0, 0};
        for (const std::uint32_t vertex :
             mesh.corners(static_cast<std::uint32_t>(random() % mesh.triangle_count())))
            target += posed.posed_position(vertex).vec() / 3.0;
        const Vec3 along = glm::normalize(Vec3{centered(random), centered(random), centered(random)});
        rays.emplace_back(target - distance * along, along);
    }
    return rays;
}

/// Each frame, both sides take the joint matrices and answer one ray.
Race race_frames(const std::vector<Mesh>& parts, const Mesh& joined, const Character& character) {
    const std::vector<Ray> rays = rays_at_frames(joined, character);
    Object object;
    for (const Mesh& part : parts)
        object.parts.push_back({part.with_tree()});
    Scene scene;
    const ObjectId id = scene.add(object);
    Embree embree{joined, 1};
    const EmbreeScene peer = embree.build(EmbreeBuild::refitted);

    std::vector<double> our_hits(rays.size());
    std::vector<double> their_hits(rays.size());
    const auto ours = [&] {
        for (std::size_t frame = 0; frame < rays.size(); ++frame) {
            scene.set_pose(id, {character.frames[frame]});
            our_hits[frame] = cast(scene, rays[frame]).value_or(SceneHit{}).distance;
        }
        return 0;
    };
    const auto theirs = [&] {
        for (std::size_t frame = 0; frame < rays.size(); ++frame) {
            skin_every_vertex(joined, character.frames[frame], embree.positions());
            Embree::refit(peer);
            their_hits[frame] = embree_cast(peer, to_embree(rays[frame])).value_or(EmbreeHit{}).distance;
        }
        return 0;
    };
    const auto frames = static_cast<double>(rays.size());
    const Race time =
        race(11, [&] { return seconds_of(ours) / frames; }, [&] { return seconds_of(theirs) / frames; });
    for (std::size_t frame = 0; frame < rays.size(); ++frame)
        if (!(std::abs(our_hits[frame] - their_hits[frame]) < 1e-3 * our_hits[frame]))
            throw Error{"a posed hit is not Embree's, so the times mean nothing"};
    return time;
}

template <typename Work>
double median_seconds_of(const Work& work) {
    std::vector<double> times(9);
    std::ranges::generate(times, [&] { return seconds_of(work); });
    return median_of(times);
}

double seconds_per_ray(const Scene& scene, const std::vector<Ray>& rays, const QueryOptions& options = {}) {
    return median_seconds_of([&] {
               return std::ranges::count_if(
                   rays, [&](const Ray& ray) { return cast(scene, ray, options).has_value(); });
           }) /
           static_cast<double>(rays.size());
}

/// 1,000 characters, a pace apart, that share one mesh. No two have the same joint matrices.
void measure_crowd(const Mesh& mesh, const Character& character, Figures& figures) {
    constexpr std::size_t count = 1000;
    const Box box = mesh.with_pose({character.frames[0]}).baked().bounds().value();
    const double pace = glm::distance(box.min, box.max) / 2;
    Scene scene;
    std::vector<std::vector<glm::mat4>> poses;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t row = i / 40;
        scene.add(mesh, Transform::from_trs(pace * Vec3{i % 40, 0, row}));
        const glm::mat4 heading{
            Transform::from_trs({0, 0, 0}, Rotation::about({0, 1, 0}, 37.3 * static_cast<double>(i))).matrix};
        for (glm::mat4& joint : poses.emplace_back(character.frames[i % character.frames.size()]))
            joint = heading * joint;
    }
    const std::vector<ObjectId> ids = scene.ids();
    std::size_t frame = 0;
    const double posing = median_seconds_of([&] {
        for (std::size_t i = 0; i < count; ++i)
            scene.set_pose(ids[i], {poses[(i + frame) % count]});
        return ++frame;
    });
    const double ray = seconds_per_ray(scene, camera_rays(*scene.bounds(), 4000));
    fmt::print("  crowd      {:9.2f} ms   to pose 1,000; then {:.1f} us a ray\n", 1e3 * posing, 1e6 * ray);
    figures["crowd_pose_ms"] = 1e3 * posing;
    figures["crowd_ray_us"] = 1e6 * ray;
}

/// Upright cards, as of grass, with a texture of blades that leaves a quarter of each.
Mesh cut_out_cards(std::uint32_t count) {
    constexpr std::uint32_t size = 256;
    auto texture = std::make_shared<AlphaTexture>(AlphaTexture{size, size, {}});
    for (std::uint32_t texel = 0; texel < size * size; ++texel)
        texture->alpha.push_back(texel % 32 * 16 < size - texel / size ? 255 : 0);
    std::mt19937_64 random{6};
    std::uniform_real_distribution<double> centered{-1, 1};
    std::vector<Vec3f> positions;
    std::vector<Vec2f> uvs;
    for (std::uint32_t card = 0; card < count; ++card) {
        const Vec3 foot{25 * centered(random), 0, 25 * centered(random)};
        const Vec3 side = 0.5 * glm::normalize(Vec3{centered(random), 0, centered(random)});
        const Vec3 up{0, 1, 0};
        for (const Vec3& corner : {foot - side, foot + side, foot + side + up, foot - side + up})
            positions.emplace_back(corner);
        uvs.insert(uvs.end(), {Vec2f{0, 0}, Vec2f{1, 0}, Vec2f{1, 1}, Vec2f{0, 1}});
    }
    std::vector<std::uint32_t> corners(positions.size());
    std::iota(corners.begin(), corners.end(), 0U);
    return Mesh::from_polygons(positions, std::move(corners), std::vector<std::uint32_t>(count, 4))
        .with_uvs(std::move(uvs))
        .with_alpha_mask({texture});
}

} // namespace

void measure_pose(const Subject& subject, Figures& figures) {
    if (!subject.character)
        return fmt::print("pose         not measured: the model has no skin; try character:1e5\n");
    const Character& character = *subject.character;
    const Mesh mesh = character.joined().with_tree();
    const Race time = race_frames({mesh}, mesh, character);
    fmt::print("pose + pick  {:9.1f} us   Embree {:9.1f} us   {:.0f} times faster, with {} joints\n",
               1e6 * time.ours, 1e6 * time.theirs, 1 / time.ratio, character.frames[0].size());
    figures["pose_and_pick_speedup"] = 1 / time.ratio;
    // A model of one part is cut into as many as the Khronos sample BrainStem has.
    const std::vector<Mesh> parts = character.parts.size() > 1 ? character.parts : character.split(59);
    const Race apart = race_frames(parts, mesh, character);
    fmt::print(
        "             {:9.1f} us   as {} parts: {:.0f} times faster, and {:.2f} of the time when joined\n",
        1e6 * apart.ours, parts.size(), 1 / apart.ratio, apart.ours / time.ours);
    figures["pose_parts_and_pick_speedup"] = 1 / apart.ratio;
    figures["pose_parts_ratio"] = apart.ours / time.ours;

    const double extra =
        static_cast<double>(mesh.tree_bytes() - Mesh{mesh.positions(), mesh.indices()}.tree_bytes()) /
        static_cast<double>(mesh.triangle_count());
    fmt::print("  memory     {:9.1f}      more bytes a triangle in the BVH\n", extra);
    figures["pose_bytes_per_triangle"] = extra;

    const Mesh posed = mesh.with_pose({character.frames[0]});
    std::array<Scene, 2> scenes;
    scenes[0].add(posed);
    scenes[1].add(posed.baked());
    const std::vector<Ray> rays = camera_rays(*scenes[1].bounds(), 8000);
    fmt::print("  ray        {:9.0f} ns   or {:.0f} ns after {:.2f} ms of baking\n",
               1e9 * seconds_per_ray(scenes[0], rays), 1e9 * seconds_per_ray(scenes[1], rays),
               1e3 * median_seconds_of([&] { return posed.baked(); }));
    measure_crowd(mesh, character, figures);
}

void measure_cut_outs(const Subject& /*subject*/, Figures& figures) {
    Scene scene;
    scene.add(cut_out_cards(50'000));
    const std::vector<Ray> rays = camera_rays(*scene.bounds(), 20'000);
    const double masked = seconds_per_ray(scene, rays);
    fmt::print("cut-outs     {:9.0f} ns   a ray through 50,000 cards; {:.0f} ns if they are solid\n",
               1e9 * masked, 1e9 * seconds_per_ray(scene, rays, {.alpha = Alpha::ignore}));
    figures["cut_out_ray_us"] = 1e6 * masked;
}

} // namespace raypick::bench
