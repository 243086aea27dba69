#include "bvh/sah_split.hpp"
#include "mesh/mesh_data.hpp"
#include "support.hpp"

#include <hwy/targets.h>

#include <cstring>
#include <thread>

namespace raypick::testing {
namespace {

Mesh soup(std::size_t count, const std::function<Triangle(std::size_t)>& triangle) {
    std::vector<Vec3> positions;
    for (std::size_t i = 0; i < count; ++i) {
        const Triangle t = triangle(i);
        positions.insert(positions.end(), {t.a, t.b, t.c});
    }
    return Mesh{positions, {Tree::skip}};
}

/// None has a tree.
std::vector<Mesh> ugly_meshes() {
    Dice dice{10};
    const auto near_to = [&](const Vec3& at, double size) {
        const Vec3 b = at + dice.in_cube(size);
        return Triangle{at, b, at + dice.in_cube(size)};
    };
    const Triangle huge{{-1e6, 0, -1e6}, {0, 0, 1e6}, {1e6, 0, -1e6}};
    return {
        soup(300, [](std::size_t) { return Triangle{}; }),
        soup(3000, [&](std::size_t i) { return near_to(dice.in_cube(1), i % 2 == 0 ? 0.2 : 0); }),
        soup(3000, [&](std::size_t i) { return i == 1500 ? huge : near_to(dice.in_cube(1e-3), 1e-4); }),
        soup(3000,
             [&](std::size_t i) {
                 const double size = std::pow(1.03, static_cast<double>(i) - 1500);
                 return near_to({size, size, size}, size / 50);
             }),
        soup(1000,
             [&](std::size_t) {
                 const Vec3 a = dice.in_cube(1);
                 return Triangle{a, -a, -a + dice.in_cube(1e-4)};
             }),
        make_grid({40, 40}, {Tree::skip}),
        make_torus_knot({2200, 32}, {Tree::skip}), // more vertices than the scan has entries
    };
}

using Answer = std::vector<std::pair<std::uint32_t, double>>;

/// The nearest hit, then all of them.
Answer answer_of(const Ray& ray, const Mesh& mesh) {
    std::vector<Hit> hits = intersect_all(ray, mesh);
    if (const std::optional<Hit> nearest = intersect(ray, mesh))
        hits.insert(hits.begin(), *nearest);
    Answer answer;
    for (const Hit& hit : hits)
        answer.emplace_back(hit.triangle->index, hit.distance);
    return answer;
}

Ray ray_at(const Mesh& mesh, Dice& dice) {
    const Vec3 target = vertex_or_edge_point(mesh, dice);
    Vec3 along = dice.direction();
    if (dice.below(3) == 0)
        along[static_cast<int>(dice.below(3))] = 0;
    return {target - along * (2 * glm::length(target) + 1e-30), along};
}

TEST(Kernel, GivesTheSameAnswersOnEveryInstructionSetWithAndWithoutATree) {
    Dice dice{11};
    std::vector<Mesh> meshes = ugly_meshes();
    // The soups are of doubles, and are tried as floats too.
    for (std::size_t i = 0; i < 5; ++i)
        meshes.push_back(meshes[i].with_positions(meshes[i].positions()));
    for (const Mesh& plain : meshes) {
        const Mesh with_tree = plain.with_tree();
        std::vector<Ray> rays;
        std::vector<Answer> expected;
        for (int i = 0; i < 40; ++i) {
            rays.push_back(ray_at(plain, dice));
            expected.push_back(answer_of(rays.back(), with_tree));
        }
        EXPECT_GT(std::ranges::count_if(expected, [](const Answer& a) { return !a.empty(); }), 10);
        // Each set bit is one instruction set; one that was not compiled falls back to the plainest.
        for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
            const std::int64_t target = left & -left;
            hwy::SetSupportedTargetsForTest(target);
            for (std::size_t i = 0; i < rays.size(); ++i) {
                EXPECT_EQ(answer_of(rays[i], with_tree), expected[i]) << hwy::TargetName(target);
                if (i < 10 || plain.triangle_count() < 10'000) {
                    EXPECT_EQ(answer_of(rays[i], plain), expected[i]) << hwy::TargetName(target);
                }
            }
            EXPECT_TRUE(is_near(Mesh(plain.positions(), plain.indices(), {Tree::skip}).bounds()->max,
                                Vec3f{plain.bounds()->max}, 0));
        }
        hwy::SetSupportedTargetsForTest(0);
    }
}

unsigned depth_below(const detail::WideBvh& tree, detail::Child child) {
    unsigned depth = 0;
    if (!child.is_leaf())
        for (unsigned slot = 0; slot < tree.nodes[child.number()].child_count(); ++slot)
            depth = std::max(depth, 1 + depth_below(tree, tree.nodes[child.number()].children[slot]));
    return depth;
}

TEST(Tree, HoldsEachTriangleOnceAndStaysShallowOnUglyInput) {
    for (const Mesh& plain : ugly_meshes()) {
        const Mesh mesh = plain.with_tree();
        const detail::WideBvh& tree = mesh.detail_data().tree;
        const auto under_root = tree.primitives_under(detail::Child::node(0));
        std::vector<std::uint32_t> held{under_root.begin(), under_root.end()};
        std::ranges::sort(held);
        EXPECT_EQ(held.size(), mesh.triangle_count());
        EXPECT_EQ(held.back(), held.size() - 1);
        EXPECT_EQ(std::ranges::adjacent_find(held), held.end());
        // A balanced tree over the largest of these has four levels. Only the triangles that grow through 38
        // powers of ten are best served by a chain.
        const bool is_chain = mesh.bounds()->max.x > 1e18;
        EXPECT_LE(depth_below(tree, detail::Child::node(0)), is_chain ? 32U : 8U);
    }
}

/// How many more levels the binary tree has below a node at `depth`.
unsigned levels_below(std::span<detail::PackedAabb> boxes, unsigned depth) {
    if (boxes.size() <= detail::leaf_capacity)
        return 0;
    const std::size_t left = detail::split(boxes, depth).first_side;
    return 1 +
           std::max(levels_below(boxes.first(left), depth + 1), levels_below(boxes.subspan(left), depth + 1));
}

TEST(Tree, SplitsEvenlyWhereTheLargestMeshCouldOtherwiseOverflowTheStack) {
    // Each box is a tenth smaller than the last, so the SAH peels off only a few at each level.
    std::vector<detail::PackedAabb> boxes;
    for (float size = 1; boxes.size() < 256; size *= 0.9F) {
        boxes.push_back(detail::PackedAabb::around({0, 0, 0}));
        boxes.back().include(detail::PackedAabb::around(Vec3f{size}));
    }
    const auto even_levels = [](std::size_t count) {
        return static_cast<unsigned>(std::bit_width((count - 1) / detail::leaf_capacity));
    };
    EXPECT_GT(levels_below(boxes, 0), 2 * even_levels(boxes.size()));
    const unsigned last_chance = detail::max_tree_depth - even_levels(detail::max_primitives);
    EXPECT_EQ(levels_below(boxes, last_chance), even_levels(boxes.size()));
}

TEST(Tree, RefittedAnswersAsAScanDoesAndLeavesTheOriginalAlone) {
    const Mesh sphere = make_sphere({40, 20});
    std::vector<Vec3f> twisted;
    for (const Vec3f& p : sphere.positions())
        twisted.emplace_back(p.x + 2 * p.y * p.y, p.y, 3 * p.z);
    const Mesh refitted = sphere.with_positions(twisted);
    const Mesh scanned = sphere.with_positions(twisted, Tree::skip);
    ASSERT_TRUE(refitted.has_tree() && !scanned.has_tree());
    Dice dice{12};
    for (int i = 0; i < 300; ++i) {
        const Ray ray = ray_at(scanned, dice);
        ASSERT_FALSE(answer_of(ray, refitted).empty());
        ASSERT_EQ(answer_of(ray, refitted), answer_of(ray, scanned));
    }
    EXPECT_EQ(sphere.bounds()->max.z, 1);
}

TEST(TreeThreads, BuildTheSameTreeAsOneDoes) {
    const Mesh plain = make_torus_knot({600, 40}, {Tree::skip});
    const Mesh alone = plain.with_tree();
    const detail::WideBvh& expected = alone.detail_data().tree;
    for (const unsigned threads : {2U, 7U}) {
        const Mesh mesh = plain.with_tree({.threads = threads});
        const detail::WideBvh& tree = mesh.detail_data().tree;
        ASSERT_EQ(tree.nodes.size(), expected.nodes.size());
        EXPECT_EQ(std::memcmp(tree.nodes.data(), expected.nodes.data(), tree.nodes.bytes()), 0);
        EXPECT_EQ(std::memcmp(tree.order.data(), expected.order.data(), tree.order.bytes()), 0);
    }
}

TEST(TreeThreads, ACancelledBuildLeavesAMeshThatScans) {
    const std::atomic<bool> cancel{true};
    const Mesh mesh = make_sphere({200, 100}, {.threads = 2, .cancel = &cancel});
    EXPECT_FALSE(mesh.has_tree());
    EXPECT_NEAR(intersect(Ray{{0, 0, 3}, {0, 0, -1}}, mesh).value().distance, 2, 1e-6);
}

TEST(TreeThreads, AMeshIsPickedFromManyWhileItsTreeBuilds) {
    const Mesh plain = make_sphere({100, 50}, {Tree::skip});
    Scene scene;
    scene.add(plain);
    scene.add(make_box(), Transform::from_trs({0, 0, -5}));
    std::atomic<std::size_t> crossings{0};
    std::vector<std::thread> pickers;
    pickers.reserve(3);
    for (int i = 0; i < 3; ++i)
        pickers.emplace_back([&] {
            for (int n = 0; n < 20; ++n)
                crossings += cast_all(scene, {{0.1, 0.2, 3}, {0, 0, -1}}).size();
        });
    EXPECT_TRUE(plain.with_tree({.threads = 2}).has_tree());
    for (std::thread& picker : pickers)
        picker.join();
    EXPECT_EQ(crossings, 3U * 20 * 4);
}

} // namespace
} // namespace raypick::testing
