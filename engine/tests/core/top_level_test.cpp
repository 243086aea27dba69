#include "bvh/dynamic_bvh.hpp"
#include "support.hpp"

#include <hwy/targets.h>

#include <functional>
#include <map>

namespace raypick::testing {
namespace {

using detail::Child;
using detail::DynamicBvh;

/// Calls `visit(child, box, depth)` for every slot of a tree.
void for_each_slot(const DynamicBvh& tree, const std::function<void(Child, const Box&, unsigned)>& visit,
                   Child node = DynamicBvh::root(), unsigned depth = 1) {
    for (unsigned slot = 0; slot < tree.node(node).child_count(); ++slot) {
        const Child child = tree.node(node).children[slot];
        visit(child, tree.box(node, slot), depth);
        if (!child.is_leaf())
            for_each_slot(tree, visit, child, depth + 1);
    }
}

Box cube_at(const Vec3& center, double half) {
    return {center - half, center + half};
}

/// How some objects lie: `spread` about each of a few centres that are `apart`.
struct Layout {
    double size;
    double spread;
    double apart;

    [[nodiscard]] Vec3 place(Dice& dice) const {
        const Vec3 center = apart * Vec3{0.3, 1, -0.7} * static_cast<double>(dice.below(3));
        return center + dice.in_cube(spread);
    }
};

constexpr std::array<Layout, 7> scene_layouts{{{1, 12, 0},
                                               {1, 0, 0},
                                               {1, 8, 1e6},
                                               {1, 8, 1e10},
                                               {1e-42, 1e-41, 0},
                                               {1e26, 1e27, 2e28},
                                               {1e60, 1e61, 1e62}}};

void expect_tree_holds(const DynamicBvh& tree, const std::map<DynamicBvh::Id, Box>& boxes) {
    std::vector<Box> path;
    std::map<DynamicBvh::Id, int> found;
    for_each_slot(tree, [&](Child child, const Box& box, unsigned depth) {
        path.resize(depth);
        path.back() = box;
        if (!child.is_leaf())
            return;
        const DynamicBvh::Id id{child.first()};
        ASSERT_EQ(++found[id], 1);
        for (const Box& above : path)
            ASSERT_TRUE(detail::encloses(above, boxes.at(id)));
    });
    EXPECT_EQ(found.size(), boxes.size());
    EXPECT_EQ(tree.size(), boxes.size());
}

TEST(DynamicBvh, HoldsEachLeafOnceInsideAllItsAncestorsThroughAnyEdits) {
    Dice dice{41};
    for (const Layout& layout : scene_layouts) {
        DynamicBvh tree;
        std::map<DynamicBvh::Id, Box> boxes;
        std::vector<DynamicBvh::Id> ids;
        // One layout has more leaves than a rebuild takes apart.
        for (const std::size_t wanted : {layout.apart == 1e6 ? 7000U : 600U, 0U, 40U, 1U, 300U}) {
            while (ids.size() != wanted) {
                const Box box = cube_at(layout.place(dice), layout.size * dice.between(0, 1));
                if (ids.empty() || dice.one_in(5) != (ids.size() < wanted)) {
                    boxes[ids.emplace_back(tree.insert(box))] = box;
                    continue;
                }
                std::swap(ids[dice.below(ids.size())], ids.back());
                Box& moved = boxes[ids.back()];
                moved = dice.one_in(2) ? box : detail::grown(moved, layout.size / 8);
                tree.move(ids.back(), moved);
                std::swap(ids[dice.below(ids.size())], ids.back());
                tree.remove(ids.back());
                boxes.erase(ids.back());
                ids.pop_back();
            }
            expect_tree_holds(tree, boxes);
        }
    }
}

TEST(DynamicBvh, StaysShallowWhateverTheOrderOfInsertion) {
    const std::array<std::function<Box(double)>, 4> orders{
        [](double) { return Box{}; }, [](double i) { return Box{{i, 0, 0}, {i + 1, 1, 1}}; },
        [](double i) { return Box{{-i, -i, -i}, {i, i, i}}; },
        [](double i) { return cube_at({i, 0, 0}, 0); }};
    for (const auto& box_at : orders) {
        DynamicBvh tree;
        for (int i = 0; i < 3000; ++i)
            tree.insert(box_at(i));
        unsigned deepest = 0;
        for_each_slot(tree, [&](Child, const Box&, unsigned depth) { deepest = std::max(deepest, depth); });
        EXPECT_LE(deepest, 12U);
    }
}

TEST(DynamicBvh, StaysAsTightWhenSortedMuchEditedOrFarFromOtherClusters) {
    constexpr double spread = 40;
    // The area of the boxes within one cluster, to which the work of a ray through it is proportional.
    const auto area_about = [](const DynamicBvh& tree, const Vec3& center) {
        const Box cluster = cube_at(center, spread + 1);
        double area = 0;
        for_each_slot(tree, [&](Child, const Box& box, unsigned) {
            const Vec3 size = detail::lower(box.max, cluster.max) - detail::upper(box.min, cluster.min);
            if (detail::smallest(size) > 0)
                area += size.x * size.y + size.y * size.z + size.z * size.x;
        });
        return area;
    };
    Dice dice{42};
    std::vector<Vec3> places(3000);
    std::ranges::generate(places, [&] { return dice.in_cube(spread); });
    DynamicBvh shuffled;
    DynamicBvh clusters;
    const Vec3 remote{1e10, -3e9, 0};
    for (const Vec3& place : places) {
        shuffled.insert(cube_at(place, 1));
        clusters.insert(cube_at(place, 1));
        clusters.insert(cube_at(place + remote, 1));
    }
    DynamicBvh edited = shuffled;
    for (int edit = 0; edit < 40'000; ++edit)
        edited.move(DynamicBvh::Id{dice.below(places.size())}, cube_at(dice.in_cube(spread), 1));
    std::ranges::sort(places, {}, &Vec3::x);
    DynamicBvh sorted;
    for (const Vec3& place : places)
        sorted.insert(cube_at(place, 1));

    const double allowed = 1.25 * area_about(shuffled, Vec3{0});
    EXPECT_LT(area_about(edited, Vec3{0}), allowed);
    EXPECT_LT(area_about(sorted, Vec3{0}), allowed);
    EXPECT_LT(area_about(clusters, Vec3{0}), allowed);
    EXPECT_LT(area_about(clusters, remote), allowed);
}

/// Rays that just touch a mesh are the ones that a box which is too tight would lose.
void expect_casts_to_match_a_loop(const Layout& layout, Dice& dice) {
    const std::array<Mesh, 2> meshes{make_sphere({12, 6}), square_at(0.5)};
    Scene scene;
    for (int i = 0; i < 60; ++i) {
        const Transform turned = dice.one_in(4) ? Transform{} : dice.transform(0);
        scene.add(meshes[i % 2], Transform::from_trs(layout.place(dice), {}, Vec3{layout.size}) * turned);
    }
    const std::vector<ObjectId> ids = scene.ids();
    std::size_t crossings = 0;
    for (int i = 0; i < 60; ++i) {
        const std::uint32_t aimed_at = dice.below(ids.size());
        const Transform& transform = scene.object(ids[aimed_at]).transform;
        const Mesh& mesh = meshes[aimed_at % 2];
        // The outermost vertex along an axis, met along another, lies on a side of the world box.
        const int axis = static_cast<int>(dice.below(3));
        Vec3 target = moved_by(transform, mesh.positions()[0]);
        for (const Vec3f& position : mesh.positions())
            if (const Vec3 vertex = moved_by(transform, position); vertex[axis] > target[axis])
                target = vertex;
        Vec3 along = dice.direction();
        along[axis] *= dice.one_of({0.0, 1e-9, 1.0});
        const double distance = layout.size * dice.one_of({3.0, 1e3, 1e8});
        const Ray ray{target - distance * along, along};

        std::size_t expected = 0;
        double nearest = Ray::endless;
        for (const ObjectId id : ids)
            for (const Hit& hit :
                 intersect_all(ray, scene.object(id).parts[0].shape, scene.object(id).transform)) {
                ++expected;
                nearest = std::min(nearest, hit.distance);
            }
        ASSERT_EQ(cast_all(scene, ray).size(), expected);
        ASSERT_EQ(cast_any(scene, ray).has_value(), expected > 0);
        if (expected > 0) {
            ASSERT_NEAR(cast(scene, ray).value().distance, nearest, 1e-3 * layout.size);
        }
        crossings += expected;
    }
    EXPECT_GT(crossings, 40U);
}

TEST(TopLevel, LosesNoHitAtAnyScaleOrDistanceOnAnyInstructionSet) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        Dice dice{43};
        for (const Layout& layout : scene_layouts) {
            SCOPED_TRACE(::testing::Message()
                         << hwy::TargetName(target) << " " << layout.size << " " << layout.apart);
            expect_casts_to_match_a_loop(layout, dice);
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

} // namespace
} // namespace raypick::testing
