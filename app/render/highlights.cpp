#include "render/highlights.hpp"

#include <algorithm>
#include <numeric>

namespace raypick::render {
namespace {

/// The alphas are those of the tint inside the outline.
constexpr editor::Color hover_color{0.92F, 0.96F, 1.0F, 0.06F};
constexpr editor::Color selection_color{1.0F, 0.68F, 0.2F, 0.05F};

/// A polygon's triangles are consecutive, and polygons come in order.
std::uint32_t first_triangle_of(const Mesh& mesh, std::uint32_t face) {
    std::uint32_t low = 0;
    for (auto high = static_cast<std::uint32_t>(mesh.triangle_count()); low < high;) {
        const std::uint32_t middle = std::midpoint(low, high);
        if (mesh.face_of(middle) < face)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Level upload_faces(const Mesh& mesh, std::span<const std::uint32_t> faces) {
    std::vector<Vec3f> corners;
    for (const std::uint32_t face : faces)
        for (std::uint32_t triangle = first_triangle_of(mesh, face);
             triangle < mesh.triangle_count() && mesh.face_of(triangle) == face; ++triangle)
            for (const std::uint32_t corner : mesh.corners(triangle))
                corners.push_back(mesh.positions()[corner]);
    std::vector<std::uint32_t> indices(corners.size());
    std::iota(indices.begin(), indices.end(), 0);
    return upload_triangles(corners, indices);
}

std::function<void(Program&)> painted(const Vec4& shown, const Vec4& hidden, double tolerance) {
    return [=](Program& program) {
        program.set("shown", shown).set("hidden", hidden).set("tolerance", tolerance);
    };
}

} // namespace

void Highlights::read_faces(const editor::DrawList& list) {
    faces_.clear();
    const Scene* scene = list.scene.scene;
    if (scene == nullptr || list.selection.faces == nullptr)
        return;
    for (const editor::SelectedFaces& selected : *list.selection.faces) {
        if (!scene->contains(selected.object) || selected.part >= scene->object(selected.object).parts.size())
            continue;
        if (const auto* mesh = std::get_if<Mesh>(&scene->object(selected.object).parts[selected.part].shape))
            faces_.push_back({{selected.object, selected.part}, upload_faces(*mesh, selected.faces)});
    }
}

void Highlights::draw_faces(std::span<const Instance> all, const Eye& eye, std::size_t sections) {
    std::vector<Batch> batches;
    for (const Faces& faces : faces_)
        for (const Instance& instance : instances_of(all, faces.part))
            batches.push_back({&faces.triangles, {0, faces.triangles.count}, {to_gpu(instance, eye)}});
    const Vec4 tint{selection_color.red, selection_color.green, selection_color.blue, 1};
    painter_.draw(batches, sections, painted(tint * 0.5, tint * 0.07, Detail{}.tolerance));
}

bool Highlights::draw(const editor::DrawList& list, std::span<const Instance> all, const Eye& eye,
                      Effort effort, Canvas& target) {
    const std::size_t sections = list.scene.scene != nullptr ? list.scene.scene->sections().size() : 0;
    std::vector<Seen> hovered;
    std::vector<Seen> selected;
    if (list.hovered)
        cull(instances_of(all, *list.hovered), eye, hovered);
    if (list.selection.outlined != nullptr)
        for (const editor::Target& outlined : *list.selection.outlined)
            cull(instances_of(all, outlined), eye, selected);
    const double margin = 8 * eye.screen_unit;
    const PixelRect rect = around_both(rect_around(eye, hovered, margin), rect_around(eye, selected, margin));

    set_depth(DepthUse::ignore);
    const auto paint = [&](std::span<const Seen> seen, const Vec4& shown, const Vec4& hidden) {
        const Detail detail = detail_within(seen, eye, effort);
        painter_.draw(make_batches(seen, all, eye, detail), sections,
                      painted(shown, hidden, detail.tolerance));
    };
    if (!rect.empty()) {
        mask_.start(eye.size, rect, effort.finish);
        set_blend(Blend::brightest);
        paint(hovered, {1, 1, 0, 0}, {1, 0, 0, 0});
        paint(selected, {0, 0, 1, 1}, {0, 0, 1, 0});
        mask_.end();
    }

    target.begin(eye.size);
    set_scissor(eye.viewport);
    set_blend(Blend::premultiplied);
    draw_faces(all, eye, sections);
    if (!rect.empty()) {
        bind_texture(Unit::mask, mask_.result().color());
        outline_.use().set("hover_color", hover_color).set("selection_color", selection_color).cover(rect);
    }
    return !rect.empty();
}

} // namespace raypick::render
