#include "picking/nearby/caps.hpp"

#include "geometry/stretch.hpp"
#include "picking/nearby/axis_side.hpp"

namespace raypick::detail {
namespace {

constexpr std::size_t caps_in_leaf = 4;

/// `m`, turned and perhaps mirrored so that it keeps the z axis, the xz plane and the handedness.
Mat3 upright(const Mat3& m) {
    const Vec3 z = unit(m[2]);
    const Vec3 y = unit(glm::cross(z, m[0]));
    const Vec3 x = glm::cross(y, z);
    return Mat3{{glm::dot(x, m[0]), 0, glm::dot(z, m[0])},
                {glm::dot(x, m[1]), std::abs(glm::dot(y, m[1])), glm::dot(z, m[1])},
                {0, 0, norm(m[2])}};
}

} // namespace

struct Caps::Sum {
    const Caps& caps;
    Vec3 point;
    /// Gives the world's angles, and lengthens nothing.
    Mat3 map;
    /// No vector is shortened by more.
    double least_stretch;
    /// In steradians, as `total` is.
    double tolerance;
    Estimate total{};

    /// A corner as the point sees it.
    struct Corner {
        /// In the mesh's space.
        Vec3 offset;
        /// Its x and y after the map, and its length less its z: homogeneous stereographic coordinates.
        Vec3 projected;
    };

    [[nodiscard]] Corner seen(const Vec3& corner) const {
        const Vec3 offset = corner - point;
        // On the ray itself, all that counts is the way in which `axis_side` moves it off.
        if (offset.x == 0 && offset.y == 0 && offset.z > 0)
            return {{1, 0, 0}, {map[0].x, 0, 0}};
        const Vec3 v = map * offset;
        const double across = v.x * v.x + v.y * v.y;
        const double length = std::sqrt(across + v.z * v.z);
        return {offset, {v.x, v.y, v.z > 0 ? across / (length + v.z) : length - v.z}};
    }

    /// Van Oosterom and Strackee's solid angle of a triangle (1983), with one corner at infinity down z.
    [[nodiscard]] double strip(const Corner& a, const Corner& b) const {
        const AxisSide edge = axis_side(a.offset, b.offset);
        return -2 * edge.sign *
               std::atan2(std::abs(edge.value) * map[0].x * map[1].y, glm::dot(a.projected, b.projected));
    }

    /// Adds the first two terms of the cluster's Taylor series, if they are good enough.
    bool add_expansion(const Cluster& cluster) {
        const Box& box = cluster.box;
        if (box.min.x <= point.x && point.x <= box.max.x && box.min.y <= point.y && point.y <= box.max.y &&
            point.z <= box.max.z)
            return false;
        const Vec3 offset = center_of(box) - point;
        const Vec3 mapped = map * offset;
        const double squared = glm::dot(mapped, mapped);
        const double distance = std::sqrt(squared);
        const Vec3 outside = upper(upper(box.min - point, point - box.max), Vec3{0, 0, 0}) * least_stretch;
        const double gap = std::max(distance - cluster.radius, std::sqrt(glm::dot(outside, outside)));
        // Nearer than this, the point may be on a side that two caps share, whose strips must cancel.
        if (!(gap > cluster.radius / 1024))
            return false;
        // No third derivative of 1 / r exceeds 6 / r^4. A crack is long but has next to no area, and is
        // better left out.
        const double per_square = 1 / (gap * gap);
        const double error = 3 * cluster.spread * per_square * per_square;
        if (!(error <= tolerance)) {
            const double whole = cluster.area * per_square;
            total.error += whole <= tolerance ? whole : 0;
            return whole <= tolerance;
        }
        const Mat3& moment = cluster.moment;
        const double terms = glm::dot(cluster.normal, offset) + moment[0].x + moment[1].y + moment[2].z -
                             3 * glm::dot(offset, moment * (mapped * map)) / squared;
        total.value += map[0].x * map[1].y * map[2].z * terms / (squared * distance);
        total.error += error;
        return true;
    }

    void add(std::size_t number, std::span<const Triangle> run) {
        const Cluster& cluster = caps.clusters_[number];
        if (add_expansion(cluster))
            return;
        if (run.size() > caps_in_leaf) {
            add(number + 1, run.first(run.size() / 2));
            add(cluster.second_child, run.subspan(run.size() / 2));
            return;
        }
        for (const Triangle& triangle : run) {
            const Corner a = seen(triangle[0]);
            const Corner b = seen(triangle[1]);
            const Corner c = seen(triangle[2]);
            total.value += strip(a, b) + strip(b, c) + strip(c, a);
        }
    }
};

const Caps& Caps::of(const MeshData& mesh) {
    return mesh.caps.get([&] { return Caps{span_boundary(mesh)}; });
}

Caps::Caps(Boundary boundary) : triangles_{std::move(boundary.span)}, flipped_{std::move(boundary.flipped)} {
    if (!triangles_.empty())
        add_cluster(triangles_);
}

void Caps::add_cluster(std::span<Triangle> run) {
    Cluster cluster{{run[0][0], run[0][0]}};
    for (const auto& [a, b, c] : run)
        cluster.box = merged(cluster.box, {lower(lower(a, b), c), upper(upper(a, b), c)});
    const Vec3 center = center_of(cluster.box);
    Box centroids{Vec3{infinity}, Vec3{-infinity}};
    double squared_radius = 0;
    for (const Triangle& triangle : run) {
        const Vec3 a = triangle[0] - center;
        const Vec3 b = triangle[1] - center;
        const Vec3 c = triangle[2] - center;
        const Vec3 squares{glm::dot(a, a), glm::dot(b, b), glm::dot(c, c)};
        const Vec3 area = 0.5 * glm::cross(b - a, c - a);
        const Vec3 mean = (a + b + c) / 3.0;
        squared_radius = std::max(squared_radius, largest(squares));
        cluster.area += norm(area);
        cluster.normal += area;
        cluster.moment += Mat3{area * mean.x, area * mean.y, area * mean.z};
        cluster.spread += norm(area) * (squares.x + squares.y + squares.z + 9 * glm::dot(mean, mean)) / 12;
        centroids = merged(centroids, {mean, mean});
    }
    cluster.radius = std::sqrt(squared_radius);

    const std::size_t number = clusters_.size();
    clusters_.push_back(cluster);
    if (run.size() <= caps_in_leaf)
        return;
    const int axis = largest_axis(centroids.max - centroids.min);
    std::ranges::nth_element(run, run.begin() + std::ssize(run) / 2, {}, [axis](const Triangle& t) {
        return component(t[0], axis) + component(t[1], axis) + component(t[2], axis);
    });
    add_cluster(run.first(run.size() / 2));
    clusters_[number].second_child = clusters_.size();
    add_cluster(run.subspan(run.size() / 2));
}

Estimate Caps::winding(const Vec3& point, const InstanceTransform& space, double tolerance) const {
    if (triangles_.empty())
        return {};
    constexpr double turn = 4 * std::numbers::pi;
    const double stretch = greatest_stretch(space.linear);
    Sum sum{*this, point, upright(space.linear) / stretch, 1 / (stretch * greatest_stretch(space.inverse)),
            tolerance * turn};
    sum.add(0, triangles_);
    return {sum.total.value / turn, sum.total.error / turn};
}

} // namespace raypick::detail
