#include "panels/panels.hpp"

#include "editor/edits.hpp"
#include "editor/files.hpp"
#include "editor/findings.hpp"
#include "editor/navigation.hpp"
#include "editor/queries.hpp"
#include "panels/card.hpp"
#include "panels/mistakes.hpp"
#include "panels/sections.hpp"
#include "panels/theme.hpp"
#include "panels/widgets.hpp"

#include <algorithm>

namespace raypick::panels {
namespace {

using editor::Drawer;
using editor::SceneKind;
using editor::State;

constexpr float scene_card_width = 320;
constexpr float tool_card_width = 344;

void history_buttons(State& state) {
    const editor::Content& content = state.workspace().content;
    rule();
    if (button("Undo", 0, 3, content.can_undo()))
        undo(state);
    if (button("Redo", 1, 3, content.can_redo()))
        redo(state);
    if (button("Reset", 2, 3))
        request_reset(state);
    tooltip("Puts this scene back as it was opened.");
}

void scene_tabs(State& state) {
    const FontScope font{Face::strong};
    if (const auto kind =
            segments("##scene", {"1  Plane", "2  Sphere", "3  Mesh"}, static_cast<int>(state.current)))
        switch_scene(state, static_cast<SceneKind>(*kind));
}

void scene_contents(State& state) {
    ImGui::Dummy({0, 0});
    ImGui::PushID(static_cast<int>(state.current));
    if (state.current == SceneKind::plane)
        plane_panel(state);
    else if (state.current == SceneKind::sphere)
        sphere_panel(state);
    else
        mesh_panel(state);
    if (fold("Camera"))
        camera_fields(state);
    history_buttons(state);
    ImGui::PopID();
}

void tool_tabs(State& state) {
    const Drawer drawer = state.settings.drawer;
    if (const auto tab = segments("##tools", {"Objects", "Picking", "Filters", "Speed", "Mistakes"},
                                  static_cast<int>(drawer)))
        set_drawer(state, static_cast<Drawer>(*tab) == drawer ? Drawer::none : static_cast<Drawer>(*tab));
}

void mistakes_contents(State& state) {
    const View view = state.view();
    if (const auto camera = mistakes_panel(state.workspace().mistakes, mistakes_context(state, view)))
        attempt(state, [&] { set_camera(state.workspace(), *camera); });
}

void tool_contents(State& state) {
    refresh(state);
    switch (state.settings.drawer) {
    case Drawer::objects:
        objects_panel(state);
        break;
    case Drawer::picking:
        picking_panel(state);
        break;
    case Drawer::filters:
        filters_panel(state);
        break;
    case Drawer::speed:
        speed_panel(state);
        break;
    case Drawer::mistakes:
        mistakes_contents(state);
        break;
    case Drawer::none:
        break;
    }
}

editor::ScreenArea area_of_card() {
    const ImVec2 corner = ImGui::GetWindowPos();
    const ImVec2 size = ImGui::GetWindowSize();
    return {{corner.x, corner.y}, {corner.x + size.x, corner.y + size.y}};
}

std::vector<editor::ScreenArea> cards(State& state) {
    std::vector<editor::ScreenArea> covered;
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float margin = px(card_margin);
    const float bottom = window.y - px(48);
    const bool side_by_side = window.x >= px(scene_card_width + tool_card_width + 3 * card_margin);
    {
        place_card({margin, margin}, {0, 0}, px(scene_card_width), std::max(bottom - margin, px(60)));
        const Card card{"scene"};
        covered.push_back(area_of_card());
        scene_tabs(state);
        // In a small window the card would cover the middle of the scene, so it starts folded, tools and all.
        if (!side_by_side) {
            if (fold("Details and tools")) {
                scene_contents(state);
                tool_tabs(state);
                tool_contents(state);
            }
            return covered;
        }
        scene_contents(state);
    }
    float tabs_end = 0;
    {
        place_card({window.x - margin, margin}, {1, 0}, px(tool_card_width), window.y);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(4), px(4)});
        const Card card{"tabs"};
        covered.push_back(area_of_card());
        ImGui::PopStyleVar();
        tool_tabs(state);
        tabs_end = ImGui::GetItemRectMax().y + px(10);
    }
    if (state.settings.drawer == Drawer::none)
        return covered;
    place_card({window.x - margin, tabs_end}, {1, 0}, px(tool_card_width),
               std::max(bottom - tabs_end, px(60)));
    const Card card{"tool"};
    covered.push_back(area_of_card());
    tool_contents(state);
    return covered;
}

} // namespace

std::vector<editor::ScreenArea> show(editor::Editor& editor) {
    State& state = editor.state();
    refresh(state);
    std::vector<editor::ScreenArea> covered;
    if (state.settings.show_panels) {
        covered = cards(state);
        hint_line(state);
    }
    messages(state);
    prompts(state);
    // All that one drag or one typing of a field changed is one step to undo.
    if (!ImGui::IsAnyItemActive() && !state.gesture)
        state.workspace().content.commit();
    return covered;
}

} // namespace raypick::panels
