#include "editor/mode_headers.hpp"
#include "panels/sections.hpp"

namespace raypick::panels {

#define RAYPICK_MODE(Type) void panel(editor::Type&, const EditContext&);
#include "editor/registry.inl"
#undef RAYPICK_MODE

void mode_panel(editor::Mode& mode, const EditContext& context) {
#define RAYPICK_MODE(Type)                                                                                   \
    if (auto* found = dynamic_cast<editor::Type*>(&mode))                                                    \
        panel(*found, context);
#include "editor/registry.inl"
#undef RAYPICK_MODE
}

} // namespace raypick::panels
