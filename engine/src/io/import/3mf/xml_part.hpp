/// Parses an XML part of a 3MF archive, whatever prefixes its writer chose for the namespaces.
#pragma once

#include "io/import/codecs/zip_archive.hpp"

#include <pugixml.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace raypick::io {

struct XmlPart {
    /// The document is parsed in place, and points into it.
    std::string text;
    pugi::xml_document document;

    /// Throws `Error` if the part is missing or is not XML.
    XmlPart(const ZipArchive& archive, std::string_view name);
};

/// Returns a name without its namespace prefix.
[[nodiscard]] std::string_view local_name(std::string_view name);

/// Returns the URI that a prefix stands for at a node, or nothing if it is not declared.
[[nodiscard]] std::string_view namespace_uri(pugi::xml_node node, std::string_view prefix);

/// Whether a child of a core element is the core specification's element of that name.
[[nodiscard]] bool is_core(const pugi::xml_node& node, std::string_view name);
[[nodiscard]] pugi::xml_node core_child(const pugi::xml_node& parent, std::string_view name);
[[nodiscard]] std::vector<pugi::xml_node> core_children(const pugi::xml_node& parent, std::string_view name);

/// Finds an attribute by its local name. One that is missing is empty.
[[nodiscard]] std::string_view attribute_text(const pugi::xml_node& node, std::string_view name);

/// Each throws `Error`, naming the element, for anything but a number.
[[nodiscard]] double xml_number(std::string_view text, const pugi::xml_node& node);
[[nodiscard]] double number_attribute(const pugi::xml_node& node, const char* name);

} // namespace raypick::io
