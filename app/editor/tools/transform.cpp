#include "editor/tools/transform.hpp"

#include "draw/figures.hpp"
#include "editor/document/commands.hpp"
#include "editor/document/grab.hpp"

#include <cmath>

namespace raypick::editor {
namespace {

class SelectionDrag : public Gesture {
public:
    SelectionDrag(const OpenDocument& document, const GizmoDrag& drag)
        : Gesture{Kind::grab}, drag_{drag}, grab_{document, document.selection()} {}

    void move(const EditContext& context, const DragStep& step) override {
        const Gizmo& gizmo = drag_.gizmo();
        const Vec3 pivot{gizmo.transform.matrix[3]};
        // A step is the power of ten that is some tens of window units long.
        const double distance =
            std::pow(10.0, std::floor(std::log10(100 * world_per_window_unit(context.view(), pivot))));
        const GizmoMotion done =
            drag_.move_to(step.at, step.modifiers.control ? GizmoSteps{distance, 15, 0.25} : GizmoSteps{});
        Motion motion{done.translation, done.rotation, pivot};
        if (gizmo.mode == GizmoMode::scale)
            motion.stretch = done.change;
        grab_.move(context.document, motion);
        objects_moved(context);
    }

    void end(const EditContext& context) override {
        const GizmoMode mode = drag_.gizmo().mode;
        finish_edit(context,
                    mode == GizmoMode::move ? "move" : (mode == GizmoMode::rotate ? "rotate" : "scale"));
    }
    void draw(const EditContext& /*context*/, draw::DrawList& list) const override {
        draw_gizmo(list, drag_.geometry(list.view), drag_.gizmo().interface_scale);
    }
    [[nodiscard]] std::vector<Hint> hints() const override {
        return {{control_key, "in steps"}, escape_cancels};
    }

private:
    GizmoDrag drag_;
    Grab grab_;
};

} // namespace

std::vector<Hint> TransformTool::hints(const EditContext& context) const {
    if (!gizmo(context))
        return Tool::hints(context);
    return {{"Drag", mode_ == GizmoMode::rotate
                         ? "a ring"
                         : (mode_ == GizmoMode::move ? "an arrow or a square" : "a cube, or the middle")},
            {"F", "frame"}};
}

std::optional<Gizmo> TransformTool::gizmo(const EditContext& context) const {
    const std::vector<draw::ObjectRef>& refs = context.document.selection().refs();
    if (refs.empty() || !context.picker.selection_bounds())
        return std::nullopt;
    // A lone billboard can be neither turned nor stretched.
    if (mode_ != GizmoMode::move && refs.size() == 1 && billboard_of(context.document.item(refs[0].object)))
        return std::nullopt;
    // One thing is scaled along its own axes, as the world's would shear it once it is turned.
    const bool local = mode_ == GizmoMode::scale && refs.size() == 1;
    Transform frame;
    if (local) {
        const Object& object = context.scene().object(refs[0].object);
        frame = refs[0].part ? object.transform * object.parts[*refs[0].part].transform : object.transform;
    }
    frame.matrix[3] = Vec4{center_of(*context.picker.selection_bounds()), 1};
    return Gizmo{frame, mode_, local ? GizmoAxes::local : GizmoAxes::world, context.window.interface_scale};
}

std::unique_ptr<Gesture> TransformTool::press(const EditContext& context, WindowPoint /*at*/,
                                              const std::optional<GizmoDrag>& on_gizmo) {
    return on_gizmo ? std::make_unique<SelectionDrag>(context.document, *on_gizmo) : nullptr;
}

} // namespace raypick::editor
