// A clip volume carried into the space of one instance's primitives, so that no vertex need be transformed.
#pragma once

#include "geometry/clip.hpp"
#include "picking/screen/clip_volume.hpp"
#include "picking/shapes/shape.hpp"

namespace raypick::detail {

class ProjectedShape {
public:
    ProjectedShape(const ClipVolume& volume, const Instance& instance);

    [[nodiscard]] const Instance& instance() const { return *instance_; }
    [[nodiscard]] const ShapePrimitives& primitives() const { return primitives_; }
    [[nodiscard]] const ScreenSpace& screen() const { return screen_; }

    /// The sections, then the bounds. The back of a sphere is culled by one more section.
    [[nodiscard]] std::span<const HalfSpace> planes() const { return planes_; }
    [[nodiscard]] std::span<const HalfSpace> sections() const { return planes().first(section_count_); }
    [[nodiscard]] std::span<const HalfSpace> bounds() const { return planes().subspan(section_count_); }
    /// Without the one that culls.
    [[nodiscard]] std::span<const HalfSpace> scene_sections() const {
        return planes().first(scene_section_count_);
    }
    /// How far one of those lies beyond the scene's own plane, in world units.
    [[nodiscard]] double slack_of(const HalfSpace& section) const {
        return section_slack_ + glm::dot(magnitudes(Vec3{section}), vertex_error_);
    }

    /// For a sphere, the viewer's polar plane: it holds the silhouette, and keeps the front.
    [[nodiscard]] HalfSpace sphere_front() const { return {Vec3{viewer_}, -viewer_.w}; }

    /// Positive where a primitive faces the viewer, and zero where it is edge on or has no normal.
    [[nodiscard]] double facing(const Primitive& primitive, const Vec3& point) const;

    [[nodiscard]] bool culls() const { return culls_triangles_; }
    [[nodiscard]] bool culls(const Primitive& primitive) const {
        return culls_triangles_ && facing(primitive, Vec3{primitive.corners[0]}) < 0;
    }

    /// Whether some points may be cut out by an alpha mask.
    [[nodiscard]] bool is_masked() const { return is_masked_; }
    [[nodiscard]] bool is_cut_out(const Primitive& primitive, const Vec4& point) const {
        return is_masked_ && primitives_.is_cut_out(primitive, Vec3{point} / point.w);
    }
    [[nodiscard]] double pixel() const { return pixel_; }

    /// Sets `polygon` to what the planes leave of a flat primitive. One that runs to infinity is also clipped
    /// well beyond `radius` window units from the origin.
    void clip_primitive(const Primitive& primitive, double radius, std::vector<Vec4>& polygon) const;
    /// The sides of a square that reaches well beyond `radius` window units from the origin.
    [[nodiscard]] std::array<HalfSpace, 4> around(double radius) const;

    /// From the primitives' space to camera-relative space.
    [[nodiscard]] const Mat4& from_eye() const { return from_eye_; }
    [[nodiscard]] Vec3 to_world(const Vec3& point) const {
        return primitives_.to_world(instance_->space, point);
    }

    /// In world units, along the ray on which a point of the primitives' space is seen.
    [[nodiscard]] double distance_from_near_plane(const Vec3& point) const {
        const Vec3 sight = viewer_.w * point - Vec3{viewer_};
        return norm(Mat3{from_eye_} * sight) *
               std::abs(value_at(screen_.near_side, point) / glm::dot(Vec3{screen_.near_side}, sight));
    }

    /// The hit's distance is measured from `start`.
    [[nodiscard]] SceneHit hit_at(const Primitive& primitive, const Vec3& point, const Vec3& start) const;

private:
    ShapePrimitives primitives_;
    const Instance* instance_;
    Mat4 from_eye_;
    ScreenSpace screen_{};
    /// The eye; in an orthographic view, the direction toward the viewer.
    Vec4 viewer_{0, 0, 0, 0};
    std::vector<HalfSpace> planes_;
    std::size_t section_count_ = 0;
    std::size_t scene_section_count_;
    double section_slack_;
    Vec3 vertex_error_{0, 0, 0};
    bool culls_triangles_ = false;
    bool is_masked_ = false;
    double pixel_ = 1;
};

} // namespace raypick::detail
