#include "link/link.hpp"

#include "editor/document/camera.hpp"

#include <raypick/overloaded.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace raypick::editor {
namespace {

using LinkJson = nlohmann::ordered_json;

/// Whether a link may replace it: a lesson edits it, the link's size bounds its own, and it names no file.
bool is_spelled_out(const io::Geometry& geometry) {
    return std::visit(
        Overloaded{[](const OneOf<Plane, Sphere, Box, io::InlineMesh> auto&) { return true; },
                   [](const OneOf<io::Polyline, io::PointCloud, io::GeneratedMesh, io::ModelFile> auto&) {
                       return false;
                   }},
        geometry);
}

void write_parameter(const Parameter& parameter, LinkJson& json) {
    std::visit(Overloaded{[&](const Vec3* value) { json = {value->x, value->y, value->z}; },
                          [&](const OneOf<bool, int, double> auto* value) { json = *value; }},
               parameter.value);
}

void read_parameter(const Parameter& parameter, const LinkJson& json) {
    const auto in_range = [&](const LinkJson& given) {
        const auto number = given.get<double>();
        if (!(number >= parameter.least && number <= parameter.most))
            throw Error{
                fmt::format("its {} is not from {} to {}", parameter.name, parameter.least, parameter.most)};
        return number;
    };
    std::visit(Overloaded{[&](bool* value) { *value = json.get<bool>(); },
                          [&](int* value) { *value = static_cast<int>(in_range(json)); },
                          [&](double* value) { *value = in_range(json); },
                          [&](Vec3* value) {
                              *value = {in_range(json.at(0)), in_range(json.at(1)), in_range(json.at(2))};
                          }},
               parameter.value);
}

/// Gives the scene's segment and objects the numbers that their namesakes have in the document.
void take_numbers(OpenDocument& document, const io::Document& linked) {
    for (const io::DocumentObject& object : linked.objects) {
        for (const ObjectId id : std::vector{document.ids()}) {
            Item item = document.item(id);
            if (item.name != object.name || item.geometry->index() != object.geometry.index())
                continue;
            if (is_spelled_out(object.geometry))
                item.geometry = std::make_shared<const io::Geometry>(object.geometry);
            item.placement = object.placement;
            document.replace(id, std::move(item));
        }
    }
    if (document.segment() && linked.ray)
        document.set_segment(linked.ray);
}

void apply_link(Session& session, const LinkJson& link) {
    const io::Document linked = io::parse_document(link.at("document").dump(), "its scene").document;
    if (linked.camera)
        set_camera(session.document, *linked.camera);
    if (!session.lesson)
        return;
    take_numbers(session.document, linked);
    const LinkJson numbers = link.value("numbers", LinkJson::object());
    for (const Parameter& parameter : session.lesson->parameters())
        if (const std::string name{parameter.name}; numbers.contains(name))
            read_parameter(parameter, numbers[name]);
    if (link.contains("click")) {
        const Viewport viewport = session.document.framing.value_or(session.context.window.viewport);
        const auto [across, down] = link["click"].get<std::array<double, 2>>();
        const WindowPoint middle = center_of(viewport);
        const WindowPoint at{middle.x + across * viewport.size.height,
                             middle.y + down * viewport.size.height};
        if (contains(session.context.window.viewport, at))
            session.picker.place_marker(at);
    }
}

} // namespace

std::string write_link(Editor& editor) {
    Session& session = editor.sessions.current();
    if (!session.lesson && session.document.source != mesh_sample)
        throw Error{"A link can hold a lesson or the built-in scene, but not a file."};

    io::Document linked = session.lesson ? session.document.to_document() : io::Document{};
    linked.camera = session.document.camera;
    LinkJson link{{"version", link_version},
                  {"scene", name_of(session.about())},
                  {"document", LinkJson::parse(io::to_text(linked))}};
    if (editor.settings.method == Method::gpu)
        link["gpu"] = true;
    if (!session.lesson)
        return link.dump();

    for (const Parameter& parameter : session.lesson->parameters())
        write_parameter(parameter, link["numbers"][std::string{parameter.name}]);
    // From the middle and in heights of the picture, a click is the same ray in a window of any size.
    if (const auto& click = session.picker.last_click();
        click && same_picture(click->view, session.picker.view())) {
        const Viewport viewport = session.document.framing.value_or(click->view.viewport());
        link["click"] = {(click->cursor.x - center_of(viewport).x) / viewport.size.height,
                         (click->cursor.y - center_of(viewport).y) / viewport.size.height};
    }
    return link.dump();
}

void open_link(Editor& editor, std::string_view text) {
    bool started = false;
    const auto refuse = [&](std::string_view cause) {
        if (started && editor.sessions.current().lesson)
            editor.sessions.reset_lesson();
        editor.notifications.tell(Severity::error, fmt::format("This link cannot be opened: {}", cause));
    };
    try {
        if (text.size() > longest_link)
            throw Error{fmt::format("it is past the limit of {} characters", longest_link)};
        const LinkJson link = LinkJson::parse(text);
        if (link.at("version") != link_version)
            throw Error{"it is from a later version of raypick"};
        const Session* session = editor.sessions.named(link.at("scene").get<std::string>());
        if (session == nullptr)
            throw Error{"it names no scene that this version has"};
        editor.sessions.show(*session);
        started = true;
        if (session->lesson)
            editor.sessions.reset_lesson();
        apply_link(editor.sessions.current(), link);
        editor.settings.method = link.value("gpu", false) ? Method::gpu : Method::ray;
    } catch (const Error& error) {
        refuse(error.what());
    } catch (const LinkJson::exception&) {
        refuse("it is cut short or damaged");
    }
}

} // namespace raypick::editor
