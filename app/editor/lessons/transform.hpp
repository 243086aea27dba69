/// The transform lesson: the ray is carried into each object's own space, and the nearest hit wins.
#pragma once

#include "editor/lessons/lesson.hpp"

namespace raypick::editor {

class TransformLesson : public Lesson {
public:
    enum Step { opening, own_space, carry, same_t, nearest };
    enum Failure { world_ray = 1, own_units, last_hit };

    [[nodiscard]] About about() const override { return {"Transform", '8'}; }
    [[nodiscard]] io::Document document() const override { return embedded_document("transform"); }
    [[nodiscard]] LessonInfo info() const override;
    [[nodiscard]] std::vector<Page> steps(const EditContext& context) const override;
    void start(const EditContext& context) override { context.document.ground.point.y = -0.5; }

private:
    [[nodiscard]] std::vector<Handle> own_handles(const EditContext& context) override;
    void illustrate(const EditContext& context, Figure& figure) const override;
    void illustrate_steps(const EditContext& context, Figure& figure) const;
    void illustrate_failure(const EditContext& context, Figure& figure) const;
    void set_up_failure(const EditContext& context) override;
    [[nodiscard]] Page failure_page(const EditContext& context) const override;
    [[nodiscard]] Plane floor(const EditContext& context) const override;
    [[nodiscard]] bool shows_corner() const;
    [[nodiscard]] bool shows_own_space() const;
};

/// Throws `Error` for a placement that a scene refuses.
void place_lesson_box(const EditContext& context, ObjectId id, const io::Placement& placement);

} // namespace raypick::editor
