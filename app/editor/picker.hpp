/// The one place where the editor asks the engine about clicks, the segment and regions.
#pragma once

#include "editor/document/open_document.hpp"
#include "editor/opacity_curve.hpp"
#include "editor/ui_state.hpp"

#include <raypick/explain/explanation.hpp>
#include <raypick/picking/trace.hpp>

#include <deque>
#include <map>

namespace raypick::editor {

/// In window units.
inline constexpr double largest_pick_radius = 500;

/// The animation and time of each model that has animations.
using Poses = std::map<ObjectId, io::Playback>;

[[nodiscard]] Poses poses_of(const OpenDocument& document);

/// A click, kept so that it can be seen from outside and asked again after an edit.
struct ClickResult {
    View view;
    WindowPoint cursor;
    /// What the view was made from: the document's camera, and the part of the window that it was fitted to.
    Camera camera;
    Viewport framing;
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
    /// As they were when it was answered.
    Poses poses{};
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
    /// As `options`, but with no radius a line or a point is still hit as wide as it is drawn, and forced
    /// snapping leaves splats alone.
    [[nodiscard]] QueryOptions options_at(const View& from, WindowPoint cursor) const;
    /// Finding the gap to a large mesh with no BVH would stall the window, so that waits for the BVH.
    [[nodiscard]] bool can_explain() const;
    /// While this is on, a click always snaps, and neither cycles nor goes to the GPU.
    void force_snapping(Snap snap);

    /// What a click here would hit. Nothing is kept.
    [[nodiscard]] std::optional<SceneHit> hit_under(WindowPoint cursor) const;
    /// Picks by ray, and makes that the last click.
    void place_marker(WindowPoint cursor);
    /// Does the same for a click that was made in another view.
    void repeat_click(ClickResult click);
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

    /// Keeps the renderer's counts for the picture that was just drawn.
    void take_comparison(const GpuCompared& counts) { comparison_ = {picture_key(), counts}; }
    /// Those counts, for as long as that picture is the one on show.
    [[nodiscard]] std::optional<GpuCompared> comparison() const;

    [[nodiscard]] const std::optional<ClickResult>& last_click();
    /// Along the last click's ray, if that met any splats.
    [[nodiscard]] const std::optional<OpacityCurve>& opacity();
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
    struct QueryKey {
        Revision scene = 0;
        QuerySettings settings;
        bool operator==(const QueryKey&) const = default;
    };
    struct SegmentKey {
        QueryKey query;
        Revision segment = 0;
        bool operator==(const SegmentKey&) const = default;
    };
    struct LastRayKey {
        SegmentKey segment;
        /// The last click's number, if that is the last ray.
        std::optional<std::uint64_t> click;
        bool operator==(const LastRayKey&) const = default;
    };
    struct WhyKey {
        LastRayKey ray;
        std::optional<draw::ObjectRef> chosen;
        bool operator==(const WhyKey&) const = default;
    };
    struct OpacityKey {
        QueryKey query;
        std::optional<std::uint64_t> click;
        bool operator==(const OpacityKey&) const = default;
    };
    struct BoundsKey {
        Revision scene = 0;
        Revision selection = 0;
        bool operator==(const BoundsKey&) const = default;
    };

    /// All that the ID buffer depends on.
    struct PictureKey {
        Revision scene = 0;
        Vec3 eye;
        std::array<Vec4, 5> frustum;
        Viewport viewport;
        Cull cull = Cull::none;
        std::uint32_t layers = 0;
        bool operator==(const PictureKey&) const = default;
    };

    struct GpuClick {
        /// Its view is the one that the ID buffer is drawn in, which the camera may leave before the answer.
        ClickResult click;
        Modifiers modifiers;
        /// The request's number, and the scene that it is about. There is none until it is made.
        std::uint64_t request = 0;
        std::optional<Revision> unposed_scene{};
    };

    [[nodiscard]] const Revisions& revisions() const { return document_.revisions(); }
    [[nodiscard]] QueryKey click_key() const;
    [[nodiscard]] SegmentKey segment_key() const {
        return {{revisions().scene(), settings_.query}, revisions().segment};
    }
    [[nodiscard]] LastRayKey last_ray_key() const;
    [[nodiscard]] PictureKey picture_key() const;

    [[nodiscard]] ClickResult new_click(WindowPoint cursor) const;
    void answer_by_ray(ClickResult& click) const;
    void explain_miss(ClickResult& click) const;
    void keep(ClickResult click);
    void anchor_click();
    void follow_layout(ClickResult& click);
    [[nodiscard]] Explanation explain_last_ray(const Scene& scene, ObjectId id) const;
    [[nodiscard]] Explanation explain_part(ObjectId id, std::uint32_t part) const;
    [[nodiscard]] std::optional<Explanation> explain_chosen();

    const OpenDocument& document_;
    const WindowState& window_;
    const PickSettings& settings_;
    Notifications& notifications_;

    Snap forced_ = Snap::off;
    std::optional<ClickResult> click_;
    /// The click is asked again when this changes. A new pose only carries its hit along.
    QueryKey click_key_;
    /// The pose that the hit was last placed in, and its part's transform then.
    Revision click_poses_ = 0;
    Transform click_transform_;
    std::uint64_t clicks_ = 0;
    bool segment_is_latest_ = true;
    std::deque<GpuClick> gpu_clicks_;
    std::uint64_t gpu_requests_ = 0;
    std::optional<std::pair<PictureKey, GpuCompared>> comparison_;

    Cached<SegmentKey, SegmentCast> segment_;
    Cached<BoundsKey, std::optional<Box>> selection_bounds_;
    Cached<OpacityKey, std::optional<OpacityCurve>> opacity_;
    Cached<WhyKey, std::optional<Explanation>> why_;
    Cached<LastRayKey, std::optional<Trace>> trace_;
};

} // namespace raypick::editor
