/// Icons, sprites and labels: rectangles that lie parallel to the picture in every view.
///
/// Every query with a camera sees them, at the depth of their centres. A cast sees them only if it is given
/// `QueryOptions::view`, and the queries in world space pass them by.
#pragma once

#include <raypick/geometry/shapes.hpp>
#include <raypick/geometry/transform.hpp>
#include <raypick/mesh/alpha_mask.hpp>
#include <raypick/mesh/build_options.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace raypick {

class View;

namespace detail {
struct BillboardData;
}

enum class BillboardUnits {
    window, ///< it has the same size on screen at any distance
    world,  ///< it shrinks with distance, as other shapes do
};

struct BillboardSize {
    double width = 0;
    double height = 0;

    friend bool operator==(const BillboardSize&, const BillboardSize&) = default;
};

struct Billboard {
    /// Where its anchor is. A transform moves this and nothing else, and only this counts in bounds.
    Vec3 center{0, 0, 0};
    /// Both numbers must be above 0.
    BillboardSize size{};
    BillboardUnits units = BillboardUnits::window;
    /// The point of the rectangle that lies at `center`, from (0, 0) at its top left to (1, 1) at its bottom
    /// right. A point outside that range sets the rectangle beside `center`.
    Uv anchor{0.5, 0.5};
};

/// The piece of a texture that one billboard shows. Swapping the two values of `v` turns it upside down.
struct UvRectangle {
    Uv top_left{0, 0};
    Uv bottom_right{1, 1};
};

/// Any number of billboards as one shape. Like `Mesh`, a checked, immutable handle that is cheap to copy.
class Billboards {
public:
    explicit Billboards(const Billboard& one);
    explicit Billboards(std::vector<Billboard> all, const BuildOptions& options = {});

    /// Queries then pass through what the mask cuts out. Each billboard shows the whole texture, with the
    /// first row on top, unless `atlas` has a rectangle for each. The mask must have no `uvs` or
    /// `vertex_alpha`.
    [[nodiscard]] Billboards with_alpha_mask(AlphaMask mask, std::vector<UvRectangle> atlas = {}) const;

    [[nodiscard]] std::span<const Billboard> all() const { return {data(), size()}; }
    [[nodiscard]] std::size_t size() const;
    /// Round the centres.
    [[nodiscard]] std::optional<Box> bounds() const;
    /// Null if there is none.
    [[nodiscard]] const AlphaMask* alpha_mask() const;
    /// What one of them shows of the mask's texture.
    [[nodiscard]] UvRectangle uv_rectangle(std::size_t billboard) const;

    /// Not part of the interface.
    [[nodiscard]] const detail::BillboardData& detail_data() const { return *data_; }

private:
    [[nodiscard]] const Billboard* data() const;

    std::shared_ptr<const detail::BillboardData> data_;
};

/// A billboard's rectangle in the world. Its point (u, v) is `top_left + u * across + v * down`.
struct BillboardQuad {
    Vec3 top_left{0, 0, 0};
    Vec3 across{0, 0, 0};
    Vec3 down{0, 0, 0};
};

/// The rectangle that queries see in a view, which is the one to draw. `to_world` is the object's transform
/// times the part's.
[[nodiscard]] BillboardQuad quad_of(const View& view, const Billboard& billboard,
                                    const Transform& to_world = {});

} // namespace raypick
