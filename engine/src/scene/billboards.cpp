#include "bvh/build.hpp"
#include "bvh/refit.hpp"
#include "mesh/attributes.hpp"
#include "mesh/checks.hpp"
#include "scene/billboard_data.hpp"
#include "text/wording.hpp"

#include <raypick/error.hpp>

namespace raypick {

using namespace detail;

namespace {

/// Of a centre's coordinates, a size and an anchor. It keeps a rectangle's corners within the range of float.
constexpr double max_billboard_number = 1e15;

/// Empty for a valid billboard.
std::string billboard_fault(const Billboard& billboard) {
    const auto [width, height] = billboard.size;
    const auto [u, v] = billboard.anchor;
    if (!is_finite(billboard.center) || !is_finite(Vec4{width, height, u, v}))
        return "center, size and anchor must be finite";
    if (!(width > 0 && height > 0))
        return "width and height must be above 0, not " + number_text(width) + " and " + number_text(height);
    const Reach reach = reach_of(billboard);
    if (std::max({largest(magnitudes(billboard.center)), reach.window.x, reach.window.y, reach.world.x,
                  reach.world.y}) > max_billboard_number)
        return "center or rectangle is past the limit of " + number_text(max_billboard_number);
    if (billboard.units != BillboardUnits::window && billboard.units != BillboardUnits::world)
        return "units must be window or world";
    return {};
}

void check_billboards(std::span<const Billboard> all) {
    if (all.size() > max_primitives / 2)
        throw Error{"there are " + std::to_string(all.size()) + " billboards, past the limit of " +
                    std::to_string(max_primitives / 2)};
    for (std::size_t number = 0; number < all.size(); ++number)
        if (const std::string fault = billboard_fault(all[number]); !fault.empty())
            throw Error{
                (all.size() == 1 ? "a billboard's " : "billboard " + std::to_string(number) + ": its ") +
                fault};
}

/// Fills in `node_reaches` below a child, and returns the greatest.
Reach gather_reaches(BillboardLayout& layout, Child child) {
    Reach sum;
    if (child.is_leaf()) {
        for (const std::uint32_t triangle : layout.tree.primitives_under(child))
            sum = merged(sum, reach_of(layout.billboards[triangle / 2]));
        return sum;
    }
    const Node& node = layout.tree.nodes[child.number()];
    for (unsigned slot = 0, slots = node.child_count(); slot < slots; ++slot) {
        const Reach below = gather_reaches(layout, node.children[slot]);
        layout.node_reaches[child.number()][slot] = below;
        sum = merged(sum, below);
    }
    return sum;
}

void build_tree_over_centers(BillboardLayout& layout, const Box& bounds, const BuildOptions& options) {
    std::vector<Vec3f> centers;
    centers.reserve(layout.billboards.size());
    for (const Billboard& billboard : layout.billboards)
        centers.emplace_back(billboard.center - layout.origin);
    const Primitives triangles{centers, layout.topology.faces.data(), layout.topology.faces.size(), 1};
    layout.tree = build_hierarchy(boxes_of(triangles), bounds, options).value_or(WideBvh{});
    if (layout.tree.empty())
        return;
    fit_boxes(layout.tree, options.threads, leaf_bounds_of(layout.tree, triangles));
    layout.node_reaches.resize(layout.tree.nodes.size());
    gather_reaches(layout, Child::node(0));
}

BillboardLayout lay_out(std::vector<Billboard> all, const BuildOptions& options) {
    check_billboards(all);
    BillboardLayout layout{std::move(all)};
    std::vector<Vec3> centers;
    centers.reserve(layout.billboards.size());
    layout.topology.faces.reserve(2 * layout.billboards.size());
    for (const Billboard& billboard : layout.billboards) {
        centers.push_back(billboard.center);
        layout.reach = merged(layout.reach, reach_of(billboard));
        layout.topology.faces.insert(layout.topology.faces.end(), 2,
                                     static_cast<std::uint32_t>(layout.topology.face_count++));
    }
    if (!centers.empty())
        layout.origin = bulk_of(centers).origin;
    for (const Vec3& center : centers)
        include(layout.bounds, Box{center - layout.origin, center - layout.origin});
    if (layout.bounds && options.tree == Tree::build && layout.topology.faces.size() > leaf_capacity)
        build_tree_over_centers(layout, *layout.bounds, options);
    return layout;
}

} // namespace

bool detail::is_cut_out(const BillboardData& data, std::uint32_t billboard, Uv point) {
    const auto [from, to] = data.atlas.empty() ? UvRectangle{} : data.atlas[billboard];
    return data.alpha_mask && is_cut_out(*data.alpha_mask, {from.u + point.u * (to.u - from.u),
                                                            from.v + point.v * (to.v - from.v)});
}

Billboards::Billboards(const Billboard& one) : Billboards{std::vector{one}} {}

Billboards::Billboards(std::vector<Billboard> all, const BuildOptions& options)
    : data_{std::make_shared<BillboardData>(
          BillboardData{std::make_shared<BillboardLayout>(lay_out(std::move(all), options))})} {}

Billboards Billboards::with_alpha_mask(AlphaMask mask, std::vector<UvRectangle> atlas) const {
    if (!mask.uvs.values.empty() || !mask.vertex_alpha.empty())
        throw Error{"billboards have no vertices, so their alpha mask takes no UVs or vertex alphas; give "
                    "each billboard a UV rectangle instead"};
    check_alpha_mask(mask);
    if (!atlas.empty())
        check_one_each(size(), "billboards", atlas.size(), "UV rectangles");
    for (std::size_t number = 0; number < atlas.size(); ++number)
        if (const auto [from, to] = atlas[number]; !is_finite(Vec4{from.u, from.v, to.u, to.v}))
            throw Error{"UV rectangle " + std::to_string(number) + " is not finite"};
    Billboards masked = *this;
    masked.data_ =
        std::make_shared<BillboardData>(BillboardData{data_->layout, std::move(mask), std::move(atlas)});
    return masked;
}

const Billboard* Billboards::data() const {
    return data_->layout->billboards.data();
}
std::size_t Billboards::size() const {
    return data_->layout->billboards.size();
}
std::optional<Box> Billboards::bounds() const {
    const BillboardLayout& layout = *data_->layout;
    return layout.bounds
               ? std::optional{Box{layout.bounds->min + layout.origin, layout.bounds->max + layout.origin}}
               : std::nullopt;
}
const AlphaMask* Billboards::alpha_mask() const {
    return data_->alpha_mask ? &*data_->alpha_mask : nullptr;
}
UvRectangle Billboards::uv_rectangle(std::size_t billboard) const {
    if (billboard >= size())
        throw Error{"there is no billboard " + std::to_string(billboard) + " among " +
                    std::to_string(size())};
    return data_->atlas.empty() ? UvRectangle{} : data_->atlas[billboard];
}

} // namespace raypick
