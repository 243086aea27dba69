#include "editor/document/selection.hpp"

#include "editor/document/placement.hpp"
#include "report/text.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

namespace raypick::editor {
namespace {

bool comes_before(const draw::ObjectRef& a, const draw::ObjectRef& b) {
    return std::tie(a.object, a.part) < std::tie(b.object, b.part);
}

/// The entry for a part, which is added if there is none.
std::vector<std::uint32_t>& faces_of(std::vector<draw::SelectedFaces>& all, ObjectId object,
                                     std::uint32_t part) {
    for (draw::SelectedFaces& selected : all)
        if (selected.object == object && selected.part == part)
            return selected.faces;
    return all.emplace_back(draw::SelectedFaces{object, part, {}}).faces;
}

void drop_empty(std::vector<draw::SelectedFaces>& all) {
    std::erase_if(all, [](const draw::SelectedFaces& selected) { return selected.faces.empty(); });
}

std::optional<Box> ref_bounds(const Scene& scene, const draw::ObjectRef& ref) {
    const Object& object = scene.object(ref.object);
    if (ref.part)
        return io::subject_bounds(Object{{object.parts[*ref.part]}, object.transform});
    if (const auto plane = plane_of(object))
        return Box{plane->point, plane->point};
    return io::subject_bounds(object);
}

/// Any other shape is selected whole.
bool has_faces(const Scene& scene, ObjectId object, std::uint32_t part) {
    return mesh_of(scene, object, part) || splats_of(scene, object, part);
}

std::optional<Box> center_bounds(const Splats& splats, const draw::SelectedFaces& selected) {
    std::optional<Box> box;
    for (const std::uint32_t number : selected.faces)
        if (const auto splat = splats.splat(number))
            box = merged(box, {splat->center, splat->center});
    return box;
}

std::optional<Box> corner_bounds(const Mesh& mesh, const draw::SelectedFaces& selected) {
    std::optional<Box> box;
    for (std::uint32_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        if (!std::binary_search(selected.faces.begin(), selected.faces.end(), mesh.face_of(triangle)))
            continue;
        for (const std::uint32_t corner : mesh.corners(triangle))
            box = merged(box, {mesh.posed_position(corner), mesh.posed_position(corner)});
    }
    return box;
}

std::optional<Box> face_bounds(const Scene& scene, const draw::SelectedFaces& selected) {
    const Object& object = scene.object(selected.object);
    const Part& part = object.parts[selected.part];
    const Splats* splats = splats_of(scene, selected.object, selected.part);
    const std::optional<Box> box =
        splats ? center_bounds(*splats, selected)
               : corner_bounds(*mesh_of(scene, selected.object, selected.part), selected);
    return box ? std::optional{bounds(*box, object.transform * part.transform)} : std::nullopt;
}

} // namespace

std::size_t Selection::face_count() const {
    std::size_t count = 0;
    for (const draw::SelectedFaces& selected : faces_)
        count += selected.faces.size();
    return count;
}

bool Selection::contains(const draw::ObjectRef& ref) const {
    return std::binary_search(refs_.begin(), refs_.end(), ref, comes_before);
}

void Selection::clear() {
    refs_.clear();
    faces_.clear();
}

void Selection::assign(const Scene& scene, const std::vector<Selected>& found, Level level) {
    clear();
    for (const Selected& selected : found) {
        const std::vector<Part>& parts = scene.object(selected.object).parts;
        if (level == Level::objects || (level == Level::parts && selected.parts.size() == parts.size())) {
            refs_.push_back({selected.object, std::nullopt});
            continue;
        }
        for (const SelectedPart& part : selected.parts) {
            if (level == Level::faces && has_faces(scene, selected.object, part.part))
                faces_.push_back({selected.object, part.part, part.faces});
            else
                refs_.push_back(
                    {selected.object, parts.size() > 1 ? std::optional{part.part} : std::nullopt});
        }
    }
}

void Selection::toggle(const draw::ObjectRef& ref) {
    const bool was_selected = contains(ref);
    std::erase_if(refs_, [&](const draw::ObjectRef& other) {
        return other.object == ref.object && (!other.part || !ref.part || other.part == ref.part);
    });
    if (!was_selected)
        refs_.insert(std::lower_bound(refs_.begin(), refs_.end(), ref, comes_before), ref);
}

void Selection::toggle(const Scene& scene, const SceneHit& hit, Level level) {
    if (level != Level::faces || !(hit.triangle || hit.splat) || !has_faces(scene, hit.object, hit.part)) {
        toggle(ref_of(scene, hit, level));
        return;
    }
    std::vector<std::uint32_t>& faces = faces_of(faces_, hit.object, hit.part);
    const std::uint32_t face = hit.splat ? *hit.splat : hit.triangle->face;
    if (std::erase(faces, face) == 0)
        faces.insert(std::lower_bound(faces.begin(), faces.end(), face), face);
    drop_empty(faces_);
}

void Selection::paint(const Scene& scene, const std::vector<Selected>& found, Paint paint) {
    refs_.clear();
    for (const Selected& selected : found) {
        for (const SelectedPart& part : selected.parts) {
            if (!has_faces(scene, selected.object, part.part))
                continue;
            std::vector<std::uint32_t>& faces = faces_of(faces_, selected.object, part.part);
            const std::vector<std::uint32_t> before = std::exchange(faces, {});
            if (paint == Paint::add)
                std::ranges::set_union(before, part.faces, std::back_inserter(faces));
            else
                std::ranges::set_difference(before, part.faces, std::back_inserter(faces));
        }
    }
    drop_empty(faces_);
}

void Selection::add_parts(ObjectId object, std::uint32_t first, std::uint32_t end) {
    std::erase_if(refs_, [&](const draw::ObjectRef& other) {
        return other.object == object && (!other.part || (*other.part >= first && *other.part < end));
    });
    for (std::uint32_t part = first; part < end; ++part)
        refs_.push_back({object, part});
    std::ranges::sort(refs_, comes_before);
}

bool Selection::prune(const Scene& scene) {
    const auto gone = [&](const auto& selected) { return !scene.contains(selected.object); };
    return std::erase_if(refs_, gone) + std::erase_if(faces_, gone) > 0;
}

const Mesh* mesh_of(const Scene& scene, ObjectId object, std::uint32_t part) {
    return std::get_if<Mesh>(&scene.object(object).parts[part].shape);
}

const Splats* splats_of(const Scene& scene, ObjectId object, std::uint32_t part) {
    return std::get_if<Splats>(&scene.object(object).parts[part].shape);
}

draw::ObjectRef ref_of(const Scene& scene, const SceneHit& hit, Level level) {
    const bool by_part = level != Level::objects && scene.object(hit.object).parts.size() > 1;
    return {hit.object, by_part ? std::optional{hit.part} : std::nullopt};
}

std::string name_of(const Scene& scene, const draw::ObjectRef& ref) {
    return ref.part ? report::name_of(scene, ref.object, *ref.part)
                    : report::printable(scene.object(ref.object).name);
}

Box merged(const std::optional<Box>& first, const Box& second) {
    return first ? Box{glm::min(first->min, second.min), glm::max(first->max, second.max)} : second;
}

Vec3 center_of(const Box& box) {
    return 0.5 * box.min + 0.5 * box.max;
}

std::optional<Box> bounds_of(const Scene& scene, const Selection& selection) {
    std::optional<Box> all;
    const auto take = [&](const std::optional<Box>& box) {
        if (box)
            all = merged(all, *box);
    };
    for (const draw::ObjectRef& ref : selection.refs())
        take(ref_bounds(scene, ref));
    for (const draw::SelectedFaces& faces : selection.faces())
        take(face_bounds(scene, faces));
    return all;
}

} // namespace raypick::editor
