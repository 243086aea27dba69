#include "editor/sessions.hpp"

#include <raypick/io/utf8.hpp>

#include <algorithm>
#include <cctype>

namespace raypick::editor {
namespace {

Tool* tool_with_tab(const Session& session, std::string_view title) {
    for (const auto& tool : session.tools)
        if (tool->has_tab() && tool->about().title == title)
            return tool.get();
    return nullptr;
}

} // namespace

std::string name_of(const Mode::About& about) {
    std::string name = about.title;
    for (char& letter : name)
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return name;
}

Session::Session(UiState& ui, OpenDocument loaded, std::unique_ptr<Lesson> taught)
    : document{std::move(loaded)}, picker{document, ui.window, ui.settings, ui.notifications},
      context{document, picker, ui.notifications, ui.window, ui.settings, pointer.hovered()},
      lesson{std::move(taught)} {
    document.is_lesson = lesson != nullptr;
    if (lesson)
        lesson->attach(context);
}

Sessions::Sessions(UiState& ui) : ui_{ui} {
    for (std::unique_ptr<Lesson>& lesson : make_all<Lesson>())
        all_.push_back(make(std::move(lesson)));
    all_.push_back(make(load_document(mesh_sample, ui.window.viewport), nullptr));
}

std::unique_ptr<Session> Sessions::make(OpenDocument document, std::unique_ptr<Lesson> lesson) {
    document.serial = ++serials_;
    return std::make_unique<Session>(ui_, std::move(document), std::move(lesson));
}

std::unique_ptr<Session> Sessions::make(std::unique_ptr<Lesson> lesson) {
    OpenDocument document = make_document(BuiltIn{name_of(lesson->about())},
                                          io::build_scene(lesson->document()), ui_.window.viewport);
    return make(std::move(document), std::move(lesson));
}

Session* Sessions::named(std::string_view name) const {
    const auto found = std::find_if(all_.begin(), all_.end(),
                                    [&](const auto& session) { return name_of(session->about()) == name; });
    return found == all_.end() ? nullptr : found->get();
}

void Sessions::show(const Session& session) {
    current().pointer.finish(current().context);
    current().picker.drop_gpu_clicks();
    for (current_ = 0; all_[current_].get() != &session;)
        ++current_;
    current().pointer.invalidate_hover();
    report::Json json = report::Json::object().add("name", name_of(session.about()));
    if (const auto* path = std::get_if<std::filesystem::path>(&session.document.source))
        json.add("file", io::to_utf8(*path));
    if (reporting_)
        ui_.notifications.emit("scene", json);
}

void Sessions::replace_mesh(OpenDocument document) {
    all_.back() = make(std::move(document), nullptr);
    show(mesh());
}

void Sessions::reset_lesson() {
    all_[current_] = make(std::move(make_all<Lesson>()[current_]));
}

Tool* Sessions::tab_tool() const {
    return tool_with_tab(current(), ui_.panels.tab);
}

Mode& Sessions::mode() const {
    if (Tool* tool = tab_tool())
        return *tool;
    return current().lesson ? static_cast<Mode&>(*current().lesson) : *current().tool;
}

void Sessions::choose_tool(Tool& tool) {
    Session& session = current();
    if (session.lesson)
        return;
    // A tool's tab hides gizmos and measurements, so it and those tools take turns.
    if (&tool != session.tools.front().get() && tab_tool())
        open_tab({});
    if (session.tool == &tool)
        return;
    session.document.selected_handle.clear();
    std::exchange(session.tool, &tool)->leave(session.context);
    tool.enter(session.context);
}

void Sessions::open_tab(std::string_view title) {
    const std::string before = std::exchange(ui_.panels.tab, std::string{title});
    if (tab_tool())
        choose_tool(*current().tools.front());
    for (const auto& session : all_) {
        if (Tool* closed = tool_with_tab(*session, before))
            closed->leave(session->context);
        if (Tool* opened = tool_with_tab(*session, title))
            opened->enter(session->context);
    }
}

} // namespace raypick::editor
