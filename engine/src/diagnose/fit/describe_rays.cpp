#include "diagnose/fit/describe_rays.hpp"

namespace raypick::detail {
namespace {

/// Allows also for a cursor that is rounded to whole pixels on its way, and for code that is noisier than the
/// model.
ObservedRays loosened(ObservedRays rays) {
    for (Observation& seen : rays.samples)
        seen.tolerance = seen.tolerance + 0.7 * one_pixel(rays.view, seen.cursor);
    return rays;
}

RayDescription fits_of(const ObservedRays& rays) {
    if (RayDescription ignored = fit_cursor_ignored(rays); ignored.fit || !is_clearly_wrong(rays))
        return ignored;
    RayDescription map = fit_cursor_map(rays);
    const RayDescription camera = fit_other_camera(rays);
    map.readings.insert(map.readings.end(), camera.readings.begin(), camera.readings.end());
    return {map.fit ? map.fit : camera.fit, std::move(map.readings)};
}

std::optional<Reading> read_backward(ObservedRays rays) {
    for (Observation& seen : rays.samples)
        seen.direction = -seen.direction;
    const RayDescription turned = fit_cursor_map(rays);
    if (!turned.fit)
        return std::nullopt;
    return Reading{turned.readings.front().slip, turned.readings.front().mirror, Sense::backward};
}

std::optional<RayDescription> whole_description(const ObservedRays& rays) {
    if (RayDescription description = fits_of(rays); description.fit)
        return description;
    if (const auto slip = find_pattern(rays))
        return RayDescription{std::nullopt, {{*slip}}};
    if (const auto reading = read_backward(rays))
        return RayDescription{std::nullopt, {*reading}};
    return std::nullopt;
}

} // namespace

RayDescription describe_rays(const ObservedRays& rays) {
    if (auto exact = whole_description(rays)) {
        exact->is_exact = true;
        return *exact;
    }
    if (const auto rough = whole_description(loosened(rays)))
        return *rough;
    if (const auto slip = find_partial_pattern(rays))
        return {std::nullopt, {{*slip}}};
    return {};
}

std::vector<Remark> doubts_on_pasting(const ObservedRays& rays) {
    const ObservedRays loose = loosened(rays);
    const auto* camera = std::get_if<CameraMatrices>(&rays.view.camera().description());
    if (camera == nullptr || !is_clearly_wrong(loose))
        return {};
    std::vector<Remark> doubts;
    const double middle = center_of(rays.view.viewport()).y;
    if (reproduces(loose, [&](WindowPoint cursor) {
            return ray_through(rays.view, {cursor.x, 2 * middle - cursor.y});
        }))
        doubts.push_back(Remark::right_if_y_runs_up);

    CameraMatrices inverted = *camera;
    inverted.view.matrix = Mat4{glm::inverse(Mat3{camera->view.matrix})};
    inverted.view.matrix[3] = Vec4{-Vec3{inverted.view.matrix * camera->view.matrix[3]}, 1};
    if (has_right_lines({View{inverted, rays.view.viewport()}, loose.samples}))
        doubts.push_back(Remark::right_if_view_is_inverted);
    return doubts;
}

} // namespace raypick::detail
