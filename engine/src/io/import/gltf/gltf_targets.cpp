#include "io/import/gltf/gltf_targets.hpp"

#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace raypick::io {
namespace {

using NamedProperties = std::initializer_list<std::pair<std::string_view, Property>>;

std::optional<Property> property_named(std::string_view name, NamedProperties properties) {
    for (const auto& [known, property] : properties)
        if (known == name)
            return property;
    return std::nullopt;
}

std::optional<Property> core_property(std::string_view path) {
    return property_named(path, {{"translation", Property::translation},
                                 {"rotation", Property::rotation},
                                 {"scale", Property::scale},
                                 {"weights", Property::morph_weights}});
}

/// Takes these whole steps off the front of a pointer, if it starts with them.
bool take_steps(std::string_view& pointer, std::string_view steps) {
    if (!pointer.starts_with(steps) || (pointer.size() > steps.size() && pointer[steps.size()] != '/'))
        return false;
    pointer.remove_prefix(std::min(steps.size() + 1, pointer.size()));
    return true;
}

std::uint32_t take_index(std::string_view& pointer) {
    const std::string_view step = pointer.substr(0, pointer.find('/'));
    std::uint32_t index = 0;
    const auto [end, error] = std::from_chars(step.data(), step.data() + step.size(), index);
    if (error != std::errc{} || end != step.data() + step.size())
        throw Error{fmt::format("{} is not an index", in_quotes(step))};
    take_steps(pointer, step);
    return index;
}

[[noreturn]] void refuse_pointer() {
    throw Error{"it could move a hit, and raypick does not animate it"};
}

/// Reads the rest of a pointer to a node or a mesh, where `mesh` has the morph targets.
std::optional<ChannelTarget> weights_target(ChannelTarget target, GltfValue mesh, std::string_view rest) {
    if (!take_steps(rest, "weights")) {
        const bool is_unread = take_steps(rest, "extras") || (take_steps(rest, "extensions") &&
                                                              !take_steps(rest, "EXT_mesh_gpu_instancing"));
        if (!is_unread)
            refuse_pointer();
        return std::nullopt;
    }
    target.property = rest.empty() ? Property::morph_weights : Property::morph_weight;
    if (rest.empty())
        return target;
    const std::size_t count =
        mesh["primitives"].size() > 0 ? mesh["primitives"].at(0, "primitive")["targets"].size() : 0;
    target.morph_target = checked_index(take_index(rest), count, "morph target");
    if (!rest.empty())
        refuse_pointer();
    return target;
}

std::optional<ChannelTarget> node_target(const GltfFile& file, std::uint32_t index, std::string_view rest) {
    const GltfValue mesh = file["nodes"].at(index, "node")["mesh"];
    std::optional<Property> property = core_property(rest);
    if (!property)
        property =
            property_named(rest, {{"extensions/KHR_node_visibility/visible", Property::visible},
                                  {"extensions/KHR_node_selectability/selectable", Property::selectable}});
    if (property)
        return ChannelTarget{TargetKind::node, index, *property};
    return weights_target({TargetKind::node, index}, mesh ? file["meshes"].at(mesh.whole(), "mesh") : mesh,
                          rest);
}

/// Alpha moves a hit only where the material's mode lets it.
std::optional<Property> material_property(GltfValue material, std::string_view rest) {
    const std::string_view mode = material["alphaMode"].text("OPAQUE");
    if (rest == "alphaCutoff")
        return mode == "MASK" ? std::optional{Property::alpha_cutoff} : std::nullopt;
    if (rest == "alphaMode" || rest == "doubleSided")
        refuse_pointer();
    const bool is_glossy = static_cast<bool>(material.extension("KHR_materials_pbrSpecularGlossiness"));
    if (!take_steps(rest,
                    is_glossy ? "extensions/KHR_materials_pbrSpecularGlossiness" : "pbrMetallicRoughness"))
        return std::nullopt;
    std::optional<Property> property;
    if (take_steps(rest, is_glossy ? "diffuseFactor" : "baseColorFactor"))
        property = property_named(rest, {{"", Property::base_color}});
    else if (take_steps(rest, is_glossy ? "diffuseTexture" : "baseColorTexture"))
        property =
            property_named(rest, {{"extensions/KHR_texture_transform/offset", Property::texture_offset},
                                  {"extensions/KHR_texture_transform/rotation", Property::texture_rotation},
                                  {"extensions/KHR_texture_transform/scale", Property::texture_scale}});
    else
        return std::nullopt;
    if (!property && mode != "OPAQUE")
        refuse_pointer();
    return property;
}

} // namespace

std::optional<ChannelTarget> plain_target(GltfValue target) {
    const std::string_view path = target.required("path").text();
    if (!target["node"])
        return std::nullopt;
    const std::optional<Property> property = core_property(path);
    if (!property)
        throw Error{fmt::format("{} is not a path to animate", in_quotes(path))};
    return ChannelTarget{TargetKind::node, target["node"].whole(), *property};
}

std::optional<ChannelTarget> pointer_target(const GltfFile& file, std::string_view pointer) {
    if (take_steps(pointer, "/nodes")) {
        const std::uint32_t index = take_index(pointer);
        return node_target(file, index, pointer);
    }
    if (take_steps(pointer, "/meshes")) {
        const std::uint32_t index = take_index(pointer);
        return weights_target({TargetKind::mesh, index}, file["meshes"].at(index, "mesh"), pointer);
    }
    if (take_steps(pointer, "/materials")) {
        const std::uint32_t index = take_index(pointer);
        const auto property = material_property(file["materials"].at(index, "material"), pointer);
        return property ? std::optional{ChannelTarget{TargetKind::material, index, *property}} : std::nullopt;
    }
    if (!take_steps(pointer, "/cameras") && !take_steps(pointer, "/extensions") &&
        !take_steps(pointer, "/extras"))
        refuse_pointer();
    return std::nullopt;
}

} // namespace raypick::io
