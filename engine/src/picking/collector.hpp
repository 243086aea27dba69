// One traversal serves nearest, any and all hits: a collector filters what it finds and says how far to go
// on.
#pragma once

#include "picking/found.hpp"
#include "picking/hits.hpp"
#include "picking/slabs.hpp"

namespace raypick::detail {

enum class Wanted { nearest, any, all };

class Collector final : public CrossingSink {
public:
    /// `line` is in the world. It and `filters` must outlive the collector.
    Collector(const Line& line, Range range, const Filters& filters, Wanted wanted)
        : line_{line}, range_{range}, filters_{filters}, wanted_{wanted} {}

    RAYPICK_INLINE void cross(const PlacedPart& part) {
        if (part.space.flat || !(range_.from <= std::min(range_.to, horizon)))
            return;
        part_ = &part;
        if (const auto* mesh = std::get_if<Mesh>(part.shape))
            cross_mesh(line_, part.space, range_, mesh->detail_data(), *this);
        else
            cross_simple_shape(part);
    }
    void take(const Crossing& crossing) override;

    [[nodiscard]] const Line& line() const { return line_; }
    /// What is left of the range.
    [[nodiscard]] Range open_range() const { return {range_.from, std::min(range_.to, horizon)}; }

    [[nodiscard]] std::optional<SceneHit> hit() const;
    [[nodiscard]] std::vector<SceneHit> hits() &&;

private:
    void cross_simple_shape(const PlacedPart& part);
    [[nodiscard]] bool passes_filters(const Crossing& crossing) const;

    const Line& line_;
    Range range_;
    const Filters& filters_;
    Wanted wanted_;
    const PlacedPart* part_ = nullptr;
    Found best_;
    std::vector<Found> all_;
};

/// The search that leads a collector through a scene.
class RaySearch {
public:
    RaySearch(Collector& collector, const QueryOptions& options) : collector_{collector}, options_{options} {}

    double rank(const Box& box) {
        // Made on first use, since a scene of one part ranks no box.
        if (!slabs_)
            slabs_.emplace(collector_.line().origin, collector_.line().direction,
                           64 * largest(collector_.line().origin_error));
        const Range inside = slabs_->clip(box, collector_.open_range());
        return inside.from <= inside.to ? inside.from : infinity;
    }
    [[nodiscard]] double limit() const { return collector_.horizon; }
    void visit(const PlacedPart& part) {
        if (admits(options_, part.visibility))
            collector_.cross(part);
    }

private:
    Collector& collector_;
    const QueryOptions& options_;
    std::optional<SlabLine> slabs_;
};

} // namespace raypick::detail
