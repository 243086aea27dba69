// Billboards against brute force in window coordinates, which shares nothing with the engine's rectangles in
// the world.
#include "pick_checks.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

namespace raypick::tools_test {
namespace {

/// Object, part and billboard.
using BillboardName = std::tuple<ObjectId, std::uint32_t, std::uint32_t>;

/// One billboard as a renderer would draw it.
struct Sprite {
    BillboardName name;
    WindowPoint center;
    WindowPoint from;
    WindowPoint to;
    double depth;
    const Billboards* owner;

    [[nodiscard]] Uv uv_at(WindowPoint at) const {
        return {(at.x - from.x) / (to.x - from.x), (at.y - from.y) / (to.y - from.y)};
    }
    [[nodiscard]] double gap_to(WindowPoint at) const {
        return std::hypot(std::max({from.x - at.x, at.x - to.x, 0.0}),
                          std::max({from.y - at.y, at.y - to.y, 0.0}));
    }
    [[nodiscard]] bool covers(WindowPoint at) const {
        const AlphaMask* mask = owner->alpha_mask();
        if (gap_to(at) > 0 || mask == nullptr)
            return gap_to(at) == 0;
        const auto [first, last] = owner->uv_rectangle(std::get<2>(name));
        const Uv uv = uv_at(at);
        const auto column = static_cast<std::size_t>(std::lerp(first.u, last.u, uv.u) * mask->texture->width);
        const auto row = static_cast<std::size_t>(std::lerp(first.v, last.v, uv.v) * mask->texture->height);
        return mask->texture->alpha.at(row * mask->texture->width + column) > 0;
    }
};

double depth_in(const View& view, const Vec3& point) {
    return -(matrices(view).view.matrix * Vec4{point, 1}).z;
}

/// Those between the near and far planes, nearest first.
std::vector<Sprite> sprites_of(const Scene& scene, const View& view) {
    const CameraMatrices camera = matrices(view, Convention{});
    const Mat4& projection = camera.projection.matrix;
    const auto& [size, offset, scale] = view.viewport();
    std::vector<Sprite> sprites;
    for (const ObjectId id : scene.ids()) {
        const Object& object = scene.object(id);
        for (std::uint32_t part = 0; part < object.parts.size(); ++part) {
            const auto* owner = std::get_if<Billboards>(&object.parts[part].shape);
            for (std::uint32_t n = 0; owner != nullptr && n < owner->size(); ++n) {
                const Billboard& one = owner->all()[n];
                const Vec4 in_view =
                    camera.view.matrix *
                    (object.transform.matrix * (object.parts[part].transform.matrix * Vec4{one.center, 1}));
                const Vec4 clip = projection * in_view;
                if (!(std::abs(clip.z) <= clip.w) || !object.visibility.visible)
                    continue;
                const WindowPoint at{offset.x + (1 + clip.x / clip.w) * size.width / 2,
                                     offset.y + (1 - clip.y / clip.w) * size.height / 2};
                const bool in_world = one.units == BillboardUnits::world;
                const double width =
                    one.size.width * (in_world ? projection[0][0] * size.width / 2 / clip.w : 1);
                const double height =
                    one.size.height * (in_world ? projection[1][1] * size.height / 2 / clip.w : 1);
                const WindowPoint from{at.x - one.anchor.u * width, at.y - one.anchor.v * height};
                sprites.push_back(
                    {{id, part, n}, at, from, {from.x + width, from.y + height}, -in_view.z, owner});
            }
        }
    }
    std::ranges::sort(sprites, {}, &Sprite::depth);
    return sprites;
}

enum class Masks { none, some };

Billboards random_billboards(Dice& dice, double window_size, Masks masks) {
    std::vector<Billboard> all(dice.one_of<std::size_t>({1, 1, 1, 3, 60}));
    for (Billboard& one : all) {
        one.center = dice.in_cube(2.5);
        one.units = dice.one_in(3) ? BillboardUnits::world : BillboardUnits::window;
        const double most =
            (one.units == BillboardUnits::world ? 0.6 : window_size) * (dice.one_in(40) ? 8 : 1);
        one.size = {dice.between(0.1, 1) * most, dice.between(0.1, 1) * most};
        one.anchor = {dice.between(-1, 2), dice.between(-1, 2)};
    }
    Billboards plain{all, {.tree = dice.one_in(5) ? Tree::skip : Tree::build}};
    if (masks == Masks::none || dice.one_in(2))
        return plain;
    AlphaTexture texture{5, 4, std::vector<std::uint8_t>(20)};
    std::ranges::generate(texture.alpha, [&] { return dice.one_of<std::uint8_t>({0, 255}); });
    std::vector<UvRectangle> atlas(dice.one_in(3) ? 0 : all.size());
    for (UvRectangle& cell : atlas)
        cell = {{dice.between(0, 1), dice.between(0, 1)}, {dice.between(0, 1), dice.between(0, 1)}};
    return plain.with_alpha_mask(
        {.texture = std::make_shared<AlphaTexture>(std::move(texture)), .filter = TextureFilter::nearest},
        atlas);
}

/// A scene of billboards that has been edited in each way and copied, and a view of it.
struct Signage {
    Dice dice;
    /// Some scenes lie far from the origin.
    Vec3 middle;
    View view;
    Scene scene;
    std::vector<Sprite> sprites;

    Signage(unsigned seed, const Viewport& viewport, Masks masks)
        : dice{seed}, middle{dice.one_in(4) ? dice.in_cube(1e5) : Vec3{0, 0, 0}}, view{any_view(viewport)} {
        const auto shape = [&] { return random_billboards(dice, viewport.size.width / 10, masks); };
        const auto place = [&] {
            // Even a transform that flattens everything only moves the centres.
            const Transform flat = Transform::from_trs({0, 0, 0}, {}, {1, dice.one_in(5) ? 0 : 1, 1});
            return Transform::from_trs(middle) * random_transform(dice) * flat;
        };
        Scene edited;
        for (int count = 0; count < 14; ++count) {
            Object object{.parts = {{shape()}}, .transform = place()};
            if (dice.one_in(3))
                object.parts.push_back({shape(), random_transform(dice)});
            object.visibility.visible = !dice.one_in(10);
            edited.add(std::move(object));
        }
        const std::vector<ObjectId> ids = edited.ids();
        edited.remove(ids[0]);
        edited.set_transform(ids[1], place());
        edited.set_part_transform(ids[2], 0, random_transform(dice));
        edited.set_part_shape(ids[3], 0, shape());
        edited.set_part_shape(ids[4], 0, Sphere{});
        edited.set_part_shape(ids[4], 0, shape());
        edited.put(ids[5], {.parts = {{shape()}}, .transform = place()});
        scene = edited;
        sprites = sprites_of(scene, view);
    }

    /// Rolled, and at times off centre, stretched or in another convention.
    View any_view(const Viewport& viewport) {
        const double distance = dice.one_in(3) ? dice.between(0.5, 3) : dice.between(5, 9);
        LookAt camera{middle + distance * dice.direction(), middle,
                      dice.one_in(3) ? Lens{Orthographic{dice.between(5, 10)}}
                                     : Perspective{dice.between(40, 90)},
                      DepthRange{dice.between(0.1, 1), dice.one_in(3) ? distance + 1.5 : 100}};
        camera.up = dice.direction();
        const View plain{camera, viewport};
        if (dice.one_in(2))
            return plain;
        CameraMatrices own = matrices(plain);
        own.projection = Transform::from_trs({dice.between(-1, 1), dice.between(-1, 1), 0}, {},
                                             {dice.between(0.5, 2), 1, 1})
                             .matrix *
                         own.projection.matrix;
        const View shifted{own, viewport};
        return dice.one_in(2) ? shifted : View{matrices(shifted, {Clip::vulkan, Depth::reversed}), viewport};
    }

    /// At least `margin` inside the viewport.
    WindowPoint any_cursor(double margin = 0) {
        const auto& [size, offset, scale] = view.viewport();
        return {offset.x + dice.between(margin, size.width - margin),
                offset.y + dice.between(margin, size.height - margin)};
    }

    [[nodiscard]] const Sprite* front_at(WindowPoint at) const {
        const auto found = std::ranges::find_if(sprites, [&](const Sprite& one) { return one.covers(at); });
        return found == sprites.end() ? nullptr : &*found;
    }
};

BillboardName name_of(const SceneHit& hit) {
    return {hit.object, hit.part, hit.billboard.value()};
}

void expect_on_sprite(const SceneHit& hit, const Sprite& sprite, const View& view, WindowPoint at) {
    ASSERT_EQ(name_of(hit), sprite.name);
    EXPECT_NEAR(depth_in(view, hit.point), sprite.depth, 1e-8);
    EXPECT_NEAR(window_distance(project(view, hit.point).value(), at), 0, 1e-5);
    EXPECT_NEAR(hit.uv.value().u, std::clamp(sprite.uv_at(at).u, 0.0, 1.0), 1e-6);
    EXPECT_NEAR(hit.uv.value().v, std::clamp(sprite.uv_at(at).v, 0.0, 1.0), 1e-6);
    EXPECT_TRUE(hit.front);
}

const Viewport sharp_panel{{640, 400}, {30, 50}, 2};

TEST(BillboardProperties, PicksAndCastsMeetWhatIsDrawnUnderTheCursor) {
    int hits = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        Signage signs{seed, sharp_panel, Masks::some};
        const QueryOptions in_view{.cull = Cull::back, .view = &signs.view};
        for (int click = 0; click < 40; ++click) {
            const WindowPoint at = signs.any_cursor();
            std::vector<Sprite> under = signs.sprites;
            std::erase_if(under, [&](const Sprite& one) { return !one.covers(at); });
            const Ray ray = ray_through(signs.view, at);
            const std::vector<SceneHit> all = pick_all(signs.scene, signs.view, at);
            ASSERT_EQ(all.size(), under.size());
            ASSERT_EQ(cast_all(signs.scene, ray, in_view).size(), under.size());
            ASSERT_EQ(cast_any(signs.scene, ray, in_view).has_value(), !under.empty());
            ASSERT_FALSE(cast(signs.scene, ray));
            for (std::size_t i = 0; i < all.size(); ++i)
                expect_on_sprite(all[i], under[i], signs.view, at);
            for (const auto& hit : {pick(signs.scene, signs.view, at), cast(signs.scene, ray, in_view),
                                    trace(signs.scene, ray, in_view).hit}) {
                ASSERT_EQ(hit.has_value(), !under.empty());
                if (hit)
                    expect_on_sprite(*hit, under.front(), signs.view, at);
            }
            hits += static_cast<int>(!under.empty());
        }
    }
    EXPECT_GT(hits, 600);
}

TEST(BillboardProperties, TheQuadInTheWorldIsTheOneThatIsDrawn) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        const Signage signs{seed, sharp_panel, Masks::none};
        for (const Sprite& sprite : signs.sprites) {
            const auto [id, part, number] = sprite.name;
            const Object& object = signs.scene.object(id);
            const auto [corner, across, down] = quad_of(signs.view, sprite.owner->all()[number],
                                                        object.transform * object.parts[part].transform);
            const auto gap = [&](const Vec3& point, WindowPoint at) {
                return window_distance(project(signs.view, point).value(), at);
            };
            ASSERT_LT(gap(corner, sprite.from), 1e-4) << seed;
            ASSERT_LT(gap(corner + across, {sprite.to.x, sprite.from.y}), 1e-4) << seed;
            ASSERT_LT(gap(corner + across + down, sprite.to), 1e-4) << seed;
            ASSERT_NEAR(depth_in(signs.view, corner + across + down), sprite.depth, 1e-8) << seed;
        }
    }
}

TEST(BillboardProperties, ARadiusReachesTheNearestRectangle) {
    int reached = 0;
    for (unsigned seed = 100; seed < 150; ++seed) {
        SCOPED_TRACE(seed);
        Signage signs{seed, sharp_panel, Masks::none};
        for (int click = 0; click < 20; ++click) {
            const WindowPoint at = signs.any_cursor(25);
            double least = 1e9;
            std::set<std::pair<ObjectId, std::uint32_t>> parts;
            for (const Sprite& one : signs.sprites) {
                least = std::min(least, one.gap_to(at));
                if (one.gap_to(at) <= 25)
                    parts.emplace(std::get<0>(one.name), std::get<1>(one.name));
            }
            const auto hit = pick(signs.scene, signs.view, at, {.radius = 25});
            ASSERT_EQ(hit.has_value(), least <= 25);
            if (hit) {
                // Gaps are compared in steps of 1/256.
                EXPECT_NEAR(window_distance(project(signs.view, hit->point).value(), at), least, 0.005);
                expect_on_sprite(*hit, *std::ranges::find(signs.sprites, name_of(*hit), &Sprite::name),
                                 signs.view, project(signs.view, hit->point).value());
            }
            std::set<std::pair<ObjectId, std::uint32_t>> found;
            for (const SceneHit& one : pick_all(signs.scene, signs.view, at, {.radius = 25}))
                found.emplace(one.object, one.part);
            EXPECT_EQ(found, parts);
            reached += static_cast<int>(hit && least > 0);
        }
    }
    EXPECT_GT(reached, 100);
}

TEST(BillboardProperties, SnappingTakesTheNearestCenterThatNothingHides) {
    int snapped = 0;
    for (unsigned seed = 200; seed < 250; ++seed) {
        SCOPED_TRACE(seed);
        Signage signs{seed, sharp_panel, Masks::some};
        for (int click = 0; click < 20; ++click) {
            const WindowPoint at = signs.any_cursor(30);
            double least = 1e9;
            for (const Sprite& one : signs.sprites)
                if (const double gap = window_distance(one.center, at); gap <= 30)
                    if (const Sprite* front = signs.front_at(one.center);
                        front == nullptr || front->depth >= one.depth)
                        least = std::min(least, gap);
            const auto hit = pick(signs.scene, signs.view, at, {.radius = 30, .snap = Snap::on});
            ASSERT_EQ(hit && hit->element != Element::face, least <= 30);
            if (least > 30)
                continue;
            const Sprite& sprite = *std::ranges::find(signs.sprites, name_of(hit.value()), &Sprite::name);
            EXPECT_NEAR(window_distance(sprite.center, at), least, 0.005);
            expect_on_sprite(hit.value(), sprite, signs.view, sprite.center);
            ++snapped;
        }
    }
    EXPECT_GT(snapped, 100);
}

TEST(BillboardProperties, AMissIsExplainedByItsGapOnScreen) {
    std::set<Reason> reasons;
    for (unsigned seed = 300; seed < 340; ++seed) {
        SCOPED_TRACE(seed);
        Signage signs{seed, sharp_panel, Masks::none};
        const WindowPoint at = signs.any_cursor();
        const Sprite* front = signs.front_at(at);
        std::vector<std::pair<double, ObjectId>> misses;
        for (const ObjectId id : signs.scene.ids()) {
            double least = 1e9;
            for (const Sprite& one : signs.sprites)
                least = std::get<0>(one.name) == id ? std::min(least, one.gap_to(at)) : least;
            const Explanation why = explain(signs.scene, signs.view, at, id);
            reasons.insert(why.reason);
            if (least == 0) {
                EXPECT_EQ(why.reason, std::get<0>(front->name) == id ? Reason::hit : Reason::occluded);
            } else if (least < 1e9 && why.reason == Reason::passes_by) {
                EXPECT_NEAR(why.screen_gap.value().length, least, 1e-5);
                misses.emplace_back(least, id);
            } else {
                EXPECT_TRUE(why.reason >= Reason::clipped || why.reason == Reason::hidden) << why;
            }
        }
        std::ranges::sort(misses);
        std::vector<ObjectId> order;
        for (const Explanation& why : closest_calls(signs.scene, signs.view, at, signs.scene.size()))
            if (std::ranges::find(misses, why.object, &std::pair<double, ObjectId>::second) != misses.end())
                order.push_back(why.object);
        EXPECT_TRUE(std::ranges::equal(order, misses, {}, {}, &std::pair<double, ObjectId>::second));
    }
    for (const Reason reason : {Reason::hit, Reason::occluded, Reason::passes_by, Reason::clipped})
        EXPECT_TRUE(reasons.contains(reason)) << id_of(reason);
}

/// What is coarser than the level is numbered 0.
BillboardName at_level(const BillboardName& name, Level level) {
    const auto [object, part, billboard] = name;
    return {object, level == Level::objects ? 0 : part, level == Level::faces ? billboard : 0};
}

std::set<BillboardName> names_of(const std::vector<Selected>& selection, Level level) {
    std::set<BillboardName> names;
    for (const Selected& one : selection)
        for (const SelectedPart& part : one.parts)
            for (const std::uint32_t face :
                 level == Level::faces ? part.faces : std::vector<std::uint32_t>{0})
                names.insert(at_level({one.object, part.part, face}, level));
    return names;
}

/// What has some billboard that is not among those given.
std::set<BillboardName> with_others_than(const std::set<BillboardName>& given, const Scene& scene,
                                         Level level) {
    std::set<BillboardName> names;
    for (const ObjectId id : scene.ids())
        for (std::uint32_t part = 0; part < scene.object(id).parts.size(); ++part)
            for (std::uint32_t n = 0; n < std::get<Billboards>(scene.object(id).parts[part].shape).size();
                 ++n)
                if (!given.contains({id, part, n}))
                    names.insert(at_level({id, part, n}, level));
    return names;
}

std::set<BillboardName> shown_between(const Signage& signs, WindowPoint from, WindowPoint to) {
    const Viewport& viewport = signs.view.viewport();
    std::set<BillboardName> shown;
    for (int row = pixel_at(viewport, from).row; row <= pixel_at(viewport, to).row; ++row)
        for (int column = pixel_at(viewport, from).column; column <= pixel_at(viewport, to).column;
             ++column) {
            const WindowPoint at = pixel_center(viewport, {column, row});
            const bool is_in = at.x >= from.x && at.x <= to.x && at.y >= from.y && at.y <= to.y;
            if (const Sprite* front = is_in ? signs.front_at(at) : nullptr)
                shown.insert(front->name);
        }
    return shown;
}

TEST(BillboardProperties, SelectionTakesTheRectanglesThatARegionTouchesHoldsOrShows) {
    std::size_t held = 0;
    for (unsigned seed = 400; seed < 430; ++seed) {
        SCOPED_TRACE(seed);
        Signage signs{seed, {{60, 40}, {3, 5}, 1.5}, seed % 3 == 0 ? Masks::some : Masks::none};
        const WindowPoint from{signs.dice.between(3, 30), signs.dice.between(5, 20)};
        const WindowPoint to{signs.dice.between(35, 63), signs.dice.between(25, 45)};
        std::set<BillboardName> touched;
        std::set<BillboardName> inside;
        for (const Sprite& one : signs.sprites) {
            if (one.from.x <= to.x && one.to.x >= from.x && one.from.y <= to.y && one.to.y >= from.y)
                touched.insert(one.name);
            if (one.from.x >= from.x && one.to.x <= to.x && one.from.y >= from.y && one.to.y <= to.y)
                inside.insert(one.name);
        }
        const std::set<BillboardName> shown = shown_between(signs, from, to);
        const Region region = Region::rectangle(from, to);
        const auto check = [&](const SelectOptions& options) {
            std::set<BillboardName> expected;
            for (const BillboardName& name : options.sight == Sight::visible ? shown : touched)
                expected.insert(at_level(name, options.level));
            if (options.coverage == Coverage::inside)
                for (const BillboardName& name : with_others_than(inside, signs.scene, options.level))
                    expected.erase(name);
            EXPECT_EQ(names_of(select(signs.scene, signs.view, region, options), options.level), expected);
        };
        for (const Level level : {Level::objects, Level::parts, Level::faces}) {
            check({Coverage::touching, Sight::visible, level});
            // The rest resolve a mask only to about a pixel.
            if (seed % 3 == 0)
                continue;
            check({Coverage::touching, Sight::through, level});
            check({Coverage::inside, Sight::through, level});
            check({Coverage::inside, Sight::visible, level});
        }
        held += inside.size();
    }
    EXPECT_GT(held, 300U);
}

} // namespace
} // namespace raypick::tools_test
