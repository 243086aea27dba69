/// The Measure tool: the distance between two clicks, each snapped to a vertex or an edge nearby.
#pragma once

#include "editor/tools/tool.hpp"

namespace raypick::editor {

class MeasureTool : public Tool {
public:
    [[nodiscard]] About about() const override { return {"Measure", 'm'}; }

    /// None, one or two. Each stays on its spot of the surface through moves, poses and Undo. While one's
    /// surface is deleted, hidden or reshaped, there are none.
    [[nodiscard]] std::vector<Vec3> points(const EditContext& context) const;

    /// A gap with its own number would be taken for the measurement.
    [[nodiscard]] bool shows_misses() const override { return false; }
    void enter(const EditContext& context) override { context.picker.force_snapping(Snap::on); }
    void leave(const EditContext& context) override { context.picker.force_snapping(Snap::off); }
    bool escape(const EditContext& context) override;
    [[nodiscard]] std::vector<Hint> hints(const EditContext& context) const override;
    bool clicked(const EditContext& context) override;
    void draw(const EditContext& context, draw::DrawList& list) const override;

private:
    /// A hit, with its part's transform and its object's geometry at the time.
    struct Anchor {
        SceneHit hit;
        Transform transform;
        std::shared_ptr<const io::Geometry> geometry;
    };

    std::vector<Anchor> anchors_;
};

} // namespace raypick::editor
