/// The BVH lesson: one ray steps down the engine's tree over a mesh.
#pragma once

#include "editor/lessons/bvh_walk.hpp"
#include "editor/lessons/lesson.hpp"

namespace raypick::editor {

class BvhLesson : public Lesson {
public:
    enum Step { opening, root, children, descent, tally };
    enum Failure { stale = 1 };

    /// Which of the walk's visits the step `descent` shows. Past the last, it shows the last.
    int visit = 1;

    [[nodiscard]] About about() const override { return {"BVH", '7'}; }
    [[nodiscard]] io::Document document() const override { return embedded_document("bvh"); }
    [[nodiscard]] LessonInfo info() const override;
    [[nodiscard]] std::vector<Page> steps(const EditContext& context) const override;
    void start(const EditContext& context) override;
    void update(const EditContext& context) override;

    /// The engine's, or in the failure, that through the stale boxes.
    [[nodiscard]] const BvhWalk& walk() const { return walk_; }
    /// `visit`, kept within the walk; 0 for an empty one.
    [[nodiscard]] int shown_visit() const;

private:
    [[nodiscard]] std::vector<Handle> own_handles(const EditContext& context) override;
    void illustrate(const EditContext& context, Figure& figure) const override;
    void illustrate_visit(Figure& figure) const;
    void illustrate_walk(Figure& figure) const;
    void set_up_failure(const EditContext& context) override;
    [[nodiscard]] Page failure_page(const EditContext& context) const override;
    [[nodiscard]] Page visit_page(const std::string& root_outcome) const;
    /// Whether the stale tree fails to find the engine's hit.
    [[nodiscard]] bool loses_hit(const EditContext& context) const;
    [[nodiscard]] std::vector<Parameter> own_parameters() override {
        return {{"visit", &visit, 0, 1000, Parameter::Change::navigation}};
    }

    Transform built_under_;
    BvhWalk walk_;
};

} // namespace raypick::editor
