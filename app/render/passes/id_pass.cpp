#include "render/passes/id_pass.hpp"

#include <raypick/picking/pick.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iterator>

namespace raypick::render {
namespace {

constexpr LodSettings exact{.tolerance = 0.05, .dot_radius = 0, .exact_meshes = true};
constexpr std::chrono::milliseconds picking_per_frame{40};

Answer decode(const IdTexel& texel, std::span<const Instance> all) {
    if (texel.instance == 0 || texel.instance > all.size())
        return std::nullopt;
    const Instance& instance = all[texel.instance - 1];
    if (instance.splats() != nullptr)
        return draw::GpuHit{.object = instance.object, .part = instance.part, .splat_depth = texel.depth};
    const Mesh* mesh = instance.mesh();
    if (mesh == nullptr || texel.triangle >= mesh->triangle_count())
        return draw::GpuHit{instance.object, instance.part};
    return draw::GpuHit{instance.object, instance.part, texel.triangle, mesh->face_of(texel.triangle)};
}

PixelRect pixel_under(WindowPoint cursor, const RenderView& eye) {
    const auto within = [](double pixels, int size) {
        return static_cast<int>(std::floor(std::clamp<double>(pixels, -1, size)));
    };
    const int column = within(cursor.x * eye.scale(), eye.size.width);
    const int row = within(cursor.y * eye.size.height / eye.window.height, eye.size.height);
    return intersection({column, eye.size.height - 1 - row, column + 1, eye.size.height - row}, eye.viewport);
}

/// Rows count from the bottom.
WindowPoint center_of_pixel(int column, int row, const RenderView& eye) {
    return {(column + 0.5) / eye.scale(), eye.window.height * (1 - (row + 0.5) / eye.size.height)};
}

Answer to_answer(const std::optional<SceneHit>& hit, const RenderView& eye) {
    if (!hit)
        return std::nullopt;
    if (hit->splat)
        return draw::GpuHit{.object = hit->object,
                            .part = hit->part,
                            .splat_depth = depth_of(eye, hit->point - eye.position)};
    const TriangleHit triangle = hit->triangle.value_or(TriangleHit{});
    return draw::GpuHit{hit->object, hit->part, triangle.index, triangle.face};
}

/// Picks the centers of the viewport's pixels, rows from the bottom up, adding to `answers` until it is full
/// or the frame's time is up. Returns whether it is full.
bool pick_pixels(const draw::DrawList& list, const RenderView& eye, std::vector<Answer>& answers) {
    const auto deadline = std::chrono::steady_clock::now() + picking_per_frame;
    const QueryOptions options{.cull = list.cull, .layers = list.layers};
    const PixelSize size = eye.viewport.size();
    answers.reserve(size.area());
    while (answers.size() < size.area() && std::chrono::steady_clock::now() <= deadline) {
        const int row = eye.viewport.bottom + static_cast<int>(answers.size()) / size.width;
        const int column = eye.viewport.left + static_cast<int>(answers.size()) % size.width;
        const WindowPoint center = center_of_pixel(column, row, eye);
        answers.push_back(to_answer(pick(*list.scene.scene, list.view, center, options), eye));
    }
    return answers.size() == size.area();
}

/// For id_view.frag: red where they differ on an edge, and green too off one.
void upload_marks(const Texture& marks, std::span<const Agreement> pixels, const RenderView& eye) {
    std::vector<std::array<std::uint8_t, 4>> texels(eye.size.area());
    auto pixel = pixels.begin();
    for (int row = eye.viewport.bottom; row < eye.viewport.top; ++row)
        for (int column = eye.viewport.left; column < eye.viewport.right; ++column)
            std::fill_n(texels[row * eye.size.width + column].begin(), static_cast<int>(*pixel++), 255);
    set_texels(TextureUnit::mask, marks, color_texels, eye.size, texels.data());
}

} // namespace

void IdPass::set_instances(std::span<const Instance> instances) {
    instances_ = instances;
    if (!picks_.empty())
        last_request_.reset(); // A list that still asks gets its answer from the new scene.
    picks_.clear();
}

bool IdPass::update(const draw::DrawList& list, const RenderView& eye, bool view_changed) {
    const bool filters_changed = list.layers.bits != layers_.bits || list.cull != cull_;
    if (view_changed || filters_changed) {
        layers_ = list.layers;
        cull_ = list.cull;
        all_drawn_ = false;
        comparison_ = Comparison{};
    }
    if (list.id_display != draw::IdDisplay::off && !std::exchange(all_drawn_, true))
        draw(eye, eye.viewport);
    return std::exchange(display_, list.id_display) != list.id_display || filters_changed;
}

void IdPass::draw_role(Role role, std::span<const VisibleInstance> visible, const RenderView& eye) {
    for (const Instance& instance : instances_) {
        if (instance.geometry != nullptr || instance.role != role || !admits(instance))
            continue;
        const Vec3 normal = instance.to_world[2];
        plane_.use()
            .set("plane", Vec4{normal, glm::dot(normal, instance.to_world[3] - eye.position)})
            .set("id", static_cast<int>(instance.id))
            .set("cull_back", cull_ != Cull::none)
            .cover(eye.viewport);
    }

    std::vector<VisibleInstance> surfaces;
    std::ranges::copy_if(visible, std::back_inserter(surfaces), [&](const VisibleInstance& one) {
        const Instance& instance = *one.instance;
        return instance.role == role && admits(instance) && instance.geometry->complete &&
               instance.geometry->has_triangles();
    });
    drawer_.draw(make_batches(surfaces, eye, exact), [&](Program& program) {
        program.set("cull_back", cull_ != Cull::none).set("cull_double_sided", cull_ == Cull::back);
    });

    for (const VisibleInstance& one : visible)
        if (const Instance& instance = *one.instance;
            instance.splats() != nullptr && instance.role == role && admits(instance))
            splats_.draw(instance, eye, ids_);
}

/// The order of drawing and the depth buffer alone settle the roles, so that this checks the engine's
/// ranking.
void IdPass::draw(const RenderView& eye, const PixelRect& rect) {
    RenderView narrowed = eye;
    narrowed.viewport = rect;
    std::vector<VisibleInstance> visible;
    cull(instances_, narrowed, visible);

    ids_.begin(eye.size);
    set_scissor(rect);
    set_state(Blend::off, DepthUse::test_and_write);
    // glClear is undefined for an integer buffer.
    constexpr std::array<GLuint, 4> nothing{};
    glClearBufferuiv(GL_COLOR, 0, nothing.data());
    glClear(GL_DEPTH_BUFFER_BIT);

    draw_role(Role::backdrop, visible, narrowed);
    if (std::ranges::find(instances_, Role::volume, &Instance::role) != instances_.end()) {
        draw_role(Role::volume, visible, narrowed);
        // A volume hides nothing, so the solids are tested against the backdrops' depth alone.
        glClear(GL_DEPTH_BUFFER_BIT);
        constexpr GLenum no_buffer = GL_NONE;
        constexpr GLenum id_buffer = GL_COLOR_ATTACHMENT0;
        glDrawBuffers(1, &no_buffer);
        draw_role(Role::backdrop, visible, narrowed);
        glDrawBuffers(1, &id_buffer);
    }
    draw_role(Role::solid, visible, narrowed);
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_role(Role::overlay, visible, narrowed);
}

void IdPass::request(const draw::DrawList& list, const RenderView& eye) {
    if (!list.gpu_pick || list.gpu_pick->request == last_request_)
        return;
    last_request_ = list.gpu_pick->request;
    PendingPick& pick = picks_.emplace_back(PendingPick{*list.gpu_pick, std::nullopt});
    const PixelRect pixel = pixel_under(pick.request.at, eye);
    if (pixel.empty())
        return;
    pick.request.at = center_of_pixel(pixel.left, pixel.bottom, eye);
    if (all_drawn_)
        ids_.begin(eye.size);
    else
        draw(eye, pixel);
    pick.readback.emplace(pixel);
}

bool IdPass::advance_comparison(const draw::DrawList& list, const RenderView& eye) {
    if (!comparing())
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
    if (!pick_pixels(list, eye, comparison_.by_ray))
        return false;
    const auto texels = comparison_.readback->poll();
    if (!texels)
        return false;

    std::vector<Answer> by_gpu(texels->size());
    std::ranges::transform(*texels, by_gpu.begin(),
                           [&](const IdTexel& texel) { return decode(texel, instances_); });
    const auto pixels = compare(by_gpu, comparison_.by_ray, eye.viewport.size());
    upload_marks(marks_, pixels, eye);
    untaken_count_ = count(pixels);
    untaken_count_->splats = compare_splat_depths(by_gpu, comparison_.by_ray, eye);
    comparison_ = Comparison{.done = true};
    return true;
}

void IdPass::show(const RenderView& eye) {
    const bool dim = display_ == draw::IdDisplay::disagreements;
    set_state(Blend::off, DepthUse::ignore);
    bind_texture(TextureUnit::picture, ids_.color());
    bind_texture(TextureUnit::mask, marks_);
    view_.use()
        .set("by_triangle", display_ != draw::IdDisplay::objects)
        .set("marked", dim && comparison_.done)
        .set("brightness", dim ? 0.36 : 1.0)
        .cover(eye.viewport);
}

std::vector<draw::GpuAnswer> IdPass::take_answers() {
    std::vector<draw::GpuAnswer> answers;
    for (; !picks_.empty(); picks_.pop_front()) {
        const PendingPick& pick = picks_.front();
        const auto texels = pick.readback ? pick.readback->poll() : std::vector<IdTexel>(1);
        if (!texels)
            break;
        answers.emplace_back(
            draw::GpuPicked{pick.request.request, pick.request.at, decode(texels->front(), instances_)});
    }
    if (const auto counted = std::exchange(untaken_count_, std::nullopt))
        answers.emplace_back(*counted);
    return answers;
}

} // namespace raypick::render
