/// Instanced drawing of batches, with the variant of instance.vert that each needs.
#pragma once

#include "render/gl/program.hpp"
#include "render/scene/batches.hpp"

#include <functional>
#include <map>

namespace raypick::render {

/// Every pass has one, with its own fragment shader. So all of them agree on poses, cut-outs and clipping.
class BatchDrawer {
public:
    explicit BatchDrawer(std::string_view fragment_file, const std::string& defines = {})
        : fragment_file_{fragment_file}, defines_{"#define INSTANCE\n" + defines} {}

    /// `set_uniforms` is called on each program that is about to draw.
    void draw(std::span<const Batch> batches, const std::function<void(Program&)>& set_uniforms = {});

private:
    [[nodiscard]] Program& program_for(const Batch& batch);
    void set_instances(const Batch& batch, Rate rate);
    void draw_lod(Program& program, const Batch& batch);

    std::string_view fragment_file_;
    std::string defines_;
    /// By the macros that each defines.
    std::map<std::string, Program> programs_;
    VertexArray inputs_;
    Buffer instances_;
    Texture pose_;
};

} // namespace raypick::render
