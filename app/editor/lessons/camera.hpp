/// The camera lesson: from the cursor through NDC, view space and the world to a ray, in two views at once.
#pragma once

#include "editor/lessons/lesson.hpp"

namespace raypick::editor {

/// The document's camera looks on from outside. The camera being explained is the lesson's own.
class CameraLesson : public Lesson {
public:
    enum Step { opening, window_space, ndc, depths, view_space, world_space, the_ray };
    enum Failure { no_divide = 1, not_flipped };
    /// The size that the formulas take the picture to have, however large it is drawn.
    static constexpr double width = 800;
    static constexpr double height = 600;

    Vec3 eye{0, 2.4, 7.5};
    bool orthographic = false;
    bool direct3d = false;
    /// Where the cursor was left by a click or a drag. It follows the mouse while that is over either
    /// picture.
    WindowPoint pinned{560, 200};

    [[nodiscard]] About about() const override { return {"Camera", '4'}; }
    [[nodiscard]] io::Document document() const override { return embedded_document("camera"); }
    [[nodiscard]] LessonInfo info() const override;
    [[nodiscard]] std::vector<Page> steps(const EditContext& context) const override;
    [[nodiscard]] std::vector<Hint> hints(const EditContext& context) const override;
    [[nodiscard]] std::optional<Viewport> framing(const EditContext& context) const override;
    [[nodiscard]] std::optional<Viewport> inset(const EditContext& context) const override;
    [[nodiscard]] std::unique_ptr<Gesture> press(const EditContext& context, WindowPoint mouse,
                                                 const std::optional<GizmoDrag>& on_gizmo) override;
    bool clicked(const EditContext& context) override;
    void update(const EditContext& context) override;

    void move_eye(const Vec3& to);
    [[nodiscard]] View picture() const;
    [[nodiscard]] WindowPoint cursor() const { return followed_.value_or(pinned); }
    /// Where in the picture the mouse points, in the inset or on the near plane; none if in neither.
    [[nodiscard]] std::optional<WindowPoint> in_picture(const EditContext& context, WindowPoint mouse) const;
    /// The engine's answer for the cursor.
    [[nodiscard]] std::optional<SceneHit> hit(const EditContext& context) const;

    /// One end of the ray on its way from NDC to the world.
    struct End {
        Vec4 ndc{0, 0, 0, 1};
        Vec4 before_divide{0, 0, 0, 1};
        Vec3 in_view{0, 0, 0};
        Vec3 in_world{0, 0, 0};
    };
    /// The textbook steps, with one mistake or none. The hit does not depend on them.
    struct Solution {
        End near_end;
        End far_end;
    };
    [[nodiscard]] Solution solve(int mistake = 0) const;

private:
    /// The two points that the failure's mistake gives, unless they are the same.
    [[nodiscard]] std::optional<Segment> wrong_ends() const;
    [[nodiscard]] std::vector<Handle> own_handles(const EditContext& context) override;
    void illustrate(const EditContext& context, Figure& figure) const override;
    void illustrate_picture(Figure& figure) const;
    void illustrate_spaces(Figure& figure) const;
    void set_up_failure(const EditContext& context) override;
    [[nodiscard]] Page failure_page(const EditContext& context) const override;
    [[nodiscard]] std::vector<Parameter> own_parameters() override;

    std::optional<WindowPoint> followed_;
};

} // namespace raypick::editor
