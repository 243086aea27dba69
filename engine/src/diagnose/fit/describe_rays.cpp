#include "diagnose/fit/describe_rays.hpp"

#include "diagnose/fit/cursor_map.hpp"
#include "diagnose/fit/other_camera.hpp"
#include "diagnose/fit/patterns.hpp"

#include <glm/matrix.hpp>

namespace raypick::detail {
namespace {

/// Allows also for a cursor that is rounded to whole pixels on its way, and for code that is noisier than the
/// model.
ObservedRays loosened(ObservedRays rays) {
    for (Observation& seen : rays.samples) {
        const RayError pixel = one_pixel(rays.view, seen.cursor);
        seen.tolerance.angle += 0.7 * pixel.angle;
        seen.tolerance.origin += 0.7 * pixel.origin;
    }
    return rays;
}

/// Rays that are within a few tolerances of the right ones can be fitted by any family.
bool is_clearly_wrong(const ObservedRays& rays) {
    return worst_residual(rays, [&](WindowPoint cursor) { return ray_through(rays.view, cursor); }) > 4;
}

RayDescription fits_of(const ObservedRays& rays) {
    if (const auto ignored = fit_cursor_ignored(rays))
        return {ignored->fit, ignored->readings};
    RayDescription description;
    if (!is_clearly_wrong(rays))
        return description;
    for (const auto& found : {fit_cursor_map(rays), fit_other_camera(rays)})
        if (found) {
            description.fit = description.fit.value_or(found->fit);
            description.readings.insert(description.readings.end(), found->readings.begin(),
                                        found->readings.end());
        }
    return description;
}

} // namespace

RayDescription describe_rays(const ObservedRays& rays) {
    const ObservedRays loose = loosened(rays);
    for (const ObservedRays* within : {&rays, &loose}) {
        if (RayDescription description = fits_of(*within); description.fit)
            return description;
        if (const auto reading = find_pattern(*within))
            return {std::nullopt, {*reading}};
    }
    if (const auto reading = find_partial_pattern(rays))
        return {std::nullopt, {*reading}};
    return {};
}

std::vector<std::string> notes_on_pasting(const ObservedRays& rays) {
    const ObservedRays loose = loosened(rays);
    const auto* camera = std::get_if<CameraMatrices>(&rays.view.camera().description());
    if (camera == nullptr || !is_clearly_wrong(loose))
        return {};
    std::vector<std::string> notes;
    const double middle = center_of(rays.view.viewport()).y;
    if (reproduces(loose, [&](WindowPoint cursor) {
            return ray_through(rays.view, {cursor.x, 2 * middle - cursor.y});
        }))
        notes.emplace_back("If the y of the cursor that you gave runs up, as in Unity, your rays are right. "
                           "Give it from the top.");

    CameraMatrices inverted = *camera;
    inverted.view.matrix = Mat4{glm::inverse(Mat3{camera->view.matrix})};
    inverted.view.matrix[3] = Vec4{-Vec3{inverted.view.matrix * camera->view.matrix[3]}, 1};
    const View other{inverted, rays.view.viewport()};
    if (reproduces(loose, [&](WindowPoint cursor) { return ray_through(other, cursor); }))
        notes.emplace_back("If what you gave as the view is the camera's world matrix, your rays are right. "
                           "Give its inverse.");
    return notes;
}

} // namespace raypick::detail
