/// Results as text for people.
#pragma once

#include <raypick/picking/hit.hpp>
#include <raypick/scene/scene.hpp>

#include <string>
#include <string_view>

namespace raypick::report {

/// Text from a file, made safe for a terminal or a panel: control characters, marks that reorder text and
/// bytes that are not UTF-8 are spelled out, as in `\x1b`.
[[nodiscard]] std::string printable(std::string_view text);

/// "69,666 triangles", "1 object".
[[nodiscard]] std::string count(std::size_t amount, std::string_view singular);

/// "crate", or "engine, part 3 (piston)" in an object of several parts. It is printable.
[[nodiscard]] std::string name_of(const Scene& scene, ObjectId object, std::uint32_t part);

/// Several lines, each with its line feed.
[[nodiscard]] std::string hit_text(const Scene& scene, const std::optional<SceneHit>& hit);

/// One line, with no line feed.
[[nodiscard]] std::string hit_line(const Scene& scene, const std::optional<SceneHit>& hit);

/// Names the joint with the greatest weight at a hit on a skinned mesh.
[[nodiscard]] std::optional<std::string> joint_name(const Scene& scene, const SceneHit& hit);

} // namespace raypick::report
