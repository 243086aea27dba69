#include <raypick/picking/select.hpp>

#include "picking/ray/filters.hpp"
#include "picking/select/visibility.hpp"

#include <iterator>
#include <utility>

namespace raypick {

namespace detail {
namespace {

/// The admitted parts whose boxes come within the region's bounds, in the scene's order.
std::vector<const Instance*> parts_near_region(const RegionQuery& query) {
    return admitted_instances(
        query.scene, query.filters,
        [&](const Box& box) {
            return !is_outside(CenteredBox{box, query.volume.screen.eye}, query.volume.bounds);
        },
        query.filters.view);
}

/// A part's faces, or none for a part as a whole. Nothing if the part does not match.
using PartMatch = std::optional<std::vector<std::uint32_t>>;

PartMatch match_of_faces(std::vector<std::uint32_t> faces) {
    return faces.empty() ? std::nullopt : PartMatch{std::move(faces)};
}

PartMatch match_of_whole(bool matches) {
    return matches ? PartMatch{std::in_place} : std::nullopt;
}

/// At `Level::objects` this asks only whether a part touches; `object_leaves_region` asks the rest.
class PartMatcher {
public:
    PartMatcher(const RegionQuery& query, const SelectOptions& options)
        : query_{query}, options_{options},
          coverage_{options.level == Level::objects ? Coverage::touching : options.coverage} {}

    PartMatch match(const Instance& instance) {
        PartInRegion part{query_, instance};
        const bool by_face = options_.level == Level::faces && part.projected().primitives().are_buffered();
        if (!by_face && coverage_ == Coverage::inside && part.overlaps(Zone::outside))
            return std::nullopt;
        if (options_.sight == Sight::through && !by_face)
            return match_of_whole(part.overlaps(Zone::inside));
        const ShapePrimitives& primitives = part.projected().primitives();
        if (primitives.element() == Element::face && options_.sight == Sight::through)
            return match_of_faces(part.faces(coverage_));
        if (primitives.element() == Element::face)
            return by_face ? seen_faces(instance, part) : match_of_whole(seen_of(instance) != nullptr);

        std::vector<std::uint32_t> lines_and_points = part.faces(coverage_);
        const auto is_seen = [&](std::uint32_t number) {
            return is_line_or_point_visible(query_, part, number);
        };
        if (!by_face)
            return match_of_whole(std::ranges::any_of(lines_and_points, is_seen));
        if (options_.sight == Sight::visible)
            std::erase_if(lines_and_points, std::not_fn(is_seen));
        for (std::uint32_t& number : lines_and_points)
            number = primitives.face_of(number);
        return match_of_faces(std::move(lines_and_points));
    }

private:
    const std::vector<std::uint32_t>* seen_of(const Instance& instance) {
        if (!seen_)
            seen_ = visible_surfaces(query_);
        const auto found = seen_->find({instance.object, instance.part});
        return found == seen_->end() ? nullptr : &found->second;
    }

    PartMatch seen_faces(const Instance& instance, PartInRegion& part) {
        const std::vector<std::uint32_t>* seen = seen_of(instance);
        if (seen == nullptr)
            return std::nullopt;
        const ShapePrimitives& triangles = part.projected().primitives();
        PrimitiveMask mask{triangles.size()};
        mask.mark(*seen);
        std::vector<std::uint32_t> faces = mask.faces(*triangles.topology());
        if (coverage_ == Coverage::touching)
            return faces;
        const std::vector<std::uint32_t> inside = part.faces(Coverage::inside);
        std::vector<std::uint32_t> both;
        std::set_intersection(faces.begin(), faces.end(), inside.begin(), inside.end(),
                              std::back_inserter(both));
        return match_of_faces(std::move(both));
    }

    const RegionQuery& query_;
    const SelectOptions& options_;
    Coverage coverage_;
    std::optional<PrimitivesByPart> seen_;
};

bool object_leaves_region(const RegionQuery& query, ObjectId object) {
    const std::vector<Instance>& parts = entry_of(query.scene, object).parts;
    return std::ranges::any_of(parts, [&](const Instance& part) {
        return part.visibility.pickable && !part.space.singular &&
               PartInRegion{query, part}.overlaps(Zone::outside);
    });
}

/// A ray goes to each centre in the region, so without a BVH the time would grow as the square of their
/// number. This gives a copy of the scene in which those parts have one, or nothing if they all do.
std::optional<Scene> with_splat_trees(const Scene& scene, std::span<const Instance* const> parts) {
    std::optional<Scene> copy;
    std::map<const SplatData*, std::optional<Splats>> built;
    for (const Instance* part : parts) {
        const auto* splats = std::get_if<Splats>(part->shape);
        if (splats == nullptr || splats->has_tree())
            continue;
        std::optional<Splats>& with_tree = built[&splats->detail_data()];
        if (!with_tree)
            with_tree = splats->with_tree();
        (copy ? *copy : copy.emplace(scene)).set_part_shape(part->object, part->part, *with_tree);
    }
    return copy;
}

} // namespace
} // namespace detail

std::vector<Selected> select(const Scene& scene, const View& view, const Region& region,
                             const SelectOptions& options) {
    const QueryOptions filters = detail::facing(view, options.filters);
    const detail::RegionQuery query{scene, view, region, filters};
    if (query.cells.empty())
        return {};
    const std::vector<const detail::Instance*> parts = detail::parts_near_region(query);
    if (options.sight == Sight::visible)
        if (const std::optional<Scene> quicker = detail::with_splat_trees(scene, parts))
            return select(*quicker, view, region, options);
    std::vector<Selected> selection;
    detail::PartMatcher matcher{query, options};
    for (const detail::Instance* part : parts) {
        detail::PartMatch faces = matcher.match(*part);
        if (!faces)
            continue;
        if (selection.empty() || selection.back().object != part->object)
            selection.push_back({part->object, part->tag, {}});
        selection.back().parts.push_back({part->part, std::move(*faces)});
    }
    if (options.level == Level::objects && options.coverage == Coverage::inside)
        std::erase_if(selection,
                      [&](const Selected& one) { return detail::object_leaves_region(query, one.object); });
    return selection;
}

} // namespace raypick
