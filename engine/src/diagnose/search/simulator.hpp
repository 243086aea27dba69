/// A Monte Carlo estimate of a ray's error: the model picker is run again on perturbed input, and in float.
#pragma once

#include "diagnose/print_precision.hpp"
#include "diagnose/search/picker_model.hpp"

namespace raypick::detail {

/// A distance between two rays. `angle` is the chord between their unit directions.
struct RayError {
    double angle = 0;
    double origin = 0;

    friend RayError operator+(RayError a, RayError b) { return {a.angle + b.angle, a.origin + b.origin}; }
    friend RayError operator*(double factor, RayError a) { return {factor * a.angle, factor * a.origin}; }
};

/// The greatest error of any trial.
struct ErrorEstimate {
    /// The error from printing the camera and the cursor with few digits.
    RayError from_input{};
    /// The error from running the picker in float.
    RayError from_float{};
    /// Float may also turn the ray round, or give NaN.
    bool is_unstable = false;
};

/// Runs model pickers on one camera, and caches the matrices that it has inverted.
class Simulator {
public:
    static constexpr std::size_t max_trials = 16;

    explicit Simulator(const View& view);

    [[nodiscard]] const View& view() const { return view_; }
    [[nodiscard]] Convention convention() const { return camera_.convention; }

    [[nodiscard]] ModelRay exact_ray(const Picker& picker, WindowPoint cursor);

    /// Runs `count` trials of each kind, at most `max_trials`. `made` is the `exact_ray` of the same picker.
    [[nodiscard]] ErrorEstimate estimate_error(const Picker& picker, WindowPoint cursor, double cursor_error,
                                               const ModelRay& made, std::size_t count);

private:
    struct Trial {
        Unprojection rounded;
        Unprojection in_float;
    };
    struct Inverses {
        std::optional<Unprojection> exact;
        std::vector<Trial> trials;
    };

    Inverses& inverses_for(Mistakes mistakes);

    View view_;
    CameraMatrices camera_;
    std::vector<CameraMatrices> rounded_cameras_;
    std::vector<CameraMatrices> float_cameras_;
    std::vector<Inverses> inverses_;
};

/// The chord between two unit vectors' lines, whichever way along them they point.
[[nodiscard]] double between_lines(const Vec3& a, const Vec3& b);

} // namespace raypick::detail
