/// The sphere lesson: the right triangle of the center, the closest approach and half the chord.
#pragma once

#include "editor/lessons/lesson.hpp"

namespace raypick::editor {

/// A grid of rays from far away at a sphere, and where the usual quadratic in float and the engine disagree.
struct QuadraticTrial {
    std::size_t rays = 0;
    /// Where each was aimed, in the plane through the center that faces the camera.
    std::vector<Vec3> false_hits;
    std::vector<Vec3> lost_hits;
};

class SphereLesson : public Lesson {
public:
    enum Step { opening, approach, gap, half_chord, roots };
    enum Failure { inside = 1, distant };
    static constexpr double least_distance = 100;
    static constexpr double most_distance = 20'000;

    /// From where the rays of the failure `distant` start.
    double distance = 4000;

    [[nodiscard]] About about() const override { return {"Sphere", '2'}; }
    [[nodiscard]] io::Document document() const override { return embedded_document("sphere"); }
    [[nodiscard]] LessonInfo info() const override;
    [[nodiscard]] std::vector<Page> steps(const EditContext& context) const override;
    [[nodiscard]] std::unique_ptr<Gesture> press(const EditContext& context, WindowPoint cursor,
                                                 const std::optional<GizmoDrag>& on_gizmo) override;

    /// There is none if the line passes by, only touches, or goes through the center.
    [[nodiscard]] static bool has_triangle(const EditContext& context);
    /// Turns the camera to face the plane of the right triangle.
    static void face_triangle(const EditContext& context);

private:
    [[nodiscard]] std::vector<Handle> own_handles(const EditContext& context) override;
    void illustrate(const EditContext& context, Figure& figure) const override;
    void set_up_failure(const EditContext& context) override;
    [[nodiscard]] Page failure_page(const EditContext& context) const override;
    [[nodiscard]] std::vector<Parameter> own_parameters() override {
        return {{"distance", &distance, least_distance, most_distance}};
    }
    void draw_marker(const ClickResult& click, draw::DrawList& list) const override;

    struct TrialKey {
        Revision objects = 0;
        Vec3 toward_eye{0, 0, 0};
        double distance = 0;
        bool operator==(const TrialKey&) const = default;
    };

    [[nodiscard]] const QuadraticTrial& trial(const EditContext& context) const;

    mutable Cached<TrialKey, QuadraticTrial> trial_;
};

} // namespace raypick::editor
