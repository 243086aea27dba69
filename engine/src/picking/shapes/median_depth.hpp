// Finds where splats become half opaque along a ray, when they are met in any order.
#pragma once

#include "picking/shapes/splats.hpp"

namespace raypick::detail {

/// A further splat can only bring the median depth nearer. So those behind it are dropped as the ray goes,
/// and the traversal is cut short there.
class MetSplats {
public:
    /// It keeps the splats up to the first with which less than `transmittance` gets through. Zero keeps all.
    explicit MetSplats(double transmittance) : enough_{transmittance} {}

    RAYPICK_INLINE void add(MetSplat splat) {
        if (splats_.empty())
            splats_.reserve(most_inserted / 4);
        std::size_t place = splats_.size();
        splats_.emplace_back();
        if (sorted_ == place && sorted_ < most_inserted)
            for (++sorted_; place > 0 && is_nearer(splat, splats_[place - 1]); --place)
                splats_[place] = splats_[place - 1];
        splats_[place] = splat;
    }

    /// A long list waits until it has doubled, or a ray through a million faint splats would take hours.
    void drop_hidden() {
        if (splats_.size() <= most_inserted || splats_.size() >= 2 * sorted_)
            drop_now();
    }

    /// No splat beyond this distance matters. It is infinite until there are enough.
    [[nodiscard]] double limit() const { return limit_; }

    /// Nearest first.
    [[nodiscard]] std::vector<MetSplat> finish() {
        drop_now();
        return std::move(splats_);
    }

private:
    static constexpr std::size_t most_inserted = 128;

    static bool is_nearer(const MetSplat& a, const MetSplat& b) {
        return a.distance != b.distance ? a.distance < b.distance : a.primitive < b.primitive;
    }

    void drop_now() {
        if (sorted_ < splats_.size())
            std::sort(splats_.begin(), splats_.end(), is_nearer);
        double transmittance = 1;
        for (sorted_ = 0; sorted_ < splats_.size() && !(transmittance < enough_); ++sorted_)
            transmittance *= 1 - splats_[sorted_].alpha;
        splats_.resize(sorted_);
        if (transmittance < enough_)
            limit_ = splats_.back().distance;
    }

    double enough_;
    double limit_ = infinity;
    std::vector<MetSplat> splats_;
    /// So many at its start are in order.
    std::size_t sorted_ = 0;
};

/// A ray in the splats' local space.
struct SplatQuery {
    /// Along the ray, an error grows without bound as a disc turns edge on. It is held to this many times
    /// itself, or such a disc would be within its error of any range.
    static constexpr double max_error_growth = 0x1p20;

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
