/// The box lesson: three slabs, and the overlap of the ray's intervals in them.
#pragma once

#include "editor/lessons/lesson.hpp"

namespace raypick::editor {

[[nodiscard]] const Box& lesson_box(const EditContext& context);

/// The slab test as it is usually written: in float, by the direction's reciprocal, with no thought for
/// zeros.
struct NaiveSlabs {
    /// The distances to the planes through the box's two corners.
    Vec3f to_lo{0, 0, 0};
    Vec3f to_hi{0, 0, 0};
    float enter = 0;
    float leave = 0;

    explicit NaiveSlabs(const EditContext& context);
    [[nodiscard]] bool hit() const { return enter <= leave; }
};

class BoxLesson : public Lesson {
public:
    enum Step { opening, x_slab, y_slab, z_slab, overlap };
    enum Failure { zero = 1, zero_on_face };

    [[nodiscard]] About about() const override { return {"Box", '6'}; }
    [[nodiscard]] io::Document document() const override { return embedded_document("box"); }
    [[nodiscard]] LessonInfo info() const override;
    [[nodiscard]] std::vector<Page> steps(const EditContext& context) const override;
    void start(const EditContext& context) override { context.document.ground.point.y = 0; }

private:
    [[nodiscard]] std::vector<Handle> own_handles(const EditContext& context) override;
    void illustrate(const EditContext& context, Figure& figure) const override;
    void set_up_failure(const EditContext& context) override;
    [[nodiscard]] Page failure_page(const EditContext& context) const override;
};

} // namespace raypick::editor
