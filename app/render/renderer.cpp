#include "render/renderer.hpp"

#include "render/gpu_picker.hpp"
#include "render/helpers.hpp"
#include "render/highlights.hpp"
#include "render/scene_layer.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

namespace raypick::render {
namespace {

using editor::DrawList;
using editor::IdDisplay;

/// A renderer that runs on the CPU draws a few million triangles a second; a modest GPU, a hundred times
/// more.
Effort effort_for(Quality quality) {
    const bool full = quality == Quality::full;
    const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    for (const char* software : {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"})
        if (name.find(software) != std::string_view::npos)
            return full ? Effort{6'000'000} : Effort{200'000, Finish::rough};
    return full ? Effort{60'000'000} : Effort{8'000'000};
}

/// Stores the value, and says whether it differs from the one before.
template <typename Value>
bool renew(std::optional<Value>& kept, const Value& value) {
    return std::exchange(kept, value) != value;
}

std::span<const Plane> sections_of(const DrawList& list) {
    return list.scene.scene != nullptr ? list.scene.scene->sections() : std::span<const Plane>{};
}

} // namespace

class Renderer::Passes {
public:
    void draw(const DrawList& list, const Surface& surface, Quality quality, Canvas* canvas);

    std::vector<editor::InputEvent> take_answers() { return picker_.take_answers(instances_); }
    [[nodiscard]] bool uploading() const { return store_.busy(); }
    [[nodiscard]] bool busy() const {
        return uploading() || picker_.picks_pending() ||
               (display_ == IdDisplay::disagreements && !picker_.compared());
    }
    [[nodiscard]] bool drafted() const { return stage_ != Stage::final || highlights_rough_; }
    [[nodiscard]] bool moved() const { return moved_; }

private:
    enum class Stage { drafted, refining, final };

    /// Each of these brings one kept result up to date, and tells the next whether it changed.
    bool update_view(const DrawList& list, const Eye& eye, bool scene_changed);
    bool update_objects(const DrawList& list, const Eye& eye, Quality quality, bool view_changed);
    bool update_ids(const DrawList& list, const Eye& eye, const Surface& surface, bool view_changed);
    bool update_backdrop(const DrawList& list, const Eye& eye, bool contents_changed);
    void update_highlights(const DrawList& list, const Eye& eye, Quality quality, bool backdrop_changed);

    Buffer frame_;
    GeometryStore store_;
    SceneLayer scene_;
    Ground ground_;
    Highlights highlights_;
    Helpers helpers_;
    GpuPicker picker_;
    Canvas backdrop_{{}};
    Canvas highlighted_{{}};
    Program copy_{{"rect.vert", "copy.frag"}};

    std::vector<Instance> instances_;
    std::vector<Seen> seen_;
    Stage stage_ = Stage::final;
    bool highlights_rough_ = false;
    bool moved_ = false;

    std::optional<std::pair<const Scene*, std::uint64_t>> revision_;
    std::optional<Eye> eye_;
    std::optional<std::pair<std::uint32_t, Cull>> filters_;
    std::optional<IdDisplay> display_;
    std::optional<std::tuple<bool, Vec3, Vec3>> ground_plane_;
    std::optional<Vec3> grid_focus_;
    std::optional<std::uint64_t> selection_;
    std::optional<editor::Target> hovered_;
};

bool Renderer::Passes::update_view(const DrawList& list, const Eye& eye, bool scene_changed) {
    const editor::Grid grid = list.grid.value_or(editor::Grid{});
    const bool gained_shapes = store_.advance();
    const bool world_changed =
        renew(ground_plane_, {list.grid.has_value(), grid.point, grid.up}) || scene_changed || gained_shapes;
    if (!renew(eye_, eye) && !world_changed)
        return false;
    if (world_changed && list.grid)
        ground_.cast_shadow(grid, instances_, sections_of(list));
    seen_.clear();
    cull(instances_, eye, seen_);
    set_frame(frame_, eye, depth_span(seen_, eye), sections_of(list));
    return true;
}

bool Renderer::Passes::update_objects(const DrawList& list, const Eye& eye, Quality quality,
                                      bool view_changed) {
    const std::size_t sections = sections_of(list).size();
    const Effort draft = effort_for(Quality::draft);
    moved_ = view_changed;
    if (view_changed) {
        const Detail detail = detail_within(seen_, eye, draft);
        scene_.start(seen_, instances_, eye, detail);
        scene_.advance(std::numeric_limits<std::size_t>::max(), sections);
        stage_ = seen_.empty() || detail == Detail{} ? Stage::final : Stage::drafted;
    }
    if (stage_ == Stage::final || quality == Quality::draft)
        return view_changed;

    // The full picture takes about a draft's time each frame, so the user can interrupt it.
    if (std::exchange(stage_, Stage::refining) == Stage::drafted)
        scene_.start(seen_, instances_, eye, detail_within(seen_, eye, effort_for(Quality::full)));
    if (scene_.advance(draft.triangles / 2, sections))
        stage_ = Stage::final;
    return view_changed || stage_ == Stage::final;
}

bool Renderer::Passes::update_ids(const DrawList& list, const Eye& eye, const Surface& surface,
                                  bool view_changed) {
    const bool filters_changed = renew(filters_, {list.layers.bits, list.cull});
    if (view_changed || filters_changed)
        picker_.forget_view();
    if (list.id_display != IdDisplay::off)
        picker_.draw_all(list, instances_, eye);
    // An answer from before a mesh has arrived would be wrong.
    if (store_.busy())
        return filters_changed;
    picker_.request(list, instances_, eye, surface);
    return (list.id_display == IdDisplay::disagreements &&
            picker_.advance_comparison(list, instances_, eye, surface)) ||
           filters_changed;
}

bool Renderer::Passes::update_backdrop(const DrawList& list, const Eye& eye, bool contents_changed) {
    const bool grid_changed = renew(grid_focus_, list.grid.value_or(editor::Grid{}).focus);
    if (!renew(display_, list.id_display) && !grid_changed && !contents_changed)
        return false;
    backdrop_.begin(eye.size);
    if (eye.viewport != whole(eye.size)) {
        glClearColor(0.04F, 0.045F, 0.055F, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    if (list.id_display == IdDisplay::off)
        scene_.compose(eye, list.grid, ground_);
    else
        picker_.show(list.id_display, eye);
    return true;
}

void Renderer::Passes::update_highlights(const DrawList& list, const Eye& eye, Quality quality,
                                         bool backdrop_changed) {
    const bool selection_changed = renew(selection_, list.selection.revision);
    if (selection_changed)
        highlights_.read_faces(list);
    const bool changed = std::exchange(hovered_, list.hovered) != list.hovered || selection_changed;
    const bool polish = quality == Quality::full && stage_ == Stage::final;
    moved_ = moved_ || changed;
    if (!changed && !backdrop_changed && !(polish && highlights_rough_))
        return;

    Effort effort = effort_for(Quality::draft);
    if (polish)
        effort.finish = Finish::smooth;
    highlighted_.begin(eye.size);
    backdrop_.copy_into(highlighted_, whole(eye.size));
    highlights_rough_ =
        highlights_.draw(list, instances_, eye, effort, highlighted_) && effort.finish == Finish::rough;
}

void Renderer::Passes::draw(const DrawList& list, const Surface& surface, Quality quality, Canvas* canvas) {
    const Eye eye = make_eye(list.view, surface);
    const bool scene_changed = renew(revision_, {list.scene.scene, list.scene.revision});
    if (scene_changed) {
        instances_ = gather_instances(list.scene, store_);
        picker_.forget_scene();
        selection_.reset();
    }
    const bool view_changed = update_view(list, eye, scene_changed);
    const bool objects_changed = update_objects(list, eye, quality, view_changed);
    const bool ids_changed = update_ids(list, eye, surface, view_changed);
    bind_texture(Unit::scene_depth, scene_.depth());
    const bool backdrop_changed = update_backdrop(list, eye, objects_changed || ids_changed);

    update_highlights(list, eye, quality, backdrop_changed);

    if (canvas != nullptr) {
        canvas->begin(eye.size);
    } else {
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glViewport(0, 0, eye.size.width, eye.size.height);
        glDisable(GL_SCISSOR_TEST);
    }
    // Drawn rather than copied, which fails where a driver's settings force multisampling on the window.
    set_blend(Blend::off);
    set_depth(DepthUse::ignore);
    bind_texture(Unit::picture, highlighted_.color());
    copy_.use().cover(whole(eye.size));
    set_scissor(eye.viewport);
    helpers_.draw(list, eye);
    glDisable(GL_SCISSOR_TEST);
}

Renderer::Renderer() : passes_{std::make_unique<Passes>()} {}
Renderer::~Renderer() = default;

void Renderer::draw(const DrawList& list, const Surface& surface, Quality quality, Canvas* canvas) {
    passes_->draw(list, surface, quality, canvas);
}

std::vector<editor::InputEvent> Renderer::take_answers() {
    return passes_->take_answers();
}

bool Renderer::uploading() const {
    return passes_->uploading();
}

bool Renderer::busy() const {
    return passes_->busy();
}

bool Renderer::moved() const {
    return passes_->moved();
}

bool Renderer::drafted() const {
    return passes_->drafted();
}

} // namespace raypick::render
