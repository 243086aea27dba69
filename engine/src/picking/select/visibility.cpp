#include "picking/select/visibility.hpp"

#include "picking/ray/role_order.hpp"
#include "picking/screen/occlusion.hpp"
#include "picking/select/id_buffer.hpp"

#include <utility>

namespace raypick::detail {

namespace {

bool region_holds(const Trapezoids& cells, const Vec2& at) {
    const ScreenRect& bounds = cells.bounds();
    return at.x >= bounds.min.x && at.x <= bounds.max.x && cells.overlaps(Zone::inside, {at, at});
}

/// Opens the pixels of a tile whose centres are in the region. Returns false if there are none.
bool open_region(IdBuffer& buffer, const RegionQuery& query, Pixel corner) {
    const Viewport& viewport = query.view.viewport();
    const ScreenRect& bounds = query.cells.bounds();
    const auto column_at = [&](double x) { return x * viewport.scale - 0.5 - corner.column; };
    bool is_any_open = false;
    buffer.start(corner);
    for (int row = 0; row < IdBuffer::size; ++row) {
        const double y = (0.5 + corner.row + row) / viewport.scale;
        (void)query.cells.any_cell(
            Zone::inside, {{bounds.min.x, y}, {bounds.max.x, y}}, [&](const Trapezoid& cell) {
                const double first =
                    std::max(std::ceil(column_at(std::max(cell.x_at(cell.left, y), bounds.min.x))), 0.0);
                const double last =
                    std::min(std::floor(column_at(std::min(cell.x_at(cell.right, y), bounds.max.x))),
                             IdBuffer::size - 1.0);
                if (first <= last)
                    buffer.open(row, static_cast<int>(first), static_cast<int>(last));
                is_any_open = is_any_open || first <= last;
                return false;
            });
    }
    return is_any_open;
}

void read_tile(IdBuffer& buffer, PrimitivesByPart& seen) {
    const Instance* instance = nullptr;
    std::vector<std::uint32_t>* numbers = nullptr;
    for (const IdBuffer::Drawn& drawn : buffer.finish()) {
        if (std::exchange(instance, drawn.instance) != drawn.instance)
            numbers = &seen[{instance->object, instance->part}];
        numbers->push_back(drawn.primitive);
    }
}

/// Whether no surface hides a point of a line or cloud, or wins over it by its role.
bool is_taken_at(const RegionQuery& query, const SceneHit& hit, const Vec2& position, Role role) {
    if (query.scene.detail_data().roles.only_solids())
        return !occluder_of(query.scene, query.view, hit, query.filters);
    const auto winner = winner_along(query.scene, ray_through(query.view, position), query.filters);
    return !(winner && outranks(role_of(query.scene, *winner), role)) &&
           !occluder_of(query.scene, query.view, hit, narrowed(query.filters, hiders_of(role)));
}

} // namespace

PrimitivesByPart visible_surfaces(const RegionQuery& query) {
    const Viewport& viewport = query.view.viewport();
    const Pixel first = pixel_at(viewport, query.cells.bounds().min);
    const Pixel last = pixel_at(viewport, query.cells.bounds().max);
    PrimitivesByPart seen;
    IdBuffer buffer{query.scene, query.view, query.filters};
    // A tile's last pixel must still be an int.
    constexpr int furthest = std::numeric_limits<int>::max() - IdBuffer::size;
    for (int row = first.row; row <= std::min(last.row, furthest); row += IdBuffer::size) {
        for (int column = first.column; column <= std::min(last.column, furthest); column += IdBuffer::size) {
            if (!open_region(buffer, query, {column, row}))
                continue;
            buffer.draw_scene();
            read_tile(buffer, seen);
        }
    }
    return seen;
}

bool is_line_or_point_visible(const RegionQuery& query, const PartInRegion& part, std::uint32_t number) {
    const ScreenSpace& screen = part.projected().screen();
    const Primitive primitive = part.projected().primitives()[number];
    Vec4 from = primitive.polygon().front();
    Vec4 to = primitive.polygon().back();
    if (!clip_segment(from, to, part.projected().planes()))
        return false;
    const double pixels =
        glm::length(screen.position(to) - screen.position(from)) * query.view.viewport().scale;
    const auto steps = static_cast<std::int64_t>(std::max(1.0, std::ceil(pixels)));
    for (std::int64_t step = 0; step < steps; ++step) {
        // Dividing by w spaces the samples evenly on the screen.
        const double t = (static_cast<double>(step) + 0.5) / static_cast<double>(steps);
        const Vec4 point = from * ((1 - t) / glm::dot(screen.w, from)) + to * (t / glm::dot(screen.w, to));
        if (!region_holds(query.cells, screen.position(point)))
            continue;
        const auto hit = part.accepted_hit(primitive, point);
        if (hit && is_taken_at(query, *hit, screen.position(point), part.projected().instance().role))
            return true;
    }
    return false;
}

} // namespace raypick::detail
