#include "embree_peer.hpp"

#include <raypick/error.hpp>

#include <glm/geometric.hpp>
#include <hwy/targets.h>

#include <string>

namespace raypick::bench {
namespace {

EmbreeScene scene_of(RTCDevice device, std::span<const RTCGeometry> geometries, EmbreeBuild mode) {
    EmbreeScene scene{rtcNewScene(device), rtcReleaseScene};
    const RTCBuildQuality quality = mode == EmbreeBuild::fastest || mode == EmbreeBuild::refitted
                                        ? RTC_BUILD_QUALITY_LOW
                                        : RTC_BUILD_QUALITY_MEDIUM;
    if (mode != EmbreeBuild::standard)
        rtcSetSceneFlags(scene.get(),
                         mode == EmbreeBuild::robust ? RTC_SCENE_FLAG_ROBUST : RTC_SCENE_FLAG_DYNAMIC);
    rtcSetSceneBuildQuality(scene.get(), quality);
    for (RTCGeometry geometry : geometries) {
        rtcSetGeometryBuildQuality(geometry,
                                   mode == EmbreeBuild::refitted ? RTC_BUILD_QUALITY_REFIT : quality);
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene.get(), geometry);
        rtcReleaseGeometry(geometry);
    }
    rtcCommitScene(scene.get());
    if (const RTCError error = rtcGetDeviceError(device); error != RTC_ERROR_NONE)
        throw Error{"Embree failed with error " + std::to_string(error)};
    return scene;
}

/// Without the frequency level, Embree gives some CPUs a 4-wide BVH. It has AVX-512 when our kernel does.
std::string device_settings(unsigned threads) {
    const bool has_avx512 = (hwy::SupportedTargets() & HWY_AVX3) != 0;
    return "frequency_level=simd256,threads=" + std::to_string(threads) + (has_avx512 ? "" : ",max_isa=avx2");
}

/// By the corner, edge or face in whose Voronoi region the point lies (Ericson, "Real-Time Collision
/// Detection", 2005, section 5.1.5), which is the method of Embree's own tutorial.
Vec3f closest_on_triangle(const Vec3f& point, const Vec3f& a, const Vec3f& b, const Vec3f& c) {
    const Vec3f ab = b - a;
    const Vec3f ac = c - a;
    const auto along_sides = [&](const Vec3f& corner) {
        return glm::vec2{glm::dot(ab, point - corner), glm::dot(ac, point - corner)};
    };
    const glm::vec2 from_a = along_sides(a);
    if (from_a.x <= 0 && from_a.y <= 0)
        return a;
    const glm::vec2 from_b = along_sides(b);
    if (from_b.x >= 0 && from_b.y <= from_b.x)
        return b;
    const glm::vec2 from_c = along_sides(c);
    if (from_c.y >= 0 && from_c.x <= from_c.y)
        return c;
    const float weight_c = from_a.x * from_b.y - from_b.x * from_a.y;
    if (weight_c <= 0 && from_a.x >= 0 && from_b.x <= 0)
        return a + ab * (from_a.x / (from_a.x - from_b.x));
    const float weight_b = from_c.x * from_a.y - from_a.x * from_c.y;
    if (weight_b <= 0 && from_a.y >= 0 && from_c.y <= 0)
        return a + ac * (from_a.y / (from_a.y - from_c.y));
    const float weight_a = from_b.x * from_c.y - from_c.x * from_b.y;
    const float past_b = from_b.y - from_b.x;
    const float before_c = from_c.x - from_c.y;
    if (weight_a <= 0 && past_b >= 0 && before_c >= 0)
        return b + (c - b) * (past_b / (past_b + before_c));
    return a + (ab * weight_b + ac * weight_c) * (1 / (weight_a + weight_b + weight_c));
}

} // namespace

Embree::Embree(const Mesh& mesh, unsigned threads)
    : device_{rtcNewDevice(device_settings(threads).c_str()), rtcReleaseDevice},
      positions_{mesh.positions().begin(), mesh.positions().end()}, indices_{mesh.indices()} {
    if (!device_)
        throw Error{"Embree does not run on this CPU"};
    positions_.emplace_back(0, 0, 0);
    const auto count = [](void* total, auto bytes, bool /*after*/) {
        *static_cast<std::atomic<std::int64_t>*>(total) += bytes;
        return true;
    };
    rtcSetDeviceMemoryMonitorFunction(device_.get(), count, &allocated_);
}

EmbreeScene Embree::build(EmbreeBuild quality) const {
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, positions_.data(), 0,
                               sizeof(Vec3f), positions_.size() - 1);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, indices_.data(), 0,
                               3 * sizeof(std::uint32_t), indices_.size() / 3);
    return scene_of(device_.get(), {&geometry, 1}, quality);
}

EmbreeScene Embree::instances_of(const EmbreeScene& scene, std::span<const Transform> transforms,
                                 EmbreeBuild quality) const {
    std::vector<RTCGeometry> instances;
    for (const Transform& transform : transforms) {
        instances.push_back(rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE));
        rtcSetGeometryInstancedScene(instances.back(), scene.get());
        const glm::mat4 matrix{transform.matrix};
        rtcSetGeometryTransform(instances.back(), 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, &matrix[0].x);
    }
    return scene_of(device_.get(), instances, quality);
}

void Embree::refit(const EmbreeScene& scene) {
    RTCGeometry geometry = rtcGetGeometry(scene.get(), 0);
    rtcUpdateGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0);
    rtcCommitGeometry(geometry);
    rtcCommitScene(scene.get());
}

void Embree::move_instances(const EmbreeScene& scene, std::span<const glm::mat4> transforms) {
    for (unsigned number = 0; number < transforms.size(); ++number) {
        RTCGeometry instance = rtcGetGeometry(scene.get(), number);
        rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, &transforms[number][0].x);
        rtcCommitGeometry(instance);
    }
    rtcCommitScene(scene.get());
}

float Embree::nearest(const EmbreeScene& scene, const Vec3f& point) const {
    const auto shrink = [](RTCPointQueryFunctionArguments* given) {
        const Embree& peer = *static_cast<const Embree*>(given->userPtr);
        const auto corner = [&](std::size_t n) {
            return peer.positions_[peer.indices_[std::size_t{3} * given->primID + n]];
        };
        RTCPointQuery& ball = *given->query;
        const Vec3f center{ball.x, ball.y, ball.z};
        const float distance =
            glm::distance(center, closest_on_triangle(center, corner(0), corner(1), corner(2)));
        if (!(distance < ball.radius))
            return false;
        ball.radius = distance;
        return true;
    };
    RTCPointQuery query{point.x, point.y, point.z, 0, std::numeric_limits<float>::infinity()};
    RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    rtcPointQuery(scene.get(), &query, &context, shrink, const_cast<Embree*>(this));
    return query.radius;
}

RTCRay to_embree(const Ray& ray) {
    const glm::vec3 origin{ray.origin};
    const glm::vec3 direction{glm::normalize(ray.direction)};
    return {origin.x,    origin.y,    origin.z,
            0,           direction.x, direction.y,
            direction.z, 0,           static_cast<float>(std::min(ray.length, 1e30)),
            ~0U,         0,           0};
}

} // namespace raypick::bench
