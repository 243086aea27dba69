// The nearest point and the swept sphere, as one branch and bound over both levels of the BVH.
#include "picking/nearby/near_triangles.hpp"
#include "picking/nearby/pseudonormal.hpp"
#include "picking/ray/filters.hpp"

#include <raypick/picking/nearby.hpp>

#include <tuple>
#include <utility>

namespace raypick {

using namespace detail;

namespace {

/// What a hit's `distance` and `front` are about.
enum class Measure { separation, travel };

class FirstContact {
public:
    FirstContact(const Scene& scene, const Vec3& origin, const SweptSphere& sphere,
                 const QueryOptions& options, Measure measure)
        : sphere_{sphere}, options_{options}, measure_{measure},
          volume_{screen_along(origin, sphere.direction),
                  measure == Measure::travel ? options.cull : Cull::none} {
        volume_.add_sections(scene.sections());
    }

    [[nodiscard]] const std::optional<SceneHit>& hit() const { return hit_; }

    [[nodiscard]] double rank(const Box& box) {
        // It is made on first use, since a part that is alone in its scene is not ranked.
        if (!bound_)
            bound_.emplace(sphere_, volume_.screen.eye, InstanceTransform{});
        return bound_->least_cost(box);
    }
    /// A contact up to two errors further can still tie with the best.
    [[nodiscard]] double limit() const { return best_.contact.cost() + 2 * best_.contact.error; }

    void visit(const Instance& instance) {
        if (!admits(options_, instance))
            return;
        const ProjectedShape part{volume_, instance};
        if (!search_by_kernel(part)) {
            InPart search{*this, part, {sphere_, volume_.screen.eye, instance.space}};
            traverse(part.primitives(), search);
        }
        if (std::exchange(is_side_in_doubt_, false))
            best_ = on_surfaces_side(part, volume_.screen.eye, best_,
                                     [&](const TouchedPrimitive& one) { return accepts(part, one); });
        if (std::exchange(is_best_unreported_, false))
            hit_ = hit_of(part, best_);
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

    /// Whether the start is on the other side of a triangle than it is of the best of its mesh.
    [[nodiscard]] bool is_other_side(const ProjectedShape& part, const Primitive& triangle) const {
        const auto& [best, contact] = best_;
        const Vec3 offset = part.instance().space.inverse * contact.point;
        const auto is_front = [&](const Primitive& one) {
            return glm::dot(part.primitives().normal(one, {}), offset) <= 0;
        };
        return contact.separation > contact.error && is_front(triangle) != is_front(best);
    }

    /// Whether a triangle comes after the best of its mesh, and lies wholly behind the plane that touches the
    /// sphere there. That spares the contacts of all but one of the triangles round a nearest vertex.
    [[nodiscard]] bool at_best_loses_tie(const ProjectedShape& part, const Primitive& triangle) const {
        if (!is_best_unreported_ || triangle.number < best_.primitive.number || is_other_side(part, triangle))
            return false;
        const PrimitiveContact& best = best_.contact;
        double least = 0;
        double magnitude = 0;
        for (const Vec4& corner : triangle.corners) {
            const Vec3 at{part.from_eye() * corner};
            least = std::min(least, glm::dot(at - best.point, best.point));
            magnitude = std::max(magnitude, largest(magnitudes(at)));
        }
        return least >= -4 * rounding * magnitude * best.separation;
    }

    /// The SIMD kernel serves a sphere that stands still. It would not skip what sections cut away.
    bool search_by_kernel(const ProjectedShape& part) {
        const MeshData* mesh = part.primitives().mesh();
        InMesh sink{*this, part};
        return mesh != nullptr && sphere_.length == 0 && part.planes().empty() &&
               find_near_triangles(*mesh, part.instance().space, volume_.screen.eye, sink);
    }

    [[nodiscard]] SceneHit hit_of(const ProjectedShape& part, const TouchedPrimitive& touched) const {
        const auto& [primitive, contact] = touched;
        SceneHit hit = part.hit_at(primitive, contact.local, volume_.screen.eye);
        hit.distance = measure_ == Measure::travel ? contact.travel : contact.separation;
        if (measure_ == Measure::separation)
            hit.front = glm::dot(hit.normal, contact.point) <= contact.error;
        return hit;
    }

    [[nodiscard]] bool accepts(const ProjectedShape& part, const TouchedPrimitive& touched) const {
        return !options_.accept || options_.accept(hit_of(part, touched));
    }

    [[nodiscard]] bool ties_with_best(const PrimitiveContact& contact) const {
        const double errors = contact.error + best_.contact.error;
        const double difference = std::abs(contact.cost() - best_.contact.cost());
        if (difference > errors)
            return false;
        // Distance hardly changes round its minimum. So a point that is merely close to the nearest seems to
        // tie with it, which at map coordinates would move the answer by millimetres.
        const double apart = norm(contact.point - best_.contact.point);
        return measure_ == Measure::travel || difference == 0 || apart <= errors ||
               apart * apart > 4 * best_.contact.cost() * errors;
    }

    void consider(const ProjectedShape& part, const Primitive& primitive) {
        SweptSphere sphere = sphere_;
        sphere.length = std::clamp(limit() - sphere.radius, 0.0, sphere.length);
        const std::optional<PrimitiveContact> contact = contact_with(sphere, part, primitive, polygon_);
        if (!contact)
            return;
        const bool has_sides = measure_ == Measure::separation && part.primitives().mesh() != nullptr;
        const std::tuple rank{part.instance().object, part.instance().part, primitive.number};
        const bool is_tie = ties_with_best(*contact);
        if (is_tie && has_sides && is_best_unreported_ && is_other_side(part, primitive))
            is_side_in_doubt_ = true;
        if (is_tie ? tie_rank_ < rank : best_.contact.cost() < contact->cost())
            return;

        if (!accepts(part, {primitive, *contact}))
            return;
        is_side_in_doubt_ = is_side_in_doubt_ && is_tie;
        best_ = {primitive, *contact};
        is_best_unreported_ = true;
        tie_rank_ = rank;
    }

    SweptSphere sphere_;
    const QueryOptions& options_;
    Measure measure_;
    /// Seen along the sphere's path, so that a back face is one that it travels with.
    ClipVolume volume_;
    std::optional<ContactBound> bound_;
    std::vector<Vec4> polygon_;

    std::optional<SceneHit> hit_;
    TouchedPrimitive best_{{}, {{0, infinity}, {0, 0, 0}, 0}};
    /// The best becomes a hit only when the search of its part is done.
    bool is_best_unreported_ = false;
    std::tuple<ObjectId, std::uint32_t, std::uint32_t> tie_rank_{};
    /// Whether triangles that tie disagree on which side the start is, as they can round a sharp edge.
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
    FirstContact search{scene, point.vec(), {std::min(within, Ray::endless)}, options, Measure::separation};
    traverse(scene.detail_data(), search);
    return search.hit();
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
