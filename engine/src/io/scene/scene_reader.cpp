#include <raypick/io/scene_file.hpp>

#include "io/files.hpp"
#include "io/import/formats.hpp"
#include "io/scene/geometry_reader.hpp"
#include "io/scene/names.hpp"
#include "io/text.hpp"
#include "scene/roles.hpp"

#include <raypick/io/limits.hpp>
#include <raypick/io/utf8.hpp>

#include <fmt/format.h>

#include <charconv>

namespace raypick::io {
namespace {

/// Reads an object's members with `read`, and puts those that it did not ask for in `unknown`.
template <typename Read>
auto read_members(const JsonValue& object, UnknownKeys& unknown, const Read& read) {
    JsonMembers members{object};
    auto result = read(members);
    unknown = members.unknown_keys();
    return result;
}

Color read_color(const JsonValue& value) {
    constexpr std::string_view expected = R"(needs 3 or 4 numbers from 0 to 1, or "#rrggbb")";
    if (value.kind() == JsonKind::string) {
        const std::string_view text = value.string();
        const char* const end = text.data() + text.size();
        unsigned bits = 0;
        if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, bits, 16).ptr != end)
            value.fail(expected);
        return {(bits >> 16) / 255.0, (bits >> 8 & 255) / 255.0, (bits & 255) / 255.0};
    }
    if (value.kind() != JsonKind::array || value.size() < 3 || value.size() > 4)
        value.fail(expected);
    std::array<double, 4> channels{0, 0, 0, 1};
    double* channel = channels.data();
    value.for_each([&](const JsonValue& item) {
        if (item.number() < 0 || item.number() > 1)
            value.fail(expected);
        *channel++ = item.number();
    });
    return {channels[0], channels[1], channels[2], channels[3]};
}

DocumentObject read_object(const JsonValue& value, std::size_t place, std::string& subject) {
    subject = fmt::format("object {}", place);
    JsonMembers members{value};
    const auto name = members.find("name");
    if (name)
        subject = "object " + in_quotes(name->string());
    const std::size_t type = members.required("type").choice(geometry_names);
    DocumentObject object{name ? std::string{name->string()}
                               : fmt::format("{} {}", geometry_names[type], place),
                          read_geometry(type, members), read_placement(members)};
    if (const auto color = members.find("color"))
        object.color = read_color(*color);
    members.read("visible", object.visibility.visible);
    members.read("pickable", object.visibility.pickable);
    if (const auto layer = members.find("layer"))
        object.visibility.layer = layer->whole_number(31);
    if (const auto role = members.find("role"))
        object.role = static_cast<Role>(role->choice(detail::role_names));
    object.unknown_keys = members.unknown_keys();
    return object;
}

CameraMatrices read_matrices(JsonMembers& members) {
    CameraMatrices camera{Transform::from_array(members.required("view").numbers<16>()),
                          Transform::from_array(members.required("projection").numbers<16>()),
                          {}};
    if (const auto clip = members.find("clip"))
        camera.convention.clip = static_cast<Clip>(clip->choice(clip_names));
    if (const auto reversed = members.find("reversed_z"); reversed && reversed->boolean())
        camera.convention.depth = Depth::reversed;
    return camera;
}

LookAt read_look_at(JsonMembers& members) {
    LookAt camera;
    camera.eye = members.required("eye").vector();
    members.read("target", camera.target);
    members.read("up", camera.up);
    members.read("near", camera.depth.near_plane);
    members.read("far", camera.depth.far_plane);
    const auto fov_y = members.find("fov_y");
    if (fov_y)
        camera.lens = Perspective{fov_y->number()};
    if (const auto height = members.find("height")) {
        if (fov_y)
            height->fail(R"(makes the camera orthographic, and cannot be given with "fov_y")");
        camera.lens = Orthographic{height->number()};
    }
    return camera;
}

Camera read_camera(const JsonValue& value, UnknownKeys& unknown) {
    const Camera::Description description = read_members(value, unknown, [](JsonMembers& members) {
        return members.find("view") || members.find("projection")
                   ? Camera::Description{read_matrices(members)}
                   : Camera::Description{read_look_at(members)};
    });
    return at_place([&] { return value.place(); },
                    [&] { return std::visit([](const auto& kind) { return Camera{kind}; }, description); });
}

Viewport read_viewport(JsonMembers& members) {
    Viewport viewport;
    if (const auto size = members.find("size")) {
        const auto numbers = size->numbers<2>();
        viewport.size = {numbers[0], numbers[1]};
        if (numbers[0] <= 0 || numbers[1] <= 0)
            size->fail("needs a width and a height above 0");
    }
    if (const auto offset = members.find("offset"))
        viewport.offset = {offset->numbers<2>()[0], offset->numbers<2>()[1]};
    members.read("scale", viewport.scale);
    if (viewport.scale <= 0)
        members.required("scale").fail("must be above 0");
    return viewport;
}

Segment read_ray(JsonMembers& members) {
    return {members.required("origin").vector(), members.required("end").vector()};
}

void check_version(const JsonValue& version) {
    if (version.number() > scene_version)
        version.fail(fmt::format("is {}, but this raypick reads only up to {}; use a newer one",
                                 version.number(), scene_version));
    if (version.number() != scene_version)
        version.fail(fmt::format("must be {}", scene_version));
}

Document read_scene(JsonMembers& members, std::string& subject) {
    if (const auto version = members.find("version"))
        check_version(*version);
    Document document;
    const JsonValue objects = members.required("objects");
    if (objects.size() > limits::objects)
        objects.fail(fmt::format("has {} entries, over the limit of {}", objects.size(), limits::objects));
    document.objects.reserve(objects.size());
    objects.for_each([&](const JsonValue& item) {
        document.objects.push_back(read_object(item, document.objects.size() + 1, subject));
    });

    SceneKeys& unknown = document.unknown_keys;
    const auto about = [&](std::string_view key) {
        subject = key;
        return members.find(key);
    };
    if (const auto camera = about("camera"))
        document.camera = read_camera(*camera, unknown.camera);
    if (const auto viewport = about("viewport"))
        document.viewport = read_members(*viewport, unknown.viewport, read_viewport);
    if (const auto ray = about("ray"))
        document.ray = read_members(*ray, unknown.ray, read_ray);
    if (const auto sections = about("sections")) {
        if (sections->size() > limits::sections)
            sections->fail(fmt::format("has more planes than the limit of {}", limits::sections));
        sections->for_each([&](const JsonValue& item) {
            document.sections.push_back(read_members(item, unknown.sections.emplace_back(), read_plane));
        });
    }
    subject.clear();
    unknown.top = members.unknown_keys();
    return document;
}

ParsedDocument parse_unnamed(std::string_view text) {
    if (text.size() > limits::scene_file_bytes)
        throw Error{
            fmt::format("the text is larger than the limit of {} MiB", limits::scene_file_bytes >> 20)};
    refuse_utf16(text);
    text = without_byte_order_mark(text);
    if (trimmed(text).empty())
        throw Error{"the file is empty"};
    JsonReading reading{parse_json(text)};
    JsonMembers members{JsonValue{reading, 0, {}}};
    Document document = read_scene(members, reading.subject);
    return {std::move(document), std::move(reading.warnings)};
}

} // namespace

ParsedDocument parse_document(std::string_view text, std::string_view source) {
    ParsedDocument parsed =
        at_place([&] { return std::string{source}; }, [&] { return parse_unnamed(text); });
    for (std::string& warning : parsed.warnings)
        warning = fmt::format("{}: {}", source, warning);
    return parsed;
}

bool has_comments(const std::filesystem::path& path) {
    try {
        return has_json_comment(read_named_file(path, limits::scene_file_bytes));
    } catch (const Error&) {
        return false;
    }
}

ParsedDocument read_document(const std::filesystem::path& path) {
    ParsedDocument parsed;
    if (is_model_path(path)) {
        parsed.document.objects.push_back({to_utf8(path.stem()), ModelFile{to_utf8(path.filename())}});
    } else {
        const auto read = [&] {
            refuse_unread_splat_format(path);
            const LoadOptions silent;
            std::string text = read_file(path, limits::scene_file_bytes, LoadStep{silent, {}});
            const std::string_view start = trimmed(without_byte_order_mark(text));
            if (!extension_of(path).starts_with("json") && !start.starts_with('{') && !start.starts_with('/'))
                throw Error{
                    "it is not a scene file, and its extension is of no model format that raypick reads; " +
                    readable_formats()};
            return text;
        };
        parsed = parse_document(at_place([&] { return to_utf8(path); }, read), to_utf8(path));
    }
    parsed.document.folder = path.parent_path();
    return parsed;
}

} // namespace raypick::io
