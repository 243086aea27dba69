#include "editor/document/commands.hpp"

#include "editor/document/camera.hpp"

#include <raypick/picking/drag.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace raypick::editor {
namespace {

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

/// Rounds to one significant digit, so that a new object has numbers that a person would type.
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

void travel(const Context& context, bool (Content::*step)(), std::string_view action) {
    Content& content = context.workspace.content;
    const std::uint64_t revision = content.revision();
    if (!(content.*step)())
        return;
    if (content.revision() != revision && context.workspace.editable)
        objects_moved(context);
    finish_edit(context, action);
}

} // namespace

void add_object(const Context& context, NewShape shape) {
    Workspace& workspace = context.workspace;
    if (!workspace.editable)
        return;
    const LookAt camera = look_at(workspace, context.window.viewport);
    const auto& click = context.picker.last_click();
    const Vec3 place = click && click->hit ? click->hit->point : camera.target;
    const double size = rounded_size(0.07 * context.window.viewport.size.height *
                                     std::abs(world_per_window_unit(context.view(), place)));
    auto geometry = std::make_shared<const io::Geometry>(geometry_of(shape, size, camera.up));
    context.attempt([&] {
        const ObjectId id = workspace.content.add(
            {unused_name(workspace.content, io::type_name(*geometry)), geometry, io::Trs{place}});
        objects_moved(context);
        choose(workspace, {id, std::nullopt});
        finish_edit(context, "add");
    });
}

void delete_selection(const Context& context) {
    Workspace& workspace = context.workspace;
    if (!workspace.editable || workspace.selection.empty())
        return;
    const std::vector<draw::ObjectRef> refs = workspace.selection.refs();
    const auto is_part = [](const draw::ObjectRef& ref) { return ref.part.has_value(); };
    if (!workspace.selection.faces().empty() || std::any_of(refs.begin(), refs.end(), is_part)) {
        context.notifications.tell(
            Severity::notice,
            "Only whole objects can be deleted. Under Objects, hide the part or choose Select whole model.");
        return;
    }
    for (const draw::ObjectRef& ref : refs)
        workspace.content.remove(ref.object);
    objects_moved(context);
    finish_edit(context, "delete");
}

void choose(Workspace& workspace, const draw::ObjectRef& ref) {
    workspace.selection.clear();
    workspace.selection.toggle(ref);
    workspace.chosen = ref;
    workspace.held_handle.clear();
}

void select_all(Workspace& workspace) {
    std::vector<Selected> all;
    for (const ObjectId id : workspace.content.ids())
        all.push_back({id});
    workspace.selection.assign(workspace.scene(), all, Level::objects);
    workspace.chosen.reset();
}

void select_nothing(const Context& context) {
    context.workspace.selection.clear();
    context.workspace.held_handle.clear();
    context.workspace.chosen.reset();
    context.picker.forget_click();
}

void select_clicked(const Context& context, Modifiers modifiers) {
    Workspace& workspace = context.workspace;
    if (!modifiers.shift && !modifiers.control)
        workspace.selection.clear();
    const auto& hit = context.picker.last_click()->hit;
    if (hit)
        workspace.chosen = ref_of(workspace.scene(), *hit, context.settings.level);
    if (hit && workspace.editable)
        workspace.selection.toggle(workspace.scene(), *hit, context.settings.level);
}

void select_region(const Context& context, const Region& region) {
    const PickSettings& settings = context.settings;
    const std::vector<Selected> found =
        select(context.scene(), context.view(), region,
               {settings.coverage, settings.sight, settings.level, context.picker.filters()});
    select_nothing(context);
    context.workspace.selection.assign(context.scene(), found, settings.level);
    if (const auto& refs = context.workspace.selection.refs(); refs.size() == 1)
        context.workspace.chosen = refs.front();

    report::Json names = report::Json::array();
    for (const Selected& selected : found)
        names.push(context.scene().object(selected.object).name);
    context.notifications.emit("select", report::Json::object().add("objects", names));
}

void move_segment(const Context& context, const Segment& segment) {
    context.workspace.content.set_segment(segment);
    context.picker.segment_moved();
}

void show_segment(const Context& context, bool shown) {
    Workspace& workspace = context.workspace;
    std::optional<Segment> segment;
    if (shown) {
        const View view = context.view();
        const Plane facing = facing_plane(view, look_at(workspace, context.window.viewport).target);
        const WindowSize size = context.window.viewport.size;
        const WindowPoint middle = project(view, facing.point).value_or(WindowPoint{});
        const auto at = [&](double across, double down) {
            return facing.point +
                   drag_along(view, facing, {middle, {across * size.width, down * size.height}});
        };
        segment = Segment{at(0.34, 0.2), at(0.66, 0.8)};
    }
    workspace.content.set_segment(segment);
    workspace.content.commit();
    workspace.held_handle.clear();
    context.picker.segment_moved();
}

void add_section(const Context& context, int axis) {
    Workspace& workspace = context.workspace;
    const Scene& scene = workspace.scene();
    const Vec3 middle =
        center_of(bounds_of(scene, workspace.selection).value_or(scene.bounds().value_or(Box{})));
    Vec3 normal{0, 0, 0};
    normal[axis] = context.view().eye()[axis] < middle[axis] ? -1 : 1;
    std::vector<Plane> sections{scene.sections().begin(), scene.sections().end()};
    sections.emplace_back(middle, normal);
    context.attempt([&] {
        workspace.content.set_sections(sections);
        finish_edit(context, "section");
    });
}

void undo(const Context& context) {
    travel(context, &Content::undo, "undo");
}

void redo(const Context& context) {
    travel(context, &Content::redo, "redo");
}

void objects_moved(const Context& context) {
    Workspace& workspace = context.workspace;
    context.picker.forget_click();
    ++workspace.moves;
    workspace.selection.prune(workspace.scene());
    if (workspace.chosen && !workspace.scene().contains(workspace.chosen->object))
        workspace.chosen.reset();
    widen_depth_range(workspace);
}

void finish_edit(const Context& context, std::string_view action) {
    context.workspace.content.commit();
    context.notifications.emit("edit", report::Json::object().add("action", action));
}

} // namespace raypick::editor
