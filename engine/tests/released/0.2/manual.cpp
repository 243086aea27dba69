// The examples of the manual of raypick 0.2.0, page by page. Each block is in the scope of the one before.
#include <raypick/raypick.h>
#include <raypick/raypick.hpp>
#include <raypick/interact/gizmo.hpp>
#include <raypick/interact/pointer.hpp>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <future>
#include <raypick/io.hpp>
#include <iostream>
#include <cmath>
#include "page.hpp"

PAGE(c_interface) {
{

struct Vertex {
    float position[3];
    uint8_t joints[4];
    float weights[4];
};
const Vertex vertices[] = {{{0, 0, 0}, {0}, {1}}, {{1, 0, 0}, {0}, {1}}, {{0, 1, 0}, {1}, {1}}};

raypick_mesh_desc desc{};
desc.struct_size = sizeof desc;
desc.vertex_count = 3;
desc.positions = {vertices[0].position, RAYPICK_FLOAT32, sizeof(Vertex)};
desc.joints = {vertices[0].joints, RAYPICK_UINT8, sizeof(Vertex)};
desc.weights = {vertices[0].weights, RAYPICK_FLOAT32, sizeof(Vertex)};
desc.joints_per_vertex = 4;

raypick_mesh* mesh = nullptr;
raypick_scene* scene = nullptr;
raypick_object hero = 0;
if (raypick_mesh_create(&desc, &mesh) || raypick_scene_create(&scene) ||
    raypick_scene_add(scene, mesh, nullptr, 0, &hero))
    std::cerr << raypick_error_message() << '\n';
{
const float joints[2][16] = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
                             {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 3, 0, 1}};
raypick_pose pose{};
pose.struct_size = sizeof pose;
pose.joint_matrices = joints[0];
pose.joint_count = 2;
raypick_scene_set_pose(scene, hero, &pose);

const raypick_ray ray{sizeof ray, {0.1, 3, 5}, {0, 0, -1}, 0};
raypick_hit hit{};
hit.struct_size = sizeof hit;
raypick_cast(scene, &ray, nullptr, &hit);
std::cout << (hit.object == hero) << " joint " << hit.joint << '\n'; // prints: 1 joint 1

raypick_mesh_destroy(mesh);
raypick_scene_destroy(scene);
}}
expect_printed("1 joint 1");
}

PAGE(editor_queries) {
{

using namespace raypick;

Scene scene;
const ObjectId crate = scene.add(Box{{-1, -1, -2}, {1, 1, 0}});
const ObjectId wire = scene.add(Lines::polyline({{2, 0, 0}, {6, 0, 0}}));
const View view{LookAt{{0, 0, 10}, {0, 0, 0}, Perspective{90}}, Viewport{.size = {800, 600}}};
{
const auto hit = pick(scene, view, {520, 304}, {.radius = 5});
assert(hit->object == wire && hit->element == Element::edge && hit->segment == 0u);
{
const ObjectId lamp = scene.add(Points{std::vector<Vec3f>{{0, 4, 0}}}.with_pick_radius(16));
assert(pick(scene, view, {400, 192})->object == lamp);
{
const auto corner = pick(scene, view, {433, 267}, {.radius = 6, .snap = Snap::on});
assert(corner->element == Element::vertex && corner->point == Vec3(1, 1, 0));
{
const Region region = Region::rectangle({350, 250}, {500, 350});
assert(select(scene, view, region).size() == 2);

const auto enclosed = select(scene, view, region, {.coverage = Coverage::inside});
assert(enclosed.size() == 1 && enclosed[0].object == crate);
{
const auto snapped = nearest(scene, {0.5, 0, 3}, 5); // within 5
assert(snapped->object == crate && snapped->distance == 3);

const auto brushed = overlap(scene, Sphere{{1.5, 0, 0}, 0.6}, {.level = Level::faces});
assert(brushed.size() == 2 && brushed[1].object == wire);

const auto touched = sweep(scene, Ray{{4, 0.3, 5}, {0, 0, -1}}, 0.5);
std::cout << touched->distance << '\n'; // prints: 4.6
{
QueryOptions options{.radius = 40};
options.accept = [&](const SceneHit& candidate) { return candidate.object != wire; };
assert(pick(scene, view, {465, 300}, options)->object == crate);
{
const Drag drag{.from = {430, 300}, .to = {490, 270}};
const Vec3 slide = drag_along(view, Axis{{0, 0, 0}, {1, 0, 0}}, drag);
const Vec3 shift = drag_along(view, facing_plane(view, {0, 0, 0}), drag);
const double degrees = drag_about(view, Ring{Axis{{0, 0, 0}, {0, 0, 1}}, 1}, drag);
std::cout << slide.x << ' ' << shift.y << ' ' << int(degrees); // prints: 2 1 18

scene.set_transform(crate, Transform::from_trs(slide));
}}}}}}}}
expect_printed("4.6");
expect_printed("2 1 18");
}

PAGE(gizmo_and_pointer) {
{

using namespace raypick;
Scene scene;
const ObjectId crate = scene.add(Box{});
const View view{LookAt{{0, 0, 10}, {0, 0, 0}, Orthographic{10}}, {.size = {800, 600}}}; // 60 px to a unit
{
Pointer pointer;
std::optional<ObjectId> selected;
Gizmo gizmo{.mode = GizmoMode::move, .axes = GizmoAxes::world};
std::optional<GizmoHandle> handle; // under the cursor
std::optional<GizmoDrag> drag;

const auto on_mouse = [&](const PointerInput& input) {
    using Kind = PointerEvent::Kind;
    if (selected)
        gizmo.transform = scene.object(*selected).transform;
    handle = selected ? handle_under(gizmo, view, input.at) : std::nullopt;
    for (const PointerEvent& event : pointer.update(scene, view, input)) {
        if (event.kind == Kind::press && event.button == PointerButton::left && handle)
            drag.emplace(gizmo, *handle, view, event.at);
        else if (event.kind == Kind::drag && drag)
            scene.set_transform(*selected, drag->move_to(event.at).transform);
        else if (event.kind == Kind::cancel && drag)
            scene.set_transform(*selected, drag->gizmo().transform);
        else if (event.kind == Kind::click && event.button == PointerButton::left && (event.hit || !handle))
            selected = event.hit ? std::optional{event.hit->object} : std::nullopt;
    }
    if (!pointer.is_captured())
        drag.reset();
};

using Input = PointerInput::Kind;
on_mouse({Input::press, {400, 300}}); // click the crate
on_mouse({Input::release, {400, 300}});
on_mouse({Input::press, {470, 300}}); // a click on its x arrow keeps it selected
on_mouse({Input::release, {470, 300}});
on_mouse({Input::press, {470, 300}}); // drag that arrow
on_mouse({Input::release, {590, 320}});
std::cout << scene.object(crate).transform.matrix[3].x << '\n'; // prints: 2
{
on_mouse({Input::move, {590, 300}});
std::vector<GizmoVertex> vertices;
if (selected) {
    const bool is_held = drag && pointer.is_dragging();
    vertices = tessellate(is_held ? drag->geometry(view) : gizmo_geometry(gizmo, view, handle), view);
}
assert(!vertices.empty() && sizeof(GizmoVertex) == 6 * sizeof(float));
{
gizmo.mode = GizmoMode::rotate;
GizmoDrag turn{gizmo, GizmoHandle::z, view, {600, 300}};
const GizmoMotion motion = turn.move_to({600, 250}, {.distance = 0.5, .degrees = 15, .scale = 0.25});
std::cout << turn.geometry(view).label->text << '\n'; // prints: 30.0°
{
const ObjectId behind = scene.add(Sphere{{2, 0, -5}, 1});
for (int click = 0; click < 2; ++click) {
    on_mouse({Input::press, {520, 300}});
    on_mouse({Input::release, {520, 300}});
}
assert(selected == behind);
}}}}}
expect_printed("2");
expect_printed("30.0°");
}

PAGE(library) {
{

struct Vertex {
    glm::vec3 position;
    glm::vec2 uv;
};
const std::vector<Vertex> vertices{
    {{-1, -1, 0}, {0, 0}}, {{1, -1, 0}, {1, 0}}, {{1, 1, 0}, {1, 1}}, {{-1, 1, 0}, {0, 1}}};
const std::vector<std::uint16_t> indices{0, 1, 2, 0, 2, 3};
const raypick::Mesh square{raypick::Positions::interleaved(vertices, &Vertex::position), indices};

raypick::Scene scene;
const auto ball = scene.add(raypick::Sphere{{0, 0, -3}, 0.5});
const auto poster = scene.add({.parts = {{square}},
                               .transform = glm::translate(glm::mat4{1}, {0, 0, 1}),
                               .name = "poster",
                               .tag = 4711}); // your own id
{
const glm::mat4 view_matrix = glm::lookAt(glm::vec3{0, 0, 5}, glm::vec3{0, 0, 0}, glm::vec3{0, 1, 0});
const glm::mat4 projection = glm::perspective(glm::radians(90.0f), 1.0f, 0.1f, 100.0f);
const raypick::View view{raypick::Camera::from_matrices(view_matrix, projection),
                         {.size = {400, 400}, .offset = {200, 0}}}; // beside a side bar
{
const auto hit = raypick::pick(scene, view, {425, 200});
assert(hit && hit->object == poster && hit->tag == 4711);

glm::vec2 uv{0, 0};
for (int i = 0; i < 3; ++i)
    uv += vertices[hit->triangle->corners[i]].uv * float(hit->triangle->barycentric[i]);
std::cout << uv.x << ' ' << uv.y << '\n'; // prints: 0.75 0.5
{
const raypick::Segment segment{{0, 3, 0}, {0, -1, 0}};
const raypick::Plane ground{{0, 0, 0}, {0, 1, 0}};
assert(raypick::intersect(segment, ground)->distance == 3);
assert(raypick::pick_all(scene, view, {400, 200}).size() == 3); // the poster; into the ball and out
{
const auto behind = raypick::pick(scene, view, {400, 200},
                                  {.accept = [](const raypick::SceneHit& hit) { return hit.tag != 4711; }});
assert(behind->object == ball);
{
const auto why = raypick::explain(scene, view, {400, 200}, ball);
assert(why.reason == raypick::Reason::occluded && why.by == poster);
{
scene.set_transform(poster, glm::translate(glm::mat4{1}, {3, 0, 0}));
assert(raypick::pick(scene, view, {400, 200})->object == ball);

// Cloth: the same triangles over new positions.
const std::vector<glm::vec3> stretched{{-4, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-4, 1, 0}};
scene.set_part_shape(poster, 0, square.with_positions(stretched));
assert(raypick::pick(scene, view, {400, 200})->object == poster);

// Sculpting: vertices 0 and 3 only.
scene.move_vertices(poster, 0, {0, 3}, {{-2, -1, 0}, {-2, 1, 0}});
assert(raypick::pick(scene, view, {400, 200})->object == ball);
{

const raypick::Mesh knot = raypick::make_torus_knot({}, {.tree = raypick::Tree::skip});
const auto id = scene.add(knot);
auto finished = std::async(std::launch::async, [knot] { return knot.with_tree({.threads = 4}); });
// Go on picking. When it is ready:
scene.set_part_shape(id, 0, finished.get());
{

const auto loaded = raypick::io::load_scene("bunny.obj");
const auto on_bunny = raypick::cast(loaded.scene, raypick::Ray{{0, 0, 5}, {0, 0, -1}});
std::cout << loaded.scene.object(on_bunny->object).name << '\n'; // prints: bunny
}}}}}}}}}
expect_printed("0.75 0.5");
expect_printed("bunny");
}

PAGE(mathematics) {
{

const raypick::Plane ground{{0, 0, 0}, {0, 1, 0}};
std::cout << raypick::intersect(raypick::Segment{{0, 3, 0}, {8, -3, 0}}, ground)->distance << '\n'; // prints: 5

const raypick::Segment short_one{{0, 3, 0}, {2, 1.5, 0}};
std::cout << raypick::explain(short_one, ground) << '\n'; // prints: the segment ends 2.5 short of it
std::cout << raypick::line_plane_point(short_one, ground).x << '\n'; // prints: 4
{
const raypick::Sphere ball{{0, 0, 0}, 5};
for (const auto& hit : raypick::intersect_all(raypick::Ray{{3, 0, 10}, {0, 0, -1}}, ball))
    assert(std::abs(std::abs(hit.distance - 10) - 4) < 1e-12); // m = 10, h = 3, t = 10 ∓ 4
std::cout << raypick::explain(raypick::Ray{{7, 0, 10}, {0, 0, -1}}, ball) << '\n'; // prints: passes 2 from it
{
const raypick::View view{raypick::LookAt{{0, 0, 10}, {0, 0, 0}, raypick::Perspective{90}, {1, 100}},
                         raypick::Viewport{.size = {800, 600}}};
const raypick::Ray ray = *raypick::cursor_ray(view, {625, 300});
std::cout << ray.direction.x << ' ' << ray.direction.z << '\n'; // prints: 0.6 -0.8
std::cout << ray.origin.x << ' ' << ray.origin.z << '\n'; // prints: 0.75 9
{
const raypick::Triangle corner{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}};
const auto weights = raypick::intersect(raypick::Ray{{1, 2, 5}, {0, 0, -1}}, corner)->triangle->barycentric;
std::cout << weights[0] << ' ' << weights[1] << ' ' << weights[2] << '\n'; // prints: 0.25 0.25 0.5
}}}}
expect_printed("5");
expect_printed("the segment ends 2.5 short of it");
expect_printed("4");
expect_printed("passes 2 from it");
expect_printed("0.6 -0.8");
expect_printed("0.75 9");
expect_printed("0.25 0.25 0.5");
}

PAGE(models) {
{

using namespace raypick;
io::ModelFile file{.file = "raypick:creature"}; // a generated model, or your own "hero.glb"
const io::Model model = io::read_model(file.file);
Scene scene;
const ObjectId hero = scene.add({.parts = model.parts});

const double now = 12.3; // each frame
file.playback = {.animation = 0U, .time = std::fmod(now, model.animations[0].duration)};
io::set_pose(scene, hero, model, file);
{
const Object& object = scene.object(hero);
for (const Part& part : object.parts) {
    if (const Mesh* mesh = std::get_if<Mesh>(&part.shape)) {
        const glm::mat4 model_matrix{(object.transform * part.transform).matrix};
        const std::vector<Vec3f> positions = mesh->posed_positions();
        const std::span<const std::uint32_t> indices = mesh->indices(); // three to a triangle
        assert(positions.size() == mesh->vertex_count() && indices.size() == 3 * mesh->triangle_count());
    }
}
}}
}

PAGE(poses_and_cut_outs) {
{

// An arm along x. Joint 0 is the shoulder and joint 1 the elbow.
const std::vector<glm::vec3> positions{{0, 0, 0}, {0, 1, 0}, {2, 0, 0}, {2, 1, 0}, {4, 0, 0}, {4, 1, 0}};
const std::vector<std::uint16_t> indices{0, 2, 3, 0, 3, 1, 2, 4, 5, 2, 5, 3};
raypick::Rig rig;
for (const glm::vec3& position : positions) {
    rig.joints.values.insert(rig.joints.values.end(), {0, 1});
    rig.weights.insert(rig.weights.end(), {1 - position.x / 4, position.x / 4});
}
const raypick::Mesh arm = raypick::Mesh{positions, indices}.with_rig(rig);

raypick::Scene scene;
const auto id = scene.add(arm);
{
const std::vector<glm::mat4> joints{glm::mat4{1}, glm::translate(glm::mat4{1}, {0, 4, 0})};
scene.set_part_shape(id, 0, arm.with_pose({.joints = joints}));

const auto hit = raypick::cast(scene, raypick::Ray{{3, 3.5, 5}, {0, 0, -1}});
assert(hit && hit->joint == 1U); // the joint with the most weight there
{
const raypick::Mesh lowered = arm.with_pose({.joints = {glm::mat4{1}, glm::mat4{1}}});
glm::dvec3 spot{0, 0, 0};
for (int i = 0; i < 3; ++i)
    spot += hit->triangle->barycentric[i] * lowered.posed_position(hit->triangle->corners[i]).vec();
std::cout << spot.x << ' ' << spot.y << '\n'; // prints: 3 0.5
{
auto texture = std::make_shared<raypick::AlphaTexture>();
texture->width = 2;
texture->height = 1;
texture->alpha = {0, 255}; // your image's alpha channel, from the row at v = 0

const raypick::Mesh card = raypick::Mesh{{{0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}}, {0, 1, 2, 0, 2, 3}}
                               .with_uvs({{0, 0}, {1, 0}, {1, 1}, {0, 1}})
                               .with_alpha_mask({.texture = texture, .cutoff = 0.5})
                               .with_sides(raypick::Sides::both);
const auto leaf = scene.add(card);

assert(raypick::cast(scene, raypick::Ray{{0.75, 0.75, 5}, {0, 0, -1}})->uv->u == 0.75);
const raypick::Ray through_hole{{0.25, 0.75, 5}, {0, 0, -1}};
assert(raypick::cast(scene, through_hole)->object == id);
assert(raypick::cast(scene, through_hole, {.alpha = raypick::Alpha::ignore})->object == leaf);
}}}}
expect_printed("3 0.5");
}

PAGE(why_a_pick_missed) {
{

raypick::Scene scene;
const auto crate = scene.add(raypick::Box{{-1, -1, -2}, {1, 1, 0}});
const raypick::View view{raypick::LookAt{{0, 0, 10}, {0, 0, 0}, raypick::Perspective{90}},
                         raypick::Viewport{.size = {800, 600}}};

std::cout << raypick::explain(scene, view, {366.8, 300}, crate) << '\n'; // prints: passes 3.2 px to its left
}
expect_printed("passes 3.2 px to its left");
}
