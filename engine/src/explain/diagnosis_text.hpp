/// A diagnosis in words.
#pragma once

#include <raypick/explain/diagnose.hpp>

namespace raypick::detail {

/// The first of their results that is wrong.
enum class Fault { none, ray, hit };

[[nodiscard]] std::string diagnosis_text(const Diagnosis& diagnosis, const Evidence& evidence, Fault fault);

} // namespace raypick::detail
