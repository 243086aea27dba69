#include "render/passes/id_comparison.hpp"

#include <algorithm>
#include <cmath>

namespace raypick::render {
namespace {

bool same_face(const Answer& a, const Answer& b) {
    if (!a || !b)
        return !a && !b;
    return a->object == b->object && a->part == b->part && a->face == b->face;
}

/// A pixel is on an edge if a neighbor's depth differs from its own by more than so many pixel widths.
constexpr double edge_step = 10;

bool is_on_edge(std::span<const Answer> picture, std::size_t pixel, const RenderView& eye) {
    const auto width = static_cast<std::size_t>(eye.viewport.size().width);
    if (pixel < width || pixel + width >= picture.size() || pixel % width == 0 || pixel % width == width - 1)
        return true;
    const double depth = *picture[pixel]->splat_depth;
    const double step = edge_step * eye.pixel_length * (eye.perspective ? depth : 1);
    for (const std::size_t middle : {pixel - width, pixel, pixel + width})
        for (const Answer& neighbor : picture.subspan(middle - 1, 3))
            if (!same_face(neighbor, picture[pixel]) || std::abs(*neighbor->splat_depth - depth) > step)
                return true;
    return false;
}

draw::DepthDifferences distribution_of(std::vector<double> differences) {
    if (differences.empty())
        return {};
    std::ranges::sort(differences);
    const auto percentile = [&](std::size_t percent) {
        return differences[(differences.size() - 1) * percent / 100];
    };
    return {differences.size(), percentile(50), percentile(95), percentile(99), differences.back()};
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

std::optional<draw::SplatsCompared>
compare_splat_depths(std::span<const Answer> by_gpu, std::span<const Answer> by_ray, const RenderView& eye) {
    const auto is_splat = [](const Answer& answer) { return answer && answer->splat_depth; };
    std::size_t pixels = 0;
    std::vector<double> everywhere;
    std::vector<double> off_edges;
    for (std::size_t i = 0; i < by_gpu.size(); ++i) {
        if (!is_splat(by_gpu[i]) && !is_splat(by_ray[i]))
            continue;
        ++pixels;
        if (!same_face(by_gpu[i], by_ray[i]))
            continue;
        everywhere.push_back(std::abs(*by_gpu[i]->splat_depth - *by_ray[i]->splat_depth));
        if (!is_on_edge(by_gpu, i, eye))
            off_edges.push_back(everywhere.back());
    }
    if (pixels == 0)
        return std::nullopt;
    return draw::SplatsCompared{pixels, distribution_of(std::move(everywhere)),
                                distribution_of(std::move(off_edges))};
}

} // namespace raypick::render
