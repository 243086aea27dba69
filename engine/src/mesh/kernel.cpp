#include "mesh/kernel.hpp"

#include "geometry/boxes.hpp"
#include "mesh/leaves.hpp"

#include <bit>
#include <cstring>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mesh/kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace raypick::detail::HWY_NAMESPACE {
#include "mesh/kernel_triangles.inl"

#include "mesh/kernel_scan.inl"
#include "mesh/kernel_traverse.inl"
} // namespace raypick::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raypick::detail {

HWY_EXPORT(traverse_tree);
HWY_EXPORT(scan_triangles);
HWY_EXPORT(measure_positions);
HWY_EXPORT(greatest_of_indices);

void traverse(const MeshData& mesh, const KernelRay& ray, CandidateSink& sink) {
    HWY_DYNAMIC_DISPATCH(traverse_tree)(mesh, ray, sink);
}

void scan(const MeshData& mesh, const KernelRay& ray, CandidateSink& sink) {
    HWY_DYNAMIC_DISPATCH(scan_triangles)(mesh, ray, sink);
}

std::optional<Box> measure(std::span<const Vec3f> positions) {
    return HWY_DYNAMIC_DISPATCH(measure_positions)(positions);
}

std::uint32_t greatest_index(std::span<const std::uint32_t> indices) {
    return HWY_DYNAMIC_DISPATCH(greatest_of_indices)(indices);
}

} // namespace raypick::detail
#endif
