#include "editor/tools/brush.hpp"

#include "editor/ray_drawing.hpp"

#include <raypick/picking/nearby.hpp>
#include <raypick/picking/pick.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace raypick::editor {
namespace {

class BrushStroke : public Gesture {
public:
    BrushStroke(const BrushTool& tool, const EditContext& context, WindowPoint at)
        : Gesture{Kind::mark}, radius_{tool.radius * context.window.interface_scale}, through_{tool.through},
          before_{context.document.selection()} {
        dab(context, at);
    }

    void move(const EditContext& context, const DragStep& step) override {
        // A quick hand leaves gaps between events, so the dabs are laid half a radius apart.
        const int dabs =
            static_cast<int>(std::min(std::ceil(2 * window_distance(step.last, step.at) / radius_), 256.0));
        for (int i = 1; i <= dabs; ++i) {
            const double t = static_cast<double>(i) / dabs;
            dab(context, {std::lerp(step.last.x, step.at.x, t), std::lerp(step.last.y, step.at.y, t)});
        }
    }

    void end(const EditContext& context) override {
        std::set<ObjectId> painted;
        for (const draw::SelectedFaces& faces : context.document.selection().faces())
            painted.insert(faces.object);
        report::Json names = report::Json::array();
        for (const ObjectId id : painted)
            names.push(context.scene().object(id).name);
        context.notifications.emit("select", report::Json::object().add("objects", names));
    }

    bool click(const EditContext& context) override {
        end(context);
        return false;
    }
    void cancel(const EditContext& context) override { context.document.change_selection() = before_; }
    [[nodiscard]] std::vector<Hint> hints() const override {
        return {{control_key, "erase"}, escape_cancels};
    }

private:
    void dab(const EditContext& context, WindowPoint at) const {
        const View view = context.view();
        QueryOptions filters = context.picker.filters();
        const auto center = pick(context.scene(), view, at, filters);
        if (!center)
            return;
        // So that a crate is painted without the trigger round it or the ground under it.
        filters.roles = {context.scene().object(center->object).role};
        if (!through_ && !center->splat)
            filters.accept = [&, sight = ray_through(view, at).direction](const SceneHit& hit) {
                return glm::dot(hit.normal, sight) * glm::dot(center->normal, sight) > 0;
            };
        const Sphere ball{center->point, radius_ * world_per_window_unit(view, center->point)};
        context.document.change_selection().paint(
            context.scene(), overlap(context.scene(), ball, {Level::faces, filters}),
            context.window.modifiers.control ? Paint::erase : Paint::add);
        context.document.chosen.reset();
    }

    double radius_;
    bool through_;
    Selection before_;
};

} // namespace

std::unique_ptr<Gesture> BrushTool::press(const EditContext& context, WindowPoint at,
                                          const std::optional<GizmoDrag>& /*on_gizmo*/) {
    const auto hit = pick(context.scene(), context.view(), at, context.picker.filters());
    return hit && (hit->triangle || hit->splat) ? std::make_unique<BrushStroke>(*this, context, at) : nullptr;
}

void BrushTool::draw(const EditContext& context, draw::DrawList& list) const {
    draw_segment_cast(context, list);
    if (const auto& cursor = context.window.cursor)
        draw_circle(list, *cursor, radius * context.window.interface_scale,
                    context.window.modifiers.control ? palette::miss : palette::accent);
}

} // namespace raypick::editor
