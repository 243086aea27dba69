#include "picking/occlusion.hpp"

#include <raypick/picking/cast.hpp>

namespace raypick::detail {

namespace {

/// How far rounding may have moved a hit off the surface that its author put it on, in world units.
double rounding_of(const Scene& scene, const SceneHit& hit) {
    const PlacedPart& part = entry_of(scene, hit.object).parts[hit.part];
    const double in_double = 64 * rounding * (norm(hit.point) + norm(part.space.translation) + hit.distance);
    const Pieces pieces{*part.shape};
    if (!pieces.are_listed())
        return in_double;

    Vec3 reach = magnitudes(part.space.point_to_local(hit.point));
    if (hit.triangle || hit.segment) {
        const Piece piece = pieces[hit.triangle ? hit.triangle->index : *hit.segment];
        for (const Vec4& corner : piece.polygon())
            reach = upper(reach, magnitudes(Vec3{corner}));
    }
    const Mat3& axes = part.space.linear;
    const Vec3 in_world =
        magnitudes(axes[0]) * reach.x + magnitudes(axes[1]) * reach.y + magnitudes(axes[2]) * reach.z;
    return in_double + 2 * double{std::numeric_limits<float>::epsilon()} * norm(in_world);
}

/// The half-spaces whose pictures are those sides of a convex polygon that come within `reach` of the origin.
/// None for a polygon that is seen edge on.
std::optional<ShadowVolume> sides_of(std::span<const Vec4> polygon, const ScreenSpace& own,
                                     const ScreenSpace& wanted, double reach) {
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
        const double offset = glm::dot(inward, corner(i));
        if (offset > -reach * glm::length(inward))
            sides.push_back(wanted.beyond(inward, offset));
    }
    return sides;
}

} // namespace

std::optional<Occluder> occluder_of(const Scene& scene, const View& view, const SceneHit& point,
                                    const QueryOptions& options) {
    const auto position = project(view, point.point);
    if (!position)
        return std::nullopt;
    const double slack = rounding_of(scene, point) + 64 * rounding * norm(view.eye());
    Ray ray = ray_through(view, *position);
    ray.length = glm::dot(point.point - ray.origin, ray.direction) - slack;

    // Measured across the surface, since along a grazing ray the same rounding is any length.
    const auto if_hiding = [&](const SceneHit& hit) -> std::optional<Occluder> {
        const double depth = std::abs(glm::dot(hit.normal, point.point - hit.point));
        const double doubt = slack + rounding_of(scene, hit);
        return depth > doubt ? std::optional{Occluder{hit, std::min(depth, 16 * doubt)}} : std::nullopt;
    };
    const auto first_found = cast_any(scene, ray, options);
    if (!first_found)
        return std::nullopt;
    if (auto occluder = if_hiding(*first_found))
        return occluder;
    for (const SceneHit& hit : cast_all(scene, ray, options))
        if (auto occluder = if_hiding(hit))
            return occluder;
    return std::nullopt;
}

Occluder as_occluder(const Scene& scene, const View& view, const SceneHit& hit) {
    return {hit, 32 * (rounding_of(scene, hit) + 64 * rounding * norm(view.eye()))};
}

std::optional<ShadowVolume> shadow_of(const Scene& scene, const Outlook& outlook, const Occluder& occluder,
                                      double reach) {
    const SceneHit& hit = occluder.hit;
    const PlacedPart& placed = entry_of(scene, hit.object).parts[hit.part];
    const PartView part{outlook, *placed.shape, placed.space};
    const Vec3 from_eye = hit.point - outlook.eye;
    const Vec3 away = hit.front ? -hit.normal : hit.normal;
    const Form behind{away, -glm::dot(away, from_eye) - occluder.depth};

    // A hit names its triangle of a mesh. Of a box or plane, it is the one that has its normal and holds it.
    std::vector<Vec4> polygon;
    const std::uint32_t first = hit.triangle ? hit.triangle->index : 0;
    for (std::uint32_t number = first; number < (hit.triangle ? first + 1 : part.pieces().size()); ++number) {
        const Piece piece = part.pieces()[number];
        if (piece.is_sphere() || !(glm::dot(placed.space.normal_to_world(part.pieces().normal(piece, {})),
                                            hit.normal) > 1 - 0x1p-40))
            continue;
        part.clip_piece(piece, reach, polygon);
        auto shadow = sides_of(polygon, part.screen(), outlook.screen, reach);
        if (shadow && keeps(*shadow, Vec4{from_eye, 1})) {
            shadow->push_back(behind);
            return shadow;
        }
    }
    return std::nullopt;
}

std::optional<ShadowVolume> joined(const ShadowVolume& first, const ShadowVolume& second) {
    for (const Form& side : first) {
        // Two pieces compute a shared side from the same corners, so only rounding tells the forms apart.
        const auto is_opposite = [&](const Form& other) {
            return norm(Vec3{side + other}) <= 0x1p-40 * norm(Vec3{side}) &&
                   std::abs(side.w + other.w) <= 0x1p-40 * std::abs(side.w);
        };
        const auto seam = std::find_if(second.begin(), second.end(), is_opposite);
        if (seam == second.end())
            continue;
        ShadowVolume both = first;
        both.insert(both.end(), second.begin(), second.end());
        std::erase_if(both, [&](const Form& form) { return form == side || form == *seam; });
        return both;
    }
    return std::nullopt;
}

} // namespace raypick::detail
