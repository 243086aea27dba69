#include "measures.hpp"

#include <raypick/camera/navigation.hpp>
#include <raypick/error.hpp>
#include <raypick/mesh/generators.hpp>
#include <raypick/picking/pick.hpp>

#include <random>

namespace raypick::bench {

double measure_move_and_pick() {
    constexpr int objects = 100'000;
    constexpr int moves = 2000;
    std::mt19937_64 random{3};
    std::uniform_real_distribution<double> coordinate{-200, 200};
    const auto anywhere = [&] { return Vec3{coordinate(random), coordinate(random), coordinate(random)}; };

    const Mesh ball = make_sphere({24, 12});
    Scene scene;
    for (int i = 0; i < objects; ++i)
        scene.add(ball, Transform::from_trs(anywhere()));
    const std::vector<ObjectId> ids = scene.ids();
    const View view{frame(orbit({}, {30, 20}), {}, *scene.bounds()), {}};

    std::vector<double> times(15);
    for (double& time : times)
        time = seconds_of([&] {
                   for (int i = 0; i < moves; ++i) {
                       const Vec3 place = anywhere();
                       scene.set_transform(ids[random() % ids.size()], Transform::from_trs(place));
                       if (!pick(scene, view, project(view, place).value()))
                           throw Error{"a moved object was not where it was put"};
                   }
                   return moves;
               }) /
               moves;
    return median_of(times);
}

} // namespace raypick::bench
