/// Holds a COLLADA file's XML, and finds the elements that its references name.
#pragma once

#include <pugixml.hpp>

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace raypick::io::collada {

using Element = pugi::xml_node;

class Document {
public:
    /// Throws `Error` for malformed XML.
    explicit Document(std::string_view xml);

    [[nodiscard]] Element root() const { return xml_.child("COLLADA"); }
    /// Returns an empty element if there is none. Exporters give one id to elements of different kinds.
    [[nodiscard]] Element find(std::string_view kind, std::string_view url) const;
    /// In the file's order.
    [[nodiscard]] std::vector<Element> all(std::string_view kind) const;
    /// Returns the `<geometry>` at `url`, or the one that the controller there deforms.
    [[nodiscard]] Element geometry_at(std::string_view url) const;

    /// Adds a copy after the element, with an id of its own.
    Element duplicate(Element element);
    void remove(Element element);
    /// In UTF-8.
    [[nodiscard]] std::string text() const;

private:
    using Key = std::pair<std::string, std::string>;

    pugi::xml_document xml_;
    std::map<Key, Element> by_id_;
};

/// Returns the elements of a kind at any depth below `ancestor`.
[[nodiscard]] std::vector<Element> descendants(Element ancestor, std::string_view kind);

/// Returns the URL of the element's `<input>` with this semantic.
[[nodiscard]] std::string_view input_url(Element element, const char* semantic);

[[nodiscard]] std::vector<std::string_view> words_in(Element element);
/// A word that is no number gives NaN.
[[nodiscard]] std::vector<double> numbers_in(Element element);

/// Throws `Error` that names what raypick does not read, and says what to do.
[[noreturn]] void refuse(std::string_view feature);

} // namespace raypick::io::collada
