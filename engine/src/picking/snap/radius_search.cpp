#include "picking/snap/radius_search.hpp"

#include "geometry/sort.hpp"
#include "picking/ray/filters.hpp"
#include "picking/screen/front_points.hpp"
#include "picking/snap/past_backdrops.hpp"
#include "picking/snap/patch_shadow.hpp"
#include "picking/snap/shadow_cache.hpp"

#include <raypick/picking/cast.hpp>

#include <tuple>
#include <utility>

namespace raypick::detail {

namespace {

/// Of the triangles round a vertex, the hit names the one that faces the viewer best, to within this.
constexpr double cosine_step = 1.0 / 1024;

/// Most searches end before this many points are found hidden, and would not earn back a shadow's making.
constexpr std::size_t hidden_before_shadows = 3;

/// The shadow of a patch costs more. The next waits for this many hidden points, and longer after a large
/// one.
constexpr std::size_t hidden_before_patches = 6;
constexpr std::size_t triangles_per_hidden_point = 128;
constexpr std::size_t most_patches = 16;

/// What a search looks for.
enum class Sought {
    wide_points, ///< the front one of those whose own radius covers the cursor
    vertices,
    edges,
    lines_and_points,
    surfaces,
    anything,
};

/// Lower is better. In a search for wide points the first two change places.
using SortKey = std::tuple<double /* gap, in steps */, double /* depth */, ObjectId, std::uint32_t /* part */,
                           double /* how far it is turned from the viewer */, std::uint32_t /* primitive */>;

/// Drops the last 20 bits, by Veltkamp's splitting, so that the points of a wall that faces the viewer have
/// one depth.
double without_rounding(double depth) {
    const double scaled = depth * (0x1p20 + 1);
    return scaled - (scaled - depth);
}

/// How far from the cursor a point of the shape can be and still cover it. It is zero for all but wide
/// points.
double covering_radius(const ShapePrimitives& primitives) {
    return primitives.element() == Element::vertex ? closed_radius(primitives.layout().pick_radius) : 0;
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
    /// What is well behind `under`, if that is given, is left out.
    RadiusSearch(const RadiusQuery& query, const RoleTurn& turn, const ClipVolume& volume,
                 const SceneHit* under = nullptr)
        : query_{query}, turn_{turn}, volume_{volume}, bound_{volume.screen},
          radius_{closed_radius(greatest_radius(query.scene, turn.own))}, under_{under} {}

    /// What it has found so far must still be beaten, and what it has learned to be hidden still is.
    void turn_to(Sought sought) {
        // The front point now stands for all the wide points, by its gap.
        if (std::exchange(sought_, sought) == Sought::wide_points && best_) {
            std::swap(std::get<0>(best_key_), std::get<1>(best_key_));
            narrow_to((std::get<0>(best_key_) + 0.5) * gap_step);
        }
    }

    void narrow_to(double radius) {
        radius_ = std::min(radius_, radius);
        limits_.radius = std::min(limits_.radius, radius_);
    }

    /// Hidden points count from now on.
    void see_through() { sees_through_ = true; }

    /// Searches the scene. `under` is the ray's own hit, whose triangle usually leaves little else to try.
    const std::optional<SceneHit>& run(Sought sought, const SceneHit* under = nullptr) {
        turn_to(sought);
        if (under != nullptr) {
            visit_triangle_of(*under);
            // With no corner within the radius it is a large primitive, which hides much.
            if (!best_ && shadows_.empty())
                add_shadow_of(as_occluder(query_.scene, query_.view, *under));
        }
        traverse(query_.scene.detail_data(), turn_.own.view, *this);
        return best_;
    }

    [[nodiscard]] const std::optional<SceneHit>& best() const { return best_; }

    /// Wide points are sought from front to back, and all else outward from the cursor.
    [[nodiscard]] double limit() const { return sought_ == Sought::wide_points ? limits_.depth : radius_; }

    [[nodiscard]] double rank(const Box& box) const {
        const double gap = least_gap(box, volume_, bound_, radius_);
        if (gap < infinity && is_in_any(patches_, CenteredBox{box, volume_.screen.eye}))
            return infinity;
        if (sought_ != Sought::wide_points || gap == infinity)
            return gap;
        return std::max(0.0, CenteredBox{box, volume_.screen.eye}.least(volume_.screen.near_side));
    }

    /// With `triangle`, only that one of a mesh.
    void visit(const Instance& instance, std::optional<std::uint32_t> triangle = std::nullopt) {
        // A radius does not widen splats. It only lets a pick snap to their centres.
        if (!admits(turn_.own, instance) ||
            (sought_ != Sought::vertices && splats_of(*instance.shape) != nullptr))
            return;
        const ShapePrimitives primitives{*instance.shape};
        const auto kind = kind_for(primitives.element());
        const double own_radius = std::max(primitives.layout().pick_radius, turn_.own.radius);
        const bool is_wide = sought_ == Sought::wide_points;
        const double covering = covering_radius(primitives);
        limits_.radius = is_wide ? covering : std::min(radius_, closed_radius(own_radius));
        // The points that cover the cursor have had their own search.
        settled_ = is_wide || covering == 0 ? -infinity : covering;
        if (!kind || (is_wide ? covering : own_radius) == 0 || limits_.radius <= settled_)
            return;
        const ProjectedShape part =
            under_ != nullptr ? ProjectedShape{in_front_of(query_, volume_, *under_, own_radius), instance}
                              : ProjectedShape{volume_, instance};
        const OnCandidate report = [&](const ScreenCandidate& candidate) {
            consider(part, *kind, candidate);
        };
        carry_shadows_into(part);
        if (is_wide)
            find_front_points(part, limits_, report);
        else if (triangle)
            find_candidates(part, part.primitives()[*triangle], *kind, limits_, report);
        else
            find_candidates(part, *kind, limits_, report);
    }

private:
    [[nodiscard]] std::optional<Element> kind_for(Element own) const {
        if (sought_ == Sought::wide_points || sought_ == Sought::vertices || sought_ == Sought::edges)
            return sought_ == Sought::edges ? Element::edge : Element::vertex;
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
        const auto occluder = occluder_of(query_.scene, query_.view, hit, turn_.hiders);
        if (!occluder)
            return false;
        hidden_[hidden_count_++ % hidden_.size()] = hit.point;
        if (hidden_count_ >= hidden_before_shadows) {
            add_shadow_of(*occluder);
            if (hidden_count_ >= next_patch_at_)
                learn_from_surface_before(hit.point);
            carry_shadows_into(part);
        }
        return true;
    }

    void add_shadow_of(const Occluder& occluder) {
        // A predicate may let the next ray through the same primitive.
        if (!query_.options.accept)
            cache_shadow(shadows_, query_.scene, volume_, occluder, radius_);
    }

    /// Several points have been hidden, so the first surface before this one is put to use. Its own corners
    /// and edges are in sight and may end the search. If they do not, the patch round it hides what is
    /// behind.
    void learn_from_surface_before(const Vec3& hidden) {
        next_patch_at_ = hidden_count_ + hidden_before_patches;
        const auto position = project(query_.view, hidden);
        const auto first =
            position ? cast(query_.scene, ray_through(query_.view, *position), turn_.hiders) : std::nullopt;
        if (!first || narrows_with(*first) || query_.options.accept)
            return;
        const Occluder occluder = as_occluder(query_.scene, query_.view, *first);
        auto [shadow, cost] = patch_shadow_of(query_.scene, volume_, occluder, hidden, radius_);
        next_patch_at_ += cost / triangles_per_hidden_point;
        if (!shadow)
            return;
        patches_.insert(patches_.begin(), std::move(*shadow));
        patches_.resize(std::min(patches_.size(), most_patches));
        // It mostly covers these, and each would still be tried on every box.
        shadows_.clear();
    }

    /// Tries a hit's triangle in the middle of another part's search.
    bool narrows_with(const SceneHit& hit) {
        const auto [radius, part_radius, settled] = std::array{radius_, limits_.radius, settled_};
        visit_triangle_of(hit);
        limits_.radius = std::min(part_radius, radius_);
        settled_ = settled;
        return radius_ < radius;
    }

    void visit_triangle_of(const SceneHit& hit) {
        if (hit.triangle)
            visit(entry_of(query_.scene, hit.object).parts[hit.part], hit.triangle->index);
    }

    void carry_shadows_into(const ProjectedShape& part) {
        limits_.shadows.resize(patches_.size() + shadows_.size());
        std::ranges::copy(shadows_, std::ranges::copy(patches_, limits_.shadows.begin()).out);
        for (ShadowVolume& shadow : limits_.shadows)
            for (HalfSpace& plane : shadow)
                plane = plane * part.from_eye();
    }

    void consider(const ProjectedShape& part, Element kind, const ScreenCandidate& candidate) {
        if (candidate.gap <= settled_)
            return;
        const bool is_wide = sought_ == Sought::wide_points;
        const double steps = std::round(candidate.gap / gap_step);
        const double depth = value_at(part.screen().near_side, candidate.point);
        const Vec3 normal = part.primitives().normal(candidate.primitive, candidate.point);
        const double cosine =
            is_zero(normal) ? 0
                            : glm::dot(part.instance().space.normal_to_world(normal), query_.ray.direction);
        const SortKey key{is_wide ? without_rounding(depth) : steps,
                          is_wide ? steps : depth,
                          part.instance().object,
                          part.instance().part,
                          std::round(cosine / cosine_step),
                          candidate.primitive.number};
        if (best_ && !(key < best_key_))
            return;
        const SceneHit hit = hit_of(part, kind, candidate);
        if (query_.options.accept && !query_.options.accept(hit))
            return;
        const bool may_be_hidden =
            !sees_through_ && sought_ < Sought::surfaces && !(best_ && best_->point == hit.point);
        if (may_be_hidden && is_hidden(part, hit))
            return;
        best_ = hit;
        best_key_ = key;
        if (is_wide) // the margin is over all that `without_rounding` takes for this depth
            limits_.depth = depth * (1 + 0x1p-30);
        else
            narrow_to((steps + 0.5) * gap_step);
    }

    const RadiusQuery& query_;
    const RoleTurn& turn_;
    const ClipVolume& volume_;
    ScreenDistanceBound bound_;
    Sought sought_ = Sought::anything;
    bool sees_through_ = false;
    /// How far from the cursor a candidate could still win.
    double radius_;
    /// For the current part.
    SearchLimits limits_;
    /// The current part's points have been searched out to this gap.
    double settled_ = -infinity;
    const SceneHit* under_;
    /// In camera-relative space; the limits hold them in the space of the current part.
    std::vector<ShadowVolume> shadows_;
    /// These are kept apart, so that the shadows of single triangles do not push them out.
    std::vector<ShadowVolume> patches_;
    std::size_t next_patch_at_ = hidden_before_patches;
    std::optional<SceneHit> best_;
    SortKey best_key_{};
    /// The last few points found hidden, since each triangle round a vertex offers it again.
    std::array<std::optional<Vec3>, 16> hidden_{};
    std::size_t hidden_count_ = 0;
};

/// The best of the vertices and edges, or of the lines and points, that are in sight.
std::optional<SceneHit> nearest_wire(const RadiusQuery& query, const RoleTurn& turn, const SceneHit* under) {
    const bool snaps = query.options.snap == Snap::on;
    RadiusSearch search{query, turn, query.volume, snaps ? nullptr : under};
    if (!query.scene.detail_data().pick_radii.empty())
        search.run(Sought::wide_points);
    if (!snaps)
        return search.run(Sought::lines_and_points);
    return search.run(Sought::vertices, under) ? search.best() : search.run(Sought::edges, under);
}

std::optional<SceneHit> pick_in_turn(const RadiusQuery& query, const RoleTurn& turn) {
    const auto [under, hider] = sighting_along(query.scene, query.ray, turn);
    // A volume's surface hides nothing.
    if (auto hit = nearest_wire(query, turn, under && turn.role != Role::volume ? &*under : nullptr))
        return hit;
    if (under)
        return under;
    if (turn.backdrops != nullptr)
        return nearest_past_backdrops(query, turn, hider);
    // A surface has no radius of its own.
    if (!(query.options.radius > 0))
        return std::nullopt;
    return RadiusSearch{query, turn, query.volume}.run(Sought::surfaces);
}

} // namespace

double radius_for(const Shape& shape, const QueryOptions& options) {
    return std::max(ShapePrimitives{shape}.layout().pick_radius, options.radius);
}

RadiusQuery::RadiusQuery(const Scene& in, const View& from, WindowPoint at, const Ray& along,
                         const QueryOptions& with)
    : scene{in}, view{from}, cursor{at}, ray{along}, options{with},
      volume{clip_volume(from, at, in.sections(), with)} {
    const ScreenRect viewport = rect_of(view.viewport());
    const ScreenRect around{viewport.min - to_vector(cursor), viewport.max - to_vector(cursor)};
    if (std::min({-around.min.x, -around.min.y, around.max.x, around.max.y}) <
        greatest_radius(scene, options))
        volume.limit_to(around);
}

std::optional<SceneHit> pick_within_radius(const RadiusQuery& query) {
    return first_by_role(query.scene, query.options,
                         [&](const RoleTurn& turn) { return pick_in_turn(query, turn); });
}

std::optional<SceneHit> nearest_point_of(const Instance& part, const RadiusQuery& query, const RoleTurn& turn,
                                         const ClipVolume& piece, double radius) {
    RadiusSearch search{query, turn, piece};
    search.narrow_to(radius);
    search.visit(part);
    return search.best();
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
            search.see_through();
            for (const Sought sought : {Sought::wide_points, Sought::anything}) {
                search.turn_to(sought);
                search.visit(instance);
            }
            if (search.best())
                near_misses.push_back(*search.best());
        }
    };
    const RoleTurn all_at_once{Role::solid, query.options, query.options};
    EachPart each_part{{query, all_at_once, query.volume}, hits, {}};
    traverse(query.scene.detail_data(), query.options.view, each_part);

    // The hits keep the order that the cast gave them.
    std::vector<SceneHit>& near_misses = each_part.near_misses;
    sort_by(near_misses, [](const SceneHit& h) { return std::tie(h.distance, h.object, h.part); });
    auto place = hits.begin();
    for (const SceneHit& hit : near_misses) {
        place = std::find_if(place, hits.end(),
                             [&](const SceneHit& other) { return other.distance > hit.distance; });
        place = hits.insert(place, hit);
    }
}

} // namespace raypick::detail
