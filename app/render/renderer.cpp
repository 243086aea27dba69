#include "render/renderer.hpp"

#include "render/passes/ground_pass.hpp"
#include "render/passes/helper_pass.hpp"
#include "render/passes/highlight_pass.hpp"
#include "render/passes/id_pass.hpp"
#include "render/passes/lit_pass.hpp"

#include <algorithm>
#include <limits>

namespace raypick::render {
namespace {

using draw::DrawList;
using draw::IdDisplay;

bool is_software_renderer() {
#ifdef __EMSCRIPTEN__
    // This is UNMASKED_RENDERER_WEBGL, whose extension the worker's script enables.
    constexpr GLenum renderer = 0x9246;
#else
    constexpr GLenum renderer = GL_RENDERER;
#endif
    const auto* text = reinterpret_cast<const char*>(glGetString(renderer));
    const std::string_view name = text != nullptr ? text : "";
    const std::array known{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
    return std::ranges::any_of(
        known, [&](const char* software) { return name.find(software) != std::string_view::npos; });
}

/// A renderer that runs on the CPU draws a few million triangles a second; a modest GPU, a hundred times
/// more.
Budget budget_for(Quality quality) {
    const bool full = quality == Quality::full;
    if (is_software_renderer())
        return full ? Budget{6'000'000} : Budget{200'000, Antialiasing::off, 30'000};
    return full ? Budget{60'000'000} : Budget{8'000'000, Antialiasing::msaa, 1'500'000};
}

/// Stores the value, and says whether it differs from the one before.
template <typename Value>
bool renew(Value& kept, const Value& value) {
    return std::exchange(kept, value) != value;
}

std::span<const Plane> sections_of(const DrawList& list) {
    return list.scene.scene != nullptr ? list.scene.scene->sections() : std::span<const Plane>{};
}

} // namespace

/// All that is kept for one view.
class Renderer::Passes {
public:
    void draw(const DrawList& list, const Surface& surface, Quality quality, RenderTarget* target,
              std::span<const DrawnInset> insets);
    DrawnInset draw_as_inset(const DrawList& list, const Surface& surface, Quality quality) {
        draw(list, surface, quality, &as_inset_, {});
        return {&as_inset_.color(), eye_.viewport};
    }

    std::vector<draw::GpuAnswer> take_answers() { return ids_.take_answers(); }
    [[nodiscard]] bool uploading() const { return cache_.busy(); }
    [[nodiscard]] bool busy() const { return uploading() || ids_.busy(); }
    [[nodiscard]] bool drafted() const { return refinement_ != Refinement::final || highlights_aliased_; }
    [[nodiscard]] bool moved() const { return moved_; }

private:
    enum class Refinement { drafted, refining, final };

    struct SceneKey {
        const Scene* scene = nullptr;
        std::uint64_t revision = 0;
        bool wireframe = false;

        bool operator==(const SceneKey&) const = default;
    };

    struct GroundKey {
        bool shown = false;
        Vec3 point{0};
        Vec3 up{0};

        bool operator==(const GroundKey&) const = default;
    };

    [[nodiscard]] LodSettings settings_for(Quality quality) const;

    /// Each of these brings one kept result up to date, and tells the next whether it changed.
    bool update_view(const DrawList& list, const RenderView& eye);
    bool update_objects(Quality quality, bool view_changed);
    bool update_ids(const DrawList& list, bool view_changed);
    bool update_backdrop(const DrawList& list, bool contents_changed);
    void update_highlights(const DrawList& list, Quality quality, bool backdrop_changed);

    Buffer frame_;
    MeshCache cache_;
    SplatSorter sorter_;
    LitPass scene_{sorter_};
    GroundPass ground_;
    HighlightPass highlights_;
    HelperPass helpers_;
    IdPass ids_{sorter_};
    RenderTarget backdrop_{{}};
    RenderTarget highlighted_{{}};
    RenderTarget as_inset_{{.depth = true}};
    Program copy_{{"rect.vert", "copy.frag"}};

    std::vector<Instance> instances_;
    std::vector<VisibleInstance> visible_;
    Refinement refinement_ = Refinement::final;
    bool highlights_aliased_ = false;
    bool moved_ = false;

    /// What the kept results were made from. No view equals a default one, so the first frame draws all.
    RenderView eye_;
    SceneKey scene_key_;
    GroundKey ground_key_;
    Vec3 grid_focus_{0};
    std::optional<std::uint64_t> selection_;
    std::optional<draw::ObjectRef> hovered_;
};

bool Renderer::Passes::update_view(const DrawList& list, const RenderView& eye) {
    const bool scene_changed =
        renew(scene_key_, {list.scene.scene, list.scene.revision, list.scene.wireframe});
    if (scene_changed) {
        instances_ = gather_instances(list.scene, cache_);
        ids_.set_instances(instances_);
        sorter_.keep_only(instances_);
        selection_.reset();
    }
    const draw::Grid grid = list.grid.value_or(draw::Grid{});
    const bool gained_shapes = cache_.advance();
    if (gained_shapes) {
        measure_splats(instances_);
        selection_.reset();
    }
    const bool world_changed =
        renew(ground_key_, {list.grid.has_value(), grid.point, grid.up}) || scene_changed || gained_shapes;
    if (!renew(eye_, eye) && !world_changed)
        return false;
    if (world_changed && list.grid)
        ground_.cast_shadow(grid, instances_, sections_of(list));
    visible_.clear();
    cull(instances_, eye, visible_);
    set_frame(frame_, eye, depth_bounds(visible_, eye), sections_of(list));
    return true;
}

LodSettings Renderer::Passes::settings_for(Quality quality) const {
    const Budget budget = budget_for(quality);
    LodSettings settings = settings_within(visible_, eye_, budget);
    // A coarser shape has other triangles, so a draft that cannot afford the true ones has no wireframe.
    settings.exact_meshes =
        scene_key_.wireframe &&
        (quality == Quality::full || cost_of_exact_meshes(visible_, eye_, settings) <= budget.triangles);
    return settings;
}

bool Renderer::Passes::update_objects(Quality quality, bool view_changed) {
    moved_ = view_changed;
    if (view_changed) {
        const LodSettings settings = settings_for(Quality::draft);
        scene_.start(visible_, eye_, settings);
        scene_.advance(std::numeric_limits<std::size_t>::max());
        const LodSettings finest{.exact_meshes = scene_key_.wireframe};
        refinement_ = visible_.empty() || settings == finest ? Refinement::final : Refinement::drafted;
    }
    if (refinement_ == Refinement::final || quality == Quality::draft)
        return view_changed;

    // The full picture takes about a draft's time each frame, so the user can interrupt it.
    if (std::exchange(refinement_, Refinement::refining) == Refinement::drafted)
        scene_.start(visible_, eye_, settings_for(Quality::full));
    if (scene_.advance(budget_for(Quality::draft).triangles / 2))
        refinement_ = Refinement::final;
    return view_changed || refinement_ == Refinement::final;
}

bool Renderer::Passes::update_ids(const DrawList& list, bool view_changed) {
    const bool changed = ids_.update(list, eye_, view_changed);
    // An answer from before a mesh has arrived would be wrong.
    if (cache_.busy())
        return changed;
    ids_.request(list, eye_);
    return ids_.advance_comparison(list, eye_) || changed;
}

bool Renderer::Passes::update_backdrop(const DrawList& list, bool contents_changed) {
    if (!renew(grid_focus_, list.grid.value_or(draw::Grid{}).focus) && !contents_changed)
        return false;
    backdrop_.begin(eye_.size);
    if (eye_.viewport != whole(eye_.size)) {
        glClearColor(0.04F, 0.045F, 0.055F, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    if (list.id_display == IdDisplay::off)
        ground_.draw(scene_.picture().color(), list.grid, eye_);
    else
        ids_.show(eye_);
    return true;
}

void Renderer::Passes::update_highlights(const DrawList& list, Quality quality, bool backdrop_changed) {
    if (!selection_)
        highlights_.forget_instances();
    const bool selection_changed = renew(selection_, {list.selection.revision});
    if (selection_changed)
        highlights_.read_faces(list, instances_);
    const bool changed = renew(hovered_, list.hovered) || selection_changed;
    const bool polish = quality == Quality::full && refinement_ == Refinement::final;
    moved_ = moved_ || changed;
    if (!changed && !backdrop_changed && !(polish && highlights_aliased_))
        return;

    Budget budget = budget_for(Quality::draft);
    if (polish)
        budget = {budget.triangles, Antialiasing::msaa, 10 * budget.splats};
    highlighted_.begin(eye_.size);
    backdrop_.copy_into(highlighted_, whole(eye_.size));
    const HighlightPass::Outline outline = highlights_.draw(list, instances_, eye_, budget, highlighted_);
    highlights_aliased_ = outline == HighlightPass::Outline::draft && !polish;
}

void Renderer::Passes::draw(const DrawList& list, const Surface& surface, Quality quality,
                            RenderTarget* target, std::span<const DrawnInset> insets) {
    glBindBufferBase(GL_UNIFORM_BUFFER, frame_binding, frame_.get());
    const bool view_changed = update_view(list, make_render_view(list.view, surface));
    const bool objects_changed = update_objects(quality, view_changed);
    const bool ids_changed = update_ids(list, view_changed);
    bind_texture(TextureUnit::scene_depth, scene_.picture().depth());
    const bool backdrop_changed = update_backdrop(list, objects_changed || ids_changed);
    update_highlights(list, quality, backdrop_changed);

    if (target != nullptr) {
        target->begin(eye_.size);
    } else {
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glViewport(0, 0, eye_.size.width, eye_.size.height);
        glDisable(GL_SCISSOR_TEST);
    }
    // Drawn rather than copied, which fails where a driver's settings force multisampling on the window.
    set_state(Blend::off, DepthUse::ignore);
    bind_texture(TextureUnit::picture, highlighted_.color());
    copy_.use().cover(target == &as_inset_ ? eye_.viewport : whole(eye_.size));
    set_scissor(eye_.viewport);
    helpers_.draw(list, eye_, insets);
    glDisable(GL_SCISSOR_TEST);

    set_state(Blend::off, DepthUse::ignore);
    for (const DrawnInset& inset : insets) {
        bind_texture(TextureUnit::picture, *inset.picture);
        copy_.use().cover(inset.viewport);
    }
}

Renderer::Renderer() {
    views_.push_back(std::make_unique<Passes>());
}

Renderer::~Renderer() = default;

void Renderer::draw(const DrawList& list, const Surface& surface, Quality quality, RenderTarget* target) {
    views_.resize(1 + list.insets.size());
    std::vector<DrawnInset> insets;
    for (const DrawList& inset : list.insets) {
        std::unique_ptr<Passes>& view = views_[1 + insets.size()];
        if (!view)
            view = std::make_unique<Passes>();
        insets.push_back(view->draw_as_inset(inset, surface, quality));
        view->take_answers(); // Only the main view's are passed on.
    }
    views_.front()->draw(list, surface, quality, target, insets);
}

std::vector<draw::GpuAnswer> Renderer::take_answers() {
    return views_.front()->take_answers();
}

bool Renderer::uploading() const {
    return std::ranges::any_of(views_, &Passes::uploading);
}

bool Renderer::busy() const {
    return std::ranges::any_of(views_, &Passes::busy);
}

bool Renderer::moved() const {
    return std::ranges::any_of(views_, &Passes::moved);
}

bool Renderer::drafted() const {
    return std::ranges::any_of(views_, &Passes::drafted);
}

} // namespace raypick::render
