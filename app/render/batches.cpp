#include "render/batches.hpp"

#include <unordered_map>

namespace raypick::render {
namespace {

/// OpenGL 3.3 promises 8 clip distances, of which the near and far planes take two.
constexpr std::size_t sections_clipped = 6;

/// Null for a dot.
const Level* level_for(const Seen& seen, const Detail& detail) {
    const Geometry& geometry = *seen.instance->geometry;
    const Level& finest = geometry.levels.back();
    if (detail.exact_meshes && std::holds_alternative<Mesh>(geometry.source))
        return &finest;
    if (finest.primitive == Primitive::triangles &&
        seen.instance->bounds.radius * seen.magnification < detail.dot_radius)
        return nullptr;
    const double allowed_error = detail.tolerance / (seen.magnification * seen.instance->stretch);
    for (const Level& level : geometry.levels)
        if (level.error <= allowed_error)
            return &level;
    return &finest;
}

constexpr std::size_t costliest_batch = 50'000;
/// Starting an instance costs a software renderer as much as several triangles.
constexpr std::size_t instance_cost = 8;

/// Lines have no coarser level, so they are left out.
std::size_t cost_at(const Detail& detail, std::span<const Seen> seen, const Eye& eye) {
    std::size_t cost = 0;
    for (const Seen& one : seen) {
        const Level* level = level_for(one, detail);
        if (level == nullptr)
            cost += 1;
        else if (!level->chunks.empty())
            for (const Run& run : runs_in_view(*one.instance, *level, eye))
                cost += run.count;
        else if (level->primitive != Primitive::lines)
            cost += level->count + instance_cost;
    }
    return cost;
}

/// The sphere that looks about as large as the instance does, on average over all sides.
glm::vec4 dot_for(const Instance& instance, const Eye& eye) {
    const bool is_sphere = std::holds_alternative<Sphere>(instance.geometry->source);
    const bool is_box = std::holds_alternative<Box>(instance.geometry->source);
    const double filled = is_sphere ? 1 : is_box ? 0.8 : 0.55;
    return glm::vec4{Vec4{instance.bounds.center - eye.position, filled * instance.bounds.radius}};
}

} // namespace

Detail detail_within(std::span<const Seen> seen, const Eye& eye, Effort effort) {
    constexpr double largest_dot = 16;
    constexpr double coarsest = 200;
    Detail detail{.finish = effort.finish};
    while (detail.tolerance < coarsest && cost_at(detail, seen, eye) > effort.triangles) {
        detail.tolerance *= 1.6;
        detail.dot_radius = std::min(1.5 * detail.dot_radius, largest_dot);
    }
    return detail;
}

std::size_t cost_of(const Batch& batch) {
    return batch.instances.size() * (batch.level != nullptr ? batch.run.count + instance_cost : 1);
}

GpuInstance to_gpu(const Instance& instance, const Eye& eye) {
    const glm::dmat4x3& m = instance.to_world;
    const auto row = [&](int i) { return glm::vec4{m[0][i], m[1][i], m[2][i], m[3][i] - eye.position[i]}; };
    return {{row(0), row(1), row(2)}, instance.color, 0};
}

std::vector<Batch> make_batches(std::span<const Seen> seen, std::span<const Instance> all, const Eye& eye,
                                const Detail& detail) {
    std::vector<Batch> batches;
    std::unordered_map<const Level*, std::size_t> batch_of;
    for (const Seen& one : seen) {
        const Instance& instance = *one.instance;
        const Level* level = level_for(one, detail);
        GpuInstance sent = level != nullptr ? to_gpu(instance, eye)
                                            : GpuInstance{{dot_for(instance, eye)}, instance.color, 0};
        sent.id = static_cast<std::uint32_t>(&instance - all.data()) + 1;
        if (level != nullptr && !level->chunks.empty()) {
            for (const Run& run : runs_in_view(instance, *level, eye))
                batches.push_back({level, run, {sent}});
            continue;
        }
        const auto [entry, is_new] = batch_of.try_emplace(level);
        if (is_new || cost_of(batches[entry->second]) > costliest_batch) {
            entry->second = batches.size();
            batches.push_back({level, {0, level != nullptr ? level->count : 0}, {}});
        }
        batches[entry->second].instances.push_back(sent);
    }
    return batches;
}

BatchPainter::BatchPainter(std::string_view fragment_file, const std::string& defines)
    : triangles_{{"instance.vert", fragment_file}, defines + "#define TRIANGLES"},
      triangles_past_clip_limit_{{"instance.vert", fragment_file},
                                 defines + "#define TRIANGLES\n#define CUT_BY_PIXEL"},
      lines_{{"instance.vert", "wire.geom", fragment_file}, defines + "#define LINES\n#define CUT_BY_PIXEL"},
      points_{{"instance.vert", fragment_file}, defines + "#define POINTS\n#define CUT_BY_PIXEL"},
      dots_{{"instance.vert", fragment_file}, defines + "#define DOTS\n#define CUT_BY_PIXEL"} {}

Program& BatchPainter::program_for(const Batch& batch, std::size_t sections) {
    if (batch.level == nullptr)
        return dots_;
    if (batch.level->primitive == Primitive::triangles)
        return sections > sections_clipped ? triangles_past_clip_limit_ : triangles_;
    return batch.level->primitive == Primitive::lines ? lines_ : points_;
}

void BatchPainter::feed_instances(const Batch& batch, Rate rate) {
    stream_into(instances_, std::as_bytes(std::span{batch.instances}));
    for (GLuint row = 0; row < 3; ++row)
        feed({row, 4, GL_FLOAT, row * sizeof(glm::vec4)}, sizeof(GpuInstance), rate);
    feed({3, 4, GL_UNSIGNED_BYTE, offsetof(GpuInstance, color)}, sizeof(GpuInstance), rate);
    feed({4, 1, GL_UNSIGNED_INT, offsetof(GpuInstance, id)}, sizeof(GpuInstance), rate);
}

void BatchPainter::draw_level(const Batch& batch) {
    constexpr Attribute position{5, 3, GL_FLOAT};
    constexpr Attribute normal{6, 4, GL_INT_2_10_10_10_REV};
    const Level& level = *batch.level;
    const auto count = static_cast<GLsizei>(batch.run.count);
    const auto copies = static_cast<GLsizei>(batch.instances.size());

    glBindVertexArray(level_inputs_.get());
    feed_instances(batch, Rate::per_instance);
    glBindBuffer(GL_ARRAY_BUFFER, level.positions.get());
    feed(position, sizeof(Vec3f), Rate::per_vertex);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, level.indices.get());
    glDisableVertexAttribArray(normal.location);
    switch (level.primitive) {
    case Primitive::triangles:
        glBindBuffer(GL_ARRAY_BUFFER, level.normals.get());
        feed(normal, sizeof(std::uint32_t), Rate::per_vertex);
        return glDrawElementsInstanced(GL_TRIANGLES, 3 * count, GL_UNSIGNED_INT,
                                       as_pointer(3 * batch.run.first * sizeof(std::uint32_t)), copies);
    case Primitive::lines:
        return glDrawElementsInstanced(GL_LINES, 2 * count, GL_UNSIGNED_INT, nullptr, copies);
    case Primitive::points:
        return glDrawArraysInstanced(GL_POINTS, 0, count, copies);
    }
}

void BatchPainter::draw(std::span<const Batch> batches, std::size_t sections,
                        const std::function<void(Program&)>& set_uniforms) {
    const auto set_clipping = [&](bool on) {
        for (GLenum plane = 0; plane < 2 + std::min(sections, sections_clipped); ++plane)
            (on ? glEnable : glDisable)(GL_CLIP_DISTANCE0 + plane);
    };
    glEnable(GL_PROGRAM_POINT_SIZE);
    Program* in_use = nullptr;
    for (const Batch& batch : batches) {
        if (Program& program = program_for(batch, sections); &program != in_use) {
            in_use = &program.use();
            if (set_uniforms)
                set_uniforms(program);
            set_clipping(&program == &triangles_);
        }
        if (batch.level != nullptr) {
            in_use->set("first_triangle", static_cast<int>(batch.run.first));
            draw_level(batch);
        } else {
            glBindVertexArray(dot_inputs_.get());
            feed_instances(batch, Rate::per_vertex);
            glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(batch.instances.size()));
        }
    }
    set_clipping(false);
}

} // namespace raypick::render
