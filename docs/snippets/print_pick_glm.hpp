#include <glm/glm.hpp>
#include <iostream>

// viewport: the picture's left, top, width and height in the window. cursor: as the window gave it.
// window, framebuffer: ask for both sizes at the click, as with glfwGetWindowSize and glfwGetFramebufferSize.
// clip: opengl, direct3d or vulkan.
inline void print_pick(const glm::mat4& view, const glm::mat4& projection, glm::vec4 viewport,
                       glm::vec2 window, glm::vec2 framebuffer, glm::vec2 cursor, glm::vec3 origin,
                       glm::vec3 direction, const char* clip = "opengl", std::ostream& out = std::cout) {
    const auto line = [&out](const char* key, const float* numbers, int count) {
        out << "raypick: " << key;
        for (int i = 0; i < count; ++i)
            out << ' ' << numbers[i];
        out << '\n' << std::flush;
    };
    const auto precision = out.precision(9);
    out << "raypick: clip " << clip << '\n';
    line("view", &view[0][0], 16);
    line("projection", &projection[0][0], 16);
    line("viewport", &viewport[0], 4);
    line("window_size", &window[0], 2);
    line("framebuffer_size", &framebuffer[0], 2);
    line("cursor", &cursor[0], 2);
    line("origin", &origin[0], 3);
    line("direction", &direction[0], 3);
    out.precision(precision);
}
