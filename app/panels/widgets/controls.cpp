#include "panels/widgets/widgets.hpp"

#include "panels/widgets/number_box.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace raypick::panels {
namespace {

namespace palette = draw::palette;

/// Call it after the control. It hands on whether that was clicked.
bool named(std::string_view name, bool clicked) {
    if (ImGui::IsItemVisible())
        note_control(name, {0.5F * (ImGui::GetItemRectMin().x + ImGui::GetItemRectMax().x),
                            0.5F * (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y)});
    return clicked;
}

float centered_text_y(float top, float height) {
    return std::round(top + 0.5F * (height - ImGui::GetTextLineHeight()));
}

void field_label(const char* label, draw::Color color) {
    if (std::string_view{label}.starts_with("##"))
        return;
    const float left = ImGui::GetCursorPosX();
    const bool is_letter = std::string_view{label}.size() == 1;
    ImGui::AlignTextToFramePadding();
    {
        const FontScope font{is_letter ? Face::strong : Face::body};
        ImGui::TextColored(to_vec4(is_letter ? palette::lightened(color) : color), "%s", label);
    }
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), left + px(is_letter ? 22.0F : 84.0F)));
}

bool number_boxes(const char* label, std::initializer_list<double*> values, double speed, draw::Color color) {
    field_label(label, color);
    double largest = 0;
    for (const double* value : values)
        largest = std::max(largest, std::abs(*value));
    const auto count = static_cast<float>(values.size());
    const float gap = px(4);
    const float width = (ImGui::GetContentRegionAvail().x - gap * (count - 1)) / count;
    bool changed = false;
    int place = 0;
    ImGui::PushID(label);
    for (double* value : values) {
        if (place > 0)
            ImGui::SameLine(0, gap);
        ImGui::PushID(place);
        ImGui::SetNextItemWidth(width);
        changed |= named(fmt::format("{}/{}", label, place++), number_box(*value, speed, largest));
        ImGui::PopID();
    }
    ImGui::PopID();
    return changed;
}

} // namespace

void record_controls(ControlMap& controls) {
    ImGui::GetIO().UserData = &controls;
}

void note_control(std::string_view name, ImVec2 middle) {
    if (auto* controls = static_cast<ControlMap*>(ImGui::GetIO().UserData))
        (*controls)[std::string{name}] = middle;
}

bool fold(const char* label) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()};
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID id = ImGui::GetID(label);
    // 0 is closed. One that just opened counts down to 1 while the card grows, and scrolls if out of sight.
    int countdown = storage.GetInt(id);
    if (named(label, ImGui::InvisibleButton(label, size)))
        countdown = countdown == 0 ? 4 : 0;
    else if (countdown > 1)
        --countdown;
    if (countdown == 2 && corner.y + 4 * size.y > ImGui::GetWindowPos().y + ImGui::GetWindowHeight())
        ImGui::SetScrollHereY(0.5F);
    storage.SetInt(id, countdown);
    const bool open = countdown > 0;

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 color = packed(open || ImGui::IsItemHovered() ? palette::text : palette::muted);
    list.AddLine(corner, {corner.x + size.x, corner.y}, ImGui::GetColorU32(ImGuiCol_Separator));
    const FontScope font{Face::strong};
    list.AddText({corner.x, centered_text_y(corner.y + px(3), size.y)}, color, label);
    const ImVec2 middle{corner.x + size.x - px(7), corner.y + px(3) + 0.5F * size.y};
    for (const float side : {-1.0F, 1.0F}) {
        const ImVec2 tip = open ? ImVec2{0, 2} : ImVec2{2, 0};
        const ImVec2 arm = open ? ImVec2{4 * side, -2} : ImVec2{-2, 4 * side};
        list.AddLine({middle.x + px(tip.x), middle.y + px(tip.y)},
                     {middle.x + px(arm.x), middle.y + px(arm.y)}, color, px(1.5F));
    }
    return open;
}

bool toggle(const char* label, bool& value, float width) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size =
        width > 0 ? ImVec2{width, ImGui::GetFrameHeight()} : ImVec2{ImGui::GetContentRegionAvail().x, px(22)};
    const bool clicked = named(label, ImGui::InvisibleButton(label, size));
    if (clicked)
        value = !value;

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText({corner.x, centered_text_y(corner.y, size.y)}, packed(palette::text), label);
    const float right = corner.x + size.x;
    const float middle = corner.y + 0.5F * size.y;
    const draw::Color off = ImGui::IsItemHovered() ? theme::hovered : theme::raised;
    list.AddRectFilled({right - px(32), middle - px(9)}, {right, middle + px(9)},
                       packed(value ? theme::lit : off), px(9));
    list.AddCircleFilled({right - px(value ? 9.0F : 23.0F), middle}, px(6.5F),
                         packed(value ? palette::accent : palette::muted), 24);
    return clicked;
}

bool slider(const char* label, double& value, double least, double most, const char* format,
            ImGuiSliderFlags flags) {
    field_label(label, palette::muted);
    ImGui::PushID(label);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    ImGui::PushStyleColor(ImGuiCol_SliderGrab, to_vec4(palette::faded(palette::accent, 0.55F)));
    const bool changed = ImGui::SliderScalar("##slider", ImGuiDataType_Double, &value, &least, &most, format,
                                             flags | ImGuiSliderFlags_NoInput);
    ImGui::PopStyleColor();
    ImGui::PopID();
    return named(label, changed);
}

bool field(const char* label, double& value, double speed) {
    return number_boxes(label, {&value}, speed, palette::muted);
}

bool field(const char* label, WindowPoint& value) {
    return field(label, value.x, value.y, 1);
}

bool field(const char* label, double& first, double& second, double speed) {
    return number_boxes(label, {&first, &second}, speed, palette::muted);
}

bool field(const char* label, Vec3& value, double speed, draw::Color color) {
    return number_boxes(label, {&value.x, &value.y, &value.z}, speed, color);
}

bool text_field(const char* label, std::string& value, const char* hint, Caret caret) {
    field_label(label, palette::muted);
    std::string buffer = value;
    buffer.resize(value.size() + 4096);
    ImGui::PushID(label);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    const auto move_to_end = [](ImGuiInputTextCallbackData* data) {
        data->CursorPos = data->SelectionStart = data->SelectionEnd = data->BufTextLen;
        return 0;
    };
    const ImGuiInputTextFlags flags =
        caret == Caret::to_end ? ImGuiInputTextFlags_CallbackAlways : ImGuiInputTextFlags_None;
    const bool entered = ImGui::InputTextWithHint("##text", hint, buffer.data(), buffer.size(),
                                                  flags | ImGuiInputTextFlags_EnterReturnsTrue, move_to_end);
    ImGui::PopID();
    value.assign(buffer, 0, buffer.find('\0'));
    return named(label, entered);
}

std::optional<std::size_t> segments(const char* label, const std::vector<std::string>& names,
                                    std::string_view chosen) {
    field_label(label, palette::muted);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight() + px(2)};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, packed(theme::sunken), px(6));

    // Each takes its text's width and an equal share of what is left.
    float spare = size.x;
    for (const std::string& name : names)
        spare -= ImGui::CalcTextSize(name.c_str()).x;
    const float padding = spare / static_cast<float>(names.size());
    const std::string prefix = label[0] == '#' ? "" : std::string{label} + "/";
    std::optional<std::size_t> clicked;
    float left = corner.x;
    ImGui::PushID(label);
    ImGui::BeginGroup();
    for (std::size_t place = 0; place < names.size(); ++place) {
        const char* name = names[place].c_str();
        const float width = std::max(ImGui::CalcTextSize(name).x + padding, 1.0F);
        ImGui::SetCursorScreenPos({left, corner.y});
        if (named(prefix + name, ImGui::InvisibleButton(name, {width, size.y})))
            clicked = place;
        const bool is_chosen = name == chosen;
        if (is_chosen || ImGui::IsItemHovered())
            list.AddRectFilled({left + px(2), corner.y + px(2)},
                               {left + width - px(2), corner.y + size.y - px(2)},
                               packed(is_chosen ? theme::lit : theme::raised), px(4.5F));
        list.AddText({std::round(left + 0.5F * padding), centered_text_y(corner.y, size.y)},
                     packed(is_chosen ? draw::Color{} : palette::muted), name);
        left += width;
    }
    ImGui::EndGroup();
    ImGui::PopID();
    return clicked;
}

bool button(const char* label, int place, int count, bool enabled) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    if (place > 0)
        ImGui::SameLine();
    const auto left = static_cast<float>(count - place);
    ImGui::BeginDisabled(!enabled);
    const bool clicked =
        ImGui::Button(label, {(ImGui::GetContentRegionAvail().x - gap * (left - 1)) / left, 0});
    ImGui::EndDisabled();
    return named(label, clicked);
}

bool button(const char* label) {
    return button(label, 0, 1);
}

std::optional<int> buttons(std::initializer_list<const char*> names) {
    std::optional<int> clicked;
    int place = 0;
    for (const char* name : names) {
        if (button(name, place, static_cast<int>(names.size())))
            clicked = place;
        ++place;
    }
    return clicked;
}

bool sized_button(const char* label, float width, Emphasis emphasis, bool enabled) {
    const bool lit = emphasis == Emphasis::lit && enabled;
    ImGui::PushStyleColor(ImGuiCol_Button, to_vec4(lit ? theme::lit : theme::raised));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          to_vec4(lit ? draw::Color{0.19F, 0.43F, 0.5F} : theme::hovered));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    ImGui::BeginDisabled(!enabled);
    const bool clicked = ImGui::Button(label, {width, 0});
    ImGui::EndDisabled();
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
    return named(label, clicked);
}

std::optional<int> chips(const char* label, const std::vector<std::string>& names, int chosen) {
    const FontScope font{Face::caption};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float right = start.x + ImGui::GetContentRegionAvail().x;
    const float height = px(23);
    list.AddText({start.x, centered_text_y(start.y, height)}, packed(palette::muted), label);
    ImGui::Dummy({ImGui::CalcTextSize(label).x + px(3), height});
    const float indent = ImGui::GetItemRectMax().x + px(4);
    std::optional<int> clicked;
    int place = 0;
    for (const std::string& name : names) {
        const float width = ImGui::CalcTextSize(name.c_str()).x + px(18);
        if (ImGui::GetItemRectMax().x + px(4) + width <= right)
            ImGui::SameLine(0, px(4));
        else
            ImGui::SetCursorScreenPos({indent, ImGui::GetItemRectMax().y + px(4)});
        if (named(name, ImGui::InvisibleButton(name.c_str(), {width, height})))
            clicked = place;
        const bool is_chosen = place++ == chosen;
        const ImVec2 corner = ImGui::GetItemRectMin();
        const float opacity = is_chosen ? 1 : (ImGui::IsItemHovered() ? 0.24F : 0.1F);
        list.AddRectFilled(corner, ImGui::GetItemRectMax(), packed(palette::faded(palette::miss, opacity)),
                           height / 2);
        list.AddText({std::round(corner.x + px(9)), centered_text_y(corner.y, height)},
                     packed(is_chosen ? theme::sunken : palette::miss), name.c_str());
    }
    return clicked;
}

std::optional<int> step_dots(int count, int current, float width) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float height = ImGui::GetFrameHeight();
    const float pitch = std::min(px(17), width / static_cast<float>(count + 1));
    const float first = corner.x + (width - pitch * static_cast<float>(count)) / 2;
    const bool pressed = ImGui::InvisibleButton("##steps", {std::max(width, 1.0F), height});
    const int pointed = ImGui::IsItemHovered()
                            ? static_cast<int>(std::floor((ImGui::GetIO().MousePos.x - first) / pitch))
                            : -1;
    for (int step = 0; step < count; ++step) {
        const ImVec2 middle{first + pitch * (static_cast<float>(step) + 0.5F), corner.y + height / 2};
        const bool hovered = step == pointed;
        const draw::Color color =
            step == current ? palette::accent : palette::faded(palette::muted, hovered ? 1 : 0.45F);
        ImGui::GetWindowDrawList()->AddCircleFilled(middle, px(step == current ? 4.5F : 3.2F), packed(color),
                                                    16);
        note_control(fmt::format("step/{}", step), middle);
    }
    return pressed && pointed >= 0 && pointed < count ? std::optional{pointed} : std::nullopt;
}

void scrolling_list(const char* id, std::size_t count, float height,
                    const std::function<void(std::size_t)>& line, std::optional<std::size_t> reveal) {
    const float pitch = px(list_line_height);
    ImGui::BeginChild(id, {0, height});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const float top = pitch * static_cast<float>(reveal.value_or(0));
    const float spare = ImGui::GetWindowHeight() - pitch;
    if (reveal && (top < ImGui::GetScrollY() || top > ImGui::GetScrollY() + spare))
        ImGui::SetScrollY(top - 0.5F * spare);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), pitch);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(i);
            line(static_cast<std::size_t>(i));
            ImGui::PopID();
        }
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

bool list_line(std::string_view name, std::string_view detail, bool selected) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, px(list_line_height)};
    const bool clicked = named(name, ImGui::InvisibleButton("##line", size));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 end{corner.x + size.x, corner.y + size.y};
    if (selected || ImGui::IsItemHovered())
        list.AddRectFilled(corner, end, packed(selected ? theme::lit : theme::raised), px(4));

    float name_end = end.x - px(8);
    {
        const FontScope font{Face::caption};
        const std::string words = displayable(detail);
        name_end -= ImGui::CalcTextSize(words.c_str()).x;
        list.AddText({name_end, centered_text_y(corner.y, size.y)}, packed(palette::muted), words.c_str());
    }
    list.PushClipRect(corner, {name_end - px(6), end.y}, true);
    list.AddText({corner.x + px(8), centered_text_y(corner.y, size.y)}, packed(palette::text),
                 displayable(name).c_str());
    list.PopClipRect();
    return clicked;
}

bool control_held() {
    return ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeySuper;
}

bool key_pressed(ImGuiKey key) {
#if IMGUI_VERSION_NUM >= 18700
    return ImGui::IsKeyPressed(key, false);
#else
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false);
#endif
}

} // namespace raypick::panels
