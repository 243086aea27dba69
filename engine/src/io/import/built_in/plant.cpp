// The plant is a lathed pot, and arching strips set round it at the golden angle.
#include "io/import/built_in/built_in.hpp"

#include <glm/common.hpp>

#include <cmath>
#include <numbers>

namespace raypick::io {
namespace {

constexpr double soil_height = 0.72;

/// The frond's color and alpha. `across` runs from -1 to 1, and `along` from 0 at the soil to 1 at the tip.
Vec4 frond_texel(double across, double along) {
    constexpr double pi = std::numbers::pi;
    const double outline =
        std::pow(std::max(std::sin(pi * std::pow(std::max(along - 0.14, 0.0) / 0.86, 0.7)), 0.0), 0.8);
    const double out = std::abs(across) / std::max(outline, 0.01);
    // The leaflets lean toward the tip, and those of the two sides alternate.
    const double leaflet = 13 * (along - 0.07 * std::abs(across)) + (across > 0 ? 0.5 : 0);
    const double from_vein = std::abs(leaflet - std::round(leaflet));
    const double half_width =
        out < 1 ? 0.42 * std::sqrt(std::sin(pi * (0.12 + 0.88 * out))) * (1 - 0.3 * out) : -1;
    const double blade = 0.5 + 5 * (half_width - from_vein);
    const double stem = 0.5 + 20 * (0.06 - 0.04 * along - std::abs(across));
    const Vec3 green =
        glm::mix(Vec3{0.2, 0.5, 0.27}, Vec3{0.56, 0.8, 0.36}, 0.55 * std::min(out, 1.0) + 0.45 * along);
    const Vec3 color =
        stem > 0.5 ? Vec3{0.5, 0.62, 0.28} : green * (0.86 + 0.14 * glm::smoothstep(0.0, 0.12, from_vein));
    return glm::clamp(Vec4{color, std::max(blade, stem)}, 0.0, 1.0);
}

/// An uncompressed TGA file of 32 bits a pixel, with its top row first.
std::string frond_image() {
    constexpr int width = 96;
    constexpr int height = 256;
    std::string bytes{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, width, 0, height % 256, height / 256, 32, 0x28};
    for (int row = 0; row < height; ++row)
        for (int column = 0; column < width; ++column) {
            const Vec4 texel = frond_texel(2 * (column + 0.5) / width - 1, 1 - (row + 0.5) / height);
            for (const int channel : {2, 1, 0, 3})
                bytes.push_back(static_cast<char>(std::lround(255 * texel[channel])));
        }
    return bytes;
}

ImportedMesh fronds_mesh() {
    constexpr int fronds = 17;
    constexpr std::uint32_t rows = 11;
    ImportedVertices vertices{.uv_sets = {{}}};
    Primitives primitives;
    for (int frond = 0; frond < fronds; ++frond) {
        const double age = frond / (fronds - 1.0);
        const double bearing = std::numbers::pi * (3 - std::sqrt(5.0)) * frond;
        const Vec3 outward{std::cos(bearing), 0, std::sin(bearing)};
        const Vec3 side{-outward.z, 0, outward.x};
        const Vec3 up{0, 1, 0};
        Vec3 stem = (0.04 + 0.14 * age) * outward + (soil_height - 0.02) * up;
        for (std::uint32_t row = 0; row < rows; ++row) {
            const double along = row / (rows - 1.0);
            const double lean = 0.06 + 0.55 * age + (0.8 + 0.9 * age) * along * along;
            const Vec3 top = std::sin(lean) * up - std::cos(lean) * outward;
            for (const double across : {-1.0, 0.0, 1.0}) {
                vertices.positions.push_back(stem + 0.3 * across * side + 0.07 * std::abs(across) * top);
                vertices.uv_sets[0].emplace_back(0.5 + 0.5 * across, along);
            }
            stem += (2.15 - 0.6 * age) / (rows - 1) * (std::cos(lean) * up + std::sin(lean) * outward);
        }
        add_quads(primitives, vertices.positions.size(), rows, 3, false);
    }
    return {std::make_shared<const ImportedVertices>(std::move(vertices)), std::move(primitives),
            Numbering::keep, 0};
}

ImportedMesh pot_mesh() {
    constexpr std::uint32_t sides = 40;
    // These are radii and heights: up the outside, over the rim, and down to the soil.
    constexpr std::array<std::array<double, 2>, 9> profile{{{0.33, 0},
                                                            {0.36, 0.03},
                                                            {0.47, 0.6},
                                                            {0.52, 0.61},
                                                            {0.54, 0.78},
                                                            {0.52, 0.8},
                                                            {0.47, 0.8},
                                                            {0.45, soil_height},
                                                            {0.44, soil_height}}};
    ImportedVertices vertices;
    for (const auto& [radius, height] : profile)
        for (std::uint32_t side = 0; side < sides; ++side) {
            const double angle = 2 * std::numbers::pi * side / sides;
            vertices.positions.emplace_back(radius * std::sin(angle), height, radius * std::cos(angle));
            vertices.colors.push_back(radius == profile.back()[0] ? Vec4f{0.24, 0.17, 0.13, 1}
                                                                  : Vec4f{0.82, 0.5, 0.37, 1});
        }
    const auto count = static_cast<std::uint32_t>(vertices.positions.size());
    Primitives primitives;
    add_quads(primitives, count, static_cast<std::uint32_t>(profile.size()), sides, true);
    std::vector<std::uint32_t> bottom, soil;
    for (std::uint32_t side = 0; side < sides; ++side) {
        bottom.push_back(sides - 1 - side);
        soil.push_back(count - sides + side);
    }
    primitives.add_face(bottom, count);
    primitives.add_face(soil, count);
    return {std::make_shared<const ImportedVertices>(std::move(vertices)), std::move(primitives)};
}

} // namespace

ImportedModel generate_plant(const std::filesystem::path& /*unused*/, const LoadStep& /*step*/) {
    const Material leaf{.texture = Texture{.wrap_u = TextureWrap::clamp, .wrap_v = TextureWrap::clamp},
                        .alpha_mode = AlphaMode::mask,
                        .alpha_cutoff = 0.5,
                        .double_sided = true};
    return {.meshes = {pot_mesh(), fronds_mesh()},
            .nodes = {{"pot", std::nullopt, {}, {{0}}}, {"fronds", 0, {}, {{1}}}},
            .materials = {{.material = leaf, .flat_color = Color{0.36, 0.64, 0.31}, .name = "leaf"}},
            .images = {{"frond", frond_image}}};
}

} // namespace raypick::io
