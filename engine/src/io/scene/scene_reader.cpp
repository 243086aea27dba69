#include <raypick/io/scene_file.hpp>

#include "io/files.hpp"
#include "io/import/formats.hpp"
#include "io/scene/json_value.hpp"
#include "io/scene/names.hpp"
#include "io/text.hpp"
#include "scene/roles.hpp"

#include <raypick/io/limits.hpp>
#include <raypick/io/utf8.hpp>
#include <raypick/overloaded.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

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

Plane read_as(std::type_identity<Plane>, JsonMembers& members) {
    Plane plane;
    members.read("point", plane.point);
    const JsonValue normal = members.required("normal");
    plane.normal = normal.vector();
    if (plane.normal == Vec3(0))
        normal.fail("must not be zero");
    return plane;
}

Sphere read_as(std::type_identity<Sphere>, JsonMembers& members) {
    Sphere sphere;
    members.read("center", sphere.center);
    const JsonValue radius = members.required("radius");
    sphere.radius = radius.number();
    if (sphere.radius < 0)
        radius.fail(fmt::format("is {}; it must not be negative", sphere.radius));
    return sphere;
}

Box read_as(std::type_identity<Box>, JsonMembers& members) {
    const JsonValue min = members.required("min");
    const Box box{min.vector(), members.required("max").vector()};
    if (box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z)
        min.fail("must not be above \"max\" on any axis");
    return box;
}

std::vector<Vec3> read_vertices(JsonMembers& members) {
    const JsonValue list = members.required("vertices");
    std::vector<Vec3> vertices;
    vertices.reserve(list.size());
    list.for_each([&](const JsonValue& item) { vertices.push_back(item.vector()); });
    return vertices;
}

template <OneOf<Polyline, PointCloud> Wire>
Wire read_as(std::type_identity<Wire>, JsonMembers& members) {
    Wire wire{read_vertices(members)};
    members.read("pick_radius", wire.pick_radius);
    if (wire.pick_radius < 0)
        members.required("pick_radius").fail("must not be negative");
    return wire;
}

InlineMesh read_as(std::type_identity<InlineMesh>, JsonMembers& members) {
    InlineMesh mesh{read_vertices(members), {}};
    members.required("triangles").for_each([&](const JsonValue& triangle) {
        if (triangle.size() != 3)
            triangle.fail(fmt::format("needs 3 vertex numbers to a triangle, not {}", triangle.size()));
        std::uint32_t* corner = mesh.triangles.emplace_back().data();
        triangle.for_each([&](const JsonValue& item) {
            const std::uint32_t vertex = *corner++ = item.whole_number();
            if (vertex >= mesh.vertices.size())
                item.fail(fmt::format("names vertex {}, but there are only {}, counted from 0", vertex,
                                      mesh.vertices.size()));
        });
    });
    return mesh;
}

GeneratedMesh read_as(std::type_identity<GeneratedMesh>, JsonMembers& members) {
    GeneratedMesh mesh{static_cast<Generator>(members.required("shape").choice(generator_names))};
    if (const auto divisions = members.find("divisions")) {
        if (divisions->size() != 2)
            divisions->fail("needs 2 numbers");
        std::vector<std::uint32_t> counts;
        divisions->for_each([&](const JsonValue& item) { counts.push_back(item.whole_number()); });
        mesh.divisions = Divisions{counts[0], counts[1]};
    }
    return mesh;
}

Placement read_placement(JsonMembers& members) {
    if (const auto matrix = members.find("matrix")) {
        if (members.find("translation") || members.find("rotation") || members.find("scale"))
            matrix->fail(R"(cannot be given with "translation", "rotation" or "scale")");
        const auto numbers = matrix->numbers<16>();
        if (numbers[3] != 0 || numbers[7] != 0 || numbers[11] != 0)
            matrix->fail("looks transposed: counting from 0, its translation belongs at 12 to 14, and 3, 7 "
                         "and 11 must be 0");
        return Transform::from_array(numbers);
    }
    Trs trs;
    members.read("translation", trs.translation);
    if (const auto scale = members.find("scale"))
        trs.scale = scale->kind() == JsonKind::number ? Vec3(scale->number()) : scale->vector();
    if (const auto rotation = members.find("rotation")) {
        const auto q = rotation->numbers<4>();
        trs.rotation = {q[0], q[1], q[2], q[3]};
        if (trs.rotation == Rotation{0, 0, 0, 0})
            rotation->fail("must not be zero; no rotation is [0, 0, 0, 1]");
        // Such as an axis and an angle. Rounding may leave a unit quaternion's number just over 1.
        if (std::ranges::any_of(q, [](double number) { return std::abs(number) > 1.01; }))
            rotation->warn("has a number over 1, but is read as a quaternion [x, y, z, w], not as angles");
    }
    return trs;
}

PartPath read_part_path(const JsonValue& list) {
    constexpr std::string_view expected = "needs the names of nodes, and then a primitive's number";
    if (list.size() < 2)
        list.fail(expected);
    PartPath path;
    list.for_each([&](const JsonValue& item) {
        const bool is_last = path.nodes.size() + 1 == list.size();
        if (item.kind() != (is_last ? JsonKind::number : JsonKind::string))
            item.fail(expected);
        if (is_last)
            path.primitive = item.whole_number();
        else
            path.nodes.emplace_back(item.string());
    });
    return path;
}

/// Reads the `part` and `path` of an entry of `moved_parts`, `hidden_parts` or `shown_parts`.
std::uint32_t read_part(JsonMembers& entry, ModelFile& model) {
    const std::uint32_t part = entry.required("part").whole_number();
    if (const auto stated = entry.find("path")) {
        const PartPath path = read_part_path(*stated);
        if (model.part_paths.emplace(part, path).first->second != path)
            stated->fail(fmt::format("differs from another that is given for part {}", part));
    }
    return part;
}

ModelFile read_as(std::type_identity<ModelFile>, JsonMembers& members) {
    const JsonValue file = members.required("file");
    ModelFile model{std::string{file.string()}};
    if (model.file.empty() || model.file.find('\0') != std::string::npos)
        file.fail("needs a path");
    if (const auto moved = members.find("moved_parts"))
        moved->for_each([&](const JsonValue& item) {
            JsonMembers move{item};
            const std::uint32_t part = read_part(move, model);
            if (!model.moved_parts.emplace(part, read_placement(move)).second)
                move.required("part").fail(fmt::format("{} is moved twice", part));
            if (UnknownKeys keys = move.unknown_keys(); !keys.empty())
                model.unknown_keys[part].moved = std::move(keys);
        });
    const auto read_parts = [&](const char* name, std::set<std::uint32_t>& parts,
                                UnknownKeys PartKeys::* keys) {
        if (const auto list = members.find(name))
            list->for_each([&](const JsonValue& item) {
                JsonMembers entry{item};
                const std::uint32_t part = read_part(entry, model);
                parts.insert(part);
                for (UnknownKey& key : entry.unknown_keys())
                    (model.unknown_keys[part].*keys).push_back(std::move(key));
            });
    };
    read_parts("hidden_parts", model.hidden_parts, &PartKeys::hidden);
    read_parts("shown_parts", model.shown_parts, &PartKeys::shown);
    if (const auto animation = members.find("animation"); animation && animation->kind() == JsonKind::number)
        model.playback.animation = animation->whole_number();
    else if (animation)
        model.playback.animation = std::string{animation->string()};
    if (const auto time = members.find("time"))
        model.playback.time = time->number();
    return model;
}

/// `type` is the place of an alternative of `Geometry`. Each needs its `read_as`.
template <std::size_t First = 0>
Geometry read_geometry(std::size_t type, JsonMembers& members) {
    if constexpr (First + 1 < std::variant_size_v<Geometry>)
        if (type != First)
            return read_geometry<First + 1>(type, members);
    return read_as(std::type_identity<std::variant_alternative_t<First, Geometry>>{}, members);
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
            document.sections.push_back(
                read_members(item, unknown.sections.emplace_back(),
                             [](JsonMembers& plane) { return read_as(std::type_identity<Plane>{}, plane); }));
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
