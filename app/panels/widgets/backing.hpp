/// A rounded rectangle behind contents whose height is known only once they are laid out.
#pragma once

#include "panels/widgets/widgets.hpp"

namespace raypick::panels {

/// `lay_out(corner, width, pad)` must end on an item, such as a group, that reaches the contents' bottom.
template <typename LayOut>
void with_backing(draw::Color color, float space_below, const LayOut& lay_out) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float pad = px(9);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.ChannelsSplit(2);
    list.ChannelsSetCurrent(1);
    lay_out(corner, width, pad);
    const float height = ImGui::GetItemRectMax().y + pad - corner.y;
    list.ChannelsSetCurrent(0);
    list.AddRectFilled(corner, {corner.x + width, corner.y + height}, packed(color), px(7));
    list.ChannelsMerge();
    ImGui::SetCursorScreenPos(corner);
    ImGui::Dummy({width, height + space_below});
}

} // namespace raypick::panels
