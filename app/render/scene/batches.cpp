#include "render/scene/batches.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <map>
#include <unordered_map>

namespace raypick::render {
namespace {

/// Null for a dot.
const Lod* lod_for(const VisibleInstance& visible, const LodSettings& settings) {
    const Geometry& geometry = *visible.instance->geometry;
    if (geometry.has_triangles() && !visible.instance->billboard &&
        visible.instance->bounds.radius * visible.magnification < settings.dot_radius)
        return nullptr;
    if (settings.exact_meshes && geometry.complete && std::holds_alternative<Mesh>(geometry.source))
        return &unindexed_lod(geometry);
    const double allowed_error = settings.tolerance / (visible.magnification * visible.instance->max_scale);
    for (const Lod& lod : geometry.lods)
        if (lod.error <= allowed_error)
            return &lod;
    return &geometry.lods.back();
}

constexpr std::size_t costliest_batch = 50'000;
/// Starting an instance costs a software renderer as much as several triangles.
constexpr std::size_t instance_cost = 8;

/// Lines have no coarser LOD, so they are left out.
std::size_t cost_at(const LodSettings& settings, std::span<const VisibleInstance> visible,
                    const RenderView& eye) {
    std::size_t cost = 0;
    for (const VisibleInstance& one : visible) {
        if (one.instance->splats() != nullptr)
            continue;
        const Lod* lod = lod_for(one, settings);
        if (lod == nullptr)
            cost += 1;
        else if (!lod->chunks.empty())
            for (const DrawRange& range : ranges_in_view(*one.instance, *lod, eye))
                cost += range.count;
        else if (lod->primitive != Primitive::lines)
            cost += lod->count + instance_cost;
    }
    return cost;
}

GpuInstance to_gpu(const Instance& instance, const RenderView& eye) {
    if (const auto& billboard = instance.billboard) {
        const Vec4 center{instance.bounds.center - eye.position,
                          billboard->units == BillboardUnits::window ? 1 : 0};
        const Vec4 layout{billboard->size.width, billboard->size.height, billboard->anchor.u,
                          billboard->anchor.v};
        return {{glm::vec4{center}, glm::vec4{layout}}, instance.color, instance.id, instance.flags};
    }
    const glm::mat3x4 rows{glm::transpose(instance.to_offset(eye))};
    return {{rows[0], rows[1], rows[2]}, instance.color, instance.id, instance.flags};
}

/// The sphere that looks about as large as the instance does, on average over all sides.
GpuInstance dot_for(const Instance& instance, const RenderView& eye) {
    const double radius = instance.geometry->apparent_size * instance.bounds.radius;
    return {{glm::vec4{Vec4{instance.bounds.center - eye.position, radius}}}, instance.color, instance.id};
}

} // namespace

LodSettings settings_within(std::span<const VisibleInstance> visible, const RenderView& eye, Budget budget) {
    constexpr double largest_dot = 16;
    constexpr double coarsest = 200;
    LodSettings settings{.antialiasing = budget.antialiasing};
    while (settings.tolerance < coarsest && cost_at(settings, visible, eye) > budget.triangles) {
        settings.tolerance *= 1.6;
        settings.dot_radius = std::min(1.5 * settings.dot_radius, largest_dot);
    }
    std::size_t splats = 0;
    for (const VisibleInstance& one : visible)
        splats += one.instance->splats() != nullptr ? one.instance->splats()->size() : 0;
    if (splats > budget.splats)
        settings.splat_share = static_cast<double>(budget.splats) / static_cast<double>(splats);
    return settings;
}

std::size_t cost_of_exact_meshes(std::span<const VisibleInstance> visible, const RenderView& eye,
                                 LodSettings settings) {
    const std::size_t simplified = cost_at(settings, visible, eye);
    settings.exact_meshes = true;
    return std::max(cost_at(settings, visible, eye), simplified) - simplified;
}

std::size_t cost_of(const Batch& batch) {
    return batch.instances.size() * (batch.lod != nullptr ? batch.range.count + instance_cost : 1);
}

Batch batch_for(const Instance& instance, const Lod& lod, const RenderView& eye) {
    return {&lod, {0, lod.count}, {to_gpu(instance, eye)}, true, &instance};
}

std::vector<Batch> make_batches(std::span<const VisibleInstance> visible, const RenderView& eye,
                                const LodSettings& settings) {
    std::vector<Batch> batches;
    std::map<Role, std::unordered_map<const Lod*, std::size_t>> batch_of;
    for (const VisibleInstance& one : visible) {
        const Instance& instance = *one.instance;
        if (instance.splats() != nullptr)
            continue;
        const Lod* lod = lod_for(one, settings);
        const GpuInstance sent = lod != nullptr ? to_gpu(instance, eye) : dot_for(instance, eye);

        // These cannot share a call: each has its own ranges or pose, or takes the instancing for its
        // segments.
        if (lod != nullptr && (!lod->chunks.empty() || instance.posed || instance.material_pose ||
                               lod->primitive == Primitive::lines)) {
            for (const DrawRange& range : ranges_in_view(instance, *lod, eye))
                batches.push_back({lod, range, {sent}, one.clipped, &instance});
            continue;
        }
        const auto [entry, is_new] = batch_of[instance.role].try_emplace(lod);
        if (is_new || cost_of(batches[entry->second]) > costliest_batch) {
            entry->second = batches.size();
            batches.push_back({lod, {0, lod != nullptr ? lod->count : 0}, {}, false, &instance});
        }
        batches[entry->second].instances.push_back(sent);
        batches[entry->second].clipped |= one.clipped;
    }
    return batches;
}

} // namespace raypick::render
