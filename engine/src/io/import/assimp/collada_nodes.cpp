#if RAYPICK_WITH_ASSIMP

#include "io/import/assimp/collada_nodes.hpp"

#include "geometry/math.hpp"
#include "io/import/imported_model.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace raypick::io::collada {
namespace {

struct PropertyForm {
    std::string_view element;
    NodeProperty::Kind kind;
    std::size_t numbers;
};

constexpr std::array<PropertyForm, 5> transform_forms{{{"translate", NodeProperty::Kind::translate, 3},
                                                       {"rotate", NodeProperty::Kind::rotate, 4},
                                                       {"scale", NodeProperty::Kind::scale, 3},
                                                       {"matrix", NodeProperty::Kind::matrix, 16},
                                                       {"lookat", NodeProperty::Kind::lookat, 9}}};

Transform local_transform(const NodeProperty& property) {
    const std::vector<double>& n = property.numbers;
    const auto triple = [&](std::size_t first) { return Vec3{n[first], n[first + 1], n[first + 2]}; };
    switch (property.kind) {
    case NodeProperty::Kind::translate:
        return Transform::from_trs(triple(0));
    case NodeProperty::Kind::rotate:
        return Transform::from_trs(Vec3(0), detail::is_zero(triple(0)) ? Rotation{}
                                                                       : Rotation::about(triple(0), n[3]));
    case NodeProperty::Kind::scale:
        return Transform::from_trs(Vec3(0), {}, triple(0));
    case NodeProperty::Kind::matrix:
        return matrix_from_rows(n);
    case NodeProperty::Kind::lookat: {
        const Vec3 back = detail::unit(triple(0) - triple(3));
        const Vec3 right = detail::unit(glm::cross(triple(6), back));
        const Mat4 frame{Vec4{right, 0}, Vec4{glm::cross(back, right), 0}, Vec4{back, 0}, Vec4{triple(0), 1}};
        return detail::is_finite(frame) ? frame : Transform::from_trs(triple(0));
    }
    case NodeProperty::Kind::visibility:
        break;
    }
    return {};
}

/// Returns an empty element for a reference to nothing, which leaves nothing to draw.
Element instanced_node(const Document& document, Element scene, std::string_view url) {
    if (!url.starts_with('#'))
        refuse(fmt::format("a node from the file {}", in_quotes(url)));
    for (const char* kind : {"node", "visual_scene"})
        if (const Element node = document.find(kind, url))
            return node;
    // Some exporters refer to a node by its name.
    return scene.find_node([&](Element node) {
        return node.name() == std::string_view{"node"} && node.attribute("name").value() == url.substr(1);
    });
}

} // namespace

std::vector<Element> scene_nodes(const Document& document) {
    const Element scene =
        document.find("visual_scene",
                      document.root().child("scene").child("instance_visual_scene").attribute("url").value());
    std::vector<Element> nodes;
    std::vector<Element> pending{scene};
    while (!pending.empty()) {
        nodes.push_back(pending.back());
        pending.pop_back();
        const auto first_child = std::ssize(pending);
        for (const Element child : nodes.back().children("node"))
            pending.push_back(child);
        for (const Element instance : nodes.back().children("instance_node"))
            if (const Element node = instanced_node(document, scene, instance.attribute("url").value()))
                pending.push_back(node);
        std::reverse(pending.begin() + first_child, pending.end());
        // This also ends a node that is an instance of itself.
        check_instance_count(nodes.size() + pending.size());
    }
    return nodes;
}

std::vector<NodeProperty> properties_of(Element node) {
    if (!node.child("skew").empty())
        refuse("a <skew>");
    std::vector<NodeProperty> properties;
    for (const Element child : node.children()) {
        const auto form = std::ranges::find(transform_forms, child.name(), &PropertyForm::element);
        if (form == transform_forms.end())
            continue;
        std::vector<double> numbers = numbers_in(child);
        if (numbers.size() < form->numbers ||
            !std::ranges::all_of(numbers, [](double number) { return detail::is_finite(number); }))
            throw Error{fmt::format("a <{}> of node {} needs {} finite numbers", form->element,
                                    in_quotes(node.attribute("id").value()), form->numbers)};
        numbers.resize(form->numbers);
        properties.push_back({form->kind, child.attribute("sid").value(), std::move(numbers)});
    }
    // The format has no visibility, but Autodesk's and Feeling Software's exporters agree on this one.
    bool visible = true;
    for (const Element extra : node.children("extra"))
        for (const Element visibility : descendants(extra, "visibility"))
            visible = numbers_in(visibility) != std::vector{0.0};
    properties.push_back({NodeProperty::Kind::visibility, "visibility", {visible ? 1.0 : 0.0}});
    return properties;
}

NodeState state_of(std::span<const NodeProperty> properties) {
    Transform placement;
    bool visible = true;
    for (const NodeProperty& property : properties)
        if (property.kind == NodeProperty::Kind::visibility)
            visible = property.numbers.front() > 0;
        else
            placement = placement * local_transform(property);
    return {.placement = placement, .visible = visible};
}

Mat4 matrix_from_rows(std::span<const double> numbers) {
    Mat4 matrix{1.0};
    for (int i = 0; i < 12; ++i)
        matrix[i % 4][i / 4] = numbers[i];
    return matrix;
}

} // namespace raypick::io::collada

#endif
