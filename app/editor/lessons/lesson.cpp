#include "editor/lessons/lesson.hpp"

#include "editor/document/commands.hpp"
#include "editor/document/placement.hpp"
#include "editor/ray_drawing.hpp"

#include <raypick/camera/navigation.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace raypick::editor {
namespace {

void restore_opening(const EditContext& context, const io::Document& opening) {
    OpenDocument& document = context.document;
    for (std::size_t i = 0; i < std::min(opening.objects.size(), document.ids().size()); ++i) {
        const ObjectId id = document.ids()[i];
        Item item = with_geometry(document.item(id), opening.objects[i].geometry);
        item.placement = opening.objects[i].placement;
        document.replace(id, std::move(item));
    }
    if (opening.ray)
        move_segment(context, *opening.ray);
}

Page click_page(const EditContext& context) {
    const ClickResult& click = *context.picker.last_click();
    Page page{
        "Your click is a ray too",
        "It runs from the camera through the spot that you clicked, and takes the same test as AB. Drag "
        "the background to see it from the side. The Camera lesson shows how it is made."};
    if (click.method == Method::gpu)
        page = {
            "The GPU answered your click",
            "It read which object is drawn at that pixel, and cast no ray. Drag the background to see the "
            "line of sight from the side."};
    if (click.hit)
        page.formulas = {"[C:hit] = " + fixed(click.hit->point)};
    return page;
}

/// Moves the camera's near and far planes out, if they cut off an object or a handle.
void keep_in_depth_range(OpenDocument& document, const std::vector<Handle>& handles) {
    const auto* camera = std::get_if<LookAt>(&document.camera.description());
    const auto& least = document.least_depth;
    // A range that is narrower than the scene's own was typed, here or by the sender of a link.
    if (!camera || !least || camera->depth.near_plane > least->near_plane ||
        camera->depth.far_plane < least->far_plane)
        return;
    std::optional<Box> all = document.scene().bounds();
    for (const Handle& handle : handles)
        all = merged(all,
                     Box{handle.ball.center - handle.ball.radius, handle.ball.center + handle.ball.radius});
    if (!all)
        return;
    const Vec3 ahead = glm::normalize(camera->target - camera->eye);
    const double middle = glm::dot(center_of(*all) - camera->eye, ahead);
    const double reach = glm::dot(all->max - all->min, glm::abs(ahead)) / 2;
    const DepthRange fitted = fit_depth_range(*camera, *all).depth;
    LookAt widened = *camera;
    if (middle - reach < camera->depth.near_plane)
        widened.depth.near_plane = std::min(camera->depth.near_plane, fitted.near_plane);
    if (middle + reach > camera->depth.far_plane && std::isfinite(reach * reach))
        widened.depth.far_plane = fitted.far_plane;
    try {
        document.camera = widened;
    } catch (const Error&) {
        return; // No range holds something that far out.
    }
}

} // namespace

void Lesson::attach(const EditContext& context) {
    start(context);
    context.document.track(parameters());
    context.document.track({{"setup", &setup_}});
    context.document.clear_history();
}

Page Lesson::page(const EditContext& context) const {
    if (shows_click(context))
        return click_page(context);
    const double length = context.document.segment() ? UnitRay{context}.length : 1;
    if (length == 0)
        return {"No direction", "[A] and [B] are the same point, so there is no ray. Drag them apart."};
    // The lessons that compute in float square it.
    if (length > 1e18)
        return {"Too long", "[A] and [B] are too far apart to show. Type smaller numbers for them."};
    if (failure_ != 0)
        return failure_page(context);
    const std::vector<Page> pages = steps(context);
    if (!everything_)
        return pages.at(static_cast<std::size_t>(step_));
    Page all{"Everything at once", ""};
    for (const Page& one : pages) {
        for (const std::string& formula : one.formulas)
            if (std::find(all.formulas.begin(), all.formulas.end(), formula) == all.formulas.end())
                all.formulas.push_back(formula);
        if (one.number_line)
            all.number_line = one.number_line;
    }
    return all;
}

std::vector<Parameter> Lesson::parameters() {
    const LessonInfo fixed_part = info();
    std::vector<Parameter> all = own_parameters();
    all.push_back(
        {"step", &step_, 0, static_cast<double>(fixed_part.last_step), Parameter::Change::navigation});
    all.push_back({"failure", &failure_, 0, static_cast<double>(fixed_part.failures.size())});
    all.push_back({"everything", &everything_, 0, 1, Parameter::Change::navigation});
    return all;
}

void Lesson::go_to(const EditContext& context, int to_step) {
    show_everything(context, false);
    step_ = std::clamp(to_step, 0, info().last_step);
}

void Lesson::show_everything(const EditContext& context, bool shown) {
    choose_failure(context, 0);
    everything_ = shown;
}

void Lesson::set_aside(const EditContext& context) {
    Setup& setup = setups_.emplace_back();
    for (const ObjectId id : context.document.ids())
        setup.items.emplace(id, context.document.item(id));
    setup.segment = context.document.segment();
    for (const Parameter& parameter : own_parameters())
        setup.own_values.push_back(parameter.get());
    setup_ = static_cast<int>(setups_.size());
}

void Lesson::bring_back(const EditContext& context) {
    if (setup_ == 0)
        return restore_opening(context, document());
    const Setup& setup = setups_[static_cast<std::size_t>(std::exchange(setup_, 0) - 1)];
    for (const auto& [id, item] : setup.items)
        context.document.replace(id, item);
    if (setup.segment)
        move_segment(context, *setup.segment);
    const std::vector<Parameter> own = own_parameters();
    for (std::size_t i = 0; i < own.size(); ++i)
        own[i].set(setup.own_values[i]);
}

void Lesson::choose_failure(const EditContext& context, int chosen) {
    if (std::exchange(failure_, chosen) != 0)
        bring_back(context);
    if (chosen != 0) {
        set_aside(context);
        restore_opening(context, document());
        set_up_failure(context);
    }
    context.picker.forget_click();
}

std::vector<Hint> Lesson::hints(const EditContext& /*context*/) const {
    return {{"Drag", "any ball"}, {"Click", "pick"}};
}

std::vector<Handle> Lesson::own_handles(const EditContext& context) {
    return segment_handles(context, end_ball());
}

std::vector<Handle> Lesson::handles(const EditContext& context) {
    return clear_of_cards(context, own_handles(context), inset(context));
}

void Lesson::finish_update(const EditContext& context, std::optional<WindowPoint> cursor) {
    own_handles_ = own_handles(context);
    keep_in_depth_range(context.document, own_handles_);
    in_scene_.clear();
    if (!cursor)
        return;
    const LessonInfo fixed_part = info();
    draw::DrawList unseen{context.view()};
    Highlight highlight{fixed_part.terms, {}, context.window.interface_scale, cursor, context.window.labels};
    draw_figure(context, unseen, highlight);
    in_scene_ = highlight.under_cursor;
}

void Lesson::draw(const EditContext& context, draw::DrawList& list) const {
    const LessonInfo fixed_part = info();
    Highlight highlight{fixed_part.terms, lit_term(), context.window.interface_scale};
    draw_figure(context, list, highlight);
}

void Lesson::draw_figure(const EditContext& context, draw::DrawList& list, Highlight& highlight) const {
    Figure figure{list, highlight};
    const std::vector<Handle> shown = clear_of_cards(context, own_handles_, inset(context));
    for (std::size_t i = 0; i < own_handles_.size(); ++i) {
        figure.handle(own_handles_[i].name, own_handles_[i].ball, floor(context));
        if (shown[i].ball.center != own_handles_[i].ball.center)
            figure.guide({shown[i].ball.center, own_handles_[i].ball.center});
    }
    if (!shows_click(context))
        return illustrate(context, figure);

    const ClickResult& click = *context.picker.last_click();
    figure.line_in_scene("AB", *context.document.segment(), 1.5F, 0.4F);
    draw_click_miss(context, list);
    draw_ray_of(context, click, palette::origin, 3, list);
    if (click.hit)
        draw_marker(click, list);
}

void Lesson::draw_marker(const ClickResult& click, draw::DrawList& list) const {
    list.balls.push_back({click.hit->point, 0.12, draw::SizeIn::world, palette::hit});
}

bool shows_click(const EditContext& context) {
    return context.document.segment() && !context.picker.last_ray_is_segment();
}

const Item& lesson_item(const EditContext& context) {
    return context.document.item(context.document.ids().front());
}

void set_lesson_geometry(const EditContext& context, io::Geometry geometry) {
    OpenDocument& document = context.document;
    document.replace(document.ids().front(), with_geometry(lesson_item(context), std::move(geometry)));
    context.picker.forget_click();
}

UnitRay::UnitRay(const EditContext& context) {
    const Segment& ends = *context.document.segment();
    origin = ends.origin;
    length = glm::distance(ends.origin, ends.end);
    direction = (ends.end - ends.origin) / length;
}

void draw_ray(const EditContext& context, Figure& figure, std::initializer_list<double> out_to) {
    const UnitRay ray{context};
    figure.line_in_scene("AB", *context.document.segment());
    double least = 0;
    double most = ray.length;
    for (const double distance : out_to) {
        if (std::isfinite(distance)) {
            least = std::min(least, distance);
            most = std::max(most, distance);
        }
    }
    if (least < 0)
        figure.guide({ray.origin, ray.at(least)});
    if (most > ray.length)
        figure.guide({ray.at(ray.length), ray.at(most)});
}

} // namespace raypick::editor
