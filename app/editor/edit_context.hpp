/// All that a lesson, a tool or a command is given: the scene on show, and no way to files or other scenes.
#pragma once

#include "editor/picker.hpp"

namespace raypick::editor {

/// It holds only references, which last as long as the lesson or tool does, so a callback may copy it.
struct EditContext {
    OpenDocument& document;
    Picker& picker;
    Notifications& notifications;
    const WindowState& window;
    const PickSettings& settings;
    /// What is under the cursor, unless that is on a handle or dragging.
    const std::optional<SceneHit>& hovered;

    [[nodiscard]] const Scene& scene() const { return document.scene(); }
    [[nodiscard]] View view() const { return picker.view(); }
    void attempt(const std::function<void()>& change) const { notifications.attempt(change); }
};

} // namespace raypick::editor
