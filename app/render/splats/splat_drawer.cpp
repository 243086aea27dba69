#include "render/splats/splat_drawer.hpp"

#include <glm/matrix.hpp>

#include <cmath>

namespace raypick::render {
namespace {

/// Instancing so small a mesh as a quad is slow on many GPUs, and more so in software.
constexpr std::uint32_t quads_per_call = 8192;

/// A volume must stay see-through, though a ray meets dozens of splats in a scan.
constexpr double volume_alpha = 0.06;

void upload_quads(const Buffer& buffer) {
    std::vector<std::uint16_t> indices;
    for (std::uint32_t quad = 0; quad < quads_per_call; ++quad)
        for (const std::uint32_t corner : {0U, 1U, 2U, 2U, 1U, 3U})
            indices.push_back(static_cast<std::uint16_t>(4 * quad + corner));
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer.get());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span{indices}.size_bytes()),
                 indices.data(), GL_STATIC_DRAW);
}

} // namespace

std::size_t splats_drawn(const Instance& instance, double share) {
    return static_cast<std::size_t>(std::ceil(share * static_cast<double>(instance.splats()->size())));
}

SplatDrawer::SplatDrawer(std::string_view macro)
    : program_{{"splat.vert", "splat.frag"}, "#define " + std::string{macro} + "\n"} {}

void SplatDrawer::draw(const Instance& instance, const SplatOrder* order, DrawRange range,
                       const RenderView& eye) {
    glBindVertexArray(inputs_.get());
    if (!quads_)
        upload_quads(quads_.emplace());
    const SplatTable& table = *instance.splats();
    table.bind(TextureUnit::splats);
    // A sampler needs a texture even if it is not read.
    table.bind(TextureUnit::splat_order);
    if (order != nullptr)
        order->texture.bind(TextureUnit::splat_order);

    glm::dmat4x3 to_offset = instance.to_offset(eye);
    to_offset[3] = to_offset * Vec4{table.origin(), 1};
    const glm::dmat3x4 rows = glm::transpose(to_offset);
    const io::Appearance* appearance = instance.geometry->appearance.get();
    const auto& [red, green, blue, alpha] = instance.color;
    use()
        .set("row_x", rows[0])
        .set("row_y", rows[1])
        .set("row_z", rows[2])
        .set("ordered", order != nullptr)
        .set("overlay", instance.role == Role::overlay)
        .set("one_color", (instance.flags & flag::own_color) != 0 || appearance->colors.empty())
        .set("color",
             Vec4{red, green, blue, alpha * (instance.role == Role::volume ? volume_alpha : 1)} / 255.0);
    for (std::size_t done = 0; done < range.count; done += quads_per_call) {
        program_.set("first", static_cast<int>(range.first + done));
        const std::size_t quads = std::min<std::size_t>(range.count - done, quads_per_call);
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(6 * quads), GL_UNSIGNED_SHORT, nullptr);
    }
}

} // namespace raypick::render
