#include "panels/mistakes.hpp"

#include "embedded/embedded.hpp"
#include "panels/widgets.hpp"
#include "report/text.hpp"

#include <imgui.h>

#include <cmath>

namespace raypick::panels {
namespace {

struct MistakeSwitch {
    Mistake mistake;
    const char* label;
    /// How the sandbox shows a mistake that its own window or camera would hide.
    std::string_view staging{};
};

constexpr std::array<MistakeSwitch, ray_mistakes.size()> mistake_switches{{
    {Mistake::viewport_offset, "Viewport offset",
     "Shown as if the viewport began below a toolbar and beside a panel."},
    {Mistake::pixel_scale, "Pixel scale", "Shown as on a dense display."},
    {Mistake::y_flipped, "Y flipped"},
    {Mistake::fov_degrees, "Fov in degrees", "It needs a perspective camera."},
    {Mistake::integer_aspect, "Integer aspect"},
    {Mistake::view_left_out, "View left out"},
    {Mistake::matrix_order, "Matrix order"},
    {Mistake::transposed, "Transposed"},
    {Mistake::depth_range, "Depth range", "In perspective it only moves the ray's start."},
    {Mistake::no_w_divide, "No w divide"},
    {Mistake::reversed, "Reversed"},
    {Mistake::origin_at_eye, "Origin at eye", "It needs an orthographic camera, as the Sphere scene offers."},
    {Mistake::float_precision, "Float precision", "Shown as if the scene were far from the origin."},
}};

std::string what_the_code_does(Mistake mistake, Vectors vectors = Vectors::columns) {
    return "The code " + std::string{describe(mistake, vectors)} + ".";
}

void landing_verdict(const editor::MistakesTool& tool, const editor::RayComparison& comparison) {
    if (comparison.pairs.empty()) {
        verdict(Verdict::waiting, "Move the cursor over the scene", "");
        return;
    }
    const editor::RayPair& pair = comparison.pairs.front();
    const auto pixels = editor::off_by(pair);
    if (!pair.wrong)
        verdict(Verdict::miss, "No ray: it is NaN", "");
    else if (!pixels || *pixels >= 1e6)
        verdict(Verdict::miss, "Points out of the picture", "");
    else if (*pixels >= 0.5)
        verdict(Verdict::miss, "Lands " + std::to_string(std::lround(*pixels)) + " px from the cursor", "");
    else
        verdict(Verdict::hit, tool.switched_on.empty() ? "Lands on the cursor" : "Harmless at this spot", "");
}

void mistake_toggles(Mistakes& switched_on) {
    const float second_column = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x / 2;
    bool starts_row = true;
    for (const MistakeSwitch& entry : mistake_switches) {
        if (!starts_row)
            ImGui::SameLine(second_column);
        starts_row = !starts_row;
        if (bool is_on = switched_on.contains(entry.mistake); ImGui::Checkbox(entry.label, &is_on)) {
            if (is_on)
                switched_on.insert(entry.mistake);
            else
                switched_on.erase(entry.mistake);
        }
        tooltip(what_the_code_does(entry.mistake));
    }
}

void switched_on_advice(Mistakes switched_on, Convention convention) {
    for (const MistakeSwitch& entry : mistake_switches) {
        if (!switched_on.contains(entry.mistake))
            continue;
        heading(entry.label);
        text(what_the_code_does(entry.mistake), editor::palette::miss);
        text(advise(entry.mistake, Vectors::columns, convention));
        if (!entry.staging.empty())
            note(entry.staging);
    }
}

std::string_view diagnosis_title(const Diagnosis& diagnosis) {
    if (diagnosis.correct)
        return "No mistake shows";
    if (diagnosis.causes.empty())
        return "No known mistake fits";
    return diagnosis.causes.size() == 1 ? "Found the mistake" : "Found the mistakes";
}

/// The text's first line is the verdict. Its lines on the right ray and hit give way to rows, since wrapping
/// would break their numbers.
void diagnosis_lines(const Diagnosis& diagnosis) {
    std::string_view rest = diagnosis.text;
    for (bool is_first = true; !rest.empty(); is_first = false) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(line.size() + 1);
        const bool names_mistake = rest.starts_with("  Fix: ");
        if (is_first)
            verdict(diagnosis.correct ? Verdict::hit : Verdict::miss, diagnosis_title(diagnosis), line);
        else if (line.starts_with("Note: "))
            note(line);
        else if (!line.starts_with("The right "))
            text(line.substr(line.find_first_not_of(' ')),
                 names_mistake ? editor::palette::miss : editor::palette::text);
    }
    heading("The right ray");
    row("Origin", diagnosis.expected.origin);
    row("Direction", diagnosis.expected.direction);
    if (diagnosis.expected_hit)
        row("Hit", *diagnosis.expected_hit);
}

/// Unless they are meant for a field or a prompt.
bool paste_keys_pressed() {
    const ImGuiIO& io = ImGui::GetIO();
    return (io.KeyCtrl || io.KeySuper) && key_pressed(ImGuiKey_V) && !ImGui::IsAnyItemActive() &&
           !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

std::optional<LookAt> paste_controls(editor::MistakesTool& tool, const editor::MistakesContext& context) {
    heading("Your own code");
    note("Copy a snippet into your program, call it on a click, and paste what it prints.");
    if (const auto clicked = buttons({"Copy for GLM", "For DirectXMath"})) {
        const auto snippet =
            embedded::snippet(*clicked == 0 ? "print_pick_glm.hpp" : "print_pick_directxmath.hpp");
        ImGui::SetClipboardText(std::string{snippet}.c_str());
    }
    std::optional<LookAt> camera;
    if (button("Paste and diagnose") || paste_keys_pressed()) {
        const char* clipboard = ImGui::GetClipboardText();
        camera = editor::paste_rays(tool, context, clipboard != nullptr ? clipboard : "");
    }
    if (!tool.paste_problem.empty())
        text("Cannot use the paste: " + report::printable(tool.paste_problem), editor::palette::miss);
    return camera;
}

} // namespace

std::optional<LookAt> mistakes_panel(editor::MistakesTool& tool, const editor::MistakesContext& context) {
    std::optional<LookAt> camera;
    if (tool.pasted) {
        diagnosis_lines(tool.pasted->diagnosis);
        if (button("Back to the switches"))
            camera = editor::step_back_in(tool, context);
    } else {
        const editor::RayComparison comparison = editor::compare_rays(tool, context);
        landing_verdict(tool, comparison);
        note("Switch on a mistake to see what it does to a ray.");
        mistake_toggles(tool.switched_on);
        if (button(tool.held ? "Back to the picking camera" : "See the rays from outside"))
            camera = tool.held ? editor::step_back_in(tool, context) : editor::step_outside(tool, context);
        switched_on_advice(tool.switched_on, matrices(comparison.view).convention);
    }
    const auto pasted_camera = paste_controls(tool, context);
    return pasted_camera ? pasted_camera : camera;
}

} // namespace raypick::panels
