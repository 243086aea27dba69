#include "panels/shared_fields.hpp"

#include "editor/document/animation.hpp"
#include "editor/document/camera.hpp"
#include "editor/document/commands.hpp"
#include "report/text.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

namespace raypick::panels {
namespace {

std::string miss_sentence(const editor::OpenDocument& document, const Explanation& miss) {
    const std::string words = report::printable(document.scene().object(miss.object).name + ": " + miss.text);
    return document.is_lesson || miss.reason == Reason::transparent ? words : "Closest call, " + words;
}

std::string unexplained(const EditContext& context) {
    return context.picker.can_explain() ? "Nothing is there."
                                        : "The closest call shows once the tree is built.";
}

void orthographic_toggle(const EditContext& context) {
    bool orthographic = context.view().is_orthographic();
    if (toggle("Orthographic camera", orthographic))
        context.attempt([&] { set_orthographic(context.document, context.window.viewport, orthographic); });
}

void camera_fields(const EditContext& context) {
    editor::OpenDocument& document = context.document;
    LookAt camera = look_at(document, context.window.viewport);
    const double distance = glm::distance(camera.eye, camera.target);
    if (const auto side = buttons({"Front", "Top", "Side"}))
        context.attempt(
            [&] { look_from(document, context.window.viewport, static_cast<editor::Side>(*side)); });
    if (bool z_up = editor::is_z_up(camera); !document.is_lesson && toggle("Z is up", z_up))
        context.attempt([&] { set_z_up(document, context.window.viewport, z_up); });
    if (!document.is_lesson)
        upside_down_toggle(context);
    bool changed = field("Eye", camera.eye, distance / 400);
    changed |= field("Target", camera.target, distance / 400);
    if (auto* lens = std::get_if<Perspective>(&camera.lens))
        changed |= field("View angle", lens->fov_y_degrees, 0.2);
    else
        changed |= field("Height", std::get<Orthographic>(camera.lens).height, distance / 400);
    bool depth_typed = field("Near", camera.depth.near_plane, distance / 1000);
    depth_typed |= field("Far", camera.depth.far_plane, distance / 100);
    if (depth_typed)
        document.least_depth.reset();
    if (bool fits = document.least_depth.has_value(); toggle("Widen near and far to the scene", fits)) {
        document.least_depth = fits ? std::optional{camera.depth} : std::nullopt;
        changed = true;
    }
    if (changed || depth_typed)
        context.attempt([&] { move_camera(document, camera); });
    orthographic_toggle(context);
    if (button(context.window.device == editor::Device::touchscreen ? "Frame" : "Frame (F)", 0, 2))
        context.attempt([&] { frame_camera(document, context.window.viewport); });
    if (button("First view", 1, 2))
        reset_camera(document, context.window.viewport);
}

} // namespace

void upside_down_toggle(const EditContext& context, float width) {
    if (bool over = editor::is_upside_down(look_at(context.document, context.window.viewport));
        toggle("Turn over", over, width))
        context.attempt([&] { turn_over(context.document, context.window.viewport); });
    tooltip("For a scan that is upside down. This changes only the view, not the coordinates.");
}

double drag_speed(const EditContext& context) {
    return context.document.extent / 500;
}

std::string duration(double seconds) {
#ifdef __EMSCRIPTEN__
    // A browser rounds its clock, to as much as a millisecond.
    return seconds < 4e-3 ? "under 5 ms" : fmt::format("{:.0f} ms", seconds * 1e3);
#else
    if (seconds < 1e-6)
        return fmt::format("{:.0f} ns", seconds * 1e9);
    return seconds < 1e-3 ? fmt::format("{:.1f} µs", seconds * 1e6) : fmt::format("{:.1f} ms", seconds * 1e3);
#endif
}

std::string selection_words(const editor::OpenDocument& document) {
    const editor::Selection& selection = document.selection();
    const auto& refs = selection.refs();
    if (refs.size() == 1 && selection.faces().empty())
        return editor::name_of(document.scene(), refs.front());
    std::size_t parts = 0;
    for (const draw::ObjectRef& ref : refs)
        parts += ref.part ? 1 : 0;
    std::size_t splats = 0;
    for (const draw::SelectedFaces& some : selection.faces())
        splats += editor::splats_of(document.scene(), some.object, some.part) ? some.faces.size() : 0;
    std::string words;
    for (const auto& [amount, noun] :
         {std::pair{refs.size() - parts, "object"}, std::pair{parts, "part"},
          std::pair{selection.face_count() - splats, "face"}, std::pair{splats, "splat"}})
        if (amount > 0)
            words += (words.empty() ? "" : ", ") + report::count(amount, noun);
    return words;
}

std::optional<TrsMember> position_field(io::Placement& placement, double speed, const char* label,
                                        draw::Color color) {
    Vec3 position{io::to_transform(placement).matrix[3]};
    if (!field(label, position, speed, color))
        return std::nullopt;
    if (auto* trs = std::get_if<io::Trs>(&placement)) {
        trs->translation = position;
    } else {
        Vec4& column = std::get<Transform>(placement).matrix[3];
        column = Vec4{position, column.w};
    }
    return TrsMember::translation;
}

std::optional<TrsMember> placement_fields(io::Placement& placement, double speed, const char* position_label,
                                          draw::Color color) {
    std::optional<TrsMember> changed = position_field(placement, speed, position_label, color);
    auto* trs = std::get_if<io::Trs>(&placement);
    if (!trs)
        return changed;
    if (Vec3 angles = editor::to_angles(trs->rotation); field("Rotation", angles, 0.5)) {
        trs->rotation = editor::from_angles(angles);
        changed = TrsMember::rotation;
    }
    if (field("Scale", trs->scale, 0.01))
        changed = TrsMember::scale;
    return changed;
}

void segment_fields(const EditContext& context) {
    Segment segment = *context.document.segment();
    const bool moved = field("A", segment.origin, drag_speed(context), draw::palette::origin);
    if (field("B", segment.end, drag_speed(context), draw::palette::end) || moved)
        move_segment(context, segment);
}

void segment_verdict(const EditContext& context) {
    const editor::OpenDocument& document = context.document;
    const auto& miss = context.picker.segment().closest;

    if (const auto& hit = context.picker.segment().hit) {
        verdict(Verdict::hit, "Intersected",
                fmt::format("AB meets {}{} at distance {}", document.is_lesson ? "the " : "",
                            report::name_of(document.scene(), hit->object, hit->part),
                            editor::short_number(hit->distance)));
    } else if (miss && document.is_lesson) {
        verdict(Verdict::miss, "Not intersected", "AB: " + editor::in_brief(*miss));
    } else {
        verdict(Verdict::miss, "Not intersected",
                miss ? miss_sentence(document, *miss) : unexplained(context));
    }
}

void miss_verdict(const EditContext& context) {
    const editor::OpenDocument& document = context.document;
    const editor::ClickResult& click = *context.picker.last_click();
    verdict(Verdict::miss, in_device_words("The click missed", context.window.device),
            click.closest ? miss_sentence(document, *click.closest) : unexplained(context));
}

void chosen_rows(const EditContext& context) {
    editor::OpenDocument& document = context.document;
    const editor::Selection& selection = document.selection();
    if (!document.chosen || selection.refs().size() + selection.faces().size() != 1 ||
        (selection.faces().empty() && !selection.contains(*document.chosen)))
        return;
    const editor::Summary summary = document.summarizer.of(
        document, *document.chosen, is_playing(document) ? editor::Posing::playing : editor::Posing::still);
    rule();
    // A part that was chosen in the list is not the one that the rows above are about.
    if (const auto& click = context.picker.last_click();
        click && (!click->hit ||
                  editor::ref_of(context.scene(), *click->hit, context.settings.level) != *document.chosen))
        text(editor::name_of(context.scene(), *document.chosen), Face::strong);
    if (summary.size) {
        row("Size", *summary.size);
        tooltip("Along its own axes.");
    }
    if (const Billboard* billboard = billboard_of(document.item(document.chosen->object)))
        row("Size", fmt::format("{} × {} {} units", short_number(billboard->size.width),
                                short_number(billboard->size.height),
                                billboard->units == BillboardUnits::window ? "window" : "world"));
    row("Made of", summary.contents);
    row("Material", summary.material);
    if (!summary.sides.empty())
        row("Sides",
            summary.sides + (context.settings.query.cull_back ? ", backs ignored" : ", both pickable"));
}

void camera_fold(const EditContext& context) {
    ImGui::PushID("camera");
    if (fold("Camera"))
        camera_fields(context);
    ImGui::PopID();
}

void click_verdict(const EditContext& context) {
    if (const auto& hit = context.picker.last_click()->hit)
        verdict(Verdict::hit,
                in_device_words("The click hit the ", context.window.device) +
                    context.scene().object(hit->object).name,
                "");
    else
        miss_verdict(context);
    opacity_plot(context);
}

} // namespace raypick::panels
