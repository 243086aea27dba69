#include "picking/reach.hpp"

#include "picking/hits.hpp"
#include "picking/occlusion.hpp"
#include "picking/screen_gap.hpp"

#include <raypick/picking/cast.hpp>

#include <tuple>
#include <utility>

namespace raypick::detail {

namespace {

/// In window units. Gaps are compared in these steps, so that of two corners that are drawn as one, as in a
/// plan view, depth chooses and not rounding.
constexpr double gap_step = 1.0 / 256;

/// Of the triangles round a vertex, the hit names the one that faces the viewer best, to within this.
constexpr double cosine_step = 1.0 / 1024;

/// Each is tried on every box and point, so only the latest few pay their way.
constexpr std::size_t most_shadows = 16;
/// Most searches end before this many points are found hidden, and would not earn back a shadow's making.
constexpr std::size_t hidden_before_shadows = 3;

/// What a search looks for.
enum class Quarry {
    vertices, ///< visible ones
    edges,    ///< visible ones
    wires,    ///< visible lines and points
    surfaces,
    anything,
};

/// Lower is better.
using Standing =
    std::tuple<double /* gap, in steps */, double /* depth */, ObjectId, std::uint32_t /* part */,
               double /* how far it is turned from the viewer */, std::uint32_t /* piece */>;

Outlook outlook_of(const Reach& reach) {
    Outlook outlook{reach.view, reach.cursor, reach.scene.sections(), reach.options.cull};
    const ScreenRect viewport = rect_of(reach.view.viewport());
    const ScreenRect around{viewport.min - to_vector(reach.cursor), viewport.max - to_vector(reach.cursor)};
    if (std::min({-around.min.x, -around.min.y, around.max.x, around.max.y}) < reach.options.radius)
        outlook.limit_to(around);
    return outlook;
}

/// Branch and bound for the best sighting, over whichever parts it is shown.
class ReachSearch {
public:
    ReachSearch(const Reach& reach, const Outlook& outlook, Quarry quarry)
        : reach_{reach}, outlook_{outlook}, gauge_{outlook.screen}, quarry_{quarry},
          // The radius is closed, whatever the rounding of a gap.
          scope_{reach.options.radius * (1 + 0x1p-36)} {}

    /// Searches the scene. `under` is the ray's own hit, whose triangle usually leaves little else to try.
    std::optional<SceneHit> run(const std::optional<SceneHit>& under = std::nullopt) {
        if (under && under->triangle)
            visit(entry_of(reach_.scene, under->object).parts[under->part], under->triangle->index);
        // With no corner in reach it is a large piece, which hides much.
        if (under && !best_ && shadows_.empty())
            add_shadow_of(as_occluder(reach_.scene, reach_.view, *under));
        walk(reach_.scene.detail_data(), *this);
        return best_;
    }

    /// After a search that found nothing. What it learned to be hidden still is.
    void turn_to(Quarry quarry) { quarry_ = quarry; }

    [[nodiscard]] double limit() const { return scope_.limit; }
    [[nodiscard]] const std::optional<SceneHit>& best() const { return best_; }

    [[nodiscard]] double rank(const Box& box) const {
        const CenteredBox centered{box, outlook_.eye};
        const double gap = gauge_.least_gap(centered, scope_.limit);
        return gap > scope_.limit || is_cut_off(centered, outlook_.limits) ? infinity : gap;
    }

    /// With `triangle`, only that one of a mesh.
    void visit(const PlacedPart& placed, std::optional<std::uint32_t> triangle = std::nullopt) {
        const auto kind = kind_for(*placed.shape);
        if (!kind || !admits(reach_.options, placed.visibility))
            return;
        const PartView part{outlook_, *placed.shape, placed.space};
        const Visit current{placed, part, *kind};
        const OnSighting report = [this, &current](const Sighting& sighting) { consider(current, sighting); };
        carry_shadows_into(part);
        if (triangle)
            find_sightings(part, part.pieces()[*triangle], *kind, scope_, report);
        else
            find_sightings(part, *kind, scope_, report);
    }

private:
    struct Visit {
        const PlacedPart& placed;
        const PartView& part;
        Element kind;
    };

    [[nodiscard]] std::optional<Element> kind_for(const Shape& shape) const {
        if (quarry_ == Quarry::vertices || quarry_ == Quarry::edges)
            return quarry_ == Quarry::vertices ? Element::vertex : Element::edge;
        const Element own = own_element(shape);
        const Quarry belongs_to = own == Element::face ? Quarry::surfaces : Quarry::wires;
        return quarry_ == belongs_to || quarry_ == Quarry::anything ? std::optional{own} : std::nullopt;
    }

    [[nodiscard]] SceneHit hit_of(const Visit& visit, const Sighting& sighting) const {
        const Piece& piece = sighting.piece;
        SceneHit hit = visit.part.hit_at(visit.placed, piece, sighting.point, reach_.ray.origin);
        hit.element = visit.kind;
        if (visit.kind == Element::vertex) {
            hit.edge.reset();
            if (visit.part.pieces().are_listed())
                hit.vertex = visit.part.pieces().vertex_number(piece.number, sighting.corner);
        } else if (visit.kind == Element::edge) {
            hit.edge =
                Segment{visit.part.to_world(Vec3{piece.corners[sighting.corner]}),
                        visit.part.to_world(Vec3{piece.corners[(sighting.corner + 1) % piece.corner_count]})};
        }
        return hit;
    }

    /// Remembers what hid a point, since that often hides its neighbours, or whole branches of a tree.
    bool is_hidden(const PartView& part, const SceneHit& hit) {
        if (std::find(hidden_.begin(), hidden_.end(), hit.point) != hidden_.end())
            return true;
        const auto occluder = occluder_of(reach_.scene, reach_.view, hit, reach_.options);
        if (!occluder)
            return false;
        hidden_[hidden_count_++ % hidden_.size()] = hit.point;
        if (hidden_count_ >= hidden_before_shadows) {
            add_shadow_of(*occluder);
            carry_shadows_into(part);
        }
        return true;
    }

    void add_shadow_of(const Occluder& occluder) {
        // A predicate may let the next ray through the same piece.
        auto shadow =
            reach_.options.accept ? std::nullopt : shadow_of(reach_.scene, outlook_, occluder, scope_.limit);
        if (!shadow)
            return;
        ShadowVolume wide = *shadow;
        for (const ShadowVolume& other : shadows_)
            if (auto both = joined(wide, other))
                wide = std::move(*both);
        shadows_.insert(shadows_.begin(), std::move(*shadow));
        if (wide != shadows_.front())
            shadows_.insert(shadows_.begin(), std::move(wide));
        shadows_.resize(std::min(shadows_.size(), most_shadows));
    }

    void carry_shadows_into(const PartView& part) {
        scope_.shadows = shadows_;
        for (ShadowVolume& shadow : scope_.shadows)
            for (Form& form : shadow)
                form = form * part.from_eye();
    }

    void consider(const Visit& visit, const Sighting& sighting) {
        const double steps = std::round(sighting.gap / gap_step);
        const double depth = value_at(visit.part.screen().near_side, sighting.point);
        const Vec3 normal = visit.part.pieces().normal(sighting.piece, sighting.point);
        const double cosine =
            is_zero(normal) ? 0 : glm::dot(visit.placed.space.normal_to_world(normal), reach_.ray.direction);
        const Standing standing{steps,
                                depth,
                                visit.placed.object,
                                visit.placed.part,
                                std::round(cosine / cosine_step),
                                sighting.piece.number};
        if (best_ && !(standing < standing_))
            return;
        const SceneHit hit = hit_of(visit, sighting);
        if (reach_.options.accept && !reach_.options.accept(hit))
            return;
        const bool may_be_hidden = quarry_ < Quarry::surfaces && !(best_ && best_->point == hit.point);
        if (may_be_hidden && is_hidden(visit.part, hit))
            return;
        best_ = hit;
        standing_ = standing;
        scope_.limit = std::min(scope_.limit, (steps + 0.5) * gap_step);
    }

    const Reach& reach_;
    const Outlook& outlook_;
    GapGauge gauge_;
    Quarry quarry_;
    Scope scope_;
    /// Those of the scope, over `point - eye`.
    std::vector<ShadowVolume> shadows_;
    std::optional<SceneHit> best_;
    Standing standing_{};
    /// The last few points found hidden, since each triangle round a vertex offers it again.
    std::array<std::optional<Vec3>, 16> hidden_{};
    std::size_t hidden_count_ = 0;
};

/// Leaves out what is more than `depth` behind the plane of the surface under the cursor.
Outlook in_front_of(const Reach& reach, Outlook outlook, const SceneHit& surface, double depth) {
    const Vec3 toward_viewer =
        glm::dot(surface.normal, reach.ray.direction) < 0 ? surface.normal : -surface.normal;
    outlook.limits.emplace_back(toward_viewer, depth - glm::dot(toward_viewer, surface.point - outlook.eye));
    return outlook;
}

} // namespace

std::optional<SceneHit> pick_in_reach(const Reach& reach) {
    const Outlook outlook = outlook_of(reach);
    std::optional<SceneHit> under = cast(reach.scene, reach.ray, reach.options);
    if (reach.options.snap == Snap::on) {
        ReachSearch search{reach, outlook, Quarry::vertices};
        if (!search.run(under)) {
            search.turn_to(Quarry::edges);
            search.run(under);
        }
        if (search.best())
            return search.best();
    } else if (under) {
        // A line that lies on a curved surface dips behind its tangent plane, by less than the radius.
        const double dip = reach.options.radius * world_per_window_unit(reach.view, under->point);
        if (auto wire = ReachSearch{reach, in_front_of(reach, outlook, *under, dip), Quarry::wires}.run())
            return wire;
    } else if (auto wire = ReachSearch{reach, outlook, Quarry::wires}.run()) {
        return wire;
    }
    return under ? under : ReachSearch{reach, outlook, Quarry::surfaces}.run();
}

void add_near_misses(const Reach& reach, std::vector<SceneHit>& crossings) {
    struct EachPart {
        const ReachSearch fresh;
        const std::vector<SceneHit>& crossings;
        std::vector<SceneHit> near_misses;

        [[nodiscard]] double rank(const Box& box) const { return fresh.rank(box); }
        [[nodiscard]] double limit() const { return fresh.limit(); }
        void visit(const PlacedPart& placed) {
            for (const SceneHit& hit : crossings)
                if (hit.object == placed.object && hit.part == placed.part)
                    return;
            ReachSearch search = fresh;
            search.visit(placed);
            if (search.best())
                near_misses.push_back(*search.best());
        }
    };
    const Outlook outlook = outlook_of(reach);
    EachPart each_part{{reach, outlook, Quarry::anything}, crossings, {}};
    walk(reach.scene.detail_data(), each_part);

    // The crossings keep the order that the cast gave them.
    std::vector<SceneHit>& near_misses = each_part.near_misses;
    std::sort(near_misses.begin(), near_misses.end(), [](const SceneHit& a, const SceneHit& b) {
        return std::tie(a.distance, a.object, a.part) < std::tie(b.distance, b.object, b.part);
    });
    auto place = crossings.begin();
    for (const SceneHit& hit : near_misses) {
        place = std::find_if(place, crossings.end(),
                             [&](const SceneHit& other) { return other.distance > hit.distance; });
        place = crossings.insert(place, hit);
    }
}

} // namespace raypick::detail
