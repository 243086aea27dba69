#include "editor/tools/measure.hpp"

#include "editor/document/animation.hpp"
#include "editor/document/parts.hpp"
#include "editor/document/placement.hpp"
#include "editor/ray_drawing.hpp"
#include "editor/wording.hpp"

#include <glm/geometric.hpp>

namespace raypick::editor {

std::vector<Vec3> MeasureTool::points(const EditContext& context) const {
    const OpenDocument& document = context.document;
    std::vector<Vec3> found;
    for (const auto& [hit, transform, geometry] : anchors_) {
        const ObjectId id = hit.object;
        if (!context.scene().contains(id) || is_hidden(document, {id, std::nullopt}) ||
            is_hidden(document, {id, hit.part}))
            return {};
        // A model's geometry changes when a part moves, but the part keeps its shape.
        if (!document.model(id) && document.item(id).geometry != geometry)
            return {};
        // Only a billboard's center is the same in every view.
        found.push_back(billboard_center(document.item(id))
                            .value_or(follow_surface(context.scene(), hit, transform).point));
    }
    return found;
}

bool MeasureTool::escape(const EditContext& context) {
    const bool shown = !points(context).empty();
    anchors_.clear();
    return shown;
}

std::vector<Hint> MeasureTool::hints(const EditContext& context) const {
    return {{"Click", points(context).size() == 1 ? "the second point" : "the first point"}};
}

bool MeasureTool::clicked(const EditContext& context) {
    const auto& hit = context.picker.last_click()->hit;
    if (!hit)
        return false;
    if (points(context).size() != 1)
        anchors_.clear();
    anchors_.push_back(
        {*hit, transform_of(context.scene(), *hit), context.document.item(hit->object).geometry});
    if (const std::vector<Vec3> ends = points(context); ends.size() == 2) {
        report::Json json = report::Json::object().add("from", ends[0]).add("to", ends[1]);
        context.notifications.emit("measure", json.add("distance", glm::distance(ends[0], ends[1])));
    }
    return false;
}

void MeasureTool::draw(const EditContext& context, draw::DrawList& list) const {
    draw_segment_cast(context, list);
    list.selection = {};
    std::vector<Vec3> ends = points(context);
    const draw::Stroke stroke = ends.size() == 2 ? draw::Stroke::solid : draw::Stroke::dashed;
    if (ends.size() == 1 && context.hovered)
        ends.push_back(billboard_center(context.document.item(context.hovered->object))
                           .value_or(context.hovered->point));
    if (ends.size() == 2) {
        draw_mark(list, {ends[0], ends[1]}, palette::accent, 2, stroke);
        list.labels.push_back(
            {0.5 * (ends[0] + ends[1]), short_number(glm::distance(ends[0], ends[1])), palette::accent, 4});
    }
    for (const Vec3& point : ends)
        draw_mark(list, {point, point}, palette::accent, 8);
}

} // namespace raypick::editor
