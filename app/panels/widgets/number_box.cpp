#include "panels/widgets/number_box.hpp"

#include "editor/input/typed_number.hpp"
#include "panels/widgets/widgets.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

namespace raypick::panels {
namespace {

constexpr const char* number_id = "##number";
constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

/// The limit is far above any scene, and low enough that its square and cube are finite.
bool is_usable(double number) {
    return std::abs(number) <= 1e30;
}

/// What has been typed into the box so far. Dear ImGui stores no doubles, so it is kept as two integers.
class Draft {
public:
    [[nodiscard]] std::optional<double> get() const {
        if (!storage_->GetBool(ids_[0]))
            return std::nullopt;
        return std::bit_cast<double>(std::array{storage_->GetInt(ids_[1]), storage_->GetInt(ids_[2])});
    }

    void set(double number) const {
        const auto [low, high] = std::bit_cast<std::array<int, 2>>(number);
        storage_->SetBool(ids_[0], true);
        storage_->SetInt(ids_[1], low);
        storage_->SetInt(ids_[2], high);
    }

    void clear() const { storage_->SetBool(ids_[0], false); }

private:
    ImGuiStorage* storage_ = ImGui::GetStateStorage();
    std::array<ImGuiID, 3> ids_{ImGui::GetID("typed"), ImGui::GetID("low"), ImGui::GetID("high")};
};

/// This takes the place of the drag's own text input, which drops characters and reads half a number.
void type_number(Draft& draft) {
    const auto on_edit = [](ImGuiInputTextCallbackData* data) {
        static_cast<Draft*>(data->UserData)->set(editor::typed_number(data->Buf).value_or(no_number));
        return 0;
    };
    const bool refused = !is_usable(draft.get().value_or(0));
    // Dear ImGui holds the text while the box is active, and copies it here.
    std::array<char, 32> typed{};
    ImGui::PushStyleColor(ImGuiCol_Text, to_vec4(refused ? theme::error : draw::palette::text));
    ImGui::InputText(number_id, typed.data(), typed.size(),
                     ImGuiInputTextFlags_CallbackEdit | ImGuiInputTextFlags_AutoSelectAll, on_edit, &draft);
    ImGui::PopStyleColor();
    // A lone sign is only the start of a number.
    if (refused && std::string_view{typed.data()}.size() > 1) {
        ImGui::SetNextWindowPos(
            {std::max(ImGui::GetItemRectMax().x, px(180)), ImGui::GetItemRectMax().y + px(5)},
            ImGuiCond_Always, {1, 0});
        ImGui::SetTooltip("Type one number,\nsuch as -1.5 or 1500.");
    }
    if (key_pressed(ImGuiKey_Escape))
        draft.clear();
    // The cards have no keyboard navigation, so without this the next number would be added to this one.
    if (key_pressed(ImGuiKey_Tab)) {
        ImGui::ClearActiveID();
        if (!ImGui::GetIO().KeyShift)
            ImGui::SetKeyboardFocusHere();
    }
}

} // namespace

bool number_box(double& value, double speed, double largest) {
    const ImGuiID id = ImGui::GetID(number_id);
    Draft draft;
    std::optional<double> result;
    if (ImGui::TempInputIsActive(id)) {
        type_number(draft);
    } else {
        // Rounding noise beside a large neighbour shows as 0, and large numbers keep their hundredths.
        double shown = std::abs(value) < 1e-12 * largest ? 0 : value + 0.0;
        const int whole_digits = std::abs(shown) >= 1 ? static_cast<int>(std::log10(std::abs(shown))) + 1 : 0;
        const std::string format = fmt::format("%.{}g", std::clamp(whole_digits + 2, 4, 12));
        if (ImGui::DragScalar(number_id, ImGuiDataType_Double, &shown, static_cast<float>(speed), nullptr,
                              nullptr, format.c_str(), ImGuiSliderFlags_NoRoundToFormat) &&
            !ImGui::TempInputIsActive(id))
            result = shown;
    }
    if (draft.get() && !ImGui::TempInputIsActive(id)) {
        result = draft.get();
        draft.clear();
    }
    if (!result || !is_usable(*result))
        return false;
    value = *result;
    return true;
}

} // namespace raypick::panels
