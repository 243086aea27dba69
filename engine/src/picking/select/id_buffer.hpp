// A software ID buffer for one square tile of the screen: scan conversion with a depth test, and occlusion
// culling of BVH nodes against the depths so far.
//
// Like the SIMD kernel, it decides only the clear cases. Where a pixel's centre is close to an edge, or two
// surfaces are close in depth, the pixel's ray is tested against those primitives alone. So it agrees with
// `pick`, ties included, and seldom has a ray traverse the scene.
//
// Roles are drawn in their order of precedence, and a pixel that one has won is closed to the rest.
#pragma once

#include "picking/ray/filters.hpp"
#include "picking/screen/projected_shape.hpp"

namespace raypick::detail {

class IdBuffer {
public:
    /// Depths and ids of this many pixels squared stay in a core's own cache.
    static constexpr int size = 128;

    /// All three must outlive the buffer.
    IdBuffer(const Scene& scene, const View& view, const QueryOptions& options)
        : scene_{scene}, view_{view}, options_{options}, filters_{filters_of(scene, options)} {}

    /// Starts the tile that has this top left pixel. None of its pixels is open to drawing yet.
    void start(Pixel corner);
    /// Opens a row's pixels from `first` to `last`.
    void open(int row, int first, int last);

    /// Draws the scene into the open pixels, so that each shows what a pick there takes.
    void draw_scene();

    /// These three make it a query that draws some roles of a scene, front to back.
    [[nodiscard]] double rank(const Box& box) const;
    [[nodiscard]] static double limit() { return infinity; }
    void visit(const Instance& instance);

    struct Drawn {
        const Instance* instance;
        std::uint32_t primitive;
    };
    /// Ends the tile. Returns the primitives that some pixel shows, in the order in which they were drawn.
    [[nodiscard]] std::vector<Drawn> finish();

private:
    /// A place in `drawn_`, whose first entry stands for nothing.
    enum class Id : std::uint32_t { none };

    /// A corner on screen. Its point is divided by w, so all three members are linear across a triangle.
    struct Vertex {
        Vec2 at;
        double depth;
        Vec4 point;
    };

    /// The least depth in an AABB, or infinity if nothing in it could be drawn any more.
    [[nodiscard]] double least_open_depth(const CenteredBox& box, const ScreenSpace& screen) const;
    void draw_roles(Roles roles);
    void close_pixels_showing(Role role);
    void draw(const Instance& instance);
    void draw_best_twin();
    void draw_splats(const Instance& instance);
    void draw_below(const ProjectedShape& part, Child child, std::span<const HalfSpace> planes);
    void draw_primitive(const ProjectedShape& part, const Primitive& primitive,
                        std::span<const HalfSpace> planes);
    void draw_triangle(const ProjectedShape& part, const Primitive& primitive,
                       const std::array<Vertex, 3>& corners);
    void draw_sphere(const ProjectedShape& part, const Primitive& primitive);

    [[nodiscard]] Id id_of(const Instance& instance, std::uint32_t primitive);
    [[nodiscard]] const Drawn& drawn(Id id) const { return drawn_[static_cast<std::size_t>(id)]; }
    [[nodiscard]] bool is_hidden(int pixel, float depth) const;
    template <typename IsThere>
    void write(int pixel, double depth, Id id, const IsThere& is_there);
    void store(int pixel, double depth, Id id);
    [[nodiscard]] Ray pixel_ray(int pixel) const;
    [[nodiscard]] bool shows_other_role(int pixel, Id id) const;
    void settle_by_ray(int pixel, Id id);
    void settle_by_cast(int pixel);

    const Scene& scene_;
    const View& view_;
    const QueryOptions& options_;
    Filters filters_;
    /// Those that are being drawn.
    Roles roles_{};
    Pixel corner_{};
    /// Its screen is in pixels, with the centre of the tile's top left one at its origin.
    ClipVolume volume_{};

    std::vector<float> depths_ = std::vector<float>(std::size_t{size} * size);
    /// The same before rounding, which only ties read.
    std::vector<double> exact_depths_ = std::vector<double>(std::size_t{size} * size);
    std::vector<Id> ids_ = std::vector<Id>(std::size_t{size} * size);
    std::vector<std::uint8_t> close_calls_ = std::vector<std::uint8_t>(std::size_t{size} * size);
    std::vector<Drawn> drawn_;
    std::vector<Vec4> polygon_;
    /// The splats that have been met, and are drawn last.
    std::vector<const Instance*> splats_;
    /// The instance that was drawn last, and of its twins since then, the one that wins their ties.
    const Instance* last_ = nullptr;
    const Instance* best_twin_ = nullptr;
};

} // namespace raypick::detail
