// The nearest point and the swept sphere, as one branch and bound over both levels of the BVH.
#include "picking/nearby/near_triangles.hpp"
#include "picking/nearby/sphere_probe.hpp"
#include "picking/ray/filters.hpp"

#include <raypick/picking/nearby.hpp>

#include <tuple>

namespace raypick {

using namespace detail;

namespace {

/// What a hit's `distance` and `front` are about.
enum class Measure { separation, travel };

/// Which of a mesh's triangles wins where several are equally near.
enum class Tie { lowest, squarest };

class FirstContact {
public:
    FirstContact(const Scene& scene, const Vec3& origin, const SweptSphere& sphere,
                 const QueryOptions& options, Measure measure, Tie tie = Tie::lowest)
        : sphere_{sphere}, options_{options}, measure_{measure}, tie_{tie},
          volume_{screen_along(origin, sphere.direction),
                  measure == Measure::travel ? options.cull : Cull::none} {
        volume_.add_sections(scene.sections());
    }

    [[nodiscard]] const std::optional<SceneHit>& hit() const { return hit_; }

    /// Whether triangles that tie may disagree on which side the point is, as they can round a sharp edge.
    [[nodiscard]] bool is_side_in_doubt() const { return is_side_in_doubt_; }

    [[nodiscard]] double rank(const Box& box) {
        // It is made on first use, since a part that is alone in its scene is not ranked.
        if (!bound_)
            bound_.emplace(sphere_, volume_.screen.eye, InstanceTransform{});
        return bound_->least_cost(box);
    }
    /// A contact up to two errors further can still tie with the best.
    [[nodiscard]] double limit() const { return cost_ + 2 * error_; }

    void visit(const Instance& instance) {
        if (!admits(options_, instance))
            return;
        const ProjectedShape part{volume_, instance};
        if (!search_by_kernel(part)) {
            InPart search{*this, part, {sphere_, volume_.screen.eye, instance.space}};
            traverse(part.primitives(), search);
        }
        if (unreported_)
            hit_ = hit_of(part, unreported_->first, unreported_->second);
        unreported_.reset();
    }

private:
    struct InPart {
        FirstContact& whole;
        const ProjectedShape& part;
        ContactBound bound;

        [[nodiscard]] double rank(const Box& box) const {
            return is_outside(CenteredBox{box}, part.planes()) ? infinity : bound.least_cost(box);
        }
        [[nodiscard]] double limit() const { return whole.limit(); }
        void visit(std::uint32_t number) {
            const Primitive primitive = part.primitives()[number];
            if (const double least = bound.least_cost(primitive); least < infinity && least <= limit())
                whole.consider(part, primitive);
        }
    };

    struct InMesh final : NearTriangleSink {
        FirstContact& whole;
        const ProjectedShape& part;

        InMesh(FirstContact& search, const ProjectedShape& mesh) : whole{search}, part{mesh} {}
        [[nodiscard]] double reach() const override { return std::min(whole.limit(), whole.sphere_.radius); }
        void take(const Primitive& triangle) override {
            if (!whole.at_best_loses_tie(part, triangle))
                whole.consider(part, triangle);
        }
    };

    /// The cosine of the angle between a triangle's normal and the way from a contact to the start.
    [[nodiscard]] static double facing(const ProjectedShape& part, const Primitive& triangle,
                                       const PrimitiveContact& contact) {
        const Vec3 normal = part.primitives().normal(triangle, {});
        return is_zero(normal) || !(contact.separation > contact.error)
                   ? 0
                   : -glm::dot(part.instance().space.normal_to_world(normal), contact.point) /
                         contact.separation;
    }

    /// Whether the start is on the other side of a triangle than it is of the best of its mesh.
    [[nodiscard]] bool is_other_side(const ProjectedShape& part, const Primitive& triangle) const {
        const auto& [best, contact] = *unreported_;
        const Vec3 offset = part.instance().space.inverse * contact.point;
        const auto is_front = [&](const Primitive& one) {
            return glm::dot(part.primitives().normal(one, {}), offset) <= 0;
        };
        return contact.separation > contact.error && is_front(triangle) != is_front(best);
    }

    /// Whether a triangle comes after the best of its mesh, and lies wholly behind the plane that touches the
    /// sphere there. That spares the contacts of all but one of the triangles round a nearest vertex.
    [[nodiscard]] bool at_best_loses_tie(const ProjectedShape& part, const Primitive& triangle) const {
        if (tie_ != Tie::lowest || !unreported_ || triangle.number < unreported_->first.number ||
            is_other_side(part, triangle))
            return false;
        const PrimitiveContact& best = unreported_->second;
        return std::ranges::all_of(triangle.corners, [&](const Vec4& corner) {
            return glm::dot(Vec3{part.from_eye() * corner} - best.point, best.point) >=
                   -error_ / 2 * best.separation;
        });
    }

    /// The SIMD kernel serves a sphere that stands still. It would not skip what sections cut away.
    bool search_by_kernel(const ProjectedShape& part) {
        const MeshData* mesh = part.primitives().mesh();
        InMesh sink{*this, part};
        return mesh != nullptr && sphere_.length == 0 && part.planes().empty() &&
               find_near_triangles(*mesh, part.instance().space, volume_.screen.eye, sink);
    }

    [[nodiscard]] SceneHit hit_of(const ProjectedShape& part, const Primitive& primitive,
                                  const PrimitiveContact& contact) const {
        SceneHit hit = part.hit_at(primitive, contact.local, volume_.screen.eye);
        hit.distance = measure_ == Measure::travel ? contact.travel : contact.separation;
        if (measure_ == Measure::separation)
            hit.front = glm::dot(hit.normal, contact.point) <= contact.error;
        return hit;
    }

    void consider(const ProjectedShape& part, const Primitive& primitive) {
        SweptSphere sphere = sphere_;
        sphere.length = std::clamp(limit() - sphere.radius, 0.0, sphere.length);
        const std::optional<PrimitiveContact> contact = contact_with(sphere, part, primitive, polygon_);
        if (!contact)
            return;
        const bool has_sides = measure_ == Measure::separation && part.primitives().mesh() != nullptr;
        // Angles that differ only by rounding must still tie.
        const double squareness = has_sides && tie_ == Tie::squarest
                                      ? std::round(1e6 * std::abs(facing(part, primitive, *contact)))
                                      : 0;
        const std::tuple rank{part.instance().object, part.instance().part, -squareness, primitive.number};
        const bool is_tie = std::abs(contact->cost() - cost_) <= contact->error + error_;
        if (is_tie && has_sides && unreported_ && is_other_side(part, primitive))
            is_side_in_doubt_ = true;
        if (is_tie ? tie_rank_ < rank : cost_ < contact->cost())
            return;

        if (options_.accept && !options_.accept(hit_of(part, primitive, *contact)))
            return;
        is_side_in_doubt_ = is_side_in_doubt_ && is_tie;
        unreported_.emplace(primitive, *contact);
        cost_ = contact->cost();
        error_ = contact->error;
        tie_rank_ = rank;
    }

    SweptSphere sphere_;
    const QueryOptions& options_;
    Measure measure_;
    Tie tie_;
    /// Seen along the sphere's path, so that a back face is one that it travels with.
    ClipVolume volume_;
    std::optional<ContactBound> bound_;
    std::vector<Vec4> polygon_;

    std::optional<SceneHit> hit_;
    /// The best contact, while it is in the part being searched. It becomes a hit only when that is done.
    std::optional<std::pair<Primitive, PrimitiveContact>> unreported_;
    double cost_ = infinity;
    double error_ = 0;
    std::tuple<ObjectId, std::uint32_t, double, std::uint32_t> tie_rank_{};
    bool is_side_in_doubt_ = false;
};

std::optional<SceneHit> sweep_from_near_distance(const Scene& scene, const BoundedRay& path, double radius,
                                                 const QueryOptions& options) {
    const auto from_origin = [&](SceneHit hit) {
        hit.distance = std::min(hit.distance + path.near_distance, path.length);
        return hit;
    };
    QueryOptions filters = options;
    if (options.accept)
        filters.accept = [&](const SceneHit& hit) { return options.accept(from_origin(hit)); };
    const Ray rest{path.at(path.near_distance), path.direction, path.length - path.near_distance};
    const std::optional<SceneHit> hit = sweep(scene, rest, radius, filters);
    return hit ? std::optional{from_origin(*hit)} : std::nullopt;
}

} // namespace

std::optional<SceneHit> nearest(const Scene& scene, const Xyz& point, double within,
                                const QueryOptions& options) {
    if (!is_finite(point.vec()) || !(within >= 0))
        return std::nullopt;
    const SweptSphere reach{std::min(within, Ray::endless)};
    FirstContact search{scene, point.vec(), reach, options, Measure::separation};
    traverse(scene.detail_data(), search);
    if (!search.is_side_in_doubt())
        return search.hit();
    // The triangle that faces the point most squarely has it on the same side as the surface does.
    FirstContact again{scene, point.vec(), reach, options, Measure::separation, Tie::squarest};
    traverse(scene.detail_data(), again);
    return again.hit() && again.hit()->front != search.hit()->front ? again.hit() : search.hit();
}

std::optional<SceneHit> sweep(const Scene& scene, const Ray& ray, double radius,
                              const QueryOptions& options) {
    const std::optional<BoundedRay> path = bounded_ray(ray);
    if (!is_finite(ray.origin) || !is_finite(ray.direction) || !is_finite(radius) || radius < 0 ||
        !(ray.near_distance >= 0 && ray.near_distance <= ray.length))
        return std::nullopt;
    if (ray.near_distance > 0)
        return path ? sweep_from_near_distance(scene, *path, radius, options) : std::nullopt;
    // A sphere that does not move can still start in contact, but has no direction to cull by.
    QueryOptions filters = options;
    filters.cull = path ? options.cull : Cull::none;
    FirstContact search{scene, ray.origin,
                        path ? SweptSphere{radius, path->direction, path->length} : SweptSphere{radius},
                        filters, Measure::travel};
    traverse(scene.detail_data(), search);
    return search.hit();
}

} // namespace raypick
