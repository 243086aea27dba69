#include "panels/sections.hpp"

#include "editor/document/commands.hpp"
#include "report/text.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>

namespace raypick::panels {
namespace {

void comparison_rows(const EditContext& context) {
    if (context.document.scanning) {
        note("The comparison starts once the tree is built.");
        return;
    }
    // The rows stay while it counts. A card that grew could move the picture, and start the count again.
    const std::optional<editor::GpuCompared> counts = context.picker.comparison();
    const std::string counting = "counting…";
    row("Compared", counts ? report::count(counts->pixels, "pixel") : counting);
    row("Differ", counts ? report::count(counts->differ, "pixel") : counting);
    row("Off edges", counts ? report::count(counts->differ_off_edges, "pixel") : counting);
    if (counts && counts->splats) {
        row("Splat depth", short_number(counts->splats->off_edges.percentile_95) + " apart");
        tooltip("The ray's hit is this close to the picture's median depth in 95% of the pixels off edges.");
    }
    note("Marks show where the ray and the GPU answer differently: amber on an edge, where a few always do, "
         "and white elsewhere.");
}

void layer_buttons(std::uint32_t& layers) {
    const FontScope font{Face::caption};
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(3), px(3)});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, px(3)});
    for (int layer = 0; layer < 32; ++layer) {
        const std::uint32_t bit = 1U << layer;
        const bool admitted = (layers & bit) != 0;
        ImGui::PushStyleColor(ImGuiCol_Button, to_vec4(admitted ? theme::lit : theme::sunken));
        ImGui::PushStyleColor(ImGuiCol_Text, to_vec4(draw::palette::faded({}, admitted ? 1 : 0.35F)));
        if (button(std::to_string(layer).c_str(), layer % 8, 8))
            layers ^= bit;
        ImGui::PopStyleColor(2);
    }
    ImGui::PopStyleVar(2);
    ImGui::Dummy({0, 0});
}

/// Returns whether the user changed or removed it.
bool section_fields(std::vector<Plane>& sections, std::size_t index, double speed) {
    Plane& plane = sections[index];
    const Vec3 normal = glm::normalize(plane.normal);
    const double before = glm::dot(plane.point, normal);
    double offset = before;
    rule();
    bool changed = field("Offset", offset, speed);
    tooltip("Drag to slide the cut along its normal.");
    plane.point += (offset - before) * normal;
    changed |= field("Point", plane.point, speed);
    changed |= field("Normal", plane.normal, 0.005);
    const std::optional<int> clicked = buttons({"Flip", "Remove"});
    if (clicked == 0)
        plane.normal = -plane.normal;
    if (clicked == 1)
        sections.erase(sections.begin() + static_cast<std::ptrdiff_t>(index));
    return changed || clicked;
}

void section_list(const EditContext& context) {
    editor::OpenDocument& document = context.document;
    std::vector<Plane> sections{document.scene().sections().begin(), document.scene().sections().end()};
    bool changed = false;
    for (std::size_t i = 0; i < sections.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        changed |= section_fields(sections, i, drag_speed(context));
        ImGui::PopID();
    }
    if (changed)
        context.attempt([&] { document.set_sections(sections); });
}

} // namespace

void picking_panel(Editor& editor) {
    editor::PickSettings& settings = editor.settings;
    editor::QuerySettings& query = settings.query;
    const editor::Device device = editor.window.device;
    heading("Reach");
    if (field("Radius, px", query.radius, 0.2))
        query.radius = std::clamp(query.radius, 0.0, editor::largest_pick_radius);
    if (toggle("Snap to vertices and edges", query.snap) && query.snap && query.radius == 0)
        query.radius = 8;
    note(editor::in_device_words("With none, a click must land on what is drawn.", device));

    heading("Selection");
    choice("Selects", settings.level, {"Objects", "Parts", "Faces"});
    choice("Region", settings.coverage, {"Touching", "Inside"});
    choice("Depth", settings.sight, {"Through", "Visible"});
    if (device != editor::Device::touchscreen)
        note(fmt::format("Shift + drag draws a rectangle; with {}, a lasso.", control_key_on(device)));

    heading("Method");
    choice(editor::in_device_words("Clicks use", device).c_str(), settings.method, {"A ray", "The GPU"});
    if (settings.method == editor::Method::gpu)
        note("The GPU reads one pixel of the ID buffer, so it has no radius, snapping or cycling.");
    choice("ID buffer", settings.id_display, {"Off", "Parts", "Faces", "Differ"});
    if (settings.id_display == draw::IdDisplay::disagreements)
        comparison_rows(editor.context());
}

void filters_panel(Editor& editor) {
    const EditContext& context = editor.context();
    editor::QuerySettings& query = editor.settings.query;
    heading("Section planes");
    note("Each cuts away the side that its normal points to.");
    if (const auto axis = buttons({"+ Across X", "+ Across Y", "+ Across Z"}))
        add_section(context, *axis);
    section_list(context);

    heading("What can be hit");
    toggle("Ignore back faces", query.cull_back);
    if (!fold("Layers"))
        return;
    layer_buttons(query.layers);
    if (const auto clicked = buttons({"All", "None"}))
        query.layers = *clicked == 0 ? Layers{}.bits : 0;
}

void speed_panel(Editor& editor) {
    const EditContext& context = editor.context();
    const editor::OpenDocument& document = context.document;
    const bool of_segment = context.picker.last_ray_is_segment();
    if (const auto& trace = context.picker.trace()) {
        heading(of_segment ? "The segment" : editor::in_device_words("The last click", editor.window.device));
        const bool by_gpu = !of_segment && context.picker.last_click()->method == editor::Method::gpu;
        if (!by_gpu)
            row("Time", duration(of_segment ? context.picker.segment().seconds
                                            : context.picker.last_click()->seconds));
        row("Visited", report::count(trace->nodes_visited, "node"));
        row("Tested", report::count(trace->triangles_tested, "triangle"));
        row("Out of", report::count(document.triangle_count(), "triangle"));
        if (document.splat_count() > 0)
            note("The counts leave out splats and their trees.");
        note("The time is of one ray with cold caches; many in a row are quicker.");
    } else {
        verdict(Verdict::waiting, editor::in_device_words("Click in the scene", editor.window.device),
                "This shows how much of it the ray had to look at.");
    }
    toggle("Draw the boxes that it walked", editor.settings.show_boxes);
    tooltip("From blue at the tree's root to orange at its leaves. Orbit to see them along the ray.");
    if (document.scanning)
        note("There is no tree yet, so each pick scans every triangle and splat.");
    if (document.scanning && !editor.loader.is_building() && button("Build the trees"))
        editor.loader.build_trees(context.document);
    // These come last, as they replace the document.
    if (editor.dialogs.way_back()) {
        if (button("Back to the scene before"))
            editor.dialogs.request_back();
    } else if (document.source != editor::many_sample && button("Try 100,000 objects")) {
        editor.dialogs.request_open(editor::many_sample);
    }
}

} // namespace raypick::panels
