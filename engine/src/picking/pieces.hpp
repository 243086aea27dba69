/// Every shape as a numbered list of simple pieces, so that screen queries are written once for all.
#pragma once

#include "mesh/mesh_data.hpp"
#include "picking/screen_space.hpp"

#include <raypick/scene/object.hpp>

namespace raypick::detail {

/// A point, a segment or a triangle; with no corners, the unit sphere.
struct Piece {
    /// Two of each of a plane's triangles are directions, so that three of them cover it.
    std::array<Vec4, 3> corners;
    unsigned corner_count;
    std::uint32_t number;

    [[nodiscard]] bool is_sphere() const { return corner_count == 0; }
    [[nodiscard]] std::span<const Vec4> polygon() const { return {corners.data(), corner_count}; }
};

class Pieces {
public:
    explicit Pieces(const Shape& shape);

    [[nodiscard]] const Shape& shape() const { return *shape_; }
    [[nodiscard]] std::uint32_t size() const { return size_; }
    /// Null for a shape that has none.
    [[nodiscard]] const BoxTree* tree() const { return tree_; }

    /// Whether the pieces come from a caller's buffers, in float, and have numbers that the caller knows.
    [[nodiscard]] bool are_listed() const { return positions_ != nullptr; }
    [[nodiscard]] bool are_surfaces() const { return corner_count_ == 0 || corner_count_ == 3; }

    [[nodiscard]] Piece operator[](std::uint32_t number) const {
        if (!are_listed())
            return made_piece(number);
        Piece piece{{}, corner_count_, number};
        for (unsigned corner = 0; corner < corner_count_; ++corner)
            piece.corners[corner] = Vec4{positions_[vertex_number(number, corner)], 1};
        return piece;
    }

    /// The same from a leaf of the tree, which for a mesh holds the corners side by side.
    [[nodiscard]] Piece in_leaf(Child leaf, std::uint32_t place) const {
        Piece piece{{}, corner_count_, tree_->order[leaf.first() + place]};
        for (unsigned corner = 0; corner < corner_count_; ++corner)
            piece.corners[corner] = corner_in_leaf(leaf, place, corner);
        return piece;
    }

    /// For each piece of a leaf, the most that a form is at its corners.
    [[nodiscard]] std::array<double, leaf_capacity> greatest_in_leaf(Child leaf, const Form& form) const;

    /// Starts loading a node or leaf, so that several can be on their way at once.
    void prefetch(Child child) const;

    /// Only for listed pieces.
    [[nodiscard]] std::uint32_t vertex_number(std::uint32_t piece, unsigned corner) const {
        return indices_ == nullptr ? piece : indices_[std::size_t{piece} * corner_count_ + corner];
    }

    /// Whether the side from a corner to the next is one that a user sees as an edge.
    [[nodiscard]] bool is_edge(const Piece& piece, unsigned side) const;

    /// Of any length, at a point of the piece. Zero for lines, points and triangles with no area.
    [[nodiscard]] Vec3 normal(const Piece& piece, const Vec3& point) const;

    /// From the pieces' space to the shape's. They differ only for a sphere.
    [[nodiscard]] Mat4 to_shape() const;

private:
    [[nodiscard]] Vec4 corner_in_leaf(Child leaf, std::uint32_t place, unsigned corner) const {
        if (leaf_corners_ == nullptr)
            return {positions_[vertex_number(tree_->order[leaf.first() + place], corner)], 1};
        const std::size_t row = leaf.count();
        const float* x = leaf_corners_ + std::size_t{9} * leaf.first() + 3 * row * corner + place;
        return {x[0], x[row], x[2 * row], 1};
    }

    [[nodiscard]] Piece made_piece(std::uint32_t number) const;

    const Shape* shape_;
    std::uint32_t size_ = 1;
    unsigned corner_count_ = 3;
    const BoxTree* tree_ = nullptr;
    const Vec3f* positions_ = nullptr;
    const std::uint32_t* indices_ = nullptr;
    const float* leaf_corners_ = nullptr;
};

/// What a flat surface hides: all that every one of the half-spaces keeps.
using ShadowVolume = std::vector<Form>;

/// Cuts a convex polygon, a segment or a point down to what the half-spaces keep. It may repeat corners.
void clip_polygon(std::vector<Vec4>& polygon, std::span<const Form> half_spaces);

/// The same for a segment, with no allocation. False if nothing is left.
[[nodiscard]] bool clip_segment(Vec4& from, Vec4& to, std::span<const Form> half_spaces);

[[nodiscard]] inline bool keeps(std::span<const Form> half_spaces, const Vec4& point) {
    for (const Form& form : half_spaces)
        if (!(glm::dot(form, point) >= 0))
            return false;
    return true;
}

} // namespace raypick::detail
