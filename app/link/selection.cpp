// The selection in a link, and the object that the Objects tab explains.

#include "link/values.hpp"

#include <set>

namespace raypick::editor {
namespace {

Selected read_faces(const OpenDocument& document, const LinkJson& json) {
    const draw::ObjectRef ref = read_ref(document, json.at("of"));
    const std::uint32_t part = ref.part.value_or(0);
    const Mesh* mesh = mesh_of(document.scene(), ref.object, part);
    if (!mesh)
        throw Error{"it selects faces of what is no mesh"};
    std::set<std::uint32_t> faces;
    for (const LinkJson& face : json.at("faces"))
        faces.insert(read_index(face, "face", mesh->face_count()));
    return {.object = ref.object, .parts = {{part, {faces.begin(), faces.end()}}}};
}

} // namespace

void write_selection(const OpenDocument& document, LinkJson& link) {
    for (const draw::SelectedFaces& some : document.selection().faces())
        link["selected_faces"].push_back(
            {{"of", ref_json(document, {some.object, some.part})}, {"faces", some.faces}});
    for (const draw::ObjectRef& ref : document.selection().refs())
        link["selected"].push_back(ref_json(document, ref));
    if (document.chosen)
        link["chosen"] = ref_json(document, *document.chosen);
}

void read_selection(OpenDocument& document, const LinkJson& link) {
    for (const LinkJson& some : link.value("selected_faces", LinkJson::array()))
        document.change_selection().paint(document.scene(), {read_faces(document, some)}, Paint::add);
    for (const LinkJson& ref : link.value("selected", LinkJson::array()))
        document.change_selection().toggle(read_ref(document, ref));
    if (link.contains("chosen"))
        document.chosen = read_ref(document, link["chosen"]);
}

} // namespace raypick::editor
