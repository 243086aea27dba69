/// Someone's samples, each with the camera that drew the picture when it was taken.
#pragma once

#include "diagnose/fit/ray_family.hpp"

#include <deque>

namespace raypick::detail {

/// How the cursor that their code used stands to the one that was printed.
enum class CursorTrust {
    as_printed,
    within_a_unit, ///< a click's position is whole, and a pointer move's is not
};

/// Owns the simulators that its observations point to.
class Clicks {
public:
    /// `view` is the evidence's own camera, as it was understood.
    Clicks(const Evidence& evidence, const View& view);

    /// Of the evidence's own camera.
    [[nodiscard]] Simulator& simulator() { return simulators_.front(); }
    /// One for each sample.
    [[nodiscard]] std::vector<View> views() const;
    [[nodiscard]] std::vector<Observation> observations(CursorTrust trust) const;

private:
    std::span<const Sample> samples_;
    std::deque<Simulator> simulators_;
    std::vector<Simulator*> of_samples_;
};

/// Whether two views differ at most in where the camera stands and looks.
[[nodiscard]] bool share_lens(const View& a, const View& b);

/// Moves each ray with its own camera to `view`, so that it lands where it did. There is no such motion for a
/// ray from another lens or viewport.
[[nodiscard]] std::optional<ObservedRays> carried_to(const View& view, std::vector<Observation> observations);

} // namespace raypick::detail
