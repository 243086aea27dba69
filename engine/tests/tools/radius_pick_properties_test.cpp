#include "brute_force.hpp"
#include "random_scenes.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace raypick::tools_test {
namespace {

const Viewport wide_viewport{.size = {640, 480}, .offset = {30, 20}, .scale = 2};
/// Picks compare gaps in steps of this many window units.
constexpr double gap_resolution = 1.0 / 256;

struct Candidate {
    Element element = Element::face;
    Vec3 point{0, 0, 0};
    double gap = 0;
};

double height_over(const Plane& plane, const Vec3& point) {
    return glm::dot(plane.normal, point - plane.point);
}

std::optional<Vec3> crossing_of(const Plane& plane, const Vec3& from, const Vec3& to) {
    const double start = height_over(plane, from);
    const double end = height_over(plane, to);
    return start * end < 0 ? std::optional{glm::mix(from, to, start / (start - end))} : std::nullopt;
}

struct FacetCuts {
    std::vector<Vec3> corners;
    std::vector<std::vector<Vec3>> edges;
};

/// Each section is crossed with the whole facet, and the others then trim the result.
FacetCuts cuts_of(const Facet& facet, std::span<const Plane> sections) {
    FacetCuts cuts;
    for (std::size_t i = 0; i < sections.size(); ++i) {
        std::vector<Plane> others{sections.begin(), sections.end()};
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
        std::vector<Vec3> ends;
        for (std::size_t side = 0; side < facet.corners.size(); ++side) {
            const auto end = crossing_of(sections[i], facet.corners[side],
                                         facet.corners[(side + 1) % facet.corners.size()]);
            if (end)
                ends.push_back(*end);
            if (end && std::ranges::count(facet.edges, side) > 0 && !cut_by({*end}, others).empty())
                cuts.corners.push_back(*end);
        }
        const std::vector<Vec3> left = cut_by(ends, others);
        if (facet.corners.size() < 3 || left.empty())
            continue;
        cuts.edges.push_back(left);
        for (const Vec3& end : left)
            if (std::ranges::count(ends, end) == 0)
                cuts.corners.push_back(end);
    }
    return cuts;
}

/// Answers one pick by trying every facet.
class BruteForcePick {
public:
    BruteForcePick(const Scene& scene, const View& view, WindowPoint cursor, const QueryOptions& options)
        : scene_{scene}, view_{view}, cursor_{cursor.x, cursor.y}, options_{options},
          facets_{facets_of(scene, view, options)}, planes_{depth_planes(view)} {}

    /// All that tie for the best.
    std::vector<Candidate> answers() {
        const Ray ray = ray_through(view_, cursor_);
        const auto under = cast(scene_, ray, options_);
        if (options_.snap == Snap::on) {
            try_snapping();
        } else {
            try_wires(ray, under);
        }
        if (found_.empty() && under)
            return {{Element::face, under->point, 0}};
        for (std::size_t i = 0, count = found_.empty() ? facets_.size() : 0; i < count; ++i)
            try_rim(facets_[i]);

        std::sort(found_.begin(), found_.end(), [](const auto& a, const auto& b) { return a.gap < b.gap; });
        const double least = found_.empty() ? 0 : found_.front().gap;
        std::erase_if(found_, [&](const Candidate& other) { return other.gap > least + gap_resolution; });
        return found_;
    }

private:
    [[nodiscard]] std::vector<Vec3> left_of(const Facet& facet, std::vector<Vec3> corners) const {
        return cut_by(cut_by(std::move(corners), facet.sections), planes_);
    }

    void try_point(Element element, const Vec3& point) {
        const double gap = glm::distance(drawn(view_, {point})[0], cursor_);
        if (gap <= options_.radius &&
            (element == Element::face || !is_covered(scene_, view_, point, options_)))
            found_.push_back({element, point, gap});
    }

    void try_segment(Element element, const Vec3& from, const Vec3& to) {
        const Outline ends = drawn(view_, {from, to});
        const double share = nearest_share(cursor_, ends[0], ends[1]);
        const double from_depth = world_per_window_unit(view_, from);
        const double to_depth = world_per_window_unit(view_, to);
        try_point(element,
                  glm::mix(from, to, share * from_depth / (share * from_depth + (1 - share) * to_depth)));
    }

    void try_vertices(const Facet& facet) {
        for (const Vec3& corner : facet.corners)
            if (!left_of(facet, {corner}).empty())
                try_point(Element::vertex, corner);
    }

    /// The points are in one line.
    void try_span(const std::vector<Vec3>& points) {
        if (points.empty())
            return;
        const auto furthest_from = [&](const Vec3& start) {
            return *std::ranges::max_element(points, {},
                                             [&](const Vec3& point) { return glm::distance(point, start); });
        };
        const Vec3 end = furthest_from(points[0]);
        try_segment(Element::edge, end, furthest_from(end));
    }

    void try_edges(const Facet& facet) {
        for (const std::size_t first : facet.edges)
            try_span(
                left_of(facet, {facet.corners[first], facet.corners[(first + 1) % facet.corners.size()]}));
    }

    void try_snapping() {
        for (const Facet& facet : facets_) {
            try_vertices(facet);
            for (const Vec3& corner : cuts_of(facet, scene_.sections()).corners)
                if (!cut_by({corner}, planes_).empty())
                    try_point(Element::vertex, corner);
        }
        if (!found_.empty())
            return;
        for (const Facet& facet : facets_) {
            try_edges(facet);
            for (const std::vector<Vec3>& edge : cuts_of(facet, scene_.sections()).edges)
                try_span(cut_by(edge, planes_));
        }
    }

    void try_wires(const Ray& ray, const std::optional<SceneHit>& under) {
        if (under) {
            const Vec3 away = glm::dot(under->normal, ray.direction) > 0 ? under->normal : -under->normal;
            planes_.emplace_back(
                under->point + away * options_.radius * world_per_window_unit(view_, under->point), away);
        }
        for (const Facet& facet : facets_)
            if (facet.corners.size() == 1)
                try_vertices(facet);
            else if (facet.corners.size() == 2)
                try_edges(facet);
    }

    void try_rim(const Facet& facet) {
        const std::vector<Vec3> rim = left_of(facet, facet.corners);
        for (std::size_t i = 0; facet.corners.size() > 2 && i < rim.size(); ++i)
            try_segment(Element::face, rim[i], rim[(i + 1) % rim.size()]);
    }

    const Scene& scene_;
    const View& view_;
    glm::dvec2 cursor_;
    const QueryOptions& options_;
    std::vector<Facet> facets_;
    std::vector<Plane> planes_;
    std::vector<Candidate> found_;
};

bool is_on_a_section(const Scene& scene, const Vec3& point) {
    return std::ranges::any_of(scene.sections(), [&](const Plane& section) {
        return std::abs(height_over(section, point)) < 1e-11;
    });
}

testing::AssertionResult is_among(const std::vector<Candidate>& answers, const SceneHit& hit) {
    for (const Candidate& answer : answers)
        if (answer.element == hit.element && glm::distance(answer.point, hit.point) < 1e-7)
            return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the best is " << answers[0].gap << " away";
}

/// The hit's numbers must lead back to its point.
void check_numbering(const Scene& scene, const SceneHit& hit) {
    const Object& object = scene.object(hit.object);
    const Part& part = object.parts[hit.part];
    const auto* mesh = std::get_if<Mesh>(&part.shape);
    ASSERT_EQ(hit.triangle.has_value(), mesh != nullptr);
    EXPECT_EQ(hit.edge.has_value(), hit.element == Element::edge);
    if (mesh == nullptr)
        return;
    Vec4 mixed{0, 0, 0, 0};
    for (std::size_t i = 0; i < 3; ++i)
        mixed += hit.triangle->barycentric[i] * Vec4{mesh->posed_position(hit.triangle->corners[i]).vec(), 1};
    EXPECT_LT(glm::distance(Vec3{(object.transform * part.transform).matrix * mixed}, hit.point), 1e-5);
    if (hit.element == Element::vertex && !is_on_a_section(scene, hit.point)) {
        EXPECT_LT(glm::distance(Vec3{mixed}, mesh->posed_position(hit.vertex.value()).vec()), 1e-9);
    }
}

void check_picks(Snap snap) {
    std::map<std::optional<Element>, int> outcomes;
    for (unsigned seed = 0; seed < 80; ++seed) {
        Dice dice{seed};
        const Scene scene = random_scene(dice);
        const View view = random_view(dice, wide_viewport);
        for (int trial = 0; trial < 8; ++trial) {
            QueryOptions options = random_filters(dice);
            options.snap = snap;
            options.radius = dice.between(3, 25);
            const WindowPoint cursor = around(dice, {350, 260}, 130);
            SCOPED_TRACE(testing::Message{} << "seed " << seed << ", trial " << trial);

            const std::vector<Candidate> answers = BruteForcePick{scene, view, cursor, options}.answers();
            const auto hit = pick(scene, view, cursor, options);
            ASSERT_EQ(hit.has_value(), !answers.empty());
            ++outcomes[hit ? std::optional{hit->element} : std::nullopt];
            if (!hit)
                continue;
            ASSERT_TRUE(is_among(answers, *hit));
            check_numbering(scene, *hit);
        }
    }
    ASSERT_EQ(outcomes.size(), 4U);
    for (const auto& [element, count] : outcomes)
        EXPECT_GT(count, 15);
}

TEST(RadiusProperty, SnappingEqualsBruteForce) {
    check_picks(Snap::on);
}

/// A point of a cut edge that is in view, or one of its ends.
std::optional<WindowPoint> somewhere_on_a_cut(Dice& dice, const Scene& scene, const View& view) {
    std::vector<WindowPoint> spots;
    for (const Facet& facet : facets_of(scene, view, {}))
        for (const std::vector<Vec3>& edge : cuts_of(facet, scene.sections()).edges)
            if (const auto at = project(view, glm::mix(edge[0], edge[1], dice.one_in(3) ? 0 : 0.5));
                at && contains(Viewport{{580, 420}, {60, 50}}, *at))
                spots.push_back(*at);
    if (spots.empty())
        return std::nullopt;
    return spots[static_cast<std::size_t>(dice.between(0, static_cast<double>(spots.size())))];
}

TEST(RadiusProperty, SnappingToCutsEqualsBruteForce) {
    std::map<Element, int> on_cuts;
    for (unsigned seed = 0; seed < 90; ++seed) {
        Dice dice{seed};
        Scene scene = random_scene(dice);
        std::vector<Plane> sections;
        while (sections.size() <= seed % 3)
            sections.push_back({dice.in_cube(1), dice.in_cube(1)});
        scene.set_sections(sections);
        const View view = random_view(dice, wide_viewport);
        for (int trial = 0; trial < 5; ++trial) {
            const auto spot = somewhere_on_a_cut(dice, scene, view);
            if (!spot)
                break;
            SCOPED_TRACE(testing::Message{} << "seed " << seed << ", trial " << trial);
            QueryOptions options = random_filters(dice);
            options.snap = Snap::on;
            options.radius = dice.between(1, 6);
            const WindowPoint cursor = around(dice, *spot, 1);
            const std::vector<Candidate> answers = BruteForcePick{scene, view, cursor, options}.answers();
            const auto hit = pick(scene, view, cursor, options);
            ASSERT_EQ(hit.has_value(), !answers.empty());
            if (!hit)
                continue;
            ASSERT_TRUE(is_among(answers, *hit));
            check_numbering(scene, *hit);
            on_cuts[hit->element] += is_on_a_section(scene, hit->point) ? 1 : 0;
        }
    }
    EXPECT_GT(on_cuts[Element::vertex], 40);
    EXPECT_GT(on_cuts[Element::edge], 20);
}

TEST(RadiusProperty, RadiusEqualsBruteForce) {
    check_picks(Snap::off);
}

bool is_shown_point_of_shape(const Scene& scene, const View& view, const SceneHit& hit, Cull cull) {
    constexpr double slack = 1e-9;
    std::vector<Plane> planes = depth_planes(view);
    planes.insert(planes.end(), scene.sections().begin(), scene.sections().end());
    const auto cuts_it = [&](const Plane& plane) {
        return glm::dot(plane.normal, hit.point - plane.point) > slack;
    };
    const Object& object = scene.object(hit.object);
    const Vec3 local{glm::inverse(object.transform.matrix) * Vec4{hit.point, 1}};
    const auto* sphere = std::get_if<Sphere>(&object.parts[0].shape);
    const double height = sphere != nullptr ? glm::distance(local, sphere->center) - sphere->radius : local.y;
    const double lean = glm::dot(hit.normal, ray_through(view, *project(view, hit.point)).direction);
    return std::abs(height) < slack && std::none_of(planes.begin(), planes.end(), cuts_it) &&
           (cull == Cull::none || lean < slack);
}

TEST(RadiusProperty, NoRayWithinTheGapMeetsASphereOrPlane) {
    int near_misses = 0;
    for (unsigned seed = 0; seed < 200; ++seed) {
        Dice dice{seed};
        Scene scene;
        const Shape shape = seed % 5 == 0 ? Shape{Plane{}} : Sphere{dice.in_cube(0.5), 1};
        scene.add(shape, random_transform(dice));
        if (dice.one_in(2))
            scene.set_sections({Plane{dice.in_cube(1), dice.in_cube(1)}});
        const View view = random_view(dice, wide_viewport);
        const WindowPoint cursor = around(dice, {350, 260}, 80);
        const QueryOptions filters{.cull = dice.one_in(3) ? Cull::back : Cull::none};
        const auto hit = pick(scene, view, cursor, {.cull = filters.cull, .radius = 150});
        const double gap =
            hit ? glm::distance(drawn(view, {hit->point})[0], glm::dvec2{cursor.x, cursor.y}) : 150;
        if (gap < 1)
            continue;

        const auto is_hit_at = [&](WindowPoint center, double radius) {
            for (int step = 0; step < 360; ++step) {
                const double angle = step * std::numbers::pi / 180;
                if (pick(scene, view,
                         {center.x + radius * std::cos(angle), center.y + radius * std::sin(angle)}, filters))
                    return true;
            }
            return false;
        };
        EXPECT_FALSE(is_hit_at(cursor, gap - 0.01) || is_hit_at(cursor, gap / 2)) << "seed " << seed;
        EXPECT_TRUE(!hit || is_shown_point_of_shape(scene, view, *hit, filters.cull)) << "seed " << seed;
        near_misses += hit ? 1 : 0;
    }
    EXPECT_GT(near_misses, 50);
}

} // namespace
} // namespace raypick::tools_test
