/// Writes JSON on one line, with numbers that read back exactly.
#pragma once

#include <raypick/geometry/vectors.hpp>

#include <string>
#include <string_view>
#include <type_traits>

namespace raypick::io {

/// A JSON value, kept as its text: a million results are written with no tree built for each.
class JsonText {
public:
    JsonText(bool value);
    /// One that is not finite becomes null.
    JsonText(double value);
    template <typename Integer, typename = std::enable_if_t<std::is_integral_v<Integer>>>
    JsonText(Integer value) : text_{std::to_string(value)} {}
    /// Bytes that are not UTF-8 become U+FFFD.
    JsonText(std::string_view value);
    JsonText(const std::string& value) : JsonText{std::string_view{value}} {}
    JsonText(const char* value) : JsonText{std::string_view{value}} {}
    JsonText(const Vec3& value);

    /// For text that is JSON already.
    [[nodiscard]] static JsonText verbatim(std::string_view text);
    [[nodiscard]] static JsonText null();
    [[nodiscard]] static JsonText object();
    [[nodiscard]] static JsonText array();

    template <typename Range>
    [[nodiscard]] static JsonText array_of(const Range& values) {
        JsonText result = array();
        for (const auto& value : values)
            result.push(value);
        return result;
    }

    /// For an object: adds a member, or all the members of another object.
    JsonText& add(std::string_view key, const JsonText& value);
    JsonText& merge(const JsonText& members);
    /// For an array.
    JsonText& push(const JsonText& value);

    /// One line, with no line feed.
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    JsonText() = default;
    void append(std::string_view first, std::string_view second = {}, std::string_view third = {});

    std::string text_;
};

} // namespace raypick::io
