// What holds a point, by the generalised winding number of Jacobson, Kavan and Sorkine-Hornung, "Robust
// inside-outside segmentation using generalized winding numbers" (2013). For each mesh that is the signed
// crossings of one ray, and a term for its boundary that is refined only until the answer is sure.
#include "picking/nearby/caps.hpp"
#include "picking/nearby/crossings.hpp"
#include "picking/ray/filters.hpp"
#include "picking/shapes/shape.hpp"

#include <raypick/picking/contains.hpp>
#include <raypick/picking/nearby.hpp>

namespace raypick {

using namespace detail;

namespace {

/// In the plane of a flat hole the winding number is exactly one half, and rounding must not decide.
constexpr double winding_rounding = 1e-9;

using PartList = std::span<const Instance* const>;

/// Bounds the rounding of a point that was worked out on a surface, once it is back in the shape's space.
double local_point_error(const InstanceTransform& space, const Vec3& point, double shape_magnitude) {
    return 16 * rounding * space.error_gain *
           (largest(magnitudes(point)) + space.translation_magnitude + space.gain * shape_magnitude);
}

bool is_in_box(const Box& box, const Vec3& point) {
    return encloses(box, {point, point});
}

bool solid_holds(const Instance& part, const Vec3& point) {
    const Vec3 local = part.space.point_to_local(point);
    if (const auto* box = std::get_if<Box>(part.shape))
        return is_in_box(grown(*box, local_point_error(part.space, point, 0)), local);
    const auto* sphere = std::get_if<Sphere>(part.shape);
    return sphere != nullptr &&
           norm(local - sphere->center) <=
               sphere->radius + local_point_error(part.space, point, norm(sphere->center) + sphere->radius);
}

/// Whether the meshes among some parts hold the point together.
bool meshes_hold(PartList parts, const Vec3& point) {
    const auto for_each_mesh = [&](const auto& visit) {
        for (const Instance* part : parts)
            if (const MeshData* mesh = mesh_of(*part->shape); mesh != nullptr && mesh->bounds)
                visit(*mesh, *mesh->bounds, part->space);
    };
    std::optional<Box> bounds;
    int crossings = 0;
    bool is_on_surface = false;
    for_each_mesh([&](const MeshData& mesh, const Box& box, const InstanceTransform& space) {
        const double error = local_point_error(space, point, mesh.magnitude);
        const std::optional<int> count = signed_crossings(mesh, space.point_to_local(point), error);
        crossings += count.value_or(0);
        is_on_surface = is_on_surface || !count;
        include(bounds, space.box_to_world(box));
    });
    if (is_on_surface || !bounds || !is_in_box(*bounds, point))
        return is_on_surface;

    for (double tolerance = 1.0 / 32;; tolerance = tolerance > winding_rounding ? tolerance / 8 : 0) {
        Estimate winding{static_cast<double>(crossings)};
        for_each_mesh([&](const MeshData& mesh, const Box&, const InstanceTransform& space) {
            const Estimate term = Caps::of(mesh).winding(space.point_to_local(point), space, tolerance);
            winding = {winding.value + term.value, winding.error + term.error};
        });
        const double excess = std::abs(winding.value) - (0.5 + winding_rounding);
        if (!(std::abs(excess) < winding.error))
            return excess > 0;
    }
}

bool parts_hold(PartList parts, const Vec3& point) {
    return std::ranges::any_of(parts, [&](const Instance* part) { return solid_holds(*part, point); }) ||
           meshes_hold(parts, point);
}

/// Calls `take` with the admitted parts of each object that holds the point, until it returns false.
template <typename Take>
class HolderSearch {
public:
    HolderSearch(const Vec3& point, const QueryOptions& options, const Take& take)
        : point_{point}, options_{options}, take_{take} {}

    void run(const SceneData& scene) {
        if (!is_finite(point_) || is_cut_away(scene.sections, point_))
            return;
        traverse(scene.bounded, *this);
        is_over_assemblies_ = true;
        traverse(scene.assemblies, *this);
    }

    [[nodiscard]] double rank(const Box& box) const { return is_in_box(box, point_) ? 0 : infinity; }
    [[nodiscard]] double limit() const { return wants_more_ ? 0 : -infinity; }
    void visit(const Instance& first) {
        const std::size_t count = first.owner->parts.size();
        if (!wants_more_ || (count > 1) != is_over_assemblies_)
            return;
        if (count == 1) {
            if (is_there(first))
                consider(std::array{&first});
            return;
        }
        std::vector<const Instance*> parts;
        parts.reserve(count);
        for (const Instance& part : std::span{&first, count})
            if (is_there(part))
                parts.push_back(&part);
        consider(parts);
    }

private:
    [[nodiscard]] bool is_there(const Instance& part) const {
        return !part.space.singular && admits(options_, part) &&
               (!options_.accept || options_.accept({{.point = point_}, part.object, part.tag, part.part}));
    }

    void consider(PartList parts) {
        if (parts_hold(parts, point_))
            wants_more_ = take_(parts);
    }

    Vec3 point_;
    const QueryOptions& options_;
    const Take& take_;
    bool wants_more_ = true;
    bool is_over_assemblies_ = false;
};

Selected as_holder(PartList parts, const Vec3& point) {
    Selected holder{parts[0]->object, parts[0]->tag, {}};
    for (const Instance* part : parts)
        if (parts.size() == 1 || parts_hold(std::array{part}, point))
            holder.parts.push_back({part->part, {}});
    if (holder.parts.empty())
        for (const Instance* part : parts)
            if (mesh_of(*part->shape) != nullptr)
                holder.parts.push_back({part->part, {}});
    return holder;
}

} // namespace

bool contains(const Scene& scene, const Xyz& point, const QueryOptions& options) {
    bool is_held = false;
    const auto take = [&](PartList) {
        is_held = true;
        return false;
    };
    HolderSearch{point.vec(), options, take}.run(scene.detail_data());
    return is_held;
}

std::vector<Selected> containing(const Scene& scene, const Xyz& point, const QueryOptions& options) {
    std::vector<Selected> holders;
    const auto take = [&](PartList parts) {
        holders.push_back(as_holder(parts, point.vec()));
        return true;
    };
    HolderSearch{point.vec(), options, take}.run(scene.detail_data());
    std::ranges::sort(holders, {}, &Selected::object);
    return holders;
}

double signed_distance(const Scene& scene, const Xyz& point, const QueryOptions& options) {
    const std::optional<SceneHit> hit = nearest(scene, point, Ray::endless, options);
    if (!hit)
        return infinity;
    return hit->distance > 0 && contains(scene, point, options) ? -hit->distance : hit->distance;
}

} // namespace raypick
