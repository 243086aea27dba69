#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "report/console.hpp"
#include "report/text.hpp"

#include <raypick/io/parts.hpp>
#include <raypick/overloaded.hpp>
#include <raypick/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace raypick::cli {
namespace {

/// Counts of primitives. An instanced mesh counts once for each instance.
struct Contents {
    std::size_t parts = 0;
    std::size_t triangles = 0;
    std::size_t segments = 0;
    std::size_t points = 0;
    std::size_t billboards = 0;
    std::size_t splats = 0;
    std::size_t hidden_parts = 0;

    void add(const io::LoadedScene& loaded, std::size_t index) {
        const Object& object = loaded.scene.object(loaded.ids[index]);
        parts += object.parts.size();
        if (std::holds_alternative<io::ModelFile>(loaded.document.objects[index].geometry))
            hidden_parts += static_cast<std::size_t>(std::ranges::count_if(object.parts, io::is_hidden));
        for (const Part& part : object.parts)
            std::visit(Overloaded{[&](const Mesh& mesh) { triangles += mesh.triangle_count(); },
                                  [&](const Lines& lines) { segments += lines.segment_count(); },
                                  [&](const Points& cloud) { points += cloud.point_count(); },
                                  [&](const Billboards& all) { billboards += all.size(); },
                                  [&](const Splats& all) { splats += all.size(); },
                                  [](const OneOf<Plane, Sphere, Box> auto&) {}},
                       part.shape);
    }
};

/// Each count that is not zero, after a comma.
std::string contents_text(const Contents& contents, std::size_t objects) {
    const auto unless_zero = [](std::size_t amount, std::string_view thing) {
        return amount == 0 ? "" : ", " + report::count(amount, thing);
    };
    return unless_zero(contents.parts == objects && contents.hidden_parts == 0 ? 0 : contents.parts, "part") +
           (contents.hidden_parts == 0 ? "" : fmt::format(" ({} hidden)", contents.hidden_parts)) +
           unless_zero(contents.triangles, "triangle") + unless_zero(contents.segments, "segment") +
           unless_zero(contents.points, "point") + unless_zero(contents.billboards, "billboard") +
           unless_zero(contents.splats, "splat");
}

std::string pickable_text(const Object& object) {
    if (!object.visibility.pickable)
        return ", not pickable";
    const auto parts = static_cast<std::size_t>(std::ranges::count(object.parts, false, &Part::pickable));
    return parts == 0 ? "" : fmt::format(", {} not pickable", report::count(parts, "part"));
}

std::string object_lines(const io::LoadedScene& loaded) {
    constexpr std::size_t max_listed = 20;
    std::string text;
    for (std::size_t i = 0; i < std::min(max_listed, loaded.ids.size()); ++i) {
        const Object& object = loaded.scene.object(loaded.ids[i]);
        Contents contents;
        contents.add(loaded, i);
        contents.billboards = 0; // its type says as much
        const Visibility& visibility = object.visibility;
        text += fmt::format("  {}: {}{}{}{}{}{}\n", report::printable(object.name),
                            io::type_name(loaded.document.objects[i].geometry), contents_text(contents, 1),
                            visibility.visible ? "" : ", hidden", pickable_text(object),
                            visibility.layer == 0 ? "" : fmt::format(", layer {}", visibility.layer),
                            object.role == Role::solid ? "" : fmt::format(", {}", role_name(object.role)));
    }
    if (loaded.ids.size() > max_listed)
        text += fmt::format("  and {}\n", report::count(loaded.ids.size() - max_listed, "other"));
    return text;
}

/// Lists the animations of each different model.
std::vector<io::Animation> animations_in(const io::LoadedScene& loaded) {
    std::vector<io::Animation> animations;
    std::set<const io::Model*> seen;
    for (const io::DocumentObject& object : loaded.document.objects)
        if (const auto* file = std::get_if<io::ModelFile>(&object.geometry))
            if (const auto model = loaded.cache.find(*file, loaded.document.folder);
                seen.insert(model.get()).second)
                animations.insert(animations.end(), model->animations.begin(), model->animations.end());
    return animations;
}

} // namespace

void run_info(const Arguments& arguments) {
    const io::LoadedScene loaded = open_scene(arguments, Tree::skip);
    const std::size_t objects = loaded.ids.size();
    const std::optional<Box> box = tight_bounds(loaded.scene);
    Contents total;
    for (std::size_t i = 0; i < objects; ++i)
        total.add(loaded, i);
    if (arguments.json) {
        Json json = Json::object().add("objects", objects).add("triangles", total.triangles);
        json.add("bounds", box ? Json::object().add("min", box->min).add("max", box->max) : Json::null());
        json.add("parts", total.parts).add("segments", total.segments).add("points", total.points);
        Json animations = Json::array();
        for (const io::Animation& animation : animations_in(loaded))
            animations.push(Json::object().add("name", animation.name).add("duration", animation.duration));
        json.add("animations", animations).add("hidden_parts", total.hidden_parts);
        json.add("billboards", total.billboards).add("splats", total.splats);
        return report::write_output(json.text() + '\n');
    }
    report::write_output(report::count(objects, "object") + contents_text(total, objects) + '\n');
    report::write_output(object_lines(loaded));
    for (const io::Animation& animation : animations_in(loaded))
        report::write_output(
            fmt::format("Animation {}, {} s\n",
                        animation.name.empty() ? "with no name" : report::printable(animation.name),
                        precisely(animation.duration)));
    if (box)
        report::write_output(
            fmt::format("Bounds from {} to {}\n", in_brackets(box->min), in_brackets(box->max)));
}

} // namespace raypick::cli
