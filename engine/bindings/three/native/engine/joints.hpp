// The joint matrices of a three.js skeleton.
#pragma once

#include <raypick/geometry/transform.hpp>

#include <span>
#include <vector>

namespace raypick::three {

/// A `SkinnedMesh`'s `bindMatrixInverse` and `bindMatrix`, or a bone's `matrixWorld` and inverse.
struct Binding {
    Mat4 after;
    Mat4 before;
};

/// Each takes the mesh's space to itself. The products are in double, so a distant character keeps its
/// digits.
std::vector<Transform> joints_of(const Binding& mesh, std::span<const Binding> bones);

} // namespace raypick::three
