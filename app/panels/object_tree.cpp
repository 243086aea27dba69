#include "panels/sections.hpp"

#include "editor/document/commands.hpp"
#include "editor/document/parts.hpp"
#include "editor/document/tree_rows.hpp"
#include "report/text.hpp"

#include <algorithm>

namespace raypick::panels {
namespace {

using editor::TreeRow;

/// A square button at the start or the end of a row. Returns whether it was clicked, and gives its middle.
bool icon_button(const std::string& name, ImVec2& middle) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    middle = {corner.x + px(list_line_height / 2), corner.y + px(list_line_height / 2)};
    note_control(name, middle);
    return ImGui::InvisibleButton("##icon", {px(list_line_height), px(list_line_height)});
}

ImU32 icon_color(float alpha = 1) {
    return packed(ImGui::IsItemHovered() ? draw::palette::text
                                         : draw::palette::faded(draw::palette::muted, alpha));
}

bool eye_button(std::string_view name, bool hidden) {
    ImVec2 middle;
    ImGui::PushID("eye");
    const bool clicked = icon_button(std::string{name} + "/eye", middle);
    ImGui::PopID();
    const auto at = [&](float x, float y) { return ImVec2{middle.x + px(x), middle.y + px(y)}; };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 color = icon_color(hidden ? 0.5F : 1);
    list.AddBezierQuadratic(at(-6.5F, 0), at(0, 8), at(6.5F, 0), color, px(1.2F));
    if (!hidden) {
        list.AddBezierQuadratic(at(-6.5F, 0), at(0, -8), at(6.5F, 0), color, px(1.2F));
        list.AddCircleFilled(middle, px(2), color);
    }
    return clicked;
}

bool fold_button(std::string_view name, bool folded) {
    ImVec2 middle;
    const bool clicked = icon_button(std::string{name} + "/fold", middle);
    const auto at = [&](float along, float across) {
        return folded ? ImVec2{middle.x + px(along), middle.y + px(across)}
                      : ImVec2{middle.x + px(across), middle.y + px(along)};
    };
    ImGui::GetWindowDrawList()->AddTriangleFilled(at(3, 0), at(-2.5F, 4), at(-2.5F, -4), icon_color());
    return clicked;
}

std::string detail_of(const editor::OpenDocument& document, const TreeRow& row) {
    if (row.depth > 0)
        return row.node ? report::count(row.end_part - row.first_part, "part")
                        : "part " + std::to_string(row.first_part);
    const io::Geometry& geometry = *document.item(row.object).geometry;
    const std::string type{std::holds_alternative<io::GeneratedMesh>(geometry) ? "mesh"
                                                                               : io::type_name(geometry)};
    const Role role = document.item(row.object).role;
    return role == Role::solid ? type : type + " · " + std::string{role_name(role)};
}

void select_row(editor::OpenDocument& document, const TreeRow& row, const draw::ObjectRef& first) {
    if (!ImGui::GetIO().KeyShift && !control_held())
        choose(document, first);
    else if (!row.node)
        document.change_selection().toggle(first);
    if (row.node)
        document.change_selection().add_parts(row.object, row.first_part, row.end_part);
}

void tree_row(const EditContext& context, editor::PanelState& panels, const TreeRow& row) {
    editor::OpenDocument& document = context.document;
    const std::vector<draw::ObjectRef> refs = row.refs();
    const bool hidden = std::ranges::all_of(refs, [&](const auto& ref) { return is_hidden(document, ref); });
    const bool selected = std::ranges::all_of(refs, [&](const auto& ref) {
        return document.selection().contains(ref) || (document.selection().empty() && document.chosen == ref);
    });
    const std::string name{row.name.empty() ? "(no name)" : row.name};
    if (!document.is_lesson) {
        if (eye_button(name, hidden))
            set_shown(context, refs, hidden ? editor::Shown::yes : editor::Shown::no);
        ImGui::SameLine();
    }
    // Past this depth there would be no room left for the name.
    const float indent = 10 * static_cast<float>(std::clamp(row.depth, 1U, 12U) - 1);
    if (row.depth > 0)
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(indent + (row.node ? -6 : list_line_height - 12)));
    if (row.node) {
        const auto key = fold_key(document, row.object, *row.node);
        if (fold_button(name, row.folded) && panels.folded.erase(key) == 0)
            panels.folded.insert(key);
        ImGui::SameLine(0, 0);
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() - px(6));
    }
    if (list_line(name, hidden ? "hidden" : detail_of(document, row), selected))
        select_row(document, row, refs.front());
}

/// Whether the value differs from the last frame's.
bool is_news(const char* key, std::uint64_t value) {
    int& seen = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID(key));
    return std::exchange(seen, static_cast<int>(value)) != static_cast<int>(value);
}

/// The row of what is selected, in the first frame after that or the list's height changed.
std::optional<std::size_t> row_to_reveal(const editor::OpenDocument& document,
                                         const std::vector<TreeRow>& rows, std::size_t shown) {
    const bool reselected = is_news("selection seen", document.revisions().selection);
    const bool resized = is_news("rows seen", shown);
    const std::size_t selected = document.selection().refs().size();
    if (!(reselected && selected == 1) && !(resized && selected > 0))
        return std::nullopt;
    const draw::ObjectRef& ref = document.selection().refs().front();
    const auto found = std::ranges::find_if(rows, [&](const TreeRow& row) {
        return row.object == ref.object &&
               (!ref.part || ((!row.node || row.folded) && *ref.part < row.end_part));
    });
    return found == rows.end() ? std::nullopt : std::optional<std::size_t>{found - rows.begin()};
}

} // namespace

void object_tree(const EditContext& context, editor::PanelState& panels, float room) {
    constexpr std::size_t least_rows = 4;
    const std::vector<TreeRow> rows = tree_rows(context.document, panels);
    const float pitch = px(list_line_height);
    // A model's parts are worth finding even while its rows are closed.
    if (const auto is_model =
            [&](const TreeRow& row) { return context.document.model(row.object) != nullptr; };
        rows.size() > least_rows || std::ranges::any_of(rows, is_model) || !panels.name_filter.empty()) {
        text_field("##filter", panels.name_filter, "Find by name");
        room -= ImGui::GetFrameHeightWithSpacing();
    }
    const std::size_t most_rows =
        std::max(static_cast<std::size_t>(std::max(room / pitch, 0.0F)), least_rows);
    const std::size_t shown = std::clamp<std::size_t>(rows.size(), 1, most_rows);
    const auto line = [&](std::size_t i) { tree_row(context, panels, rows[i]); };
    scrolling_list("list", rows.size(), pitch * static_cast<float>(shown), line,
                   row_to_reveal(context.document, rows, shown));
}

} // namespace raypick::panels
