// The tea set is made of Gaussian splats: flat ones tile the china, and round, faint ones are the steam. As
// in a scan, the light is in their colors.
#include "io/import/built_in/built_in.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>
#include <numbers>
#include <random>

namespace raypick::io {
namespace {

constexpr double whole_circle = 2 * std::numbers::pi;
const Vec3 glaze{0.16, 0.42, 0.72};
const Vec3 porcelain{0.96, 0.94, 0.89};
const Vec3 gilt{0.95, 0.72, 0.3};

/// A point for each angle round the surface and each fraction of the way along it.
using ChinaSurface = std::function<Vec3(double angle, double along)>;
/// It gives a color for the same.
using ChinaPattern = ChinaSurface;

/// A Catmull-Rom spline through the points.
Vec3 spline_at(const std::vector<Vec3>& points, double along) {
    const int last = static_cast<int>(points.size()) - 1;
    const int span = std::clamp(static_cast<int>(along * last), 0, last - 1);
    const double t = along * last - span;
    const Vec3 b = points[span];
    const Vec3 c = points[span + 1];
    const Vec3 a = span > 0 ? points[span - 1] : 2.0 * b - c;
    const Vec3 d = span + 1 < last ? points[span + 2] : 2.0 * c - b;
    return b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)));
}

/// The profile's points are radii and heights.
ChinaSurface lathed(const Vec3& foot, const std::vector<std::array<double, 2>>& profile) {
    std::vector<Vec3> points;
    points.reserve(profile.size());
    for (const auto& [radius, height] : profile)
        points.emplace_back(radius, height, 0);
    return [=](double angle, double along) {
        const Vec3 at = spline_at(points, along);
        return foot + Vec3{at.x * std::cos(angle), at.y, at.x * std::sin(angle)};
    };
}

/// Each point of the spine is an x, a y and the tube's radius there.
ChinaSurface tube(const Vec3& foot, const std::vector<Vec3>& spine) {
    return [=](double angle, double along) {
        const Vec3 at = spline_at(spine, along);
        const Vec3 ahead = spline_at(spine, along + 0.01) - at;
        const Vec3 aside = glm::normalize(Vec3{ahead.y, -ahead.x, 0});
        return foot + Vec3{at.x, at.y, 0} + at.z * (std::cos(angle) * aside + Vec3{0, 0, std::sin(angle)});
    };
}

Vec3 in_light(const Vec3& color, const Vec3& normal) {
    const Vec3 key = glm::normalize(Vec3{-0.5, 0.75, 0.6});
    const Vec3 halfway = glm::normalize(key + glm::normalize(Vec3{0.1, 0.35, 1}));
    const double lit = 0.5 + 0.5 * glm::dot(normal, key);
    const double gloss = std::max(glm::dot(normal, halfway), 0.0);
    return color * glm::mix(Vec3{0.36, 0.38, 0.5}, Vec3{1.04, 1.02, 0.98}, lit * lit) +
           0.5 * std::pow(gloss, 90) + 0.07 * std::pow(gloss, 8);
}

class TeaSet {
public:
    /// Rings of splats, about `spacing` apart. They are lit on the side that is to the right of the profile.
    void add_china(const ChinaSurface& surface, double spacing, const ChinaPattern& pattern) {
        constexpr double nudge = 1.0 / 1024;
        const auto round_by = [&](double angle, double along) {
            return (surface(angle + nudge, along) - surface(angle, along)) / nudge;
        };
        const auto onward_by = [&](double angle, double along) {
            return (surface(angle, along + nudge) - surface(angle, along)) / nudge;
        };
        for (double along = nudge; along < 1;) {
            const int count =
                3 + static_cast<int>(whole_circle * glm::length(round_by(0, along)) / (1.3 * spacing));
            const double step = spacing / glm::length(onward_by(whole_circle / 4, along));
            const double start = uniform();
            for (int i = 0; i < count; ++i) {
                const double angle = whole_circle * (start + i) / count;
                const Vec3 across = round_by(angle, along) * whole_circle / static_cast<double>(count);
                const Vec3 onward = onward_by(angle, along) * step;
                const Vec3 normal = glm::normalize(glm::cross(onward, across));
                add({surface(angle, along), {0.62 * across, 0.62 * onward, 0.1 * spacing * normal}, 0.875},
                    in_light(pattern(angle, along), normal));
            }
            along += step;
        }
    }

    /// A wisp that winds upward, and widens and fades as it goes.
    void add_steam(const Vec3& source, const Vec3& drift, double phase) {
        constexpr int count = 130;
        const auto path = [&](double up) {
            const double sway = 0.03 + 0.17 * up;
            return source + Vec3{drift.x * up * up, drift.y * up, drift.z * up} +
                   sway * Vec3{std::sin(10 * up + phase), 0, std::cos(7 * up + 2 * phase)};
        };
        for (int i = 0; i < count; ++i) {
            const double up = (i + uniform()) / count;
            const double width = 0.018 + 0.05 * up;
            const Vec3 scatter{uniform() - 0.5, uniform() - 0.5, uniform() - 0.5};
            const double opacity = 0.095 * glm::smoothstep(-0.05, 0.2, up) * (1.02 - up);
            add({path(up) + 2.5 * width * scatter * Vec3{1, 1, 2},
                 {Vec3{width, 0, 0}, path(up + 0.025) - path(up), Vec3{0, 0, width}},
                 opacity},
                {0.93, 0.95, 1});
        }
    }

    [[nodiscard]] ImportedSplats finish() const {
        return {Splats{splats_.size(), [&](std::size_t i) { return splats_[i]; }, {.tree = Tree::skip}},
                colors_};
    }

private:
    double uniform() { return static_cast<double>(random_()) / 0x1p32; }

    /// The last digits of a sine differ between platforms, and are rounded away.
    void add(Splat splat, const Vec3& color) {
        const auto rounded = [](const Vec3& value) { return glm::round(value * 0x1p16) / 0x1p16; };
        splat.center = rounded(splat.center);
        for (Vec3& axis : splat.axes)
            axis = rounded(axis);
        splats_.push_back(splat);
        colors_.emplace_back(glm::clamp(rounded(color), 0.0, 1.0), 1);
    }

    std::mt19937 random_{25};
    std::vector<Splat> splats_;
    std::vector<Vec4f> colors_;
};

/// One color, with a gilt rim from `rim` on.
ChinaPattern rimmed(const Vec3& color, double rim) {
    return [=](double /*angle*/, double along) { return along > rim ? gilt : color; };
}

/// A white band of scallops round the belly, between gilt lines.
Vec3 pot_pattern(double angle, double along) {
    const double from_band = std::abs(along - 0.5);
    if (along > 0.96 || std::abs(from_band - 0.115) < 0.014)
        return gilt;
    const double diamond =
        from_band / 0.075 + std::abs(std::remainder(angle * 12 / whole_circle, 1.0)) / 0.36;
    return from_band < 0.115 ? glm::mix(glaze, porcelain, glm::smoothstep(0.8, 1.1, diamond)) : glaze;
}

void add_pot(TeaSet& set, const Vec3& foot) {
    set.add_china(lathed(foot, {{0.45, 0}, {0.72, 0.2}, {0.87, 0.55}, {0.78, 0.95}, {0.42, 1.22}}), 0.034,
                  pot_pattern);
    set.add_china(lathed(foot, {{0.42, 1.23}, {0.27, 1.33}, {0.06, 1.39}}), 0.03, rimmed(glaze, 1));
    set.add_china(lathed(foot, {{0.04, 1.39}, {0.1, 1.47}, {0.07, 1.55}, {0.005, 1.57}}), 0.022,
                  rimmed(gilt, 1));
    set.add_china(
        tube(foot, {{-0.78, 0.45, 0.19}, {-1.1, 0.58, 0.13}, {-1.24, 0.92, 0.085}, {-1.44, 1.16, 0.06}}),
        0.028, rimmed(glaze, 0.93));
    set.add_china(tube(foot, {{0.76, 0.3, 0.05},
                              {1.17, 0.48, 0.055},
                              {1.36, 0.85, 0.065},
                              {1.12, 1.08, 0.065},
                              {0.75, 0.98, 0.06}}),
                  0.028, rimmed(glaze, 1));
}

void add_cup(TeaSet& set, const Vec3& foot) {
    set.add_china(lathed(foot, {{0.68, 0.11}, {0.45, 0.04}, {0.2, 0.02}}), 0.028,
                  [](double /*angle*/, double along) {
                      return along < 0.1 ? gilt : (along < 0.3 ? glaze : porcelain);
                  });
    set.add_china(lathed(foot, {{0.18, 0.03}, {0.33, 0.17}, {0.41, 0.38}, {0.44, 0.58}}), 0.026,
                  rimmed(porcelain, 0.92));
    set.add_china(lathed(foot, {{0.41, 0.55}, {0.39, 0.45}}), 0.026, rimmed(porcelain, 1));
    set.add_china(lathed(foot, {{0.38, 0.46}, {0.005, 0.46}}), 0.034, rimmed({0.62, 0.3, 0.1}, 1));
    set.add_china(
        tube(foot, {{0.35, 0.19, 0.025}, {0.58, 0.27, 0.028}, {0.64, 0.45, 0.03}, {0.44, 0.48, 0.028}}),
        0.022, rimmed(gilt, 1));
    set.add_steam(foot + Vec3{-0.14, 0.48, 0.1}, {-0.35, 1.75, 0}, 0);
    set.add_steam(foot + Vec3{0.02, 0.48, -0.15}, {0.05, 2, -0.1}, 1.1);
    set.add_steam(foot + Vec3{0.16, 0.48, 0.12}, {0.3, 1.6, 0.1}, 2.3);
}

} // namespace

ImportedModel generate_splats(const std::filesystem::path& /*unused*/, const LoadStep& /*step*/) {
    TeaSet set;
    add_pot(set, {0.25, 0, -0.6});
    add_cup(set, {-0.3, 0, 1});
    ImportedMesh mesh;
    mesh.splats = set.finish();
    ImportedModel model;
    model.add_root("tea set", std::move(mesh));
    return model;
}

} // namespace raypick::io
