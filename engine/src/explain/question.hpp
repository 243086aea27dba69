/// A cast or a pick that is to be explained, and where its line meets things beyond its range.
#pragma once

#include "picking/hits.hpp"
#include "picking/screen_gap.hpp"

#include <raypick/explain/explanation.hpp>

namespace raypick::detail {

struct Click {
    View view;
    WindowPoint cursor;
};

struct Question {
    /// None when there is no ray to follow.
    std::optional<Line> line;
    /// For a pick.
    std::optional<Click> click;
    /// May be null, for a shape on its own.
    const Scene* scene = nullptr;
    QueryOptions options{};
    /// What the query itself answers.
    std::optional<SceneHit> hit{};

    [[nodiscard]] double radius() const { return click && options.radius > 0 ? options.radius : 0; }
};

/// These run the query.
[[nodiscard]] Question question_of(const Scene& scene, const Ray& ray, const QueryOptions& options);
[[nodiscard]] Question question_of(const Scene& scene, const Click& click, const QueryOptions& options);

/// The line under the cursor, if it is in the viewport.
[[nodiscard]] std::optional<Line> line_under(const Click& click);

/// Where a ray would meet parts if it were longer at one end.
struct Shortfall {
    /// `clipped`, `too_short` or `behind`.
    Reason reason = Reason::behind;
    Gap gap;
    bool is_past_end = false;
};

/// For parts that the ray itself misses. None if its whole line does.
[[nodiscard]] std::optional<Shortfall> shortfall_of(std::span<const PlacedPart> parts,
                                                    const Question& question);

/// None if the near and far planes leave nothing of the parts.
[[nodiscard]] std::optional<ScreenGap> gap_on_screen(std::span<const PlacedPart> parts, const Click& click,
                                                     FarPlane far_plane = FarPlane::cuts);

[[nodiscard]] Explanation explain_object(const Question& question, ObjectId id);

} // namespace raypick::detail
