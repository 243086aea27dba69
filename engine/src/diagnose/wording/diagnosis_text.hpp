/// A diagnosis in words.
#pragma once

#include <raypick/explain/diagnose.hpp>

namespace raypick::detail {

/// The first of their results that is wrong.
enum class Fault { none, ray, hit };

inline constexpr std::string_view orthographic_origin_note =
    "Give the ray's origin too: with an orthographic camera, most mistakes show only there.";

/// "pixel_scale + y_flipped".
[[nodiscard]] std::string set_text(Mistakes set);

[[nodiscard]] std::string diagnosis_text(const Diagnosis& diagnosis, const Evidence& evidence, Fault fault);

} // namespace raypick::detail
