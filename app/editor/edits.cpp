#include "editor/edits.hpp"

#include "editor/findings.hpp"
#include "editor/navigation.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace raypick::editor {
namespace {

/// A camera that the Mistakes tab moved aside, perhaps into a model, goes back when the tab closes.
void step_back_in_everywhere(State& state) {
    const View view = state.view();
    for (const auto& workspace : state.workspaces)
        if (const auto camera = step_back_in(workspace->mistakes, {workspace->scene(), view, {}, {}}))
            attempt(state, [&] { set_camera(*workspace, *camera); });
}

std::string unused_name(const Content& content, std::string_view stem) {
    std::set<std::string_view> taken;
    for (const ObjectId id : content.ids())
        if (const std::string& name = content.item(id).name; name.starts_with(stem))
            taken.insert(name);
    std::string name{stem};
    for (int number = 2; taken.contains(name); ++number)
        name = std::string{stem} + " " + std::to_string(number);
    return name;
}

/// To one significant digit, so that a new object has numbers that a person would type.
double rounded_size(double size) {
    const double unit = std::pow(10.0, std::floor(std::log10(size)));
    return unit * std::round(size / unit);
}

io::Geometry geometry_of(NewShape shape, double size, const Vec3& up) {
    if (shape == NewShape::plane)
        return Plane{{0, 0, 0}, up};
    if (shape == NewShape::sphere)
        return Sphere{{0, 0, 0}, size};
    return Box{Vec3{-size}, Vec3{size}};
}

void finish_edit(State& state, std::string_view action) {
    state.workspace().content.commit();
    refresh(state);
    report_edit(state, action);
}

void after_time_travel(State& state, std::uint64_t revision, std::string_view action) {
    Workspace& workspace = state.workspace();
    if (workspace.content.revision() != revision && workspace.kind == SceneKind::mesh)
        objects_moved(workspace);
    finish_edit(state, action);
}

} // namespace

void add_object(State& state, NewShape shape) {
    Workspace& workspace = state.workspace();
    if (workspace.kind != SceneKind::mesh)
        return;
    const LookAt camera = look_at(workspace, state.viewport);
    const Vec3 place = workspace.click && workspace.click->hit ? workspace.click->hit->point : camera.target;
    const double size = rounded_size(0.07 * state.viewport.size.height *
                                     std::abs(world_per_window_unit(state.view(), place)));
    auto geometry = std::make_shared<const io::Geometry>(geometry_of(shape, size, camera.up));
    attempt(state, [&] {
        const ObjectId id = workspace.content.add(
            {unused_name(workspace.content, io::type_name(*geometry)), geometry, io::Trs{place}});
        objects_moved(workspace);
        choose(state, {id, std::nullopt});
        set_tool(state, Tool::move);
        finish_edit(state, "add");
    });
}

void delete_selection(State& state) {
    Workspace& workspace = state.workspace();
    if (workspace.kind != SceneKind::mesh || workspace.selection.empty())
        return;
    const std::vector<Target> targets = workspace.selection.targets();
    const auto is_part = [](const Target& target) { return target.part.has_value(); };
    if (!workspace.selection.faces().empty() || std::any_of(targets.begin(), targets.end(), is_part)) {
        tell(state, Severity::notice,
             "Only whole objects can be deleted. Under Objects, click its name or Select whole model.");
        return;
    }
    for (const Target& target : targets)
        workspace.content.remove(target.object);
    objects_moved(workspace);
    finish_edit(state, "delete");
}

void set_tool(State& state, Tool tool) {
    Workspace& workspace = state.workspace();
    if (workspace.kind != SceneKind::mesh)
        return;
    // The Mistakes tab hides gizmos and measurements, so it and these tools take turns.
    if (tool != Tool::pick && state.settings.drawer == Drawer::mistakes)
        set_drawer(state, Drawer::none);
    if (workspace.tool == tool)
        return;
    // Measuring picks with other options, so a click does not carry over.
    if (tool == Tool::measure || workspace.tool == Tool::measure)
        workspace.click.reset();
    workspace.tool = tool;
    workspace.held_handle.reset();
    workspace.measured.clear();
}

void set_drawer(State& state, Drawer drawer) {
    state.settings.drawer = drawer;
    if (drawer == Drawer::mistakes)
        set_tool(state, Tool::pick);
    else
        step_back_in_everywhere(state);
}

void choose(State& state, const Target& target) {
    Workspace& workspace = state.workspace();
    workspace.selection.clear();
    workspace.selection.toggle(target);
    workspace.chosen = target;
    workspace.held_handle.reset();
    refresh(state);
}

void select_all(State& state) {
    Workspace& workspace = state.workspace();
    std::vector<Selected> all;
    for (const ObjectId id : workspace.content.ids())
        all.push_back({id});
    workspace.selection.assign(workspace.scene(), all, Level::objects);
    workspace.chosen.reset();
}

void show_segment(State& state, bool shown) {
    Workspace& workspace = state.workspace();
    std::optional<Segment> segment;
    if (shown) {
        const View view = state.view();
        const Plane facing = facing_plane(view, look_at(workspace, state.viewport).target);
        const WindowSize size = state.viewport.size;
        const WindowPoint middle = project(view, facing.point).value_or(WindowPoint{});
        const auto at = [&](double across, double down) {
            return facing.point +
                   drag_along(view, facing, {middle, {across * size.width, down * size.height}});
        };
        segment = Segment{at(0.34, 0.2), at(0.66, 0.8)};
    }
    workspace.content.set_segment(segment);
    workspace.content.commit();
    workspace.held_handle.reset();
    workspace.segment_is_latest = true;
    refresh(state);
}

void add_section(State& state, int axis) {
    Workspace& workspace = state.workspace();
    const Scene& scene = workspace.scene();
    const Vec3 middle =
        center_of(bounds_of(scene, workspace.selection).value_or(scene.bounds().value_or(Box{})));
    Vec3 normal{0, 0, 0};
    normal[axis] = state.view().eye()[axis] < middle[axis] ? -1 : 1;
    std::vector<Plane> sections{scene.sections().begin(), scene.sections().end()};
    sections.emplace_back(middle, normal);
    attempt(state, [&] {
        workspace.content.set_sections(sections);
        finish_edit(state, "section");
    });
}

void undo(State& state) {
    const std::uint64_t revision = state.workspace().content.revision();
    if (state.workspace().content.undo())
        after_time_travel(state, revision, "undo");
}

void redo(State& state) {
    const std::uint64_t revision = state.workspace().content.revision();
    if (state.workspace().content.redo())
        after_time_travel(state, revision, "redo");
}

void objects_moved(Workspace& workspace) {
    workspace.click.reset();
    workspace.measured.clear();
    widen_depth_range(workspace);
}

void report_edit(State& state, std::string_view action) {
    emit(state, "edit", report::Json::object().add("action", action));
}

} // namespace raypick::editor
