#include "geometry/math.hpp"
#include "mesh/checks.hpp"
#include "mesh/wire_tree.hpp"
#include "text/wording.hpp"

#include <raypick/error.hpp>

namespace raypick {

using namespace detail;

namespace {

std::optional<Box> wire_bounds(const WireData& data) {
    if (data.is_subset)
        return bounds_of(*data.vertices, *data.indices);
    return data.size() == 0 ? std::nullopt : data.vertices->bounds;
}

/// Gives the data this hierarchy, fitted to its vertices, or no BVH for none.
std::shared_ptr<const WireData> with_hierarchy(WireData data, std::optional<WideBvh> hierarchy,
                                               unsigned threads) {
    data.has_tree = hierarchy.has_value();
    fit_boxes(data.tree, threads, take_hierarchy(data, std::move(hierarchy).value_or(WideBvh{})));
    return std::make_shared<WireData>(std::move(data));
}

std::shared_ptr<const WireData> with_new_tree(WireData data, const BuildOptions& options) {
    data.bounds = wire_bounds(data);
    std::optional<WideBvh> hierarchy;
    if (options.tree == Tree::build)
        hierarchy =
            data.bounds ? build_hierarchy(boxes_of(primitives_of(data)), *data.bounds, options) : WideBvh{};
    return with_hierarchy(std::move(data), std::move(hierarchy), options.threads);
}

std::shared_ptr<const WireData> with_moved_vertices(WireData data, Positions positions, Tree tree) {
    check_one_each(data.vertices->size(), "vertices", positions.values.size(), "positions");
    data.vertices = checked_vertices(std::move(positions));
    data.bounds = wire_bounds(data);
    std::optional<WideBvh> hierarchy;
    if (data.has_tree && tree == Tree::build)
        hierarchy = copy_hierarchy(data.tree);
    return with_hierarchy(std::move(data), std::move(hierarchy), 1);
}

std::shared_ptr<const WireData> subset_of(WireData data, Indices indices, const BuildOptions& options) {
    check_index_range(indices.values, data.vertices->size());
    data.indices = std::make_shared<std::vector<std::uint32_t>>(std::move(indices.values));
    data.is_subset = true;
    return with_new_tree(std::move(data), options);
}

std::shared_ptr<const WireData> with_radius(WireData data, double radius) {
    if (!(radius >= 0) || !is_finite(radius))
        throw Error{"a pick radius must be finite and not negative, not " + number_text(radius)};
    data.pick_radius = radius;
    return std::make_shared<WireData>(std::move(data));
}

} // namespace

Lines::Lines(std::shared_ptr<const WireData> data) : data_{std::move(data)} {}

Lines::Lines(Positions positions, Indices indices, const BuildOptions& options) {
    check_primitive_count(indices.values.size(), 2, "segments");
    check_index_range(indices.values, positions.values.size());
    data_ = with_new_tree({checked_vertices(std::move(positions)), 2,
                           std::make_shared<std::vector<std::uint32_t>>(std::move(indices.values))},
                          options);
}

Lines Lines::polyline(Positions positions, const BuildOptions& options) {
    std::vector<std::uint32_t> indices;
    indices.reserve(2 * positions.values.size());
    for (std::uint32_t end = 1; end < positions.values.size(); ++end)
        indices.insert(indices.end(), {end - 1, end});
    return {std::move(positions), std::move(indices), options};
}

Lines Lines::subset(Indices indices, const BuildOptions& options) const {
    check_primitive_count(indices.values.size(), 2, "segments");
    return Lines{subset_of(*data_, std::move(indices), options)};
}
Lines Lines::with_tree(const BuildOptions& options) const {
    return Lines{with_new_tree(*data_, {Tree::build, options.threads, options.cancel})};
}
Lines Lines::with_positions(Positions positions, Tree tree) const {
    return Lines{with_moved_vertices(*data_, std::move(positions), tree)};
}
Lines Lines::with_pick_radius(double radius) const {
    return Lines{with_radius(*data_, radius)};
}
double Lines::pick_radius() const {
    return data_->pick_radius;
}
Xyz Lines::position(std::uint32_t vertex) const {
    return (*data_->vertices)[vertex] + data_->vertices->origin;
}
const Vec3f* Lines::position_data() const {
    return data_->vertices->own_data();
}
std::span<const std::uint32_t> Lines::indices() const {
    return *data_->indices;
}
std::size_t Lines::vertex_count() const {
    return data_->vertices->size();
}
std::size_t Lines::segment_count() const {
    return data_->size();
}
std::optional<Box> Lines::bounds() const {
    return data_->vertices->to_own(data_->bounds);
}
bool Lines::has_tree() const {
    return data_->has_tree;
}

Points::Points(std::shared_ptr<const WireData> data) : data_{std::move(data)} {}

Points::Points(Positions positions, const BuildOptions& options) {
    check_primitive_count(positions.values.size(), 1, "points");
    data_ = with_new_tree({checked_vertices(std::move(positions)), 1}, options);
}

Points Points::subset(Indices indices, const BuildOptions& options) const {
    check_rising(indices.values, "a subset of points");
    return Points{subset_of(*data_, std::move(indices), options)};
}
Points Points::with_tree(const BuildOptions& options) const {
    return Points{with_new_tree(*data_, {Tree::build, options.threads, options.cancel})};
}
Points Points::with_positions(Positions positions, Tree tree) const {
    return Points{with_moved_vertices(*data_, std::move(positions), tree)};
}
Points Points::with_pick_radius(double radius) const {
    return Points{with_radius(*data_, radius)};
}
double Points::pick_radius() const {
    return data_->pick_radius;
}
Xyz Points::position(std::uint32_t vertex) const {
    return (*data_->vertices)[vertex] + data_->vertices->origin;
}
const Vec3f* Points::position_data() const {
    return data_->vertices->own_data();
}
std::size_t Points::vertex_count() const {
    return data_->vertices->size();
}
std::size_t Points::point_count() const {
    return data_->size();
}
std::span<const std::uint32_t> Points::indices() const {
    return data_->indices ? *data_->indices : std::span<const std::uint32_t>{};
}
std::optional<Box> Points::bounds() const {
    return data_->vertices->to_own(data_->bounds);
}
bool Points::has_tree() const {
    return data_->has_tree;
}

} // namespace raypick
