#include <DirectXMath.h>
#include <iostream>

// viewport: left, top, width, height, in the cursor's units. The matrices are not transposed for a shader.
inline void print_pick(DirectX::CXMMATRIX view, DirectX::CXMMATRIX projection, DirectX::XMFLOAT4 viewport,
                       DirectX::XMFLOAT2 cursor, const DirectX::XMVECTOR& origin,
                       const DirectX::XMVECTOR& direction, std::ostream& out = std::cout) {
    const auto line = [&out](const char* key, const auto& value, int count) {
        out << "\nraypick: " << key;
        for (int i = 0; i < count; ++i)
            out << ' ' << reinterpret_cast<const float*>(&value)[i];
    };
    const auto precision = out.precision(9);
    out << "raypick: clip direct3d\nraypick: vectors rows";
    line("view", view, 16);
    line("projection", projection, 16);
    line("viewport", viewport, 4);
    line("cursor", cursor, 2);
    line("origin", origin, 3);
    line("direction", direction, 3);
    out << std::endl;
    out.precision(precision);
}
