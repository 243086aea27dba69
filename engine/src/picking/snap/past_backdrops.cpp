// Where a part's nearest point is hidden, the shadow volume of the triangle that hides it is subtracted from
// the clip volume, and each convex piece that is left is searched again. Spheres and cut-outs have no such
// volume, and fine terrain has too many, so there rays in rings round the cursor find what shows.
#include "picking/snap/past_backdrops.hpp"

#include "picking/snap/shadow_cache.hpp"

#include <numbers>
#include <tuple>

namespace raypick::detail {
namespace {

/// More would cost as much as all the rays of the rings.
constexpr int most_subtractions = 16;
constexpr double most_rings = 8;

/// In window units. A shadow is widened by this, so that a ray along its side misses the triangle.
constexpr double shadow_margin = gap_step / 4;

class SearchPastBackdrops {
public:
    SearchPastBackdrops(const RadiusQuery& query, const RoleTurn& turn, const std::optional<SceneHit>& hider)
        : query_{query}, turn_{turn}, bound_{query.volume.screen},
          radius_{closed_radius(greatest_radius(query.scene, turn.own))} {
        // Searches see only outlines, so no piece may hold a surface that is under the cursor.
        if (hider && turn.own.radius > 0)
            pieces_ =
                pieces_beside(query.volume, as_occluder(query.scene, query.view, *hider), 0, Element::face);
        if (pieces_.empty())
            pieces_ = {query.volume};
    }

    std::optional<SceneHit> run() {
        traverse(query_.scene.detail_data(), turn_.own.view, *this);
        // The side of a shadow cuts a shape along the line of sight, so its far side is as near the cursor.
        if (best_ && best_->element == Element::face && subtractions_ > 0)
            try_ray(position_of(*best_));
        try_rings();
        return best_;
    }

    [[nodiscard]] double limit() const { return radius_; }
    [[nodiscard]] double rank(const Box& box) const { return least_gap(box, query_.volume, bound_, radius_); }

    void visit(const Instance& part) {
        // A point is either hidden or not, which the search for points has settled.
        if (ShapePrimitives{*part.shape}.element() == Element::vertex)
            return;
        for (const ClipVolume& piece : pieces_)
            search(part, piece);
    }

private:
    [[nodiscard]] Vec4 from_eye(const SceneHit& hit) const {
        return {hit.point - query_.volume.screen.eye, 1};
    }
    /// From the cursor.
    [[nodiscard]] Vec2 position_of(const SceneHit& hit) const {
        return query_.volume.screen.position(from_eye(hit));
    }
    [[nodiscard]] double gap_steps(const SceneHit& hit) const {
        return std::round(glm::length(position_of(hit)) / gap_step);
    }

    void keep_if_better(const SceneHit& hit) {
        const auto key = [&](const SceneHit& one) {
            return std::tuple{gap_steps(one), glm::dot(query_.volume.screen.near_side, from_eye(one)),
                              one.object, one.part};
        };
        if (best_ && !(key(hit) < key(*best_)))
            return;
        best_ = hit;
        radius_ = std::min(radius_, (gap_steps(hit) + 0.5) * gap_step);
    }

    void search(const Instance& part, const ClipVolume& piece) {
        const auto hit = nearest_point_of(part, query_, turn_, piece, radius_);
        if (!hit)
            return;
        // A surface behind a solid one loses to that by its depth.
        const QueryOptions& hiders = hit->element == Element::face ? *turn_.backdrops : turn_.hiders;
        const auto occluder = occluder_of(query_.scene, query_.view, *hit, hiders);
        if (!occluder)
            return keep_if_better(*hit);
        if (role_of(query_.scene, occluder->hit) == Role::backdrop)
            for (const ClipVolume& smaller :
                 pieces_beside(piece, *occluder, glm::length(position_of(*hit)), hit->element))
                search(part, smaller);
    }

    /// What is left of a piece without an occluder's shadow. If that cannot be had there are none, and the
    /// rings start from `gap`. `sought` is what the part is made of.
    std::vector<ClipVolume> pieces_beside(ClipVolume piece, Occluder occluder, double gap, Element sought) {
        // This keeps the shadow's front within rounding of the surface, where a point is still in sight.
        occluder.depth /= 64;
        auto shadow = ++subtractions_ <= most_subtractions
                          ? shadow_of(query_.scene, query_.volume, occluder, radius_, shadow_margin)
                          : std::nullopt;
        // A triangle with all three sides in reach hides too little to be worth it. But rays find no lines.
        if (shadow && shadow->size() > 3 && sought == Element::face)
            shadow.reset();
        // A predicate may let another ray through the same triangle.
        if (!shadow || turn_.own.accept)
            unsettled_from_ = std::min(unsettled_from_, gap);
        if (!shadow)
            return {};
        std::vector<ClipVolume> pieces;
        // The last plane is the surface itself, and what is in front of it is the likeliest to show.
        std::for_each(shadow->rbegin(), shadow->rend(), [&](const HalfSpace& plane) {
            pieces.emplace_back(piece).bounds.push_back(-plane);
            piece.bounds.push_back(plane);
        });
        return pieces;
    }

    void try_ray(const Vec2& position) {
        const auto ray = cursor_ray(query_.view, to_vector(query_.cursor) + position);
        if (auto hit = ray ? sighting_along(query_.scene, *ray, turn_).seen : std::nullopt) {
            hit->distance = norm(hit->point - query_.ray.origin);
            keep_if_better(*hit);
        }
    }

    void try_rings() {
        const WindowSize size = query_.view.viewport().size;
        const double reach = std::min({radius_, turn_.own.radius, std::hypot(size.width, size.height)});
        if (!(turn_.own.radius > 0 && unsettled_from_ < reach))
            return;
        const double rings = std::clamp(std::floor(reach / query_.volume.pixel), 1.0, most_rings);
        for (int ring = std::max(1, static_cast<int>(std::ceil(unsettled_from_ / reach * rings)));
             ring <= rings && ring * (reach / rings) <= radius_; ++ring) {
            const int rays = 6 * ring;
            for (int ray = 0; ray < rays; ++ray) {
                const double angle = 2 * std::numbers::pi * ray / rays;
                try_ray(ring * (reach / rings) * Vec2{std::sin(angle), std::cos(angle)});
            }
        }
    }

    const RadiusQuery& query_;
    const RoleTurn& turn_;
    ScreenDistanceBound bound_;
    /// How far from the cursor a point could still win.
    double radius_;
    int subtractions_ = 0;
    /// The least gap at which something may show that subtraction has not found.
    double unsettled_from_ = infinity;
    /// Each part is searched in all of these.
    std::vector<ClipVolume> pieces_;
    std::optional<SceneHit> best_;
};

} // namespace

std::optional<SceneHit> nearest_past_backdrops(const RadiusQuery& query, const RoleTurn& turn,
                                               const std::optional<SceneHit>& hider) {
    return SearchPastBackdrops{query, turn, hider}.run();
}

} // namespace raypick::detail
