#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "report/console.hpp"
#include "report/json.hpp"
#include "report/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace raypick::cli {
namespace {

/// A mesh that stands in several places counts each time.
struct Contents {
    std::size_t parts = 0;
    std::size_t triangles = 0;
    std::size_t segments = 0;
    std::size_t points = 0;

    void add(const Object& object) {
        parts += object.parts.size();
        for (const Part& part : object.parts) {
            if (const auto* mesh = std::get_if<Mesh>(&part.shape))
                triangles += mesh->triangle_count();
            else if (const auto* lines = std::get_if<Lines>(&part.shape))
                segments += lines->segment_count();
            else if (const auto* cloud = std::get_if<Points>(&part.shape))
                points += cloud->vertex_count();
        }
    }
};

/// Each count that is not zero, after a comma.
std::string contents_text(const Contents& contents, std::size_t objects) {
    const auto unless_zero = [](std::size_t amount, std::string_view thing) {
        return amount == 0 ? "" : ", " + report::count(amount, thing);
    };
    return unless_zero(contents.parts == objects ? 0 : contents.parts, "part") +
           unless_zero(contents.triangles, "triangle") + unless_zero(contents.segments, "segment") +
           unless_zero(contents.points, "point");
}

std::string object_lines(const io::LoadedScene& loaded) {
    constexpr std::size_t most_listed = 20;
    std::string text;
    for (std::size_t i = 0; i < std::min(most_listed, loaded.ids.size()); ++i) {
        const Object& object = loaded.scene.object(loaded.ids[i]);
        Contents contents;
        contents.add(object);
        const Visibility& visibility = object.visibility;
        text += fmt::format("  {}: {}{}{}{}{}\n", report::printable(object.name),
                            io::type_name(loaded.document.objects[i].geometry), contents_text(contents, 1),
                            visibility.visible ? "" : ", hidden", visibility.pickable ? "" : ", not pickable",
                            visibility.layer == 0 ? "" : fmt::format(", layer {}", visibility.layer));
    }
    if (loaded.ids.size() > most_listed)
        text += fmt::format("  and {}\n", report::count(loaded.ids.size() - most_listed, "other"));
    return text;
}

} // namespace

void run_info(const Arguments& arguments) {
    const io::LoadedScene loaded = open_scene(arguments.scene, Tree::skip);
    const std::size_t objects = loaded.ids.size();
    const std::optional<Box> box = loaded.scene.bounds();
    Contents total;
    for (const ObjectId id : loaded.ids)
        total.add(loaded.scene.object(id));
    if (arguments.json) {
        report::Json json = report::Json::object().add("objects", objects).add("triangles", total.triangles);
        json.add("bounds", box ? report::Json::object().add("min", box->min).add("max", box->max)
                               : report::Json::null());
        json.add("parts", total.parts).add("segments", total.segments).add("points", total.points);
        return report::write_output(json.text() + '\n');
    }
    report::write_output(report::count(objects, "object") + contents_text(total, objects) + '\n');
    report::write_output(object_lines(loaded));
    if (box)
        report::write_output(
            fmt::format("Bounds from {} to {}\n", report::vector(box->min), report::vector(box->max)));
}

} // namespace raypick::cli
