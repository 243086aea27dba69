#if RAYPICK_WITH_ASSIMP

#include "io/import/assimp/collada_reader.hpp"

#include "io/files.hpp"
#include "io/import/assimp/assimp_skins.hpp"
#include "io/import/assimp/collada_animations.hpp"
#include "io/import/assimp/collada_nodes.hpp"
#include "io/import/assimp/collada_repairs.hpp"
#include "io/import/assimp/collada_textures.hpp"
#include "io/import/codecs/zip_archive.hpp"
#include "io/text.hpp"

#include <raypick/io/utf8.hpp>

#include <algorithm>
#include <map>

namespace raypick::io::collada {
namespace {

/// Returns the nodes under the `<skeleton>` elements of a node, or none if it has no such elements.
std::vector<std::uint32_t> skeleton_of(const Document& document, Element node, const NodesByName& by_name,
                                       const std::vector<ImportedNode>& nodes) {
    std::vector<std::uint32_t> joints;
    for (const Element instance : node.children("instance_controller"))
        for (const Element skeleton : instance.children("skeleton")) {
            const auto root =
                by_name.find(document.find("node", skeleton.child_value()).attribute("id").value());
            if (root == by_name.end())
                continue;
            // In depth-first order, a node's descendants follow it.
            joints.push_back(root->second);
            for (std::uint32_t next = root->second + 1;
                 next < nodes.size() && nodes[next].parent >= root->second; ++next)
                joints.push_back(next);
        }
    return joints;
}

/// Assimp takes the first joint of a name in the whole scene, which may be another character's.
void keep_within(std::span<const std::uint32_t> skeleton, std::span<const Element> elements, Skin& skin) {
    const auto sid = [&](std::uint32_t node) -> std::string_view {
        return elements[node].attribute("sid").value();
    };
    for (std::uint32_t& joint : std::span{skin.joints}.first(skin.joints.size() - 1))
        if (!sid(joint).empty() && std::ranges::find(skeleton, joint) == skeleton.end())
            if (const auto namesake = std::ranges::find(skeleton, sid(joint), sid);
                namesake != skeleton.end())
                joint = *namesake;
}

void bind_to_own_skeletons(const Document& document, std::span<const Element> elements,
                           ImportedModel& model) {
    const NodesByName by_name = nodes_by_name(model.nodes);
    std::map<Element, std::uint32_t> skinned;
    for (std::uint32_t node = 0; node < model.nodes.size(); ++node)
        for (const MeshUse& use : model.nodes[node].meshes) {
            if (!use.skin)
                continue;
            if (skinned.emplace(elements[node], node).first->second != node)
                refuse("several instances of a skinned node");
            keep_within(skeleton_of(document, elements[node], by_name, model.nodes), elements,
                        model.skins[*use.skin]);
        }
}

void move_back(const std::map<std::string, Vec3>& origins, ImportedMesh& mesh) {
    const auto origin = origins.find(mesh.name);
    if (origin == origins.end() || !mesh.vertices)
        return;
    ImportedVertices vertices = *mesh.vertices;
    for (Vec3& position : vertices.positions)
        position += origin->second;
    mesh.vertices = std::make_shared<const ImportedVertices>(std::move(vertices));
}

/// Returns the name of the document that the manifest gives, or else of the first.
std::string main_document(const ZipArchive& archive) {
    if (pugi::xml_document manifest;
        archive.contains("manifest.xml") && manifest.load_string(archive.read("manifest.xml").c_str())) {
        std::string_view name = trimmed(manifest.child_value("dae_root"));
        name.remove_prefix(name.starts_with("./") ? 2 : 0);
        if (name = name.substr(0, name.find('#')); archive.contains(name))
            return std::string{name};
    }
    for (const std::string& name : archive.names())
        if (name.ends_with(".dae"))
            return name;
    throw Error{"its archive holds no .dae file"};
}

} // namespace

ImportedModel read(const std::filesystem::path& path, std::string_view xml, const ImageFinder& find_image) {
    Document document{xml};
    const std::vector<Element> elements = scene_nodes(document);
    std::vector<NodeState> states;
    states.reserve(elements.size());
    for (const Element node : elements)
        states.push_back(state_of(properties_of(node)));
    Animations animations = read_animations(document, elements);
    repair(document);
    const std::map<std::string, Vec3> origins = move_to_origin(document);

    Assimp::Importer importer;
    const aiScene& scene =
        import_scene(importer, std::filesystem::path{path}.replace_extension("dae"), document.text());
    ImportedModel model = import_model(scene, {.skins = true, .opacity_maps = true}, find_image);
    if (model.nodes.size() != elements.size())
        refuse("an instance of a node from inside another node of a library");
    // The root keeps Assimp's transform, which gives the unit and the up axis.
    for (std::size_t node = 1; node < elements.size(); ++node)
        model.nodes[node].state = std::move(states[node]);
    for (ImportedMesh& mesh : model.meshes)
        move_back(origins, mesh);
    import_skins(scene, model);
    bind_to_own_skeletons(document, elements, model);
    complete_textures(document, model.materials);
    std::vector<std::string> names;
    for (const aiAnimation* animation : std::span{scene.mAnimations, scene.mNumAnimations})
        names.emplace_back(animation->mName.C_Str());
    model.animations = list_animations(std::move(animations), names);
    return model;
}

ImportedModel read_archive(const std::filesystem::path& path, std::string bytes) {
    // Images are read later, and only if they are needed.
    struct Opened {
        std::string bytes;
        ZipArchive archive{bytes};
    };
    const std::shared_ptr<const Opened> opened{new Opened{std::move(bytes)}};
    const std::string document = main_document(opened->archive);
    return read(path, opened->archive.read(document), [&](const std::string& name) -> ImportedImage {
        for (const std::filesystem::path& folder :
             {from_utf8(document).parent_path(), std::filesystem::path{}})
            if (const std::string entry = to_utf8(resolve(folder, name).lexically_normal());
                opened->archive.contains(entry))
                return {in_quotes(name), [opened, entry] { return opened->archive.read(entry); }};
        return images_beside(path)(name);
    });
}

} // namespace raypick::io::collada

#endif
