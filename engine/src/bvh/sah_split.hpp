// Splits a set of AABBs in two by the binned surface area heuristic (SAH).
#pragma once

#include "bvh/budget.hpp"
#include "bvh/packed_aabb.hpp"

#include <bit>
#include <cstdint>
#include <optional>
#include <span>

namespace raypick::detail {

/// The builder keeps a primitive's number in a spare lane of its box. The extra bit makes that lane an
/// ordinary float, since arithmetic on a subnormal one is slow.
inline constexpr std::uint32_t number_marker = 1U << 30;

inline void set_number(PackedAabb& box, std::size_t number) {
    box.lanes[3] = std::bit_cast<float>(static_cast<std::uint32_t>(number) | number_marker);
}
inline std::uint32_t number_of(const PackedAabb& box) {
    return std::bit_cast<std::uint32_t>(box.lanes[3]) & ~number_marker;
}

struct Split {
    /// How many boxes are on the first side: never none, never all.
    std::uint32_t first_side;
    /// Half the surface area of their union, estimated from a sample when they are many.
    float half_area;
};

/// Partitions two or more boxes. If the SAH finds no split, a median split is used, as it is deep in the
/// tree, which bounds the depth on any input.
class Splitter {
public:
    Splitter(std::span<PackedAabb> boxes, unsigned depth);

    /// Returns the split once the boxes are partitioned.
    std::optional<Split> resume(Budget& budget);

private:
    static constexpr std::size_t max_bins = 32;

    using Floats = std::array<float, 4>;

    /// Maps twice a box's centroid to its bin, along each axis.
    struct Binning {
        Floats start;
        Floats scale;

        [[nodiscard]] float place(float twice_center, std::size_t axis) const {
            return (twice_center - start[axis]) * scale[axis];
        }
    };

    struct Plane {
        std::size_t axis = 0;
        /// The first bin of the second side; 0 when no plane separates the boxes.
        std::size_t bin = 0;
        float half_area = 0;
    };

    /// How far a partition has come.
    struct Partition {
        std::size_t seen = 0;
        std::size_t first_side = 0;

        template <typename IsFirst>
        bool resume(std::span<PackedAabb> boxes, Budget& budget, IsFirst is_first);
    };

    /// These two take a run of the sample.
    void measure(std::size_t first, std::size_t end);
    void fill_bins(std::size_t first, std::size_t end);
    [[nodiscard]] Binning binning() const;
    [[nodiscard]] Plane cheapest_plane() const;
    bool split_at_median(Budget& budget);

    std::span<PackedAabb> boxes_;
    unsigned depth_;
    std::size_t stride_;
    std::size_t bin_count_;

    /// The bounds of twice the sample's centroids.
    Floats least_;
    Floats greatest_;
    std::size_t measured_ = 0;

    std::array<std::array<PackedAabb, 3>, max_bins> bin_boxes_;
    std::array<std::array<std::uint32_t, 4>, max_bins> bin_counts_;
    std::size_t binned_ = 0;

    std::optional<Plane> plane_;
    Partition partition_;

    /// A median split has still to order the boxes from `low_` up to `high_`.
    std::size_t low_ = 0;
    std::size_t high_;
    float pivot_ = 0;
    Partition ties_;
};

/// The same all at once.
Split split(std::span<PackedAabb> boxes, unsigned depth);

} // namespace raypick::detail
