#include "render/splats/splat_table.hpp"

#include "render/splats/radix_sort.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/packing.hpp>

#include <chrono>
#include <cmath>
#include <limits>

namespace raypick::render {
namespace {

constexpr std::uint32_t no_slot = std::numeric_limits<std::uint32_t>::max();
static_assert(Splats::max_count <= 256 * PagedTexture::page);

std::launch launch_for([[maybe_unused]] std::size_t splats) {
#ifdef __EMSCRIPTEN__
    return std::launch::deferred;
#else
    return splats < 30'000 ? std::launch::deferred : std::launch::async;
#endif
}

/// In proportion to how much it hides, on average over all sides.
double cover_of(const Splat& splat) {
    const auto& [a, b, c] = splat.axes;
    return splat.opacity * glm::length(Vec3{glm::length(glm::cross(a, b)), glm::length(glm::cross(b, c)),
                                            glm::length(glm::cross(c, a))});
}

} // namespace

PagedTexture::PagedTexture(std::size_t entries, std::size_t words_per_entry)
    : entries_{std::max(padded(entries), side)}, words_{words_per_entry} {
    bind(TextureUnit::splats);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, words_ == 1 ? GL_R32UI : GL_RGBA32UI,
                 static_cast<GLsizei>(side * ((words_ + 3) / 4)),
                 static_cast<GLsizei>(std::min(entries_ / side, side)), static_cast<GLsizei>(pages()), 0,
                 words_ == 1 ? GL_RED_INTEGER : GL_RGBA_INTEGER, GL_UNSIGNED_INT, nullptr);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

std::size_t PagedTexture::write(std::size_t page_number, std::span<const std::byte> list) const {
    const std::size_t row_bytes = side * words_ * sizeof(std::uint32_t);
    const std::size_t rows = std::min(list.size() / row_bytes - page_number * side, side);
    if (rows == 0)
        return 0;
    bind(TextureUnit::splats);
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, static_cast<GLint>(page_number),
                    static_cast<GLsizei>(side * ((words_ + 3) / 4)), static_cast<GLsizei>(rows), 1,
                    words_ == 1 ? GL_RED_INTEGER : GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                    &list[page_number * side * row_bytes]);
    return rows * row_bytes;
}

void PagedTexture::bind(TextureUnit unit) const {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture_.get());
}

SplatTable::SplatTable(Splats splats, SharedSpan<io::Vec4f> colors) {
    const std::launch launch = launch_for(splats.size());
    laying_out_ = std::async(launch, lay_out, std::move(splats), std::move(colors));
}

SplatTable::Layout SplatTable::lay_out(const Splats& splats, const SharedSpan<io::Vec4f>& colors) {
    std::vector<Keyed> by_cover;
    by_cover.reserve(splats.size());
    for (std::uint32_t number = 0; number < splats.size(); ++number)
        if (const auto splat = splats.splat(number); splat && cover_of(*splat) > 0)
            by_cover.push_back({static_cast<float>(-std::sqrt(cover_of(*splat))), number});
    radix_sort(by_cover);

    Layout layout;
    // A splat of middling size lies in the subject of a scan, and not in its sky.
    if (!by_cover.empty())
        layout.origin = splats.splat(by_cover[by_cover.size() / 2].value)->center;
    layout.reach = {layout.origin, layout.origin};
    layout.slots.assign(splats.size(), no_slot);
    for (std::uint32_t slot = 0; slot < by_cover.size(); ++slot)
        layout.slots[by_cover[slot].value] = slot;
    layout.centers.resize(by_cover.size());
    layout.entries.resize(PagedTexture::padded(by_cover.size()));
    for (std::uint32_t number = 0; number < splats.size(); ++number) {
        const std::uint32_t slot = layout.slots[number];
        if (slot == no_slot)
            continue;
        const Splat splat = *splats.splat(number);
        const auto& [a, b, c] = splat.axes;
        const Vec3 half = Splat::cutoff * glm::sqrt(a * a + b * b + c * c);
        layout.reach = {glm::min(layout.reach.min, splat.center - half),
                        glm::max(layout.reach.max, splat.center + half)};
        layout.centers[slot] = Vec3f{splat.center - layout.origin};
        layout.entries[slot] = {layout.centers[slot],
                                static_cast<float>(splat.opacity),
                                Vec3f{a},
                                glm::packUnorm4x8(colors.empty() ? glm::vec4{1} : glm::vec4{colors[number]}),
                                Vec3f{b.y, b.z, c.z},
                                number};
    }
    return layout;
}

bool SplatTable::send(std::size_t& byte_budget) {
    if (laying_out_.valid()) {
        if (laying_out_.wait_for(std::chrono::seconds{0}) == std::future_status::timeout)
            return false;
        layout_ = laying_out_.get();
        texture_.emplace(size(), sizeof(Entry) / sizeof(std::uint32_t));
    }
    for (; pages_sent_ < texture_->pages(); ++pages_sent_) {
        if (byte_budget == 0)
            return false;
        byte_budget -=
            std::min(byte_budget, texture_->write(pages_sent_, std::as_bytes(std::span{layout_.entries})));
    }
    layout_.entries = std::vector<Entry>{};
    return true;
}

std::vector<std::uint32_t> SplatTable::slots_of(std::span<const std::uint32_t> numbers) const {
    std::vector<std::uint32_t> slots;
    for (const std::uint32_t number : numbers)
        if (number < layout_.slots.size() && layout_.slots[number] != no_slot)
            slots.push_back(layout_.slots[number]);
    return slots;
}

} // namespace raypick::render
