#include "io/scene/json_value.hpp"

#include "io/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace raypick::io {

std::uint32_t JsonValue::next_node() const {
    return kind() == JsonKind::array || kind() == JsonKind::object ? node().extent.end : node_ + 1;
}

std::string JsonValue::place() const {
    const std::size_t line = line_at(reading_->tree.text, node().text_offset);
    return fmt::format("line {}{}{}", line, reading_->subject.empty() ? "" : ", ", reading_->subject);
}

void JsonValue::fail(std::string_view predicate) const {
    throw Error{fmt::format("{}: {} {}", place(), key_.empty() ? "the scene" : in_quotes(key_), predicate)};
}

void JsonValue::warn(std::string_view predicate) const {
    if (reading_->warned_keys.insert(key_).second)
        reading_->warnings.push_back(fmt::format("{}: {} {}", place(), in_quotes(key_), predicate));
}

void JsonValue::expect(JsonKind wanted, std::string_view description) const {
    constexpr std::array<std::string_view, 7> kinds{"null", "true",   "false",    "a number",
                                                    "text", "a list", "an object"};
    if (kind() != wanted)
        fail(fmt::format("needs {}, not {}", description, kinds[static_cast<std::size_t>(kind())]));
}

bool JsonValue::boolean() const {
    if (kind() != JsonKind::yes)
        expect(JsonKind::no, "true or false");
    return kind() == JsonKind::yes;
}

double JsonValue::number() const {
    expect(JsonKind::number, "a number");
    return node().number;
}

std::uint32_t JsonValue::whole_number(std::uint32_t most) const {
    const double value = number();
    if (value < 0 || value > most || value != std::floor(value))
        fail(fmt::format("needs a whole number from 0 to {}, not {}", most, value));
    return static_cast<std::uint32_t>(value);
}

std::string_view JsonValue::string() const {
    expect(JsonKind::string, "text in quotes");
    const JsonNode::Extent extent = node().extent;
    return std::string_view{reading_->tree.strings}.substr(extent.end - extent.size, extent.size);
}

std::size_t JsonValue::choice(std::span<const std::string_view> words) const {
    const auto found = std::find(words.begin(), words.end(), lower_case(string()));
    if (found != words.end())
        return found - words.begin();
    fail(fmt::format("is {}; it must be one of {}", in_quotes(string()), fmt::join(words, ", ")));
}

std::size_t JsonValue::size() const {
    expect(JsonKind::array, "a list in [ ]");
    return node().extent.size;
}

void JsonValue::read_numbers(std::span<double> result) const {
    if (kind() != JsonKind::array)
        expect(JsonKind::array, fmt::format("a list of {} numbers", result.size()));
    if (size() != result.size())
        fail(fmt::format("needs {} numbers, not {}", result.size(), size()));
    std::size_t i = 0;
    for_each([&](const JsonValue& item) { result[i++] = item.number(); });
}

Vec3 JsonValue::vector() const {
    const auto xyz = numbers<3>();
    return Vec3(xyz[0], xyz[1], xyz[2]);
}

JsonText JsonValue::text() const {
    if (kind() == JsonKind::number) {
        // The parser has read one character past a number.
        const std::string_view before = reading_->tree.text.substr(0, node().text_offset);
        return JsonText::verbatim(before.substr(before.find_last_not_of("0123456789+-.eE") + 1));
    }
    if (kind() == JsonKind::array) {
        JsonText list = JsonText::array();
        for_each([&](const JsonValue& item) { list.push(item.text()); });
        return list;
    }
    if (kind() == JsonKind::object) {
        JsonText object = JsonText::object();
        const JsonMembers members{*this};
        for (const JsonMembers::Member& member : members.members_)
            object.add(member.value.key_, member.value.text());
        return object;
    }
    if (kind() == JsonKind::null)
        return JsonText::null();
    return kind() == JsonKind::string ? JsonText{string()} : JsonText{boolean()};
}

JsonMembers::JsonMembers(const JsonValue& object) : object_{object} {
    object.expect(JsonKind::object, "an object in { }");
    members_.reserve(object.node().extent.size / 2);
    for (std::uint32_t node = object.node_ + 1; node < object.node().extent.end;) {
        const JsonValue key{*object.reading_, node, {}};
        members_.push_back({JsonValue{*object.reading_, node + 1, key.string()}});
        node = members_.back().value.next_node();
    }
}

std::optional<JsonValue> JsonMembers::find(std::string_view key) {
    std::optional<JsonValue> found;
    for (Member& member : members_) {
        if (member.value.key_ != key)
            continue;
        if (found)
            member.value.fail("is given twice");
        member.known = true;
        found = member.value;
    }
    return found && found->kind() == JsonKind::null ? std::nullopt : found;
}

JsonValue JsonMembers::required(std::string_view key) {
    if (const auto value = find(key))
        return *value;
    throw Error{fmt::format("{}: \"{}\" is missing", object_.place(), key)};
}

void JsonMembers::read(std::string_view key, bool& value) {
    if (const auto member = find(key))
        value = member->boolean();
}

void JsonMembers::read(std::string_view key, double& value) {
    if (const auto member = find(key))
        value = member->number();
}

void JsonMembers::read(std::string_view key, Vec3& value) {
    if (const auto member = find(key))
        value = member->vector();
}

UnknownKeys JsonMembers::unknown_keys() const {
    constexpr std::size_t most_warnings = 20;
    JsonReading& reading = *object_.reading_;
    UnknownKeys keys;
    for (const Member& member : members_) {
        if (member.known)
            continue;
        keys.push_back({std::string{member.value.key_}, member.value.text().text()});
        if (reading.unknown_keys.size() > most_warnings ||
            !reading.unknown_keys.insert(member.value.key_).second)
            continue;
        reading.warnings.push_back(reading.unknown_keys.size() > most_warnings
                                       ? "more unknown keys follow"
                                       : fmt::format("{}: unknown key {} is ignored", member.value.place(),
                                                     in_quotes(member.value.key_)));
    }
    return keys;
}

} // namespace raypick::io
