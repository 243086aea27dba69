/// What all sessions share: the messages, the window, the picking settings and the state of the panels.
#pragma once

#include "draw/draw_list.hpp"
#include "draw/label_layout.hpp"
#include "editor/input/events.hpp"
#include "editor/notifications.hpp"

#include <raypick/picking/select.hpp>

#include <set>

namespace raypick::editor {

struct WindowState {
    Viewport viewport;
    /// As in `Resized`.
    double interface_scale = 1;
    Device device = Device::pc;
    /// Where the cursor is over the scene now, and where it was last seen there.
    std::optional<WindowPoint> cursor;
    std::optional<WindowPoint> last_cursor;
    /// As of the last move or press of the mouse.
    Modifiers modifiers;
    /// The panels say what they cover, and which part of the window they leave clear at every step of a
    /// lesson.
    std::vector<draw::ScreenArea> covered;
    std::optional<Viewport> clear;
    /// Whether the window is as small as a phone's, so that one card holds all the panels.
    bool compact = false;
    /// As they were last drawn. Only the panels know the font, so they place them.
    std::vector<draw::PlacedLabel> labels;
};

/// What a query's answer depends on, besides the scene and the ray.
struct QuerySettings {
    double radius = 0;
    bool snap = false;
    bool cull_back = false;
    std::uint32_t layers = Layers{}.bits;

    friend bool operator==(const QuerySettings&, const QuerySettings&) = default;
};

enum class Method { ray, gpu };

struct PickSettings {
    QuerySettings query;
    Method method = Method::ray;
    draw::IdDisplay id_display = draw::IdDisplay::off;
    Level level = Level::parts;
    Coverage coverage = Coverage::touching;
    Sight sight = Sight::through;
    /// Whether the BVH nodes that the last ray visited are drawn.
    bool show_boxes = false;
    /// Whether the mesh scene draws the edges of its triangles.
    bool wireframe = false;
};

/// The tabs that belong to no tool. Links hold their titles.
inline constexpr std::string_view objects_tab = "Objects";
inline constexpr std::string_view picking_tab = "Picking";
inline constexpr std::string_view filters_tab = "Filters";
inline constexpr std::string_view speed_tab = "Speed";

struct PanelState {
    bool visible = true;
    /// Whether a field is being dragged or typed in. Until that ends, its edits gather in one step to undo.
    bool field_active = false;
    /// In a compact window, whether the list of lessons is unfolded.
    bool chooser_open = false;
    /// The most height that the card with the open tab can take, in window units.
    float card_height = 0;
    /// The title of the open tab, or empty. `Sessions::open_tab` changes it.
    std::string tab;
    /// The object list shows the names that contain it.
    std::string name_filter;
    /// The nodes whose children the list leaves out, by `OpenDocument::unique` of the object, and node.
    std::set<std::pair<std::uint64_t, std::uint32_t>> folded;
};

struct UiState {
    Notifications notifications;
    WindowState window;
    PickSettings settings;
    PanelState panels;
};

} // namespace raypick::editor
