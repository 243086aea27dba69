#include "picking/snap/radius_search.hpp"

#include "picking/ray/filters.hpp"
#include "picking/snap/shadow_cache.hpp"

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

/// Most searches end before this many points are found hidden, and would not earn back a shadow's making.
constexpr std::size_t hidden_before_shadows = 3;

/// What a search looks for.
enum class Sought {
    vertices,         ///< visible ones
    edges,            ///< visible ones
    lines_and_points, ///< visible lines and points
    surfaces,
    anything,
};

/// Lower is better.
using SortKey = std::tuple<double /* gap, in steps */, double /* depth */, ObjectId, std::uint32_t /* part */,
                           double /* how far it is turned from the viewer */, std::uint32_t /* primitive */>;

ClipVolume clip_volume_of(const RadiusQuery& query) {
    ClipVolume volume = clip_volume(query.view, query.cursor, query.scene.sections(), query.options);
    const ScreenRect viewport = rect_of(query.view.viewport());
    const ScreenRect around{viewport.min - to_vector(query.cursor), viewport.max - to_vector(query.cursor)};
    if (std::min({-around.min.x, -around.min.y, around.max.x, around.max.y}) <
        greatest_radius(query.scene, query.options))
        volume.limit_to(around);
    return volume;
}

/// The radius is closed. The margin is the rounding of coordinates 2^16 times as large as it.
double closed(double radius) {
    return radius * (1 + 0x1p-36);
}

/// Leaves out what is more than the radius behind the plane of the surface under the cursor. A line that lies
/// on a curved surface dips behind its tangent plane by less than that.
ClipVolume in_front_of(const RadiusQuery& query, ClipVolume volume, const SceneHit& surface, double radius) {
    const double depth = radius * world_per_window_unit(query.view, surface.point);
    const Vec3 toward_viewer =
        glm::dot(surface.normal, query.ray.direction) < 0 ? surface.normal : -surface.normal;
    volume.bounds.emplace_back(toward_viewer,
                               depth - glm::dot(toward_viewer, surface.point - volume.screen.eye));
    return volume;
}

/// Branch and bound for the best candidate, over whichever parts it is shown.
class RadiusSearch {
public:
    RadiusSearch(const RadiusQuery& query, const ClipVolume& volume, Sought sought)
        : query_{query}, volume_{volume}, bound_{volume.screen}, sought_{sought},
          radius_{closed(greatest_radius(query.scene, query.options))} {}

    /// Searches the scene. `under` is the ray's own hit, whose triangle usually leaves little else to try.
    std::optional<SceneHit> run(const std::optional<SceneHit>& under = std::nullopt) {
        if (under && sought_ == Sought::lines_and_points) {
            backdrop_ = &*under;
        } else if (under) {
            if (under->triangle)
                visit(entry_of(query_.scene, under->object).parts[under->part], under->triangle->index);
            // With no corner within the radius it is a large primitive, which hides much.
            if (!best_ && shadows_.empty())
                add_shadow_of(as_occluder(query_.scene, query_.view, *under));
        }
        traverse(query_.scene.detail_data(), *this);
        return best_;
    }

    /// After a search that found nothing. What it learned to be hidden still is.
    void turn_to(Sought sought) { sought_ = sought; }

    [[nodiscard]] double limit() const { return radius_; }
    [[nodiscard]] const std::optional<SceneHit>& best() const { return best_; }

    [[nodiscard]] double rank(const Box& box) const {
        const CenteredBox centered{box, volume_.screen.eye};
        const double gap = bound_.least_gap(centered, radius_);
        return gap > radius_ || is_outside(centered, volume_.bounds) ? infinity : gap;
    }

    /// With `triangle`, only that one of a mesh.
    void visit(const Instance& instance, std::optional<std::uint32_t> triangle = std::nullopt) {
        const auto kind = kind_for(*instance.shape);
        if (!kind || !admits(query_.options, instance))
            return;
        const double own_radius = radius_for(*instance.shape, query_.options);
        if (own_radius == 0)
            return;
        limits_.radius = std::min(radius_, closed(own_radius));
        const ProjectedShape part =
            backdrop_ != nullptr
                ? ProjectedShape{in_front_of(query_, volume_, *backdrop_, own_radius), instance}
                : ProjectedShape{volume_, instance};
        const OnCandidate report = [&](const ScreenCandidate& candidate) {
            consider(part, *kind, candidate);
        };
        carry_shadows_into(part);
        if (triangle)
            find_candidates(part, part.primitives()[*triangle], *kind, limits_, report);
        else
            find_candidates(part, *kind, limits_, report);
    }

private:
    [[nodiscard]] std::optional<Element> kind_for(const Shape& shape) const {
        if (sought_ == Sought::vertices || sought_ == Sought::edges)
            return sought_ == Sought::vertices ? Element::vertex : Element::edge;
        const Element own = ShapePrimitives{shape}.element();
        const Sought belongs_to = own == Element::face ? Sought::surfaces : Sought::lines_and_points;
        return sought_ == belongs_to || sought_ == Sought::anything ? std::optional{own} : std::nullopt;
    }

    [[nodiscard]] SceneHit hit_of(const ProjectedShape& part, Element kind,
                                  const ScreenCandidate& candidate) const {
        const Primitive& primitive = candidate.primitive;
        SceneHit hit = part.hit_at(primitive, candidate.point, query_.ray.origin);
        hit.element = kind;
        if (kind == Element::vertex) {
            hit.edge.reset();
            if (part.primitives().are_buffered() && !candidate.cut)
                hit.vertex = part.primitives().vertex_number(primitive.number, candidate.corner);
        } else if (candidate.cut) {
            hit.edge = Segment{part.to_world(candidate.cut->origin), part.to_world(candidate.cut->end)};
        } else if (kind == Element::edge) {
            const auto end = [&](unsigned n) { return part.to_world(Vec3{primitive.corners[n]}); };
            hit.edge = Segment{end(candidate.corner), end((candidate.corner + 1) % primitive.corner_count())};
        }
        return hit;
    }

    /// Remembers what hid a point, since that often hides its neighbours, or whole branches of a tree.
    bool is_hidden(const ProjectedShape& part, const SceneHit& hit) {
        if (std::ranges::find(hidden_, hit.point) != hidden_.end())
            return true;
        const auto occluder = occluder_of(query_.scene, query_.view, hit, query_.options);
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
        // A predicate may let the next ray through the same primitive.
        if (!query_.options.accept)
            cache_shadow(shadows_, query_.scene, volume_, occluder, radius_);
    }

    void carry_shadows_into(const ProjectedShape& part) {
        limits_.shadows = shadows_;
        for (ShadowVolume& shadow : limits_.shadows)
            for (HalfSpace& plane : shadow)
                plane = plane * part.from_eye();
    }

    void consider(const ProjectedShape& part, Element kind, const ScreenCandidate& candidate) {
        const double steps = std::round(candidate.gap / gap_step);
        const double depth = value_at(part.screen().near_side, candidate.point);
        const Vec3 normal = part.primitives().normal(candidate.primitive, candidate.point);
        const double cosine =
            is_zero(normal) ? 0
                            : glm::dot(part.instance().space.normal_to_world(normal), query_.ray.direction);
        const SortKey key{steps,
                          depth,
                          part.instance().object,
                          part.instance().part,
                          std::round(cosine / cosine_step),
                          candidate.primitive.number};
        if (best_ && !(key < best_key_))
            return;
        const SceneHit hit = hit_of(part, kind, candidate);
        if (query_.options.accept && !query_.options.accept(hit))
            return;
        const bool may_be_hidden = sought_ < Sought::surfaces && !(best_ && best_->point == hit.point);
        if (may_be_hidden && is_hidden(part, hit))
            return;
        best_ = hit;
        best_key_ = key;
        radius_ = std::min(radius_, (steps + 0.5) * gap_step);
        limits_.radius = std::min(limits_.radius, radius_);
    }

    const RadiusQuery& query_;
    const ClipVolume& volume_;
    ScreenDistanceBound bound_;
    Sought sought_;
    /// How far from the cursor a candidate could still win.
    double radius_;
    /// For the current part.
    SearchLimits limits_;
    /// The surface under the cursor, in a search for lines and points.
    const SceneHit* backdrop_ = nullptr;
    /// In camera-relative space; the limits hold them in the space of the current part.
    std::vector<ShadowVolume> shadows_;
    std::optional<SceneHit> best_;
    SortKey best_key_{};
    /// The last few points found hidden, since each triangle round a vertex offers it again.
    std::array<std::optional<Vec3>, 16> hidden_{};
    std::size_t hidden_count_ = 0;
};

} // namespace

double radius_for(const Shape& shape, const QueryOptions& options) {
    return std::max(ShapePrimitives{shape}.layout().pick_radius, options.radius);
}

std::optional<SceneHit> pick_within_radius(const RadiusQuery& query) {
    const ClipVolume volume = clip_volume_of(query);
    std::optional<SceneHit> under = cast(query.scene, query.ray, query.options);
    if (query.options.snap == Snap::on) {
        RadiusSearch search{query, volume, Sought::vertices};
        if (!search.run(under)) {
            search.turn_to(Sought::edges);
            search.run(under);
        }
        if (search.best())
            return search.best();
    } else if (auto hit = RadiusSearch{query, volume, Sought::lines_and_points}.run(under)) {
        return hit;
    }
    // A surface has no radius of its own.
    return under || !(query.options.radius > 0) ? under : RadiusSearch{query, volume, Sought::surfaces}.run();
}

void add_near_misses(const RadiusQuery& query, std::vector<SceneHit>& hits) {
    struct EachPart {
        const RadiusSearch fresh;
        const std::vector<SceneHit>& hits;
        std::vector<SceneHit> near_misses;

        [[nodiscard]] double rank(const Box& box) const { return fresh.rank(box); }
        [[nodiscard]] double limit() const { return fresh.limit(); }
        void visit(const Instance& instance) {
            for (const SceneHit& hit : hits)
                if (hit.object == instance.object && hit.part == instance.part)
                    return;
            RadiusSearch search = fresh;
            search.visit(instance);
            if (search.best())
                near_misses.push_back(*search.best());
        }
    };
    const ClipVolume volume = clip_volume_of(query);
    EachPart each_part{{query, volume, Sought::anything}, hits, {}};
    traverse(query.scene.detail_data(), each_part);

    // The hits keep the order that the cast gave them.
    std::vector<SceneHit>& near_misses = each_part.near_misses;
    std::ranges::sort(near_misses, {},
                      [](const SceneHit& h) { return std::tie(h.distance, h.object, h.part); });
    auto place = hits.begin();
    for (const SceneHit& hit : near_misses) {
        place = std::find_if(place, hits.end(),
                             [&](const SceneHit& other) { return other.distance > hit.distance; });
        place = hits.insert(place, hit);
    }
}

} // namespace raypick::detail
