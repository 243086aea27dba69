/// Instances grouped into as few draw calls as there are shapes and levels of detail among them.
#pragma once

#include "render/instances.hpp"
#include "render/program.hpp"

#include <functional>

namespace raypick::render {

struct Detail {
    /// How many pixels a drawn surface may stray from the true one.
    double tolerance = 0.3;
    /// An instance with a smaller radius in pixels is drawn as a dot.
    double dot_radius = 1.5;
    /// Whether a mesh keeps its own triangles, however small they are.
    bool exact_meshes = false;
    /// Whether edges are multisampled and hollows shaded.
    Finish finish = Finish::smooth;

    friend bool operator==(const Detail&, const Detail&) = default;
};

/// How much work a picture of the scene may take.
struct Effort {
    std::size_t triangles = 0;
    Finish finish = Finish::smooth;
};

/// The finest detail that takes no more than that, within reason.
[[nodiscard]] Detail detail_within(std::span<const Seen> seen, const Eye& eye, Effort effort);

/// The inputs of instance.vert that belong to an instance.
struct GpuInstance {
    /// Of the matrix from the geometry's space to offsets from the eye.
    std::array<glm::vec4, 3> rows;
    std::array<std::uint8_t, 4> color;
    /// Its place in the list of instances, plus 1.
    std::uint32_t id;
};

[[nodiscard]] GpuInstance to_gpu(const Instance& instance, const Eye& eye);

struct Batch {
    /// Null for dots, whose `rows[0]` is a sphere: its offset and radius.
    const Level* level = nullptr;
    Run run;
    std::vector<GpuInstance> instances;
};

/// In triangles, or the like of them.
[[nodiscard]] std::size_t cost_of(const Batch& batch);

/// `seen` points into `all`. A batch is kept small enough to be drawn within a frame.
[[nodiscard]] std::vector<Batch> make_batches(std::span<const Seen> seen, std::span<const Instance> all,
                                              const Eye& eye, const Detail& detail);

/// Draws batches with one fragment shader, behind the vertex stages that each kind of batch needs.
class BatchPainter {
public:
    explicit BatchPainter(std::string_view fragment_file, const std::string& defines = {});

    /// `set_uniforms` is called on each program that is about to draw.
    void draw(std::span<const Batch> batches, std::size_t sections,
              const std::function<void(Program&)>& set_uniforms = {});

private:
    [[nodiscard]] Program& program_for(const Batch& batch, std::size_t sections);
    void feed_instances(const Batch& batch, Rate rate);
    void draw_level(const Batch& batch);

    Program triangles_;
    Program triangles_past_clip_limit_;
    Program lines_;
    Program points_;
    Program dots_;
    VertexArray level_inputs_;
    VertexArray dot_inputs_;
    Buffer instances_;
};

} // namespace raypick::render
