#if RAYPICK_WITH_ASSIMP

#include "io/import/assimp/collada_document.hpp"

#include "io/text.hpp"

#include <raypick/io/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <sstream>

namespace raypick::io::collada {
namespace {

/// It does not recurse, so no depth of nesting overflows the stack.
template <typename Visit>
void visit_descendants(Element ancestor, const Visit& visit) {
    static_cast<void>(ancestor.find_node([&](Element element) {
        visit(element);
        return false;
    }));
}

} // namespace

Document::Document(std::string_view xml) {
    const bool is_utf16 = xml.starts_with("\xFF\xFE") || xml.starts_with("\xFE\xFF");
    // Assimp 5.2 cannot parse numbers that follow white space.
    const pugi::xml_parse_result parsed =
        xml_.load_buffer(xml.data(), xml.size(), pugi::parse_default | pugi::parse_trim_pcdata,
                         is_utf16 ? pugi::encoding_auto : pugi::encoding_utf8);
    if (!parsed)
        throw Error{fmt::format("its XML is malformed at byte {}: {}", parsed.offset,
                                lower_case(parsed.description()))};
    visit_descendants(root(), [&](Element element) {
        if (const pugi::xml_attribute id = element.attribute("id"))
            by_id_.emplace(Key{element.name(), id.value()}, element);
    });
}

Element Document::find(std::string_view kind, std::string_view url) const {
    const auto found = by_id_.find(Key{kind, url.substr(url.starts_with('#') ? 1 : 0)});
    return found == by_id_.end() ? Element{} : found->second;
}

std::vector<Element> Document::all(std::string_view kind) const {
    return descendants(root(), kind);
}

Element Document::geometry_at(std::string_view url) const {
    for (std::size_t depth = 0; depth < limits::nesting; ++depth) {
        const Element controller = find("controller", url);
        if (const Element geometry = find("geometry", url); !geometry.empty() || controller.empty())
            return geometry;
        const Element skin = controller.child("skin");
        url = (skin.empty() ? controller.child("morph") : skin).attribute("source").value();
    }
    throw Error{fmt::format("the controller {} deforms itself", in_quotes(url))};
}

Element Document::duplicate(Element element) {
    const Element copy = element.parent().insert_copy_after(element, element);
    const std::string id = fmt::format("{} ({})", element.attribute("id").value(), by_id_.size());
    copy.attribute("id").set_value(id.c_str());
    by_id_.emplace(Key{copy.name(), id}, copy);
    return copy;
}

void Document::remove(Element element) {
    const auto forget = [&](Element gone) {
        const auto found = by_id_.find(Key{gone.name(), gone.attribute("id").value()});
        if (found != by_id_.end() && found->second == gone)
            by_id_.erase(found);
    };
    visit_descendants(element, forget);
    forget(element);
    element.parent().remove_child(element);
}

std::string Document::text() const {
    std::ostringstream stream;
    xml_.save(stream, "", pugi::format_raw, pugi::encoding_utf8);
    return stream.str();
}

std::vector<Element> descendants(Element ancestor, std::string_view kind) {
    std::vector<Element> found;
    visit_descendants(ancestor, [&](Element element) {
        if (element.name() == kind)
            found.push_back(element);
    });
    return found;
}

std::string_view input_url(Element element, const char* semantic) {
    return element.find_child_by_attribute("input", "semantic", semantic).attribute("source").value();
}

std::vector<std::string_view> words_in(Element element) {
    std::vector<std::string_view> words;
    for (std::string_view text = trimmed(element.child_value()); !text.empty();)
        words.push_back(take_word(text));
    return words;
}

std::vector<double> numbers_in(Element element) {
    std::string text = element.child_value();
    // Some exporters write the decimal comma of their locale, and Assimp takes it.
    std::ranges::replace(text, ',', '.');
    std::vector<double> numbers;
    for (std::string_view rest = trimmed(text); !rest.empty();)
        numbers.push_back(to_number(take_word(rest)).value_or(std::numeric_limits<double>::quiet_NaN()));
    return numbers;
}

void refuse(std::string_view feature) {
    throw Error{
        fmt::format("it has {}, which raypick does not read in COLLADA; convert it to glTF 2.0", feature)};
}

} // namespace raypick::io::collada

#endif
