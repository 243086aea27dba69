#include "editor/tools/transform.hpp"

#include "panels/shared_fields.hpp"

namespace raypick::panels {
namespace {

void gizmo_result(const EditContext& context) {
    const editor::OpenDocument& document = context.document;
    if (document.selection().refs().empty()) {
        verdict(Verdict::waiting, "Select an object or a part",
                context.window.device == editor::Device::touchscreen
                    ? "Tap it."
                    : "Click it, or Shift + drag round several.");
        return;
    }
    const auto& refs = document.selection().refs();
    verdict(Verdict::hit, selection_words(document),
            refs.size() == 1 && billboard_of(document.item(refs[0].object))
                ? "A billboard can only be moved. Its size is under Objects."
                : "Exact numbers are under Objects.");
    if (context.picker.selection_bounds())
        row("Center", editor::center_of(*context.picker.selection_bounds()), context.view());
    chosen_rows(context);
}

} // namespace

void panel(editor::MoveTool& /*tool*/, const EditContext& context) {
    gizmo_result(context);
}

void panel(editor::RotateTool& /*tool*/, const EditContext& context) {
    gizmo_result(context);
}

void panel(editor::ScaleTool& /*tool*/, const EditContext& context) {
    gizmo_result(context);
}

} // namespace raypick::panels
