// One seeded scene is built through both interfaces, and every query must then give the same answer.
#include "c/support.hpp"
#include "support/dice.hpp"

#include <set>

namespace raypick::c_test {
namespace {

std::int64_t or_none(std::optional<std::uint32_t> number) {
    return number ? std::int64_t{*number} : -1;
}

void expect_same(const raypick_hit& hit, const std::optional<SceneHit>& expected) {
    ASSERT_EQ(hit.object, expected ? static_cast<raypick_object>(expected->object) : 0);
    if (!expected)
        return;
    EXPECT_TRUE(hit.tag == expected->tag && hit.part == expected->part &&
                (hit.front != 0) == expected->front);
    EXPECT_EQ(hit.distance, expected->distance);
    EXPECT_TRUE(vector_at(hit.point) == expected->point && vector_at(hit.normal) == expected->normal);
    const TriangleHit triangle = expected->triangle.value_or(TriangleHit{});
    EXPECT_EQ(hit.face, expected->triangle ? std::int64_t{triangle.face} : -1);
    EXPECT_EQ(hit.triangle, triangle.index);
    EXPECT_TRUE(std::ranges::equal(hit.corners, triangle.corners));
    EXPECT_TRUE(std::ranges::equal(hit.barycentric, triangle.barycentric));
    EXPECT_TRUE(hit.uv[0] == expected->uv.value_or(Uv{}).u && hit.uv[1] == expected->uv.value_or(Uv{}).v);
    EXPECT_EQ(hit.element == RAYPICK_ELEMENT_EDGE, expected->element == Element::edge);
    EXPECT_EQ(hit.element == RAYPICK_ELEMENT_VERTEX, expected->element == Element::vertex);
    EXPECT_TRUE(hit.vertex == or_none(expected->vertex) && hit.segment == or_none(expected->segment));
    EXPECT_EQ(hit.billboard, or_none(expected->billboard));
    EXPECT_EQ(hit.splat, or_none(expected->splat));
    EXPECT_EQ(vector_at(hit.edge_start), expected->edge.value_or(Segment{}).origin);
    EXPECT_EQ(vector_at(hit.edge_end), expected->edge.value_or(Segment{}).end);
}

/// Asks for the count, then with too little room, and then with enough.
template <typename Call>
void expect_same_hits(const Call& call, const std::vector<SceneHit>& expected) {
    std::size_t count = 99;
    ASSERT_TRUE(works(call(nullptr, 0, &count)));
    ASSERT_EQ(count, expected.size());
    std::vector<raypick_hit> hits(count + 1);
    hits[0] = sized<raypick_hit>();
    ASSERT_TRUE(works(call(hits.data(), count / 2, &count)));
    EXPECT_TRUE(count == expected.size() && hits[count / 2].object == 0);
    ASSERT_TRUE(works(call(hits.data(), count, &count)));
    for (std::size_t i = 0; i < count; ++i)
        expect_same(hits[i], expected[i]);
}

template <typename Call>
void expect_same_selection(const Call& call, std::vector<Selected> expected, Level level) {
    std::size_t count = 0;
    ASSERT_TRUE(works(call(nullptr, 0, &count)));
    std::vector<raypick_selected_part> entries(count);
    ASSERT_TRUE(works(call(entries.data(), count, &count)));
    std::vector<Selected> found;
    for (const raypick_selected_part& entry : entries) {
        if (found.empty() || found.back().object != ObjectId{entry.object})
            found.push_back({ObjectId{entry.object}, entry.tag, {}});
        std::vector<SelectedPart>& parts = found.back().parts;
        if (entry.part >= 0 && (parts.empty() || parts.back().part != entry.part))
            parts.push_back({static_cast<std::uint32_t>(entry.part), {}});
        if (entry.face >= 0)
            parts.back().faces.push_back(static_cast<std::uint32_t>(entry.face));
    }
    if (level == Level::objects)
        for (Selected& selected : expected)
            selected.parts.clear();
    EXPECT_TRUE(found == expected);
}

class CAgreement : public CScene {
protected:
    struct TwinShape {
        const raypick_shape* handle;
        Shape shape;
    };

    void SetUp() override {
        CScene::SetUp();
        twin.remove(twin.add(Sphere{})); // The C interface never gives the id 0.
        const std::vector<TwinShape> shapes = every_shape();
        for (std::size_t i = 0; i < 28; ++i)
            add_twins({shapes[i % shapes.size()], shapes[dice.below(shapes.size())]});
        const double below[]{0, -2.5, 0};
        const double up[]{0, 1, 0};
        add(make(raypick_plane_create, below, up));
        twin.add(Plane{below, up});
        const raypick_section section{{1.5, 0, 0}, {1, 0.2, 0}};
        ASSERT_TRUE(works(raypick_scene_set_sections(scene, &section, 1)));
        twin.set_sections({Plane{section.point, section.normal}});
    }

    std::vector<TwinShape> every_shape() {
        const std::vector<float> positions(std::begin(square_positions), std::end(square_positions));
        const std::uint8_t quad[]{0, 1, 2, 3};
        const std::uint8_t sizes[]{4};
        square.indices = {quad, RAYPICK_UINT8};
        square.index_count = 4;
        square.face_sizes = {sizes, RAYPICK_UINT8};
        square.face_count = 1;
        const raypick_mesh* handle = make(raypick_mesh_create, &square);
        const Mesh mesh =
            Mesh::from_polygons(positions, quad, sizes).with_uvs({{0, 0}, {1, 0}, {1, 1}, {0, 1}});
        const std::vector<float> fading{0, 1, 1, 0};
        const auto mask =
            sized(raypick_alpha_mask{.vertex_alpha = {fading.data(), RAYPICK_FLOAT32}, .cutoff = 0.5});
        const auto lines =
            sized(raypick_lines_desc{.positions = square.positions, .vertex_count = 4, .polyline = 1});
        const auto points =
            sized(raypick_points_desc{.positions = square.positions, .vertex_count = 4, .pick_radius = 6});
        const auto icons =
            sized(raypick_billboards_desc{.centers = square.positions, .count = 2, .size = {20, 12}});
        const float opacities[]{0.9F, 0.4F, 1, 0.7F};
        // Twelve numbers serve as the scales of four splats, and sixteen as their rotations.
        const float numbers[]{0.9F, 0.2F, 0.5F, 0.1F, 0.8F, 0.7F, 0.3F, 1, 0, 0.6F, 0.6F, 0.4F, 0, 1, 1, 0};
        const auto splats = sized(raypick_splats_desc{.centers = square.positions,
                                                      .count = 4,
                                                      .opacities = {opacities, RAYPICK_FLOAT32},
                                                      .scales = {numbers, RAYPICK_FLOAT32},
                                                      .rotations = {numbers, RAYPICK_FLOAT32},
                                                      .w_first = 1});
        const auto splat_at = [&](std::size_t i) {
            const float* scale = &numbers[3 * i];
            const float* q = &numbers[4 * i];
            return Splat::from_scale_and_rotation(mesh.positions()[i], {scale[0], scale[1], scale[2]},
                                                  {q[1], q[2], q[3], q[0]}, opacities[i]);
        };
        return {{handle, mesh},
                {make(raypick_splats_create, &splats), Splats{4, splat_at}},
                {make(raypick_billboards_create, &icons),
                 Billboards{std::vector<Billboard>{{{-1, -1, 0}, {20, 12}}, {{1, -1, 0}, {20, 12}}}}},
                {make(raypick_capsule_create, 0.3, 1.5, 8U, 6U), make_capsule(0.3, 1.5, {8, 6})},
                {make(raypick_cylinder_create, 7U, 2U), make_cylinder({7, 2})},
                {make(raypick_mesh_with_material, handle, 1, &mask),
                 mesh.with_sides(Sides::both).with_alpha_mask({.vertex_alpha = fading})},
                {make(raypick_sphere_create, ones, 0.5), Sphere{ones, 0.5}},
                {make(raypick_box_create, zero, ones), Box{zero, ones}},
                {make(raypick_lines_create, &lines), Lines::polyline(positions)},
                {make(raypick_points_create, &points), Points{positions}.with_pick_radius(6)}};
    }

    void add_twins(const std::vector<TwinShape>& shapes) {
        constexpr std::array roles{Role::solid, Role::overlay, Role::volume, Role::backdrop};
        const std::uint32_t role = dice.one_in(2) ? 0 : dice.below(4);
        Object object{.transform = Transform::from_trs(dice.in_cube(2), {}, {0.5, 0.5, 0.5}),
                      .tag = dice.below(1000),
                      .visibility = {.layer = dice.below(3)},
                      .role = roles[role]};
        std::vector<raypick_part> parts;
        for (const auto& [handle, shape] : shapes) {
            object.parts.push_back({shape, dice.transform(1)});
            parts.push_back(sized(raypick_part{.shape = handle}));
            std::ranges::copy(object.parts.back().transform.to_array(), parts.back().transform);
        }
        const bool is_role_set_later = dice.one_in(2);
        auto desc = sized(raypick_object_desc{.parts = parts.data(),
                                              .part_count = parts.size(),
                                              .tag = object.tag,
                                              .role = is_role_set_later ? 0 : static_cast<std::int32_t>(role),
                                              .layer = object.visibility.layer});
        std::ranges::copy(object.transform.to_array(), desc.transform);
        raypick_object id = 0;
        ASSERT_TRUE(works(raypick_scene_add_object(scene, &desc, &id)));
        if (is_role_set_later) {
            ASSERT_TRUE(works(raypick_scene_set_role(scene, id, static_cast<std::int32_t>(role))));
        }
        ASSERT_EQ(ObjectId{id}, twin.add(std::move(object)));
    }

    /// Sets `options` and `twin_options` to the same random ones.
    void roll_options() {
        twin_options = {.cull = dice.one_of({Cull::none, Cull::back, Cull::material}),
                        .layers = {dice.one_of({~0U, ~2U})},
                        .radius = dice.one_of({0.0, 9.0}),
                        .snap = dice.one_of({Snap::off, Snap::on}),
                        .alpha = dice.one_of({Alpha::honor, Alpha::ignore})};
        options = sized(raypick_options{.radius = twin_options.radius,
                                        .excluded_layers = ~twin_options.layers.bits,
                                        .cull_back = twin_options.cull == Cull::back,
                                        .cull_by_material = twin_options.cull == Cull::material,
                                        .ignore_alpha = twin_options.alpha == Alpha::ignore,
                                        .snap = twin_options.snap == Snap::on});
        if (dice.one_in(2)) {
            options.excluded = excluded.data();
            options.excluded_count = excluded.size();
            for (const raypick_object object : excluded)
                twin_options.excluded.push_back(ObjectId{object});
        }
        if (dice.one_in(3)) {
            options.excluded_roles = 1 << RAYPICK_ROLE_OVERLAY | 1 << RAYPICK_ROLE_VOLUME;
            twin_options.roles = {Role::solid, Role::backdrop};
        }
        if (dice.one_in(2)) {
            options.view = &view;
            twin_options.view = &twin_view;
        }
    }

    static constexpr std::array<raypick_object, 5> excluded{2, 3, 5, 13, 999};
    test::Dice dice{22};
    Scene twin;
    const View twin_view{Camera::from_matrices(Transform::from_array(std::data(view.view)),
                                               Transform::from_array(std::data(view.projection))),
                         {{400, 400}}};
    raypick_options options{};
    QueryOptions twin_options;
    raypick_hit hit = sized<raypick_hit>();
};

TEST_F(CAgreement, OnPicks) {
    std::set<std::int32_t> elements;
    for (int i = 0; i < 300; ++i) {
        roll_options();
        const WindowPoint at{dice.between(80, 320), dice.between(80, 320)};
        ASSERT_TRUE(works(raypick_pick(scene, &view, at.x, at.y, &options, &hit)));
        expect_same(hit, pick(twin, twin_view, at, twin_options));
        elements.insert(hit.element);
        expect_same_hits(
            [&](auto... room) { return raypick_pick_all(scene, &view, at.x, at.y, &options, room...); },
            pick_all(twin, twin_view, at, twin_options));
    }
    EXPECT_EQ(elements.size(), 3U);
}

TEST_F(CAgreement, OnRays) {
    int hits = 0;
    for (int i = 0; i < 300; ++i) {
        roll_options();
        const Vec3 origin = dice.of_length(3, 5);
        Ray twin_ray{origin, dice.in_cube(2) - origin};
        raypick_ray ray = c_ray(twin_ray.origin, twin_ray.direction);
        if (dice.one_in(2))
            ray.length = twin_ray.length = dice.between(3, 6);
        if (dice.one_in(2))
            ray.near_distance = twin_ray.near_distance = dice.between(1, 4);
        ASSERT_TRUE(works(raypick_cast(scene, &ray, &options, &hit)));
        expect_same(hit, cast(twin, twin_ray, twin_options));
        if (hit.object != 0) {
            ++hits;
            const Vec3 onward = dice.direction();
            const Ray twin_next = leave(twin, *cast(twin, twin_ray, twin_options), onward);
            auto next = sized<raypick_ray>();
            ASSERT_TRUE(works(raypick_leave(scene, &hit, &onward.x, &next)));
            expect_same_hits([&](auto... room) { return raypick_cast_all(scene, &next, nullptr, room...); },
                             cast_all(twin, twin_next));
        }
        ASSERT_TRUE(works(raypick_pick_cone(scene, &ray, 4, &options, &hit)));
        expect_same(hit, pick(twin, Cone{twin_ray, 4}, twin_options));
        expect_same_hits(
            [&](auto... room) { return raypick_pick_cone_all(scene, &ray, 4, &options, room...); },
            pick_all(twin, Cone{twin_ray, 4}, twin_options));
        const raypick_object object = 1 + dice.below(twin.size());
        auto why = sized<raypick_explanation>();
        ASSERT_TRUE(works(raypick_explain_cone(scene, &ray, 4, object, &options, &why)));
        const Explanation twin_why = explain(twin, Cone{twin_ray, 4}, ObjectId{object}, twin_options);
        EXPECT_EQ(why.text, twin_why.text);
        EXPECT_EQ(why.gap_degrees, twin_why.gap_degrees.value_or(-1));
        ASSERT_TRUE(works(raypick_cast_any(scene, &ray, &options, &hit)));
        expect_same(hit, cast_any(twin, twin_ray, twin_options));
        expect_same_hits([&](auto... room) { return raypick_cast_all(scene, &ray, &options, room...); },
                         cast_all(twin, twin_ray, twin_options));
        ASSERT_TRUE(works(raypick_sweep(scene, &ray, 0.2, &options, &hit)));
        expect_same(hit, sweep(twin, twin_ray, 0.2, twin_options));
    }
    EXPECT_GT(hits, 100);
}

TEST_F(CAgreement, OnPointsAndVolumes) {
    constexpr std::array levels{Level::objects, Level::parts, Level::faces};
    int insides = 0;
    for (int i = 0; i < 150; ++i) {
        roll_options();
        const Vec3 at = dice.in_cube(2);
        const Vec3 to = at + 0.8;
        const double within = dice.one_of({0.0, 0.2, no_limit});
        ASSERT_TRUE(works(raypick_nearest(scene, &at.x, within, &options, &hit)));
        expect_same(hit, nearest(twin, at, std::min(within, Ray::endless), twin_options));
        std::int32_t inside = -1;
        double distance = 0;
        ASSERT_TRUE(works(raypick_contains(scene, &at.x, &options, &inside)));
        EXPECT_EQ(inside, contains(twin, at, twin_options) ? 1 : 0);
        insides += inside;
        ASSERT_TRUE(works(raypick_signed_distance(scene, &at.x, &options, &distance)));
        EXPECT_EQ(distance, signed_distance(twin, at, twin_options));
        expect_same_selection(
            [&](auto... room) { return raypick_containing(scene, &at.x, &options, room...); },
            containing(twin, at, twin_options), Level::objects);
        const OverlapOptions how{levels[i % 3], twin_options};
        expect_same_selection(
            [&](auto... room) { return raypick_overlap_sphere(scene, &at.x, 0.7, i % 3, &options, room...); },
            overlap(twin, Sphere{at, 0.7}, how), how.level);
        expect_same_selection(
            [&](auto... room) { return raypick_overlap_box(scene, &at.x, &to.x, i % 3, &options, room...); },
            overlap(twin, Box{at, to}, how), how.level);
    }
    EXPECT_GT(insides, 3);
}

TEST_F(CAgreement, OnRegions) {
    for (int i = 0; i < 24; ++i) {
        roll_options();
        const double corners[]{dice.between(100, 190), dice.between(100, 190), 250, 260};
        const auto region = sized(raypick_region{0, corners, 2, i & 1, i & 2, i & 4});
        const SelectOptions how{region.inside != 0 ? Coverage::inside : Coverage::touching,
                                region.visible != 0 ? Sight::visible : Sight::through,
                                region.triangles != 0 ? Level::faces : Level::parts, twin_options};
        expect_same_selection(
            [&](auto... room) { return raypick_select_parts(scene, &view, &region, &options, room...); },
            select(twin, twin_view, Region::rectangle({corners[0], corners[1]}, {250, 260}), how), how.level);
    }
}

TEST_F(CAgreement, AfterManyTransformsAreSet) {
    struct Entity {
        std::int32_t health;
        std::array<float, 16> matrix;
    };
    std::vector<Entity> entities;
    std::vector<raypick_object> objects;
    for (raypick_object object = 20; object > 3; --object) {
        const Vec3f at{dice.in_cube(2)};
        entities.push_back({9, shifted(at.x, at.y, at.z)});
        objects.push_back(object);
        twin.set_transform(ObjectId{object}, Transform::from_array(entities.back().matrix.data()));
    }
    const raypick_buffer matrices{entities[0].matrix.data(), RAYPICK_FLOAT32, sizeof(Entity)};
    ASSERT_TRUE(works(raypick_scene_set_transforms(scene, objects.data(), &matrices, objects.size())));
    std::ranges::reverse(objects);
    objects.back() = 999;
    EXPECT_TRUE(fails(raypick_scene_set_transforms(scene, objects.data(), &matrices, objects.size()),
                      RAYPICK_BAD_DATA, "999"));
    for (int i = 0; i < 100; ++i) {
        const WindowPoint at{dice.between(80, 320), dice.between(80, 320)};
        expect_same(pick_at(at.x, at.y), pick(twin, twin_view, at));
    }
}

class CBatchesOnThreads : public CAgreement {
protected:
    struct Row {
        float origin[3];
        float near_distance;
        double direction[3];
        double length;
    };

    void SetUp() override {
        CAgreement::SetUp();
        for (Row& row : rows) {
            const Vec3f at{dice.in_cube(2)};
            const Vec3 along = dice.direction();
            row = {{at.x, at.y, at.z},
                   dice.one_of({0.0F, 0.5F}),
                   {along.x, along.y, along.z},
                   dice.one_of({0.0, 1.0, no_limit})};
        }
        hits[0] = sized<raypick_hit>();
    }

    static constexpr std::size_t count = 600;
    std::vector<Row> rows{count};
    std::vector<raypick_hit> hits{count};
    std::vector<std::uint8_t> flags = std::vector<std::uint8_t>(count);
    const raypick_buffer origins{rows[0].origin, RAYPICK_FLOAT32, sizeof(Row)};
};

TEST_F(CBatchesOnThreads, AnswerEachRayAsACastDoes) {
    for (std::int32_t round = 0; round < 4; ++round) {
        roll_options();
        auto rays = sized(raypick_rays{.count = count,
                                       .origins = origins,
                                       .directions = {rows[0].direction, RAYPICK_FLOAT64, sizeof(Row)},
                                       .one_origin = round & 1,
                                       .one_direction = round & 2});
        if (round < 2) {
            rays.lengths = {&rows[0].length, RAYPICK_FLOAT64, sizeof(Row)};
            rays.near_distances = {&rows[0].near_distance, RAYPICK_FLOAT32, sizeof(Row)};
        }
        ASSERT_TRUE(works(raypick_cast_batch(scene, &rays, round, &options, hits.data())));
        ASSERT_TRUE(works(raypick_cast_any_batch(scene, &rays, round, &options, flags.data())));
        std::vector<SceneHit> crossings;
        std::vector<std::size_t> expected_counts;
        for (std::size_t i = 0; i < count; ++i) {
            Ray ray{rows[rays.one_origin != 0 ? 0 : i].origin,
                    rows[rays.one_direction != 0 ? 0 : i].direction};
            if (round < 2) {
                ray.length = std::min(rows[i].length, Ray::endless);
                ray.near_distance = rows[i].near_distance;
            }
            expect_same(hits[i], cast(twin, ray, twin_options));
            const std::vector<SceneHit> all = cast_all(twin, ray, twin_options);
            EXPECT_EQ(flags[i], all.empty() ? 0 : 1);
            crossings.insert(crossings.end(), all.begin(), all.end());
            expected_counts.push_back(all.size());
        }
        std::vector<std::size_t> counts(count, 99);
        expect_same_hits(
            [&](auto... room) {
                return raypick_cast_all_batch(scene, &rays, round, &options, counts.data(), room...);
            },
            crossings);
        EXPECT_EQ(counts, expected_counts);
    }
}

TEST_F(CBatchesOnThreads, AnswerEachPointAsASingleQueryDoes) {
    roll_options();
    std::vector<double> distances(count);
    ASSERT_TRUE(works(raypick_nearest_batch(scene, &origins, count, 0.3, 2, &options, hits.data())));
    ASSERT_TRUE(works(raypick_contains_batch(scene, &origins, count, 2, &options, flags.data())));
    ASSERT_TRUE(works(raypick_signed_distance_batch(scene, &origins, count, 2, &options, distances.data())));
    for (std::size_t i = 0; i < count; ++i) {
        expect_same(hits[i], nearest(twin, rows[i].origin, 0.3, twin_options));
        EXPECT_EQ(flags[i] != 0, contains(twin, rows[i].origin, twin_options));
        EXPECT_EQ(distances[i], signed_distance(twin, rows[i].origin, twin_options));
    }
}

TEST_F(CAgreement, OnTheView) {
    auto ray = sized<raypick_ray>();
    ASSERT_TRUE(works(raypick_view_ray(&view, 450, 120, &ray)));
    const Ray expected = ray_through(twin_view, {450, 120});
    EXPECT_TRUE(vector_at(ray.origin) == expected.origin && vector_at(ray.direction) == expected.direction);
    EXPECT_EQ(ray.length, 0);
    double xy[2]{};
    std::int32_t in_front = 0;
    ASSERT_TRUE(works(raypick_view_project(&view, ones, xy, &in_front)));
    EXPECT_TRUE(in_front == 1 && xy[0] == 250 && xy[1] == 150);
    const double behind[]{1, 1, 6};
    ASSERT_TRUE(works(raypick_view_project(&view, behind, xy, &in_front)));
    EXPECT_EQ(in_front, 0);
}

} // namespace
} // namespace raypick::c_test
