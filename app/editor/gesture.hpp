/// What a held mouse button is doing.
#pragma once

#include "editor/gizmo.hpp"
#include "editor/input.hpp"
#include "editor/workspace.hpp"

namespace raypick::editor {

struct Orbiting {};
struct Panning {};
/// The marker follows the cursor over the sphere.
struct Sliding {};

struct DraggingHandle {
    Handle handle = Handle::origin;
    Vec3 start{0, 0, 0};
    /// Along one of the handle's arrows, if by them.
    std::optional<GizmoDrag> arrow{};
    /// Where Ctrl put it.
    std::optional<SceneHit> snapped{};
};

struct MovingSelection {
    /// An object as it was at the grab, and its parts that move; none means all of it.
    struct Held {
        ObjectId id{};
        Item item;
        std::vector<std::uint32_t> parts;
    };

    GizmoDrag drag;
    Vec3 pivot{0, 0, 0};
    std::vector<Held> held;
};

struct DrawingRegion {
    enum class Outline { rectangle, lasso };

    Outline outline = Outline::rectangle;
    Region region;
};

struct Gesture {
    using Action = std::variant<Orbiting, Panning, Sliding, DraggingHandle, MovingSelection, DrawingRegion>;

    ButtonPressed press;
    Action action;
    /// The cursor when the action last ran.
    WindowPoint last;
    /// It went too far to be a click.
    bool dragged = false;
};

} // namespace raypick::editor
