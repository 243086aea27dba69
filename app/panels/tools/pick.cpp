#include "editor/tools/pick.hpp"

#include "panels/shared_fields.hpp"
#include "report/text.hpp"

#include <raypick/text.hpp>

namespace raypick::panels {
namespace {

std::string element_words(const SceneHit& hit) {
    if (hit.splat)
        return "its center";
    if (hit.element == Element::vertex)
        return hit.vertex ? "vertex " + std::to_string(*hit.vertex) : "a corner";
    return hit.segment ? "segment " + std::to_string(*hit.segment) : "an edge";
}

void hit_rows(const EditContext& context, const editor::ClickResult& click) {
    const Scene& scene = context.scene();
    const SceneHit& hit = *click.hit;
    const Object& object = scene.object(hit.object);
    std::string how = click.method == editor::Method::ray ? "Picked in " + duration(click.seconds)
                                                          : std::string{"Picked by the GPU; a ray "} +
                                                                (click.ray_agrees ? "agrees" : "disagrees");
    if (click.stack > 1)
        how += ", " + std::to_string(click.rank + 1) + " of " + std::to_string(click.stack) + " here";
    verdict(Verdict::hit, report::printable(object.name), how);
    opacity_plot(context);
    if (object.role != Role::solid) {
        row("Role", role_name(object.role));
        note(in_device_words(editor::role_hint(object.role), context.window.device));
    }
    if (object.parts.size() > 1)
        row("Part", std::to_string(hit.part) + "  " + report::printable(object.parts[hit.part].name));
    if (hit.triangle)
        row("Face", std::to_string(hit.triangle->face) + ", triangle " + std::to_string(hit.triangle->index));
    if (const auto& curve = context.picker.opacity(); hit.splat && curve && curve->hit)
        row("Splat", std::to_string(*hit.splat) + ", with alpha " + short_number(curve->hit->alpha, 10));
    else if (hit.splat)
        row("Splat", std::to_string(*hit.splat));
    if (const Mesh* mesh = editor::mesh_of(scene, hit.object, hit.part); mesh && mesh->rig() && hit.joint)
        row("Joint", report::joint_name(scene, hit).value_or(std::to_string(*hit.joint)));
    if (hit.uv)
        row("UV", {hit.uv->u, hit.uv->v});
    if (hit.element != Element::face)
        row("Snapped to", element_words(hit));
    row("Point", hit.point, context.view());
    tooltip(in_brackets(hit.point));
    if (hit.normal != Vec3{0, 0, 0})
        row("Normal", hit.normal);
    row("Distance", editor::short_number(hit.distance) + (hit.front ? "" : ", from behind"));
}

} // namespace

void panel(editor::PickTool& /*tool*/, const EditContext& context) {
    const editor::OpenDocument& document = context.document;
    const bool touch = context.window.device == editor::Device::touchscreen;
    if (const auto& click = context.picker.last_click(); click && click->hit)
        hit_rows(context, *click);
    else if (click)
        click_verdict(context);
    else if (!document.selection().empty())
        verdict(Verdict::hit, selection_words(document),
                touch || document.selection().refs().empty()
                    ? "Selected."
                    : "Selected. Press W to move, E to rotate, R to scale.");
    else if (document.source == editor::splat_sample)
        verdict(Verdict::waiting, touch ? "Tap the china, then the steam" : "Click the china, then the steam",
                "A ray hits splats where they add up to half opaque.");
    else
        verdict(Verdict::waiting, touch ? "Tap anything" : "Click anything",
                touch ? "Or open a model of your own." : "Or drop a model on the window.");
    chosen_rows(context);
}

} // namespace raypick::panels
