/// Results as one line of JSON, with numbers that read back exactly.
#pragma once

#include <raypick/picking/hit.hpp>
#include <raypick/scene/scene.hpp>

#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace raypick::report {

/// A JSON value, kept as its text: a million results are written with no tree built for each.
class Json {
public:
    Json(bool value);
    /// One that is not finite becomes null.
    Json(double value);
    template <typename Integer, typename = std::enable_if_t<std::is_integral_v<Integer>>>
    Json(Integer value) : text_{std::to_string(value)} {}
    /// Bytes that are not UTF-8 become U+FFFD.
    Json(std::string_view value);
    Json(const std::string& value) : Json{std::string_view{value}} {}
    Json(const char* value) : Json{std::string_view{value}} {}
    Json(const Vec3& value);

    [[nodiscard]] static Json null();
    [[nodiscard]] static Json object();
    [[nodiscard]] static Json array();

    template <typename Range>
    [[nodiscard]] static Json array_of(const Range& values) {
        Json result = array();
        for (const auto& value : values)
            result.push(value);
        return result;
    }

    /// For an object: adds a member, or all the members of another object.
    Json& add(std::string_view key, const Json& value);
    Json& merge(const Json& members);
    /// For an array.
    Json& push(const Json& value);

    /// One line, with no line feed.
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    Json() = default;
    [[nodiscard]] static Json verbatim(std::string_view text);
    void append(std::string_view first, std::string_view second = {}, std::string_view third = {});

    std::string text_;
};

/// `{"hit": true, "object": …}` or `{"hit": false}`.
[[nodiscard]] Json hit_json(const Scene& scene, const std::optional<SceneHit>& hit);

/// The same for a pick, with `"element"` and, where the cursor has a ray, `"ray"`.
[[nodiscard]] Json pick_json(const Scene& scene, const std::optional<SceneHit>& hit,
                             const std::optional<Ray>& ray);

/// `{"origin", "direction"}`.
[[nodiscard]] Json ray_json(const Ray& ray);

} // namespace raypick::report
