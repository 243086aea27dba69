/// The one place where the editor asks the engine about clicks, the segment and regions.
#pragma once

#include "editor/document/open_document.hpp"
#include "editor/ui_state.hpp"

#include <raypick/explain/explanation.hpp>
#include <raypick/picking/trace.hpp>

#include <deque>
#include <tuple>

namespace raypick::editor {

/// A click, kept so that it can be seen from outside and asked again after an edit.
struct ClickResult {
    View view;
    WindowPoint cursor;
    Method method = Method::ray;
    /// Which of the `stack` things under the cursor it means.
    std::size_t rank = 0;
    std::size_t stack = 0;

    std::optional<SceneHit> hit{};
    /// For a miss, the closest call.
    std::optional<Explanation> closest{};
    double seconds = 0;
    /// For the GPU's answer, whether a ray gives the same.
    bool ray_agrees = true;
};

/// The segment's first hit, or else its closest call.
struct SegmentCast {
    std::optional<SceneHit> hit;
    std::optional<Explanation> closest;
    double seconds = 0;
};

/// No answer is ever stale: each is cached, and worked out again on reading if its inputs have changed.
class Picker {
public:
    Picker(const OpenDocument& document, const WindowState& window, const PickSettings& settings,
           Notifications& notifications)
        : document_{document}, window_{window}, settings_{settings}, notifications_{notifications} {}

    [[nodiscard]] View view() const { return document_.view(window_.viewport); }
    /// The filters alone, as for the segment and for regions.
    [[nodiscard]] QueryOptions filters() const;
    /// The filters with the radius and snapping.
    [[nodiscard]] QueryOptions options() const;
    /// As `options`, but with no radius a line or a point is still hit as wide as it is drawn.
    [[nodiscard]] QueryOptions options_at(const View& from, WindowPoint cursor) const;
    /// Finding the gap to a large mesh with no BVH would stall the window, so that waits for the BVH.
    [[nodiscard]] bool can_explain() const;
    /// While this is on, a click always snaps, and neither cycles nor goes to the GPU.
    void force_snapping(Snap snap);

    /// What a click here would hit. Nothing is kept.
    [[nodiscard]] std::optional<SceneHit> hit_under(WindowPoint cursor) const;
    /// Picks by ray, and makes that the last click.
    void place_marker(WindowPoint cursor);
    /// Makes the pointer's click the last click. Returns false if the answer is to come from the GPU.
    bool click(const PointerEvent& event, Modifiers modifiers);
    /// Whether another click at the same spot should take the next thing behind.
    [[nodiscard]] bool can_cycle() const {
        return click_ && forced_ == Snap::off && settings_.method == Method::ray;
    }
    /// The oldest click that waits for the ID buffer.
    [[nodiscard]] std::optional<draw::GpuPickRequest> gpu_request();
    /// If this answers that click, it becomes the last click, and its modifiers are returned.
    std::optional<Modifiers> take_gpu_answer(const GpuPicked& answer);
    void drop_gpu_clicks() { gpu_clicks_.clear(); }
    void forget_click() { click_.reset(); }

    [[nodiscard]] const std::optional<ClickResult>& last_click();
    [[nodiscard]] const SegmentCast& segment();
    [[nodiscard]] const std::optional<Box>& selection_bounds();

    /// The last ray is the segment or the last click, whichever changed later.
    [[nodiscard]] bool last_ray_is_segment() const;
    void segment_moved() { segment_is_latest_ = true; }
    /// Why the chosen object or part is, or is not, the last ray's hit.
    [[nodiscard]] const std::optional<Explanation>& why();
    /// The last ray's BVH traversal.
    [[nodiscard]] const std::optional<Trace>& trace();

private:
    template <typename Key, typename Value>
    struct Cached {
        std::optional<Key> key;
        Value value{};

        /// Returns whether `value` was reset, and so has to be worked out.
        bool expired(const Key& now) {
            if (std::exchange(key, now) == now)
                return false;
            value = Value{};
            return true;
        }
    };

    struct GpuClick {
        draw::GpuPickRequest request;
        Modifiers modifiers;
        std::uint64_t revision = 0;
    };

    /// The scene's revision and the settings; then also the edit count, the click count and the last ray.
    using SceneKey = std::pair<std::uint64_t, QuerySettings>;
    using RayKey = std::tuple<SceneKey, std::uint64_t, std::uint64_t, bool, bool>;
    [[nodiscard]] SceneKey scene_key() const { return {document_.revision(), settings_.query}; }
    [[nodiscard]] SceneKey unposed_key() const { return {document_.unposed_revision(), settings_.query}; }
    [[nodiscard]] RayKey ray_key() const;

    void answer_by_ray(ClickResult& click) const;
    void explain_miss(ClickResult& click) const;
    void keep(ClickResult click);
    void anchor_click();
    [[nodiscard]] Explanation explain_last_ray(const Scene& scene, ObjectId id) const;
    [[nodiscard]] Explanation explain_part(ObjectId id, std::uint32_t part) const;

    const OpenDocument& document_;
    const WindowState& window_;
    const PickSettings& settings_;
    Notifications& notifications_;

    Snap forced_ = Snap::off;
    std::optional<ClickResult> click_;
    /// The click is asked again when this changes. A new pose only carries its hit along.
    SceneKey click_key_;
    std::uint64_t click_revision_ = 0;
    /// The transform of the hit's part, as of that revision.
    Transform click_transform_;
    std::uint64_t clicks_ = 0;
    bool segment_is_latest_ = true;
    std::deque<GpuClick> gpu_clicks_;
    std::uint64_t gpu_requests_ = 0;

    Cached<std::pair<SceneKey, std::uint64_t>, SegmentCast> segment_;
    Cached<std::pair<std::uint64_t, std::uint64_t>, std::optional<Box>> selection_bounds_;
    Cached<std::pair<RayKey, std::optional<draw::ObjectRef>>, std::optional<Explanation>> why_;
    Cached<RayKey, std::optional<Trace>> trace_;
};

} // namespace raypick::editor
