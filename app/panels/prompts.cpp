#include "panels/sections.hpp"

#include "editor/files.hpp"
#include "editor/paths.hpp"
#include "panels/card.hpp"
#include "panels/theme.hpp"
#include "panels/widgets.hpp"

#include <raypick/io/utf8.hpp>

#include <algorithm>

namespace raypick::panels {
namespace {

using editor::Prompt;
using editor::State;

void prompt_title(std::string_view words) {
    const FontScope font{Face::title};
    text(words);
}

bool main_button(const char* label, int place, int count, bool enabled = true) {
    ImGui::PushStyleColor(ImGuiCol_Button, to_vec4(theme::lit));
    const bool clicked = button(label, place, count, enabled);
    ImGui::PopStyleColor();
    return clicked;
}

/// A save that failed leaves its prompt open, so the cause is shown there.
void error_rows(const State& state) {
    for (const editor::Message& message : state.messages)
        if (message.severity == editor::Severity::error)
            text(message.text, theme::error);
}

void unsaved_prompt(State& state) {
    const bool closing = std::holds_alternative<editor::Quit>(*state.deferred);
    prompt_title("Save your changes?");
    text(closing ? "They will be lost when the window closes."
                 : "They will be lost when this scene is replaced.",
         editor::palette::muted);
    error_rows(state);
    ImGui::Dummy({0, px(4)});
    if (button("Cancel", 0, 3))
        dismiss_prompt(state);
    if (button("Don't save", 1, 3))
        discard_changes(state);
    if (main_button("Save", 2, 3))
        request_save(state);
}

/// Takes the typed path as far as is sure. Returns false if that is a folder, which is then listed.
bool settle_on_file(State& state) {
    if (state.prompt == Prompt::open_path)
        editor::complete_if_sure(state.typed_path);
    return !editor::enter_folder(state.typed_path);
}

/// The field, and under it what could complete it. Returns whether a file was settled on.
bool path_picker(State& state) {
    // Enter or a click in the list leaves the field, so it takes the keyboard back, ready to type on.
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID resuming = ImGui::GetID("resuming");
    if (ImGui::IsWindowAppearing())
        storage.SetBool(resuming, false);
    const bool resumes = storage.GetBool(resuming);
    if (ImGui::IsWindowAppearing() || (resumes && !ImGui::IsAnyItemActive()))
        ImGui::SetKeyboardFocusHere();
    bool settled =
        text_field("##path", state.typed_path, "Type a path", resumes ? Caret::to_end : Caret::stays);
    if (settled || ImGui::IsItemActive())
        storage.SetBool(resuming, settled);
    if (ImGui::IsItemDeactivated() && key_pressed(ImGuiKey_Escape))
        dismiss_prompt(state);
    settled = settled && settle_on_file(state);

    ImGui::BeginChild("completions", {0, std::min(px(8 * 22), 0.3F * ImGui::GetIO().DisplaySize.y)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    int place = 0;
    const auto list = state.prompt == Prompt::open_path ? editor::completions : editor::places_to_save;
    for (const editor::Completion& completion : list(state.typed_path)) {
        ImGui::PushID(place++);
        if (list_line(completion.name, completion.is_folder ? "folder" : "", false)) {
            state.typed_path = completion.path;
            storage.SetBool(resuming, true);
            settled = !completion.is_folder && state.prompt == Prompt::open_path;
        }
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
    return settled && !state.typed_path.empty();
}

void open_prompt(State& state) {
    prompt_title("Open a model or a scene");
    bool open = path_picker(state);
    if (const auto sample = buttons({"Built-in scene", "100,000 objects"}))
        request_open(state, *sample == 0 ? editor::Sample::mesh : editor::Sample::many);
    ImGui::Dummy({0, px(4)});
    if (button("Cancel", 0, 2))
        dismiss_prompt(state);
    open |= main_button("Open", 1, 2, !state.typed_path.empty()) && settle_on_file(state);
    if (open)
        request_open(state, editor::typed_to_path(state.typed_path));
}

void save_prompt(State& state) {
    prompt_title("Save the scene");
    bool save = path_picker(state);
    const std::filesystem::path path = editor::completed_save_path(editor::typed_to_path(state.typed_path));
    std::error_code ignored;
    const bool replaces = path != state.workspace().file && std::filesystem::is_regular_file(path, ignored);
    if (replaces)
        text("There is a file of that name. Click Replace to write over it.", editor::palette::miss);
    else
        note("Saves to " + io::to_utf8(std::filesystem::absolute(path, ignored).lexically_normal()));
    error_rows(state);
    ImGui::Dummy({0, px(4)});
    if (button("Cancel", 0, 2))
        dismiss_prompt(state);
    // Enter alone never writes over another file.
    save = main_button(replaces ? "Replace" : "Save", 1, 2, !state.typed_path.empty()) || (save && !replaces);
    if (save)
        save_as(state, path);
}

void modal(State& state, Prompt prompt, const char* name, void (*contents)(State&)) {
    if (state.prompt == prompt && !ImGui::IsPopupOpen(name))
        ImGui::OpenPopup(name);
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    place_card({0.5F * window.x, 0.45F * window.y}, {0.5F, 0.5F}, std::min(px(460), window.x), window.y);
    if (!ImGui::BeginPopupModal(name, nullptr,
                                card_flags & ~(ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav)))
        return;
    ImGui::PushTextWrapPos(0);
    if (state.prompt == prompt)
        contents(state);
    ImGui::PopTextWrapPos();
    if (state.prompt != prompt)
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

} // namespace

void prompts(State& state) {
    modal(state, Prompt::unsaved, "unsaved", unsaved_prompt);
    modal(state, Prompt::open_path, "open", open_prompt);
    modal(state, Prompt::save_path, "save", save_prompt);
}

} // namespace raypick::panels
