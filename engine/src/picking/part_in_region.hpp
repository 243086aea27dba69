/// One part against a region, through whatever is in front of it.
#pragma once

#include "picking/part_view.hpp"
#include "picking/piece_marks.hpp"
#include "picking/region_cells.hpp"

namespace raypick::detail {

struct RegionQuery {
    const Scene& scene;
    const View& view;
    const QueryOptions& filters;
    RegionCells cells;
    /// From the window's corner, and limited to the region's bounds.
    Outlook outlook;

    RegionQuery(const Scene& in, const View& from, const Region& region, const QueryOptions& options);
};

/// What sections, culling or the predicate take away is not there: it is neither in the region nor out of it.
class PartInRegion {
public:
    PartInRegion(const RegionQuery& query, const PlacedPart& placed);

    [[nodiscard]] const PartView& view() const { return part_; }

    /// Whether any of the part lies in a zone. Beyond the near or far plane is outside.
    [[nodiscard]] bool reaches(Zone zone);

    /// In rising order: a mesh's polygons, segments of lines, or points.
    [[nodiscard]] std::vector<std::uint32_t> faces(Coverage coverage);

    /// A point of a piece as a hit, unless the predicate refuses it.
    [[nodiscard]] std::optional<SceneHit> accepted_hit(const Piece& piece, const Vec4& point) const;

private:
    enum class Fit { outside, unsettled, inside };

    [[nodiscard]] Fit fit_of(const CenteredBox& box, std::span<const Form> cuts) const;
    [[nodiscard]] ScreenRect rect_around(const Piece& piece) const;
    [[nodiscard]] bool reaches_in(const Piece& piece, std::span<const Form> cuts);
    [[nodiscard]] bool reaches_out(const Piece& piece);
    [[nodiscard]] bool reaches_cell(const Piece& piece, Zone zone);
    [[nodiscard]] bool has_point_within(const Piece& piece, std::span<const Form> cuts,
                                        std::span<const Form> more);
    [[nodiscard]] bool reaches_below(Child child, Zone zone);
    void mark_if_matching(const Piece& piece, std::span<const Form> cuts, Coverage coverage);
    void mark_leaf(Child leaf, std::span<const Form> cuts, Coverage coverage);
    void mark_below(const Node& node, std::span<const Form> cuts, Coverage coverage);

    const RegionQuery& query_;
    const PlacedPart& placed_;
    PartView part_;
    /// Whether a piece may be missing for a reason that its box does not show.
    bool is_filtered_;
    PieceMarks marks_{0};
    // Room to work in.
    std::vector<Vec4> polygon_;
    std::vector<Form> all_cuts_;
};

} // namespace raypick::detail
