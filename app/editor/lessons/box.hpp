/// The box lesson: three slabs, and the overlap of the ray's intervals in them.
#pragma once

#include "editor/lessons/lesson.hpp"

namespace raypick::editor {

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
    void illustrate_slabs(const EditContext& context, Figure& figure) const;
    void set_up_failure(const EditContext& context) override;
    [[nodiscard]] Page failure_page(const EditContext& context) const override;
};

} // namespace raypick::editor
