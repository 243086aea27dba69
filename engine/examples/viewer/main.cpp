// A viewer with its own ids, buffers, matrices and side bar, to which raypick adds picking. A click paints a
// spot at the hit's texture coordinates, which stays on the blade as it turns.

#include "drawing.hpp"

#include <raypick/raypick.hpp>

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <iomanip>
#include <iostream>

namespace {

constexpr int side_bar_width = 200;
constexpr std::uint64_t windmill_entity = 4711; // the viewer's own id
constexpr std::uint32_t board_part = 0;
constexpr std::uint32_t blade_part = 1;

struct Spot {
    std::uint32_t part;
    glm::vec2 uv;
};

struct Viewer {
    Geometry square{
        .vertices = {{{0, 0}, {-1, -1, 0}}, {{1, 0}, {1, -1, 0}}, {{1, 1}, {1, 1, 0}}, {{0, 1}, {-1, 1, 0}}},
        .indices = {0, 1, 2, 0, 2, 3}};
    glm::mat4 view = glm::lookAt(glm::vec3{0, 0, 5}, glm::vec3{0, 0, 0}, glm::vec3{0, 1, 0});
    glm::mat4 projection{1};
    glm::ivec2 size{1, 1}; // of the 3D view, in window units
    std::optional<Spot> spot;

    raypick::Scene scene;
    raypick::ObjectId windmill{};
};

glm::mat4 board_matrix() {
    return glm::scale(glm::mat4{1}, {2, 1.5, 1});
}

glm::mat4 blade_matrix(double seconds) {
    const glm::mat4 hub = glm::translate(glm::mat4{1}, {0, 0, 0.5});
    return glm::scale(glm::rotate(hub, static_cast<float>(seconds / 2), {0, 0, 1}), {1, 0.2, 1});
}

// Once: hand over the buffers as they are. Both parts share the one mesh.
void make_pickable(Viewer& viewer) {
    const raypick::Mesh mesh{raypick::Positions::interleaved(viewer.square.vertices, &Vertex::position),
                             viewer.square.indices};
    viewer.windmill =
        viewer.scene.add({.parts = {{mesh, board_matrix(), "board"}, {mesh, blade_matrix(0), "blade"}},
                          .name = "windmill",
                          .tag = windmill_entity});
}

// On a click: pick with the matrices that the last frame was drawn with.
void click(Viewer& viewer, glm::dvec2 cursor) {
    const raypick::View view{raypick::Camera::from_matrices(viewer.view, viewer.projection),
                             {.size = viewer.size, .offset = {side_bar_width, 0}}};
    const auto hit = raypick::pick(viewer.scene, view, cursor);
    if (!hit) {
        viewer.spot.reset();
        std::cout << "miss: " << raypick::explain(viewer.scene, view, cursor, viewer.windmill) << '\n';
        return;
    }
    glm::vec2 uv{0, 0};
    for (std::size_t i = 0; i < 3; ++i)
        uv += viewer.square.vertices[hit->triangle->corners[i]].uv *
              static_cast<float>(hit->triangle->barycentric[i]);
    viewer.spot = Spot{hit->part, uv};
    std::cout << "entity " << hit->tag << ", " << viewer.scene.object(hit->object).parts[hit->part].name
              << ", uv " << uv.x << ' ' << uv.y << '\n';
}

void on_mouse_button(GLFWwindow* window, int button, int action, int /*modifiers*/) {
    glm::dvec2 cursor{0, 0};
    glfwGetCursorPos(window, &cursor.x, &cursor.y);
    if (button == GLFW_MOUSE_BUTTON_LEFT && action == GLFW_PRESS)
        click(*static_cast<Viewer*>(glfwGetWindowUserPointer(window)), cursor);
}

void draw_frame(Viewer& viewer, GLFWwindow* window) {
    // OpenGL wants framebuffer pixels. The cursor, and so raypick, uses window units.
    glm::ivec2 units{0, 0};
    glm::ivec2 pixels{0, 0};
    glfwGetWindowSize(window, &units.x, &units.y);
    glfwGetFramebufferSize(window, &pixels.x, &pixels.y);
    if (units.x <= side_bar_width || units.y == 0)
        return;
    const int left = side_bar_width * pixels.x / units.x;
    glViewport(left, 0, pixels.x - left, pixels.y);
    viewer.size = {units.x - side_bar_width, units.y};
    const float aspect = static_cast<float>(viewer.size.x) / static_cast<float>(viewer.size.y);
    viewer.projection = glm::perspective(glm::radians(45.0f), aspect, 0.1f, 100.0f);

    // When something moves: say so. There is nothing to rebuild or commit.
    const glm::mat4 blade = blade_matrix(glfwGetTime());
    viewer.scene.set_part_transform(viewer.windmill, blade_part, blade);

    glClearColor(0.12f, 0.13f, 0.15f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (const std::uint32_t part : {board_part, blade_part}) {
        const bool has_spot = viewer.spot && viewer.spot->part == part;
        draw(viewer.square, viewer.projection * viewer.view * (part == blade_part ? blade : board_matrix()),
             has_spot ? std::optional{viewer.spot->uv} : std::nullopt);
    }
    glfwSwapBuffers(window);
}

GLFWwindow* open_window() {
    if (!glfwInit())
        return nullptr;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow* window = glfwCreateWindow(800, 500, "viewer", nullptr, nullptr);
    glfwMakeContextCurrent(window);
    return window && gladLoadGL(glfwGetProcAddress) ? window : nullptr;
}

} // namespace

int main() {
    GLFWwindow* window = open_window();
    if (!window) {
        std::cerr << "The viewer needs a display with OpenGL 3.3.\n";
        return 1;
    }
    Viewer viewer;
    prepare_drawing(viewer.square);
    make_pickable(viewer);
    glfwSetWindowUserPointer(window, &viewer);
    glfwSetMouseButtonCallback(window, on_mouse_button);

    draw_frame(viewer, window);
    std::cout << std::unitbuf << std::fixed << std::setprecision(2) << "Click the board or the blade.\n";
    while (!glfwWindowShouldClose(window)) {
        glfwWaitEventsTimeout(1.0 / 60);
        draw_frame(viewer, window);
    }
    glfwTerminate();
}
