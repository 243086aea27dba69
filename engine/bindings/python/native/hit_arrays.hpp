// The arrays of a flat `raypick.Hits`, to write hits to or read them from.
#pragma once

#include "arrays.hpp"

#include <raypick/picking/hit.hpp>

#include <limits>

namespace raypick::python {

/// The Python object must outlive it. Several threads may use different rows at once.
class HitArrays {
public:
    explicit HitArrays(nb::handle hits)
        : hit_{column<bool>(hits, "hit")}, front_{column<bool>(hits, "front")},
          distance_{column<double>(hits, "distance")}, point_{column<double, 3>(hits, "point")},
          normal_{column<double, 3>(hits, "normal")}, barycentric_{column<double, 3>(hits, "barycentric")},
          face_{column<std::int64_t>(hits, "face")}, triangle_{column<std::int32_t>(hits, "triangle")},
          object_{column<std::int32_t>(hits, "object")}, part_{column<std::int32_t>(hits, "part")} {}

    void write(std::size_t row, const SceneHit& hit) const {
        hit_[row] = true;
        front_[row] = hit.front;
        distance_[row] = hit.distance;
        put(point_, row, hit.point);
        put(normal_, row, hit.normal);
        object_[row] = static_cast<std::int32_t>(hit.object);
        part_[row] = static_cast<std::int32_t>(hit.part);
        if (hit.triangle) {
            put(barycentric_, row, hit.triangle->barycentric);
            face_[row] = hit.triangle->face;
            triangle_[row] = static_cast<std::int32_t>(hit.triangle->index);
        } else {
            // As in a selection, a segment, a point, a billboard or a splat counts as a face.
            const auto number = hit.segment  ? hit.segment
                                : hit.vertex ? hit.vertex
                                : hit.splat  ? hit.splat
                                             : hit.billboard;
            put(barycentric_, row, Vec3{nan});
            face_[row] = number ? std::int64_t{*number} : -1;
            triangle_[row] = -1;
        }
    }

    void write(std::size_t row, const std::optional<SceneHit>& hit) const {
        if (hit) {
            write(row, *hit);
            return;
        }
        hit_[row] = front_[row] = false;
        distance_[row] = infinity;
        for (double* vectors : {point_, normal_, barycentric_})
            put(vectors, row, Vec3{nan});
        face_[row] = triangle_[row] = object_[row] = part_[row] = -1;
    }

    /// Gives what `leave` needs of a hit.
    [[nodiscard]] std::optional<SceneHit> read(std::size_t row) const {
        if (!hit_[row])
            return std::nullopt;
        SceneHit hit{{distance_[row], get(point_, row), get(normal_, row), front_[row]},
                     static_cast<ObjectId>(object_[row])};
        hit.part = static_cast<std::uint32_t>(part_[row]);
        if (const Vec3 weights = get(barycentric_, row); triangle_[row] >= 0)
            hit.triangle = {.index = static_cast<std::uint32_t>(triangle_[row]),
                            .barycentric = {weights.x, weights.y, weights.z}};
        return hit;
    }

    static constexpr double infinity = std::numeric_limits<double>::infinity();

private:
    static constexpr double nan = std::numeric_limits<double>::quiet_NaN();

    template <typename Number, nb::ssize_t... width>
    static Number* column(nb::handle hits, const char* name) {
        return nb::cast<Column<Number, width...>>(hits.attr(name), false).data();
    }

    static void put(double* vectors, std::size_t row, const auto& vector) {
        for (int axis = 0; axis < 3; ++axis)
            vectors[3 * row + axis] = vector[axis];
    }

    static Vec3 get(const double* vectors, std::size_t row) {
        return {vectors[3 * row], vectors[3 * row + 1], vectors[3 * row + 2]};
    }

    bool* hit_;
    bool* front_;
    double* distance_;
    double* point_;
    double* normal_;
    double* barycentric_;
    std::int64_t* face_;
    std::int32_t* triangle_;
    std::int32_t* object_;
    std::int32_t* part_;
};

} // namespace raypick::python
