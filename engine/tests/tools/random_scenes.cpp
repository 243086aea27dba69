#include "random_scenes.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace raypick::tools_test {

namespace {

std::vector<Vec3> scattered_points(Dice& dice, std::size_t count) {
    std::vector<Vec3> points;
    while (points.size() < count)
        points.push_back(dice.in_cube(1.2));
    return points;
}

std::vector<Shape> one_of_each_shape(Dice& dice) {
    const auto options = [&] { return BuildOptions{.tree = dice.one_in(4) ? Tree::skip : Tree::build}; };
    std::vector<Shape> shapes{make_torus_knot({14, 3}, options()), make_grid({4, 3}, options()), Box{}};
    if (dice.one_in(2))
        shapes[0] = randomly_posed(std::get<Mesh>(shapes[0]), dice);
    const BuildOptions loose = options();
    shapes.emplace_back(Mesh{scattered_points(dice, 18), loose});
    shapes.emplace_back(Lines::polyline(scattered_points(dice, 12), loose));
    shapes.emplace_back(Points{scattered_points(dice, 40), loose});
    return shapes;
}

} // namespace

View front_view() {
    return {LookAt{{0, 0, 10}, {0, 0, 0}, Perspective{90}}, Viewport{.size = {800, 600}}};
}

View flat_front_view() {
    return {LookAt{{0, 0, 10}, {0, 0, 0}, Orthographic{20}}, Viewport{.size = {800, 600}}};
}

View random_view(Dice& dice, const Viewport& viewport) {
    const Vec3 direction = glm::normalize(dice.in_cube(1));
    const double distance = dice.one_in(3) ? dice.between(0.5, 3) : dice.between(5, 9);
    const Lens lens =
        dice.one_in(3) ? Lens{Orthographic{dice.between(5, 10)}} : Perspective{dice.between(40, 90)};
    const DepthRange depth{dice.between(0.1, 1), dice.one_in(3) ? distance + 1.5 : 100};
    const View view{LookAt{direction * distance, dice.in_cube(0.2), lens, depth}, viewport};
    return dice.one_in(3) ? View{matrices(view, {Clip::vulkan, Depth::reversed}), viewport} : view;
}

Transform random_transform(Dice& dice) {
    const Vec3 place = dice.in_cube(2);
    const Vec3 axis = dice.in_cube(1);
    const Rotation turn = Rotation::about(axis, dice.between(0, 360));
    const Vec3 scale = Vec3{dice.one_in(4) ? -1 : 1, 1, 1} + dice.in_cube(0.5);
    return Transform::from_trs(place, turn, scale) *
           Transform::from_trs({0, 0, 0}, Rotation::about({1, 2, 3}, 30));
}

Mesh randomly_posed(const Mesh& mesh, Dice& dice) {
    Rig rig;
    std::vector<Vec3> offsets;
    for (const Vec3f& position : mesh.positions()) {
        const float blend = std::clamp(0.5F + position.x, 0.0F, 1.0F);
        rig.joints.values.insert(rig.joints.values.end(), {0, position.y > 0 ? 1U : 2U});
        rig.weights.insert(rig.weights.end(), {1 - blend, blend});
        offsets.push_back(dice.in_cube(0.1));
    }
    rig.morph_targets.emplace_back(offsets);
    return mesh.with_rig(std::move(rig))
        .with_pose({{dice.transform(0.5), dice.transform(0.5), dice.transform(0.5)}, {0.7F}});
}

Scene random_scene(Dice& dice) {
    Scene scene;
    Object object;
    for (Shape& shape : one_of_each_shape(dice)) {
        object.parts.push_back({std::move(shape), Transform::from_trs(dice.in_cube(0.5))});
        if (object.parts.size() == 1 && dice.one_in(4))
            continue;
        object.transform = random_transform(dice);
        object.visibility = {!dice.one_in(15), !dice.one_in(15), dice.one_in(4) ? 3U : 0U};
        object.tag = scene.size();
        object.parts.front().pickable = object.parts.size() == 1 || object.tag % 2 == 1;
        scene.add(std::exchange(object, {}));
    }
    if (dice.one_in(3))
        scene.set_sections({Plane{dice.in_cube(1), dice.in_cube(1)}});
    return scene;
}

QueryOptions random_filters(Dice& dice) {
    QueryOptions options;
    options.cull = dice.one_in(4) ? Cull::back : Cull::none;
    options.layers.bits = dice.one_in(4) ? 1U : ~0U;
    if (dice.one_in(4))
        options.accept = [](const SceneHit& hit) {
            return hit.tag != 2 && !(hit.triangle && hit.triangle->face % 3 == 0);
        };
    return options;
}

Mesh square_at(double z) {
    return Mesh::from_polygons({{-1, -1, z}, {1, -1, z}, {1, 1, z}, {-1, 1, z}}, {0, 1, 2, 3}, {4});
}

} // namespace raypick::tools_test
