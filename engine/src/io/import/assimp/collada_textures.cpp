#if RAYPICK_WITH_ASSIMP

#include "io/import/assimp/collada_textures.hpp"

#include <iterator>
#include <set>

namespace raypick::io::collada {
namespace {

Element first_below(Element ancestor, std::string_view kind) {
    return ancestor.find_node([&](Element element) { return element.name() == kind; });
}

/// Returns the place among its mesh's sets of the UVs that an `<instance_material>` binds a texture to.
std::uint32_t bound_uv_set(const Document& document, Element binding, Element texture) {
    const Element input = binding.find_child_by_attribute("bind_vertex_input", "semantic",
                                                          texture.attribute("texcoord").value());
    const Element instance = binding.parent().parent().parent();
    std::set<unsigned> sets;
    for (const Element stated : descendants(document.geometry_at(instance.attribute("url").value()), "input"))
        if (stated.attribute("semantic").value() == std::string_view{"TEXCOORD"})
            sets.insert(stated.attribute("set").as_uint());
    const auto found = sets.find(input.attribute("input_set").as_uint());
    return found == sets.end() ? 0 : static_cast<std::uint32_t>(std::distance(sets.begin(), found));
}

/// Leaves alone what the texture's sampler does not state.
void read_wraps(Element effect, Element texture, TextureWrap& u, TextureWrap& v) {
    const Element parameter = effect.find_node([&](Element element) {
        return element.attribute("sid").value() == std::string_view{texture.attribute("texture").value()};
    });
    for (const auto& [key, wrap] : {std::pair{"wrap_s", &u}, std::pair{"wrap_t", &v}})
        if (const std::string_view mode = parameter.child("sampler2D").child_value(key); mode == "MIRROR")
            *wrap = TextureWrap::mirror;
        else if (mode == "CLAMP" || mode == "BORDER")
            *wrap = TextureWrap::clamp;
}

/// The formulas are those of "Determining Transparency (Opacity)" in the specification.
void read_opaque_mode(Element transparent, bool is_color_texture, OpacityMap& map) {
    const std::vector<double> stated = numbers_in(transparent.parent().child("transparency").child("float"));
    const double factor = stated.size() == 1 && stated[0] >= 0 && stated[0] <= 1 ? stated[0] : 1;
    const std::string_view mode = transparent.attribute("opaque").as_string("A_ONE");
    if (is_color_texture) {
        // Autodesk's exporter writes RGB_ZERO for the alpha of a color texture, whose white is not a hole.
        map.channel = OpacityChannel::alpha;
    } else if (mode.starts_with("RGB")) {
        map.channel = OpacityChannel::grey;
    }
    if (mode == "A_ZERO" || (mode == "RGB_ZERO" && !is_color_texture)) {
        map.base = 1;
        map.gain = -factor;
    } else if (factor > 0 && mode != "RGB_ZERO") {
        // Many exporters write 0 for "not transparent", which by the formula would hide the whole surface.
        map.gain = factor;
    }
}

} // namespace

void complete_textures(const Document& document, std::span<ImportedMaterial> materials) {
    // Assimp lists the materials that have an effect, in the order of their ids.
    std::map<std::string_view, Element> effects;
    for (const Element material : document.all("material"))
        if (const Element effect =
                document.find("effect", material.child("instance_effect").attribute("url").value()))
            effects.insert_or_assign(material.attribute("id").value(), effect);
    std::map<std::string_view, Element> bindings;
    for (const Element binding : document.all("instance_material")) {
        const std::string_view url = binding.attribute("target").value();
        bindings.emplace(url.substr(url.starts_with('#') ? 1 : 0), binding);
    }
    auto material = materials.begin();
    for (auto entry = effects.begin(); entry != effects.end() && material != materials.end();
         ++entry, ++material) {
        const auto& [id, effect] = *entry;
        const Element common = effect.child("profile_COMMON");
        std::optional<Texture>& color = material->material.texture;
        if (color) {
            const Element texture = first_below(common, "diffuse").child("texture");
            material->uv_set = bound_uv_set(document, bindings[id], texture);
            read_wraps(effect, texture, color->wrap_u, color->wrap_v);
        }
        if (std::optional<OpacityMap>& map = material->opacity_map) {
            const Element transparent = first_below(common, "transparent");
            map->uv_set = bound_uv_set(document, bindings[id], transparent.child("texture"));
            read_wraps(effect, transparent.child("texture"), map->wrap_u, map->wrap_v);
            read_opaque_mode(transparent, color && material->image == map->image, *map);
        }
    }
}

} // namespace raypick::io::collada

#endif
