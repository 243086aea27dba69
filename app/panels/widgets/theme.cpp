#include "panels/widgets/theme.hpp"

#include "embedded/embedded.hpp"
#include "panels/panels.hpp"
#include "panels/widgets/widgets.hpp"
#include "report/text.hpp"

#include <raypick/io/utf8.hpp>

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace raypick::panels {
namespace {

namespace palette = draw::palette;

struct FaceFile {
    const char* file;
    float size;
};

/// By `Face`.
constexpr std::array<FaceFile, 4> faces{{{"OpenSans-Regular.ttf", 18},
                                         {"OpenSans-Regular.ttf", 16},
                                         {"OpenSans-Semibold.ttf", 18},
                                         {"OpenSans-Semibold.ttf", 22}}};

/// Latin, Greek and Cyrillic, punctuation, and the signs of the formulas.
constexpr std::array<ImWchar, 15> glyph_ranges{0x20,   0x24F,  0x370,  0x52F,  0x1E00, 0x1EFF, 0x2010, 0x203A,
                                               0x20AC, 0x20AC, 0x2212, 0x221E, 0x2248, 0x2265, 0};

/// The indent that every theme here has at an interface scale of 1, which `px` reads the scale from.
constexpr float unit_indent = 16;

void load_fonts([[maybe_unused]] float scale, float interface_scale) {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 19200
    // It rasterises on demand, at the framebuffer's density.
    ImGui::GetStyle().FontSizeBase = faces[0].size * interface_scale;
    if (!io.Fonts->Fonts.empty())
        return;
    const float density = 1;
#else
    io.Fonts->Clear();
    io.FontGlobalScale = 1 / scale;
    const float density = scale;
#endif
    for (const FaceFile& face : faces) {
        const std::string_view bytes = embedded::font(face.file);
        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        config.OversampleH = 2;
        config.RasterizerMultiply = 1.15F;
        io.Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                       std::round(face.size * interface_scale * density), &config,
                                       glyph_ranges.data());
    }
}

void set_sizes(ImGuiStyle& style, float interface_scale) {
    style.WindowPadding = {14, 12};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 6};
    style.ItemInnerSpacing = {4, 4};
    style.WindowMinSize = {8, 8};
    style.WindowRounding = 10;
    style.PopupRounding = style.ChildRounding = 7;
    style.FrameRounding = style.GrabRounding = 5;
    style.ScrollbarSize = 10;
    style.ScrollbarRounding = 5;
    style.ScaleAllSizes(interface_scale);
    style.IndentSpacing = unit_indent * interface_scale;
    style.DisabledAlpha = 0.4F;
}

void set_colors(ImGuiStyle& style) {
    const auto paint = [&](draw::Color color, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses)
            style.Colors[use] = to_vec4(color);
    };
    paint(palette::text, {ImGuiCol_Text});
    paint(palette::muted, {ImGuiCol_TextDisabled});
    paint(theme::card, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    paint({1, 1, 1, 0.09F}, {ImGuiCol_Border, ImGuiCol_Separator});
    paint(theme::sunken, {ImGuiCol_FrameBg, ImGuiCol_ChildBg});
    paint(theme::raised,
          {ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderHovered});
    paint(theme::hovered, {ImGuiCol_ButtonHovered});
    paint(draw::palette::faded(draw::palette::muted, 0.7F),
          {ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    paint(theme::lit,
          {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg});
    paint(palette::accent,
          {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
    paint({0, 0, 0, 0}, {ImGuiCol_ScrollbarBg});
    paint({0, 0, 0, 0.5F}, {ImGuiCol_ModalWindowDimBg});
}

bool font_has(unsigned character) {
    ImFont* font = ImGui::GetIO().Fonts->Fonts[0];
#if IMGUI_VERSION_NUM >= 19200
    return font->IsGlyphInFont(static_cast<ImWchar>(character));
#else
    return font->FindGlyphNoFallback(static_cast<ImWchar>(character)) != nullptr;
#endif
}

} // namespace

void apply_theme(double scale, double interface_scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style = ImGuiStyle{};
    set_sizes(style, static_cast<float>(interface_scale));
    set_colors(style);
    load_fonts(static_cast<float>(scale), static_cast<float>(interface_scale));

    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    // A blinking caret would need frames while nothing happens.
    io.ConfigInputTextCursorBlink = false;
}

float px(float size) {
    return size * ImGui::GetStyle().IndentSpacing / unit_indent;
}

FontScope::FontScope(Face face) {
    const auto index = static_cast<std::size_t>(face);
    ImFont* font = ImGui::GetIO().Fonts->Fonts[static_cast<int>(index)];
#if IMGUI_VERSION_NUM >= 19200
    ImGui::PushFont(font, px(faces[index].size));
#else
    ImGui::PushFont(font);
#endif
}

std::string displayable(std::string_view text) {
    const std::string safe = report::printable(text);
    std::string shown;
    for (std::string_view rest = safe; !rest.empty();) {
        const io::Character character = io::take_character(rest);
        const auto code = static_cast<std::uint32_t>(character.code.value_or(U'?'));
        if (code > 0xFFFF)
            shown += fmt::format("\\U{:08x}", code);
        else if (font_has(code))
            shown += character.bytes;
        else
            shown += fmt::format("\\u{:04x}", code);
    }
    return shown;
}

} // namespace raypick::panels
