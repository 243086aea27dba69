#include "render/passes/highlight_pass.hpp"

namespace raypick::render {
namespace {

/// The alphas are those of the tint inside the outline.
constexpr draw::Color hover_color{0.92F, 0.96F, 1.0F, 0.06F};
constexpr draw::Color selection_color{1.0F, 0.68F, 0.2F, 0.05F};
/// Selected faces and splats, premultiplied.
const Vec4 shown_tint = 0.5 * Vec4{selection_color.red, selection_color.green, selection_color.blue, 1};
const Vec4 hidden_tint = 0.14 * shown_tint;

Lod upload_faces(const Instance& instance, std::span<const std::uint32_t> faces) {
    const Mesh& mesh = *instance.mesh();
    std::vector<std::uint32_t> triangles;
    for (const std::uint32_t face : faces) {
        const TriangleRange range = face < mesh.face_count() ? mesh.triangles_of(face) : TriangleRange{};
        for (std::uint32_t i = 0; i < range.count; ++i)
            triangles.push_back(range.first + i);
    }
    return upload_at_once(unindexed(instance.geometry->arrays(), triangles));
}

std::function<void(Program&)> painted(const Vec4& shown, const Vec4& hidden, double tolerance) {
    return [=](Program& program) {
        program.set("shown", shown).set("hidden", hidden).set("tolerance", tolerance);
    };
}

} // namespace

void HighlightPass::read_faces(const draw::DrawList& list, std::span<const Instance> all) {
    faces_.clear();
    chosen_splats_.clear();
    if (list.selection.faces == nullptr)
        return;
    for (const draw::SelectedFaces& selected : *list.selection.faces)
        for (const Instance& instance : instances_of(all, {selected.object, selected.part}))
            if (instance.mesh() != nullptr)
                faces_.push_back({{selected.object, selected.part}, upload_faces(instance, selected.faces)});
            else if (instance.splats() != nullptr)
                chosen_splats_.push_back(
                    {&instance, SplatOrder{instance.splats()->slots_of(selected.faces)}});
}

void HighlightPass::draw_faces(std::span<const Instance> all, const RenderView& eye) {
    std::vector<Batch> batches;
    for (const Faces& faces : faces_)
        for (const Instance& instance : instances_of(all, faces.part))
            if (!instance.geometry->lods.empty()) // Its textures come with its first LOD.
                batches.push_back(batch_for(instance, faces.triangles, eye));
    drawer_.draw(batches, painted(shown_tint, hidden_tint, LodSettings{}.tolerance));
}

void HighlightPass::draw_chosen_splats(const RenderView& eye, RenderTarget& target) {
    for (const ChosenSplats& chosen : chosen_splats_) {
        splat_mask_.cover(*chosen.instance, chosen.slots, eye);
        target.begin(eye.size);
        set_state(Blend::premultiplied, DepthUse::ignore);
        splat_mask_.paint(shown_tint, hidden_tint, eye);
    }
}

HighlightPass::Outline HighlightPass::draw(const draw::DrawList& list, std::span<const Instance> all,
                                           const RenderView& eye, Budget budget, RenderTarget& target) {
    std::vector<VisibleInstance> hovered;
    std::vector<VisibleInstance> selected;
    if (list.hovered)
        cull(instances_of(all, *list.hovered), eye, hovered);
    if (list.selection.outlined != nullptr)
        for (const draw::ObjectRef& outlined : *list.selection.outlined)
            cull(instances_of(all, outlined), eye, selected);
    const double margin = 8 * eye.screen_unit;
    const PixelRect rect =
        bounding_rect(rect_around(eye, hovered, margin), rect_around(eye, selected, margin));

    bool drafted = budget.antialiasing == Antialiasing::off;
    const auto paint = [&](std::span<const VisibleInstance> visible, const Vec4& shown, const Vec4& hidden) {
        const LodSettings settings = settings_within(visible, eye, budget);
        drawer_.draw(make_batches(visible, eye, settings), painted(shown, hidden, settings.tolerance));
        drafted = drafted || settings.splat_share < 1;
        for (const VisibleInstance& one : visible) {
            if (one.instance->splats() == nullptr)
                continue;
            splat_mask_.cover(*one.instance, settings.splat_share, eye);
            mask_.resume();
            set_state(Blend::brightest, DepthUse::ignore);
            splat_mask_.paint(shown, hidden, eye);
        }
    };
    if (!rect.empty()) {
        mask_.start(eye.size, rect, budget.antialiasing);
        set_state(Blend::brightest, DepthUse::ignore);
        paint(hovered, {1, 1, 0, 0}, {1, 0, 0, 0});
        paint(selected, {0, 0, 1, 1}, {0, 0, 1, 0});
        mask_.end();
    }

    draw_chosen_splats(eye, target);
    target.begin(eye.size);
    set_scissor(eye.viewport);
    set_state(Blend::premultiplied, DepthUse::ignore);
    draw_faces(all, eye);
    if (rect.empty())
        return Outline::none;
    bind_texture(TextureUnit::mask, mask_.result().color());
    outline_.use().set("hover_color", hover_color).set("selection_color", selection_color).cover(rect);
    return drafted ? Outline::draft : Outline::final;
}

} // namespace raypick::render
