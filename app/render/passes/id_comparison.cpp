#include "render/passes/id_comparison.hpp"

#include <algorithm>

namespace raypick::render {
namespace {

bool same_face(const Answer& a, const Answer& b) {
    if (!a || !b)
        return !a && !b;
    return a->object == b->object && a->part == b->part && a->face == b->face;
}

} // namespace

std::vector<Agreement> compare(std::span<const Answer> first, std::span<const Answer> second,
                               PixelSize size) {
    const auto index = [&](int x, int y) {
        return PixelSize{size.width, y}.area() + static_cast<std::size_t>(x);
    };
    const auto agrees_nearby = [&](int x, int y) {
        const PixelRect around = intersection({x - 1, y - 1, x + 2, y + 2}, whole(size));
        for (int row = around.bottom; row < around.top; ++row)
            for (int column = around.left; column < around.right; ++column)
                if (same_face(first[index(x, y)], second[index(column, row)]) ||
                    same_face(second[index(x, y)], first[index(column, row)]))
                    return true;
        return false;
    };

    std::vector<Agreement> pixels(size.area(), Agreement::same);
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x)
            if (const std::size_t i = index(x, y); !same_face(first[i], second[i]))
                pixels[i] = agrees_nearby(x, y) ? Agreement::on_edge : Agreement::off_edge;
    return pixels;
}

draw::GpuCompared count(std::span<const Agreement> pixels) {
    const auto number_of = [&](Agreement kind) -> std::size_t { return std::ranges::count(pixels, kind); };
    return {pixels.size(), pixels.size() - number_of(Agreement::same), number_of(Agreement::off_edge)};
}

} // namespace raypick::render
