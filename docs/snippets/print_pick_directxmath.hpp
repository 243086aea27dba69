#include <array>
#include <iostream>

// Takes XMMATRIX or XMFLOAT4X4, not transposed for a shader, and XMVECTOR or XMFLOAT3.
// viewport: the picture's left, top, width and height in the window. cursor: as the window gave it.
// window: the size from GetClientRect at the click. framebuffer: the size of the swap chain's buffer.
template <typename Matrix, typename Vector>
void print_pick(const Matrix& view, const Matrix& projection, std::array<float, 4> viewport,
                std::array<float, 2> window, std::array<float, 2> framebuffer, std::array<float, 2> cursor,
                const Vector& origin, const Vector& direction, std::ostream& out = std::cout) {
    const auto line = [&out](const char* key, const auto& floats, int count) {
        out << "\nraypick: " << key;
        for (int i = 0; i < count; ++i)
            out << ' ' << reinterpret_cast<const float*>(&floats)[i];
    };
    const auto precision = out.precision(9);
    out << "raypick: clip direct3d\nraypick: vectors rows";
    line("view", view, 16);
    line("projection", projection, 16);
    line("viewport", viewport, 4);
    line("window_size", window, 2);
    line("framebuffer_size", framebuffer, 2);
    line("cursor", cursor, 2);
    line("origin", origin, 3);
    line("direction", direction, 3);
    out << '\n' << std::flush;
    out.precision(precision);
}
