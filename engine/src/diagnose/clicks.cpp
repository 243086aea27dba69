#include "diagnose/clicks.hpp"

#include "diagnose/parse/pasted_camera.hpp"

namespace raypick::detail {

Clicks::Clicks(const Evidence& evidence, const View& view) : samples_{evidence.samples} {
    simulators_.emplace_back(view);
    for (const Sample& sample : samples_)
        of_samples_.push_back(sample.own_view
                                  ? &simulators_.emplace_back(View{understand(sample.own_view->camera).camera,
                                                                   sample.own_view->viewport})
                                  : &simulators_.front());
}

std::vector<View> Clicks::views() const {
    std::vector<View> views;
    views.reserve(of_samples_.size());
    for (const Simulator* simulator : of_samples_)
        views.push_back(simulator->view());
    return views;
}

std::vector<Observation> Clicks::observations(CursorTrust trust) const {
    std::vector<Observation> seen;
    seen.reserve(samples_.size());
    for (std::size_t place = 0; place < samples_.size(); ++place) {
        // Matching allows twice the error that it is told of.
        const double error =
            trust == CursorTrust::within_a_unit ? 0.5 : rounding_error(samples_[place].cursor);
        seen.push_back(observe(samples_[place], error, *of_samples_[place]));
    }
    return seen;
}

bool share_lens(const View& a, const View& b) {
    return a.viewport() == b.viewport() && matrices(a).projection.matrix == matrices(b).projection.matrix;
}

std::optional<ObservedRays> carried_to(const View& view, std::vector<Observation> observations) {
    const Mat4 target = matrices(view).view.matrix;
    for (Observation& seen : observations) {
        const View& own = seen.simulator->view();
        if (!share_lens(own, view))
            return std::nullopt;
        const Mat4 source = matrices(own).view.matrix;
        if (source == target)
            continue;
        const Mat4 motion = glm::inverse(target) * source;
        seen.direction = unit(Mat3{motion} * seen.direction);
        if (seen.origin)
            seen.origin = Vec3{motion * Vec4{*seen.origin, 1}};
    }
    return ObservedRays{view, std::move(observations)};
}

} // namespace raypick::detail
