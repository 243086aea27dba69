// `contains` against the definition: the sum of every triangle's solid angle, in long double.
#include "mesh/orientation.hpp"
#include "pick_checks.hpp"

#include <numbers>

namespace raypick::tools_test {
namespace {

using LongVec = glm::vec<3, long double>;

long double solid_angle_of(const LongVec& a, const LongVec& b, const LongVec& c) {
    const auto inner = [](const LongVec& p, const LongVec& q) { return p.x * q.x + p.y * q.y + p.z * q.z; };
    const long double la = std::sqrt(inner(a, a));
    const long double lb = std::sqrt(inner(b, b));
    const long double lc = std::sqrt(inner(c, c));
    const LongVec across{b.y * c.z - b.z * c.y, b.z * c.x - b.x * c.z, b.x * c.y - b.y * c.x};
    return 2 * std::atan2(inner(a, across),
                          la * lb * lc + inner(a, b) * lc + inner(b, c) * la + inner(c, a) * lb);
}

/// An object's triangles in the world, each facing the way that its surface did before any mirroring.
std::vector<std::array<Vec3, 3>> oriented_triangles(const Object& object) {
    std::vector<std::array<Vec3, 3>> triangles;
    for (const Part& part : object.parts) {
        const Mesh& mesh = std::get<Mesh>(part.shape);
        const Mat4 matrix = (object.transform * part.transform).matrix;
        const bool is_mirrored = glm::dot(Vec3{matrix[0]}, glm::cross(Vec3{matrix[1]}, Vec3{matrix[2]})) < 0;
        const auto at = [&](std::uint32_t v) { return Vec3{matrix * Vec4{mesh.posed_position(v).vec(), 1}}; };
        const std::vector<bool> flipped = detail::flipped_triangles(mesh.detail_data());
        for (std::uint32_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
            const auto [a, b, c] = mesh.corners(triangle);
            const bool is_reversed = is_mirrored != flipped[triangle];
            triangles.push_back({at(a), at(is_reversed ? c : b), at(is_reversed ? b : c)});
        }
    }
    return triangles;
}

struct Verdicts {
    int inside = 0;
    int outside = 0;
};

/// Holds `contains` to the sum for a scene of one object, and adds points that lie ever closer to where the
/// sum passes one half, which no estimate can call.
class WindingCheck {
public:
    explicit WindingCheck(const Object& object)
        : triangles_{oriented_triangles(object)}, box_{tight_bounds(object).value()} {
        scene_.add(object);
    }

    [[nodiscard]] Vec3 random_point(Dice& dice) const {
        return box_.min + (box_.max - box_.min) * (dice.in_cube(0.5) + 0.5);
    }

    bool at(const Vec3& point, Verdicts& verdicts) const {
        long double sum = 0;
        for (const auto& [a, b, c] : triangles_)
            sum += solid_angle_of(LongVec{a} - LongVec{point}, LongVec{b} - LongVec{point},
                                  LongVec{c} - LongVec{point});
        const auto winding = static_cast<double>(std::abs(sum) / (4 * std::numbers::pi_v<long double>));
        const bool is_on_surface = nearest(scene_, point, 1e-9).has_value();
        const bool is_in_bounds = glm::clamp(point, box_.min, box_.max) == point;
        if (!is_on_surface && is_in_bounds && std::abs(winding - 0.5) > 1e-7) {
            EXPECT_EQ(contains(scene_, point), winding > 0.5)
                << "winding " << winding << " at " << point.x << ", " << point.y << ", " << point.z;
            ++(winding > 0.5 ? verdicts.inside : verdicts.outside);
        }
        return winding > 0.5;
    }

    void at_random(Dice& dice, Verdicts& verdicts) const {
        std::array<std::optional<Vec3>, 2> sides;
        for (int n = 0; n < 12; ++n) {
            const Vec3 point = random_point(dice);
            sides[at(point, verdicts) ? 1 : 0] = point;
        }
        for (int n = 0; n < 16 && sides[0] && sides[1]; ++n) {
            const Vec3 middle = (sides[0].value() + sides[1].value()) / 2.0;
            sides[at(middle, verdicts) ? 1 : 0] = middle;
        }
    }

private:
    Scene scene_;
    std::vector<std::array<Vec3, 3>> triangles_;
    Box box_;
};

/// A closed mesh's triangles, some lost or reversed, dealt out to up to three parts.
Object damaged_model(Dice& dice) {
    const Mesh whole = dice.one_in(2) ? make_sphere({12, 8}) : make_torus_knot({24, 4});
    const double lost = dice.one_of({0.0, 0.05, 0.4});
    const double cut = dice.one_of({-0.2, 0.3, 2.0});
    const double reversed = dice.one_of({0.0, 0.0, 0.2});
    std::vector<std::vector<std::uint32_t>> lists(1 + dice.below(3));
    for (std::uint32_t triangle = 0; triangle < whole.triangle_count(); ++triangle) {
        std::array<std::uint32_t, 3> corners = whole.corners(triangle);
        if (dice.between(0, 1) < lost || whole.positions()[corners[0]].z > cut)
            continue;
        if (dice.between(0, 1) < reversed)
            std::swap(corners[0], corners[1]);
        std::vector<std::uint32_t>& list = lists[dice.below(lists.size())];
        list.insert(list.end(), corners.begin(), corners.end());
    }
    const Mesh source = dice.one_in(3) ? randomly_posed(whole, dice) : whole;
    Object object{.transform = random_transform(dice)};
    for (const std::vector<std::uint32_t>& list : lists) {
        std::vector<Vec3> soup(list.size());
        std::ranges::transform(list, soup.begin(),
                               [&](std::uint32_t v) { return source.posed_position(v).vec(); });
        const BuildOptions options{dice.one_in(4) ? Tree::skip : Tree::build};
        object.parts.push_back({dice.one_in(3) ? Mesh{soup, options} : source.submesh(list, options)});
    }
    if (dice.one_in(3))
        object.parts.push_back({object.parts[0].shape, dice.transform(0.3)});
    return object;
}

TEST(ContainsProperties, MatchesTheSumOfSolidAnglesOnDamagedModels) {
    Verdicts verdicts;
    for (unsigned seed = 0; seed < 120; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice{seed};
        WindingCheck{damaged_model(dice)}.at_random(dice, verdicts);
    }
    EXPECT_GT(verdicts.inside, 400);
    EXPECT_GT(verdicts.outside, 400);
}

TEST(ContainsProperties, MatchesItOnALatticeWhereRaysMeetEdgesAndVertices) {
    Verdicts verdicts;
    for (unsigned seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice{seed};
        const auto node = [&](double step) { return glm::round(dice.in_cube(2.4) / step) * step; };
        std::vector<Vec3> soup(std::size_t{3} * (5 + dice.below(40)));
        std::ranges::generate(soup, [&] { return node(1); });
        const Transform transform = dice.one_in(2) ? Transform{} : dice.transform(1);
        const WindingCheck check{{{{Mesh{soup}}}, transform}};
        for (int n = 0; n < 60; ++n)
            check.at(Vec3{transform.matrix * Vec4{node(dice.one_of({1.0, 0.5})), 1}}, verdicts);
    }
    EXPECT_GT(verdicts.inside, 200);
    EXPECT_GT(verdicts.outside, 200);
}

TEST(ContainsProperties, HoldsThePointsThatOtherQueriesFindOnAMesh) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        Dice dice{seed};
        Scene scene;
        scene.add(damaged_model(dice));
        for (int n = 0; n < 20; ++n) {
            const Vec3 from = dice.in_cube(3);
            const Vec3 point = nearest(scene, from).value().point;
            EXPECT_TRUE(contains(scene, point)) << "seed " << seed;
            EXPECT_LE(signed_distance(scene, point), 0) << "seed " << seed;
        }
    }
}

} // namespace
} // namespace raypick::tools_test
