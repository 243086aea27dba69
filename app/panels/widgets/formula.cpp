#include "panels/widgets/formula.hpp"

#include "panels/widgets/backing.hpp"
#include "panels/widgets/widgets.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace raypick::panels {
namespace {

/// Typeset material. It starts at x = 0, and y = 0 is the middle of its line.
struct Typeset {
    struct Text {
        std::string words;
        ImVec2 left_middle;
        Face face;
        draw::Color color;
    };
    struct Stroke {
        ImVec2 from;
        ImVec2 to;
    };
    struct TermArea {
        std::string name;
        ImVec2 low;
        ImVec2 high;
    };

    float width = 0;
    float above = 0;
    float below = 0;
    std::vector<Text> texts{};
    std::vector<Stroke> strokes{};
    std::vector<TermArea> terms{};

    void place(const Typeset& other, ImVec2 at) {
        const auto moved = [&](ImVec2 point) { return ImVec2{point.x + at.x, point.y + at.y}; };
        for (const Text& piece : other.texts)
            texts.push_back({piece.words, moved(piece.left_middle), piece.face, piece.color});
        for (const Stroke& stroke : other.strokes)
            strokes.push_back({moved(stroke.from), moved(stroke.to)});
        for (const TermArea& term : other.terms)
            terms.push_back({term.name, moved(term.low), moved(term.high)});
        width = std::max(width, at.x + other.width);
        above = std::max(above, other.above - at.y);
        below = std::max(below, other.below + at.y);
    }
    void append(const Typeset& other) { place(other, {width, 0}); }
};

/// A recursive descent over the markup, which typesets as it reads.
class Typesetter {
public:
    struct Style {
        Face face;
        draw::Color color;
    };

    Typesetter(std::string_view markup, const Legend& legend) : rest_{markup}, legend_{legend} {}

    [[nodiscard]] bool done() const { return rest_.empty(); }

    /// Reads up to `closer`, and past it.
    Typeset until(std::string_view closer, Style style) {
        Typeset all;
        while (!done() && !take(closer)) {
            if (take("["))
                all.append(term(style));
            else if (take("√«"))
                all.append(root(until("»", style)));
            else if (take("_«"))
                all.place(until("»", {Face::caption, style.color}), {all.width + px(0.5F), px(4)});
            else if (take("«"))
                all.append(fraction(style));
            else
                all.append(plain(take_plain(closer), style));
        }
        return all;
    }

private:
    bool take(std::string_view token) {
        const bool found = rest_.starts_with(token);
        if (found)
            rest_.remove_prefix(token.size());
        return found;
    }

    std::string take_plain(std::string_view closer) {
        std::size_t end = std::min(rest_.find(closer), rest_.size());
        for (const std::string_view opener : {"[", "√«", "_«", "«"})
            end = std::min(end, rest_.find(opener));
        std::string words{rest_.substr(0, end)};
        rest_.remove_prefix(end);
        return words;
    }

    static Typeset plain(std::string words, Style style) {
        const FontScope font{style.face};
        const ImVec2 size = ImGui::CalcTextSize(words.c_str());
        return {size.x, size.y / 2, size.y / 2, {{std::move(words), {0, 0}, style.face, style.color}}};
    }

    Typeset term(Style style) {
        const std::string name{rest_.substr(0, rest_.find_first_of(":]"))};
        if (rest_.substr(name.size()).starts_with(':'))
            rest_.remove_prefix(name.size() + 1);
        style = {Face::strong, editor::text_color_of(legend_.terms, name)};
        Typeset inside = until("]", style);
        inside.terms.push_back({name, {-px(3), -inside.above}, {inside.width + px(3), inside.below + px(1)}});
        return inside;
    }

    Typeset fraction(Style style) {
        const Typeset top = until(" // ", style);
        const Typeset bottom = until("»", style);
        const float width = std::max(top.width, bottom.width) + px(8);
        Typeset all{width};
        all.place(top, {(width - top.width) / 2, -top.below - px(1)});
        all.place(bottom, {(width - bottom.width) / 2, bottom.above + px(3)});
        all.strokes.push_back({{px(1), px(1)}, {width - px(1), px(1)}});
        return all;
    }

    static Typeset root(const Typeset& inside) {
        const float top = -inside.above - px(2);
        const float end = inside.width + px(16);
        Typeset all{end, -top + px(1)};
        all.place(inside, {px(13), 0});
        all.strokes.insert(all.strokes.end(), {{{0, px(2)}, {px(2.5F), 0}},
                                               {{px(2.5F), 0}, {px(6), inside.below - px(1)}},
                                               {{px(6), inside.below - px(1)}, {px(10.5F), top}},
                                               {{px(10.5F), top}, {end, top}}});
        return all;
    }

    std::string_view rest_;
    const Legend& legend_;
};

void show_line(const Typeset& line, float indent, Legend& legend) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const auto at = [&](ImVec2 point) {
        return ImVec2{std::round(corner.x + indent + point.x), std::round(corner.y + line.above + point.y)};
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const Typeset::TermArea& term : line.terms)
        term_area(term.name, at(term.low), at(term.high), legend);
    for (const Typeset::Text& piece : line.texts) {
        const FontScope font{piece.face};
        list.AddText(at({piece.left_middle.x, piece.left_middle.y - ImGui::GetTextLineHeight() / 2}),
                     packed(piece.color), piece.words.c_str());
    }
    for (const Typeset::Stroke& stroke : line.strokes)
        list.AddLine(at(stroke.from), at(stroke.to), packed(draw::palette::text), px(1));
    ImGui::Dummy({1, line.above + line.below});
}

/// Fills lines with the pieces that `separator` parts. Each line after the first is indented.
void show_wrapped(std::string_view markup, std::string_view separator, draw::Color color, float width,
                  float indent, Legend& legend) {
    const Typesetter::Style style{Face::body, color};
    const Typeset joint = Typesetter{separator, legend}.until("\n", style);
    const Typeset line_start = Typesetter{separator.substr(1), legend}.until("\n", style);
    Typesetter typesetter{markup, legend};
    Typeset line = typesetter.until(separator, style);
    float left = 0;
    while (!typesetter.done()) {
        const Typeset piece = typesetter.until(separator, style);
        if (left + line.width + joint.width + piece.width > width) {
            show_line(std::exchange(line, line_start), left, legend);
            left = indent;
        } else {
            line.append(joint);
        }
        line.append(piece);
    }
    show_line(line, left, legend);
}

} // namespace

void prose(std::string_view markup, Legend& legend) {
    ImGui::BeginGroup();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, px(1)});
    show_wrapped(markup, " ", draw::palette::faded(draw::palette::text, 0.88F),
                 ImGui::GetContentRegionAvail().x, 0, legend);
    ImGui::PopStyleVar();
    ImGui::EndGroup();
}

void formula_box(const editor::Page& page, Legend& legend) {
    if (page.formulas.empty() && !page.number_line)
        return;
    with_backing(theme::sunken, 0, [&](ImVec2 corner, float width, float pad) {
        ImGui::SetCursorScreenPos({corner.x + pad, corner.y + pad});
        ImGui::BeginGroup();
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, px(4)});
        for (const std::string& formula : page.formulas) {
            const bool is_equation = formula.find(" = ") != std::string::npos;
            show_wrapped(formula, is_equation ? " = " : " ", draw::palette::text, width - 2 * pad, px(14),
                         legend);
        }
        if (page.number_line)
            number_line(*page.number_line, width - 2 * pad, legend);
        ImGui::PopStyleVar();
        ImGui::EndGroup();
    });
}

void term_area(const std::string& term, ImVec2 low, ImVec2 high, Legend& legend) {
    note_control("term/" + term, {(low.x + high.x) / 2, (low.y + high.y) / 2});
    if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(low, high))
        legend.hovered = term;
    if (term == legend.lit)
        ImGui::GetWindowDrawList()->AddRectFilled(
            low, high, packed(draw::palette::faded(editor::text_color_of(legend.terms, term), 0.28F)), px(4));
}

} // namespace raypick::panels
