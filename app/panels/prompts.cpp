#include "panels/sections.hpp"

#include "editor/files/paths.hpp"
#include "panels/widgets/card.hpp"
#include "panels/widgets/theme.hpp"

#include <raypick/io/utf8.hpp>

#include <algorithm>

namespace raypick::panels {
namespace {

using editor::Prompt;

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
void error_rows(const Workbench& bench) {
    for (const editor::Message& message : bench.notifications.messages())
        if (message.severity == editor::Severity::error)
            text(message.text, theme::error);
}

void unsaved_prompt(Workbench& bench) {
    prompt_title("Save your changes?");
    text(bench.dialogs.closing() ? "They will be lost when the window closes."
                                 : "They will be lost when this scene is replaced.",
         draw::palette::muted);
    error_rows(bench);
    ImGui::Dummy({0, px(4)});
    if (button("Cancel", 0, 3))
        bench.dialogs.dismiss();
    if (button("Don't save", 1, 3))
        bench.dialogs.proceed();
    if (main_button("Save", 2, 3))
        bench.dialogs.request_save();
}

/// `loss` reads on from the file's name.
void overwrite_prompt(Workbench& bench, std::string_view title, const char* loss) {
    prompt_title(title);
    text(editor::name_of(*bench.context().document.file) + loss, draw::palette::muted);
    error_rows(bench);
    ImGui::Dummy({0, px(4)});
    if (button("Cancel", 0, 3))
        bench.dialogs.dismiss();
    if (button("Overwrite", 1, 3))
        bench.dialogs.overwrite();
    if (main_button("Save as…", 2, 3))
        bench.dialogs.ask_save_path();
}

void changed_elsewhere_prompt(Workbench& bench) {
    overwrite_prompt(bench, "The file has changed",
                     " was changed elsewhere after it was opened here. Overwriting it loses those changes.");
}

void comments_prompt(Workbench& bench) {
    overwrite_prompt(bench, "The file has comments",
                     " has comments, which a save cannot keep. Overwriting it loses them.");
}

/// Takes the typed path as far as is sure. Returns false if that is a folder, which is then listed.
bool settle_on_file(Workbench& bench) {
    if (bench.dialogs.prompt() == Prompt::open_path)
        editor::complete_if_sure(bench.dialogs.typed_path);
    return !editor::enter_folder(bench.dialogs.typed_path);
}

/// The field, and under it what could complete it. Returns whether a file was settled on.
bool path_picker(Workbench& bench) {
    // Enter or a click in the list leaves the field, so it takes the keyboard back, ready to type on.
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID resuming = ImGui::GetID("resuming");
    if (ImGui::IsWindowAppearing())
        storage.SetBool(resuming, false);
    const bool resumes = storage.GetBool(resuming);
    if (ImGui::IsWindowAppearing() || (resumes && !ImGui::IsAnyItemActive()))
        ImGui::SetKeyboardFocusHere();
    bool settled =
        text_field("##path", bench.dialogs.typed_path, "Type a path", resumes ? Caret::to_end : Caret::stays);
    if (settled || ImGui::IsItemActive())
        storage.SetBool(resuming, settled);
    if (ImGui::IsItemDeactivated() && key_pressed(ImGuiKey_Escape))
        bench.dialogs.dismiss();
    settled = settled && settle_on_file(bench);

    ImGui::BeginChild("completions", {0, std::min(px(8 * 22), 0.3F * ImGui::GetIO().DisplaySize.y)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    int place = 0;
    const auto list =
        bench.dialogs.prompt() == Prompt::open_path ? editor::completions : editor::places_to_save;
    for (const editor::Completion& completion : list(bench.dialogs.typed_path)) {
        ImGui::PushID(place++);
        if (list_line(completion.name, completion.is_folder ? "folder" : "", false)) {
            bench.dialogs.typed_path = completion.path;
            storage.SetBool(resuming, true);
            settled = !completion.is_folder && bench.dialogs.prompt() == Prompt::open_path;
        }
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
    return settled && !bench.dialogs.typed_path.empty();
}

void open_prompt(Workbench& bench) {
    prompt_title("Open a model or a scene");
    bool open = path_picker(bench);
    if (const auto sample = buttons({"Built-in scene", "100,000 objects"}))
        bench.dialogs.request_open(*sample == 0 ? editor::mesh_sample : editor::many_sample);
    ImGui::Dummy({0, px(4)});
    if (button("Cancel", 0, 2))
        bench.dialogs.dismiss();
    open |= main_button("Open", 1, 2, !bench.dialogs.typed_path.empty()) && settle_on_file(bench);
    if (open)
        bench.dialogs.request_open(editor::typed_to_path(bench.dialogs.typed_path));
}

void save_prompt(Workbench& bench) {
    prompt_title("Save the scene");
    bool save = path_picker(bench);
    const std::filesystem::path path =
        editor::completed_save_path(editor::typed_to_path(bench.dialogs.typed_path));
    std::error_code ignored;
    const bool replaces =
        path != bench.context().document.file && std::filesystem::is_regular_file(path, ignored);
    if (replaces)
        text("There is a file of that name. Click Replace to write over it.", draw::palette::miss);
    else
        note("Saves to " + io::to_utf8(std::filesystem::absolute(path, ignored).lexically_normal()));
    error_rows(bench);
    ImGui::Dummy({0, px(4)});
    if (button("Cancel", 0, 2))
        bench.dialogs.dismiss();
    // Enter alone never writes over another file.
    save = main_button(replaces ? "Replace" : "Save", 1, 2, !bench.dialogs.typed_path.empty()) ||
           (save && !replaces);
    if (save)
        bench.dialogs.save_as(path);
}

void modal(Workbench& bench, Prompt prompt, const char* name, void (*contents)(Workbench&)) {
    if (bench.dialogs.prompt() == prompt && !ImGui::IsPopupOpen(name))
        ImGui::OpenPopup(name);
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    place_card({0.5F * window.x, 0.45F * window.y}, {0.5F, 0.5F}, std::min(px(460), window.x), window.y);
    if (!ImGui::BeginPopupModal(name, nullptr,
                                card_flags & ~(ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav)))
        return;
    ImGui::PushTextWrapPos(0);
    if (bench.dialogs.prompt() == prompt)
        contents(bench);
    ImGui::PopTextWrapPos();
    if (bench.dialogs.prompt() != prompt)
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

} // namespace

void prompts(Workbench& bench) {
    modal(bench, Prompt::unsaved, "unsaved", unsaved_prompt);
    modal(bench, Prompt::changed_elsewhere, "changed", changed_elsewhere_prompt);
    modal(bench, Prompt::comments, "comments", comments_prompt);
    modal(bench, Prompt::open_path, "open", open_prompt);
    modal(bench, Prompt::save_path, "save", save_prompt);
}

} // namespace raypick::panels
