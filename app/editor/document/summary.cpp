#include "editor/document/summary.hpp"

#include "report/text.hpp"

#include <glm/geometric.hpp>

#include <set>

namespace raypick::editor {
namespace {

/// A hidden part is an empty mesh, and counts for nothing.
struct Tally {
    std::size_t triangles = 0;
    std::size_t segments = 0;
    std::size_t points = 0;
    std::size_t billboards = 0;
    std::size_t splats = 0;
    std::string exact_shape;
    std::set<Sides> sides;
    std::set<std::string> material_names;
    bool colored = false;
    bool textured = false;
    bool vertex_colors = false;
    bool cut_out = false;

    void operator()(const Plane& /*plane*/) { exact_shape = "an exact plane"; }
    void operator()(const Sphere& /*sphere*/) { exact_shape = "an exact sphere"; }
    void operator()(const Box& /*box*/) { exact_shape = "an exact box"; }
    void operator()(const Lines& lines) { segments += lines.segment_count(); }
    void operator()(const Points& cloud) { points += cloud.point_count(); }
    void operator()(const Billboards& all) { billboards += all.size(); }
    void operator()(const Splats& all) { splats += all.size(); }
    void operator()(const Mesh& mesh) {
        triangles += mesh.triangle_count();
        cut_out |= mesh.alpha_mask() != nullptr;
        if (mesh.triangle_count() > 0)
            sides.insert(mesh.sides());
    }

    void add_material(const io::Model& model, std::uint32_t part) {
        colored |= model.colors[part].has_value();
        if (part >= model.appearances.size())
            return;
        material_names.insert(model.material_names[part].begin(), model.material_names[part].end());
        if (const auto& appearance = model.appearances[part]) {
            vertex_colors |= !appearance->colors.empty();
            textured |= !appearance->uvs.empty();
        }
    }
};

void append_phrase(std::string& list, const std::string& phrase) {
    list += (list.empty() ? "" : ", ") + phrase;
}

std::string contents_words(const Tally& tally) {
    std::string words = tally.exact_shape;
    for (const auto& [amount, noun] : {std::pair{tally.triangles, "triangle"},
                                       {tally.segments, "segment"},
                                       {tally.points, "point"},
                                       {tally.billboards, "billboard"},
                                       {tally.splats, "splat"}})
        if (amount > 0)
            append_phrase(words, report::count(amount, noun));
    return words.empty() ? "nothing that is shown" : words;
}

std::string material_words(const Tally& tally) {
    std::string words;
    if (tally.material_names.size() == 1)
        words = report::printable(*tally.material_names.begin());
    else if (!tally.material_names.empty())
        words = report::count(tally.material_names.size(), "material");
    for (const auto& [has, phrase] :
         {std::pair{tally.textured, "textured"},
          {tally.vertex_colors, tally.splats > 0 ? "a color for each splat" : "vertex colors"},
          {tally.cut_out, "cut out by alpha"}})
        if (has)
            append_phrase(words, phrase);
    if (!words.empty())
        return words;
    return tally.colored ? "a plain color" : "none";
}

std::string sides_words(const std::set<Sides>& sides) {
    if (sides.size() != 1)
        return sides.empty() ? "" : "single and double";
    return sides.contains(Sides::both) ? "double-sided" : "single-sided";
}

/// The box is in the space of the part, or else of the object.
std::optional<Box> own_bounds(const Object& object, std::optional<std::uint32_t> part) {
    if (!part)
        return tight_bounds(Object{object.parts});
    const Object alone{{Part{object.parts[*part].shape}}};
    const auto* mesh = std::get_if<Mesh>(&alone.parts[0].shape);
    return mesh && mesh->pose() ? tight_bounds(alone) : bounds(alone);
}

Summary unscaled_summary(const EditableScene& document, const draw::ObjectRef& ref) {
    const Object& object = document.scene().object(ref.object);
    Tally tally;
    tally.colored = document.item(ref.object).color.has_value();
    const std::size_t end = ref.part ? *ref.part + 1 : object.parts.size();
    for (std::uint32_t part = ref.part.value_or(0); part < end; ++part) {
        std::visit(tally, object.parts[part].shape);
        if (const io::Model* model = document.model(ref.object))
            tally.add_material(*model, part);
    }
    const std::optional<Box> box = tally.billboards > 0 ? std::nullopt : own_bounds(object, ref.part);
    return {box ? std::optional{box->max - box->min} : std::nullopt, contents_words(tally),
            material_words(tally), sides_words(tally.sides)};
}

} // namespace

Summary Summarizer::of(const EditableScene& document, const draw::ObjectRef& ref, Posing posing) {
    const Key key{ref, document.item(ref.object).geometry,
                  posing == Posing::still ? std::optional{document.revisions().poses} : std::nullopt};
    Summary summary = unscaled_.get(key, [&] { return unscaled_summary(document, ref); });
    const Object& object = document.scene().object(ref.object);
    const Transform to_world =
        ref.part ? object.transform * object.parts[*ref.part].transform : object.transform;
    for (int axis = 0; summary.size && axis < 3; ++axis)
        (*summary.size)[axis] *= glm::length(Vec3{to_world.matrix[axis]});
    return summary;
}

} // namespace raypick::editor
