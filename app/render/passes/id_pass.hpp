/// GPU picking: each pixel of an integer ID buffer names the part and the triangle that it shows.
#pragma once

#include "render/gl/readback.hpp"
#include "render/passes/id_comparison.hpp"
#include "render/scene/batch_drawer.hpp"
#include "render/splats/splat_median.hpp"

#include <deque>

namespace raypick::render {

class IdPass {
public:
    explicit IdPass(SplatSorter& sorter) : splats_{sorter} {}

    /// The instances must stay until the next call. Picks on their way are dropped, since their numbers now
    /// mean other things.
    void set_instances(std::span<const Instance> instances);

    /// Draws the whole ID buffer if the list shows it and it is out of date. Says whether the list's filters
    /// or display changed.
    bool update(const draw::DrawList& list, const RenderView& eye, bool view_changed);

    /// Starts the list's pick, unless it was started before.
    void request(const draw::DrawList& list, const RenderView& eye);

    /// Does a frame's share of comparing the buffer with ray picking, if the list shows that. Returns whether
    /// this finished it.
    bool advance_comparison(const draw::DrawList& list, const RenderView& eye);

    /// Fills the current target's viewport with the colors of the buffer.
    void show(const RenderView& eye);

    /// The answers that have come in. It never waits.
    [[nodiscard]] std::vector<draw::GpuAnswer> take_answers();
    [[nodiscard]] bool busy() const { return !picks_.empty() || comparing(); }

private:
    struct PendingPick {
        draw::GpuPickRequest request;
        /// None outside the viewport.
        std::optional<Readback> readback;
    };

    struct Comparison {
        std::optional<Readback> readback{};
        std::vector<Answer> by_ray{};
        bool done = false;
    };

    [[nodiscard]] bool comparing() const {
        return display_ == draw::IdDisplay::disagreements && !comparison_.done;
    }
    void draw(const RenderView& eye, const PixelRect& rect);
    /// The planes and the visible instances that have this role, within the eye's viewport.
    void draw_role(Role role, std::span<const VisibleInstance> visible, const RenderView& eye);
    [[nodiscard]] bool admits(const Instance& instance) const {
        return (instance.pickable_on & layers_.bits) != 0;
    }

    RenderTarget ids_{{.color = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, GL_NEAREST}, .depth = true}};
    Texture marks_;
    BatchDrawer drawer_{"id.frag"};
    SplatMedian splats_;
    Program plane_{{"rect.vert", "id.frag"}, "#define PLANE"};
    Program view_{{"rect.vert", "id_view.frag"}};

    std::span<const Instance> instances_;
    Layers layers_;
    Cull cull_ = Cull::none;
    draw::IdDisplay display_ = draw::IdDisplay::off;
    bool all_drawn_ = false;
    std::optional<std::uint64_t> last_request_;
    std::deque<PendingPick> picks_;
    Comparison comparison_;
    std::optional<draw::GpuCompared> untaken_count_;
};

} // namespace raypick::render
