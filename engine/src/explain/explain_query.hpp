// A cast, pick or cone that is to be explained, and casts along its line beyond both ends of its range.
#pragma once

#include "explain/line_distance.hpp"
#include "picking/ray/filters.hpp"
#include "picking/screen/nearest_primitive.hpp"

#include <raypick/picking/cone.hpp>

namespace raypick::detail {

struct CursorInView {
    View view;
    WindowPoint cursor;
};

struct ExplainQuery {
    /// None when there is no ray to follow.
    std::optional<BoundedRay> line;
    /// For a pick.
    std::optional<CursorInView> click;
    /// It is null for a ray at a shape on its own.
    const Scene* scene = nullptr;
    QueryOptions options{};
    /// What the query itself answers.
    std::optional<SceneHit> hit{};
    /// For a cone. `options.radius` is then its radius in the view about it.
    const Cone* cone = nullptr;

    [[nodiscard]] bool follows_roles() const { return click || cone != nullptr; }

    /// Within how many window units the query reaches some of the parts. It is zero for a cast.
    [[nodiscard]] double radius(Instances parts) const;
};

/// These run the query.
[[nodiscard]] ExplainQuery explain_query(const Scene& scene, const Ray& ray, const QueryOptions& options);
[[nodiscard]] ExplainQuery explain_query(const Scene& scene, const View& view, WindowPoint cursor,
                                         const QueryOptions& options);
[[nodiscard]] ExplainQuery explain_query(const Scene& scene, const Cone& cone, const QueryOptions& options);

/// Where a ray would meet parts if it were longer at one end.
struct OutOfRange {
    /// `clipped`, `too_short` or `behind`.
    Reason reason = Reason::behind;
    Gap gap;
    bool is_past_end = false;
};

/// For parts that the ray itself misses. None if its whole line does.
[[nodiscard]] std::optional<OutOfRange> out_of_range_of(Instances parts, const ExplainQuery& query);

enum class FarPlane { clips, ignored };

/// None if the near and far planes leave nothing of the parts.
[[nodiscard]] std::optional<ScreenGap> gap_on_screen(Instances parts, const ExplainQuery& query,
                                                     FarPlane far_plane = FarPlane::clips);

/// For a cone: the point of the parts at the least angle from its ray, whatever the ray's range. None if they
/// are not ahead of its origin.
[[nodiscard]] std::optional<ScreenNearest> nearest_to_axis(Instances parts, const ExplainQuery& query);

/// For a pick or a cone: a surface that hides a hit on something of this role.
[[nodiscard]] std::optional<SceneHit> hider_of(const SceneHit& hit, Role role, const ExplainQuery& query);

[[nodiscard]] Explanation explain_object(const ExplainQuery& query, ObjectId id);

} // namespace raypick::detail
