// Billboards from the caller's buffers.
#include "c/materials.hpp"
#include "c/values.hpp"

namespace raypick::c {
namespace {

/// Calls `take` with the number and the contents of each row of a buffer that may be left out.
template <std::size_t width, typename Take>
void for_each_row(const raypick_buffer& buffer, std::size_t count, const char* name, const Take& take) {
    if (buffer.data == nullptr)
        return;
    const Strided<width> rows = rows_from<width>(buffer, count, name);
    for (std::size_t i = 0; i < count; ++i)
        take(i, rows[i]);
}

Billboards billboards_from(const raypick_billboards_desc& desc) {
    const Vec3s centers = rows_from<3>(desc.centers, desc.count, "centers");
    const BillboardUnits units = desc.world_units != 0 ? BillboardUnits::world : BillboardUnits::window;
    std::vector<Billboard> all(desc.count);
    for (std::size_t i = 0; i < desc.count; ++i)
        all[i] = {Xyz{centers[i]}.vec(), {desc.size[0], desc.size[1]}, units};
    for_each_row<2>(desc.sizes, desc.count, "sizes",
                    [&](std::size_t i, const auto& row) { all[i].size = {row[0], row[1]}; });
    for_each_row<2>(desc.anchors, desc.count, "anchors",
                    [&](std::size_t i, const auto& row) { all[i].anchor = {row[0], row[1]}; });
    Billboards billboards{std::move(all), {.threads = threads_from(desc.threads)}};
    if (desc.mask == nullptr)
        return billboards;

    const raypick_alpha_mask mask = input(desc.mask, "mask");
    if (mask.uvs.data != nullptr || mask.vertex_alpha.data != nullptr)
        throw BadCall{"billboards have no vertices, so their mask takes no uvs or vertex_alpha"};
    std::vector<UvRectangle> atlas;
    for_each_row<4>(desc.uv_rectangles, desc.count, "uv_rectangles", [&](std::size_t, const auto& row) {
        atlas.push_back({{row[0], row[1]}, {row[2], row[3]}});
    });
    return billboards.with_alpha_mask(mask_from(mask, 0), std::move(atlas));
}

} // namespace
} // namespace raypick::c

using namespace raypick::c;

raypick_status raypick_billboards_create(const raypick_billboards_desc* desc, raypick_shape** shape) {
    return give_shape(shape, [&] { return billboards_from(input(desc, "desc")); });
}
