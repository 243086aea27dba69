/// The one pass that puts findings into words.
#pragma once

#include "diagnose/verdict.hpp"
#include "diagnose/wording/remedies.hpp"

namespace raypick::detail {

[[nodiscard]] Diagnosis worded(const Findings& findings, const Evidence& evidence);

/// A reading in words, and what would mend the rays if it is the true one.
struct ReadingWords {
    std::string text;
    Remedy remedy;
};

[[nodiscard]] ReadingWords reading_words(const Reading& reading, const View& view);

[[nodiscard]] std::string note_text(const Note& note, const View& view, GameEngine engine);

/// "(640, 360)".
[[nodiscard]] std::string whole_point(WindowPoint point);

} // namespace raypick::detail
