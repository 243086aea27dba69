// Undo and redo. A step holds what to put back, and applying it gives the step that reverses it.
#include "editor/document/editable_scene.hpp"

#include <algorithm>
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
    for (auto& [i, value] : step.parameters) {
        tracked_[i].parameter.set(value);
        std::swap(value, tracked_[i].before);
    }
    return step;
}

void EditableScene::track(const std::vector<Parameter>& parameters) {
    for (const Parameter& parameter : parameters)
        tracked_.push_back({parameter, parameter.get()});
}

bool EditableScene::has_open_edits() const {
    const auto is_edited = [](const Tracked& one) {
        return one.parameter.change == Parameter::Change::edit && one.parameter.get() != one.before;
    };
    return open_.changes_scene() || open_.segment || std::ranges::any_of(tracked_, is_edited);
}

EditableScene::Step EditableScene::close_step() {
    for (std::size_t i = 0; i < tracked_.size(); ++i)
        if (const Parameter::Value now = tracked_[i].parameter.get(); now != tracked_[i].before)
            open_.parameters.emplace(i, std::exchange(tracked_[i].before, now));
    return std::exchange(open_, {});
}

void EditableScene::commit() {
    const bool edited = has_open_edits();
    Step step = close_step();
    if (!edited)
        return;
    step.version = version_;
    version_ = {revisions_.edits(), step.changes_scene() ? revisions_.edits() : version_.scene};
    done_.push_back(std::move(step));
    undone_.clear();
}

void EditableScene::cancel() {
    if (has_open_edits())
        apply(close_step());
}

void EditableScene::clear_history() {
    commit();
    done_.clear();
    undone_.clear();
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
    return has_open_edits() || version_.whole != saved_.whole;
}

bool EditableScene::scene_modified() const {
    return open_.changes_scene() || version_.scene != saved_.scene;
}

void EditableScene::mark_saved() {
    commit();
    saved_ = version_;
}

} // namespace raypick::editor
