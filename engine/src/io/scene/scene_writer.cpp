#include <raypick/io/scene_file.hpp>

#include "io/files.hpp"
#include "io/import/built_in/built_in.hpp"
#include "io/scene/names.hpp"
#include "io/text.hpp"

#include <raypick/io/json_text.hpp>
#include <raypick/io/replace_file.hpp>
#include <raypick/io/utf8.hpp>
#include <raypick/overloaded.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace raypick::io {
namespace {

/// These write a number, or nested lists of numbers, so that they read back to the same bits.
JsonText exact(double value) {
    if (!std::isfinite(value))
        throw Error{fmt::format("the number {} cannot be written", value)};
    // "-0" would be read as an integer, which has no sign.
    return value == 0 && std::signbit(value) ? JsonText::verbatim("-0.0") : JsonText{value};
}

JsonText exact(const Vec3& value) {
    return JsonText::array().push(exact(value.x)).push(exact(value.y)).push(exact(value.z));
}

template <std::ranges::range List>
JsonText exact(const List& values) {
    JsonText list = JsonText::array();
    for (const auto& value : values)
        list.push(exact(value));
    return list;
}

/// Leaves out a default. The comparison is of text, which tells -0 from 0.
template <typename Value>
void add_unless(JsonText& out, std::string_view key, const Value& value, std::string_view usual) {
    if (const JsonText json = exact(value); json.text() != usual)
        out.add(key, json);
}

void write_members(JsonText& out, const UnknownKeys& keys) {
    for (const UnknownKey& key : keys)
        out.add(key.name, JsonText::verbatim(key.value));
}

void write_members(JsonText& out, const Transform& transform) {
    out.add("matrix", exact(transform.to_array()));
}

void write_members(JsonText& out, const Trs& trs) {
    const Rotation& q = trs.rotation;
    add_unless(out, "translation", trs.translation, "[0, 0, 0]");
    add_unless(out, "rotation", std::array{q.x, q.y, q.z, q.w}, "[0, 0, 0, 1]");
    add_unless(out, "scale", trs.scale, "[1, 1, 1]");
}

void write_placement(JsonText& out, const Placement& placement) {
    std::visit([&](const auto& kind) { write_members(out, kind); }, placement);
}

void write_members(JsonText& out, const Plane& plane) {
    out.add("point", exact(plane.point));
    out.add("normal", exact(plane.normal));
}

void write_members(JsonText& out, const Sphere& sphere) {
    out.add("center", exact(sphere.center));
    out.add("radius", exact(sphere.radius));
}

void write_members(JsonText& out, const Box& box) {
    out.add("min", exact(box.min));
    out.add("max", exact(box.max));
}

void write_members(JsonText& out, const InlineMesh& mesh) {
    out.add("vertices", exact(mesh.vertices));
    out.add("triangles", exact(mesh.triangles));
}

void write_members(JsonText& out, const OneOf<Polyline, PointCloud> auto& wire) {
    out.add("vertices", exact(wire.vertices));
    add_unless(out, "pick_radius", wire.pick_radius, "0");
}

void write_members(JsonText& out, const GeneratedMesh& mesh) {
    out.add("shape", generator_names[static_cast<std::size_t>(mesh.generator)]);
    if (mesh.divisions)
        out.add("divisions", exact(std::array{mesh.divisions->along, mesh.divisions->across}));
}

void write_members(JsonText& out, const Billboard& billboard) {
    out.add("center", exact(billboard.center));
    out.add("size", exact(std::array{billboard.size.width, billboard.size.height}));
    if (billboard.units != BillboardUnits::window)
        out.add("units", billboard_unit_names.at(static_cast<std::size_t>(billboard.units)));
    add_unless(out, "anchor", std::array{billboard.anchor.u, billboard.anchor.v}, "[0.5, 0.5]");
}

JsonText part_entry(const ModelFile& model, std::uint32_t part) {
    JsonText entry = JsonText::object().add("part", part);
    if (const auto path = model.part_paths.find(part); path != model.part_paths.end())
        entry.add("path", JsonText::array_of(path->second.nodes).push(path->second.primitive));
    return entry;
}

/// Puts the entries that match no part back among the others. Their paths outrank their numbers, so one whose
/// number another part has taken gets any that is free.
ModelFile with_unmatched_parts(ModelFile model) {
    const auto is_taken = [&](std::uint32_t part) {
        return model.moved_parts.contains(part) || model.hidden_parts.contains(part) ||
               model.shown_parts.contains(part);
    };
    std::uint32_t spare = 0;
    for (const UnmatchedPart& entry : model.unmatched_parts) {
        while (is_taken(spare))
            ++spare;
        const std::uint32_t part = is_taken(entry.part) ? spare : entry.part;
        if (entry.move)
            model.moved_parts[part] = *entry.move;
        if (entry.hidden)
            model.hidden_parts.insert(part);
        if (entry.shown)
            model.shown_parts.insert(part);
        model.part_paths[part] = entry.path;
        model.unknown_keys[part] = entry.unknown_keys;
    }
    return model;
}

void write_members(JsonText& out, const ModelFile& given) {
    ModelFile model = with_unmatched_parts(given);
    if (as_valid_utf8(model.file) != model.file)
        throw Error{"the model's path is not UTF-8; rename the file"};
    out.add("file", model.file);
    if (model.playback.animation)
        std::visit([&](const auto& choice) { out.add("animation", choice); }, *model.playback.animation);
    if (model.playback.time)
        out.add("time", exact(*model.playback.time));
    JsonText moves = JsonText::array();
    for (const auto& [part, placement] : model.moved_parts) {
        JsonText move = part_entry(model, part);
        write_placement(move, placement);
        write_members(move, model.unknown_keys[part].moved);
        moves.push(move);
    }
    if (!model.moved_parts.empty())
        out.add("moved_parts", moves);
    const auto write_parts = [&](const char* name, const std::set<std::uint32_t>& parts,
                                 UnknownKeys PartKeys::* keys) {
        JsonText list = JsonText::array();
        for (const std::uint32_t part : parts) {
            JsonText entry = part_entry(model, part);
            write_members(entry, model.unknown_keys[part].*keys);
            list.push(entry);
        }
        if (!parts.empty())
            out.add(name, list);
    };
    write_parts("hidden_parts", model.hidden_parts, &PartKeys::hidden);
    write_parts("shown_parts", model.shown_parts, &PartKeys::shown);
}

void write_members(JsonText& out, const DocumentObject& object) {
    out.add("name", object.name);
    out.add("type", type_name(object.geometry));
    std::visit([&](const auto& kind) { write_members(out, kind); }, object.geometry);
    write_placement(out, object.placement);
    if (const auto& color = object.color) {
        std::vector channels{color->red, color->green, color->blue};
        if (color->alpha != 1)
            channels.push_back(color->alpha);
        out.add("color", exact(channels));
    }
    if (!object.visibility.visible)
        out.add("visible", false);
    if (!object.visibility.pickable)
        out.add("pickable", false);
    add_unless(out, "layer", object.visibility.layer, "0");
    if (object.role != Role::solid)
        out.add("role", role_name(object.role));
    write_members(out, object.unknown_keys);
}

void write_members(JsonText& out, const LookAt& camera) {
    out.add("eye", exact(camera.eye));
    out.add("target", exact(camera.target));
    out.add("up", exact(camera.up));
    if (const auto* perspective = std::get_if<Perspective>(&camera.lens))
        out.add("fov_y", exact(perspective->fov_y_degrees));
    else
        out.add("height", exact(std::get<Orthographic>(camera.lens).height));
    out.add("near", exact(camera.depth.near_plane));
    out.add("far", exact(camera.depth.far_plane));
}

void write_members(JsonText& out, const CameraMatrices& camera) {
    out.add("view", exact(camera.view.to_array()));
    out.add("projection", exact(camera.projection.to_array()));
    out.add("clip", clip_names[static_cast<std::size_t>(camera.convention.clip)]);
    if (camera.convention.depth == Depth::reversed)
        out.add("reversed_z", true);
}

void write_members(JsonText& out, const Camera& camera) {
    std::visit([&](const auto& kind) { write_members(out, kind); }, camera.description());
}

void write_members(JsonText& out, const Viewport& viewport) {
    out.add("size", exact(std::array{viewport.size.width, viewport.size.height}));
    add_unless(out, "offset", std::array{viewport.offset.x, viewport.offset.y}, "[0, 0]");
    add_unless(out, "scale", viewport.scale, "1");
}

void write_members(JsonText& out, const Segment& ray) {
    out.add("origin", exact(ray.origin));
    out.add("end", exact(ray.end));
}

/// A camera that was given by matrices may have had the other kind's keys, unread. They give way once it has
/// moved.
UnknownKeys camera_keys(const Camera& camera, UnknownKeys keys) {
    constexpr std::array<std::string_view, 7> of_look_at{"eye",    "target", "up", "fov_y",
                                                         "height", "near",   "far"};
    if (std::holds_alternative<LookAt>(camera.description()))
        std::erase_if(keys,
                      [&](const UnknownKey& key) { return std::ranges::count(of_look_at, key.name) > 0; });
    return keys;
}

template <typename Value>
std::string object_text(const Value& value, const UnknownKeys& unknown) {
    JsonText out = JsonText::object();
    write_members(out, value);
    write_members(out, unknown);
    return out.text();
}

std::string entry_text(std::string_view key, std::string_view value) {
    return fmt::format("  {}: {},\n", JsonText{key}.text(), value);
}

/// An item to a line, so that a change to one object is a change to one line.
template <typename Value>
std::string list_text(const std::vector<Value>& values, std::vector<UnknownKeys> unknown = {}) {
    unknown.resize(values.size());
    std::string text = "[";
    for (std::size_t i = 0; i < values.size(); ++i)
        text.append(i == 0 ? "\n    " : ",\n    ").append(object_text(values[i], unknown[i]));
    return text + (values.empty() ? "]" : "\n  ]");
}

std::filesystem::path real_folder(const std::filesystem::path& folder) {
    std::error_code code;
    const std::filesystem::path full = std::filesystem::absolute(folder / ".", code);
    const std::filesystem::path real = std::filesystem::canonical(full, code);
    return code ? full.lexically_normal() : real;
}

std::filesystem::path top_folder(const std::filesystem::path& full) {
    const std::filesystem::path below_root = full.relative_path();
    return below_root.empty() ? full : full.root_path() / *below_root.begin();
}

/// A full path is the author's choice, unless it only reached the drive that the scene now moves to.
bool stays_full(const std::filesystem::path& file, const std::filesystem::path& from,
                const std::filesystem::path& to) {
    return file.is_absolute() && (file.root_name() == from.root_name() || file.root_name() != to.root_name());
}

/// Links are followed first, since ".." leaves the folder that a link points to.
Document moved_to(Document document, const std::filesystem::path& folder) {
    const std::filesystem::path from = real_folder(document.folder);
    const std::filesystem::path to = real_folder(folder);
    if (from == to)
        return document;
    for (DocumentObject& object : document.objects) {
        auto* model = std::get_if<ModelFile>(&object.geometry);
        if (model == nullptr || stays_full(resolve({}, model->file), from, to) ||
            is_built_in_model(resolve({}, model->file)))
            continue;
        const std::filesystem::path file = resolve(from, model->file);
        const std::filesystem::path full = real_folder(file.parent_path()) / file.filename();
        // A way through the root would break as soon as the scene file moved.
        const auto moved = top_folder(full) == top_folder(to) ? full.lexically_proximate(to) : full;
        const std::u8string text = moved.generic_u8string();
        model->file.assign(text.begin(), text.end());
    }
    return document;
}

} // namespace

std::string to_text(const Document& document) {
    std::string text = fmt::format("{{\n  \"version\": {},\n", scene_version);
    const SceneKeys& unknown = document.unknown_keys;
    for (const UnknownKey& key : unknown.top)
        text += entry_text(key.name, key.value);
    if (document.camera)
        text += entry_text("camera",
                           object_text(*document.camera, camera_keys(*document.camera, unknown.camera)));
    if (document.viewport)
        text += entry_text("viewport", object_text(*document.viewport, unknown.viewport));
    if (document.ray)
        text += entry_text("ray", object_text(*document.ray, unknown.ray));
    if (!document.sections.empty())
        text += entry_text("sections", list_text(document.sections, unknown.sections));
    return text + "  \"objects\": " + list_text(document.objects) + "\n}\n";
}

void write_document(const Document& document, const std::filesystem::path& path) {
    const auto write = [&] {
        if (is_model_path(path))
            throw Error{"that is the name of a model; give the scene a name that ends in .json"};
        const std::string text = to_text(moved_to(document, path.parent_path()));
        // A file that would be refused must never replace one that opens.
        static_cast<void>(parse_document(text, "the scene would not open again"));
        replace_file(path, text);
    };
    at_place([&] { return to_utf8(path); }, write);
}

} // namespace raypick::io
