// The binned surface area heuristic of Wald, "On fast construction of SAH-based bounding volume hierarchies"
// (2007), over a sample of the boxes where they are many.
#include "bvh/sah_split.hpp"

#include "bvh/wide_bvh.hpp"

#include <algorithm>

namespace raypick::detail {
namespace {

/// Median splits take 25 more levels to bring 2^28 boxes down to leaves.
constexpr unsigned median_split_depth = max_tree_depth - 26;

std::array<float, 4> twice_centers(const PackedAabb& box) {
    std::array<float, 4> centers;
    for (std::size_t i = 0; i < 4; ++i)
        centers[i] = box.lanes[i] - box.lanes[4 + i];
    return centers;
}

/// Odd, so that a sample does not fall in step with a regular grid's rows.
std::size_t sample_stride(std::size_t count) {
    return std::min<std::size_t>(count / 2048, 16) | 1;
}

} // namespace

// The bins are left unwritten, since most splits use few of them.
Splitter::Splitter(std::span<PackedAabb> boxes, unsigned depth)
    : boxes_{boxes}, depth_{depth}, stride_{sample_stride(boxes.size())}, bin_count_{max_bins},
      least_{twice_centers(boxes[0])}, greatest_{least_}, high_{boxes.size()} {
    // Few boxes are not worth the sweep over many bins.
    if (boxes.size() < 128)
        bin_count_ /= boxes.size() < 32 ? 4 : 2;
    for (std::size_t bin = 0; bin < bin_count_; ++bin) {
        bin_boxes_[bin].fill(PackedAabb::empty());
        bin_counts_[bin] = {};
    }
}

inline void Splitter::measure(std::size_t first, std::size_t end) {
    Floats least = least_;
    Floats greatest = greatest_;
    for (std::size_t i = first; i < end; ++i) {
        const Floats centers = twice_centers(boxes_[i * stride_]);
        for (std::size_t axis = 0; axis < 4; ++axis) {
            least[axis] = least[axis] < centers[axis] ? least[axis] : centers[axis];
            greatest[axis] = greatest[axis] > centers[axis] ? greatest[axis] : centers[axis];
        }
    }
    least_ = least;
    greatest_ = greatest;
}

inline Splitter::Binning Splitter::binning() const {
    Binning binning{least_, {}};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float width = greatest_[axis] - least_[axis];
        // The factor keeps the greatest centre in the last bin; the test keeps the scale finite.
        binning.scale[axis] = width > 1e-36F ? 0.999F * static_cast<float>(bin_count_) / width : 0;
    }
    return binning;
}

inline void Splitter::fill_bins(std::size_t first, std::size_t end) {
    const Binning bins = binning();
    const PackedAabb* boxes = boxes_.data();
    const std::size_t stride = stride_;
    for (std::size_t i = first; i < end; ++i) {
        const PackedAabb box = boxes[i * stride];
        const Floats centers = twice_centers(box);
        std::array<std::int32_t, 4> bin;
        for (std::size_t axis = 0; axis < 4; ++axis)
            bin[axis] = static_cast<std::int32_t>(bins.place(centers[axis], axis));
        for (std::size_t axis = 0; axis < 3; ++axis) {
            bin_boxes_[bin[axis]][axis].include(box);
            ++bin_counts_[bin[axis]][axis];
        }
    }
}

inline Splitter::Plane Splitter::cheapest_plane() const {
    const auto cost_of = [](const PackedAabb& box, std::uint32_t count) {
        // A leaf is tested whole, however full. Counting both leaves and primitives makes the quickest trees.
        const std::uint32_t in_full_leaves = (count + leaf_capacity - 1) / leaf_capacity * leaf_capacity;
        return box.half_area() * static_cast<float>(static_cast<std::int32_t>(count + in_full_leaves));
    };
    Plane best;
    float least_cost = std::numeric_limits<float>::infinity();
    for (std::size_t axis = 0; axis < 3; ++axis) {
        // An empty side costs infinity times zero, and so is never the cheapest.
        std::array<float, max_bins> second_costs;
        PackedAabb side = PackedAabb::empty();
        std::uint32_t count = 0;
        for (std::size_t bin = bin_count_ - 1; bin > 0; --bin) {
            side.include(bin_boxes_[bin][axis]);
            count += bin_counts_[bin][axis];
            second_costs[bin] = cost_of(side, count);
        }
        side.include(bin_boxes_[0][axis]);
        best.half_area = side.half_area();
        side = PackedAabb::empty();
        count = 0;
        for (std::size_t bin = 1; bin < bin_count_; ++bin) {
            side.include(bin_boxes_[bin - 1][axis]);
            count += bin_counts_[bin - 1][axis];
            const float cost = cost_of(side, count) + second_costs[bin];
            const bool cheaper = cost < least_cost;
            least_cost = cheaper ? cost : least_cost;
            best.bin = cheaper ? bin : best.bin;
            best.axis = cheaper ? axis : best.axis;
        }
    }
    return best;
}

/// Lomuto's partition with no branch, since which side a box takes cannot be predicted.
template <typename IsFirst>
bool Splitter::Partition::resume(std::span<PackedAabb> boxes, Budget& budget, IsFirst is_first) {
    constexpr double cost_of_swap = 0.012;
    return budget.advance(seen, boxes.size(), cost_of_swap, [&](std::size_t first, std::size_t end) {
        const IsFirst goes_first = is_first;
        PackedAabb* second_side = boxes.data() + first_side;
        for (PackedAabb& box : boxes.subspan(first, end - first)) {
            const bool moves = goes_first(box);
            std::swap(box, *second_side);
            second_side += moves ? 1 : 0;
        }
        first_side = static_cast<std::size_t>(second_side - boxes.data());
    });
}

/// Hoare's quickselect, which unlike `std::nth_element` can pause. It sets the pivot's ties aside, since
/// boxes that the SAH cannot split are mostly ties.
bool Splitter::split_at_median(Budget& budget) {
    const std::size_t half = boxes_.size() / 2;
    const std::size_t axis = depth_ % 3;
    while (low_ < half && half < high_) {
        const std::span<PackedAabb> run = boxes_.subspan(low_, high_ - low_);
        if (partition_.seen == 0) {
            // Fibonacci hashing keeps the pivot out of step with any pattern in the input.
            const std::uint64_t hash = (low_ + high_) * std::uint64_t{0x9E3779B97F4A7C15} >> 32;
            pivot_ = run[hash % run.size()].twice_center(axis);
        }
        const auto is_below = [axis, pivot = pivot_](const PackedAabb& box) {
            return box.twice_center(axis) < pivot;
        };
        const auto is_tie = [axis, pivot = pivot_](const PackedAabb& box) {
            return !(box.twice_center(axis) > pivot);
        };
        if (!partition_.resume(run, budget, is_below))
            return false;
        if (low_ + partition_.first_side >= half)
            high_ = low_ + partition_.first_side;
        else if (ties_.resume(run.subspan(partition_.first_side), budget, is_tie))
            low_ += partition_.first_side + ties_.first_side;
        else
            return false;
        partition_ = ties_ = {};
    }
    return true;
}

std::optional<Split> Splitter::resume(Budget& budget) {
    if (!plane_) {
        // A sparse sample misses the cache.
        const double cost_of_sample = stride_ == 1 ? 0.014 : 0.05;
        constexpr double cost_of_bin = 0.1;
        const std::size_t samples = stride_ == 1 ? boxes_.size() : (boxes_.size() + stride_ - 1) / stride_;
        if (!budget.advance(measured_, samples, cost_of_sample,
                            [&](std::size_t first, std::size_t end) { measure(first, end); }) ||
            !budget.advance(binned_, samples, cost_of_sample,
                            [&](std::size_t first, std::size_t end) { fill_bins(first, end); }))
            return std::nullopt;
        plane_ = cheapest_plane();
        budget.spend(cost_of_bin * static_cast<double>(bin_count_));
    }
    if (plane_->bin == 0 || depth_ >= median_split_depth) {
        if (!split_at_median(budget))
            return std::nullopt;
        return Split{static_cast<std::uint32_t>(boxes_.size() / 2), plane_->half_area};
    }
    const auto is_first = [bins = binning(), axis = plane_->axis,
                           boundary = static_cast<float>(plane_->bin)](const PackedAabb& box) {
        return bins.place(box.twice_center(axis), axis) < boundary;
    };
    if (!partition_.resume(boxes_, budget, is_first))
        return std::nullopt;
    return Split{static_cast<std::uint32_t>(partition_.first_side), plane_->half_area};
}

Split split(std::span<PackedAabb> boxes, unsigned depth) {
    Budget unlimited;
    return *Splitter{boxes, depth}.resume(unlimited);
}

} // namespace raypick::detail
