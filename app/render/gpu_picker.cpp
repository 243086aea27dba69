#include "render/gpu_picker.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::render {
namespace {

constexpr Detail exact{.tolerance = 0.05, .dot_radius = 0, .exact_meshes = true};
constexpr std::chrono::milliseconds picking_per_frame{40};

Answer decode(const IdTexel& texel, std::span<const Instance> all) {
    if (texel.instance == 0 || texel.instance > all.size())
        return std::nullopt;
    const Instance& instance = all[texel.instance - 1];
    const Mesh* mesh = instance.geometry != nullptr ? std::get_if<Mesh>(&instance.geometry->source) : nullptr;
    if (mesh == nullptr || texel.triangle >= mesh->triangle_count())
        return editor::GpuHit{instance.object, instance.part};
    return editor::GpuHit{instance.object, instance.part, texel.triangle, mesh->face_of(texel.triangle)};
}

PixelRect pixel_under(WindowPoint cursor, const Eye& eye, const Surface& surface) {
    const auto within = [](double pixels, int size) {
        return static_cast<int>(std::floor(std::clamp<double>(pixels, -1, size)));
    };
    const int column = within(cursor.x * surface.scale(), eye.size.width);
    const int row = within(cursor.y * eye.size.height / surface.size.height, eye.size.height);
    return common_part({column, eye.size.height - 1 - row, column + 1, eye.size.height - row}, eye.viewport);
}

} // namespace

void GpuPicker::forget_scene() {
    if (!picks_.empty())
        last_request_.reset(); // A list that still asks gets its answer from the new scene.
    picks_.clear();
    forget_view();
}

void GpuPicker::forget_view() {
    all_drawn_ = false;
    comparison_ = Comparison{};
}

void GpuPicker::draw(const editor::DrawList& list, std::span<const Instance> all, const Eye& eye,
                     const PixelRect& rect) {
    const auto admitted = [&](const Instance& instance) {
        return (instance.pickable_on & list.layers.bits) != 0;
    };
    const int cull_back = list.cull == Cull::back ? 1 : 0;

    ids_.begin(eye.size);
    set_scissor(rect);
    set_blend(Blend::off);
    set_depth(DepthUse::test_and_write);
    // glClear is undefined for an integer buffer.
    constexpr std::array<GLuint, 4> nothing{};
    glClearBufferuiv(GL_COLOR, 0, nothing.data());
    glClear(GL_DEPTH_BUFFER_BIT);

    for (const Instance& instance : all) {
        if (instance.geometry != nullptr || !admitted(instance))
            continue;
        const Vec3 normal = instance.to_world[2];
        plane_.use()
            .set("plane", Vec4{normal, glm::dot(normal, instance.to_world[3] - eye.position)})
            .set("id", static_cast<int>(&instance - all.data()) + 1)
            .set("cull_back", cull_back)
            .cover(rect);
    }

    Eye narrowed = eye;
    narrowed.viewport = rect;
    std::vector<Seen> seen;
    cull(all, narrowed, seen);
    std::erase_if(seen, [&](const Seen& one) {
        const Geometry& geometry = *one.instance->geometry;
        return !admitted(*one.instance) || !geometry.complete ||
               geometry.levels.back().primitive != Primitive::triangles;
    });
    painter_.draw(make_batches(seen, all, narrowed, exact),
                  seen.empty() ? 0 : list.scene.scene->sections().size(),
                  [&](Program& program) { program.set("cull_back", cull_back); });
}

void GpuPicker::request(const editor::DrawList& list, std::span<const Instance> all, const Eye& eye,
                        const Surface& surface) {
    if (!list.gpu_pick || list.gpu_pick->request == last_request_)
        return;
    last_request_ = list.gpu_pick->request;
    PendingPick& pick = picks_.emplace_back(PendingPick{*list.gpu_pick, std::nullopt});
    const PixelRect pixel = pixel_under(pick.request.at, eye, surface);
    if (pixel.empty())
        return;
    if (all_drawn_)
        ids_.begin(eye.size);
    else
        draw(list, all, eye, pixel);
    pick.readback.emplace(pixel);
}

void GpuPicker::draw_all(const editor::DrawList& list, std::span<const Instance> all, const Eye& eye) {
    if (!std::exchange(all_drawn_, true))
        draw(list, all, eye, eye.viewport);
}

bool GpuPicker::advance_comparison(const editor::DrawList& list, std::span<const Instance> all,
                                   const Eye& eye, const Surface& surface) {
    if (comparison_.done)
        return false;
    if (list.scene.scene == nullptr || eye.viewport.empty()) {
        comparison_.done = true;
        untaken_count_.emplace();
        return false;
    }
    if (!comparison_.readback) {
        // The rays start a frame later, so that they do not slow a camera that is still moving.
        ids_.begin(eye.size);
        comparison_.readback.emplace(eye.viewport);
        return false;
    }
    if (!pick_pixels(*list.scene.scene, list.view, {.cull = list.cull, .layers = list.layers}, surface,
                     eye.viewport, picking_per_frame, comparison_.by_ray))
        return false;
    const auto texels = comparison_.readback->poll();
    if (!texels)
        return false;

    std::vector<Answer> by_gpu(texels->size());
    std::transform(texels->begin(), texels->end(), by_gpu.begin(),
                   [&](const IdTexel& texel) { return decode(texel, all); });
    const PixelRect& rect = eye.viewport;
    const auto pixels = compare(by_gpu, comparison_.by_ray, {rect.right - rect.left, rect.top - rect.bottom});
    mark(pixels, eye);
    untaken_count_ = count(pixels);
    comparison_ = Comparison{.done = true};
    return true;
}

void GpuPicker::mark(std::span<const Agreement> pixels, const Eye& eye) {
    std::vector<std::uint32_t> texels(pixels.size());
    std::transform(pixels.begin(), pixels.end(), texels.begin(), [](Agreement pixel) {
        return pixel == Agreement::same ? 0U : pixel == Agreement::on_edge ? 0xFF000000U : 0xFFFF0000U;
    });
    const PixelRect& rect = eye.viewport;
    marks_.begin(eye.size);
    clear_target();
    bind_texture(Unit::mask, marks_.color());
    glTexSubImage2D(GL_TEXTURE_2D, 0, rect.left, rect.bottom, rect.right - rect.left, rect.top - rect.bottom,
                    GL_RGBA, GL_UNSIGNED_INT_8_8_8_8, texels.data());
}

void GpuPicker::show(editor::IdDisplay display, const Eye& eye) {
    const bool comparing = display == editor::IdDisplay::disagreements;
    set_blend(Blend::off);
    set_depth(DepthUse::ignore);
    bind_texture(Unit::picture, ids_.color());
    bind_texture(Unit::mask, marks_.color());
    view_.use()
        .set("by_triangle", display == editor::IdDisplay::objects ? 0 : 1)
        .set("marked", comparing && comparison_.done ? 1 : 0)
        .set("brightness", comparing ? 0.36 : 1.0)
        .cover(eye.viewport);
}

std::vector<editor::InputEvent> GpuPicker::take_answers(std::span<const Instance> all) {
    std::vector<editor::InputEvent> answers;
    for (; !picks_.empty(); picks_.pop_front()) {
        const PendingPick& pick = picks_.front();
        const auto texels = pick.readback ? pick.readback->poll() : std::vector<IdTexel>(1);
        if (!texels)
            break;
        answers.emplace_back(
            editor::GpuPicked{pick.request.request, pick.request.at, decode(texels->front(), all)});
    }
    if (const auto counted = std::exchange(untaken_count_, std::nullopt))
        answers.emplace_back(*counted);
    return answers;
}

} // namespace raypick::render
