#include "panels/widgets/widgets.hpp"

#include "editor/wording.hpp"
#include "panels/widgets/backing.hpp"

#include <algorithm>
#include <cmath>

namespace raypick::panels {
namespace {

namespace palette = draw::palette;

constexpr float name_column = 84;

void draw_sign(Verdict kind, ImVec2 center, draw::Color color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto at = [&](float x, float y) { return ImVec2{center.x + px(x), center.y + px(y)}; };
    if (kind == Verdict::hit) {
        list.AddCircleFilled(center, px(9), packed(color), 32);
        list.AddLine(at(-4.8F, -0.5F), at(-1.4F, 3), packed(theme::sunken), px(2));
        list.AddLine(at(-2, 3), at(4, -3.6F), packed(theme::sunken), px(2));
        return;
    }
    list.AddCircle(center, px(8.5F), packed(color), 32, px(1.5F));
    if (kind == Verdict::waiting) {
        list.AddCircleFilled(center, px(2.5F), packed(color), 16);
        return;
    }
    list.AddLine(at(-3.7F, -3.7F), at(2.7F, 2.7F), packed(color), px(1.8F));
    list.AddLine(at(-3.7F, 2.7F), at(2.7F, -3.7F), packed(color), px(1.8F));
}

void row_name(std::string_view name) {
    const float left = ImGui::GetCursorPosX();
    text(name, palette::muted);
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), left + px(name_column)));
}

/// Rows stand closer to each other than other widgets do.
void close_up() {
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(3));
}

/// Numbers that are too long for one line go on in the next.
void number_row(std::string_view name, std::initializer_list<double> values, double largest) {
    if (!name.empty())
        row_name(name);
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float column = width / static_cast<float>(std::max<std::size_t>(values.size(), 3));
    ImVec2 place{0, 0};
    for (const double value : values) {
        // A minus sign hangs to the left of its column, so that digits line up.
        const std::string digits = editor::short_number(value, largest);
        const float sign = digits.starts_with('-') ? ImGui::CalcTextSize("-").x : 0;
        const float length = ImGui::CalcTextSize(digits.c_str()).x;
        if (place.x > 0 && place.x + length - sign > width + px(8))
            place = {0, place.y + ImGui::GetTextLineHeight()};
        ImGui::GetWindowDrawList()->AddText({std::round(start.x + place.x - sign), start.y + place.y},
                                            packed(palette::text), digits.c_str());
        place.x += std::max(column, length + px(8));
    }
    ImGui::Dummy({width, place.y + ImGui::GetTextLineHeight()});
    close_up();
}

} // namespace

void heading(std::string_view title) {
    if (ImGui::GetCursorPosY() > ImGui::GetStyle().WindowPadding.y)
        ImGui::Dummy({0, px(1)});
    text(title, Face::strong);
}

void text(std::string_view words, draw::Color color) {
    ImGui::PushStyleColor(ImGuiCol_Text, to_vec4(color));
    ImGui::BeginGroup();
    for (std::size_t start = 0; start == 0 || start < words.size();) {
        const std::size_t end = std::min(words.find('\n', start), words.size());
        ImGui::TextUnformatted(displayable(words.substr(start, end - start)).c_str());
        start = end + 1;
    }
    ImGui::EndGroup();
    ImGui::PopStyleColor();
}

void text(std::string_view words, Face face, draw::Color color) {
    const FontScope font{face};
    text(words, color);
}

void note(std::string_view words) {
    text(words, Face::caption, palette::muted);
}

void tooltip(std::string_view words) {
    if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive())
        return;
    // It goes under its widget, or over one that is low in the window, and so never covers it.
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const bool over = ImGui::GetItemRectMax().y > window.y - px(110);
    const bool leftward = ImGui::GetItemRectMin().x > window.x - px(320);
    ImGui::SetNextWindowPos({leftward ? window.x - px(8) : ImGui::GetItemRectMin().x,
                             over ? ImGui::GetItemRectMin().y - px(5) : ImGui::GetItemRectMax().y + px(5)},
                            ImGuiCond_Always, {leftward ? 1.0F : 0.0F, over ? 1.0F : 0.0F});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(6)});
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(px(300));
    text(words, Face::caption);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
}

void verdict(Verdict kind, std::string_view title, std::string_view detail) {
    const draw::Color color =
        kind == Verdict::hit ? palette::accent : (kind == Verdict::miss ? palette::miss : palette::muted);
    with_backing(palette::faded(color, 0.11F), px(2), [&](ImVec2 corner, float width, float pad) {
        ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width - pad);
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, px(1)});
        ImGui::SetCursorScreenPos({corner.x + px(37), corner.y + pad});
        ImGui::BeginGroup();
        text(title, Face::strong, kind == Verdict::waiting ? palette::text : color);
        if (!detail.empty())
            text(detail, Face::caption, palette::faded(palette::text, 0.8F));
        ImGui::EndGroup();
        ImGui::PopStyleVar();
        ImGui::PopTextWrapPos();
        draw_sign(kind, {corner.x + px(19), corner.y + pad + px(9.5F)}, color);
    });
}

void rule() {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddLine(corner, {corner.x + ImGui::GetContentRegionAvail().x, corner.y},
                                        ImGui::GetColorU32(ImGuiCol_Separator));
    ImGui::Dummy({0, px(2)});
}

void row(std::string_view name, std::string_view value) {
    row_name(name);
    text(value);
    close_up();
}

void row(std::string_view name, const Vec3& value) {
    row(name, {value.x, value.y, value.z});
}

void row(std::string_view name, std::initializer_list<double> values) {
    double largest = 0;
    for (const double value : values)
        largest = std::max(largest, std::abs(value));
    number_row(name, values, largest);
}

void row(std::string_view name, const Vec3& point, const View& view) {
    number_row(name, {point.x, point.y, point.z}, editor::digit_scale(view, point));
}

} // namespace raypick::panels
