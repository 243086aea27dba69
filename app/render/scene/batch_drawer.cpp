#include "render/scene/batch_drawer.hpp"

#include "render/scene/textures.hpp"

#include <algorithm>

namespace raypick::render {
namespace {

constexpr Attribute position_input{5, 3, GL_FLOAT};
constexpr Attribute normal_input{6, 4, GL_INT_2_10_10_10_REV};
constexpr Attribute uv_input{7, 2, GL_FLOAT};
constexpr Attribute color_input{8, 4, GL_FLOAT};
constexpr Attribute rig_vertex_input{9, 1, GL_UNSIGNED_INT};
constexpr Attribute opacity_uv_input{10, 2, GL_FLOAT};

/// A line is one instance of a quad, and reads both of its vertices at once.
void set_vertices(const Lod& lod) {
    const bool lines = lod.primitive == Primitive::lines;
    const auto feed = [&](const std::shared_ptr<const Buffer>& buffer, const Attribute& input,
                          std::size_t size, float otherwise = 0) {
        if (buffer) {
            glBindBuffer(GL_ARRAY_BUFFER, buffer->get());
            set_attribute(input, lines ? 2 * size : size, lines ? Rate::per_instance : Rate::per_vertex);
        } else {
            glDisableVertexAttribArray(input.location);
            glVertexAttrib4f(input.location, otherwise, otherwise, otherwise, otherwise);
        }
    };
    feed(lod.positions, position_input, sizeof(Vec3f));
    if (lines)
        feed(lod.positions, {normal_input.location, 3, GL_FLOAT, sizeof(Vec3f)}, sizeof(Vec3f));
    else
        feed(lod.normals, normal_input, sizeof(std::uint32_t));
    feed(lod.uvs, uv_input, sizeof(Vec2f));
    feed(lod.opacity_uvs, opacity_uv_input, sizeof(Vec2f));
    feed(lod.colors, color_input, sizeof(io::Vec4f), 1);
    feed(lod.rig_vertices, rig_vertex_input, sizeof(std::uint32_t));
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, lod.indices ? lod.indices->get() : 0);
}

void draw_range(const Lod& lod, DrawRange range, std::size_t instances) {
    const auto count = static_cast<GLsizei>(range.count);
    const auto copies = static_cast<GLsizei>(instances);
    if (lod.primitive == Primitive::lines)
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    else if (lod.primitive == Primitive::points)
        glDrawArraysInstanced(GL_POINTS, 0, count, copies);
    else if (!lod.indices)
        glDrawArraysInstanced(GL_TRIANGLES, static_cast<GLint>(3 * range.first), 3 * count, copies);
    else
        glDrawElementsInstanced(GL_TRIANGLES, 3 * count, GL_UNSIGNED_INT,
                                as_pointer(3 * range.first * sizeof(std::uint32_t)), copies);
}

} // namespace

Program& BatchDrawer::program_for(const Batch& batch) {
    std::string macros = defines_;
    const auto define_if = [&](bool holds, std::string_view macro) {
        if (holds)
            macros.append("#define ").append(macro).append("\n");
    };
    define_if(batch.clipped, "CLIPPED");
    define_if(batch.lod == nullptr, "DOTS");
    define_if(batch.first->role == Role::overlay, "OVERLAY");
    define_if(batch.first->role == Role::volume, "VOLUME");
    define_if(batch.first->billboard != nullptr, "BILLBOARD");
    if (batch.lod != nullptr && !batch.first->billboard) {
        const Geometry& geometry = *batch.first->geometry;
        define_if(batch.lod->primitive == Primitive::points, "POINTS");
        define_if(batch.lod->primitive == Primitive::lines, "LINES");
        define_if(batch.lod->primitive == Primitive::triangles, "TRIANGLES");
        define_if(batch.lod->primitive == Primitive::triangles && geometry.has_cut_outs(), "CUT_OUT");
        define_if(batch.lod->primitive == Primitive::triangles && !batch.lod->indices, "UNINDEXED");
        define_if(batch.first->posed.has_value(), "POSED");
        define_if(geometry.appearance != nullptr, "MATERIAL");
    }
    const std::array<std::string_view, 2> files{"instance.vert", fragment_file_};
    return programs_.try_emplace(macros, files, macros).first->second;
}

void BatchDrawer::set_instances(const Batch& batch, Rate rate) {
    stream_into(instances_, std::as_bytes(std::span{batch.instances}));
    for (GLuint row = 0; row < 3; ++row)
        set_attribute({row, 4, GL_FLOAT, row * sizeof(glm::vec4)}, sizeof(GpuInstance), rate);
    set_attribute({3, 4, GL_UNSIGNED_BYTE, offsetof(GpuInstance, color)}, sizeof(GpuInstance), rate);
    set_attribute({4, 2, GL_UNSIGNED_INT, offsetof(GpuInstance, id)}, sizeof(GpuInstance), rate);
}

void BatchDrawer::draw_lod(Program& program, const Batch& batch) {
    const Lod& lod = *batch.lod;
    const Geometry& geometry = *batch.first->geometry;
    set_instances(batch, lod.primitive == Primitive::lines ? Rate::per_draw : Rate::per_instance);
    set_vertices(lod);
    if (batch.first->posed)
        set_pose(program, *batch.first->posed, *geometry.rig, pose_);
    for (const auto& [range, material] : lod.materials) {
        const std::size_t first = std::max(range.first, batch.range.first);
        const std::size_t end = std::min(range.first + range.count, batch.range.first + batch.range.count);
        if (first >= end)
            continue;
        if (geometry.appearance)
            set_material(program, geometry.appearance->materials[material], geometry.images[material],
                         batch.first->material_pose.get());
        draw_range(lod, {first, end - first}, batch.instances.size());
    }
}

void BatchDrawer::draw(std::span<const Batch> batches, const std::function<void(Program&)>& set_uniforms) {
#ifdef GL_PROGRAM_POINT_SIZE // WebGL2 has it always on.
    glEnable(GL_PROGRAM_POINT_SIZE);
#endif
    glBindVertexArray(inputs_.get());
    const Program* in_use = nullptr;
    for (const Batch& batch : batches) {
        Program& program = program_for(batch);
        if (std::exchange(in_use, &program) != &program) {
            program.use();
            if (set_uniforms)
                set_uniforms(program);
        }
        if (batch.lod != nullptr) {
            draw_lod(program, batch);
        } else {
            set_vertices(Lod{});
            set_instances(batch, Rate::per_vertex);
            glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(batch.instances.size()));
        }
    }
}

} // namespace raypick::render
