// The vector code, written once with Highway and chosen for the CPU at run time.
//
// It works in float and decides nothing. It names every triangle that the ray could touch, allowing for all
// its own rounding, and one scalar function in double judges each. So every CPU gives the same answer, with
// or without a tree.
#pragma once

#include "mesh/mesh_data.hpp"

namespace raypick::detail {

/// A ray in a mesh's space that starts at or in its bounds.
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
inline constexpr double max_reciprocal = 0x1p30;
inline constexpr float max_coordinate = 1e28F;

class TreeWatcher {
public:
    virtual void enter(Child child) = 0;

protected:
    ~TreeWatcher() = default;
};

class CandidateSink {
public:
    /// Returns how far along the ray candidates are still wanted; below zero for none.
    virtual float take(std::uint32_t triangle, const std::array<Vec3f, 3>& corners) = 0;

    TreeWatcher* watcher = nullptr;

protected:
    ~CandidateSink() = default;
};

/// Through the tree, nearest box first.
void traverse(const MeshData& mesh, const KernelRay& ray, CandidateSink& sink);

/// With no tree, in the order of the triangles.
void scan(const MeshData& mesh, const KernelRay& ray, CandidateSink& sink);

/// Around one or more positions; none if a coordinate is NaN or beyond `max_coordinate`.
std::optional<Box> measure(std::span<const Vec3f> positions);

/// 0 for none.
std::uint32_t greatest_index(std::span<const std::uint32_t> indices);

} // namespace raypick::detail
