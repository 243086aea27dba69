#include "render/scene/mesh_cache.hpp"

#include "render/scene/textures.hpp"

#include <raypick/mesh/generators.hpp>
#include <raypick/overloaded.hpp>

#include <bit>
#include <chrono>
#include <cmath>
#include <numbers>

namespace raypick::render {
namespace {

/// Less than this is prepared within the frame, so that a small scene never shows up late.
constexpr std::size_t primitives_prepared_at_once = 30'000;
#ifdef __EMSCRIPTEN__
constexpr bool has_threads = false;
#else
constexpr bool has_threads = true;
#endif
constexpr std::size_t bytes_per_frame = std::size_t{24} << 20;

Geometry unit_sphere() {
    Geometry geometry{.source = Sphere{}, .apparent_size = 1, .complete = true};
    for (const std::uint32_t around : {6U, 8U, 12U, 20U, 32U, 64U, 128U, 256U}) {
        const Mesh mesh = make_sphere({around, around / 2}, {.tree = Tree::skip});
        geometry.lods.push_back(
            upload_at_once({.positions = mesh.positions(),
                            .indices = mesh.indices(),
                            .normals = mesh.positions(),
                            .error = 1 - std::cos(std::numbers::pi * std::numbers::sqrt2 / around)}));
        geometry.lods.back().chunks.clear(); // Spheres are many, and are drawn instanced.
    }
    return geometry;
}

Geometry unit_box() {
    const Mesh mesh = make_box({.tree = Tree::skip});
    const MeshArrays arrays{.positions = mesh.positions(), .indices = mesh.indices()};
    return {.source = Box{},
            .lods = {upload_at_once(arrays)},
            .apparent_size = 0.8,
            .complete = true,
            .edges = upload_at_once(feature_edges(arrays))};
}

/// It stands for each billboard, and instance.vert places its corners.
Geometry unit_square() {
    return {
        .source = Billboards{Billboard{.size = {1, 1}}},
        .lods = {upload_at_once({.positions = std::vector<Vec3f>{{0, 0, 0}, {0, 1, 0}, {1, 1, 0}, {1, 0, 0}},
                                 .indices = std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3}})},
        .complete = true};
}

/// A mesh whose vertices have moved shows at once, with the indices that are there and no coarser LODs.
void copy_topology(const Geometry& from, Geometry& to) {
    MeshArrays arrays = drawable(to.arrays());
    const std::size_t count = arrays.primitive_count();
    arrays.indices = {};
    Lod& lod = to.lods.emplace_back(upload_at_once(std::move(arrays)));
    lod.count = count;
    lod.indices = from.lods.back().indices;
    lod.materials = from.lods.back().materials;
    to.images = from.images;
    to.rig = from.rig;
    to.complete = true;
}

std::uint64_t hash_of(const Splats& splats) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (std::uint32_t number = 0; number < splats.size(); ++number) {
        const Splat splat = splats.splat(number).value_or(Splat{.opacity = 0});
        for (const Vec3& values :
             {splat.center, splat.axes[0], splat.axes[1], splat.axes[2], Vec3{splat.opacity}})
            for (const double value : {values.x, values.y, values.z})
                hash = (std::rotl(hash, 29) ^ std::bit_cast<std::uint64_t>(value)) * 0x100000001B3;
    }
    return hash;
}

} // namespace

MeshCache::MeshCache() : sphere_{unit_sphere()}, box_{unit_box()}, square_{unit_square()} {}

const Geometry* MeshCache::same_topology(const Key& key) const {
    const auto& [indices, rig, appearance, positions] = key;
    const auto found = shapes_.lower_bound({indices, rig, appearance, 0});
    const bool same =
        found != shapes_.end() && found->first == Key{indices, rig, appearance, std::get<3>(found->first)};
    return same && found->second.complete ? &found->second : nullptr;
}

const Geometry* MeshCache::find_or_add(const Shape& shape,
                                       const std::shared_ptr<const io::Appearance>& appearance) {
    const Geometry* const unit =
        std::visit(Overloaded{[&](const Sphere&) -> const Geometry* { return &sphere_; },
                              [&](const Box&) -> const Geometry* { return &box_; },
                              [&](const Billboards&) -> const Geometry* { return &square_; },
                              [](const OneOf<Plane, Mesh, Lines, Points, Splats> auto&) -> const Geometry* {
                                  return nullptr;
                              }},
                   shape);
    if (unit != nullptr || !geometry_bounds(shape))
        return unit;
    if (const auto* splats = std::get_if<Splats>(&shape))
        return &find_or_add_splats(*splats, appearance);

    // A shape keeps these arrays when it gains its BVH or changes its pose.
    const MeshArrays arrays = arrays_of(shape, nullptr);
    const Key key{arrays.indices.data(), arrays.rig, appearance.get(),
                  reinterpret_cast<std::uintptr_t>(arrays.positions.data())};
    auto entry = shapes_.find(key);
    if (entry == shapes_.end()) {
        const Geometry* sibling = std::holds_alternative<Mesh>(shape) ? same_topology(key) : nullptr;
        const draw::Color mean = appearance ? mean_color(*appearance) : draw::Color{};
        entry = shapes_.emplace(key, Geometry{shape, appearance, mean}).first;
        if (sibling != nullptr)
            copy_topology(*sibling, entry->second);
        else
            waiting_.push_back(&entry->second);
    }
    entry->second.used = true;
    return &entry->second;
}

Geometry& MeshCache::find_or_add_splats(const Splats& splats,
                                        const std::shared_ptr<const io::Appearance>& appearance) {
    // Splats move in memory when they gain their BVH, but their colors stay, and fit no other splats. The
    // rare ones with no colors are known by their contents.
    const bool colored = appearance && !appearance->colors.empty();
    const Key key{nullptr, nullptr, appearance.get(), colored ? 0 : hash_of(splats)};
    auto entry = shapes_.find(key);
    if (entry == shapes_.end()) {
        entry = shapes_.emplace(key, Geometry{splats, appearance}).first;
        entry->second.splats =
            std::make_shared<SplatTable>(splats, colored ? appearance->colors : SharedSpan<io::Vec4f>{});
        arriving_splats_.push_back(&entry->second);
    }
    // The copy with no BVH is let go.
    if (entry->second.complete)
        entry->second.source = splats;
    entry->second.used = true;
    return entry->second;
}

void MeshCache::drop_unused() {
    std::erase_if(shapes_, [](const auto& entry) { return !entry.second.used && entry.second.complete; });
    for (auto& entry : shapes_)
        entry.second.used = false;
    std::erase_if(textures_, [](const auto& entry) { return entry.second.expired(); });
}

MeshCache::Uploads MeshCache::prepare(const std::vector<Geometry*>& geometries) {
    Uploads uploads;
    for (Geometry* geometry : geometries) {
        const MeshArrays finest = drawable(geometry->arrays());
        // Clustering would weld limbs that a pose parts, and move the holes that a click goes through.
        if (finest.primitive != Primitive::lines && finest.rig_vertices.empty() && !geometry->has_cut_outs())
            for (MeshArrays& coarse : simplify(finest, *geometry_bounds(geometry->source)))
                uploads.emplace_front(geometry, std::move(coarse));
        uploads.emplace_back(geometry, finest);
    }
    return uploads;
}

void MeshCache::start_preparing() {
    std::size_t work = 0;
    for (const Geometry* geometry : waiting_)
        work += geometry->arrays().primitive_count();
    const bool at_once = !has_threads || work < primitives_prepared_at_once;
    preparing_ = std::async(at_once ? std::launch::deferred : std::launch::async, prepare,
                            std::exchange(waiting_, {}));
}

void MeshCache::add_textures(Geometry& geometry, std::size_t& byte_budget) {
    const auto texture_of = [&](const auto& source) {
        std::shared_ptr<const Texture> texture = textures_[&source].lock();
        if (!texture) {
            textures_[&source] = texture = std::make_shared<const Texture>();
            byte_budget -= std::min(byte_budget, upload(*texture, source));
        }
        return texture;
    };
    if (const Rig* rig = geometry.arrays().rig)
        geometry.rig = texture_of(*rig);
    if (geometry.appearance)
        for (const io::Material& material : geometry.appearance->materials)
            geometry.images.push_back({material.texture ? texture_of(*material.texture->image) : nullptr,
                                       material.opacity && material.opacity->texels
                                           ? texture_of(*material.opacity->texels)
                                           : nullptr});
}

bool MeshCache::advance() {
    if (uploads_.empty() && !preparing_.valid() && !waiting_.empty())
        start_preparing();
    if (preparing_.valid() && preparing_.wait_for(std::chrono::seconds{0}) != std::future_status::timeout)
        uploads_ = preparing_.get();

    bool gained = false;
    std::size_t budget = bytes_per_frame;
    for (; !arriving_splats_.empty() && arriving_splats_.front()->splats->send(budget);
         arriving_splats_.pop_front())
        gained = arriving_splats_.front()->complete = true;
    for (; !uploads_.empty(); uploads_.pop_front()) {
        auto& [geometry, pending] = uploads_.front();
        std::optional<Lod> lod = pending.send(budget);
        if (!lod)
            break;
        if (geometry->lods.empty())
            add_textures(*geometry, budget);
        geometry->complete = lod->error == 0;
        geometry->lods.push_back(std::move(*lod));
        gained = true;
    }
    return gained;
}

} // namespace raypick::render
