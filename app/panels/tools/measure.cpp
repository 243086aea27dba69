#include "editor/tools/measure.hpp"

#include "panels/shared_fields.hpp"

#include <raypick/text.hpp>

#include <glm/geometric.hpp>

namespace raypick::panels {

void panel(editor::MeasureTool& tool, const EditContext& context) {
    const std::vector<Vec3> points = tool.points(context);
    if (points.size() < 2)
        verdict(Verdict::waiting,
                in_device_words(points.empty() ? "Click the first point" : "Click the second point",
                                context.window.device),
                context.document.splat_count() > 0 ? "On splats, it lands where they become half opaque."
                                                   : "It snaps to a vertex or an edge nearby.");
    else
        verdict(Verdict::hit, precisely(glm::distance(points[0], points[1])), "between the two points");
    if (!points.empty())
        row("From", points[0], context.view());
    if (points.size() == 2) {
        row("To", points[1], context.view());
        row("Offset", points[1] - points[0]);
    }
}

} // namespace raypick::panels
