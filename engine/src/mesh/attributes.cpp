#include "mesh/attributes.hpp"

#include "geometry/math.hpp"
#include "mesh/checks.hpp"
#include "mesh/skin.hpp"

#include <raypick/error.hpp>

namespace raypick {

using namespace detail;

namespace {

using CornerNumbers = std::array<std::size_t, 3>;

CornerNumbers corner_numbers(const MeshData& mesh, std::uint32_t triangle,
                             UvLayout layout = UvLayout::per_vertex) {
    const std::size_t first = std::size_t{3} * triangle;
    if (layout == UvLayout::per_corner)
        return {first, first + 1, first + 2};
    const std::vector<std::uint32_t>& indices = mesh.topology->indices;
    return {indices[first], indices[first + 1], indices[first + 2]};
}

/// In this form three equal values give exactly that value, so an alpha of 1 passes a cutoff of 1.
double interpolate(double a, double b, double c, const Barycentric& weights) {
    return a + weights[1] * (b - a) + weights[2] * (c - a);
}

Uv interpolate(const Uvs& uvs, const CornerNumbers& corners, const Barycentric& weights) {
    const Vec2f a = uvs.values[corners[0]];
    const Vec2f b = uvs.values[corners[1]];
    const Vec2f c = uvs.values[corners[2]];
    return {interpolate(a.x, b.x, c.x, weights), interpolate(a.y, b.y, c.y, weights)};
}

/// Brings a whole number of texels into the texture.
std::size_t wrapped(double texel, double size, TextureWrap wrap) {
    if (!is_finite(texel))
        return 0;
    if (wrap != TextureWrap::clamp && !(texel >= 0 && texel < size)) {
        const double period = wrap == TextureWrap::mirror ? 2 * size : size;
        texel = std::fmod(texel, period);
        texel += texel < 0 ? period : 0;
        texel = std::min(texel, 2 * size - 1 - texel);
    }
    return static_cast<std::size_t>(std::clamp(texel, 0.0, size - 1));
}

/// Samples as OpenGL's magnification filters do: texel centres lie at the halves.
double sample(const AlphaMask& mask, Uv uv) {
    const AlphaTexture& texture = *mask.texture;
    const auto& m = mask.uv_transform;
    const double x = (m[0] * uv.u + m[2] * uv.v + m[4]) * texture.width;
    const double y = (m[1] * uv.u + m[3] * uv.v + m[5]) * texture.height;
    const auto texel = [&](double column, double row) -> double {
        return texture.alpha[wrapped(row, texture.height, mask.wrap_v) * texture.width +
                             wrapped(column, texture.width, mask.wrap_u)];
    };
    if (mask.filter == TextureFilter::nearest)
        return texel(std::floor(x), std::floor(y)) / 255;
    const double left = std::floor(x - 0.5);
    const double top = std::floor(y - 0.5);
    const auto mix = [](double a, double b, double t) { return a + t * (b - a); };
    const auto along = [&](double row) {
        return mix(texel(left, row), texel(left + 1, row), x - 0.5 - left);
    };
    return mix(along(top), along(top + 1), y - 0.5 - top) / 255;
}

/// Exporters leave NaN on vertices that were never unwrapped, in models that are otherwise sound.
void zero_non_finite(Uvs& uvs) {
    for (Vec2f& uv : uvs.values)
        uv = {is_finite(uv.x) ? uv.x : 0, is_finite(uv.y) ? uv.y : 0};
}

/// `own_uvs` apply in place of the mesh's, if there are any.
void check_mask(const AlphaMask& mask, const Uvs& own_uvs, const MeshData& mesh) {
    const std::size_t vertex_count = mesh.vertices->size();
    if (!mask.uvs.values.empty())
        check_one_each(vertex_count, "vertices", mask.uvs.values.size(), "UVs");
    if (!mask.vertex_alpha.empty())
        check_one_each(vertex_count, "vertices", mask.vertex_alpha.size(), "alphas");
    check_alpha_mask(mask);
    if (mask.texture && own_uvs.values.empty() && !mesh.uvs)
        throw Error{"an alpha mask with a texture needs UVs; give the mesh its own first, with with_uvs"};
}

bool is_cut_out_by(const MaterialMasks& all, const MeshData& mesh, std::uint32_t triangle,
                   const Barycentric& weights) {
    const AlphaMask& mask = all.masks[all.triangle_masks.empty() ? 0 : all.triangle_masks[triangle]];
    if (!mask.texture)
        return mask.factor < mask.cutoff;
    const Uv uv =
        all.corner_uvs.values.empty()
            ? uv_at(mesh, triangle, weights)
            : interpolate(all.corner_uvs, corner_numbers(mesh, triangle, UvLayout::per_corner), weights);
    return is_cut_out(mask, uv);
}

} // namespace

void detail::check_alpha_mask(const AlphaMask& mask) {
    const auto finite = [](double x) { return is_finite(x); };
    if (!finite(mask.factor) || !finite(mask.cutoff) || !std::ranges::all_of(mask.uv_transform, finite) ||
        !std::ranges::all_of(mask.vertex_alpha, finite))
        throw Error{"an alpha mask's factor, cutoff, UV transform and vertex alphas must be finite"};
    if (!mask.texture)
        return;
    const AlphaTexture& texture = *mask.texture;
    if (texture.alpha.empty() || std::uint64_t{texture.width} * texture.height != texture.alpha.size())
        throw Error{"an alpha texture needs one byte for each of its texels, and at least one; this has " +
                    std::to_string(texture.alpha.size()) + " for " + std::to_string(texture.width) + " by " +
                    std::to_string(texture.height)};
}

bool detail::is_cut_out(const AlphaMask& mask, Uv uv) {
    return mask.factor * (mask.texture ? sample(mask, uv) : 1) < mask.cutoff;
}

Uv detail::uv_at(const MeshData& mesh, std::uint32_t triangle, const Barycentric& weights) {
    return interpolate(*mesh.uvs, corner_numbers(mesh, triangle, mesh.uv_layout), weights);
}

bool detail::is_cut_out(const MeshData& mesh, std::uint32_t triangle, const Barycentric& weights) {
    if (mesh.material_masks)
        return is_cut_out_by(*mesh.material_masks, mesh, triangle, weights);
    const AlphaMask& mask = *mesh.alpha_mask;
    const AlphaMask& per_vertex = *mesh.vertex_mask;
    const CornerNumbers corners = corner_numbers(mesh, triangle);
    double alpha = mask.factor;
    if (const std::vector<float>& at = per_vertex.vertex_alpha; !at.empty())
        alpha *= interpolate(at[corners[0]], at[corners[1]], at[corners[2]], weights);
    if (mask.texture)
        alpha *= sample(mask, per_vertex.uvs.values.empty() ? uv_at(mesh, triangle, weights)
                                                            : interpolate(per_vertex.uvs, corners, weights));
    return alpha < mask.cutoff || (mask.keeps && !mask.keeps(triangle, weights));
}

Mesh detail::with_material_masks(Mesh mesh, MaterialMasks masks) {
    MeshData& data = mesh.detail_unshared_data();
    for (const AlphaMask& mask : masks.masks)
        check_mask(mask, masks.corner_uvs, data);
    zero_non_finite(masks.corner_uvs);
    data.material_masks = std::make_shared<const MaterialMasks>(std::move(masks));
    const auto textured = std::ranges::find_if(data.material_masks->masks,
                                               [](const AlphaMask& mask) { return mask.texture != nullptr; });
    data.alpha_mask = data.vertex_mask = {data.material_masks, &*textured};
    return mesh;
}

std::optional<std::uint32_t> detail::joint_at(const MeshData& mesh, std::uint32_t triangle,
                                              const Barycentric& weights) {
    const RigData& rig = *mesh.rig;
    if (rig.influences == 0)
        return std::nullopt;
    const std::uint32_t* corners = &mesh.topology->indices[std::size_t{3} * triangle];
    const auto for_each_weight = [&](const auto& take) {
        for (std::size_t n = 0; n < 3; ++n)
            for_each_influence(rig, corners[n],
                               [&](std::uint32_t joint, float weight) { take(joint, weights[n] * weight); });
    };
    std::uint32_t best = rig.joint_count;
    double best_weight = 0;
    for_each_weight([&](std::uint32_t joint, double) {
        if (joint == best)
            return;
        double sum = 0;
        for_each_weight([&](std::uint32_t other, double weight) { sum += other == joint ? weight : 0; });
        if (joint != rig.joint_count &&
            (sum > best_weight || (sum == best_weight && sum > 0 && joint < best))) {
            best = joint;
            best_weight = sum;
        }
    });
    return best == rig.joint_count ? std::nullopt : std::optional{best};
}

Mesh Mesh::with_uvs(Uvs uvs, UvLayout layout) const {
    if (layout == UvLayout::per_corner)
        check_one_each(indices().size(), "corners of triangles", uvs.values.size(), "UVs");
    else
        check_one_each(vertex_count(), "vertices", uvs.values.size(), "UVs");
    zero_non_finite(uvs);
    auto data = std::make_shared<MeshData>(*data_);
    data->uvs = std::make_shared<Uvs>(std::move(uvs));
    data->uv_layout = layout;
    return Mesh{std::move(data)};
}

Mesh Mesh::with_alpha_mask(AlphaMask mask) const {
    check_mask(mask, mask.uvs, *data_);
    zero_non_finite(mask.uvs);
    auto data = std::make_shared<MeshData>(*data_);
    data->alpha_mask = data->vertex_mask = std::make_shared<AlphaMask>(std::move(mask));
    data->material_masks = nullptr;
    return Mesh{std::move(data)};
}

Mesh Mesh::with_alpha_mask(AlphaMask mask, const Mesh& sibling) const {
    if (!sibling.data_->vertex_mask || !mask.uvs.values.empty() || !mask.vertex_alpha.empty())
        throw Error{"to share UVs and vertex alphas, the sibling needs an alpha mask, and the new mask must "
                    "have neither"};
    check_one_each(vertex_count(), "vertices", sibling.vertex_count(), "in the sibling");
    check_mask(mask, sibling.data_->vertex_mask->uvs, *data_);
    auto data = std::make_shared<MeshData>(*data_);
    data->alpha_mask = std::make_shared<AlphaMask>(std::move(mask));
    data->vertex_mask = sibling.data_->vertex_mask;
    data->material_masks = nullptr;
    return Mesh{std::move(data)};
}

Mesh Mesh::with_sides(Sides sides) const {
    auto data = std::make_shared<MeshData>(*data_);
    data->sides = sides;
    return Mesh{std::move(data)};
}

const Uvs& Mesh::uv_buffer() const {
    static const Uvs none;
    return data_->uvs ? *data_->uvs : none;
}
UvLayout Mesh::uv_layout() const {
    return data_->uv_layout;
}
const AlphaMask* Mesh::alpha_mask() const {
    return data_->alpha_mask.get();
}
Sides Mesh::sides() const {
    return data_->sides;
}

} // namespace raypick
