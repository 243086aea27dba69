#include "editor/tools/tool.hpp"

#include "editor/ray_drawing.hpp"

namespace raypick::editor {
namespace {

/// A billboard turns with the camera, and takes the mark of a click along.
Vec3 marked_point(const OpenDocument& document, const View& view, const SceneHit& hit) {
    const Billboard* billboard = billboard_of(document.item(hit.object));
    if (!billboard || !hit.uv)
        return hit.point;
    const BillboardQuad quad = quad_of(view, *billboard, document.scene().object(hit.object).transform);
    return quad.top_left + hit.uv->u * quad.across + hit.uv->v * quad.down;
}

} // namespace

std::vector<Hint> Tool::hints(const EditContext& context) const {
    const auto& click = context.picker.last_click();
    return {click && click->hit ? Hint{"Click again", "what is behind"} : Hint{"Click", "pick"},
            {"Shift drag", "select"},
            {"F", "frame"}};
}

std::vector<Handle> Tool::handles(const EditContext& context) {
    return clear_of_cards(context, segment_handles(context, {.radius = 9, .unit = draw::SizeIn::screen}));
}

void Tool::draw(const EditContext& context, draw::DrawList& list) const {
    draw_segment_cast(context, list);
    draw_click(context, 4, list);
}

void Tool::draw_segment_cast(const EditContext& context, draw::DrawList& list) {
    draw_segment(context, list);
    if (const auto& hit = context.picker.segment().hit)
        draw_labelled(list, {hit->point, 6.75, draw::SizeIn::screen, palette::hit}, "C");
    draw_segment_miss(context, list);
}

void Tool::draw_click(const EditContext& context, double marker_radius, draw::DrawList& list) {
    draw_click_ray(context, list);
    draw_click_miss(context, list);
    if (const auto& click = context.picker.last_click(); click && click->hit) {
        draw_snap(*click->hit, list);
        list.balls.push_back({marked_point(context.document, list.view, *click->hit), marker_radius,
                              draw::SizeIn::screen, palette::hit, 0, draw::Behind::shown});
    }
    if (context.hovered)
        list.hovered = ref_of(context.scene(), *context.hovered, context.settings.level);
}

} // namespace raypick::editor
