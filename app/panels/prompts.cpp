#include "panels/sections.hpp"

#include "editor/files/paths.hpp"
#include "panels/widgets/card.hpp"
#include "report/text.hpp"

#include <raypick/io/utf8.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace raypick::panels {
namespace {

using editor::Prompt;

bool main_button(const char* label, int place, int count, bool enabled = true) {
    ImGui::PushStyleColor(ImGuiCol_Button, to_vec4(theme::lit));
    const bool clicked = button(label, place, count, enabled);
    ImGui::PopStyleColor();
    return clicked;
}

/// A save that failed leaves its prompt open, so the cause is shown there.
void error_rows(const Editor& editor) {
    for (const editor::Message& message : editor.notifications.messages())
        if (message.severity == editor::Severity::error)
            text(message.text, theme::error);
}

/// Starts the prompt's last row, of `count` buttons.
void cancel_button(Editor& editor, int count) {
    ImGui::Dummy({0, px(4)});
    if (button("Cancel", 0, count))
        editor.dialogs.dismiss();
}

void unsaved_prompt(Editor& editor) {
    text("Save your changes?", Face::title);
    text(editor.dialogs.closing() ? "They will be lost when the window closes."
                                  : "They will be lost when this scene is replaced.",
         draw::palette::muted);
    error_rows(editor);
    cancel_button(editor, 3);
    if (button("Don't save", 1, 3))
        editor.dialogs.proceed();
    if (main_button("Save", 2, 3))
        editor.dialogs.request_save();
}

/// `loss` reads on from the file's name.
void overwrite_prompt(Editor& editor, std::string_view title, const char* loss) {
    text(title, Face::title);
    text(editor::name_of(*editor.document().file) + loss, draw::palette::muted);
    error_rows(editor);
    cancel_button(editor, 3);
    if (button("Overwrite", 1, 3))
        editor.dialogs.overwrite();
    if (main_button("Save as…", 2, 3))
        editor.dialogs.ask_save_path();
}

void changed_elsewhere_prompt(Editor& editor) {
    overwrite_prompt(editor, "The file has changed",
                     " was changed elsewhere after it was opened here. Overwriting it loses those changes.");
}

void comments_prompt(Editor& editor) {
    overwrite_prompt(editor, "The file has comments",
                     " has comments, which a save cannot keep. Overwriting it loses them.");
}

void cut_outs_prompt(Editor& editor) {
    const editor::Loaded& held = editor.dialogs.held();
    const auto* added = std::get_if<editor::ModelToAdd>(&held.result);
    const std::string name = editor::name_of(
        added != nullptr ? editor::Source{added->path} : std::get<editor::OpenDocument>(held.result).source);
    const std::vector<std::string>& causes = held.undecoded_cut_outs;
    text(added != nullptr ? "Add it without its cut-outs?" : "Open it without its cut-outs?", Face::title);
    text(report::printable(fmt::format("In {}, {}.{}", name, causes.front(),
                                       causes.size() > 1
                                           ? " There is the same trouble with " +
                                                 report::count(causes.size() - 1, "more texture") + "."
                                           : "")),
         draw::palette::muted);
    text("Leaves, fences and the like would be solid, so a click would land on their holes too.",
         draw::palette::muted);
    cancel_button(editor, 2);
    if (main_button(added != nullptr ? "Add as solid" : "Open as solid", 1, 2))
        editor.dialogs.accept_solid();
}

/// Takes the typed path as far as is sure. Returns false if that is a folder, which is then listed.
bool settle_on_file(Editor& editor) {
    if (editor.dialogs.prompt() != Prompt::save_path)
        editor::complete_if_sure(editor.dialogs.typed_path);
    return !editor::enter_folder(editor.dialogs.typed_path);
}

/// The field, and under it what could complete it. Returns whether a file was settled on.
bool path_picker(Editor& editor) {
    // Enter or a click in the list leaves the field, so it takes the keyboard back, ready to type on.
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID resuming = ImGui::GetID("resuming");
    if (ImGui::IsWindowAppearing())
        storage.SetBool(resuming, false);
    const bool resumes = storage.GetBool(resuming);
    if (ImGui::IsWindowAppearing() || (resumes && !ImGui::IsAnyItemActive()))
        ImGui::SetKeyboardFocusHere();
    bool settled = text_field("##path", editor.dialogs.typed_path, "Type a path",
                              resumes ? Caret::to_end : Caret::stays);
    if (settled || ImGui::IsItemActive())
        storage.SetBool(resuming, settled);
    if (ImGui::IsItemDeactivated() && key_pressed(ImGuiKey_Escape))
        editor.dialogs.dismiss();
    settled = settled && settle_on_file(editor);

    const bool opening = editor.dialogs.prompt() != Prompt::save_path;
    auto found = (opening ? editor::completions : editor::places_to_save)(editor.dialogs.typed_path);
    if (editor.dialogs.prompt() == Prompt::add_path)
        std::erase_if(found, [](const editor::Completion& entry) {
            return !entry.is_folder && entry.name.ends_with(".json");
        });
    const float height = std::min(px(8 * list_line_height), 0.3F * ImGui::GetIO().DisplaySize.y);
    scrolling_list("completions", found.size(), height, [&](std::size_t i) {
        if (list_line(found[i].name, found[i].is_folder ? "folder" : "", false)) {
            editor.dialogs.typed_path = found[i].path;
            storage.SetBool(resuming, true);
            settled = !found[i].is_folder && opening;
        }
    });
    return settled && !editor.dialogs.typed_path.empty();
}

void open_prompt(Editor& editor) {
    text("Open a model or a scene", Face::title);
    bool open = path_picker(editor);
    if (const auto sample = buttons({"Built-in scene", "Gaussian splats", "100,000 objects"}))
        editor.dialogs.request_open(
            std::array{editor::mesh_sample, editor::splat_sample, editor::many_sample}.at(*sample));
    cancel_button(editor, 2);
    open |= main_button("Open", 1, 2, !editor.dialogs.typed_path.empty()) && settle_on_file(editor);
    if (open)
        editor.dialogs.request_open(editor::typed_to_path(editor.dialogs.typed_path));
}

void add_prompt(Editor& editor) {
    text("Add a model to this scene", Face::title);
    bool add = path_picker(editor);
    cancel_button(editor, 2);
    add |= main_button("Add", 1, 2, !editor.dialogs.typed_path.empty()) && settle_on_file(editor);
    if (add)
        editor.dialogs.request_add(editor::typed_to_path(editor.dialogs.typed_path));
}

void save_prompt(Editor& editor) {
    text("Save the scene", Face::title);
    bool save = path_picker(editor);
    const std::filesystem::path path =
        editor::completed_save_path(editor::typed_to_path(editor.dialogs.typed_path));
    std::error_code ignored;
    const bool replaces = path != editor.document().file && std::filesystem::is_regular_file(path, ignored);
    if (replaces)
        text(in_device_words("There is a file of that name. Click Replace to write over it.",
                             editor.window.device),
             draw::palette::miss);
    else
        note("Saves to " + io::to_utf8(std::filesystem::absolute(path, ignored).lexically_normal()));
    error_rows(editor);
    cancel_button(editor, 2);
    // Enter alone never writes over another file.
    save = main_button(replaces ? "Replace" : "Save", 1, 2, !editor.dialogs.typed_path.empty()) ||
           (save && !replaces);
    if (save)
        editor.dialogs.save_as(path);
}

void modal(Editor& editor, Prompt prompt, const char* name, void (*contents)(Editor&)) {
    if (editor.dialogs.prompt() == prompt && !ImGui::IsPopupOpen(name))
        ImGui::OpenPopup(name);
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    place_card({0.5F * window.x, 0.45F * window.y}, {0.5F, 0.5F}, std::min(px(460), window.x), window.y);
    if (!ImGui::BeginPopupModal(name, nullptr,
                                card_flags & ~(ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav)))
        return;
    ImGui::PushTextWrapPos(0);
    if (editor.dialogs.prompt() == prompt)
        contents(editor);
    ImGui::PopTextWrapPos();
    if (editor.dialogs.prompt() != prompt)
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

} // namespace

void prompts(Editor& editor) {
    modal(editor, Prompt::unsaved, "unsaved", unsaved_prompt);
    modal(editor, Prompt::changed_elsewhere, "changed", changed_elsewhere_prompt);
    modal(editor, Prompt::comments, "comments", comments_prompt);
    modal(editor, Prompt::cut_outs, "cut-outs", cut_outs_prompt);
    if (editor.dialogs.host_asks_for_paths)
        return;
    modal(editor, Prompt::open_path, "open", open_prompt);
    modal(editor, Prompt::add_path, "add", add_prompt);
    modal(editor, Prompt::save_path, "save", save_prompt);
}

} // namespace raypick::panels
