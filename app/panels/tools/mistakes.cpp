#include "editor/tools/mistakes.hpp"

#include "embedded/embedded.hpp"
#include "panels/shared_fields.hpp"
#include "panels/widgets/clipboard.hpp"
#include "report/text.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace raypick::panels {
namespace {

using editor::MistakesTool;

/// "Y flipped" for y_flipped.
std::string switch_label(Mistake mistake) {
    std::string label{id_of(mistake)};
    std::ranges::replace(label, '_', ' ');
    const std::size_t capitals = label.starts_with("ndc") ? 3 : 1;
    for (char& letter : std::span{label}.first(capitals))
        letter = static_cast<char>(letter - 'a' + 'A');
    return label;
}

/// How the sandbox shows a mistake that its own window or camera would hide, or that has a free number.
std::string_view simulation_note(Mistake mistake) {
    switch (mistake) {
    case Mistake::viewport_offset:
        return "Shown for a viewport that does not begin at the window's corner.";
    case Mistake::pixel_scale:
        return "Shown as on a dense display.";
    case Mistake::fov_degrees:
        return "It needs a perspective camera.";
    case Mistake::depth_range:
        return "In perspective it only moves the ray's start.";
    case Mistake::origin_at_eye:
        return "It needs an orthographic camera, as the Sphere scene offers.";
    case Mistake::point_as_direction:
    case Mistake::direction_as_point:
        return "Shown for a depth of 1.";
    case Mistake::wrong_origin:
        return "Shown as starting at the world's origin.";
    case Mistake::float_precision:
        return "Shown as if the scene were far from the origin.";
    default:
        return {};
    }
}

std::string what_the_code_does(Mistake mistake, Vectors vectors = Vectors::columns) {
    return "The code " + std::string{describe(mistake, vectors)} + ".";
}

std::string harm_title(editor::Harm harm, const editor::RayPair& pair, Mistakes switched_on) {
    switch (harm) {
    case editor::Harm::no_ray:
        return "No ray: NaN or no length";
    case editor::Harm::points_away:
        return "Points out of the picture";
    case editor::Harm::off_cursor:
        return "Lands " + std::to_string(std::lround(*editor::off_by(pair))) + " px from the cursor";
    case editor::Harm::loses_hit:
        return "On the cursor, but loses the hit";
    case editor::Harm::gains_hit:
        return "Hits what the right ray misses";
    case editor::Harm::moves_hit:
        return "On the cursor, but moves the hit";
    case editor::Harm::none:
        break;
    }
    return switched_on.empty() ? "Lands on the cursor" : "Harmless at this spot";
}

void landing_verdict(const MistakesTool& tool, const editor::RayComparison& comparison,
                     editor::Device device) {
    if (comparison.pairs.empty()) {
        verdict(Verdict::waiting,
                device == editor::Device::touchscreen ? "Drag over the scene"
                                                      : "Move the cursor over the scene",
                "");
        return;
    }
    const editor::RayPair& pair = comparison.pairs.front();
    const editor::Harm harm = harm_of(pair, comparison.view);
    verdict(harm == editor::Harm::none ? Verdict::hit : Verdict::miss,
            harm_title(harm, pair, tool.switched_on), "");
}

void mistake_toggles(Mistakes& switched_on) {
    const float second_column = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x / 2;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(4), px(3)});
    ImGui::PushStyleColor(ImGuiCol_FrameBg, packed(theme::raised));
    // Down the first column and then the second, in the order of the code.
    const std::size_t rows = (ray_mistakes.size() + 1) / 2;
    for (std::size_t place = 0; place < ray_mistakes.size(); ++place) {
        const Mistake mistake = ray_mistakes.at(place / 2 + place % 2 * rows);
        if (place % 2 == 1)
            ImGui::SameLine(second_column);
        if (bool is_on = switched_on.contains(mistake);
            ImGui::Checkbox(switch_label(mistake).c_str(), &is_on)) {
            if (is_on)
                switched_on.insert(mistake);
            else
                switched_on.erase(mistake);
        }
        tooltip(what_the_code_does(mistake));
    }
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);
    ImGui::Spacing();
}

void switched_on_advice(const MistakesTool& tool, Convention convention) {
    for (const Mistake mistake : ray_mistakes) {
        if (!tool.switched_on.contains(mistake))
            continue;
        heading(switch_label(mistake));
        text(what_the_code_does(mistake, tool.snippet.vectors), draw::palette::miss);
        text(advise(mistake, tool.snippet.vectors, convention, tool.snippet.engine));
        if (const std::string_view simulation = simulation_note(mistake); !simulation.empty())
            note(simulation);
    }
}

std::string_view diagnosis_title(const Diagnosis& diagnosis) {
    if (diagnosis.correct)
        return "No mistake shows";
    if (diagnosis.fit)
        return "Found a pattern";
    if (diagnosis.causes.empty())
        return "Your picking is off";
    return diagnosis.causes.size() == 1 ? "Found the mistake" : "Found the mistakes";
}

/// The question stands out from the advice after it.
void next_check(std::string_view line) {
    const std::size_t end = line.find("? ");
    text(line.substr(0, end == std::string_view::npos ? end : end + 1));
    if (end != std::string_view::npos)
        note(line.substr(end + 2));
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
        else if (line.front() >= '1' && line.front() <= '9')
            next_check(line);
        else if (!line.starts_with("The right "))
            text(line.substr(line.find_first_not_of(' ')),
                 names_mistake ? draw::palette::miss : draw::palette::text);
    }
    heading("The right ray");
    row("Origin", diagnosis.expected.origin);
    row("Direction", diagnosis.expected.direction);
    if (diagnosis.expected_hit)
        row("Hit", *diagnosis.expected_hit);
}

/// Unless they are meant for a field or a prompt.
bool paste_keys_pressed() {
    return control_held() && key_pressed(ImGuiKey_V) && !ImGui::IsAnyItemActive() &&
           !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

void snippet_controls(MistakesTool& tool, const EditContext& context) {
    note("Copy the snippet for your code, call it at three cursor positions far apart, and paste what it "
         "prints.");
    const std::span all{editor::snippets};
    for (const auto& [id, row] :
         {std::pair{"##first", all.first(3)}, std::pair{"##second", all.subspan(3)}}) {
        std::vector<std::string> titles;
        for (const editor::Snippet& snippet : row)
            titles.emplace_back(snippet.title);
        if (const auto clicked = segments(id, titles, tool.snippet.title))
            tool.snippet = row[*clicked];
    }
    if (!tool.pasted && tool.snippet.engine == GameEngine::three)
        note("In three.js, try why() first, which also sees your scene. The site's diagnose.html has the "
             "one line that runs it.");
    copy_button("Copy the snippet", ImGui::GetContentRegionAvail().x, embedded::snippet(tool.snippet.file),
                "The snippet is on the clipboard.", context.notifications);
}

void paste(MistakesTool& tool, const EditContext& context) {
    const char* clipboard = ImGui::GetClipboardText();
    tool.paste(context, clipboard != nullptr ? clipboard : "");
    ImGui::SetScrollY(0);
}

void own_code_page(MistakesTool& tool, const EditContext& context) {
    const bool is_refused = !tool.paste_problem.empty();
    if (is_refused) {
        verdict(Verdict::miss, "Cannot use the paste", report::printable(tool.paste_problem));
    } else if (tool.pasted) {
        diagnosis_lines(tool.pasted->diagnosis);
        heading("Another diagnosis");
    }
    snippet_controls(tool, context);
    if (const auto pasted = paste_button("Paste and diagnose")) {
        tool.paste(context, *pasted);
        ImGui::SetScrollY(0);
    }
    if (is_refused && tool.pasted && fold("The earlier paste"))
        diagnosis_lines(tool.pasted->diagnosis);
}

void switches_page(MistakesTool& tool, const EditContext& context) {
    const editor::RayComparison comparison = tool.compare_rays(context);
    landing_verdict(tool, comparison, context.window.device);
    mistake_toggles(tool.switched_on);
    if (button(tool.picking_view ? "Back to the picking camera" : "See the rays from outside"))
        tool.picking_view ? tool.step_back_in(context) : tool.step_outside(context);
    switched_on_advice(tool, matrices(comparison.view).convention);
}

} // namespace

void panel(MistakesTool& tool, const EditContext& context) {
    if (paste_keys_pressed())
        paste(tool, context);
    const bool turned = choice("##page", tool.page, {"Try a mistake", "Diagnose yours"});
    if (tool.page == editor::MistakesPage::own_code)
        return own_code_page(tool, context);
    if (turned && tool.pasted)
        tool.step_back_in(context);
    switches_page(tool, context);
}

} // namespace raypick::panels
