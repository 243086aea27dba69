#include "editor/picker.hpp"

#include "editor/document/animation.hpp"
#include "editor/document/parts.hpp"
#include "report/text.hpp"

#include <raypick/explain/explain.hpp>
#include <raypick/picking/pick.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <chrono>

namespace raypick::editor {
namespace {

template <typename Work>
double seconds_for(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The ID buffer names a triangle but no point, so a ray is cast at that triangle alone.
std::optional<SceneHit> locate(const Scene& scene, const ClickResult& click, const GpuHit& id,
                               QueryOptions options) {
    options.accept = [&](const SceneHit& hit) {
        return hit.object == id.object && hit.part == id.part &&
               (!hit.triangle || hit.triangle->index == id.triangle);
    };
    if (auto hit = pick(scene, click.view, click.cursor, options))
        return hit;
    // The rasterizer rounds vertices, so its triangle may lie just beside the ray.
    options.radius = 1.5 / click.view.viewport().scale;
    options.accept = [&](const SceneHit& hit) { return hit.object == id.object && hit.part == id.part; };
    return pick(scene, click.view, click.cursor, options);
}

} // namespace

Poses poses_of(const OpenDocument& document) {
    Poses poses;
    for (const ObjectId id : document.animated())
        poses.emplace(id, document.playback(id));
    return poses;
}

QueryOptions Picker::filters() const {
    return {settings_.query.cull_back ? Cull::back : Cull::none, {settings_.query.layers}};
}

QueryOptions Picker::options() const {
    QueryOptions result = filters();
    const QuerySettings& query = settings_.query;
    if (forced_ == Snap::on) {
        result.radius = query.radius > 0 ? query.radius : 10 * window_.interface_scale;
        result.snap = Snap::on;
    } else if (settings_.method == Method::ray) { // The ID buffer has no radius, so hover promises none.
        result.radius = query.radius;
        result.snap = query.snap ? Snap::on : Snap::off;
    }
    return result;
}

QueryOptions Picker::options_at(const View& from, WindowPoint cursor) const {
    // A splat's center is no feature of the surface, and would only pull a measurement off it.
    if (forced_ == Snap::on && document_.splat_count() > 0)
        if (const auto hit = pick(document_.scene(), from, cursor, options()); hit && hit->splat)
            return filters();
    if (options().radius > 0 || !document_.has_lines_or_points())
        return options();
    // A point is drawn 5 units across and a line thinner; the rest allows for the hand. With no snapping,
    // only a hit on one of those is not on a face.
    QueryOptions widened = filters();
    widened.radius = 4 * window_.interface_scale;
    const auto hit = pick(document_.scene(), from, cursor, widened);
    return hit && hit->element != Element::face ? widened : options();
}

bool Picker::can_explain() const {
    constexpr std::size_t most_scanned_triangles = 250'000;
    return !document_.scanning ||
           document_.triangle_count() + document_.splat_count() <= most_scanned_triangles;
}

void Picker::force_snapping(Snap snap) {
    forced_ = snap;
    forget_click();
}

std::optional<SceneHit> Picker::hit_under(WindowPoint cursor) const {
    return pick(document_.scene(), view(), cursor, options_at(view(), cursor));
}

ClickResult Picker::new_click(WindowPoint cursor) const {
    return {view(), cursor, document_.camera, document_.framed(window_.viewport)};
}

void Picker::explain_miss(ClickResult& click) const {
    click.closest.reset();
    if (!click.hit && can_explain())
        for (Explanation& closest : closest_calls(document_.scene(), click.view, click.cursor, 1, options()))
            click.closest = std::move(closest);
}

void Picker::answer_by_ray(ClickResult& click) const {
    QueryOptions query = options_at(click.view, click.cursor);
    const auto ask = [&] { return pick(document_.scene(), click.view, click.cursor, query); };
    const std::optional<SceneHit> chosen = click.rank > 0 ? click.hit : std::nullopt;
    click.method = Method::ray;
    click.poses = poses_of(document_);
    click.seconds = seconds_for([&] { click.hit = ask(); });
    // A click that was cycled to a part further back stays on it, for as long as it can be hit.
    if (chosen) {
        query.accept = [&](const SceneHit& hit) {
            return hit.object == chosen->object && hit.part == chosen->part;
        };
        if (const std::optional<SceneHit> behind = ask())
            click.hit = behind;
        else
            click.rank = click.stack = 0;
    }
    explain_miss(click);
}

void Picker::keep(ClickResult click) {
    report::Json json = report::pick_json(document_.scene(), click.hit, cursor_ray(click.view, click.cursor));
    if (click.method == Method::gpu)
        json.add("method", "gpu");
    notifications_.emit("pick", json);
    click_ = std::move(click);
    anchor_click();
    segment_is_latest_ = false;
    ++clicks_;
}

void Picker::place_marker(WindowPoint cursor) {
    repeat_click(new_click(cursor));
}

void Picker::repeat_click(ClickResult click) {
    answer_by_ray(click);
    keep(std::move(click));
}

bool Picker::click(const PointerEvent& event, Modifiers modifiers) {
    // The ID buffer holds only surfaces.
    const bool on_line_or_point = event.hit && event.hit->element != Element::face;
    if (settings_.method == Method::gpu && forced_ == Snap::off && !on_line_or_point) {
        gpu_clicks_.push_back({new_click(event.at), modifiers});
        return false;
    }
    ClickResult made = new_click(event.at);
    made.rank = event.stack_index;
    made.stack = event.stack_size;
    made.hit = event.hit;
    repeat_click(std::move(made));
    return true;
}

std::optional<draw::GpuPickRequest> Picker::gpu_request() {
    if (gpu_clicks_.empty())
        return std::nullopt;
    // An answer about an older scene never comes, so the click asks again.
    GpuClick& oldest = gpu_clicks_.front();
    if (std::exchange(oldest.unposed_scene, revisions().unposed_scene()) != revisions().unposed_scene()) {
        oldest.request = document_.unique(++gpu_requests_);
        oldest.click = new_click(oldest.click.cursor);
    }
    return draw::GpuPickRequest{oldest.request, oldest.click.cursor};
}

std::optional<Modifiers> Picker::take_gpu_answer(const GpuPicked& answer) {
    if (gpu_clicks_.empty() || gpu_clicks_.front().request != answer.request)
        return std::nullopt;
    const Modifiers modifiers = gpu_clicks_.front().modifiers;
    ClickResult made = std::move(gpu_clicks_.front().click);
    gpu_clicks_.pop_front();

    // The ray goes through the center of the pixel that was read, so that both answer the same question.
    made.cursor = answer.at;
    made.method = Method::gpu;
    made.poses = poses_of(document_);
    const auto by_ray = pick(document_.scene(), made.view, made.cursor, filters());
    made.ray_agrees = !by_ray;
    if (const auto& id = answer.hit) {
        made.hit = locate(document_.scene(), made, *id, filters());
        made.ray_agrees = by_ray && by_ray->object == id->object && by_ray->part == id->part &&
                          (!by_ray->triangle || by_ray->triangle->face == id->face);
    }
    if (!by_ray)
        explain_miss(made);
    keep(std::move(made));
    return modifiers;
}

Picker::PictureKey Picker::picture_key() const {
    const View shown = view();
    const auto& [eye, x, y, w, near_side, far_side] = shown.frustum();
    const QueryOptions query = filters();
    return {revisions().scene(), eye,        {x, y, w, near_side, far_side},
            shown.viewport(),    query.cull, query.layers.bits};
}

std::optional<GpuCompared> Picker::comparison() const {
    if (!comparison_ || comparison_->first != picture_key())
        return std::nullopt;
    return comparison_->second;
}

Picker::QueryKey Picker::click_key() const {
    QuerySettings used = settings_.query;
    used.radius = options().radius;
    return {revisions().unposed_scene(), used};
}

/// When the window or its panels change, the click moves to where its ray now leaves the screen.
void Picker::follow_layout(ClickResult& click) {
    const Viewport framing = document_.framed(window_.viewport);
    // A radius is in window units, as a billboard may be, so the ray would reach something else in a picture
    // of another size.
    if ((click.view.viewport() == window_.viewport && click.framing == framing) || options().radius > 0 ||
        (click.hit && click.hit->billboard))
        return;
    const View now = view();
    const Ray ray = ray_through(click.view, click.cursor);
    const auto cursor = project(now, ray.origin + std::min(ray.length, document_.extent) * ray.direction);
    const auto moved = cursor ? cursor_ray(now, *cursor) : std::nullopt;
    if (!moved || glm::distance(moved->origin, ray.origin) > 1e-9 * document_.extent)
        return;
    click.view = now;
    click.cursor = *cursor;
    click.camera = document_.camera;
    click.framing = framing;
    ++clicks_;
    if (!click.hit)
        answer_by_ray(click); // Its gap is measured on the screen.
}

void Picker::anchor_click() {
    click_key_ = click_key();
    click_poses_ = revisions().poses;
    if (click_->hit)
        click_transform_ = transform_of(document_.scene(), *click_->hit);
}

const std::optional<ClickResult>& Picker::last_click() {
    if (!click_)
        return click_;
    follow_layout(*click_);
    // An animation may have hidden the part, which leaves no surface to follow.
    if (click_key_ != click_key() ||
        (click_->hit && is_hidden(document_, {click_->hit->object, click_->hit->part})))
        answer_by_ray(*click_);
    else if (click_->hit && click_poses_ != revisions().poses)
        click_->hit = follow_surface(document_.scene(), *click_->hit, click_transform_);
    anchor_click();
    return click_;
}

const std::optional<OpacityCurve>& Picker::opacity() {
    const std::optional<ClickResult>& click = last_click();
    return opacity_.get({click_key(), click ? std::optional{clicks_} : std::nullopt}, [&] {
        const auto ray = click ? cursor_ray(click->view, click->cursor) : std::nullopt;
        // A center that was snapped to does not lie on the ray.
        const bool snapped = click && click->hit && click->hit->element != Element::face;
        return ray && !snapped ? opacity_curve(document_, *ray, click->hit, filters()) : std::nullopt;
    });
}

const SegmentCast& Picker::segment() {
    return segment_.get(segment_key(), [&] {
        SegmentCast result;
        const auto& ray = document_.segment();
        if (!ray)
            return result;
        const QueryOptions query = filters();
        result.seconds = seconds_for([&] { result.hit = cast(document_.scene(), *ray, query); });
        if (!result.hit && can_explain())
            for (Explanation& closest : closest_calls(document_.scene(), *ray, 1, query))
                result.closest = std::move(closest);
        return result;
    });
}

const std::optional<Box>& Picker::selection_bounds() {
    return selection_bounds_.get({revisions().scene(), revisions().selection},
                                 [&] { return bounds_of(document_.scene(), document_.selection()); });
}

bool Picker::last_ray_is_segment() const {
    return document_.segment() && (segment_is_latest_ || !click_);
}

Picker::LastRayKey Picker::last_ray_key() const {
    return {segment_key(), click_ && !last_ray_is_segment() ? std::optional{clicks_} : std::nullopt};
}

Explanation Picker::explain_last_ray(const Scene& scene, ObjectId id) const {
    return last_ray_is_segment()
               ? explain(scene, *document_.segment(), id, filters())
               : explain(scene, click_->view, click_->cursor, id, options_at(click_->view, click_->cursor));
}

/// The engine explains objects, so the part is put in a scene of its own, and then set against the real hit.
Explanation Picker::explain_part(ObjectId id, std::uint32_t part) const {
    const Scene& scene = document_.scene();
    const Object& object = scene.object(id);
    if (is_hidden(document_, {id, part}))
        return {Reason::hidden, "hidden", id};
    Scene alone;
    alone.set_sections({scene.sections().begin(), scene.sections().end()});
    Explanation result = explain_last_ray(
        alone,
        alone.add(Object{{object.parts[part]}, object.transform, {}, 0, object.visibility, object.role}));
    result.object = id;
    if (result.reason != Reason::hit)
        return result;
    const auto first = last_ray_is_segment() ? cast(scene, *document_.segment(), filters())
                                             : pick(scene, click_->view, click_->cursor,
                                                    options_at(click_->view, click_->cursor));
    if (!first || (first->object == id && first->part == part))
        return result;
    const bool by_role = !last_ray_is_segment() && scene.object(first->object).role != object.role;
    return {Reason::occluded,
            (by_role ? "loses to " : "behind ") + report::name_of(scene, first->object, first->part), id,
            first->object};
}

std::optional<Explanation> Picker::explain_chosen() {
    const auto& chosen = document_.chosen;
    const bool has_ray = last_ray_is_segment() || (click_ && cursor_ray(click_->view, click_->cursor));
    if (!chosen || !has_ray || !can_explain())
        return std::nullopt;
    // What was hit stays the hit, though an animation may since have carried it off the ray.
    const ClickResult* click = last_ray_is_segment() ? nullptr : &*last_click();
    if (click && click->hit && click->rank == 0 && click->method == Method::ray &&
        click->hit->object == chosen->object && chosen->part.value_or(click->hit->part) == click->hit->part)
        return Explanation{Reason::hit, "hit", chosen->object};
    return chosen->part ? explain_part(chosen->object, *chosen->part)
                        : explain_last_ray(document_.scene(), chosen->object);
}

const std::optional<Explanation>& Picker::why() {
    return why_.get({last_ray_key(), document_.chosen}, [&] { return explain_chosen(); });
}

const std::optional<Trace>& Picker::trace() {
    return trace_.get(last_ray_key(), [&]() -> std::optional<Trace> {
        if (last_ray_is_segment())
            return raypick::trace(document_.scene(), *document_.segment(), filters());
        if (const auto ray = click_ ? cursor_ray(click_->view, click_->cursor) : std::nullopt)
            return raypick::trace(document_.scene(), *ray, filters());
        return std::nullopt;
    });
}

} // namespace raypick::editor
