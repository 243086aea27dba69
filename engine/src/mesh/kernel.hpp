// The types of the vector kernel, which is written once with Highway in the kernel_*.inl files.
//
// It works in float and decides nothing. It names every triangle that the ray could touch, allowing for all
// its own rounding, and one scalar function in double judges each. So every CPU gives the same answer, with
// or without a tree.
//
// A judge is `float(const LeafTriangle&)`. It returns how far along the ray candidates are still
// wanted; below zero for none.
#pragma once

#include "mesh/mesh_data.hpp"

namespace raypick::detail {

/// A ray in a mesh's space that starts near it.
struct KernelRay {
    std::array<float, 3> origin;
    /// Its largest component is 1 or -1, and distances are multiples of it.
    std::array<float, 3> direction;
    /// One over `direction`, within `max_reciprocal`.
    std::array<float, 3> reciprocal;
    /// Which component is the largest.
    unsigned axis;
    /// Covers the rounding that grows with the origin's distance from zero, and what came before float.
    float margin;
    float length;
};

/// Turns the ray by less than `box_margin` allows for, and overflows with no coordinate that a mesh may have.
inline constexpr double max_reciprocal = 0x1p28;

class TreeWatcher {
public:
    virtual void enter(Child child) = 0;

protected:
    ~TreeWatcher() = default;
};

/// One lane of a leaf's rows.
struct LeafTriangle {
    const float* first;
    std::size_t row_length;
    std::uint32_t number;
    const std::uint32_t* indices;

    [[nodiscard]] Vec3f corner(std::size_t n) const {
        const float* x = first + 3 * n * row_length;
        return {x[0], x[row_length], x[2 * row_length]};
    }
};

} // namespace raypick::detail
