/// Gaussian splats in the GPU's memory, where splat.vert looks them up.
#pragma once

#include "render/gl/objects.hpp"

#include <raypick/io/appearance.hpp>
#include <raypick/mesh/splats.hpp>

#include <future>
#include <vector>

namespace raypick::render {

/// A list in an array texture, as splat.vert's `place_of` reads it. WebGL2 has no buffer textures, and
/// promises only 2048 texels a side, but its 256 layers hold more than `Splats::max_count` entries.
class PagedTexture {
public:
    static constexpr std::size_t side = 512;
    static constexpr std::size_t page = side * side;

    /// An entry is one unsigned integer, or else a multiple of four.
    PagedTexture(std::size_t entries, std::size_t words_per_entry);

    /// The number of entries that `write` expects: whole rows.
    [[nodiscard]] static std::size_t padded(std::size_t entries) {
        return (entries + side - 1) / side * side;
    }

    /// Sends one page of the whole list, and returns its size in bytes.
    std::size_t write(std::size_t page_number, std::span<const std::byte> list) const;
    [[nodiscard]] std::size_t pages() const { return (entries_ + page - 1) / page; }
    void bind(TextureUnit unit) const;

private:
    Texture texture_;
    std::size_t entries_;
    std::size_t words_;
};

/// The splats that can show, with those that cover the most first, so that a draft can draw only the first
/// few. A splat's place in that order is its slot.
class SplatTable {
public:
    /// Many splats are laid out on another thread. `colors` may be empty.
    SplatTable(Splats splats, SharedSpan<io::Vec4f> colors);

    /// Sends about so many more bytes, and takes them from the budget. Says whether all is there, which the
    /// members below wait for.
    bool send(std::size_t& byte_budget);

    [[nodiscard]] std::size_t size() const { return layout_.centers.size(); }
    /// By slot, and relative to `origin`.
    [[nodiscard]] std::span<const Vec3f> centers() const { return layout_.centers; }
    [[nodiscard]] const Vec3& origin() const { return layout_.origin; }
    /// Around the ellipsoids, and not only their centers.
    [[nodiscard]] const Box& reach() const { return layout_.reach; }
    /// The slots of those of these splats that can show.
    [[nodiscard]] std::vector<std::uint32_t> slots_of(std::span<const std::uint32_t> numbers) const;
    void bind(TextureUnit unit) const { texture_->bind(unit); }

private:
    /// Three texels.
    struct Entry {
        Vec3f center{0};
        float opacity = 0;
        /// Its axes are the columns of a lower triangular matrix.
        Vec3f first_axis{0};
        std::uint32_t color = 0;
        Vec3f other_axes{0};
        std::uint32_t number = 0;
    };

    struct Layout {
        Vec3 origin{0};
        Box reach;
        std::vector<Vec3f> centers;
        /// By number.
        std::vector<std::uint32_t> slots;
        /// They are dropped once they are sent.
        std::vector<Entry> entries;
    };

    static Layout lay_out(const Splats& splats, const SharedSpan<io::Vec4f>& colors);

    Layout layout_;
    std::optional<PagedTexture> texture_;
    std::size_t pages_sent_ = 0;
    std::future<Layout> laying_out_;
};

} // namespace raypick::render
