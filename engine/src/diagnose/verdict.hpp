/// Decides whether someone's rays are right, and weighs the mistakes that would name them against the fits
/// that would describe them.
#pragma once

#include "diagnose/findings.hpp"
#include "diagnose/landing.hpp"
#include "diagnose/search/search.hpp"

namespace raypick::detail {

enum class Checked { rays, rays_and_hit };

struct AllRight {
    Checked checked;
    /// The mistakes that would not show in these samples.
    Alternatives hidden;
};

/// The rays are right.
struct WrongHit {
    /// The sets of mistakes that fit, the likeliest first. There may be none.
    std::vector<Mistakes> causes;
};

struct Named {
    Hypothesis hypothesis;
    Alternatives alternatives;
};

struct Fitted {
    Fit fit;
    Reading reading;
};

struct Unexplained {
    std::optional<Reading> pattern{};
    /// Where the clicks are too few or too near each other for a fit.
    std::optional<WindowPoint> next_click{};
};

using Attribution = std::variant<Named, Fitted, Unexplained>;

struct WrongRays {
    Miss miss;
    Attribution attribution;
};

using Verdict = std::variant<AllRight, WrongHit, NotUnitLength, WrongRays>;

struct Findings {
    View view;
    /// One for each sample.
    std::vector<View> views;
    /// Both are for the first sample.
    Ray expected;
    std::optional<Vec3> expected_hit;
    Landings landings;
    Verdict verdict;
    std::vector<Note> notes;
};

/// The evidence must have a sample, finite cursors and a viewport that is not empty.
[[nodiscard]] Findings examine(const Evidence& evidence);

/// The first step of `examine`: one verdict that must hold for every sample.
[[nodiscard]] Findings examine_together(const Evidence& evidence);

} // namespace raypick::detail
