/// The triangle lesson: the hit on its plane, then barycentric weights as three areas.
#pragma once

#include "editor/lessons/lesson.hpp"

namespace raypick::editor {

[[nodiscard]] Triangle lesson_triangle(const EditContext& context);
void set_lesson_triangle(const EditContext& context, const Triangle& triangle);

class TriangleLesson : public Lesson {
public:
    enum Step { opening, plane_hit, areas, inside, facing };
    enum Failure { leak = 1 };

    [[nodiscard]] About about() const override { return {"Triangle", '5'}; }
    [[nodiscard]] io::Document document() const override { return embedded_document("triangle"); }
    [[nodiscard]] LessonInfo info() const override;
    [[nodiscard]] std::vector<Page> steps(const EditContext& context) const override;
    void start(const EditContext& context) override { context.document.ground.point.y = -0.7; }

private:
    /// Segments from A through the edge QR, which a second triangle shares.
    struct EdgeTrial {
        std::vector<Segment> lost_in_float;
        std::size_t lost_by_engine = 0;
        /// Whether the triangles lie on one side of the edge, as seen from A. No segment is then tried.
        bool is_outline = false;
    };

    [[nodiscard]] static EdgeTrial try_edge(const EditContext& context);
    [[nodiscard]] const EdgeTrial& trial(const EditContext& context) const;
    [[nodiscard]] std::vector<Handle> own_handles(const EditContext& context) override;
    void illustrate(const EditContext& context, Figure& figure) const override;
    void illustrate_leak(const EditContext& context, Figure& figure) const;
    void set_up_failure(const EditContext& context) override;
    [[nodiscard]] Page failure_page(const EditContext& context) const override;

    mutable Cached<Revision, EdgeTrial> trial_;
};

} // namespace raypick::editor
