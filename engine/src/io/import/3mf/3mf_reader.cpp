/// Reads 3MF's core specification and its production extension. Assimp 5.2 aborts on a thumbnail, and no
/// version of it follows a component into another part of the archive, which is where slicers put meshes.
#include "io/files.hpp"
#include "io/former_tree.hpp"
#include "io/import/3mf/3mf_extensions.hpp"
#include "io/import/3mf/3mf_mesh.hpp"
#include "io/import/3mf/slicer_settings.hpp"
#include "io/import/3mf/xml_part.hpp"
#include "io/import/formats.hpp"
#include "io/text.hpp"

#include <raypick/io/limits.hpp>

#include <fmt/format.h>

#include <charconv>
#include <map>
#include <span>
#include <utility>

namespace raypick::io {
namespace {

/// 3MF writes the three axes and then the translation.
Transform placement_of(const pugi::xml_node& node) {
    std::string_view text = attribute_text(node, "transform");
    Transform transform;
    for (int i = 0; i < 12 && (i > 0 || !text.empty()); ++i)
        transform.matrix[i / 3][i % 3] = xml_number(take_word(text), node);
    return transform;
}

/// A part of the archive that holds a `<model>`.
struct ModelPart {
    XmlPart xml;
    /// The objects and the groups of colors, by id.
    std::map<std::string_view, pugi::xml_node> resources;
    /// The children of each, so that a color is found by its number at once.
    std::map<std::string_view, std::vector<pugi::xml_node>> entries;

    ModelPart(const ZipArchive& archive, std::string_view name) : xml{archive, name} {
        check_3mf_requirements(xml.document.document_element());
        for (const pugi::xml_node& resource :
             core_child(xml.document.document_element(), "resources").children()) {
            resources.emplace(attribute_text(resource, "id"), resource);
            entries.try_emplace(attribute_text(resource, "id"), resource.begin(), resource.end());
        }
    }
};

std::string root_part_name(const ZipArchive& archive) {
    const XmlPart relationships{archive, "_rels/.rels"};
    for (const pugi::xml_node& relationship : relationships.document.document_element().children())
        if (attribute_text(relationship, "Type").ends_with("/3dmodel"))
            return std::string{attribute_text(relationship, "Target")};
    throw Error{"its archive names no 3D model"};
}

/// Returns the object's own color, or else that of its first triangle.
std::optional<Color> object_color(const ModelPart& part, const pugi::xml_node& object) {
    const pugi::xml_node triangle =
        core_child(core_child(core_child(object, "mesh"), "triangles"), "triangle");
    const bool is_own = !attribute_text(object, "pid").empty();
    const auto group = part.entries.find(attribute_text(is_own ? object : triangle, "pid"));
    const unsigned number = (is_own ? object.attribute("pindex") : triangle.attribute("p1")).as_uint();
    if (group == part.entries.end() || number >= group->second.size())
        return std::nullopt;
    const pugi::xml_node entry = group->second[number];
    const std::string_view text =
        attribute_text(entry, local_name(entry.name()) == "base" ? "displaycolor" : "color");
    unsigned bits = 0;
    if (text.size() < 7 || std::from_chars(text.data() + 1, text.data() + 7, bits, 16).ptr != text.data() + 7)
        return std::nullopt;
    return Color{(bits >> 16) / 255.0, (bits >> 8 & 255) / 255.0, (bits & 255) / 255.0};
}

class Reader3mf {
public:
    Reader3mf(std::string_view bytes, const LoadStep& step)
        : archive_{bytes}, step_{&step}, root_{&part(root_part_name(archive_))},
          settings_{read_slicer_objects(archive_)} {}

    ImportedModel read() {
        push_references(core_children(core_child(root_->xml.document.document_element(), "build"), "item"),
                        {.part = root_});
        while (!pending_.empty()) {
            const Reference reference = std::move(pending_.back());
            pending_.pop_back();
            add_node(reference);
        }
        // These come last, so that the other parts have the numbers that saved scenes hold.
        for (auto& [owner, volume] : volumes_) {
            former_.split_off.emplace(owner, static_cast<std::uint32_t>(model_.nodes.size()));
            model_.nodes.push_back(std::move(volume));
        }
        model_.former_tree = std::make_shared<const detail::FormerTree>(std::move(former_));
        return std::move(model_);
    }

private:
    /// A build item or a component.
    struct Reference {
        const ModelPart* part = nullptr;
        std::optional<std::uint32_t> parent{};
        Transform parent_to_model{};
        std::size_t depth = 0;
        /// The slicer's object that it is a volume of.
        const SlicerObject* owner = nullptr;
        /// The only component of an object takes that object's name, if it has none.
        std::string inherited_name{};
        pugi::xml_node node{};
        /// Among its siblings.
        std::size_t place = 0;
    };

    /// What an `<object>` is, wherever it is placed.
    struct Contents {
        SlicerVolume own{};
        const SlicerObject* settings = nullptr;
        std::optional<std::uint32_t> mesh{};
        /// The meshes of the volumes that were split off.
        std::vector<std::uint32_t> volumes{};
        std::vector<pugi::xml_node> components{};
    };

    const ModelPart& part(std::string_view name) {
        return parts_.try_emplace(lower_case(name), archive_, name).first->second;
    }

    /// `shared` holds what the references have in common.
    void push_references(std::span<const pugi::xml_node> nodes, Reference shared) {
        if (shared.depth > limits::nesting)
            throw Error{fmt::format("its components contain themselves, or nest deeper than the limit of {}",
                                    limits::nesting)};
        check_instance_count(model_.nodes.size() + volumes_.size() + pending_.size() + nodes.size());
        for (shared.place = nodes.size(); shared.place-- > 0;) {
            shared.node = nodes[shared.place];
            pending_.push_back(shared);
        }
    }

    void add_node(const Reference& reference) {
        const std::string_view path = attribute_text(reference.node, "path");
        const ModelPart& home = path.empty() ? *reference.part : part(path);
        const std::string_view id = attribute_text(reference.node, "objectid");
        const Contents& contents = contents_of(home, id);
        const SlicerVolume volume =
            reference.owner == nullptr ? SlicerVolume{} : reference.owner->volume_of(reference.place, id);
        const Transform placement = placement_of(reference.node);
        const Transform to_model = reference.parent_to_model * placement;
        const auto index = static_cast<std::uint32_t>(model_.nodes.size());

        former_.names.push_back(fmt::format("Object_{}", id));
        std::string name = volume.name.empty() ? contents.own.name : volume.name;
        if (name.empty())
            name = reference.inherited_name;
        ImportedNode& node = model_.nodes.emplace_back();
        node.name = name.empty() ? former_.names.back() : name;
        node.parent = reference.parent;
        node.state = {.placement = placement, .visible = volume.solid && contents.own.solid};
        if (contents.mesh)
            node.meshes.push_back({*contents.mesh});
        for (const std::uint32_t mesh : contents.volumes)
            volumes_.emplace_back(index, ImportedNode{.name = model_.meshes[mesh].name,
                                                      .state = {.placement = to_model, .visible = false},
                                                      .meshes = {MeshUse{mesh}}});
        push_references(contents.components,
                        {&home, index, to_model, reference.depth + 1,
                         reference.owner == nullptr ? contents.settings : reference.owner,
                         contents.components.size() == 1 ? name : ""});
    }

    const Contents& contents_of(const ModelPart& home, std::string_view id) {
        const auto found = home.resources.find(id);
        if (found == home.resources.end())
            throw Error{fmt::format("it names object {}, which is not there", in_quotes(id))};
        const pugi::xml_node object = found->second;
        const auto [entry, is_new] = contents_.try_emplace(object);
        Contents& contents = entry->second;
        if (!is_new)
            return contents;
        check_3mf_shape(object);
        contents.own = {std::string{trimmed(object.attribute("name").value())}, !is_cura_modifier(object)};
        contents.components = core_children(core_child(object, "components"), "component");
        // Each part of the archive numbers its objects afresh, and the settings mean those of the first.
        if (const auto settings = settings_.find(id); settings != settings_.end() && &home == root_) {
            contents.settings = &settings->second;
            if (!settings->second.name.empty())
                contents.own.name = settings->second.name;
        }
        if (!core_child(object, "mesh").empty())
            add_meshes(home, object, contents);
        return contents;
    }

    void add_meshes(const ModelPart& home, const pugi::xml_node& object, Contents& contents) {
        stop_if_cancelled(step_->build());
        const auto add = [&](ImportedMesh mesh) {
            model_.meshes.push_back(std::move(mesh));
            return static_cast<std::uint32_t>(model_.meshes.size() - 1);
        };
        ImportedMesh mesh = read_3mf_mesh(core_child(object, "mesh"));
        mesh.material = static_cast<std::uint32_t>(model_.materials.size());
        model_.materials.emplace_back().flat_color = object_color(home, object);
        std::vector<ImportedMesh> volumes;
        if (contents.settings != nullptr) {
            volumes = split_off_volumes(mesh, contents.settings->ranges);
            contents.own.solid =
                contents.own.solid && contents.settings->volume_of(0, attribute_text(object, "id")).solid;
        }
        // An object with nothing solid in it is still a part, which starts hidden as a whole.
        if (mesh.primitives.empty() && !volumes.empty()) {
            mesh.primitives = read_3mf_mesh(core_child(object, "mesh")).primitives;
            contents.own.solid = false;
            volumes.clear();
        }
        contents.mesh = add(std::move(mesh));
        for (ImportedMesh& volume : volumes) {
            if (volume.name.empty())
                volume.name = "Modifier";
            contents.volumes.push_back(add(std::move(volume)));
        }
    }

    ZipArchive archive_;
    const LoadStep* step_;
    std::map<std::string, ModelPart> parts_;
    const ModelPart* root_;
    SlicerObjects settings_;
    std::map<pugi::xml_node, Contents> contents_;
    std::vector<Reference> pending_;
    ImportedModel model_;
    /// The nodes of the volumes that were split off, each with the node that it came from.
    std::vector<std::pair<std::uint32_t, ImportedNode>> volumes_;
    detail::FormerTree former_;
};

} // namespace

ImportedModel read_3mf(const std::filesystem::path& path, const LoadStep& step) {
    const std::string bytes = read_file(path, limits::model_file_bytes, step);
    return Reader3mf{bytes, step}.read();
}

} // namespace raypick::io
