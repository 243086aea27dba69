// Casts one run of a batch as a stream, whose rays go through each mesh together.
#pragma once

#include "scene/scene_data.hpp"

#include <raypick/picking/batch.hpp>

namespace raypick::detail {

inline constexpr std::size_t stream_size = 128;

struct StreamBatch {
    const Scene& scene;
    const QueryOptions& options;
    /// From `parts_for_streams`.
    std::span<const Instance* const> parts;
    const Rays& rays;
    const HitReceiver& receive;
};

/// The parts that a batch sees, if streams suit it. They must be a few still meshes with BVHs, since every
/// ray is led to each, and nothing but culling may refuse a hit.
std::optional<std::vector<const Instance*>> parts_for_streams(const Scene& scene, const Rays& rays,
                                                              const QueryOptions& options);

/// Hands over, in order, what `cast` gives for each of at most `stream_size` rays.
void cast_stream(const StreamBatch& batch, std::size_t first, std::size_t end);

} // namespace raypick::detail
