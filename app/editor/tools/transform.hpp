/// The Move, Rotate and Scale tools: a gizmo at the center of the selection.
#pragma once

#include "editor/tools/tool.hpp"

namespace raypick::editor {

class TransformTool : public Tool {
public:
    explicit TransformTool(GizmoMode mode) : mode_{mode} {}

    [[nodiscard]] std::vector<Hint> hints(const EditContext& context) const override;
    [[nodiscard]] std::optional<Gizmo> gizmo(const EditContext& context) const override;
    [[nodiscard]] std::unique_ptr<Gesture> press(const EditContext& context, WindowPoint at,
                                                 const std::optional<GizmoDrag>& on_gizmo) override;

private:
    GizmoMode mode_;
};

struct MoveTool : TransformTool {
    MoveTool() : TransformTool{GizmoMode::move} {}
    [[nodiscard]] About about() const override { return {"Move", 'w'}; }
};

struct RotateTool : TransformTool {
    RotateTool() : TransformTool{GizmoMode::rotate} {}
    [[nodiscard]] About about() const override { return {"Rotate", 'e'}; }
};

struct ScaleTool : TransformTool {
    ScaleTool() : TransformTool{GizmoMode::scale} {}
    [[nodiscard]] About about() const override { return {"Scale", 'r'}; }
};

} // namespace raypick::editor
