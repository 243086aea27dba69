#include <raypick/io/scene_file.hpp>

#include "io/files.hpp"
#include "io/json_tree.hpp"
#include "io/names.hpp"
#include "io/text.hpp"

#include <raypick/io/utf8.hpp>

#include <fmt/format.h>

#include <cmath>

namespace raypick::io {
namespace {

/// The shortest text that reads back exactly.
std::string json_text(double value) {
    if (!std::isfinite(value))
        throw Error{fmt::format("the number {} cannot be written", value)};
    // "-0" would be read as a whole number, which has no sign.
    return value == 0 && std::signbit(value) ? "-0.0" : fmt::format("{}", value);
}

std::string json_text(const Vec3& value);

template <typename List>
requires requires(const List& list) {
    list.begin();
}
std::string json_text(const List& list) {
    std::string text;
    for (const auto& item : list)
        text.append(text.empty() ? "" : ", ").append(json_text(item));
    return fmt::format("[{}]", text);
}

std::string json_text(const Vec3& value) {
    return json_text(std::array{value.x, value.y, value.z});
}

/// An object on one line.
class MemberWriter {
public:
    void raw(std::string_view key, std::string_view json) {
        text_ += fmt::format("{}\"{}\": {}", text_.empty() ? "" : ", ", key, json);
    }

    void string(std::string_view key, std::string_view value) { raw(key, json_string(value)); }

    template <typename Value>
    void numbers(std::string_view key, const Value& value) {
        raw(key, json_text(value));
    }

    /// Compared as text, which tells -0 from 0.
    template <typename Value>
    void numbers_unless(std::string_view key, const Value& value, std::string_view usual) {
        if (const std::string json = json_text(value); json != usual)
            raw(key, json);
    }

    [[nodiscard]] std::string text() const { return fmt::format("{{{}}}", text_); }

private:
    std::string text_;
};

void write_members(MemberWriter& out, const Transform& transform) {
    out.numbers("matrix", transform.to_array());
}

void write_members(MemberWriter& out, const Trs& trs) {
    const Rotation& q = trs.rotation;
    out.numbers_unless("translation", trs.translation, "[0, 0, 0]");
    out.numbers_unless("rotation", std::array{q.x, q.y, q.z, q.w}, "[0, 0, 0, 1]");
    out.numbers_unless("scale", trs.scale, "[1, 1, 1]");
}

void write_placement(MemberWriter& out, const Placement& placement) {
    std::visit([&](const auto& kind) { write_members(out, kind); }, placement);
}

void write_members(MemberWriter& out, const Plane& plane) {
    out.numbers("point", plane.point);
    out.numbers("normal", plane.normal);
}

void write_members(MemberWriter& out, const Sphere& sphere) {
    out.numbers("center", sphere.center);
    out.numbers("radius", sphere.radius);
}

void write_members(MemberWriter& out, const Box& box) {
    out.numbers("min", box.min);
    out.numbers("max", box.max);
}

void write_members(MemberWriter& out, const InlineMesh& mesh) {
    out.numbers("vertices", mesh.vertices);
    out.numbers("triangles", mesh.triangles);
}

void write_members(MemberWriter& out, const Polyline& line) {
    out.numbers("vertices", line.vertices);
}

void write_members(MemberWriter& out, const PointCloud& cloud) {
    out.numbers("vertices", cloud.vertices);
}

void write_members(MemberWriter& out, const GeneratedMesh& mesh) {
    out.string("shape", generator_names[static_cast<std::size_t>(mesh.generator)]);
    if (mesh.divisions)
        out.numbers("divisions", std::array{mesh.divisions->along, mesh.divisions->across});
}

void write_members(MemberWriter& out, const ModelFile& model) {
    constexpr std::string_view replacement = "\xEF\xBF\xBD";
    if (json_string(model.file).find(replacement) != std::string::npos &&
        model.file.find(replacement) == std::string::npos)
        throw Error{"the model's path is not UTF-8; rename the file"};
    out.string("file", model.file);
    std::string moves;
    for (const auto& [part, placement] : model.moved_parts) {
        MemberWriter move;
        move.numbers("part", part);
        write_placement(move, placement);
        moves.append(moves.empty() ? "" : ", ").append(move.text());
    }
    if (!moves.empty())
        out.raw("moved_parts", fmt::format("[{}]", moves));
}

void write_members(MemberWriter& out, const DocumentObject& object) {
    out.string("name", object.name);
    out.string("type", type_name(object.geometry));
    std::visit([&](const auto& kind) { write_members(out, kind); }, object.geometry);
    write_placement(out, object.placement);
    if (const auto& color = object.color) {
        std::vector channels{color->red, color->green, color->blue};
        if (color->alpha != 1)
            channels.push_back(color->alpha);
        out.numbers("color", channels);
    }
    if (!object.visibility.visible)
        out.raw("visible", "false");
    if (!object.visibility.pickable)
        out.raw("pickable", "false");
    out.numbers_unless("layer", object.visibility.layer, "0");
}

void write_members(MemberWriter& out, const LookAt& camera) {
    out.numbers("eye", camera.eye);
    out.numbers("target", camera.target);
    out.numbers("up", camera.up);
    if (const auto* perspective = std::get_if<Perspective>(&camera.lens))
        out.numbers("fov_y", perspective->fov_y_degrees);
    else
        out.numbers("height", std::get<Orthographic>(camera.lens).height);
    out.numbers("near", camera.depth.near_plane);
    out.numbers("far", camera.depth.far_plane);
}

void write_members(MemberWriter& out, const CameraMatrices& camera) {
    out.numbers("view", camera.view.to_array());
    out.numbers("projection", camera.projection.to_array());
    out.string("clip", clip_names[static_cast<std::size_t>(camera.convention.clip)]);
    if (camera.convention.depth == Depth::reversed)
        out.raw("reversed_z", "true");
}

void write_members(MemberWriter& out, const Camera& camera) {
    std::visit([&](const auto& kind) { write_members(out, kind); }, camera.description());
}

void write_members(MemberWriter& out, const Viewport& viewport) {
    out.numbers("size", std::array{viewport.size.width, viewport.size.height});
    out.numbers_unless("offset", std::array{viewport.offset.x, viewport.offset.y}, "[0, 0]");
    out.numbers_unless("scale", viewport.scale, "1");
}

void write_members(MemberWriter& out, const Segment& ray) {
    out.numbers("origin", ray.origin);
    out.numbers("end", ray.end);
}

template <typename Value>
std::string object_text(const Value& value) {
    MemberWriter out;
    write_members(out, value);
    return out.text();
}

template <typename Value>
std::string optional_entry(std::string_view key, const std::optional<Value>& value) {
    return value ? fmt::format("  \"{}\": {},\n", key, object_text(*value)) : "";
}

/// An item to a line, so that a change to one object is a change to one line.
template <typename Value>
std::string list_text(const std::vector<Value>& values) {
    std::string text = "[";
    for (const Value& value : values)
        text.append(text.size() == 1 ? "\n    " : ",\n    ").append(object_text(value));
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

/// Links are followed first, since ".." leaves the folder that a link points to.
Document moved_to(Document document, const std::filesystem::path& folder) {
    const std::filesystem::path from = real_folder(document.folder);
    const std::filesystem::path to = real_folder(folder);
    if (from == to)
        return document;
    for (DocumentObject& object : document.objects) {
        auto* model = std::get_if<ModelFile>(&object.geometry);
        if (model == nullptr || resolve({}, model->file).is_absolute())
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
    text += optional_entry("camera", document.camera);
    text += optional_entry("viewport", document.viewport);
    text += optional_entry("ray", document.ray);
    if (!document.sections.empty())
        text += fmt::format("  \"sections\": {},\n", list_text(document.sections));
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
