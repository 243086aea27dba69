#include "picking/screen/projected_shape.hpp"

namespace raypick::detail {

namespace {

/// The point, perhaps at infinity, at which x, y and w all vanish. It lies before the near plane.
Vec4 viewer_of(const ScreenSpace& screen) {
    const Vec3 x{screen.x};
    const Vec3 y{screen.y};
    const Vec3 w{screen.w};
    const Vec4 viewer{screen.x.w * glm::cross(y, w) + screen.y.w * glm::cross(w, x) +
                          screen.w.w * glm::cross(x, y),
                      -glm::dot(x, glm::cross(y, w))};
    return glm::dot(screen.near_side, viewer) < 0 ? viewer : -viewer;
}

} // namespace

ProjectedShape::ProjectedShape(const ClipVolume& volume, const Instance& instance)
    : primitives_{instance, volume.view}, instance_{&instance},
      from_eye_{instance.space.linear * primitives_.layout().frame.radius},
      scene_section_count_{volume.sections.size()}, section_slack_{volume.section_slack} {
    assert(!instance.space.singular);
    const bool is_sphere = primitives_.layout().kind == PrimitiveKind::sphere;
    from_eye_[3] = Vec4{instance.space.linear * primitives_.layout().frame.center +
                            (instance.space.translation - volume.screen.eye),
                        1};
    screen_ = volume.screen.through(from_eye_);
    viewer_ = viewer_of(screen_);

    planes_.reserve(volume.sections.size() + (volume.cull == Cull::none ? 0 : 1) + volume.bounds.size());
    if (!volume.sections.empty() && primitives_.are_buffered())
        vertex_error_ =
            primitives_.layout().precision * magnitudes(extent_of(*instance.shape).bounds.value_or(Box{}));
    for (const HalfSpace& section : volume.sections) {
        HalfSpace& plane = planes_.emplace_back(section * from_eye_);
        // A vertex that only its own rounding puts past the plane stays, as it does for a cast.
        plane.w += glm::dot(magnitudes(Vec3{plane}), vertex_error_);
    }
    const bool culls_back = culls_back_faces(volume.cull, primitives_.mesh());
    if (culls_back && is_sphere)
        planes_.push_back(sphere_front());
    culls_triangles_ = culls_back && !is_sphere && primitives_.element() == Element::face;
    is_masked_ = tests_alpha(volume.alpha, primitives_.mesh()) ||
                 tests_alpha(volume.alpha, billboards_of(*instance.shape));
    pixel_ = volume.pixel;
    section_count_ = planes_.size();
    for (const HalfSpace& bound : volume.bounds)
        planes_.push_back(bound * from_eye_);
}

double ProjectedShape::facing(const Primitive& primitive, const Vec3& point) const {
    return glm::dot(primitives_.normal(primitive, point), Vec3{viewer_} - viewer_.w * point);
}

void ProjectedShape::clip_primitive(const Primitive& primitive, double radius,
                                    std::vector<Vec4>& polygon) const {
    polygon.assign(primitive.polygon().begin(), primitive.polygon().end());
    clip_polygon(polygon, planes_);
    if (primitive.corners[1].w == 0)
        clip_polygon(polygon, around(radius));
}

std::array<HalfSpace, 4> ProjectedShape::around(double radius) const {
    // No window is 2^20 units wide, and the cap keeps an endless radius finite.
    const Vec2 corner{2 * std::min(radius, 0x1p20) + 1};
    return screen_.within({-corner, corner});
}

SceneHit ProjectedShape::hit_at(const Primitive& primitive, const Vec3& point, const Vec3& start) const {
    SceneHit hit = primitives_.hit_at(*instance_, primitive, point);
    hit.distance = norm(hit.point - start);
    // On a sphere's silhouette the sign is only rounding, and a tangent ray counts as in front. The
    // factor allows for the few dozen operations that put the point on the silhouette.
    hit.front =
        facing(primitive, point) >= (primitive.is_sphere() ? -64 * rounding * norm(Vec3{viewer_}) : 0);

    return hit;
}

} // namespace raypick::detail
