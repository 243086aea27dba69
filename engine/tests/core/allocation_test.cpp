#include "support.hpp"

#include <cstdlib>
#include <new>

namespace {
thread_local std::size_t allocations = 0;
}

// The sanitizers bring allocators of their own, and check that new and delete match.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    if (void* memory = std::malloc(size))
        return memory;
    throw std::bad_alloc{};
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}

namespace raypick::testing {

TEST(Allocation, NoneInANearestHitQuery) {
    Scene scene;
    scene.add(Plane{{0, 0, -9}, {0, 0, 1}});
    scene.add(Sphere{{0, 0, -3}, 1});
    scene.add(make_torus_knot());
    scene.add(make_sphere({}, {Tree::skip}));
    const std::size_t before = allocations;
    const View view{LookAt{}, {}};
    int hits = 0;
    for (int x = 500; x < 780; x += 10)
        hits += pick(scene, view, {x, 350}) ? 1 : 0;
    EXPECT_EQ(allocations, before);
    EXPECT_EQ(hits, 28);
    EXPECT_FALSE(pick_all(scene, view, {640, 360}).empty());
    EXPECT_GT(allocations, before);
}

TEST(Allocation, NoneInANearestPointOrInARepeatedInsideTest) {
    Scene scene;
    scene.add(make_torus_knot());
    scene.add(make_sphere({}, {Tree::skip}));
    scene.add(make_grid());
    const Vec3 point{0.1, 0.05, 0.2};
    const double first = signed_distance(scene, point);
    const std::size_t before = allocations;
    EXPECT_EQ(signed_distance(scene, point), first);
    EXPECT_EQ(allocations, before);
    EXPECT_LT(first, 0);
}

} // namespace raypick::testing

#endif
