#include "editor/selection.hpp"

#include "editor/motion.hpp"
#include "report/text.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <tuple>

namespace raypick::editor {
namespace {

bool comes_before(const Target& a, const Target& b) {
    return std::tie(a.object, a.part) < std::tie(b.object, b.part);
}

std::optional<Box> target_bounds(const Scene& scene, const Target& target) {
    const Object& object = scene.object(target.object);
    if (target.part)
        return bounds(Object{{object.parts[*target.part]}, object.transform});
    if (const auto* plane = object.parts.empty() ? nullptr : std::get_if<Plane>(&object.parts[0].shape)) {
        const Vec3 point = transformed(object.transform * object.parts[0].transform, plane->point);
        return Box{point, point};
    }
    return bounds(object);
}

std::optional<Box> face_bounds(const Scene& scene, const SelectedFaces& selected) {
    const Object& object = scene.object(selected.object);
    const Part& part = object.parts[selected.part];
    const Mesh& mesh = std::get<Mesh>(part.shape);
    std::optional<Box> box;
    for (std::uint32_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        if (!std::binary_search(selected.faces.begin(), selected.faces.end(), mesh.face_of(triangle)))
            continue;
        for (const std::uint32_t corner : mesh.corners(triangle))
            box = merged(box, {mesh.positions()[corner], mesh.positions()[corner]});
    }
    return box ? std::optional{bounds(*box, object.transform * part.transform)} : std::nullopt;
}

} // namespace

std::size_t Selection::face_count() const {
    std::size_t count = 0;
    for (const SelectedFaces& selected : faces_)
        count += selected.faces.size();
    return count;
}

bool Selection::contains(const Target& target) const {
    return std::binary_search(targets_.begin(), targets_.end(), target, comes_before);
}

void Selection::clear() {
    targets_.clear();
    faces_.clear();
    ++revision_;
}

void Selection::assign(const Scene& scene, const std::vector<Selected>& found, Level level) {
    clear();
    for (const Selected& selected : found) {
        const std::vector<Part>& parts = scene.object(selected.object).parts;
        if (level == Level::objects || (level == Level::parts && selected.parts.size() == parts.size())) {
            targets_.push_back({selected.object, std::nullopt});
            continue;
        }
        for (const SelectedPart& part : selected.parts) {
            if (level == Level::faces && std::holds_alternative<Mesh>(parts[part.part].shape))
                faces_.push_back({selected.object, part.part, part.faces});
            else
                targets_.push_back(
                    {selected.object, parts.size() > 1 ? std::optional{part.part} : std::nullopt});
        }
    }
}

void Selection::toggle(const Target& target) {
    const bool was_selected = contains(target);
    std::erase_if(targets_, [&](const Target& other) {
        return other.object == target.object && (!other.part || !target.part || other.part == target.part);
    });
    if (!was_selected)
        targets_.insert(std::lower_bound(targets_.begin(), targets_.end(), target, comes_before), target);
    ++revision_;
}

void Selection::toggle(const Scene& scene, const SceneHit& hit, Level level) {
    if (level != Level::faces || !hit.triangle) {
        toggle(target_of(scene, hit, level));
        return;
    }
    auto part = std::find_if(faces_.begin(), faces_.end(), [&](const SelectedFaces& selected) {
        return selected.object == hit.object && selected.part == hit.part;
    });
    if (part == faces_.end())
        part = faces_.insert(part, {hit.object, hit.part, {}});
    std::vector<std::uint32_t>& faces = part->faces;
    if (std::erase(faces, hit.triangle->face) == 0)
        faces.insert(std::lower_bound(faces.begin(), faces.end(), hit.triangle->face), hit.triangle->face);
    if (faces.empty())
        faces_.erase(part);
    ++revision_;
}

void Selection::prune(const Scene& scene) {
    const auto gone = [&](const auto& selected) { return !scene.contains(selected.object); };
    if (std::erase_if(targets_, gone) + std::erase_if(faces_, gone) > 0)
        ++revision_;
}

Target target_of(const Scene& scene, const SceneHit& hit, Level level) {
    const bool by_part = level != Level::objects && scene.object(hit.object).parts.size() > 1;
    return {hit.object, by_part ? std::optional{hit.part} : std::nullopt};
}

std::string name_of(const Scene& scene, const Target& target) {
    return target.part ? report::name_of(scene, target.object, *target.part)
                       : report::printable(scene.object(target.object).name);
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
    for (const Target& target : selection.targets())
        take(target_bounds(scene, target));
    for (const SelectedFaces& faces : selection.faces())
        take(face_bounds(scene, faces));
    return all;
}

} // namespace raypick::editor
