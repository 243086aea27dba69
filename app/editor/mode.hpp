/// What lessons and tools have in common. One of them at a time gets the mouse and draws over the scene.
#pragma once

#include "editor/input/handles.hpp"

namespace raypick::editor {

class Mode {
public:
    struct About {
        /// On its button. In lower case, a lesson's is also its name on the command line.
        std::string title;
        /// The key that chooses it, as a lower-case character, or 0 for none.
        char key = 0;
    };

    virtual ~Mode() = default;

    [[nodiscard]] virtual About about() const = 0;
    /// What the controls do now, the most useful first. There is at least one.
    [[nodiscard]] virtual std::vector<Hint> hints(const EditContext& context) const = 0;
    /// The list already holds the scene, the grid and the handles.
    virtual void draw(const EditContext& context, draw::DrawList& list) const = 0;

    /// Called before each frame, and before the panels are laid out.
    virtual void update(const EditContext& /*context*/) {}
    /// The part of the window that the camera's picture is fitted to, if not all of it.
    [[nodiscard]] virtual std::optional<Viewport> framing(const EditContext& context) const;

    /// Whether the Objects tab may draw the gap from the last ray to the chosen object.
    [[nodiscard]] virtual bool shows_misses() const { return true; }

    /// They are drawn, lit, dragged and given arrows with no more code.
    [[nodiscard]] virtual std::vector<Handle> handles(const EditContext& /*context*/) { return {}; }
    [[nodiscard]] virtual std::optional<Gizmo> gizmo(const EditContext& /*context*/) const {
        return std::nullopt;
    }

    /// A left press on no handle. `on_gizmo` is set if it is on the mode's gizmo. With no gesture, it orbits.
    [[nodiscard]] virtual std::unique_ptr<Gesture> press(const EditContext& /*context*/, WindowPoint /*at*/,
                                                         const std::optional<GizmoDrag>& /*on_gizmo*/) {
        return nullptr;
    }
    /// A click has picked, and is the picker's last click. Returns whether it should also select.
    virtual bool clicked(const EditContext& /*context*/) { return true; }
    /// Esc was pressed. Returns whether the mode had something to back out of.
    virtual bool escape(const EditContext& /*context*/) { return false; }
};

} // namespace raypick::editor
