// Billboards and roles, in the picture and in the ID buffer.

#include "window/rendering.hpp"

#include <random>

namespace raypick::test {
namespace {

class DrawnRoles : public Rendering {
protected:
    ObjectId add(Shape shape, Role role, const Transform& place = {}) {
        return scene.add(Object{.parts = {Part{std::move(shape)}}, .transform = place, .role = role});
    }

    /// The first object is red, and the rest are blue.
    DrawList colored(DrawList list) {
        list.scene.color_of = [first = scene.ids().front()](ObjectId id, std::uint32_t /*part*/) {
            return id == first ? pure_red : pure_blue;
        };
        return list;
    }

    std::vector<View> views() const {
        const Vec3 eye{3, 4, 9};
        CameraMatrices stretched = matrices(View{LookAt{eye, {0, 0, 0}}, viewport});
        stretched.projection = Transform::from_trs({0.2, -0.1, 0}, {}, {0.7, 1, 1}) * stretched.projection;
        return {{LookAt{eye, {0, 0, 0}}, viewport},
                {LookAt{eye, {0, 0, 0}, Orthographic{9}, {0.1, 100}, {1, 2, 0}}, viewport},
                {LookAt{{0.3, 0.2, 1}, {0, 0, 0}, Perspective{100}}, viewport},
                {LookAt{eye, {0, 0, 0}}, {{120, 100}, {50, 20}}},
                {stretched, viewport}};
    }
};

TEST_F(DrawnRoles, ABillboardCoversExactlyThePixelsThatPickIt) {
    add(Billboards{{{{-2, 1, 0}, {30.3, 17.1}, BillboardUnits::window, {0, 1}},
                    {{1, -1, 1}, {2, 1.3}, BillboardUnits::world, {0.2, -0.5}},
                    {{-20, 0, -10}, {60, 9}, BillboardUnits::window, {-0.5, 0.5}}}},
        Role::solid, Transform::from_trs({0, 0.5, 0}, Rotation::about({0, 0, 1}, 20), {0.5, 2, 1}));
    for (const View& view : {views()[0], views()[1], views()[4]}) {
        for (const int scale : {1, 2}) {
            const Image empty = draw(DrawList{view}, scale);
            const Image image = draw(list_for(view), scale);
            const auto picks = [&](double x, double y) {
                return pick(scene, view, {x / scale, y / scale}).has_value();
            };
            int covered = 0;
            int wrong = 0;
            for (int y = 0; y < image.size.height; ++y) {
                for (int x = 0; x < image.size.width; ++x) {
                    const int corners = picks(x, y) + picks(x + 1, y) + picks(x, y + 1) + picks(x + 1, y + 1);
                    const bool drawn = image.at({x, y}) != empty.at({x, y});
                    covered += corners == 4;
                    wrong += corners == (drawn ? 0 : 4);
                }
            }
            EXPECT_GT(covered, 600 * scale * scale);
            EXPECT_EQ(wrong, 0) << "at a scale of " << scale;
        }
    }
}

TEST_F(DrawnRoles, TheIdBufferAgreesWithRaysForAnyMixOfRoles) {
    std::mt19937 random{3};
    const auto between = [&](double least, double most) {
        return std::uniform_real_distribution{least, most}(random);
    };
    const auto place = [&] { return Vec3{between(-3, 3), between(-2, 2), between(-3, 3)}; };
    add(Plane{{0, -1, 0}, {0, 1, 0.1}}, Role::backdrop);
    for (const Role role : {Role::solid, Role::overlay, Role::volume, Role::backdrop}) {
        add(Sphere{place(), 0.7}, role);
        add(Box{}, role, Transform::from_trs(place(), Rotation::about(place(), 40), {0.9, 0.5, -0.7}));
        add(
            Billboards{
                {{place(), {between(9, 40), between(9, 40)}, BillboardUnits::window, {between(0, 1), 1}},
                 {place(), {between(1, 2), between(1, 2)}, BillboardUnits::world, {0, between(0, 1)}}}},
            role);
    }
    for (const View& view : views())
        expect_same_as_rays(list_for(view));
    expect_same_as_rays(list_for(views()[0]), 2);

    scene.set_sections({{{0.5, 0, 0}, {1, 0.3, 0}}});
    DrawList culled = list_for(views()[0]);
    culled.cull = Cull::back;
    expect_same_as_rays(culled);
}

TEST_F(DrawnRoles, AnOverlayShowsThroughAWallButNotThroughAnotherOverlay) {
    const ObjectId ball = add(Sphere{{0, 0, -5}, 2}, Role::overlay);
    const ObjectId wall = add(Box{{-5, -5, 0}, {5, 5, 1}}, Role::solid);
    const auto is_red = [&] { return draw(colored(flat_list())).at({100, 75}).red > 128; };
    EXPECT_TRUE(is_red());
    scene.set_role(wall, Role::overlay);
    EXPECT_FALSE(is_red());
    scene.set_role(wall, Role::backdrop);
    scene.set_role(ball, Role::solid);
    EXPECT_FALSE(is_red());
}

TEST_F(DrawnRoles, AVolumeShowsWhatIsInsideAndItsEdgesButNoDiagonals) {
    add(Sphere{{0, 0, 0}, 1}, Role::solid);
    for (const Shape& box : {Shape{Box{}}, Shape{make_box()}}) {
        const ObjectId volume = add(box, Role::volume, Transform::from_trs({0, 0, 0}, {}, {4, 4, 4}));
        const Image image = draw(colored(flat_list()));
        EXPECT_GT(image.at({100, 75}).red, 128);
        EXPECT_GT(image.at({140, 75}).blue, 150);
        for (const int y : {50, 75, 100})
            EXPECT_LT(image.at({125, y}).blue, 100);
        scene.remove(volume);
    }
}

TEST_F(DrawnRoles, AnIconBehindAWallIsOutlinedInFullButNotWithTheWall) {
    const ObjectId icon = add(Billboards{Billboard{{0, 0, -5}, {40, 20}}}, Role::overlay);
    const ObjectId wall = add(Box{{-5, -5, 0}, {5, 5, 1}}, Role::solid);
    DrawList list = flat_list();
    EXPECT_LT(draw(list).at({120, 75}).red, 60);
    list.hovered = {icon, std::nullopt};
    EXPECT_GT(draw(list).at({120, 75}).red, 200);
    list.hovered = {wall, std::nullopt};
    EXPECT_LT(draw(list).at({119, 75}).red, 60);
}

} // namespace
} // namespace raypick::test
