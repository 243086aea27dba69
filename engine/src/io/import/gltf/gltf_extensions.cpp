#include "io/import/gltf/gltf_extensions.hpp"

#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <string>

namespace raypick::io {
namespace {

// In these lists, a name that ends in an underscore stands for all that start with it.

constexpr auto extensions_read = std::to_array<std::string_view>(
    {"EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "EXT_texture_webp", "KHR_animation_pointer",
     "KHR_draco_mesh_compression", "KHR_gaussian_splatting", "KHR_gaussian_splatting_compression_spz_2",
     "KHR_materials_pbrSpecularGlossiness", "KHR_materials_unlit", "KHR_mesh_quantization",
     "KHR_meshopt_compression", "KHR_node_selectability", "KHR_node_visibility", "KHR_texture_transform"});

/// A file need not require these, but its surfaces are elsewhere without them.
constexpr auto extensions_that_move_hits = std::to_array<std::string_view>(
    {"CESIUM_RTC", "FRAUNHOFER_external_model", "KHR_accessor_float16", "KHR_accessor_float64",
     "KHR_billboard", "KHR_gaussian_splatting_compression_spz", "KHR_materials_displacement",
     "KHR_nodes_disable", "KHR_spz_", "MPEG_mesh_linking", "MPEG_scene_dynamic", "NV_displacement_micromap",
     "WEB3D_quantized_attributes"});

// clang-format off
constexpr auto extensions_that_move_no_hit = std::to_array<std::string_view>({
    // Shading, lights and images
    "ADOBE_materials_", "CESIUM_primitive_outline", "EXT_lights_", "EXT_materials_",
    "EXT_mesh_primitive_edge_visibility", "EXT_texture_astc", "EXT_texture_avif", "KHR_lights_",
    "KHR_materials_", "KHR_technique_", "KHR_techniques_", "KHR_texture_basisu", "MSFT_packing_",
    "MSFT_texture_dds", "NV_materials_", "VRMC_materials_",
    // Metadata, and other encodings of the same triangles
    "AGI_stk_metadata", "EXT_feature_metadata", "EXT_instance_features", "EXT_mesh_features",
    "EXT_mesh_manifold", "EXT_mesh_primitive_restart", "EXT_structural_metadata", "FB_geometry_metadata",
    "FB_ngon_encoding", "GODOT_single_root", "GRIFFEL_bim_data", "KHR_xmp", "KHR_xmp_", "VRM", "VRMC_vrm",
    // Sound, cameras, and what only a running simulation uses
    "KHR_audio", "KHR_audio_", "KHR_collision_shapes", "KHR_implicit_shapes", "KHR_node_hoverability",
    "KHR_physics_rigid_bodies", "MPEG_accessor_timed", "MPEG_audio_spatial", "MPEG_buffer_circular",
    "MPEG_media", "MPEG_viewport_recommended", "MSFT_audio_emitter", "OMI_physics_", "VRMC_springBone",
    // `moves_hits` refuses these where they matter, and `Accessors` does so for a timed accessor.
    "AGI_articulations", "MSFT_lod", "VRMC_node_constraint"});
// clang-format on

bool is_listed(std::string_view name, std::span<const std::string_view> list) {
    return std::ranges::any_of(list, [&](std::string_view entry) {
        return entry.ends_with('_') ? name.starts_with(entry) : name == entry;
    });
}

bool starts_articulated(GltfValue root) {
    for (const GltfValue articulation : root.extension("AGI_articulations")["articulations"].items())
        for (const GltfValue stage : articulation["stages"].items()) {
            const double neutral = stage["type"].text().ends_with("Scale") ? 1 : 0;
            if (stage["initialValue"].number(neutral) != neutral)
                return true;
        }
    return false;
}

/// Whether ignoring an extension is known to give wrong hits in this file.
bool moves_hits(GltfValue root, std::string_view name) {
    if (name == "AGI_articulations")
        return starts_articulated(root);
    // The lower levels are nodes outside the scene, and a file with no scene shows all its nodes.
    if (name == "MSFT_lod")
        return root["scenes"].size() == 0;
    // A constrained node follows another that moves.
    if (name == "VRMC_node_constraint")
        return root["animations"].size() > 0;
    return is_listed(name, extensions_that_move_hits);
}

/// The extensions that give a texture an image in another format. Whoever needs the image reports a format
/// that cannot be decoded.
std::set<std::string_view> texture_formats(GltfValue root) {
    std::set<std::string_view> names;
    for (const GltfValue texture : root["textures"].items())
        for (const std::string_view name : texture["extensions"].keys())
            if (texture.extension(name).is(JsonKind::object) && texture.extension(name)["source"])
                names.insert(name);
    return names;
}

std::set<std::string_view> names_in(GltfValue list) {
    std::set<std::string_view> names;
    for (const GltfValue entry : list.items())
        names.insert(entry.text());
    return names;
}

/// Some writers give a version as a number.
std::string version_text(GltfValue version) {
    return version.is(JsonKind::number) ? fmt::format("{}", version.number()) : std::string{version.text()};
}

/// Its major and minor numbers, as a decimal that is good for comparing with 2.0.
std::optional<double> version_number(std::string_view text) {
    const std::string_view numbers = text.substr(0, text.find_first_not_of("0123456789."));
    return to_number(numbers.substr(0, numbers.find('.', numbers.find('.') + 1)));
}

[[noreturn]] void refuse_version(std::string_view verb, std::string_view version) {
    throw Error{fmt::format("it {} glTF {}, and raypick reads only 1.0 and 2.0", verb, in_quotes(version))};
}

} // namespace

bool is_version_1(GltfValue root) {
    const GltfValue asset = root["asset"];
    if (!asset.is(JsonKind::object))
        return root["meshes"].is(JsonKind::object);
    if (const std::string least = version_text(asset["minVersion"]); version_number(least) > 2)
        refuse_version("needs", least);
    if (!asset["version"])
        return root["meshes"].is(JsonKind::object);
    const std::string text = version_text(asset["version"]);
    const std::optional<double> version = version_number(text);
    if (!version || version >= 3)
        refuse_version("is", text);
    // A later minor version may be read as 2.0, but the models that it links to would be missing.
    if (version > 2 && root["externalAssets"])
        refuse_version("has the external assets of", text);
    return version < 2;
}

bool requires_extension(GltfValue root, std::string_view name) {
    return names_in(root["extensionsRequired"]).contains(name);
}

void check_extensions(GltfValue root, Warnings& warnings) {
    const std::set<std::string_view> required = names_in(root["extensionsRequired"]);
    std::set<std::string_view> used = names_in(root["extensionsUsed"]);
    used.insert(required.begin(), required.end());
    for (const std::string_view name : used)
        if (moves_hits(root, name))
            throw Error{fmt::format("its geometry depends on the extension {}, which raypick does not read",
                                    in_quotes(name))};
    const std::set<std::string_view> image_formats = texture_formats(root);
    for (const std::string_view name : required) {
        if (name == "KHR_draco_mesh_compression" && RAYPICK_WITH_DRACO == 0)
            throw Error{"it requires the extension KHR_draco_mesh_compression, and this raypick was built "
                        "without Draco; export it without mesh compression"};
        if (is_listed(name, extensions_read) || image_formats.contains(name))
            continue;
        if (!is_listed(name, extensions_that_move_no_hit))
            throw Error{
                fmt::format("it requires the extension {}, which raypick does not read", in_quotes(name))};
        warnings.push_back(
            fmt::format("the extension {} is ignored; it does not change what is hit", in_quotes(name)));
    }
}

} // namespace raypick::io
