#include <raypick/io/json_text.hpp>

#include <raypick/io/utf8.hpp>

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace raypick::io {

JsonText::JsonText(bool value) : text_{value ? "true" : "false"} {}

// Adding 0 turns -0, which here is only ever an accident of arithmetic, into 0.
JsonText::JsonText(double value) : text_{std::isfinite(value) ? fmt::format("{}", value + 0.0) : "null"} {}

JsonText::JsonText(std::string_view value) : text_{"\""} {
    while (!value.empty()) {
        const Character character = take_character(value);
        if (!character.code)
            text_ += "\\ufffd";
        else if (*character.code == '\n')
            text_ += "\\n";
        else if (is_control(*character.code))
            text_ += fmt::format("\\u{:04x}", static_cast<unsigned>(*character.code));
        else
            text_.append(*character.code == '"' || *character.code == '\\' ? "\\" : "")
                .append(character.bytes);
    }
    text_ += '"';
}

JsonText::JsonText(const Vec3& value) : JsonText{array_of(std::array{value.x, value.y, value.z})} {}

JsonText JsonText::verbatim(std::string_view text) {
    JsonText result;
    result.text_ = text;
    return result;
}

JsonText JsonText::null() {
    return verbatim("null");
}

JsonText JsonText::object() {
    return verbatim("{}");
}

JsonText JsonText::array() {
    return verbatim("[]");
}

void JsonText::append(std::string_view first, std::string_view second, std::string_view third) {
    const char closing = text_.back();
    text_.pop_back();
    text_.append(text_.size() > 1 ? ", " : "").append(first).append(second).append(third).push_back(closing);
}

JsonText& JsonText::add(std::string_view key, const JsonText& value) {
    append(JsonText{key}.text_, ": ", value.text_);
    return *this;
}

JsonText& JsonText::merge(const JsonText& members) {
    if (members.text_.size() > 2)
        append(std::string_view{members.text_}.substr(1, members.text_.size() - 2));
    return *this;
}

JsonText& JsonText::push(const JsonText& value) {
    append(value.text_);
    return *this;
}

} // namespace raypick::io
