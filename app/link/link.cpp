#include "link/link.hpp"

#include "link/values.hpp"

#include <raypick/overloaded.hpp>

#include <fmt/format.h>

namespace raypick::editor {
namespace {

void write_parameter(const Parameter& parameter, LinkJson& json) {
    std::visit(Overloaded{[&](const Vec3* value) { json = {value->x, value->y, value->z}; },
                          [&](const OneOf<bool, int, double> auto* value) { json = *value; }},
               parameter.value);
}

void read_parameter(const Parameter& parameter, const LinkJson& json) {
    const auto in_range = [&](const LinkJson& given) {
        return read_number(given, parameter.name, parameter.least, parameter.most);
    };
    std::visit(Overloaded{[&](bool* value) { *value = json.get<bool>(); },
                          [&](int* value) { *value = static_cast<int>(in_range(json)); },
                          [&](double* value) { *value = in_range(json); },
                          [&](Vec3* value) {
                              *value = {in_range(json.at(0)), in_range(json.at(1)), in_range(json.at(2))};
                          }},
               parameter.value);
}

LinkJson parse_link(std::string_view text) {
    if (text.size() > longest_link)
        throw Error{fmt::format("it is past the limit of {} characters", longest_link)};
    // JSON is copied and printed recursively, and a browser's stack is small.
    const auto limit_depth = [](int depth, LinkJson::parse_event_t /*event*/, LinkJson& /*value*/) {
        if (depth > 32)
            throw Error{"it is nested too deeply"};
        return true;
    };
    LinkJson link = LinkJson::parse(text, limit_depth);
    if (link.at("version") != link_version)
        throw Error{"it is from a later version of raypick"};
    return link;
}

/// Puts the scene on show back to how it opens.
void start_afresh(Editor& editor) {
    editor.sessions.open_tab({});
    if (editor.sessions.current().lesson)
        editor.sessions.reset_lesson();
    else
        editor.sessions.replace_mesh(load_document(mesh_sample, editor.window.viewport));
}

void apply_link(Editor& editor, const LinkJson& link) {
    Session& session = editor.sessions.current();
    editor.settings = read_settings(link);
    read_scene(session.document, link);
    if (session.lesson) {
        const LinkJson numbers = link.value("numbers", LinkJson::object());
        for (const Parameter& parameter : session.lesson->parameters())
            if (const std::string name{parameter.name}; numbers.contains(name))
                read_parameter(parameter, numbers[name]);
    }
    read_selection(session.document, link);
    // The tool decides whether a click snaps, so it comes first.
    read_tools(editor, link);
    read_click(session.context, link);
    // The sender's edits are where the reader starts, and not work of the reader's own.
    session.document.clear_history();
    session.document.mark_saved();
}

} // namespace

std::string write_link(Editor& editor) {
    Session& session = editor.sessions.current();
    LinkJson link{{"version", link_version}, {"scene", name_of(session.about())}};
    write_scene(session.document, link);
    if (session.lesson)
        for (const Parameter& parameter : session.lesson->parameters())
            write_parameter(parameter, link["numbers"][std::string{parameter.name}]);
    write_settings(editor.settings, link);
    write_selection(session.document, link);
    write_tools(editor, link);
    write_click(session.picker, session.document, link);

    // The page encodes only ASCII, and pasted text may be in any encoding.
    constexpr bool ensure_ascii = true;
    std::string text = link.dump(-1, ' ', ensure_ascii, LinkJson::error_handler_t::replace);
    if (text.size() > longest_link)
        throw Error{fmt::format("This link would take {} characters, and the limit is {}. {}", text.size(),
                                longest_link,
                                link.contains(LinkJson::json_pointer{"/mistakes/evidence"})
                                    ? "Paste only the lines that the snippet printed."
                                    : "Select fewer faces, or remove some section planes.")};
    return text;
}

void open_link(Editor& editor, std::string_view text) {
    const PickSettings settings = editor.settings;
    bool started = false;
    const auto refuse = [&](std::string_view cause) {
        if (started)
            start_afresh(editor);
        editor.settings = settings;
        editor.notifications.tell(Severity::error, fmt::format("This link cannot be opened: {}", cause));
    };
    try {
        const LinkJson link = parse_link(text);
        const Session* session = editor.sessions.named(link.at("scene").get<std::string>());
        if (session == nullptr)
            throw Error{"it names no scene that this version has"};
        if (has_unsaved_work(session->document))
            throw Error{"it would replace your unsaved work. Save that first, or open the link in a new tab"};
        editor.sessions.show(*session);
        started = true;
        start_afresh(editor);
        apply_link(editor, link);
    } catch (const Error& error) {
        refuse(error.what());
    } catch (const LinkJson::exception&) {
        refuse("it is cut short or damaged");
    }
}

} // namespace raypick::editor
