#include "editor/document/commands.hpp"

#include "editor/document/camera.hpp"

#include <raypick/io/utf8.hpp>
#include <raypick/picking/drag.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace raypick::editor {
namespace {

std::string unused_name(const OpenDocument& document, std::string_view stem) {
    std::set<std::string_view> taken;
    for (const ObjectId id : document.ids())
        if (const std::string& name = document.item(id).name; name.starts_with(stem))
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

io::Geometry geometry_of(NewShape shape, double size, const Vec3& up, double interface_scale) {
    if (const double side = std::round(36 * interface_scale); shape == NewShape::billboard)
        return Billboard{.size = {side, side}};
    if (shape == NewShape::splats)
        return io::ModelFile{"raypick:splats"};
    if (shape == NewShape::plane)
        return Plane{{0, 0, 0}, up};
    if (shape == NewShape::sphere)
        return Sphere{{0, 0, 0}, size};
    return Box{Vec3{-size}, Vec3{size}};
}

/// Whether the box is in the window, and neither a speck nor larger than the picture.
bool is_easily_seen(const View& view, const Box& box) {
    const auto middle = project(view, center_of(box));
    const double span = glm::distance(box.min, box.max) /
                        (world_per_window_unit(view, center_of(box)) * view.viewport().size.height);
    return middle && contains(view.viewport(), *middle) && span > 0.05 && span < 1;
}

void step_history(const EditContext& context, bool (OpenDocument::*step)(), std::string_view action) {
    OpenDocument& document = context.document;
    const Revision revision = document.revisions().scene();
    if (!(document.*step)())
        return;
    if (document.revisions().scene() != revision && !document.is_lesson)
        objects_moved(context);
    finish_edit(context, action);
}

} // namespace

void add_object(const EditContext& context, NewShape shape) {
    OpenDocument& document = context.document;
    if (document.is_lesson)
        return;
    const LookAt camera = look_at(document, context.window.viewport);
    const auto& click = context.picker.last_click();
    const Vec3 place = click && click->hit ? click->hit->point : camera.target;
    const double size = rounded_size(0.07 * context.window.viewport.size.height *
                                     std::abs(world_per_window_unit(context.view(), place)));
    auto geometry = std::make_shared<const io::Geometry>(
        geometry_of(shape, size, camera.up, context.window.interface_scale));
    context.attempt([&] {
        const ObjectId id = document.add(
            {.name = unused_name(document, shape == NewShape::splats ? "splats" : io::type_name(*geometry)),
             .geometry = geometry,
             .placement = io::Trs{place, {}, Vec3{shape == NewShape::splats ? size / 2 : 1}},
             .role = shape == NewShape::billboard ? Role::overlay : Role::solid});
        objects_moved(context);
        choose(document, {id, std::nullopt});
        finish_edit(context, "add");
    });
}

void add_model(const EditContext& context, const std::filesystem::path& path, io::Model model) {
    OpenDocument& document = context.document;
    context.attempt([&] {
        auto geometry = std::make_shared<const io::Geometry>(document.keep_model(path, std::move(model)));
        const ObjectId id = document.add({unused_name(document, io::to_utf8(path.stem())), geometry});
        objects_moved(context);
        choose(document, {id, std::nullopt});
        finish_edit(context, "add");
        if (const auto box = context.picker.selection_bounds();
            box && !is_easily_seen(context.view(), *box)) {
            frame_camera(document, context.window.viewport);
            const bool has_keys = context.window.device != Device::touchscreen;
            context.notifications.tell(Severity::notice,
                                       std::string{"The new model was too small, too large or too far off to "
                                                   "see, so the camera moved to it."} +
                                           (has_keys ? " Press Esc and then F to see the whole scene." : ""));
        }
    });
}

void delete_selection(const EditContext& context) {
    OpenDocument& document = context.document;
    if (document.is_lesson || document.selection().empty())
        return;
    const std::vector<draw::ObjectRef> refs = document.selection().refs();
    const auto is_part = [](const draw::ObjectRef& ref) { return ref.part.has_value(); };
    if (!document.selection().faces().empty() || std::any_of(refs.begin(), refs.end(), is_part)) {
        context.notifications.tell(
            Severity::notice,
            "Only whole objects can be deleted. Under Objects, hide the part or choose Select whole model.");
        return;
    }
    for (const draw::ObjectRef& ref : refs)
        document.remove(ref.object);
    objects_moved(context);
    finish_edit(context, "delete");
}

void choose(OpenDocument& document, const draw::ObjectRef& ref) {
    document.change_selection().clear();
    document.change_selection().toggle(ref);
    document.chosen = ref;
    document.selected_handle.clear();
}

void select_all(OpenDocument& document) {
    std::vector<Selected> all;
    for (const ObjectId id : document.ids())
        if (document.item(id).visibility.visible)
            all.push_back({id});
    document.change_selection().assign(document.scene(), all, Level::objects);
    document.chosen.reset();
}

void select_nothing(const EditContext& context) {
    context.document.change_selection().clear();
    context.document.selected_handle.clear();
    context.document.chosen.reset();
    context.picker.forget_click();
}

void select_clicked(const EditContext& context, Modifiers modifiers) {
    OpenDocument& document = context.document;
    if (!modifiers.shift && !modifiers.control)
        document.change_selection().clear();
    const auto& hit = context.picker.last_click()->hit;
    if (hit)
        document.chosen = ref_of(document.scene(), *hit, context.settings.level);
    if (hit && !document.is_lesson)
        document.change_selection().toggle(document.scene(), *hit, context.settings.level);
}

void select_region(const EditContext& context, const Region& region) {
    const PickSettings& settings = context.settings;
    const std::vector<Selected> found =
        select(context.scene(), context.view(), region,
               {settings.coverage, settings.sight, settings.level, context.picker.filters()});
    select_nothing(context);
    context.document.change_selection().assign(context.scene(), found, settings.level);
    if (const auto& refs = context.document.selection().refs(); refs.size() == 1)
        context.document.chosen = refs.front();

    report::Json names = report::Json::array();
    for (const Selected& selected : found)
        names.push(context.scene().object(selected.object).name);
    context.notifications.emit("select", report::Json::object().add("objects", names));
}

void move_segment(const EditContext& context, const Segment& segment) {
    context.document.set_segment(segment);
    context.picker.segment_moved();
}

void show_segment(const EditContext& context, bool shown) {
    OpenDocument& document = context.document;
    std::optional<Segment> segment;
    if (shown) {
        const View view = context.view();
        const Plane facing = facing_plane(view, look_at(document, context.window.viewport).target);
        const WindowSize size = context.window.viewport.size;
        const WindowPoint middle = project(view, facing.point).value_or(WindowPoint{});
        const auto at = [&](double across, double down) {
            return facing.point +
                   drag_along(view, facing, {middle, {across * size.width, down * size.height}});
        };
        segment = Segment{at(0.34, 0.2), at(0.66, 0.8)};
    }
    document.set_segment(segment);
    document.selected_handle.clear();
    context.picker.segment_moved();
}

void add_section(const EditContext& context, int axis) {
    OpenDocument& document = context.document;
    const Scene& scene = document.scene();
    const Vec3 middle =
        center_of(bounds_of(scene, document.selection()).value_or(scene.bounds().value_or(Box{})));
    Vec3 normal{0, 0, 0};
    normal[axis] = context.view().eye()[axis] < middle[axis] ? -1 : 1;
    std::vector<Plane> sections{scene.sections().begin(), scene.sections().end()};
    sections.emplace_back(middle, normal);
    context.attempt([&] {
        document.set_sections(sections);
        finish_edit(context, "section");
    });
}

void undo(const EditContext& context) {
    step_history(context, &OpenDocument::undo, "undo");
}

void redo(const EditContext& context) {
    step_history(context, &OpenDocument::redo, "redo");
}

void objects_moved(const EditContext& context) {
    context.picker.forget_click();
    context.document.prune_selection();
    widen_depth_range(context.document);
}

void finish_edit(const EditContext& context, std::string_view action) {
    context.document.commit();
    context.notifications.emit("edit", report::Json::object().add("action", action));
}

} // namespace raypick::editor
