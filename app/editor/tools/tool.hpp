/// A tool: a way of working on the mesh scene, or on any scene if it has a tab.
#pragma once

#include "editor/mode.hpp"

namespace raypick::editor {

/// As it stands, it picks and selects, and shows the segment and the marker. Each scene has its own.
class Tool : public Mode {
public:
    /// Whether it is a tab that takes over any scene, rather than a button of the mesh scene.
    [[nodiscard]] virtual bool has_tab() const { return false; }
    /// It was chosen, or another has taken its place.
    virtual void enter(const EditContext& /*context*/) {}
    virtual void leave(const EditContext& /*context*/) {}

    [[nodiscard]] std::vector<Hint> hints(const EditContext& context) const override;
    [[nodiscard]] std::vector<Handle> handles(const EditContext& context) override;
    void draw(const EditContext& context, draw::DrawList& list) const override;

protected:
    /// The parts of `draw`: the segment with its hit or miss, and the last click with the hover outline.
    static void draw_segment_cast(const EditContext& context, draw::DrawList& list);
    static void draw_click(const EditContext& context, double marker_radius, draw::DrawList& list);
};

} // namespace raypick::editor
