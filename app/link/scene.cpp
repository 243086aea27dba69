// The scene in a link. A lesson's is written whole, and the mesh scene as its changes from the built-in one.

#include "editor/document/camera.hpp"
#include "link/values.hpp"

#include <raypick/overloaded.hpp>

#include <algorithm>
#include <array>

namespace raypick::editor {
namespace {

/// A link says which edition of the mesh scene its changes are from. One that does not is from the first, and
/// must not gain the later objects, which could take its click.
constexpr int mesh_edition = 2;
constexpr std::array added_in_second_edition{"icon", "trigger"};

/// Whether a link's geometry may take the place of the scene's. The link's size must bound its own, and it
/// must name no other file.
bool may_replace(const io::Geometry& own, const io::Geometry& linked) {
    return std::visit(
        Overloaded{
            [](const OneOf<Plane, Sphere, Box, Billboard, io::InlineMesh> auto&) { return true; },
            [](const OneOf<io::Polyline, io::PointCloud, io::GeneratedMesh> auto&) { return false; },
            [&](const io::ModelFile& model) { return model.file == std::get<io::ModelFile>(own).file; }},
        linked);
}

/// Gives an object of the scene the numbers of its namesake in the link.
void take_numbers(OpenDocument& document, const io::DocumentObject& linked) {
    const auto id = object_named(document, linked.name);
    if (!id || document.item(*id).geometry->index() != linked.geometry.index())
        return;
    Item item = document.item(*id);
    if (may_replace(*item.geometry, linked.geometry))
        item.geometry = std::make_shared<const io::Geometry>(linked.geometry);
    item.placement = linked.placement;
    item.visibility = linked.visibility;
    item.role = linked.role;
    if (linked.color)
        item.color = linked.color;
    document.replace(*id, std::move(item));
}

void remove_deleted(OpenDocument& document, const LinkJson& link) {
    auto deleted = link.value("deleted", std::vector<std::string>{});
    if (!link.contains("edition"))
        deleted.insert(deleted.end(), added_in_second_edition.begin(), added_in_second_edition.end());
    for (const std::string& name : deleted)
        if (const auto id = object_named(document, name))
            document.remove(*id);
    if (!link.value("segment", true))
        document.set_segment(std::nullopt);
}

/// The poses are a member of their own, so that an animation does not count as a change to its model.
LinkJson unposed_json(const OpenDocument& document) {
    io::Document written = document.to_document();
    written.camera = document.camera;
    for (io::DocumentObject& object : written.objects)
        if (auto* model = std::get_if<io::ModelFile>(&object.geometry))
            model->playback = {};
    return document_json(written);
}

void keep_only_changes(const OpenDocument& document, LinkJson& link) {
    OpenDocument built_in = load_document(mesh_sample, Viewport{});
    for (const ObjectId id : built_in.ids())
        if (const std::string& name = built_in.item(id).name; !object_named(document, name))
            link["deleted"].push_back(name);
    const LinkJson before = unposed_json(built_in).at("objects");
    const LinkJson now = std::exchange(link["document"]["objects"], LinkJson::array());
    for (const LinkJson& object : now)
        if (std::find(before.begin(), before.end(), object) == before.end())
            link["document"]["objects"].push_back(object);

    // Whatever the reader would drop shows as a difference.
    read_scene(built_in, link);
    if (unposed_json(built_in).at("objects") != now)
        throw Error{"A link cannot hold objects that were added or renamed. Save the scene instead."};
}

} // namespace

void write_scene(const OpenDocument& document, LinkJson& link) {
    if (!document.is_lesson && document.source != mesh_sample)
        throw Error{"A link can hold a lesson or the built-in mesh scene, but not a file or another sample."};
    link["document"] = unposed_json(document);
    if (document.is_lesson)
        return;
    link["edition"] = mesh_edition;
    link["poses"] = poses_json(document, poses_of(document));
    link["playing"] = document.playing;
    if (!document.segment())
        link["segment"] = false;
    keep_only_changes(document, link);
}

void read_scene(OpenDocument& document, const LinkJson& link) {
    const io::Document linked = read_document_json(link.at("document"));
    for (const io::DocumentObject& object : linked.objects)
        take_numbers(document, object);
    if (document.segment() && linked.ray)
        document.set_segment(linked.ray);
    // A lesson relies on its objects and its segment.
    if (!document.is_lesson)
        remove_deleted(document, link);
    document.set_sections(linked.sections);
    read_poses(document, link.value("poses", LinkJson::object()));
    document.playing = link.value("playing", document.playing);
    if (!linked.camera)
        return;
    set_camera(document, *linked.camera);
    if (const LookAt camera = look_at(document, Viewport{}); is_z_up(camera) || is_upside_down(camera))
        lay_ground(document, camera.up);
}

} // namespace raypick::editor
