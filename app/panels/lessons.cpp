#include "panels/sections.hpp"

#include "editor/findings.hpp"
#include "editor/handles.hpp"
#include "editor/motion.hpp"
#include "editor/navigation.hpp"
#include "editor/queries.hpp"
#include "editor/working.hpp"
#include "panels/widgets.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace raypick::panels {
namespace {

namespace palette = editor::palette;
using editor::short_number;
using editor::State;

std::string short_vector(const Vec3& value) {
    const double largest = std::max({std::abs(value.x), std::abs(value.y), std::abs(value.z)});
    return fmt::format("({}, {}, {})", short_number(value.x, largest), short_number(value.y, largest),
                       short_number(value.z, largest));
}

void plane_fields(State& state) {
    Plane plane = lesson_plane(state.workspace());
    const bool moved = field("P", plane.point, 0.02, palette::plane);
    if (field("N", plane.normal, 0.005, palette::normal) || moved)
        attempt(state, [&] { set_lesson_plane(state.workspace(), plane); });
}

void plane_steps(const State& state) {
    const editor::Workspace& workspace = state.workspace();
    const editor::PlaneWorking working =
        editor::plane_working(*workspace.content.segment(), lesson_plane(workspace));
    const bool hit = !state.findings.crossings.empty();
    heading("The working");
    step("nAB = normalize(B − A)",
         working.length > 0 ? "= " + short_vector(working.direction) : "A and B coincide");
    step("d = dot(N, P − A) / dot(N, nAB)",
         fmt::format("= {} / {} = {}", short_number(working.height), short_number(working.slope),
                     short_number(working.distance)));
    step("C = A + nAB·d", working.has_point()
                              ? "= " + short_vector(working.point) + (hit ? "" : ", unchecked")
                              : "is nowhere: it divided by zero");
    const bool in_range = working.distance >= 0 && working.distance <= working.length;
    step("Is 0 ≤ d ≤ |B − A|?", fmt::format("0 ≤ {} ≤ {}: {}", short_number(working.distance),
                                            short_number(working.length), hit || in_range ? "yes" : "no"));
}

/// In line with the rows of four.
void triple_row(const char* name, const Vec3& value) {
    row(name, {value.x, value.y, value.z}, 4);
}

void unprojected_rows(const char* name, const editor::Unprojected& point) {
    const Vec4& raw = point.before_divide;
    row(name, {raw.x, raw.y, raw.z, raw.w});
    row("   ÷ w", {point.world.x, point.world.y, point.world.z, 1});
}

void matrix_rows(const Mat4& matrix, Clip clip) {
    for (int i = 0; i < 4; ++i) {
        if (clip == Clip::opengl)
            row("", {matrix[0][i], matrix[1][i], matrix[2][i], matrix[3][i]});
        else
            row("", {matrix[i][0], matrix[i][1], matrix[i][2], matrix[i][3]});
    }
}

void cursor_steps(State& state) {
    editor::Workspace& workspace = state.workspace();
    const editor::Click click = *workspace.click;
    const editor::CursorWorking working = editor::cursor_working(click.view, click.cursor, workspace.clip);
    heading("From the cursor to a ray");
    choice("##clip", workspace.clip, {"OpenGL", "Direct3D"});
    if (WindowPoint cursor = click.cursor; field("Window", cursor))
        pick_at(state, cursor);
    triple_row("NDC near", working.near_point.device);
    triple_row("NDC far", working.far_point.device);
    note(workspace.clip == Clip::opengl ? "inverse(projection × view) × (x, y, z, 1)"
                                        : "(x, y, z, 1) × inverse(view × projection)");
    unprojected_rows("Near", working.near_point);
    unprojected_rows("Far", working.far_point);
    note("normalize(far − near), and along it to the hit");
    triple_row("Direction", working.direction);
    row("Distance", (click.hit ? short_number(click.hit->distance) + " of " : "no hit within ") +
                        short_number(working.length));
    ImGui::Dummy({0, 0});
    if (editor::same_picture(click.view, state.view())) {
        if (button("See this ray from outside"))
            attempt(state, [&] { look_at_click(workspace, state.viewport); });
    } else if (button("Back to the click's view")) {
        set_camera(workspace, click.view.camera());
    }
    if (fold("The inverse matrix")) {
        matrix_rows(working.inverse, workspace.clip);
        note(workspace.clip == Clip::opengl ? "For column vectors, with depth from −1 to 1."
                                            : "For row vectors, with depth from 0 to 1.");
    }
}

void sphere_fields(State& state) {
    editor::Content& content = state.workspace().content;
    const ObjectId id = content.ids().front();
    Sphere sphere = std::get<Sphere>(*content.item(id).geometry);
    const bool moved = field("Center", sphere.center, 0.02);
    if (field("Radius", sphere.radius, 0.01) || moved)
        attempt(state, [&] { content.replace(id, with_geometry(content.item(id), sphere)); });
}

} // namespace

void plane_panel(State& state) {
    editor::Workspace& workspace = state.workspace();
    segment_verdict(state);
    segment_fields(state);
    plane_fields(state);
    refresh(state);
    plane_steps(state);
    toggle("Show the unchecked C", workspace.show_unchecked);
    tooltip("When the segment misses, a ghost shows where the formula puts C if nothing checks d.");
    if (workspace.click && workspace.click->hit)
        row("Clicked", workspace.click->hit->point);
    else if (workspace.click)
        miss_verdict(state);
    ImGui::Dummy({0, 0});
}

void sphere_panel(State& state) {
    const auto& click = state.workspace().click;
    if (!click)
        verdict(Verdict::waiting, "Click the sphere", "Each step from the cursor to the hit appears here.");
    else if (click->hit)
        verdict(Verdict::hit, "Hit", "at " + short_vector(click->hit->point));
    else
        miss_verdict(state);
    orthographic_toggle(state);
    if (click)
        cursor_steps(state);
    if (fold("Sphere and segment")) {
        sphere_fields(state);
        segment_fields(state);
        refresh(state);
        segment_verdict(state);
        for (const SceneHit& hit : state.findings.crossings)
            row(hit.front ? "Entry" : "Exit", hit.point);
        ImGui::Dummy({0, 0});
    }
}

} // namespace raypick::panels
