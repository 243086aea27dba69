#include "picking/pieces.hpp"

#include <hwy/cache_control.h>

namespace raypick::detail {

namespace {

/// Each side of a box is two triangles, whose third sides are its diagonal. Sides go -x, +x, -y, and so on.
Piece box_piece(const Box& box, std::uint32_t number) {
    const int axis = static_cast<int>(number / 4);
    const Vec3& own = number / 2 % 2 == 0 ? box.min : box.max;
    const Vec3& start = number % 2 == 0 ? box.min : box.max;
    const Vec3& opposite = number % 2 == 0 ? box.max : box.min;
    Piece piece{{Vec4{start, 1}, Vec4{start, 1}, Vec4{opposite, 1}}, 3, number};
    piece.corners[1][(axis + 1) % 3] = opposite[(axis + 1) % 3];
    for (Vec4& corner : piece.corners)
        corner[axis] = own[axis];
    return piece;
}

Piece plane_piece(const Plane& plane, std::uint32_t number) {
    const Vec3 normal = unit(plane.normal);
    const Vec3 first = any_unit_across(normal);
    const Vec3 second = glm::cross(normal, first);
    const std::array<Vec3, 3> spokes{first, second - first, -second - first};
    return {{Vec4{plane.point, 1}, Vec4{spokes[number], 0}, Vec4{spokes[(number + 1) % 3], 0}}, 3, number};
}

/// Where a form changes sign between two points. It is the same whichever comes first.
Vec4 crossing_between(const Vec4& a, double at_a, const Vec4& b, double at_b) {
    return (at_a * b - at_b * a) / (at_a - at_b);
}

} // namespace

Pieces::Pieces(const Shape& shape) : shape_{&shape} {
    const auto list = [&](const auto& source, std::size_t count, unsigned corners) {
        size_ = static_cast<std::uint32_t>(count);
        corner_count_ = corners;
        positions_ = source.positions().data();
        tree_ = source.detail_data().tree.empty() ? nullptr : &source.detail_data().tree;
    };
    if (const auto* mesh = std::get_if<Mesh>(&shape)) {
        list(*mesh, mesh->triangle_count(), 3);
        indices_ = mesh->indices().data();
        leaf_corners_ = mesh->detail_data().leaf_corners.data();
    } else if (const auto* lines = std::get_if<Lines>(&shape)) {
        list(*lines, lines->segment_count(), 2);
        indices_ = lines->indices().data();
    } else if (const auto* points = std::get_if<Points>(&shape)) {
        list(*points, points->vertex_count(), 1);
    } else if (std::holds_alternative<Sphere>(shape)) {
        corner_count_ = 0;
    } else {
        size_ = std::holds_alternative<Box>(shape) ? 12 : 3;
    }
}

Piece Pieces::made_piece(std::uint32_t number) const {
    if (const auto* box = std::get_if<Box>(shape_))
        return box_piece(*box, number);
    if (const auto* plane = std::get_if<Plane>(shape_))
        return plane_piece(*plane, number);
    return {{}, 0, number};
}

std::array<double, leaf_capacity> Pieces::greatest_in_leaf(Child leaf, const Form& form) const {
    std::array<double, leaf_capacity> greatest{};
    for (std::uint32_t place = 0; place < leaf.count(); ++place) {
        greatest[place] = -infinity;
        for (unsigned corner = 0; corner < corner_count_; ++corner)
            greatest[place] = std::max(greatest[place], glm::dot(form, corner_in_leaf(leaf, place, corner)));
    }
    return greatest;
}

void Pieces::prefetch(Child child) const {
    const auto load = [](const auto* first, std::size_t count) {
        constexpr std::size_t cache_line = 64;
        const std::span<const std::byte> bytes = std::as_bytes(std::span{first, count});
        for (std::size_t offset = 0; offset < bytes.size(); offset += cache_line)
            hwy::Prefetch(&bytes[offset]);
        hwy::Prefetch(&bytes.back());
    };
    if (!child.is_leaf()) {
        load(&tree_->nodes[child.number()], 1);
        return;
    }
    load(&tree_->order[child.first()], child.count());
    if (leaf_corners_ != nullptr)
        load(leaf_corners_ + std::size_t{9} * child.first(), std::size_t{9} * child.count());
}

bool Pieces::is_edge(const Piece& piece, unsigned side) const {
    if (const auto* mesh = std::get_if<Mesh>(shape_))
        return mesh->is_outline(piece.number, static_cast<int>(side));
    return std::holds_alternative<Box>(*shape_) ? side < 2 : piece.corner_count == 2 && side == 0;
}

Vec3 Pieces::normal(const Piece& piece, const Vec3& point) const {
    if (piece.is_sphere())
        return point;
    if (const auto* plane = std::get_if<Plane>(shape_))
        return plane->normal;
    Vec3 normal{0, 0, 0};
    if (std::holds_alternative<Box>(*shape_))
        normal[static_cast<int>(piece.number / 4)] = piece.number / 2 % 2 == 0 ? -1 : 1;
    else if (piece.corner_count == 3)
        normal =
            glm::cross(Vec3{piece.corners[1] - piece.corners[0]}, Vec3{piece.corners[2] - piece.corners[0]});
    return normal;
}

Mat4 Pieces::to_shape() const {
    Mat4 matrix{1.0};
    if (const auto* sphere = std::get_if<Sphere>(shape_)) {
        matrix *= sphere->radius;
        matrix[3] = Vec4{sphere->center, 1};
    }
    return matrix;
}

// Sutherland and Hodgman (1974), in homogeneous coordinates.
void clip_polygon(std::vector<Vec4>& polygon, std::span<const Form> half_spaces) {
    for (const Form& form : half_spaces) {
        if (std::all_of(polygon.begin(), polygon.end(),
                        [&](const Vec4& p) { return glm::dot(form, p) >= 0; }))
            continue;
        const std::size_t count = polygon.size();
        for (std::size_t i = 0; i < count; ++i) {
            const Vec4 from = polygon[i];
            const Vec4 to = polygon[i + 1 == count ? 0 : i + 1];
            const double at_from = glm::dot(form, from);
            const double at_to = glm::dot(form, to);
            if (at_from >= 0)
                polygon.push_back(from);
            if (std::min(at_from, at_to) < 0 && std::max(at_from, at_to) > 0)
                polygon.push_back(crossing_between(from, at_from, to, at_to));
        }
        polygon.erase(polygon.begin(), polygon.begin() + static_cast<std::ptrdiff_t>(count));
    }
}

bool clip_segment(Vec4& from, Vec4& to, std::span<const Form> half_spaces) {
    for (const Form& form : half_spaces) {
        const double at_from = glm::dot(form, from);
        const double at_to = glm::dot(form, to);
        if (!(at_from >= 0 || at_to >= 0))
            return false;
        if (at_from < 0 || at_to < 0)
            (at_from < 0 ? from : to) = crossing_between(from, at_from, to, at_to);
    }
    return true;
}

} // namespace raypick::detail
