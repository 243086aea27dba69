#if RAYPICK_WITH_ASSIMP

#include "io/import/assimp/collada_repairs.hpp"

#include "geometry/math.hpp"
#include "io/import/assimp/lost_digits.hpp"
#include "io/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace raypick::io::collada {
namespace {

void refuse_unread_geometry(const Document& document) {
    if (!document.all("ph").empty())
        refuse("polygons with holes (<ph>)");
    for (const Element instance : document.all("instance_geometry"))
        for (const char* kind : {"spline", "brep"})
            if (!document.geometry_at(instance.attribute("url").value()).child(kind).empty())
                refuse(fmt::format("a <{}>", kind));
    for (const Element weights : document.all("vertex_weights"))
        if (std::string_view{weights.child_value("v")}.find('-') != std::string_view::npos)
            refuse("a skin whose vertices follow the bind shape (joint -1)");
}

/// Assimp 5.2 fails on any morph, and later versions lose its weights. With none, it is its base geometry.
void remove_morphs(Document& document) {
    for (const auto& [kind, key] : {std::pair{"instance_controller", "url"}, std::pair{"skin", "source"}})
        for (const Element user : document.all(kind))
            if (pugi::xml_attribute url = user.attribute(key);
                !document.find("controller", url.value()).child("morph").empty())
                url = fmt::format("#{}", document.geometry_at(url.value()).attribute("id").value()).c_str();
    for (const Element controller : document.all("controller")) {
        const Element targets = controller.child("morph").child("targets");
        const Element weights = document.find("source", input_url(targets, "MORPH_WEIGHT"));
        if (std::ranges::any_of(numbers_in(weights.child("float_array")), [](double w) { return w != 0; }))
            refuse("morph targets that change its still pose");
    }
    for (const Element morph : document.all("morph"))
        document.remove(morph);
    for (const Element controller : document.all("controller"))
        if (controller.child("skin").empty())
            document.remove(controller);
}

/// Where two instances of a mesh share only some of their materials, Assimp gives the second the wrong faces.
/// So each choice of materials gets a copy of the mesh.
void separate_material_bindings(Document& document, std::string_view kind) {
    std::map<Element, std::map<std::string, Element>> copies;
    for (const Element instance : document.all(fmt::format("instance_{}", kind))) {
        const Element original = document.find(kind, instance.attribute("url").value());
        const std::vector<Element> materials = descendants(instance, "instance_material");
        if (original.empty() || materials.size() < 2)
            continue;
        std::string choice;
        for (const Element material : materials)
            choice += fmt::format("{} {} ", material.attribute("symbol").value(),
                                  material.attribute("target").value());
        auto& by_choice = copies[original];
        const auto [copy, is_new] = by_choice.try_emplace(choice, original);
        if (is_new && by_choice.size() > 1)
            copy->second = document.duplicate(original);
        instance.attribute("url") = fmt::format("#{}", copy->second.attribute("id").value()).c_str();
    }
}

} // namespace

void repair(Document& document) {
    refuse_unread_geometry(document);
    remove_morphs(document);
    // Without this matrix Assimp 5.2 takes zeros, not the identity, and loses every inverse bind matrix.
    for (Element skin : document.all("skin"))
        if (skin.child("bind_shape_matrix").empty())
            skin.prepend_child("bind_shape_matrix").text() = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1";
    // Assimp writes such a channel into the first transform of any node whose id is a part of its target.
    for (const Element channel : document.all("channel"))
        if (pugi::xml_attribute target = channel.attribute("target");
            std::string_view{target.value()}.find('/') == std::string_view::npos)
            target = fmt::format("{}/", target.value()).c_str();
    // Assimp gives up on the whole model for an image without a file, which is only a missing texture.
    for (const Element image : document.all("image"))
        if (image.first_child().empty())
            document.remove(image);
    separate_material_bindings(document, "geometry");
    separate_material_bindings(document, "controller");
}

std::map<std::string, Vec3> move_to_origin(Document& document) {
    std::map<std::string, Vec3> origins;
    for (const Element geometry : document.all("geometry")) {
        const Element mesh = geometry.child("mesh");
        const std::string url{input_url(mesh.child("vertices"), "POSITION")};
        const Element source =
            mesh.find_child_by_attribute("source", "id", url.c_str() + (url.empty() ? 0 : 1));
        const Element accessor = source.child("technique_common").child("accessor");
        const std::size_t stride = std::max(3U, accessor.attribute("stride").as_uint());
        std::vector<double> numbers = numbers_in(source.child("float_array"));
        std::vector<Vec3> points;
        const std::size_t first = accessor.attribute("offset").as_uint();
        for (std::size_t i = first; i + 2 < numbers.size(); i += stride)
            points.emplace_back(numbers[i], numbers[i + 1], numbers[i + 2]);
        if (points.empty() || !std::ranges::all_of(numbers, [](double x) { return detail::is_finite(x); }))
            continue;
        const Box box = middle_box(points);
        const Vec3 origin = glm::round((box.min + box.max) / 2.0);
        // By then two of float's seven digits go on saying where the geometry is.
        if (detail::largest(detail::magnitudes(origin)) <= 100 * detail::largest(box.max - box.min))
            continue;
        for (std::size_t i = first; i + 2 < numbers.size(); i += stride)
            for (int axis = 0; axis < 3; ++axis)
                numbers[i + axis] -= origin[axis];
        source.child("float_array").text() = fmt::format("{:.9g}", fmt::join(numbers, " ")).c_str();
        origins.emplace(geometry.attribute("id").value(), origin);
    }
    return origins;
}

} // namespace raypick::io::collada

#endif
