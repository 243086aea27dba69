#include "render/passes/lit_pass.hpp"

#include <algorithm>
#include <iterator>

namespace raypick::render {
namespace {

/// A pose moves a mesh's creases, and the edges of a speck would only blot it out.
void add_volume_edges(std::span<const VisibleInstance> visible, const RenderView& eye,
                      const LodSettings& settings, std::vector<Batch>& batches) {
    for (const VisibleInstance& one : visible) {
        const Instance& instance = *one.instance;
        if (instance.role != Role::volume || instance.posed ||
            instance.bounds.radius * one.magnification < settings.dot_radius)
            continue;
        if (const Lod* edges = edges_of(*instance.geometry))
            batches.push_back(batch_for(instance, *edges, eye));
    }
}

bool is_tinted_glass(const VisibleInstance& one) {
    return one.instance->color[3] < 255 || one.instance->role == Role::volume;
}

} // namespace

void LitPass::start(std::span<const VisibleInstance> visible, const RenderView& eye,
                    const LodSettings& settings) {
    std::vector<VisibleInstance> solid;
    std::vector<VisibleInstance> translucent;
    std::vector<const Instance*> splats;
    for (const VisibleInstance& one : visible) {
        if (one.instance->splats() != nullptr) {
            splats.push_back(one.instance);
            continue;
        }
        const bool tinted_glass = is_tinted_glass(one);
        if (!tinted_glass)
            solid.push_back(one);
        // A blended material is in both lists. The second time, the depth test keeps out what the first drew.
        if (tinted_glass || one.instance->geometry->has_material(io::AlphaMode::blend))
            translucent.push_back(one);
    }
    // From far to near, and overlays last.
    std::ranges::sort(translucent, std::greater{}, [&](const VisibleInstance& one) {
        return std::pair{one.instance->role != Role::overlay, depth_of(eye, one.instance->bounds.center)};
    });

    work_ = {.batches = make_batches(solid, eye, settings),
             .eye = eye,
             .linear_depth = depth_bounds(visible, eye).linear,
             .splats = std::move(splats),
             .splat_share = settings.splat_share};
    if (!work_.splats.empty()) {
        std::vector<VisibleInstance> glass;
        std::ranges::copy_if(translucent, std::back_inserter(glass), is_tinted_glass);
        std::erase_if(translucent, is_tinted_glass);
        work_.after_splats = make_batches(glass, eye, settings);
        add_volume_edges(glass, eye, settings, work_.after_splats);
    }
    work_.solid = work_.batches.size();
    for (Batch& batch : make_batches(translucent, eye, settings))
        work_.batches.push_back(std::move(batch));
    add_volume_edges(translucent, eye, settings, work_.batches);
    objects_.start(eye.size, rect_around(eye, visible, 4 * eye.screen_unit), settings.antialiasing);
}

bool LitPass::advance(std::size_t triangles) {
    const std::span<const Batch> batches = work_.batches;
    const std::size_t first = work_.drawn;
    for (std::size_t cost = 0; work_.drawn < batches.size() && cost < triangles; ++work_.drawn)
        cost += cost_of(batches[work_.drawn]);
    const std::size_t solid_end = std::clamp(work_.solid, first, work_.drawn);

    BatchDrawer& drawer = work_.linear_depth ? linear_drawer_ : drawer_;
    const auto from_alpha = [](double least) {
        return [=](Program& program) { program.set("least_blended_alpha", least); };
    };
    objects_.resume();
    set_state(Blend::off, DepthUse::test_and_write);
    drawer.draw(batches.subspan(first, solid_end - first), from_alpha(0.98));
    set_state(Blend::premultiplied, DepthUse::test);
    drawer.draw(batches.subspan(solid_end, work_.drawn - solid_end), from_alpha(0));
    if (work_.drawn < batches.size())
        return false;

    if (!std::exchange(work_.resolved, true)) {
        objects_.end();
        if (objects_.antialiasing() == Antialiasing::msaa)
            apply_ssao(work_.eye.size, objects_.rect());
        splats_.start(work_.splats, work_.splat_share, work_.eye);
    }
    if (!work_.splats.empty()) {
        objects_.result().begin(work_.eye.size);
        set_scissor(objects_.rect());
        constexpr std::size_t triangles_per_splat = 4;
        if (!splats_.advance(triangles / triangles_per_splat, work_.eye))
            return false;
        set_state(Blend::premultiplied, DepthUse::test);
        drawer.draw(work_.after_splats, from_alpha(0));
    }
    work_ = Work{};
    return true;
}

void LitPass::apply_ssao(PixelSize size, const PixelRect& rect) {
    occlusion_.begin(size);
    clear_target();
    set_state(Blend::off, DepthUse::ignore);
    bind_texture(TextureUnit::scene_depth, picture().depth());
    ssao_.use().cover(rect);

    objects_.result().begin(size);
    set_state(Blend::multiplied, DepthUse::ignore);
    bind_texture(TextureUnit::mask, occlusion_.color());
    ssao_blur_.use().cover(rect);
}

} // namespace raypick::render
