#include "editor/gizmo.hpp"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <set>

namespace raypick::editor {
namespace {

const Vec3 gizmo_pivot{1, 2, 3};

View view_of_pivot(const Vec3& from, const Lens& lens = Perspective{}) {
    return {LookAt{gizmo_pivot + from, gizmo_pivot, lens, {1e-3, 1e6}}, {.size = {800, 600}}};
}

/// Where a point is drawn that is so many window units from the pivot along the world's axes.
WindowPoint beside_pivot(const View& view, const Vec3& offset) {
    return project(view, gizmo_pivot + offset * world_per_window_unit(view, gizmo_pivot)).value();
}

std::set<GizmoHandle> handles_on_offer(const Gizmo& gizmo, const View& view) {
    std::set<GizmoHandle> handles;
    for (int y = 195; y <= 405; y += 7)
        for (int x = 295; x <= 505; x += 7)
            if (const auto handle = handle_under(gizmo, view, {x, y}))
                handles.insert(*handle);
    return handles;
}

TEST(Gizmo, KeepsItsSizeOnScreen) {
    for (const View& view : {view_of_pivot({0, 0, 0.1}), view_of_pivot({0, 0, 1e4}),
                             view_of_pivot({0, 0, 5}, Orthographic{77})}) {
        EXPECT_EQ(handle_under({gizmo_pivot}, view, {490, 303}), GizmoHandle::x);
        EXPECT_EQ(handle_under({gizmo_pivot}, view, {400, 210}), GizmoHandle::y);
        EXPECT_EQ(handle_under({gizmo_pivot}, view, {436, 264}), GizmoHandle::xy);
        EXPECT_EQ(handle_under({gizmo_pivot}, view, {400, 300}), GizmoHandle::facing);
        EXPECT_EQ(handle_under({gizmo_pivot}, view, {510, 300}), std::nullopt);
        EXPECT_EQ(handle_under({gizmo_pivot, GizmoMode::move, 2}, view, {580, 312}), GizmoHandle::x);
    }
}

TEST(Gizmo, OffersOnlyHandlesThatCanBeAimedAt) {
    using Handles = std::set<GizmoHandle>;
    const View corner = view_of_pivot({4, 3, 5});
    EXPECT_EQ(handles_on_offer({gizmo_pivot}, corner).size(), 7U);
    EXPECT_EQ(handles_on_offer({gizmo_pivot, GizmoMode::rotate}, corner).size(), 4U);
    EXPECT_EQ(handles_on_offer({gizmo_pivot, GizmoMode::arrows}, corner),
              (Handles{GizmoHandle::x, GizmoHandle::y, GizmoHandle::z}));
    EXPECT_EQ(handle_under({gizmo_pivot, GizmoMode::arrows}, corner, {400, 300}), std::nullopt);
    EXPECT_EQ(handles_on_offer({gizmo_pivot}, view_of_pivot({0, 0, 5})),
              (Handles{GizmoHandle::x, GizmoHandle::y, GizmoHandle::xy, GizmoHandle::facing}));
    EXPECT_EQ(handles_on_offer({gizmo_pivot + Vec3{8, 6, 10}}, corner), Handles{});
}

TEST(Gizmo, AnArrowOrSquareCarriesTheGrabbedSpot) {
    const View view = view_of_pivot({4, 3, 5});
    const double unit = world_per_window_unit(view, gizmo_pivot);
    for (const auto& [spot, movement] :
         {std::pair{Vec3{0, 0, 70}, Vec3{0, 0, -150}}, {{36, 0, 36}, {80, 0, -20}}}) {
        const WindowPoint grab = beside_pivot(view, spot);
        GizmoDrag drag{{gizmo_pivot}, handle_under({gizmo_pivot}, view, grab).value(), view, grab};
        EXPECT_EQ(drag.move_to(grab).transform.matrix, Mat4{1.0});
        const GizmoMotion motion = drag.move_to(beside_pivot(view, spot + movement));
        EXPECT_LT(glm::distance(motion.translation, movement * unit), 1e-9);
        EXPECT_EQ(motion.translation.y, 0);
    }
}

TEST(Gizmo, ARingTurnsAboutThePivot) {
    const View view = view_of_pivot({4, 3, 5});
    const Gizmo gizmo{gizmo_pivot, GizmoMode::rotate};
    const WindowPoint grab = beside_pivot(view, {48, 0, 64});
    ASSERT_EQ(handle_under(gizmo, view, grab), GizmoHandle::y);
    GizmoDrag drag{gizmo, GizmoHandle::y, view, grab};
    const Mat4 turn = drag.move_to(beside_pivot(view, {64, 0, -48})).transform.matrix;
    EXPECT_LT(glm::distance(Vec3{turn * Vec4{gizmo_pivot + Vec3{0, 5, 1}, 1}}, gizmo_pivot + Vec3{1, 5, 0}),
              1e-9);

    DrawList list{.view = view};
    drag.draw(list);
    EXPECT_EQ(list.labels.at(0).text, "90.0\xC2\xB0");
}

TEST(Gizmo, LightsOnlyTheHoveredHandle) {
    DrawList list{.view = view_of_pivot({4, 3, 5})};
    draw_gizmo({gizmo_pivot}, GizmoHandle::y, list);
    ASSERT_EQ(list.cones.size(), 3U);
    for (const Cone& cone : list.cones) {
        EXPECT_EQ(cone.glow > 0, cone.direction == Vec3(0, 1, 0));
        EXPECT_EQ(cone.behind, Behind::shown);
    }
}

} // namespace
} // namespace raypick::editor
