#include "render/scene/textures.hpp"

#include <glm/matrix.hpp>

#include <algorithm>

namespace raypick::render {
namespace {

/// Stores a list in rows, as instance.vert's `entry` reads it. WebGL2 has no buffer textures.
void upload_table(TextureUnit unit, const Texture& texture, std::vector<glm::vec4> entries) {
    const std::size_t width = std::clamp<std::size_t>(entries.size(), 1, largest_texture_side());
    const std::size_t height = std::max<std::size_t>((entries.size() + width - 1) / width, 1);
    entries.resize(width * height);
    set_texels(unit, texture, {GL_RGBA32F, GL_RGBA, GL_FLOAT, GL_NEAREST},
               {static_cast<int>(width), static_cast<int>(height)}, entries.data());
}

/// Every other texel of every other row.
io::Image halved(const io::Image& image) {
    io::Image half{(image.width + 1) / 2, (image.height + 1) / 2};
    for (std::size_t y = 0; y < image.height; y += 2)
        for (std::size_t x = 0; x < image.width; x += 2)
            std::copy_n(&image.rgba[4 * (y * image.width + x)], 4, std::back_inserter(half.rgba));
    return half;
}

GLint to_gl(TextureWrap wrap) {
    if (wrap == TextureWrap::repeat)
        return GL_REPEAT;
    return wrap == TextureWrap::clamp ? GL_CLAMP_TO_EDGE : GL_MIRRORED_REPEAT;
}

void bind_image(TextureUnit unit, const Texture& image, TextureFilter filter, TextureWrap wrap_u,
                TextureWrap wrap_v) {
    bind_texture(unit, image);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                    filter == TextureFilter::nearest ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, to_gl(wrap_u));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, to_gl(wrap_v));
}

void add_sparse_target(std::vector<glm::vec4>& sums, const Mesh& mesh, std::size_t target, float weight) {
    sums.resize(mesh.vertex_count(), glm::vec4{0});
    const std::vector<std::uint32_t>& vertices = mesh.rig()->morph_vertices[target]->values;
    for (std::size_t i = 0; i < vertices.size(); ++i)
        sums[vertices[i]] += glm::vec4{weight * mesh.rig()->morph_targets[target].values[i], 0};
}

/// The mean of some values that are spread over a list, or white if that is empty.
template <typename Get>
glm::vec4 sampled_mean(std::size_t count, Get get) {
    // It is prime, so that they do not all fall in one column of an image.
    constexpr std::size_t samples = 61;
    glm::vec4 sum{0};
    for (std::uint64_t i = 0; i < samples && count > 0; ++i)
        sum += get(static_cast<std::size_t>(i * count / samples));
    return count > 0 ? sum / static_cast<float>(samples) : glm::vec4{1};
}

} // namespace

std::size_t upload(const Texture& texture, const io::Image& image) {
    if (std::max(image.width, image.height) > largest_texture_side())
        return upload(texture, halved(image));
    set_texels(TextureUnit::base_image, texture, color_texels,
               {static_cast<int>(image.width), static_cast<int>(image.height)}, image.rgba.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return image.rgba.size();
}

std::size_t upload(const Texture& texture, const AlphaTexture& opacity) {
    io::Image image{opacity.width, opacity.height, std::vector<std::uint8_t>(4 * opacity.alpha.size())};
    for (std::size_t texel = 0; texel < opacity.alpha.size(); ++texel)
        image.rgba[4 * texel + 3] = opacity.alpha[texel];
    return upload(texture, image);
}

std::size_t upload(const Texture& texture, const Rig& rig) {
    // First each vertex's joints with their weights, then each dense target's offsets.
    std::vector<glm::vec4> entries;
    entries.reserve(rig.weights.size());
    for (std::size_t i = 0; i < rig.weights.size(); ++i)
        entries.emplace_back(rig.joints.values[i], rig.weights[i], 0, 0);
    for (std::size_t target = 0; target < rig.morph_targets.size(); ++target)
        if (!rig.is_sparse(target))
            for (const Vec3f& offset : rig.morph_targets[target].values)
                entries.emplace_back(offset, 0);
    const std::size_t bytes = std::span{entries}.size_bytes();
    upload_table(TextureUnit::rig, texture, std::move(entries));
    return bytes;
}

void set_material(Program& program, const io::Material& material, const MaterialImages& images,
                  const io::MaterialPose* animated) {
    const auto [base, cutoff, uv] =
        animated != nullptr ? *animated : io::MaterialPose{material.base_color, material.alpha_cutoff};
    program.set("base_color", Vec4{base.red, base.green, base.blue, base.alpha})
        .set("alpha_cutoff", cutoff)
        .set("to_u", Vec3{uv[0], uv[2], uv[4]})
        .set("to_v", Vec3{uv[1], uv[3], uv[5]})
        .set("blended", material.alpha_mode == io::AlphaMode::blend)
        .set("textured", images.color != nullptr)
        .set("has_own_opacity", material.opacity.has_value())
        .set("has_opacity_image", images.opacity != nullptr);
    if (const auto& color = material.texture; images.color)
        bind_image(TextureUnit::base_image, *images.color, color->filter, color->wrap_u, color->wrap_v);
    if (const auto& opacity = material.opacity; images.opacity)
        bind_image(TextureUnit::opacity_image, *images.opacity, TextureFilter::linear, opacity->wrap_u,
                   opacity->wrap_v);
}

void set_pose(Program& program, const Mesh& posed, const Texture& rig, const Texture& scratch) {
    // First the dense morph targets that have weight, then three rows of each joint's matrix, and last, if a
    // sparse target has weight, what all of those add to each vertex.
    const Pose& pose = *posed.pose();
    std::vector<glm::vec4> entries;
    std::vector<glm::vec4> sums;
    const Rig& given = *posed.rig();
    for (std::size_t target = 0, dense = 0; target < pose.morph_weights.size(); ++target) {
        const float weight = pose.morph_weights[target];
        if (weight != 0 && given.is_sparse(target))
            add_sparse_target(sums, posed, target, weight);
        else if (weight != 0)
            entries.emplace_back(dense, weight, 0, 0);
        dense += given.is_sparse(target) ? 0 : 1;
    }
    const std::size_t influences = given.weights.size() / posed.vertex_count();
    program.set("vertex_count", static_cast<int>(posed.vertex_count()))
        .set("influences", static_cast<int>(influences))
        .set("skinned", !pose.joints.values.empty())
        .set("morphs", static_cast<int>(entries.size()));
    for (const Transform& joint : pose.joints.values) {
        const glm::mat4 rows{glm::transpose(joint.matrix)};
        entries.insert(entries.end(), {rows[0], rows[1], rows[2]});
    }
    program.set("sparse_sums", sums.empty() ? -1 : static_cast<int>(entries.size()));
    entries.insert(entries.end(), sums.begin(), sums.end());
    bind_texture(TextureUnit::rig, rig);
    upload_table(TextureUnit::pose, scratch, std::move(entries));
}

draw::Color mean_color(const io::Appearance& appearance) {
    const io::Material& material = appearance.materials.front();
    glm::vec4 mean{material.base_color.red, material.base_color.green, material.base_color.blue, 1};
    mean *= sampled_mean(appearance.colors.size(),
                         [&](std::size_t i) { return glm::vec4{appearance.colors[i]}; });
    if (material.texture) {
        const std::vector<std::uint8_t>& bytes = material.texture->image->rgba;
        mean *= sampled_mean(bytes.size() / 4, [&](std::size_t i) {
            return glm::vec4{bytes[4 * i], bytes[4 * i + 1], bytes[4 * i + 2], 255} / 255.0F;
        });
    }
    return {mean.x, mean.y, mean.z};
}

} // namespace raypick::render
