/// Reads 3MF's core specification and its production extension. Assimp 5.2 aborts on a thumbnail, and no
/// version of it follows a component into another part of the archive, which is where slicers put meshes.
#include "io/files.hpp"
#include "io/import/codecs/zip_archive.hpp"
#include "io/import/formats.hpp"
#include "io/import/text_lines.hpp"

#include <raypick/io/limits.hpp>

#include <pugixml.hpp>

#include <algorithm>
#include <charconv>
#include <set>

namespace raypick::io {
namespace {

/// Returns a name without its namespace prefix, which each writer chooses for itself.
std::string_view local_name(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

std::string_view attribute_text(const pugi::xml_node& node, std::string_view name) {
    for (const pugi::xml_attribute& attribute : node.attributes())
        if (local_name(attribute.name()) == name)
            return trimmed(attribute.value());
    return {};
}

double xml_number(std::string_view text, const pugi::xml_node& node) {
    if (const std::optional<double> value = to_number(text))
        return *value;
    throw Error{fmt::format("in a <{}>, {}", node.name(),
                            text.empty() ? "a number is missing" : why_not_decimal(text))};
}

double number_attribute(const pugi::xml_node& node, const char* name) {
    return xml_number(trimmed(node.attribute(name).value()), node);
}

/// 3MF writes the three axes and then the translation.
Transform placement_of(const pugi::xml_node& node) {
    std::string_view text = attribute_text(node, "transform");
    Transform transform;
    for (int i = 0; i < 12 && (i > 0 || !text.empty()); ++i)
        transform.matrix[i / 3][i % 3] = xml_number(take_word(text), node);
    return transform;
}

/// One XML part of the archive, parsed in place.
struct XmlPart {
    std::string text;
    pugi::xml_document document;
    /// The objects and the groups of colors, by id.
    std::map<std::string_view, pugi::xml_node> resources;
    /// The children of each, so that a color is found by its number at once.
    std::map<std::string_view, std::vector<pugi::xml_node>> entries;

    XmlPart(const ZipArchive& archive, std::string_view name) : text{archive.read(name)} {
        if (const pugi::xml_parse_result result = document.load_buffer_inplace(text.data(), text.size());
            !result)
            throw Error{fmt::format("{} is not XML: {} at byte {}", in_quotes(name), result.description(),
                                    result.offset)};
        for (const pugi::xml_node& resource : document.document_element().child("resources").children()) {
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
std::optional<Color> object_color(const XmlPart& part, const pugi::xml_node& object) {
    const pugi::xml_node triangle = object.child("mesh").child("triangles").child("triangle");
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
    Reader3mf(std::string_view bytes, const LoadStep& step) : archive_{bytes}, step_{&step} {}

    ImportedModel read() {
        const XmlPart& root = part(root_part_name(archive_));
        push_children(root, root.document.document_element().child("build"), std::nullopt, 0);
        while (!pending_.empty()) {
            const Reference reference = pending_.back();
            pending_.pop_back();
            add_node(reference);
        }
        model_.warnings.assign(warnings_.begin(), warnings_.end());
        return std::move(model_);
    }

private:
    /// A build item or a component.
    struct Reference {
        const XmlPart* part;
        pugi::xml_node node;
        std::optional<std::uint32_t> parent;
        std::size_t depth;
    };

    const XmlPart& part(std::string_view name) {
        const auto [entry, is_new] = parts_.try_emplace(lower_case(name), archive_, name);
        const pugi::xml_node model = entry->second.document.document_element();
        for (std::string_view required = attribute_text(model, "requiredextensions");
             is_new && !required.empty();) {
            const std::string_view uri = attribute_text(model, take_word(required));
            if (uri.find("/production/") == std::string_view::npos &&
                uri.find("/material/") == std::string_view::npos)
                warnings_.insert(fmt::format("what the required extension {} adds is left out", uri));
        }
        return entry->second;
    }

    void push_children(const XmlPart& from, const pugi::xml_node& list, std::optional<std::uint32_t> parent,
                       std::size_t depth) {
        if (depth > limits::nesting)
            throw Error{fmt::format("its components contain themselves, or nest deeper than the limit of {}",
                                    limits::nesting)};
        for (pugi::xml_node child = list.last_child(); !child.empty(); child = child.previous_sibling())
            if (const std::string_view name = child.name(); name == "item" || name == "component")
                pending_.push_back({&from, child, parent, depth});
        check_instance_count(model_.nodes.size() + pending_.size());
    }

    void add_node(const Reference& reference) {
        const std::string_view path = attribute_text(reference.node, "path");
        const XmlPart& home = path.empty() ? *reference.part : part(path);
        const std::string_view id = attribute_text(reference.node, "objectid");
        const auto found = home.resources.find(id);
        if (found == home.resources.end())
            throw Error{fmt::format("it names object {}, which is not there", in_quotes(id))};
        const pugi::xml_node object = found->second;
        ImportedNode node{fmt::format("Object_{}", id), reference.parent, {placement_of(reference.node)}};
        if (!object.child("mesh").empty()) {
            const auto [mesh, is_new] =
                meshes_.try_emplace(object, static_cast<std::uint32_t>(model_.meshes.size()));
            if (is_new)
                add_mesh(home, object);
            node.meshes.push_back({mesh->second});
        }
        model_.nodes.push_back(std::move(node));
        push_children(home, object.child("components"), static_cast<std::uint32_t>(model_.nodes.size() - 1),
                      reference.depth + 1);
    }

    void add_mesh(const XmlPart& home, const pugi::xml_node& object) {
        stop_if_cancelled(step_->build());
        ImportedVertices vertices;
        Primitives triangles;
        const pugi::xml_node mesh = object.child("mesh");
        for (const pugi::xml_node& vertex : mesh.child("vertices").children("vertex"))
            vertices.positions.emplace_back(number_attribute(vertex, "x"), number_attribute(vertex, "y"),
                                            number_attribute(vertex, "z"));
        for (const pugi::xml_node& triangle : mesh.child("triangles").children("triangle")) {
            const auto corner = [&](const char* name) { return to_index(number_attribute(triangle, name)); };
            triangles.add_face(std::array{corner("v1"), corner("v2"), corner("v3")},
                               vertices.positions.size());
        }
        for (const pugi::xml_node& child : mesh.children())
            if (local_name(child.name()) == "beamlattice")
                warnings_.insert("its beam lattices are left out");
        model_.meshes.push_back({std::make_shared<const ImportedVertices>(std::move(vertices)),
                                 std::move(triangles), Numbering::weld,
                                 static_cast<std::uint32_t>(model_.materials.size())});
        const std::optional<Color> color = object_color(home, object);
        model_.materials.emplace_back().flat_color = color;
    }

    ZipArchive archive_;
    const LoadStep* step_;
    ImportedModel model_;
    std::map<std::string, XmlPart> parts_;
    std::map<pugi::xml_node, std::uint32_t> meshes_;
    std::vector<Reference> pending_;
    std::set<std::string> warnings_;
};

} // namespace

ImportedModel read_3mf(const std::filesystem::path& path, const LoadStep& step) {
    const std::string bytes = read_file(path, limits::model_file_bytes, step);
    return Reader3mf{bytes, step}.read();
}

} // namespace raypick::io
