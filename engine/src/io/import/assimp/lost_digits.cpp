#if RAYPICK_WITH_ASSIMP

#include "io/import/assimp/lost_digits.hpp"

#include "geometry/math.hpp"
#include "io/import/assimp/assimp_scene.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace raypick::io {
namespace {

/// A coordinate as the file has it, and the scale from there to the model.
struct StoredCoordinate {
    double size = 0;
    double scale = 1;

    [[nodiscard]] double in_model() const { return size * scale; }
};

StoredCoordinate stored_coordinate(const Vec3& position, const Transform& to_model) {
    const Mat4& m = to_model.matrix;
    return {detail::largest(detail::magnitudes(position)),
            std::max({detail::norm(Vec3{m[0]}), detail::norm(Vec3{m[1]}), detail::norm(Vec3{m[2]})})};
}

struct VertexSamples {
    std::vector<Vec3> positions;
    /// From each to the next vertex of its mesh, which in Assimp's order is mostly along an edge.
    std::vector<double> edges;
    /// For each, the largest of the coordinates and translations that place it.
    std::vector<StoredCoordinate> largest;
};

VertexSamples sample_vertices(const ImportedModel& model) {
    constexpr std::size_t wanted = 20'000;
    const auto larger = [](const StoredCoordinate& a, const StoredCoordinate& b) {
        return a.in_model() < b.in_model() ? b : a;
    };
    const std::vector<Transform> to_model = model_transforms(model.nodes);
    std::size_t uses = 0;
    for (const ImportedNode& node : model.nodes)
        uses += node.meshes.size();
    VertexSamples samples;
    std::vector<StoredCoordinate> translations;
    for (const ImportedNode& node : model.nodes) {
        const Transform& placed = to_model[translations.size()];
        const StoredCoordinate own = stored_coordinate(Vec3{to_transform(node.state.placement).matrix[3]},
                                                       node.parent ? to_model[*node.parent] : Transform{});
        translations.push_back(node.parent ? larger(own, translations[*node.parent]) : own);
        for (const MeshUse& use : node.meshes) {
            const auto& vertices = model.meshes[use.mesh].vertices;
            const auto all = vertices ? std::span{vertices->positions} : std::span<const Vec3>{};
            for (std::size_t i = 0; i < all.size(); i += 1 + all.size() * uses / wanted) {
                const Vec3 position{placed.matrix * Vec4{all[i], 1}};
                const Vec3 edge{placed.matrix * Vec4{all[(i + 1) % all.size()] - all[i], 0}};
                if (!detail::is_finite(position) || !detail::is_finite(edge))
                    continue;
                samples.positions.push_back(position);
                samples.edges.push_back(detail::norm(edge));
                samples.largest.push_back(larger(translations.back(), stored_coordinate(all[i], placed)));
            }
        }
    }
    return samples;
}

template <typename Value, typename Key = std::identity>
Value median_by(std::vector<Value> values, Key key = {}) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle, {}, key);
    return *middle;
}

/// Returns the most that a number of about this size in the text loses as a float.
double rounding_in_text(std::string_view text, double size) {
    const auto is_of_number = [](char c) {
        return (c >= '0' && c <= '9') || c == '.' || c == 'e' || c == 'E' || c == '+';
    };
    double most = 0;
    for (auto end = text.begin(); end != text.end();) {
        const auto start = std::find_if(end, text.end(), is_of_number);
        end = std::find_if_not(start, text.end(), is_of_number);
        if (const double number = to_number({start, end}).value_or(0); number > size / 2 && number < size * 2)
            most = std::max(most, std::abs(number - static_cast<float>(number)));
    }
    return most;
}

} // namespace

Box middle_box(std::span<const Vec3> points) {
    const auto strays = std::ssize(points) / 10;
    std::vector<double> values(points.size());
    Box box;
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::transform(points, values.begin(), [&](const Vec3& point) { return point[axis]; });
        std::ranges::nth_element(values, values.begin() + strays);
        box.min[axis] = *(values.begin() + strays);
        std::ranges::nth_element(values, values.end() - 1 - strays);
        box.max[axis] = *(values.end() - 1 - strays);
    }
    return box;
}

void refuse_lost_digits(const ImportedModel& model, std::optional<std::string_view> bytes) {
    VertexSamples samples = sample_vertices(model);
    if (samples.positions.empty())
        return;
    const StoredCoordinate stored = median_by(std::move(samples.largest), &StoredCoordinate::in_model);
    // Below this a float keeps four decimals, and a model that is a single point is not far out.
    constexpr double nearest = 1000;
    if (stored.size < nearest)
        return;
    const Box box = middle_box(samples.positions);
    const double width = detail::largest(box.max - box.min);
    // That is a pixel when the model fills a window, or less where it would bend the model's edges.
    const double visible = std::clamp(median_by(std::move(samples.edges)) / 50, width / 10'000, width / 1000);
    double error = std::ldexp(stored.scale, std::ilogb(stored.size) - std::numeric_limits<float>::digits);
    if (error > visible && bytes)
        error = stored.scale * rounding_in_text(*bytes, stored.size);
    if (error > visible)
        throw Error{fmt::format(
            "digits were lost: it lies {:.7g} from the origin, where the single precision in which this "
            "format is read moves its vertices by up to {:.2g}; move it to the origin, or export it as OBJ "
            "or PLY, which keep every digit",
            stored.in_model(), error)};
}

} // namespace raypick::io

#endif
