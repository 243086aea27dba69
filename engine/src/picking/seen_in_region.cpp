#include "picking/seen_in_region.hpp"

#include "picking/occlusion.hpp"

#include <raypick/picking/cast.hpp>

namespace raypick::detail {

namespace {

bool region_holds(const RegionCells& cells, const Vec2& at) {
    const ScreenRect& bounds = cells.bounds();
    return at.x >= bounds.min.x && at.x <= bounds.max.x && cells.overlaps(Zone::inside, {at, at});
}

} // namespace

FacesByPart seen_surfaces(const RegionQuery& query) {
    const Viewport& viewport = query.view.viewport();
    const Pixel first = pixel_at(viewport, query.cells.bounds().min);
    const Pixel last = pixel_at(viewport, query.cells.bounds().max);
    FacesByPart seen;
    for (int row = first.row; row <= last.row; ++row) {
        for (int column = first.column; column <= last.column; ++column) {
            const WindowPoint center = pixel_center(viewport, {column, row});
            if (!region_holds(query.cells, to_vector(center)))
                continue;
            const auto hit = cast(query.scene, ray_through(query.view, center), query.filters);
            if (!hit)
                continue;
            std::vector<std::uint32_t>& faces = seen[{hit->object, hit->part}];
            if (hit->triangle && (faces.empty() || faces.back() != hit->triangle->face))
                faces.push_back(hit->triangle->face);
        }
    }
    for (auto& [part, faces] : seen) {
        std::sort(faces.begin(), faces.end());
        faces.erase(std::unique(faces.begin(), faces.end()), faces.end());
    }
    return seen;
}

bool is_wire_seen(const RegionQuery& query, const PartInRegion& part, std::uint32_t number) {
    const ScreenSpace& screen = part.view().screen();
    const Piece piece = part.view().pieces()[number];
    Vec4 from = piece.polygon().front();
    Vec4 to = piece.polygon().back();
    if (!clip_segment(from, to, part.view().cuts()))
        return false;
    const double pixels =
        glm::length(screen.position(to) - screen.position(from)) * query.view.viewport().scale;
    const auto steps = static_cast<std::int64_t>(std::max(1.0, std::ceil(pixels)));
    for (std::int64_t step = 0; step < steps; ++step) {
        // Over their depths, points mix evenly on the screen.
        const double share = (static_cast<double>(step) + 0.5) / static_cast<double>(steps);
        const Vec4 point =
            from * ((1 - share) / glm::dot(screen.w, from)) + to * (share / glm::dot(screen.w, to));
        if (!region_holds(query.cells, screen.position(point)))
            continue;
        const auto hit = part.accepted_hit(piece, point);
        if (hit && !occluder_of(query.scene, query.view, *hit, query.filters))
            return true;
    }
    return false;
}

} // namespace raypick::detail
