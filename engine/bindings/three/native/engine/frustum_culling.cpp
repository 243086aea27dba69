// The primitives of a shape that may be in a convex volume. src/picker/volume.ts describes the exports.
#include "geometry.hpp"

#include "geometry/half_space.hpp"
#include "picking/shapes/shape.hpp"

namespace raypick::three {
namespace {

using detail::CenteredBox;
using detail::Child;
using detail::HalfSpace;

using Frustum = std::span<const HalfSpace, 6>;

Frustum frustum_at(const double* list) {
    return Frustum{reinterpret_cast<const HalfSpace*>(list + 1), Frustum::extent};
}

class FrustumSearch {
public:
    FrustumSearch(const Shape& shape, Frustum frustum, std::vector<std::uint32_t>& found)
        : primitives_{shape}, frustum_{frustum}, found_{found} {}

    void run() {
        if (primitives_.has_tree())
            return enter(Child::node(0));
        for (std::uint32_t number = 0; number < primitives_.size(); ++number)
            test(number);
    }

private:
    /// A segment counts as its box, because a tree of instances keeps their boxes as segments.
    [[nodiscard]] RAYPICK_INLINE bool is_wire_outside(std::uint32_t number) const {
        const detail::PrimitiveLayout& layout = primitives_.layout();
        const bool is_point = layout.kind == detail::PrimitiveKind::point;
        const Vec3f& a = layout.vertices->floats[is_point ? number : layout.indices[2 * number]];
        const Vec3f& b = is_point ? a : layout.vertices->floats[layout.indices[2 * number + 1]];
        for (const HalfSpace& plane : frustum_)
            if (std::max(plane.x * a.x, plane.x * b.x) + std::max(plane.y * a.y, plane.y * b.y) +
                    std::max(plane.z * a.z, plane.z * b.z) + plane.w <
                0)
                return true;
        return false;
    }

    [[nodiscard]] bool is_triangle_outside(std::uint32_t number) const {
        const detail::Primitive triangle = primitives_[number];
        return std::ranges::any_of(frustum_, [&](const HalfSpace& plane) {
            return std::ranges::all_of(triangle.polygon(),
                                       [&](const Vec4& corner) { return glm::dot(plane, corner) < 0; });
        });
    }

    RAYPICK_INLINE void test(std::uint32_t number) {
        if (!(primitives_.mesh() != nullptr ? is_triangle_outside(number) : is_wire_outside(number)))
            found_.push_back(number);
    }

    void enter(Child child) {
        if (child.is_leaf()) {
            for (const std::uint32_t number : primitives_.numbers_under(child))
                test(number);
            return;
        }
        detail::Node scratch;
        const detail::Node& node = primitives_.node(child, scratch);
        for (unsigned slot = 0, slots = node.child_count(); slot < slots; ++slot)
            if (!is_outside(CenteredBox{node.box(slot)}, frustum_))
                enter(node.children[slot]);
    }

    detail::ShapePrimitives primitives_;
    Frustum frustum_;
    std::vector<std::uint32_t>& found_;
};

} // namespace

RAYPICK_EXPORT bool frustum_meets(const Geometry* geometry, const double* planes) {
    const std::optional<Box> bounds = std::get_if<Mesh>(&geometry->shape())->bounds();
    if (!bounds)
        return false;
    CenteredBox box{*bounds};
    box.half += geometry->pose_error;
    return !is_outside(box, frustum_at(planes));
}

RAYPICK_EXPORT std::uint32_t* frustum_find(const Geometry* geometry, const double* planes) try {
    std::vector<std::uint32_t> found{0};
    FrustumSearch{geometry->shape(), frustum_at(planes), found}.run();
    found[0] = static_cast<std::uint32_t>(found.size() - 1);
    auto* list = static_cast<std::uint32_t*>(std::malloc(sizeof(std::uint32_t) * found.size()));
    if (list != nullptr)
        std::ranges::copy(found, list);
    return list;
} catch (const std::exception&) {
    return nullptr;
}

} // namespace raypick::three
