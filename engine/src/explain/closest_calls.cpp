#include <raypick/explain/explain.hpp>

#include "explain/question.hpp"
#include "explain/world_gap.hpp"
#include "picking/screen_gap.hpp"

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
    ClosestObjects(const Question& question, std::size_t count)
        : question_{question}, line_{*question.line}, count_{count}, seen_{end_on(line_)} {
        if (!question.click)
            return;
        const ScreenSpace screen = screen_space(question.click->view, question.click->cursor);
        gauge_.emplace(screen);
        depth_range_ = {screen.near_side, screen.far_side};
    }

    [[nodiscard]] double rank(const Box& box) const {
        if (gauge_) {
            const CenteredBox from_eye{box, question_.click->view.eye()};
            const double least = gauge_->least_gap(from_eye, infinity);
            return least > 0 && is_cut_off(from_eye, depth_range_) ? infinity : least;
        }
        const CenteredBox from_start{box, line_.origin};
        const Form along{line_.direction, 0};
        return std::hypot(seen_.least_distance(box), std::max({-from_start.greatest(along),
                                                               from_start.least(along) - line_.length, 0.0}));
    }

    [[nodiscard]] double limit() const {
        return closest_.size() < count_ ? infinity : closest_.rbegin()->apart;
    }

    void visit(const PlacedPart& part) {
        if (question_.hit && question_.hit->object == part.object)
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

    [[nodiscard]] std::vector<ObjectId> ids() const {
        std::vector<ObjectId> in_order;
        in_order.reserve(closest_.size());
        for (const Closeness& closeness : closest_)
            in_order.push_back(closeness.object);
        return in_order;
    }

private:
    [[nodiscard]] Closeness closeness_of(const PlacedPart& part) const {
        const std::span parts{&part, 1};
        if (const auto hit = nearest_hit(parts, line_, line_.range()))
            return {0, hit->distance, part.object};
        const auto shortfall = shortfall_of(parts, question_);
        if (question_.click) {
            if (shortfall && shortfall->reason == Reason::clipped)
                return {0, glm::dot(shortfall->gap.on_object - line_.origin, line_.direction), part.object};
            const auto gap = gap_on_screen(parts, *question_.click);
            return {gap ? gap->length : infinity, 0, part.object};
        }
        if (shortfall)
            return {shortfall->gap.length, 0, part.object};
        const auto gap = gap_from_line(parts, line_);
        if (!gap)
            return {};
        const double along =
            std::clamp(glm::dot(gap->on_object - line_.origin, line_.direction), 0.0, line_.length);
        return {norm(gap->on_object - line_.at(along)), along, part.object};
    }

    const Question& question_;
    Line line_;
    std::size_t count_;
    EndOn seen_;
    std::optional<GapGauge> gauge_;
    std::array<Form, 2> depth_range_{};
    std::set<Closeness> closest_;
    std::map<ObjectId, Closeness> by_object_;
};

/// What has no distance, being flat, empty or out of sight, follows in the scene's order.
void add_the_rest(std::vector<ObjectId>& ids, const Question& question, std::size_t count) {
    std::set<ObjectId> taken{ids.begin(), ids.end()};
    if (question.hit)
        taken.insert(question.hit->object);
    for (const ObjectId id : question.scene->ids())
        if (ids.size() < count && !taken.contains(id))
            ids.push_back(id);
}

std::vector<Explanation> explain_closest(const Question& question, std::size_t count) {
    std::vector<ObjectId> ids;
    if (question.line && count > 0) {
        ClosestObjects search{question, count};
        walk(question.scene->detail_data(), search);
        ids = search.ids();
    }
    if (ids.size() < count)
        add_the_rest(ids, question, count);
    std::vector<Explanation> explanations;
    explanations.reserve(ids.size());
    for (const ObjectId id : ids)
        explanations.push_back(explain_object(question, id));
    return explanations;
}

} // namespace
} // namespace raypick::detail

namespace raypick {

std::vector<Explanation> closest_calls(const Scene& scene, const Ray& ray, std::size_t count,
                                       const QueryOptions& options) {
    return detail::explain_closest(detail::question_of(scene, ray, options), count);
}

std::vector<Explanation> closest_calls(const Scene& scene, const View& view, WindowPoint cursor,
                                       std::size_t count, const QueryOptions& options) {
    return detail::explain_closest(detail::question_of(scene, detail::Click{view, cursor}, options), count);
}

} // namespace raypick
