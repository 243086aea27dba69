// A k-nearest search of the scene's BVH, for the objects that a ray or a pick missed most narrowly.
#include <raypick/explain/explain.hpp>

#include "explain/explain_query.hpp"

#include <map>
#include <set>
#include <tuple>

namespace raypick::detail {
namespace {

/// How narrowly a part was missed. Filters play no part in it.
struct Closeness {
    /// From the ray, or on screen from the cursor.
    double apart = infinity;
    /// Orders what is on the ray.
    double along = 0;
    ObjectId object{};

    friend bool operator<(const Closeness& a, const Closeness& b) {
        return std::tie(a.apart, a.along, a.object) < std::tie(b.apart, b.along, b.object);
    }
};

/// A search of the scene's tree that keeps the closest objects.
class ClosestObjects {
public:
    ClosestObjects(const ExplainQuery& query, std::size_t count)
        : query_{query}, line_{*query.line}, count_{count},
          screen_{query.click ? screen_space(query.click->view, query.click->cursor)
                              : screen_along(line_.origin, line_.direction)},
          bound_{screen_} {}

    [[nodiscard]] double rank(const Box& box) const {
        const CenteredBox from_eye{box, screen_.eye};
        const double across = bound_.least_gap(from_eye, infinity);
        if (query_.click)
            return across > 0 && is_outside(from_eye, std::array{screen_.near_side, screen_.far_side})
                       ? infinity
                       : across;
        const HalfSpace& along = screen_.near_side;
        return std::hypot(across,
                          std::max({-from_eye.greatest(along), from_eye.least(along) - line_.length, 0.0}));
    }

    [[nodiscard]] double limit() const {
        return closest_.size() < count_ ? infinity : closest_.rbegin()->apart;
    }

    void visit(const Instance& part) {
        if (query_.hit && query_.hit->object == part.object)
            return;
        const Closeness closeness = closeness_of(part);
        if (!(closeness.apart < infinity))
            return;
        if (const auto [known, is_new] = by_object_.emplace(part.object, closeness); !is_new) {
            if (!(closeness < known->second))
                return;
            closest_.erase(known->second);
            known->second = closeness;
        }
        closest_.insert(closeness);
        if (closest_.size() > count_)
            closest_.erase(std::prev(closest_.end()));
    }

    [[nodiscard]] const std::set<Closeness>& closest() const { return closest_; }

private:
    [[nodiscard]] Closeness closeness_of(const Instance& part) const {
        const std::span parts{&part, 1};
        if (const auto hit = nearest_hit(parts, line_, line_.range(), {.view = query_.options.view}))
            return {0, hit->distance, part.object};
        const auto out_of_range = out_of_range_of(parts, query_);
        if (query_.click) {
            if (out_of_range && out_of_range->reason == Reason::clipped)
                return {0, glm::dot(out_of_range->gap.on_object - line_.origin, line_.direction),
                        part.object};
            const auto gap = gap_on_screen(parts, query_);
            return {gap ? gap->length : infinity, 0, part.object};
        }
        if (out_of_range)
            return {out_of_range->gap.length, 0, part.object};
        const auto gap = gap_from_line(parts, line_, query_.options);
        if (!gap)
            return {};
        const double along = std::clamp(glm::dot(gap->on_object - line_.origin, line_.direction),
                                        line_.near_distance, line_.length);
        return {norm(gap->on_object - line_.at(along)), along, part.object};
    }

    const ExplainQuery& query_;
    BoundedRay line_;
    std::size_t count_;
    ScreenSpace screen_;
    ScreenDistanceBound bound_;
    std::set<Closeness> closest_;
    std::map<ObjectId, Closeness> by_object_;
};

std::vector<Explanation> explain_closest(const ExplainQuery& query, std::size_t count) {
    std::vector<Explanation> explanations;
    std::set<ObjectId> taken;
    const auto take = [&](ObjectId id) {
        if (explanations.size() < count && !(query.hit && query.hit->object == id) && taken.insert(id).second)
            explanations.push_back(explain_object(query, id));
    };
    if (query.line && count > 0) {
        ClosestObjects search{query, count};
        traverse(query.scene->detail_data(), query.options.view, search);
        for (const Closeness& closeness : search.closest())
            take(closeness.object);
    }
    // What has no distance, being flattened, empty or out of sight, follows in the scene's order.
    if (explanations.size() < count)
        std::ranges::for_each(query.scene->ids(), take);
    return explanations;
}

} // namespace
} // namespace raypick::detail

namespace raypick {

std::vector<Explanation> closest_calls(const Scene& scene, const Ray& ray, std::size_t count,
                                       const QueryOptions& options) {
    return detail::explain_closest(detail::explain_query(scene, ray, options), count);
}

std::vector<Explanation> closest_calls(const Scene& scene, const Cone& cone, std::size_t count,
                                       const QueryOptions& options) {
    return detail::explain_closest(detail::explain_query(scene, cone, options), count);
}

std::vector<Explanation> closest_calls(const Scene& scene, const View& view, WindowPoint cursor,
                                       std::size_t count, const QueryOptions& options) {
    return detail::explain_closest(detail::explain_query(scene, view, cursor, options), count);
}

} // namespace raypick
