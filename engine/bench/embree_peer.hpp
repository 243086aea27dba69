// Embree, set up as someone who picks with it would.
#pragma once

#include <raypick/geometry/transform.hpp>
#include <raypick/mesh/mesh.hpp>

#if RAYPICK_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <atomic>
#include <memory>

namespace raypick::bench {

using EmbreeScene = std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)>;

enum class EmbreeBuild {
    robust,   ///< medium quality, with the robust flag
    standard, ///< Embree's default: medium quality, and a triangle test that is not watertight
    fastest,  ///< low quality, by Morton codes
    refitted, ///< a dynamic scene whose mesh is refitted when its vertices move
};

/// Only one may live at a time, because all of Embree's devices share one pool of threads.
class Embree {
public:
    Embree(const Mesh& mesh, unsigned threads);

    /// Embree reads the peer's own arrays, so no copy is timed.
    [[nodiscard]] EmbreeScene build(EmbreeBuild quality) const;
    [[nodiscard]] EmbreeScene instances_of(const EmbreeScene& scene, std::span<const Transform> transforms,
                                           EmbreeBuild quality) const;

    /// What the caller moves before `refit`.
    [[nodiscard]] std::span<Vec3f> positions() { return {positions_.data(), positions_.size() - 1}; }
    static void refit(const EmbreeScene& scene);
    static void move_instances(const EmbreeScene& scene, std::span<const glm::mat4> transforms);

    /// The distance to the nearest triangle of a scene from `build`.
    [[nodiscard]] float nearest(const EmbreeScene& scene, const Vec3f& point) const;

    /// What Embree has allocated for the scenes that now live, by its own count.
    [[nodiscard]] std::size_t allocated_bytes() const { return static_cast<std::size_t>(allocated_.load()); }

private:
    std::atomic<std::int64_t> allocated_{0};
    std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device_;
    /// With a spare vertex at the end, since Embree loads 16 bytes at a time.
    std::vector<Vec3f> positions_;
    std::span<const std::uint32_t> indices_;
};

RTCRay to_embree(const Ray& ray);

struct EmbreeHit {
    std::uint32_t triangle;
    float distance;
};

inline std::optional<EmbreeHit> embree_cast(const EmbreeScene& scene, const RTCRay& ray) {
    RTCRayHit query;
    query.ray = ray;
    query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(scene.get(), &query);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene.get(), &context, &query);
#endif
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID)
        return std::nullopt;
    return EmbreeHit{query.hit.primID, query.ray.tfar};
}

} // namespace raypick::bench
