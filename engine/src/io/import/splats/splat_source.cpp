#include "io/import/splats/splat_source.hpp"

#include "io/import/materials.hpp"
#include "io/text.hpp"

#include <raypick/io/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace raypick::io {

static_assert(limits::splats <= Splats::max_count);

ImportedSplats import_splats(const SplatSource& source, const LoadStep& step) {
    constexpr std::size_t splats_between_reports = 65'536;
    std::size_t calls = 0;
    const auto splat_at = [&](std::size_t number) {
        if (calls++ % splats_between_reports == 0)
            step.report(calls, source.count);
        return at_place([&] { return fmt::format("splat {}", number); },
                        [&] { return source.splat_at(number); });
    };
    ImportedSplats imported{Splats{source.count, splat_at, {.tree = Tree::skip}}};
    if (step.appearances() == Appearances::skip)
        return imported;
    imported.colors.reserve(source.count);
    for (std::size_t number = 0; number < source.count; ++number) {
        const Vec3 stated = source.color_at(number);
        const Color color = to_srgb({stated.x, stated.y, stated.z}, source.color_space);
        imported.colors.emplace_back(color.red, color.green, color.blue, 1);
    }
    return imported;
}

ImportedModel model_of(ImportedSplats splats) {
    ImportedModel model;
    model.add_root({}, {.splats = std::move(splats)});
    return model;
}

std::size_t checked_splat_count(std::uint64_t count) {
    if (count > limits::splats)
        throw Error{
            fmt::format("it has {} splats, which is more than the limit of {}", count, limits::splats)};
    return static_cast<std::size_t>(count);
}

Vec3 color_of_harmonic(const Vec3& coefficients) {
    constexpr double basis = 0.28209479177387814; // 1 / (2 sqrt(pi))
    return 0.5 + basis * coefficients;
}

Vec3 scale_of_logarithms(const Vec3& logarithms) {
    return {std::exp(logarithms.x), std::exp(logarithms.y), std::exp(logarithms.z)};
}

std::array<double, 4> with_largest_component(const Vec3& others, std::size_t place) {
    const double largest =
        std::sqrt(std::max(0.0, 1 - others.x * others.x - others.y * others.y - others.z * others.z));
    std::array<double, 4> quaternion{largest, others.x, others.y, others.z};
    for (std::size_t i = 0; i < place; ++i)
        std::swap(quaternion[i], quaternion[i + 1]);
    return quaternion;
}

} // namespace raypick::io
