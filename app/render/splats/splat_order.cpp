#include "render/splats/splat_order.hpp"

#include "render/splats/radix_sort.hpp"

#include <glm/geometric.hpp>

namespace raypick::render {
namespace {

SplatOrder far_to_near(std::span<const Vec3f> centers, const Vec3f& to_depth) {
    std::vector<Keyed> by_depth(centers.size());
    for (std::uint32_t slot = 0; slot < centers.size(); ++slot)
        by_depth[slot] = {-glm::dot(centers[slot], to_depth), slot};
    radix_sort(by_depth);

    std::vector<std::uint32_t> slots(by_depth.size());
    std::ranges::transform(by_depth, slots.begin(), &Keyed::value);
    SplatOrder order{std::move(slots)};
    for (std::size_t first = 0; first < order.count; first += SplatOrder::run)
        order.depths.push_back(
            -by_depth[std::midpoint(first, std::min(first + SplatOrder::run, order.count))].key);
    return order;
}

} // namespace

SplatOrder::SplatOrder(std::vector<std::uint32_t> slots) : count{slots.size()}, texture{count, 1} {
    slots.resize(PagedTexture::padded(count));
    for (std::size_t page = 0; page < texture.pages(); ++page)
        texture.write(page, std::as_bytes(std::span{slots}));
}

const SplatOrder& SplatSorter::order(const Instance& instance, std::size_t count, const RenderView& eye) {
    const std::shared_ptr<SplatTable>& table = instance.geometry->splats;
    const Vec3f to_depth{eye.forward * glm::dmat3{instance.to_world}};
    const std::tuple key{instance.object, instance.part, count == table->size()};
    // A pan rounds the line of sight anew, which moves no depth by more than a float's own rounding.
    if (const auto found = kept_.find(key);
        found != kept_.end() && found->second.table.lock() == table && found->second.order.count == count &&
        glm::distance(found->second.to_depth, to_depth) <= 1e-7F * glm::length(to_depth))
        return found->second.order;
    Kept sorted{table, to_depth, far_to_near(table->centers().first(count), to_depth)};
    return kept_.insert_or_assign(key, std::move(sorted)).first->second.order;
}

void SplatSorter::keep_only(std::span<const Instance> all) {
    std::erase_if(kept_, [&](const auto& entry) {
        return entry.second.table.expired() ||
               instances_of(all, {std::get<0>(entry.first), std::get<1>(entry.first)}).empty();
    });
}

} // namespace raypick::render
