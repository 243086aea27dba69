#include "io/import/gltf/gltf_json.hpp"

#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace raypick::io {

GltfJson::GltfJson(JsonTree parsed) : tree{std::move(parsed)}, entries(1) {
    const auto after = [&](std::uint32_t node) {
        const JsonNode& value = tree.nodes[node];
        return value.kind == JsonKind::array || value.kind == JsonKind::object ? value.extent.end : node + 1;
    };
    for (std::uint32_t parent = 0; parent < entries.size(); ++parent) {
        const std::uint32_t container = entries[parent].node;
        const bool is_object = tree.nodes[container].kind == JsonKind::object;
        const std::uint32_t key_nodes = is_object ? 1 : 0;
        entries[parent].first_child = static_cast<std::uint32_t>(entries.size());
        for (std::uint32_t node = container + 1; node < after(container); node = after(node + key_nodes))
            if (!is_object || tree.nodes[node + 1].kind != JsonKind::null)
                entries.push_back({node + key_nodes, parent});
        entries[parent].end_child = static_cast<std::uint32_t>(entries.size());
        // Of two members with the same key, the later comes first and so counts, as in JavaScript.
        if (is_object)
            std::sort(entries.begin() + entries[parent].first_child, entries.end(),
                      [&](const Entry& a, const Entry& b) {
                          return std::pair{key_of(a), b.node} < std::pair{key_of(b), a.node};
                      });
    }
}

std::string_view GltfJson::string_at(std::uint32_t node) const {
    const JsonNode::Extent extent = tree.nodes[node].extent;
    return std::string_view{tree.strings}.substr(extent.end - extent.size, extent.size);
}

std::string GltfValue::path() const {
    if (entry_->node == 0)
        return {};
    const GltfValue parent{json_, &json_->entries[entry_->parent]};
    if (parent.is(JsonKind::array))
        return fmt::format("{}[{}]", parent.path(), entry_ - parent.children(JsonKind::array).data());
    return fmt::format("{}{}{}", parent.path(), entry_->parent == 0 ? "" : ".",
                       json_->key_of(*entry_).substr(0, 40));
}

void GltfValue::expect(bool holds, std::string_view wanted) const {
    if (entry_ != nullptr && !holds)
        throw GltfJsonError{fmt::format("{} needs {}", entry_->node == 0 ? "its JSON" : path(), wanted)};
}

std::span<const GltfJson::Entry> GltfValue::children(JsonKind kind) const {
    expect(is(kind), kind == JsonKind::array ? "a list in [ ]" : "an object in { }");
    if (entry_ == nullptr)
        return {};
    return std::span{json_->entries}.subspan(entry_->first_child, entry_->end_child - entry_->first_child);
}

GltfValue GltfValue::operator[](std::string_view key) const {
    const auto members = children(JsonKind::object);
    const auto found = std::partition_point(members.begin(), members.end(),
                                            [&](const auto& member) { return json_->key_of(member) < key; });
    return {json_, found != members.end() && json_->key_of(*found) == key ? &*found : nullptr};
}

GltfValue GltfValue::required(std::string_view key) const {
    const GltfValue member = (*this)[key];
    if (!member)
        expect(false, in_quotes(key));
    return member;
}

std::vector<std::string_view> GltfValue::keys() const {
    std::vector<std::string_view> names;
    for (const GltfJson::Entry& member : children(JsonKind::object))
        names.push_back(json_->key_of(member));
    return names;
}

std::map<std::string, std::uint32_t> GltfValue::named_indices() const {
    std::map<std::string, std::uint32_t> indices;
    for (const GltfJson::Entry& member : children(JsonKind::object))
        indices.emplace(json_->key_of(member), GltfValue{json_, &member}.whole());
    return indices;
}

std::size_t GltfValue::size() const {
    return children(JsonKind::array).size();
}

std::vector<GltfValue> GltfValue::items() const {
    std::vector<GltfValue> values;
    for (const GltfJson::Entry& item : children(JsonKind::array))
        values.push_back({json_, &item});
    return values;
}

GltfValue GltfValue::at(std::uint32_t index, std::string_view kind) const {
    return {json_, &children(JsonKind::array)[checked_index(index, size(), kind)]};
}

std::vector<double> GltfValue::numbers() const {
    std::vector<double> values;
    for (const GltfJson::Entry& item : children(JsonKind::array))
        values.push_back(GltfValue{json_, &item}.number());
    return values;
}

std::vector<double> GltfValue::numbers_or(std::initializer_list<double> usual) const {
    if (entry_ == nullptr)
        return usual;
    if (size() != usual.size())
        expect(false, fmt::format("{} numbers", usual.size()));
    return numbers();
}

bool GltfValue::boolean(bool usual) const {
    expect(is(JsonKind::yes) || is(JsonKind::no), "true or false");
    return entry_ == nullptr ? usual : is(JsonKind::yes);
}

double GltfValue::number(double usual) const {
    expect(is(JsonKind::number), "a number");
    return entry_ == nullptr ? usual : node().number;
}

std::uint32_t GltfValue::whole(std::uint32_t usual) const {
    const double value = is(JsonKind::number) ? node().number : -1;
    expect(value >= 0 && value == std::floor(value), "a whole number that is not negative");
    expect(value <= UINT32_MAX, "a smaller number");
    return entry_ == nullptr ? usual : static_cast<std::uint32_t>(value);
}

std::string_view GltfValue::text(std::string_view usual) const {
    expect(is(JsonKind::string), "text in quotes");
    return entry_ == nullptr ? usual : json_->string_at(entry_->node);
}

std::uint32_t checked_index(std::uint32_t index, std::size_t size, std::string_view kind) {
    if (index >= size)
        throw Error{fmt::format("there is no {} {}; the file has {}, counted from 0", kind, index, size)};
    return index;
}

} // namespace raypick::io
