#include "diagnose/search/simulator.hpp"

#include <random>

namespace raypick::detail {
namespace {

/// Moves each entry up or down by its whole error, but for those that a matrix's form fixes at 0 or 1. The
/// raw output of mt19937 is the same on every platform.
template <typename ErrorOf>
std::vector<CameraMatrices> perturbed(const CameraMatrices& camera, const ErrorOf& error_of) {
    std::mt19937 random{1};
    const auto sign = [&random] { return (random() & 1) != 0 ? 1.0 : -1.0; };
    std::vector<CameraMatrices> cameras(Simulator::max_trials, camera);
    for (CameraMatrices& moved : cameras)
        for (int column = 0; column < 4; ++column)
            for (int row = 0; row < 4; ++row) {
                double& of_view = moved.view.matrix[column][row];
                double& of_projection = moved.projection.matrix[column][row];
                of_view += sign() * (row < 3 ? error_of(of_view) : 0);
                of_projection += sign() * (row < 3 && of_projection != 0 ? error_of(of_projection) : 0);
            }
    return cameras;
}

/// NaN widens nothing.
void widen(RayError& error, const ModelRay& exact, const ModelRay& trial) {
    error.angle = std::max(error.angle, between_lines(exact.direction, trial.direction));
    if (is_finite(trial.origin))
        error.origin = std::max(error.origin, glm::distance(exact.origin, trial.origin));
}

} // namespace

double between_lines(const Vec3& a, const Vec3& b) {
    return glm::length(glm::dot(a, b) < 0 ? a + b : a - b);
}

Simulator::Simulator(const View& view)
    : view_{view}, camera_{matrices(view)}, inverses_(std::size_t{1} << matrix_mistakes.size()) {
    const bool is_pasted = std::holds_alternative<CameraMatrices>(view.camera().description());
    const PrintPrecision printed = is_pasted ? precision_of(camera_) : PrintPrecision{};
    rounded_cameras_ = perturbed(camera_, [&](double entry) { return printed.error_of(entry); });
    float_cameras_ = perturbed(
        camera_, [](double entry) { return std::abs(entry) * std::numeric_limits<float>::epsilon(); });
}

Simulator::Inverses& Simulator::inverses_for(Mistakes mistakes) {
    std::size_t place = 0;
    for (const Mistake mistake : matrix_mistakes)
        place = place * 2 + (mistakes.contains(mistake) ? 1 : 0);
    return inverses_[place];
}

ModelRay Simulator::exact_ray(const Picker& picker, WindowPoint cursor) {
    std::optional<Unprojection>& exact = inverses_for(picker.mistakes).exact;
    if (!exact)
        exact = unprojection(camera_, view_.viewport(), picker.mistakes, Arithmetic::in_double);
    return run(picker, *exact, cursor);
}

ErrorEstimate Simulator::estimate_error(const Picker& picker, WindowPoint cursor, double cursor_error,
                                        const ModelRay& made, std::size_t count) {
    std::vector<Trial>& trials = inverses_for(picker.mistakes).trials;
    for (std::size_t next = trials.size(); next < count; ++next)
        trials.push_back(
            {unprojection(rounded_cameras_[next], view_.viewport(), picker.mistakes, Arithmetic::in_double),
             unprojection(float_cameras_[next], view_.viewport(), picker.mistakes, Arithmetic::in_float)});

    ErrorEstimate error;
    for (std::size_t number = 0; number < count; ++number) {
        const WindowPoint slipped{cursor.x + (number % 2 == 0 ? cursor_error : -cursor_error),
                                  cursor.y + (number % 4 < 2 ? cursor_error : -cursor_error)};
        widen(error.from_input, made, run(picker, trials[number].rounded, slipped));
        const ModelRay in_float = run(picker, trials[number].in_float, cursor);
        widen(error.from_float, made, in_float);
        // If one trial moves w by half of itself, another rounding can bring it to zero.
        const bool w_may_vanish = 2 * std::abs(in_float.far_w - made.far_w) >= std::abs(made.far_w);
        error.is_unstable = error.is_unstable || w_may_vanish || !is_finite(in_float.direction);
    }
    return error;
}

} // namespace raypick::detail
