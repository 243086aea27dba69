#include "bvh/build.hpp"
#include "mesh/checks.hpp"

namespace raypick {

using namespace detail;

namespace {

std::shared_ptr<const WireData> make_wire_data(std::shared_ptr<const Vertices> vertices,
                                               std::shared_ptr<const std::vector<std::uint32_t>> indices,
                                               const BuildOptions& options) {
    auto data = std::make_shared<WireData>(WireData{std::move(vertices), std::move(indices)});
    const Primitives primitives = data->indices ? Primitives{data->vertices->positions, *data->indices, 2}
                                                : Primitives{data->vertices->positions, {}, 1};
    if (options.tree == Tree::skip)
        return data;
    std::optional<BoxTree> shape =
        primitives.size() == 0 ? BoxTree{} : shape_tree(primitives, *data->vertices->bounds, options);
    if (!shape)
        return data;
    data->tree = std::move(*shape);
    data->has_tree = true;
    fit_boxes(data->tree, options.threads, [&](Child leaf) {
        Extent box = Extent::nothing();
        for (const std::uint32_t primitive : data->tree.primitives_under(leaf))
            box.include(primitives.box_of(primitive));
        return box;
    });
    return data;
}

std::shared_ptr<const WireData> wire_data_with_tree(const WireData& data, const BuildOptions& options) {
    return make_wire_data(data.vertices, data.indices, {Tree::build, options.threads, options.cancel});
}

} // namespace

Lines::Lines(std::shared_ptr<const WireData> data) : data_{std::move(data)} {}

Lines::Lines(Positions positions, Indices indices, const BuildOptions& options) {
    check_primitive_count(indices.values.size(), 2, "segments");
    check_index_range(indices.values, positions.values.size());
    data_ = make_wire_data(checked_vertices(std::move(positions)),
                           std::make_shared<std::vector<std::uint32_t>>(std::move(indices.values)), options);
}

Lines Lines::polyline(Positions positions, const BuildOptions& options) {
    std::vector<std::uint32_t> indices;
    indices.reserve(2 * positions.values.size());
    for (std::uint32_t end = 1; end < positions.values.size(); ++end)
        indices.insert(indices.end(), {end - 1, end});
    return {std::move(positions), std::move(indices), options};
}

Lines Lines::with_tree(const BuildOptions& options) const {
    return Lines{wire_data_with_tree(*data_, options)};
}
const Vec3f* Lines::position_data() const {
    return data_->vertices->positions.data();
}
std::span<const std::uint32_t> Lines::indices() const {
    return *data_->indices;
}
std::size_t Lines::vertex_count() const {
    return data_->vertices->positions.size();
}
std::size_t Lines::segment_count() const {
    return indices().size() / 2;
}
std::optional<Box> Lines::bounds() const {
    return indices().empty() ? std::nullopt : data_->vertices->bounds;
}
bool Lines::has_tree() const {
    return data_->has_tree;
}

Points::Points(std::shared_ptr<const WireData> data) : data_{std::move(data)} {}

Points::Points(Positions positions, const BuildOptions& options) {
    check_primitive_count(positions.values.size(), 1, "points");
    data_ = make_wire_data(checked_vertices(std::move(positions)), nullptr, options);
}

Points Points::with_tree(const BuildOptions& options) const {
    return Points{wire_data_with_tree(*data_, options)};
}
const Vec3f* Points::position_data() const {
    return data_->vertices->positions.data();
}
std::size_t Points::vertex_count() const {
    return data_->vertices->positions.size();
}
std::optional<Box> Points::bounds() const {
    return data_->vertices->bounds;
}
bool Points::has_tree() const {
    return data_->has_tree;
}

} // namespace raypick
