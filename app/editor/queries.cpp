#include "editor/queries.hpp"

#include "editor/handles.hpp"
#include "editor/navigation.hpp"
#include "editor/stopwatch.hpp"

#include <raypick/explain/explain.hpp>
#include <raypick/picking/pick.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace raypick::editor {
namespace {

using report::Json;

/// The nearest hit on each part under the cursor: the far side of a ball is not another thing to choose.
std::vector<SceneHit> stack_under(const Scene& scene, const Click& click, const QueryOptions& options) {
    std::vector<SceneHit> hits = pick_all(scene, click.view, click.cursor, options);
    std::set<std::pair<ObjectId, std::uint32_t>> seen;
    std::vector<SceneHit> stack;
    if (click.hit)
        hits.insert(hits.begin(), *click.hit);
    for (const SceneHit& hit : hits)
        if (seen.emplace(hit.object, hit.part).second)
            stack.push_back(hit);
    return stack;
}

void explain_miss(const State& state, Click& click) {
    click.closest.reset();
    if (click.hit || !can_explain(state.workspace()))
        return;
    for (Explanation& closest :
         closest_calls(state.workspace().scene(), click.view, click.cursor, 1, pick_options(state)))
        click.closest = std::move(closest);
}

/// The ID buffer names a triangle but no point, so a ray is cast at that triangle alone.
std::optional<SceneHit> locate(const State& state, const Click& click, const GpuHit& id) {
    const Scene& scene = state.workspace().scene();
    QueryOptions options = filter_options(state);
    options.accept = [&](const SceneHit& hit) {
        return hit.object == id.object && hit.part == id.part &&
               (!hit.triangle || hit.triangle->index == id.triangle);
    };
    // The buffer answers for the middle of a pixel, rounded as the driver rounds: look about there.
    const WindowPoint middle = pixel_center(state.viewport, pixel_at(state.viewport, click.cursor));
    for (const WindowPoint at : {click.cursor, middle})
        if (auto hit = pick(scene, click.view, at, options))
            return hit;
    options.radius = 1.5 / state.viewport.scale;
    options.accept = [&](const SceneHit& hit) { return hit.object == id.object && hit.part == id.part; };
    return pick(scene, click.view, middle, options);
}

void keep(State& state, Click click) {
    Workspace& workspace = state.workspace();
    Json json = report::pick_json(workspace.scene(), click.hit, cursor_ray(click.view, click.cursor));
    if (click.method == Method::gpu)
        json.add("method", "gpu");
    emit(state, "pick", json);
    workspace.click = std::move(click);
    workspace.segment_is_latest = false;
    ++state.clicks;
}

void measure(State& state, const Vec3& point) {
    std::vector<Vec3>& points = state.workspace().measured;
    if (points.size() == 2)
        points.clear();
    points.push_back(point);
    if (points.size() == 2)
        emit(state, "measure",
             Json::object()
                 .add("from", points[0])
                 .add("to", points[1])
                 .add("distance", glm::distance(points[0], points[1])));
}

void act_on(State& state, Click click, Modifiers modifiers) {
    Workspace& workspace = state.workspace();
    const std::optional<SceneHit> hit = click.hit;
    keep(state, std::move(click));
    workspace.held_handle.reset();
    if (workspace.tool == Tool::measure) {
        if (hit)
            measure(state, hit->point);
        return;
    }
    if (!modifiers.shift && !modifiers.control)
        workspace.selection.clear();
    if (!hit)
        return;
    workspace.chosen = target_of(workspace.scene(), *hit, state.settings.level);
    if (workspace.kind == SceneKind::mesh)
        workspace.selection.toggle(workspace.scene(), *hit, state.settings.level);
}

} // namespace

QueryOptions filter_options(const State& state) {
    const QuerySettings& query = state.settings.query;
    return {query.cull_back ? Cull::back : Cull::none, {query.layers}};
}

QueryOptions pick_options(const State& state) {
    QueryOptions options = filter_options(state);
    const bool measuring = state.workspace().tool == Tool::measure;
    // The ID buffer has no radius, so hover promises none either.
    if (state.settings.method == Method::gpu && !measuring)
        return options;
    options.radius = state.settings.query.radius;
    options.snap = state.settings.query.snap ? Snap::on : Snap::off;
    if (measuring) {
        options.radius = options.radius > 0 ? options.radius : 10 * state.interface_scale;
        options.snap = Snap::on;
    }
    return options;
}

bool can_explain(const Workspace& workspace) {
    constexpr std::size_t most_scanned_triangles = 250'000;
    return !workspace.scanning || workspace.content.triangle_count() <= most_scanned_triangles;
}

bool shows_mistakes(const State& state) {
    return state.settings.drawer == Drawer::mistakes;
}

MistakesContext mistakes_context(const State& state, const View& view) {
    return {state.workspace().scene(), view, state.last_cursor, filter_options(state)};
}

void answer_by_ray(const State& state, Click& click) {
    const Scene& scene = state.workspace().scene();
    const QueryOptions options = pick_options(state);
    click.method = Method::ray;
    const Stopwatch watch;
    click.hit = pick(scene, click.view, click.cursor, options);
    click.seconds = watch.seconds();
    if (click.hit && (click.rank > 0 || click.stack > 0)) {
        const std::vector<SceneHit> stack = stack_under(scene, click, options);
        click.stack = stack.size();
        click.rank %= stack.size();
        click.hit = stack[click.rank];
    }
    explain_miss(state, click);
}

void pick_at(State& state, WindowPoint cursor) {
    Click made{state.view(), cursor};
    answer_by_ray(state, made);
    state.workspace().held_handle.reset();
    keep(state, std::move(made));
}

void click(State& state, WindowPoint cursor, Modifiers modifiers) {
    const Workspace& workspace = state.workspace();
    if (state.settings.method == Method::gpu && workspace.tool != Tool::measure) {
        state.gpu_clicks.push_back({{++state.last_number, cursor}, modifiers, workspace.content.revision()});
        return;
    }
    Click made{state.view(), cursor};
    const auto& last = workspace.click;
    if (last && last->hit && workspace.tool != Tool::measure && modifiers == Modifiers{} &&
        std::hypot(cursor.x - last->cursor.x, cursor.y - last->cursor.y) < click_reach &&
        same_picture(last->view, made.view))
        made.rank = last->rank + 1;
    answer_by_ray(state, made);
    act_on(state, std::move(made), modifiers);
}

void answer_gpu_click(State& state, const GpuPicked& answer) {
    if (state.gpu_clicks.empty() || state.gpu_clicks.front().request.request != answer.request)
        return;
    const Modifiers modifiers = state.gpu_clicks.front().modifiers;
    state.gpu_clicks.pop_front();

    Click made{state.view(), answer.at, Method::gpu};
    const auto by_ray = pick(state.workspace().scene(), made.view, made.cursor, filter_options(state));
    made.ray_agrees = by_ray.has_value() == answer.hit.has_value();
    if (answer.hit) {
        made.hit = locate(state, made, *answer.hit);
        made.ray_agrees = by_ray && by_ray->object == answer.hit->object &&
                          by_ray->part == answer.hit->part &&
                          (!by_ray->triangle || by_ray->triangle->face == answer.hit->face);
    }
    if (!by_ray)
        explain_miss(state, made);
    act_on(state, std::move(made), modifiers);
}

void select_region(State& state, const Region& region) {
    Workspace& workspace = state.workspace();
    const Settings& settings = state.settings;
    const std::vector<Selected> found =
        select(workspace.scene(), state.view(), region,
               {settings.coverage, settings.sight, settings.level, filter_options(state)});
    workspace.selection.assign(workspace.scene(), found, settings.level);
    workspace.held_handle.reset();
    workspace.click.reset();
    const std::vector<Target>& targets = workspace.selection.targets();
    workspace.chosen = targets.size() == 1 ? std::optional{targets.front()} : std::nullopt;

    Json names = Json::array();
    for (const Selected& selected : found)
        names.push(workspace.scene().object(selected.object).name);
    emit(state, "select", Json::object().add("objects", names));
}

void report_segment(State& state) {
    const Workspace& workspace = state.workspace();
    const Segment& segment = *workspace.content.segment();
    const auto hit = cast(workspace.scene(), segment, filter_options(state));
    emit(state, "ray",
         Json::object()
             .add("origin", segment.origin)
             .add("end", segment.end)
             .merge(report::hit_json(workspace.scene(), hit)));
}

void refresh_hover(State& state) {
    state.hover = {};
    state.hover_is_stale = false;
    if (!state.cursor || state.gesture || state.prompt != Prompt::none)
        return;
    const View view = state.view();
    state.hover.handle = handle_at(state, *state.cursor);
    if (const auto gizmo = gizmo_of(state); gizmo && !state.hover.handle)
        state.hover.gizmo = handle_under(*gizmo, view, *state.cursor);
    if (!state.hover.handle && !state.hover.gizmo)
        state.hover.hit = pick(state.workspace().scene(), view, *state.cursor, pick_options(state));
}

} // namespace raypick::editor
