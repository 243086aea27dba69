// Undo and redo. A step holds what to put back, and applying it gives the step that reverses it.
#include "editor/document/editable_scene.hpp"

#include <utility>

namespace raypick::editor {

EditableScene::Step EditableScene::apply(Step step) {
    for (auto& [id, item] : step.items)
        item = exchange(id, std::move(item));
    if (step.segment) {
        std::swap(*step.segment, header_.ray);
        ++revisions_.segment;
    }
    if (step.sections)
        step.sections = exchange(std::move(*step.sections));
    return step;
}

void EditableScene::commit() {
    if (open_.empty())
        return;
    open_.version = version_;
    version_ = {revisions_.edits(), open_.changes_scene() ? revisions_.edits() : version_.scene};
    done_.push_back(std::exchange(open_, {}));
    undone_.clear();
}

void EditableScene::cancel() {
    if (!open_.empty())
        apply(std::exchange(open_, {}));
}

bool EditableScene::step_history(std::vector<Step>& from, std::vector<Step>& to) {
    commit();
    if (from.empty())
        return false;
    to.push_back(apply(std::move(from.back())));
    from.pop_back();
    std::swap(to.back().version, version_);
    return true;
}

bool EditableScene::undo() {
    return step_history(done_, undone_);
}

bool EditableScene::redo() {
    return step_history(undone_, done_);
}

bool EditableScene::modified() const {
    return !open_.empty() || version_.whole != saved_.whole;
}

bool EditableScene::scene_modified() const {
    return open_.changes_scene() || version_.scene != saved_.scene;
}

void EditableScene::mark_saved() {
    commit();
    saved_ = version_;
}

} // namespace raypick::editor
