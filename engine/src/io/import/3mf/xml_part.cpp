#include "io/import/3mf/xml_part.hpp"

#include "io/text.hpp"

#include <fmt/format.h>

namespace raypick::io {
namespace {

std::string_view xml_prefix(std::string_view name) {
    const std::size_t colon = name.find(':');
    return name.substr(0, colon == std::string_view::npos ? 0 : colon);
}

} // namespace

XmlPart::XmlPart(const ZipArchive& archive, std::string_view name) : text{archive.read(name)} {
    if (const pugi::xml_parse_result result = document.load_buffer_inplace(text.data(), text.size()); !result)
        throw Error{fmt::format("{} is not XML: {} at byte {}", in_quotes(name), result.description(),
                                result.offset)};
}

std::string_view local_name(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

std::string_view namespace_uri(pugi::xml_node node, std::string_view prefix) {
    const std::string declaration = fmt::format("xmlns:{}", prefix);
    while (!node.empty() && node.attribute(declaration.c_str()).empty())
        node = node.parent();
    return node.attribute(declaration.c_str()).value();
}

bool is_core(const pugi::xml_node& node, std::string_view name) {
    const std::string_view written = node.name();
    if (written == name)
        return true;
    if (local_name(written) != name)
        return false;
    const std::string_view prefix = xml_prefix(written);
    return prefix == xml_prefix(node.parent().name()) ||
           namespace_uri(node, prefix).find("/3dmanufacturing/core/") != std::string_view::npos;
}

pugi::xml_node core_child(const pugi::xml_node& parent, std::string_view name) {
    return parent.find_child([&](const pugi::xml_node& child) { return is_core(child, name); });
}

std::vector<pugi::xml_node> core_children(const pugi::xml_node& parent, std::string_view name) {
    std::vector<pugi::xml_node> children;
    for (const pugi::xml_node& child : parent.children())
        if (is_core(child, name))
            children.push_back(child);
    return children;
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

} // namespace raypick::io
