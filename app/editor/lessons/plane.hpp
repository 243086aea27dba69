/// The plane lesson: where the segment AB meets the plane through P with normal N.
#pragma once

#include "editor/lessons/lesson.hpp"

namespace raypick::editor {

class PlaneLesson : public Lesson {
public:
    enum Step { opening, height, descent, ratio, check };
    enum Failure { parallel = 1, behind, too_short, unchecked };

    [[nodiscard]] About about() const override { return {"Plane", '1'}; }
    [[nodiscard]] io::Document document() const override { return embedded_document("plane"); }
    [[nodiscard]] LessonInfo info() const override;
    [[nodiscard]] std::vector<Page> steps(const EditContext& context) const override;
    void start(const EditContext& context) override { context.document.ground.point.y = -3; }

private:
    [[nodiscard]] std::vector<Handle> own_handles(const EditContext& context) override;
    [[nodiscard]] Plane floor(const EditContext& context) const override {
        return lesson_geometry<Plane>(context);
    }
    void illustrate(const EditContext& context, Figure& figure) const override;
    void set_up_failure(const EditContext& context) override;
    [[nodiscard]] Page failure_page(const EditContext& context) const override;
};

} // namespace raypick::editor
