/// The order in which splats are blended.
#pragma once

#include "render/scene/instances.hpp"
#include "render/splats/splat_table.hpp"

#include <map>

namespace raypick::render {

/// A list of slots in the GPU's memory.
struct SplatOrder {
    /// `depths` has an entry for each run of so many splats.
    static constexpr std::size_t run = 64;

    explicit SplatOrder(std::vector<std::uint32_t> slots);

    std::size_t count;
    PagedTexture texture;
    /// If it is sorted, the depth in the middle of each run, less that of the table's origin.
    std::vector<float> depths;
};

/// Keeps one order for each part. It depends only on the line of sight, so a pan or a zoom sorts nothing.
class SplatSorter {
public:
    /// The first `count` slots of the instance, from far to near by their centers.
    [[nodiscard]] const SplatOrder& order(const Instance& instance, std::size_t count, const RenderView& eye);
    /// Drops the orders of the parts that are not among these.
    void keep_only(std::span<const Instance> all);

private:
    struct Kept {
        std::weak_ptr<const SplatTable> table;
        /// The depth of a point of the table is its dot product with this.
        Vec3f to_depth;
        SplatOrder order;
    };

    /// A draft's order and the full one are kept apart, so that neither pushes the other out.
    std::map<std::tuple<ObjectId, std::uint32_t, bool>, Kept> kept_;
};

} // namespace raypick::render
