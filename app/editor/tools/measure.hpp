/// The Measure tool: the distance between two clicks, each snapped to a vertex or an edge nearby.
#pragma once

#include "editor/ray_drawing.hpp"
#include "editor/tools/tool.hpp"
#include "editor/wording.hpp"

#include <glm/geometric.hpp>

namespace raypick::editor {

class MeasureTool : public Tool {
public:
    [[nodiscard]] About about() const override { return {"Measure", 'm'}; }

    /// A gap with its own number would be taken for the measurement.
    [[nodiscard]] bool shows_misses() const override { return false; }

    /// None, one or two. They are void once an object has moved.
    [[nodiscard]] std::vector<Vec3> points(const EditContext& context) const {
        return moves_ == context.document.revisions().moves ? points_ : std::vector<Vec3>{};
    }

    void enter(const EditContext& context) override {
        context.picker.force_snapping(Snap::on);
        points_.clear();
    }
    void leave(const EditContext& context) override { context.picker.force_snapping(Snap::off); }
    bool escape(const EditContext& context) override {
        return !std::exchange(points_, {}).empty() && moves_ == context.document.revisions().moves;
    }

    [[nodiscard]] std::vector<Hint> hints(const EditContext& context) const override {
        return {{"Click", points(context).size() == 1 ? "the second point" : "the first point"}};
    }

    bool clicked(const EditContext& context) override {
        const auto& hit = context.picker.last_click()->hit;
        if (!hit)
            return false;
        if (points(context).size() != 1)
            points_.clear();
        points_.push_back(hit->point);
        moves_ = context.document.revisions().moves;
        if (points_.size() == 2) {
            report::Json json = report::Json::object().add("from", points_[0]).add("to", points_[1]);
            context.notifications.emit("measure",
                                       json.add("distance", glm::distance(points_[0], points_[1])));
        }
        return false;
    }

    void draw(const EditContext& context, draw::DrawList& list) const override {
        draw_segment_cast(context, list);
        list.selection = {};
        std::vector<Vec3> ends = points(context);
        const draw::Stroke stroke = ends.size() == 2 ? draw::Stroke::solid : draw::Stroke::dashed;
        if (ends.size() == 1 && context.hovered)
            ends.push_back(context.hovered->point);
        if (ends.size() == 2) {
            draw_mark(list, {ends[0], ends[1]}, palette::accent, 2, stroke);
            list.labels.push_back({0.5 * (ends[0] + ends[1]), short_number(glm::distance(ends[0], ends[1])),
                                   palette::accent, 4});
        }
        for (const Vec3& point : ends)
            draw_mark(list, {point, point}, palette::accent, 8);
    }

private:
    std::vector<Vec3> points_;
    Revision moves_ = 0;
};

} // namespace raypick::editor
