#include "mesh/vertices.hpp"

#include "geometry/sort.hpp"
#include "mesh/checks.hpp"
#include "mesh/simd/reductions.hpp"
#include "text/wording.hpp"

#include <raypick/error.hpp>

#include <tuple>

namespace raypick::detail {
namespace {

template <typename Position>
void check_range(std::span<const Position> positions, std::string_view name) {
    for (const Position& given : positions)
        if (const Vec3 p{given}; !is_finite(p) || largest(magnitudes(p)) > max_coordinate)
            throw Error{std::string{name} + " " + std::to_string(&given - positions.data()) + " (" +
                        number_text(p.x) + ", " + number_text(p.y) + ", " + number_text(p.z) + ") is " +
                        (is_finite(p) ? "past the limit of " + number_text(max_coordinate) : "not finite")};
}

template <typename Measure>
double median_of(std::span<Vec3> points, const Measure& measure) {
    const auto middle = points.begin() + std::ssize(points) / 2;
    std::ranges::nth_element(points, middle, {}, measure);
    return measure(*middle);
}

/// The positions must have passed `check_range`.
Vertices from_doubles(const Vec3& origin, Positions positions) {
    check_one_each(positions.values.size(), "floats", positions.doubles.size(), "doubles");
    Vertices vertices{std::move(positions.values), std::move(positions.doubles), {}, origin};
    if (!is_zero(origin)) {
        vertices.own_floats = vertices.floats;
        for (std::size_t i = 0; i < vertices.size(); ++i)
            vertices.floats[i] = Vec3f{vertices.doubles[i] -= origin};
    }
    vertices.bounds = bounds_of(vertices);
    return vertices;
}

} // namespace

Bulk bulk_of(std::span<const Vec3> points) {
    std::array<Vec3, 63> room{};
    std::span<Vec3> sample{room.data(), std::min(room.size(), points.size())};
    for (std::uint64_t i = 0; i < sample.size(); ++i)
        sample[i] = points[static_cast<std::size_t>(i * points.size() / sample.size())];
    // A stray value counts once, however often it is repeated.
    sort_by(sample, [](const Vec3& p) { return std::tuple{p.x, p.y, p.z}; });
    sample = {sample.begin(), std::unique(sample.begin(), sample.end())};

    Vec3 median{0, 0, 0};
    for (int axis = 0; axis < 3; ++axis)
        median[axis] = median_of(sample, [axis](const Vec3& p) { return p[axis]; });
    const double spread = median_of(sample, [&](const Vec3& p) { return largest(magnitudes(p - median)); });
    if (!Bulk{median, spread}.is_far_from({0, 0, 0}))
        return {{0, 0, 0}, spread};
    // A multiple of a coarse power of two is subtracted with no rounding.
    const double step = spread > std::numeric_limits<float>::min() ? std::ldexp(1.0, std::ilogb(spread)) : 0;
    return {step > 0 ? glm::round(median / step) * step : median, spread};
}

std::shared_ptr<const Vertices> checked_vertices(Positions positions) {
    if (positions.values.size() > std::numeric_limits<std::uint32_t>::max())
        throw Error{"there are more vertices than 32 bits can number"};
    if (positions.doubles.empty())
        return std::make_shared<Vertices>(vertices_about({0, 0, 0}, std::move(positions), "vertex"));
    check_range<Vec3>(positions.doubles, "vertex");
    const Vec3 origin = bulk_of(positions.doubles).origin;
    return std::make_shared<Vertices>(from_doubles(origin, std::move(positions)));
}

Vertices vertices_about(const Vec3& origin, Positions positions, std::string_view name) {
    if (positions.doubles.empty() && is_zero(origin)) {
        const std::optional<Box> bounds = checked_bounds(positions.values, name);
        return {std::move(positions.values), {}, bounds};
    }
    if (positions.doubles.empty())
        positions.doubles = std::vector<Vec3>(positions.values.begin(), positions.values.end());
    check_range<Vec3>(positions.doubles, name);
    return from_doubles(origin, std::move(positions));
}

std::optional<Box> checked_bounds(std::span<const Vec3f> positions, std::string_view name) {
    if (positions.empty())
        return std::nullopt;
    const std::optional<Box> bounds = bounds_of(positions);
    if (!bounds)
        check_range(positions, name);
    return bounds;
}

std::optional<Box> bounds_of(const Vertices& vertices) {
    if (vertices.doubles.empty())
        return checked_bounds(vertices.floats);
    Box box{vertices.doubles.front(), vertices.doubles.front()};
    for (const Vec3& vertex : vertices.doubles)
        box = merged(box, {vertex, vertex});
    return box;
}

std::optional<Box> bounds_of(const Vertices& vertices, std::span<const std::uint32_t> numbers) {
    Box box{Vec3{infinity}, Vec3{-infinity}};
    for (const std::uint32_t number : numbers)
        box = merged(box, {vertices[number], vertices[number]});
    return numbers.empty() ? std::nullopt : std::optional{box};
}

} // namespace raypick::detail
