#include "panels/sections.hpp"

#include "editor/document/commands.hpp"
#include "editor/document/parts.hpp"
#include "editor/tools/transform.hpp"
#include "report/text.hpp"

#include <array>

namespace raypick::panels {
namespace {

void why_verdict(const EditContext& context) {
    const editor::OpenDocument& document = context.document;
    const auto& why = context.picker.why();
    const std::string ray = context.picker.last_ray_is_segment()
                                ? "the segment"
                                : in_device_words("the last click", context.window.device);
    if (!document.chosen)
        note("Choose an object to see why it was not the hit.");
    else if (!context.picker.can_explain())
        note("Why it is or is not the hit shows once the tree is built.");
    else if (!why)
        note(in_device_words("Click in the scene to see why this is or is not the hit.",
                             context.window.device));
    else if (why->reason == Reason::hit)
        verdict(Verdict::hit, "The first hit of " + ray, "");
    else
        verdict(Verdict::miss, "Not the hit of " + ray,
                editor::name_of(document.scene(), *document.chosen) + ": " + report::printable(why->text));
}

/// Five fit a row only if each is as wide as its label needs.
void add_buttons(Editor& editor) {
    const std::array labels{"+ Plane", "+ Sphere", "+ Box", "+ Icon", "+ Splats"};
    const float gap = px(4);
    float spare = ImGui::GetContentRegionAvail().x + gap;
    for (const char* label : labels)
        spare -= ImGui::CalcTextSize(label).x + gap;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (std::size_t place = 0; place < labels.size(); ++place) {
        const auto shape = static_cast<editor::NewShape>(place);
        if (place > 0)
            ImGui::SameLine(0, gap);
        if (sized_button(labels[place], ImGui::CalcTextSize(labels[place]).x + spare / labels.size())) {
            add_object(editor.context(), shape);
            editor.sessions.choose_tool(*editor.sessions.current().find<editor::MoveTool>());
        }
        if (shape == editor::NewShape::billboard)
            tooltip("Adds a billboard: a rectangle that always faces you.");
    }
    ImGui::PopStyleVar();
}

void edit_buttons(Editor& editor) {
    const EditContext& context = editor.context();
    add_buttons(editor);
    const std::vector<draw::ObjectRef>& selected = context.document.selection().refs();
    if (button("Hide", 0, 4, !selected.empty())) {
        set_shown(context, selected, editor::Shown::no);
        context.document.change_selection().clear();
    }
    if (button("Isolate", 1, 4, !selected.empty()))
        isolate_selection(context);
    if (button("Show all", 2, 4))
        show_everything(context);
    tooltip("Shows all that you hid. To show a part that its model hides, use its eye.");
    if (button("Delete", 3, 4, !context.document.selection().empty()))
        delete_selection(context);
}

} // namespace

void objects_panel(Editor& editor) {
    const EditContext& context = editor.context();
    const bool editable = !context.document.is_lesson;

    // The tree takes what the controls under it left of the card in the last frame. It starts small in each
    // scene, so that the card does not overflow before they are measured.
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID controls_height =
        ImGui::GetID(("controls of " + std::to_string(context.document.serial)).c_str());
    object_tree(context, editor.panels,
                editor.panels.card_height - ImGui::GetCursorPosY() -
                    storage.GetFloat(controls_height, editor.panels.card_height) -
                    ImGui::GetStyle().WindowPadding.y);
    const float tree_end = ImGui::GetCursorPosY();
    if (editable)
        edit_buttons(editor);
    why_verdict(context);
    if (editable)
        object_fields(context);
    // The fields stay put under the hand that drags one.
    if (!ImGui::IsAnyItemActive())
        storage.SetFloat(controls_height, ImGui::GetCursorPosY() - tree_end);
}

} // namespace raypick::panels
