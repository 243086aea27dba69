#include "io/import/3mf/slicer_settings.hpp"

#include "io/import/3mf/xml_part.hpp"
#include "io/import/gltf/gltf_json.hpp"
#include "io/import/text_lines.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace raypick::io {
namespace {

/// PrusaSlicer's and then Bambu Studio's. Both take any other type for a solid.
constexpr std::array<std::string_view, 8> unprinted_volume_types{
    "NegativeVolume", "ParameterModifier", "SupportBlocker",  "SupportEnforcer",
    "negative_part",  "modifier_part",     "support_blocker", "support_enforcer"};

std::string_view slicer_setting(const pugi::xml_node& node, const char* key) {
    return attribute_text(node.find_child_by_attribute("metadata", "key", key), "value");
}

SlicerVolume slicer_volume(std::string_view name, std::string_view type) {
    return {std::string{name}, std::ranges::count(unprinted_volume_types, type) == 0};
}

void add_volume_component(SlicerObject& object, const std::string& id, SlicerVolume volume) {
    object.places.emplace(id, object.components.size());
    object.components.push_back({std::move(volume), id});
}

SlicerVolume read_slicer_volume(const pugi::xml_node& node) {
    std::string_view type = slicer_setting(node, "volume_type");
    if (type.empty())
        type = attribute_text(node, "subtype");
    // Slic3r had only one other kind of volume, and a flag for it.
    if (type.empty() && slicer_setting(node, "modifier") == "1")
        type = "ParameterModifier";
    return slicer_volume(slicer_setting(node, "name"), type);
}

void read_slicer_object(const pugi::xml_node& node, SlicerObject& object) {
    if (object.name.empty())
        object.name = slicer_setting(node, "name");
    std::vector<VolumeRange> ranges;
    for (const pugi::xml_node& child : node.children()) {
        const std::string_view element = child.name();
        if (element != "volume" && element != "part")
            continue;
        if (element == "volume" || !child.attribute("lastid").empty())
            ranges.push_back({read_slicer_volume(child), to_index(number_attribute(child, "firstid")),
                              to_index(number_attribute(child, "lastid"))});
        else
            add_volume_component(object, std::string{attribute_text(child, "id")}, read_slicer_volume(child));
    }
    if (object.ranges.empty())
        object.ranges = std::move(ranges);
}

void read_prusa_project(std::string_view text, SlicerObjects& objects) {
    const GltfJson json{parse_json(text)};
    const auto id_of = [](const GltfValue& value) { return std::to_string(value.required("id").whole()); };
    for (const GltfValue& object : GltfValue{json}["objects"].items())
        for (const GltfValue& volume : object["volumes"].items())
            add_volume_component(objects[id_of(object)], id_of(volume),
                                 slicer_volume({}, volume["type"].text()));
}

} // namespace

SlicerVolume SlicerObject::volume_of(std::size_t place, std::string_view object_id) const {
    if (place < components.size() && components[place].object_id == object_id)
        return components[place].volume;
    const auto found = places.find(object_id);
    return found == places.end() ? SlicerVolume{} : components[found->second].volume;
}

SlicerObjects read_slicer_objects(const ZipArchive& archive) {
    SlicerObjects objects;
    for (const std::string_view name :
         {"Metadata/Slic3r_PE_model.config", "Metadata/model_settings.config"}) {
        if (!archive.contains(name))
            continue;
        const XmlPart settings{archive, name};
        for (const pugi::xml_node& node : settings.document.document_element().children("object"))
            at_place([&] { return in_quotes(name); },
                     [&] { read_slicer_object(node, objects[std::string{attribute_text(node, "id")}]); });
    }
    if (constexpr std::string_view name = "Metadata/PrusaSlicer3_project.json"; archive.contains(name))
        at_place([&] { return in_quotes(name); }, [&] { read_prusa_project(archive.read(name), objects); });
    return objects;
}

bool is_cura_modifier(const pugi::xml_node& object) {
    const auto marks = [](const pugi::xml_node& metadata) {
        const std::string_view key = attribute_text(metadata, "name");
        return (key == "cura:anti_overhang_mesh" || key == "cura:cutting_mesh" ||
                key == "cura:infill_mesh") &&
               lower_case(trimmed(metadata.child_value())) == "true";
    };
    return !core_child(object, "metadatagroup").find_child(marks).empty();
}

} // namespace raypick::io
