#include "picking/snap/shadow_cache.hpp"

namespace raypick::detail {
namespace {

/// Each is tried on every box and point, so only the latest few pay their way.
constexpr std::size_t most_shadows = 16;

/// A joined shadow is joined again, so with no limit its planes could double with each occluder.
constexpr std::size_t most_planes = 24;

/// The half-spaces through the eye and those sides of a convex polygon that come within `radius` of the
/// origin. None for a polygon that is seen edge on.
std::optional<ShadowVolume> sides_of(std::span<const Vec4> polygon, const ScreenSpace& own,
                                     const ScreenSpace& wanted, double radius, double margin) {
    const auto corner = [&](std::size_t i) { return own.position(polygon[i % polygon.size()]); };
    double area = 0;
    for (std::size_t i = 0; i < polygon.size(); ++i)
        area += corner(i).x * corner(i + 1).y - corner(i).y * corner(i + 1).x;
    // In square window units. Under this, rounding would say which side is in.
    if (!(std::abs(area) > 0x1p-20))
        return std::nullopt;

    ShadowVolume sides;
    sides.reserve(polygon.size() + 1);
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec2 along = (corner(i + 1) - corner(i)) * (area < 0 ? -1.0 : 1.0);
        const Vec2 inward{-along.y, along.x};
        const double offset = glm::dot(inward, corner(i)) - margin * glm::length(inward);
        if (offset > -radius * glm::length(inward))
            sides.push_back(wanted.beyond(inward, offset));
    }
    return sides;
}

/// For two shadows that share a side: one that spans the seam, and lies within their union. None if
/// that takes too many planes.
std::optional<ShadowVolume> joined(const ShadowVolume& first, const ShadowVolume& second) {
    for (const HalfSpace& side : first) {
        // Two primitives compute a shared side from the same corners, so only rounding tells the planes
        // apart: far less than the 2^-40 allowed here, which is itself far less than any real angle between
        // sides.
        const auto is_opposite = [&](const HalfSpace& other) {
            return norm(Vec3{side + other}) <= 0x1p-40 * norm(Vec3{side}) &&
                   std::abs(side.w + other.w) <= 0x1p-40 * std::abs(side.w);
        };
        const auto seam = std::ranges::find_if(second, is_opposite);
        if (seam == second.end())
            continue;
        ShadowVolume both = first;
        for (const HalfSpace& plane : second)
            if (std::ranges::find(first, plane) == first.end())
                both.push_back(plane);
        std::erase_if(both, [&](const HalfSpace& plane) { return plane == side || plane == *seam; });
        return both.size() <= most_planes ? std::optional{std::move(both)} : std::nullopt;
    }
    return std::nullopt;
}

} // namespace

std::optional<ShadowVolume> shadow_of(const Scene& scene, const ClipVolume& volume, const Occluder& occluder,
                                      double radius, double margin) {
    const SceneHit& hit = occluder.hit;
    const Instance& instance = entry_of(scene, hit.object).parts[hit.part];
    const ProjectedShape part{volume, instance};
    if (part.is_masked() || hit.splat)
        return std::nullopt;
    const Vec3 from_eye = hit.point - volume.screen.eye;
    const Vec3 away = hit.front ? -hit.normal : hit.normal;
    const HalfSpace behind{away, -glm::dot(away, from_eye) - occluder.depth};

    // A hit names its triangle of a mesh. Of a box, plane or billboard, it is the one that has its normal and
    // holds it.
    std::vector<Vec4> polygon;
    const std::uint32_t first = hit.triangle ? hit.triangle->index : 2 * hit.billboard.value_or(0);
    const std::size_t end =
        hit.triangle || hit.billboard ? first + (hit.triangle ? 1 : 2) : part.primitives().size();
    for (std::uint32_t number = first; number < end; ++number) {
        const Primitive primitive = part.primitives()[number];
        if (primitive.is_sphere() ||
            !(glm::dot(instance.space.normal_to_world(part.primitives().normal(primitive, {})), hit.normal) >
              1 - 0x1p-40))
            continue;
        part.clip_primitive(primitive, radius, polygon);
        auto shadow = sides_of(polygon, part.screen(), volume.screen, radius, margin);
        if (shadow && contains_point(*shadow, Vec4{from_eye, 1})) {
            shadow->push_back(behind);
            return shadow;
        }
    }
    return std::nullopt;
}

void cache_shadow(std::vector<ShadowVolume>& cache, const Scene& scene, const ClipVolume& volume,
                  const Occluder& occluder, double radius) {
    auto shadow = shadow_of(scene, volume, occluder, radius);
    if (!shadow)
        return;
    ShadowVolume wide = *shadow;
    for (const ShadowVolume& other : cache)
        if (auto both = joined(wide, other))
            wide = std::move(*both);
    cache.insert(cache.begin(), std::move(*shadow));
    if (wide != cache.front())
        cache.insert(cache.begin(), std::move(wide));
    cache.resize(std::min(cache.size(), most_shadows));
}

} // namespace raypick::detail
