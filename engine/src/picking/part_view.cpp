#include "picking/part_view.hpp"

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

/// How far rounding to float may have moved any vertex of a shape, along each of its axes.
Vec3 vertex_rounding(const Shape& shape) {
    const Box box = local_bounds(shape).value_or(Box{});
    constexpr double half_last_place = std::numeric_limits<float>::epsilon() / 2;
    return half_last_place * upper(magnitudes(box.min), magnitudes(box.max));
}

std::array<double, 3> weights_in(const Piece& triangle, const Vec3& normal, const Vec3& point) {
    Vec3 weights{0, 0, 0};
    for (unsigned i = 0; i < 3; ++i) {
        const Vec3 next = Vec3{triangle.corners[(i + 1) % 3]} - point;
        const Vec3 last = Vec3{triangle.corners[(i + 2) % 3]} - point;
        // With no area, the point is between two corners, and the lever rule gives their weights.
        if (is_zero(normal) && glm::dot(next, last) <= 0 && is_zero(weights)) {
            weights[static_cast<int>((i + 1) % 3)] = norm(last);
            weights[static_cast<int>((i + 2) % 3)] = norm(next);
        } else if (!is_zero(normal)) {
            weights[static_cast<int>(i)] = std::max(0.0, glm::dot(glm::cross(next, last), normal));
        }
    }
    weights = is_zero(weights) ? Vec3{1, 0, 0} : weights / (weights.x + weights.y + weights.z);
    return {weights.x, weights.y, weights.z};
}

} // namespace

Outlook::Outlook(const View& view, WindowPoint origin, std::span<const Plane> planes, Cull culling)
    : eye{view.eye()}, screen{screen_space(view, origin)}, cull{culling}, limits{screen.near_side,
                                                                                 screen.far_side} {
    for (const Plane& plane : planes) {
        const Vec3 normal = unit(plane.normal);
        // What lies in the plane stays, however its coordinates were rounded on the way here.
        const double slack = 16 * rounding * (norm(plane.point) + norm(eye));
        sections.emplace_back(-normal, glm::dot(normal, plane.point - eye) + slack);
    }
}

void Outlook::limit_to(const ScreenRect& rect) {
    const std::array<Form, 4> sides = screen.within(rect);
    limits.insert(limits.end(), sides.begin(), sides.end());
}

PartView::PartView(const Outlook& outlook, const Shape& shape, const Space& space)
    : pieces_{shape}, space_{&space}, from_eye_{space.linear} {
    const bool is_sphere = std::holds_alternative<Sphere>(shape);
    from_eye_[3] = Vec4{space.translation - outlook.eye, 1};
    if (is_sphere)
        from_eye_ = from_eye_ * pieces_.to_shape();
    screen_ = outlook.screen.through(from_eye_);
    viewer_ = viewer_of(screen_);

    cuts_.reserve(outlook.sections.size() + 1 + outlook.limits.size());
    for (const Form& section : outlook.sections) {
        Form& cut = cuts_.emplace_back(section * from_eye_);
        // What its author put in the plane stays, as it does for a cast.
        if (pieces_.are_listed())
            cut.w += glm::dot(magnitudes(Vec3{cut}), vertex_rounding(shape));
    }
    if (outlook.cull == Cull::back && is_sphere)
        cuts_.push_back(sphere_front());
    culls_triangles_ = outlook.cull == Cull::back && !is_sphere && pieces_.are_surfaces();
    section_count_ = cuts_.size();
    for (const Form& limit : outlook.limits)
        cuts_.push_back(limit * from_eye_);
}

double PartView::facing(const Piece& piece, const Vec3& point) const {
    return glm::dot(pieces_.normal(piece, point), Vec3{viewer_} - viewer_.w * point);
}

void PartView::clip_piece(const Piece& piece, double reach, std::vector<Vec4>& polygon) const {
    polygon.assign(piece.polygon().begin(), piece.polygon().end());
    clip_polygon(polygon, cuts_);
    if (piece.corners[1].w == 0) {
        const Vec2 corner{2 * std::min(reach, 0x1p20) + 1};
        clip_polygon(polygon, screen_.within({-corner, corner}));
    }
}

Vec3 PartView::to_world(const Vec3& point) const {
    return space_->point_to_world(pieces_.are_listed() ? point : Vec3{pieces_.to_shape() * Vec4{point, 1}});
}

SceneHit PartView::hit_at(const PlacedPart& placed, const Piece& piece, const Vec3& point,
                          const Vec3& start) const {
    SceneHit hit;
    hit.object = placed.object;
    hit.tag = placed.tag;
    hit.part = placed.part;
    hit.point = to_world(point);
    hit.distance = norm(hit.point - start);

    const Vec3 normal = pieces_.normal(piece, point);
    if (!is_zero(normal))
        hit.normal = space_->normal_to_world(normal) + 0.0; // no negative zeros
    // On a sphere's silhouette the sign is only rounding, and a tangent ray counts as in front.
    hit.front = facing(piece, point) >= (piece.is_sphere() ? -64 * rounding * norm(Vec3{viewer_}) : 0);

    if (const auto* mesh = std::get_if<Mesh>(&pieces_.shape())) {
        hit.triangle = {mesh->face_of(piece.number), piece.number, mesh->corners(piece.number),
                        weights_in(piece, normal, point)};
    } else if (piece.corner_count == 2) {
        hit.element = Element::edge;
        hit.segment = piece.number;
        hit.edge = Segment{to_world(Vec3{piece.corners[0]}), to_world(Vec3{piece.corners[1]})};
    } else if (piece.corner_count == 1) {
        hit.element = Element::vertex;
        hit.vertex = piece.number;
    }
    return hit;
}

} // namespace raypick::detail
