#include "io/import/3mf/3mf_extensions.hpp"

#include "io/import/3mf/xml_part.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace raypick::io {
namespace {

/// Pieces of the URIs of the extensions that are read, that change no shape, or that `check_3mf_shape` sees.
constexpr std::array<std::string_view, 11> known_3mf_extensions{
    "/core/",         "/production/", "/material/", "/trianglesets/",      "/slice/",    "/beamlattice/",
    "/displacement/", "/volumetric/", "/implicit/", "/booleanoperations/", "/mirroring/"};

/// The elements that hold a shape, with what a message calls each.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> unread_3mf_shapes{
    {{"beamlattice", "a beam lattice"},
     {"booleanshape", "a boolean operation"},
     {"displacementmesh", "a displacement mesh"},
     {"levelset", "a volumetric level set"},
     {"boundary", "a volumetric level set"}}};

[[noreturn]] void fail_unread_shape(const pugi::xml_node& object, std::string_view shape) {
    throw Error{fmt::format("object {} holds {}, which raypick does not read; export it as a triangle mesh",
                            in_quotes(attribute_text(object, "id")), shape)};
}

/// An extension need not be listed as required to be used, so its elements are looked for.
void check_shape_elements(const pugi::xml_node& object, const pugi::xml_node& parent) {
    for (const pugi::xml_node& child : parent.children())
        for (const auto& [element, shape] : unread_3mf_shapes)
            if (local_name(child.name()) == element)
                fail_unread_shape(object, shape);
}

} // namespace

void check_3mf_requirements(const pugi::xml_node& model) {
    std::string_view prefixes = attribute_text(model, "requiredextensions");
    for (std::string_view prefix = take_word(prefixes); !prefix.empty(); prefix = take_word(prefixes)) {
        const std::string_view uri = namespace_uri(model, prefix);
        const auto is_in_uri = [&](std::string_view piece) {
            return uri.find(piece) != std::string_view::npos;
        };
        if (is_in_uri("/securecontent/"))
            throw Error{
                "it holds secure content, which raypick cannot decrypt; export it without encryption"};
        if (std::ranges::none_of(known_3mf_extensions, is_in_uri))
            throw Error{
                fmt::format("it requires the 3MF extension {}, which raypick does not read; export it "
                            "as a plain triangle mesh",
                            uri.empty() ? prefix : uri)};
    }
}

void check_3mf_shape(const pugi::xml_node& object) {
    const pugi::xml_node mesh = core_child(object, "mesh");
    check_shape_elements(object, object);
    check_shape_elements(object, mesh);
    for (const pugi::xml_node& child : mesh.children())
        if (local_name(child.name()) == "volumedata")
            check_shape_elements(object, child);
    if (attribute_text(object, "meshresolution") == "lowres")
        fail_unread_shape(object, "its true shape as a stack of slices");
    if (const std::string_view resolution = attribute_text(object, "modelresolution");
        resolution == "lowres" || resolution == "obfuscated")
        fail_unread_shape(object, "its true shape as an alternative model");
    if (!core_child(core_child(mesh, "triangles"), "triangle").empty() ||
        !core_child(object, "components").empty())
        return;
    // With no triangles, whatever else it holds stands in for them, as a mirrored mesh does.
    constexpr std::array<std::string_view, 5> plain{"mesh", "vertices", "triangles", "metadata",
                                                    "metadatagroup"};
    for (const pugi::xml_node& parent : {object, mesh})
        for (const pugi::xml_node& child : parent.children())
            if (child.type() == pugi::node_element &&
                std::ranges::count(plain, local_name(child.name())) == 0)
                fail_unread_shape(object, fmt::format("a <{}>", child.name()));
}

} // namespace raypick::io
