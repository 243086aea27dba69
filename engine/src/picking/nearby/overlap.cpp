// What a sphere or an AABB overlaps. A sphere is a contact query that does not move, and a box is six planes
// that each primitive is clipped by.
#include "picking/nearby/sphere_probe.hpp"
#include "picking/ray/filters.hpp"
#include "picking/screen/sphere_arcs.hpp"

#include <raypick/picking/nearby.hpp>

namespace raypick {

using namespace detail;

namespace {

/// A box is the volume's bounds, and a sphere lies about the volume's eye.
struct OverlapQuery {
    ClipVolume volume;
    std::optional<SweptSphere> sphere;
    const OverlapOptions& options;
};

/// Gathers the primitives of one part that are in the volume, or only the first if faces are not wanted.
class PartOverlap {
public:
    PartOverlap(const OverlapQuery& query, const Instance& instance)
        : query_{query}, part_{query.volume, instance},
          by_face_{query.options.level == Level::faces && part_.primitives().are_buffered()} {
        if (query.sphere)
            bound_.emplace(*query.sphere, query.volume.screen.eye, instance.space);
    }

    std::optional<SelectedPart> run() {
        traverse(part_.primitives(), *this);
        if (faces_.empty())
            return std::nullopt;
        std::ranges::sort(faces_);
        faces_.erase(by_face_ ? std::unique(faces_.begin(), faces_.end()) : faces_.begin(), faces_.end());
        return SelectedPart{part_.instance().part, std::move(faces_)};
    }

    [[nodiscard]] double rank(const Box& box) const {
        return is_outside(CenteredBox{box}, part_.planes()) ? infinity : bound_ ? bound_->least_cost(box) : 0;
    }
    [[nodiscard]] double limit() const { return is_done() ? -infinity : infinity; }

    void visit(std::uint32_t number) {
        if (is_done())
            return;
        const Primitive primitive = part_.primitives()[number];
        const std::optional<Vec3> point = point_within(primitive);
        const auto& accept = query_.options.filters.accept;
        if (!point || (accept && !accept(part_.hit_at(primitive, *point, query_.volume.screen.eye))))
            return;
        faces_.push_back(part_.primitives().face_of(number));
    }

private:
    [[nodiscard]] bool is_done() const { return !by_face_ && !faces_.empty(); }

    std::optional<Vec3> point_within(const Primitive& primitive) {
        if (query_.sphere) {
            if (!(bound_->least_cost(primitive) < infinity))
                return std::nullopt;
            // Most of what a brush takes has a corner in it.
            for (const Vec4& corner : primitive.polygon())
                if (corner.w == 1 && norm(Vec3{part_.from_eye() * corner}) <= query_.sphere->radius &&
                    contains_point(part_.planes(), corner))
                    return Vec3{corner};
            const auto contact = contact_with(*query_.sphere, part_, primitive, polygon_);
            return contact ? std::optional{contact->local} : std::nullopt;
        }
        Vec4 point{0, 0, 0, 0};
        if (primitive.is_sphere())
            point = kept_sphere_point(part_.planes()).value_or(point);
        polygon_.assign(primitive.polygon().begin(), primitive.polygon().end());
        clip_polygon(polygon_, part_.planes());
        for (const Vec4& corner : polygon_)
            point += corner;
        return point.w > 0 ? std::optional{Vec3{point} / point.w} : std::nullopt;
    }

    const OverlapQuery& query_;
    ProjectedShape part_;
    bool by_face_;
    std::optional<ContactBound> bound_;
    std::vector<std::uint32_t> faces_;
    std::vector<Vec4> polygon_;
};

std::vector<Selected> overlapping(const Scene& scene, OverlapQuery query) {
    query.volume.add_sections(scene.sections());
    const Vec3 origin = query.volume.screen.eye;
    const ContactBound bound{query.sphere.value_or(SweptSphere{Ray::endless}), origin, {}};
    const auto is_near = [&](const Box& box) {
        return bound.least_cost(box) < infinity && !is_outside(CenteredBox{box, origin}, query.volume.bounds);
    };
    std::vector<Selected> found;
    for (const Instance* instance : admitted_instances(scene, query.options.filters, is_near)) {
        std::optional<SelectedPart> part = PartOverlap{query, *instance}.run();
        if (!part)
            continue;
        if (found.empty() || found.back().object != instance->object)
            found.push_back({instance->object, instance->tag, {}});
        found.back().parts.push_back(std::move(*part));
    }
    return found;
}

} // namespace

std::vector<Selected> overlap(const Scene& scene, const Sphere& sphere, const OverlapOptions& options) {
    if (!is_finite(sphere.center) || !is_finite(sphere.radius) || sphere.radius < 0)
        return {};
    return overlapping(scene,
                       {{screen_along(sphere.center, {0, 0, -1})}, SweptSphere{sphere.radius}, options});
}

std::vector<Selected> overlap(const Scene& scene, const Box& box, const OverlapOptions& options) {
    if (!is_finite(box.min) || !is_finite(box.max) || smallest(box.max - box.min) < 0)
        return {};
    // Each side keeps its own coordinate, since about the centre of a huge box a near side would be lost.
    ClipVolume volume{screen_along({0, 0, 0}, {0, 0, -1})};
    for (int axis = 0; axis < 3; ++axis) {
        // The box is closed. The slack covers two four-term products: into a shape's space, and with a
        // vertex.
        const auto slack = [](double side) { return 16 * rounding * std::abs(side); };
        volume.bounds.emplace_back(Mat3{1.0}[axis], slack(box.min[axis]) - box.min[axis]);
        volume.bounds.emplace_back(-Mat3{1.0}[axis], slack(box.max[axis]) + box.max[axis]);
    }
    return overlapping(scene, {std::move(volume), std::nullopt, options});
}

} // namespace raypick
