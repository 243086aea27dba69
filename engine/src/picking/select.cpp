#include <raypick/picking/select.hpp>

#include "picking/hits.hpp"
#include "picking/seen_in_region.hpp"

#include <iterator>
#include <tuple>

namespace raypick {

namespace detail {
namespace {

/// The admitted parts whose boxes come within the region's bounds, in the scene's order.
std::vector<const PlacedPart*> parts_near_region(const RegionQuery& query) {
    struct Gather {
        const RegionQuery& query;
        std::vector<const PlacedPart*> parts;

        [[nodiscard]] double rank(const Box& box) const {
            return is_cut_off(CenteredBox{box, query.outlook.eye}, query.outlook.limits) ? infinity : 0;
        }
        [[nodiscard]] static double limit() { return 0; }
        void visit(const PlacedPart& part) {
            if (admits(query.filters, part.visibility))
                parts.push_back(&part);
        }
    } gather{query, {}};
    walk(query.scene.detail_data(), gather);
    std::sort(gather.parts.begin(), gather.parts.end(), [](const PlacedPart* a, const PlacedPart* b) {
        return std::tie(a->object, a->part) < std::tie(b->object, b->part);
    });
    return std::move(gather.parts);
}

/// A part's faces, or none for a part as a whole. Nothing if the part does not match.
using PartMatch = std::optional<std::vector<std::uint32_t>>;

PartMatch match_of_faces(std::vector<std::uint32_t> faces) {
    return faces.empty() ? std::nullopt : PartMatch{std::move(faces)};
}

PartMatch match_of_whole(bool matches) {
    return matches ? PartMatch{std::in_place} : std::nullopt;
}

/// At `Level::objects` this asks only whether a part touches; `object_reaches_out` asks the rest.
class PartMatcher {
public:
    PartMatcher(const RegionQuery& query, const SelectOptions& options)
        : query_{query}, options_{options}, coverage_{options.level == Level::objects ? Coverage::touching
                                                                                      : options.coverage} {}

    PartMatch match(const PlacedPart& placed) {
        PartInRegion part{query_, placed};
        const bool by_face = options_.level == Level::faces && part.view().pieces().are_listed();
        if (!by_face && coverage_ == Coverage::inside && part.reaches(Zone::outside))
            return std::nullopt;
        if (options_.sight == Sight::through)
            return by_face ? match_of_faces(part.faces(coverage_))
                           : match_of_whole(part.reaches(Zone::inside));
        if (part.view().pieces().are_surfaces())
            return by_face ? seen_faces(placed, part) : match_of_whole(seen_of(placed) != nullptr);

        std::vector<std::uint32_t> wires = part.faces(coverage_);
        const auto is_seen = [&](std::uint32_t number) { return is_wire_seen(query_, part, number); };
        if (!by_face)
            return match_of_whole(std::any_of(wires.begin(), wires.end(), is_seen));
        std::erase_if(wires, std::not_fn(is_seen));
        return match_of_faces(std::move(wires));
    }

private:
    const std::vector<std::uint32_t>* seen_of(const PlacedPart& placed) {
        if (!seen_)
            seen_ = seen_surfaces(query_);
        const auto found = seen_->find({placed.object, placed.part});
        return found == seen_->end() ? nullptr : &found->second;
    }

    PartMatch seen_faces(const PlacedPart& placed, PartInRegion& part) {
        const std::vector<std::uint32_t>* seen = seen_of(placed);
        if (seen == nullptr || coverage_ == Coverage::touching)
            return seen == nullptr ? std::nullopt : PartMatch{*seen};
        const std::vector<std::uint32_t> inside = part.faces(Coverage::inside);
        std::vector<std::uint32_t> both;
        std::set_intersection(seen->begin(), seen->end(), inside.begin(), inside.end(),
                              std::back_inserter(both));
        return match_of_faces(std::move(both));
    }

    const RegionQuery& query_;
    const SelectOptions& options_;
    Coverage coverage_;
    std::optional<FacesByPart> seen_;
};

bool object_reaches_out(const RegionQuery& query, ObjectId object) {
    const std::vector<PlacedPart>& parts = entry_of(query.scene, object).parts;
    return std::any_of(parts.begin(), parts.end(), [&](const PlacedPart& part) {
        return !part.space.flat && PartInRegion{query, part}.reaches(Zone::outside);
    });
}

} // namespace
} // namespace detail

std::vector<Selected> select(const Scene& scene, const View& view, const Region& region,
                             const SelectOptions& options) {
    const detail::RegionQuery query{scene, view, region, options.filters};
    if (query.cells.empty())
        return {};
    std::vector<Selected> selection;
    detail::PartMatcher matcher{query, options};
    for (const detail::PlacedPart* part : detail::parts_near_region(query)) {
        detail::PartMatch faces = matcher.match(*part);
        if (!faces)
            continue;
        if (selection.empty() || selection.back().object != part->object)
            selection.push_back({part->object, part->tag, {}});
        selection.back().parts.push_back({part->part, std::move(*faces)});
    }
    if (options.level == Level::objects && options.coverage == Coverage::inside)
        std::erase_if(selection,
                      [&](const Selected& one) { return detail::object_reaches_out(query, one.object); });
    return selection;
}

} // namespace raypick
