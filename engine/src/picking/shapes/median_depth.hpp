// Finds where splats become half opaque along a ray, when they are met in any order.
#pragma once

#include "picking/shapes/splats.hpp"

#include <tuple>

namespace raypick::detail {

struct IsNearer {
    bool operator()(const MetSplat& a, const MetSplat& b) const {
        return std::tie(a.distance, a.primitive) < std::tie(b.distance, b.primitive);
    }
};

/// A further splat can only bring the median depth nearer. So those behind it are dropped at once, from a
/// heap that has the furthest on top, and the traversal is cut short there.
class MetSplats {
public:
    /// Splats are dropped once those before them let less than this through. Zero keeps them all.
    explicit MetSplats(double transmittance) : enough_{transmittance * (1 - margin)} {}

    void add(const MetSplat& splat) {
        if (heap_.empty())
            heap_.reserve(64);
        heap_.push_back(splat);
        std::push_heap(heap_.begin(), heap_.end(), IsNearer{});
        transmittance_ *= 1 - splat.alpha;
        while (transmittance_ < enough_ * (1 - heap_.front().alpha)) {
            transmittance_ /= 1 - heap_.front().alpha;
            std::pop_heap(heap_.begin(), heap_.end(), IsNearer{});
            heap_.pop_back();
        }
    }

    /// No splat beyond this distance matters.
    [[nodiscard]] double limit() const {
        return transmittance_ < enough_ ? heap_.front().distance : infinity;
    }

    [[nodiscard]] std::vector<MetSplat> nearest_first() && {
        std::sort(heap_.begin(), heap_.end(), IsNearer{});
        return std::move(heap_);
    }

private:
    /// The running product is rounded in the order of meeting, four times for each splat. This covers that
    /// for `Splats::max_count`, so the product in the true order decides, whatever the tree.
    static constexpr double margin = 0x1p-24;

    double enough_;
    double transmittance_ = 1;
    std::vector<MetSplat> heap_;
};

/// A ray in the splats' local space.
struct SplatQuery {
    BoundedRay ray;
    Range range;
    const SplatData& splats;
    const HitSink& sink;
    bool is_filtered = sink.may_refuse_splats();

    [[nodiscard]] SurfaceHit surface_of(const MetSplat& met) const;

    /// Whether a splat is in range and passes the filters. One that is out by rounding is moved in.
    [[nodiscard]] bool counts(MetSplat& met) const {
        return (met.distance >= range.from && met.distance <= range.to && !is_filtered) ||
               counts_after_all(met);
    }
    [[nodiscard]] bool counts_after_all(MetSplat& met) const;
};

/// Adds every splat that counts and is not beyond `met.limit()`.
void meet_splats(const SplatQuery& query, MetSplats& met);

} // namespace raypick::detail
