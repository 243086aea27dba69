/// The editor's owners, wired together. Only the key map and the panels' shell see them all.
#pragma once

#include "editor/files/dialogs.hpp"

namespace raypick::editor {

struct Workbench : UiState {
    explicit Workbench(PlatformServices services) : loader{std::move(services), notifications} {}

    /// That of the session on show.
    [[nodiscard]] const EditContext& context() const { return sessions.current().context; }

    Sessions sessions{*this};
    Loader loader;
    FileDialogs dialogs{*this, sessions, loader};
};

} // namespace raypick::editor
