// A cast or pick that is to be explained, and casts along its line beyond both ends of its range.
#pragma once

#include "picking/ray/filters.hpp"
#include "picking/screen/nearest_primitive.hpp"

#include <raypick/explain/explanation.hpp>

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
    /// May be null, for a shape on its own.
    const Scene* scene = nullptr;
    QueryOptions options{};
    /// What the query itself answers.
    std::optional<SceneHit> hit{};

    /// Within how many window units the query reaches some of the parts. It is zero for a cast.
    [[nodiscard]] double radius(std::span<const Instance> parts) const;
};

/// These run the query.
[[nodiscard]] ExplainQuery explain_query(const Scene& scene, const Ray& ray, const QueryOptions& options);
[[nodiscard]] ExplainQuery explain_query(const Scene& scene, const CursorInView& click,
                                         const QueryOptions& options);

/// The line under the cursor, if it is in the viewport.
[[nodiscard]] std::optional<BoundedRay> line_under(const CursorInView& click);

/// Where a ray would meet parts if it were longer at one end.
struct OutOfRange {
    /// `clipped`, `too_short` or `behind`.
    Reason reason = Reason::behind;
    Gap gap;
    bool is_past_end = false;
};

/// For parts that the ray itself misses. None if its whole line does.
[[nodiscard]] std::optional<OutOfRange> out_of_range_of(std::span<const Instance> parts,
                                                        const ExplainQuery& query);

enum class FarPlane { clips, ignored };

/// None if the near and far planes leave nothing of the parts.
[[nodiscard]] std::optional<ScreenGap> gap_on_screen(std::span<const Instance> parts,
                                                     const ExplainQuery& query,
                                                     FarPlane far_plane = FarPlane::clips);

[[nodiscard]] Explanation explain_object(const ExplainQuery& query, ObjectId id);

} // namespace raypick::detail
