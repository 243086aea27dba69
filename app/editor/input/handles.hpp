/// Handles: the labelled balls that can be dragged, such as the segment's ends.
#pragma once

#include "editor/input/gesture.hpp"

#include <raypick/interact/gizmo.hpp>
#include <raypick/picking/drag.hpp>

namespace raypick::editor {

struct Handle {
    /// Ctrl puts an end of the segment on the surface under the cursor, and its drag prints a `ray` event.
    enum class Role { point, segment_end };

    /// Its label, which also tells it from the others.
    std::string name;
    draw::Ball ball;
    /// It may throw `Error` to refuse a position.
    std::function<void(const Vec3& to)> move;
    Role role = Role::point;
};

/// A and B, with the size of `ball`; none if the scene has no segment.
[[nodiscard]] std::vector<Handle> segment_handles(const EditContext& context, draw::Ball ball);

/// Brings each handle that is under a card or the inset out to its edge, where a drag takes hold of it.
[[nodiscard]] std::vector<Handle> clear_of_cards(const EditContext& context, std::vector<Handle> handles,
                                                 const std::optional<Viewport>& inset = {});

/// The handle that a press here would grab, even from behind an object, or null.
[[nodiscard]] const Handle* handle_at(const EditContext& context, const std::vector<Handle>& handles,
                                      WindowPoint cursor);

/// Moves a handle along one of its arrows, or with none, in the plane that faces the camera.
[[nodiscard]] std::unique_ptr<Gesture> drag_handle(Handle handle, const std::optional<GizmoDrag>& arrow);

} // namespace raypick::editor
