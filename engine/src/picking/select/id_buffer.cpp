#include "picking/select/id_buffer.hpp"

#include "picking/ray/collector.hpp"
#include "picking/ray/role_order.hpp"
#include "picking/select/fragment_hits.hpp"

namespace raypick::detail {
namespace {

/// In pixels: how close to an edge a centre is unsure. A ray forgives half a float ULP of a vertex, which is
/// less than this until a mesh is 16,000 pixels across.
constexpr double edge_margin = 0x1p-10;

constexpr float no_depth = std::numeric_limits<float>::infinity();

/// Depths that differ by less than this, 16 float ULPs, may be in either order.
float depth_margin(float depth) {
    return 0x1p-19F * std::abs(depth);
}

/// Unrounded depths that differ by no more than this fraction, the rounding of scan conversion, are a tie.
constexpr double tie_margin = 4 * rounding;

/// After this many surfaces that are close in depth at one pixel, one cast is cheaper than testing the rest
/// in pairs.
constexpr std::uint8_t most_close_calls = 4;

/// A point's depth is this plane's value over its w: -1 / w in perspective, which keeps a float's relative
/// precision at any distance. It grows along every ray, and is linear across a triangle on screen.
HalfSpace depth_plane(const ScreenSpace& screen) {
    return is_zero(Vec3{screen.w}) ? screen.near_side : HalfSpace{0, 0, 0, -1};
}

/// Whether two instances are the same primitives in the same place.
bool are_twins(const Instance& a, const Instance& b) {
    if (a.space.translation != b.space.translation || a.space.linear != b.space.linear ||
        a.shape->index() != b.shape->index() || a.role != b.role)
        return false;
    const ShapePrimitives first{*a.shape};
    const ShapePrimitives second{*b.shape};
    if (first.are_buffered())
        return first.mesh() != nullptr && first.mesh() == second.mesh();
    const Sphere& frame = first.layout().frame;
    bool same = frame.center == second.layout().frame.center && frame.radius == second.layout().frame.radius;
    for (std::uint32_t number = 0; number < first.size() && same; ++number)
        same = first[number].corners == second[number].corners;
    return same;
}

struct PixelRange {
    int first;
    int last;
};

/// The tile's pixel centres from `low` to `high`. Truncating a positive number is its floor, with no call.
PixelRange centers_between(double low, double high) {
    constexpr double side = IdBuffer::size;
    return {static_cast<int>(std::clamp(low - edge_margin, -1.0, side) + 1),
            static_cast<int>(std::clamp(high + edge_margin, -1.0, side - 1) + 1) - 1};
}

/// Twice the area that a point makes with a triangle's edge; positive on the inner side.
struct EdgeFunction {
    double per_x;
    double per_y;
    double at_origin;
    /// Its value `edge_margin` from the edge, at most.
    double margin;
};

EdgeFunction edge_function(const Vec2& from, const Vec2& to, double orientation) {
    const Vec2 inward = orientation * Vec2{from.y - to.y, to.x - from.x};
    return {inward.x, inward.y, -glm::dot(inward, from),
            edge_margin * (std::abs(inward.x) + std::abs(inward.y))};
}

/// The columns of a row that no edge excludes.
PixelRange span_of(const std::array<EdgeFunction, 3>& edges, int row, PixelRange columns) {
    double low = columns.first;
    double high = columns.last;
    for (const EdgeFunction& edge : edges) {
        const double crossing = -(edge.per_y * row + edge.at_origin + edge.margin) / edge.per_x;
        low = edge.per_x > 0 ? std::max(low, crossing) : low;
        high = edge.per_x < 0 ? std::min(high, crossing) : high;
    }
    return centers_between(low, high);
}

} // namespace

void IdBuffer::start(Pixel corner) {
    corner_ = corner;
    volume_ = clip_volume(view_, pixel_center(view_.viewport(), corner), scene_.sections(), options_);
    volume_.screen.x *= view_.viewport().scale;
    volume_.screen.y *= view_.viewport().scale;
    volume_.limit_to({Vec2{-0.5}, Vec2{size - 0.5}});
    std::ranges::fill(depths_, -no_depth);
    std::ranges::fill(ids_, Id::none);
    std::ranges::fill(close_calls_, std::uint8_t{0});
    drawn_.assign(1, {});
}

void IdBuffer::draw_scene() {
    const RoleCounts& counts = scene_.detail_data().roles;
    if (counts.has(Role::overlay)) {
        draw_roles({Role::overlay});
        close_pixels_showing(Role::overlay);
    }
    draw_roles({Role::solid, Role::backdrop});
    if (counts.has(Role::volume)) {
        close_pixels_showing(Role::solid);
        draw_roles({Role::volume});
    }
}

void IdBuffer::draw_roles(Roles roles) {
    roles_ = roles;
    last_ = best_twin_ = nullptr;
    traverse(scene_.detail_data(), options_.view, *this);
    draw_best_twin();
    for (const Instance* instance : std::exchange(splats_, {}))
        draw_splats(*instance);
}

void IdBuffer::close_pixels_showing(Role role) {
    for (std::size_t pixel = 0; pixel < ids_.size(); ++pixel)
        if (ids_[pixel] != Id::none && drawn(ids_[pixel]).instance->role == role)
            depths_[pixel] = -no_depth;
}

void IdBuffer::open(int row, int first, int last) {
    assert(row >= 0 && row < size && first >= 0 && last < size);
    std::fill_n(depths_.begin() + row * size + first, std::max(0, last + 1 - first), no_depth);
}

double IdBuffer::least_open_depth(const CenteredBox& box, const ScreenSpace& screen) const {
    const double w = box.least(screen.w);
    if (!(w > 0))
        return -infinity;
    const double depth = box.least(depth_plane(screen)) / w;
    const float hiding = static_cast<float>(depth) - 2 * depth_margin(static_cast<float>(depth));
    const ScreenRect rect = rect_around_box(box, screen);
    const PixelRange columns = centers_between(rect.min.x, rect.max.x);
    const PixelRange rows = centers_between(rect.min.y, rect.max.y);
    for (int row = rows.first; row <= rows.last; ++row) {
        int open = 0;
        for (int column = columns.first; column <= columns.last; ++column)
            open |= static_cast<int>(!(depths_[row * size + column] < hiding));
        if (open != 0)
            return depth;
    }
    return infinity;
}

IdBuffer::Id IdBuffer::id_of(const Instance& instance, std::uint32_t primitive) {
    drawn_.push_back({&instance, primitive});
    return static_cast<Id>(drawn_.size() - 1);
}

std::vector<IdBuffer::Drawn> IdBuffer::finish() {
    std::vector<std::uint8_t> is_shown(drawn_.size());
    for (const Id id : ids_)
        is_shown[static_cast<std::size_t>(id)] = 1;
    std::vector<Drawn> shown;
    for (std::size_t i = 1; i < drawn_.size(); ++i)
        if (is_shown[i] != 0)
            shown.push_back(drawn_[i]);
    return shown;
}

RAYPICK_INLINE bool IdBuffer::is_hidden(int pixel, float depth) const {
    return !(depth - depth_margin(depth) <= depths_[pixel]);
}

RAYPICK_INLINE void IdBuffer::store(int pixel, double depth, Id id) {
    depths_[pixel] = static_cast<float>(depth);
    exact_depths_[pixel] = depth;
    ids_[pixel] = id;
}

/// The depth test for a primitive that surely covers a pixel's centre. `is_there()` applies the filters.
template <typename IsThere>
RAYPICK_INLINE void IdBuffer::write(int pixel, double depth, Id id, const IsThere& is_there) {
    const auto rounded = static_cast<float>(depth);
    if (is_hidden(pixel, rounded))
        return;
    if (!(rounded + depth_margin(rounded) < depths_[pixel])) {
        if (shows_other_role(pixel, id))
            return settle_by_cast(pixel);
        if (ids_[pixel] == Id::none ||
            !(std::abs(depth - exact_depths_[pixel]) <= tie_margin * std::abs(depth)))
            return ++close_calls_[pixel] > most_close_calls ? settle_by_cast(pixel)
                                                            : settle_by_ray(pixel, id);
        const auto order = [](const Drawn& one) {
            return std::tie(one.instance->object, one.instance->part, one.primitive);
        };
        if (order(drawn(ids_[pixel])) < order(drawn(id)))
            return;
    }
    if (is_there())
        store(pixel, depth, id);
}

Ray IdBuffer::pixel_ray(int pixel) const {
    const Pixel place{corner_.column + pixel % size, corner_.row + pixel / size};
    return ray_through(view_, pixel_center(view_.viewport(), place));
}

bool IdBuffer::shows_other_role(int pixel, Id id) const {
    return ids_[pixel] != Id::none && drawn(ids_[pixel]).instance->role != drawn(id).instance->role;
}

/// Gives a pixel what a pick there takes from the whole scene, and closes it to drawing.
void IdBuffer::settle_by_cast(int pixel) {
    const std::optional<BoundedRay> ray = bounded_ray(pixel_ray(pixel));
    if (!ray)
        return;
    Collector collector{*ray, ray->range(), filters_, HitMode::nearest};
    std::optional<QueryOptions> of_winner;
    if (!scene_.detail_data().roles.only_solids())
        if (const auto winner = winner_along(scene_, pixel_ray(pixel), options_))
            of_winner = narrowed(options_, {role_of(scene_, *winner)});
    RaySearch search{collector, of_winner ? *of_winner : options_};
    traverse(scene_.detail_data(), options_.view, search);
    const Candidate& best = collector.best();
    store(pixel, -infinity, best.part != nullptr ? id_of(*best.part, best.surface.triangle) : Id::none);
}

/// Gives a pixel whichever its ray hits first: this primitive, or the one that it shows so far.
void IdBuffer::settle_by_ray(int pixel, Id id) {
    if (depths_[pixel] == -no_depth)
        return;
    const std::optional<BoundedRay> ray = bounded_ray(pixel_ray(pixel));
    if (!ray)
        return;
    Collector collector{*ray, ray->range(), filters_, HitMode::nearest};
    const Candidate& best = collector.best();
    const Drawn& challenger = drawn(id);
    collector.intersect(*challenger.instance, challenger.primitive);
    if (best.part == nullptr)
        return;
    if (shows_other_role(pixel, id))
        return settle_by_cast(pixel);
    const std::uint32_t triangle = best.surface.triangle;
    if (const Drawn& holder = drawn(ids_[pixel]); holder.instance != nullptr)
        collector.intersect(*holder.instance, holder.primitive);
    if (best.part != challenger.instance || best.surface.triangle != triangle)
        return;
    const Vec4 point{ray->origin - volume_.screen.eye + best.surface.distance * ray->direction, 1};
    store(pixel, glm::dot(depth_plane(volume_.screen), point) / glm::dot(volume_.screen.w, point), id);
}

double IdBuffer::rank(const Box& box) const {
    const CenteredBox centered{box, volume_.screen.eye};
    return is_outside(centered, volume_.bounds) ? infinity : least_open_depth(centered, volume_.screen);
}

/// Twins have the same box, so they come one after another, and all but one of them lose every tie.
void IdBuffer::visit(const Instance& instance) {
    if (!roles_.contains(instance.role) || !admits(options_, instance))
        return;
    if (last_ != nullptr && !options_.accept && are_twins(*last_, instance)) {
        if (std::tie(instance.object, instance.part) < std::tie(best_twin_->object, best_twin_->part))
            best_twin_ = &instance;
        return;
    }
    draw_best_twin();
    last_ = best_twin_ = &instance;
    draw(instance);
}

void IdBuffer::draw_best_twin() {
    if (best_twin_ != last_)
        draw(*best_twin_);
}

/// Splats are selected by their centres, so here they only hide things. Among solids alone, a pixel that
/// shows nothing needs no ray.
void IdBuffer::draw_splats(const Instance& instance) {
    const bool has_roles = !scene_.detail_data().roles.only_solids();
    const Id id = id_of(instance, 0);
    for (int pixel = 0; pixel < size * size; ++pixel)
        if (has_roles || ids_[pixel] != Id::none)
            settle_by_ray(pixel, id);
}

void IdBuffer::draw(const Instance& instance) {
    if (splats_of(*instance.shape) != nullptr)
        return splats_.push_back(&instance);
    const ProjectedShape part{volume_, instance};
    const ShapePrimitives& primitives = part.primitives();
    if (primitives.element() != Element::face)
        return;
    if (primitives.has_tree())
        return draw_below(part, Child::node(0), part.planes());
    for (std::uint32_t number = 0; number < primitives.size(); ++number)
        draw_primitive(part, primitives[number], part.planes());
}

/// Front to back, so that what is drawn first hides the most.
void IdBuffer::draw_below(const ProjectedShape& part, Child child, std::span<const HalfSpace> planes) {
    const ShapePrimitives& primitives = part.primitives();
    if (child.is_leaf())
        return primitives.for_each_in_leaf(
            child, [&](const Primitive& triangle) { draw_primitive(part, triangle, planes); });
    Node scratch;
    const Node& node = primitives.node(child, scratch);
    std::array<std::pair<double, unsigned>, tree_width> order{};
    unsigned count = 0;
    for (unsigned slot = 0, slots = node.child_count(); slot < slots; ++slot) {
        const CenteredBox box{node.box(slot)};
        if (is_outside(box, planes))
            continue;
        const std::pair entry{value_at(part.screen().near_side, box.center), slot};
        unsigned place = count++;
        for (; place > 0 && entry < order[place - 1]; --place)
            order[place] = order[place - 1];
        order[place] = entry;
    }
    for (const auto& [depth, slot] : std::span{order}.first(count))
        if (const CenteredBox box{node.box(slot)}; least_open_depth(box, part.screen()) < infinity)
            draw_below(part, node.children[slot], planes_through(box, planes));
}

void IdBuffer::draw_primitive(const ProjectedShape& part, const Primitive& primitive,
                              std::span<const HalfSpace> planes) {
    if (primitive.is_sphere())
        return draw_sphere(part, primitive);
    if (part.culls(primitive))
        return;
    std::span<const Vec4> corners = primitive.polygon();
    if (!std::ranges::all_of(corners, [&](const Vec4& corner) { return contains_point(planes, corner); })) {
        polygon_.assign(corners.begin(), corners.end());
        clip_polygon(polygon_, planes);
        corners = polygon_;
    }
    const ScreenSpace& screen = part.screen();
    const HalfSpace depth = depth_plane(screen);
    const auto vertex = [&](const Vec4& corner) {
        const Vec4 point = corner * (1 / glm::dot(screen.w, corner));
        return Vertex{{glm::dot(screen.x, point), glm::dot(screen.y, point)}, glm::dot(depth, point), point};
    };
    for (std::size_t i = 2; i < corners.size(); ++i)
        draw_triangle(part, primitive, {vertex(corners[0]), vertex(corners[i - 1]), vertex(corners[i])});
}

// Edge functions, after Pineda (1988).
void IdBuffer::draw_triangle(const ProjectedShape& part, const Primitive& primitive,
                             const std::array<Vertex, 3>& corners) {
    const auto& [a, b, c] = corners;
    const Vec2 low = glm::min(glm::min(a.at, b.at), c.at);
    const Vec2 high = glm::max(glm::max(a.at, b.at), c.at);
    // A plane that runs to infinity along the rays of an orthographic view is edge on, and has no image.
    if (!is_finite(a.at.x + a.at.y + b.at.x + b.at.y + c.at.x + c.at.y))
        return;
    const PixelRange columns = centers_between(low.x, high.x);
    const PixelRange rows = centers_between(low.y, high.y);
    if (columns.first > columns.last || rows.first > rows.last)
        return;

    const double area = (b.at.x - a.at.x) * (c.at.y - a.at.y) - (b.at.y - a.at.y) * (c.at.x - a.at.x);
    const double orientation = area < 0 ? -1 : 1;
    const std::array edges{edge_function(b.at, c.at, orientation), edge_function(c.at, a.at, orientation),
                           edge_function(a.at, b.at, orientation)};
    const Vec3 per_x{edges[0].per_x, edges[1].per_x, edges[2].per_x};
    const Vec3 margins{edges[0].margin, edges[1].margin, edges[2].margin};
    // Depth is taken relative to one corner, so that the weights' rounding scales only its differences.
    const Vec3 depth_steps = Vec3{0, b.depth - a.depth, c.depth - a.depth} / std::abs(area);
    const auto nearest = static_cast<float>(std::min({a.depth, b.depth, c.depth}));
    const Id id = id_of(part.instance(), primitive.number);
    const bool is_filtered = part.is_masked() || options_.accept;
    std::optional<FragmentHits> hits;
    const auto passes_filters = [&](const Vec3& weights) {
        const Vec4 point =
            weights.x * corners[0].point + weights.y * corners[1].point + weights.z * corners[2].point;
        if (part.is_cut_out(primitive, point))
            return false;
        if (options_.accept && !hits)
            hits.emplace(part, primitive);
        return !hits || options_.accept(hits->at(Vec3{point} * (1 / point.w)));
    };

    for (int row = rows.first; row <= rows.last; ++row) {
        // Solving for a row's span pays only if there are many columns to skip.
        const PixelRange span = columns.last - columns.first < 8 ? columns : span_of(edges, row, columns);
        const Vec3 at_row{edges[0].per_y * row + edges[0].at_origin,
                          edges[1].per_y * row + edges[1].at_origin,
                          edges[2].per_y * row + edges[2].at_origin};
        for (int column = span.first; column <= span.last; ++column) {
            const Vec3 weights = at_row + per_x * static_cast<double>(column);
            const int pixel = row * size + column;
            if (smallest(weights - margins) > 0)
                write(pixel, a.depth + glm::dot(weights, depth_steps), id,
                      [&] { return !is_filtered || passes_filters(weights); });
            else if (smallest(weights + margins) >= 0 && !is_hidden(pixel, nearest))
                settle_by_ray(pixel, id);
        }
    }
}

/// Each pixel's points are linear in depth, so the unit sphere is a quadratic in it.
void IdBuffer::draw_sphere(const ProjectedShape& part, const Primitive& primitive) {
    const ScreenSpace& screen = part.screen();
    const Mat4 unproject =
        glm::inverse(glm::transpose(Mat4{screen.x, screen.y, screen.w, depth_plane(screen)}));
    const auto product = [](const Vec4& p, const Vec4& q) { return glm::dot(Vec3{p}, Vec3{q}) - p.w * q.w; };
    const Vec4& per_depth = unproject[3];
    const double a = product(per_depth, per_depth);

    const CenteredBox box{Box{}};
    const ScreenRect rect = rect_around_box(box, screen);
    const PixelRange columns = centers_between(rect.min.x, rect.max.x);
    const PixelRange rows = centers_between(rect.min.y, rect.max.y);
    const Id id = id_of(part.instance(), 0);
    const auto is_accepted = [&](const Vec3& point) {
        SceneHit hit = part.hit_at(primitive, point, Vec3{0, 0, 0});
        hit.distance = part.distance_from_near_plane(point);
        return options_.accept(hit);
    };
    for (int row = rows.first; row <= rows.last; ++row) {
        for (int column = columns.first; column <= columns.last; ++column) {
            const int pixel = row * size + column;
            const Vec4 start = unproject * Vec4{column, row, 1, 0};
            const double b = product(start, per_depth);
            const double discriminant = b * b - a * product(start, start);
            // The discriminant cancels near the silhouette, and for a distant sphere everywhere. Past this
            // margin, the roots keep more digits than a float depth has.
            const double margin = 0x1p-30 * glm::dot(start, start) * glm::dot(per_depth, per_depth);
            if (discriminant < -margin)
                continue;
            if (!(discriminant > margin)) {
                settle_by_ray(pixel, id);
                continue;
            }
            const double q = -(b + std::copysign(std::sqrt(discriminant), b));
            for (const double depth : {q / a, product(start, start) / q})
                if (const Vec4 point = start + depth * per_depth;
                    point.w > 0 && contains_point(part.planes(), point))
                    write(pixel, depth, id,
                          [&] { return !options_.accept || is_accepted(Vec3{point} / point.w); });
        }
    }
}

} // namespace raypick::detail
