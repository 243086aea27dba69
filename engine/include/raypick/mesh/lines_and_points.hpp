/// Shapes with no surface. No ray hits them; a pick with a radius reaches them, and selection takes them.
#pragma once

#include <raypick/geometry/shapes.hpp>
#include <raypick/mesh/buffers.hpp>
#include <raypick/mesh/build_options.hpp>

#include <memory>
#include <optional>

namespace raypick {

namespace detail {
struct WireData;
}

/// Straight segments between vertices. Like `Mesh`, a checked, immutable handle that is cheap to copy.
class Lines {
public:
    /// Two indices to a segment.
    Lines(Positions positions, Indices indices, const BuildOptions& options = {});

    /// Each vertex joined to the next.
    [[nodiscard]] static Lines polyline(Positions positions, const BuildOptions& options = {});

    /// Other segments over the same vertices, which are shared. Its bounds hold only those that it uses.
    [[nodiscard]] Lines subset(Indices indices, const BuildOptions& options = {}) const;

    [[nodiscard]] Lines with_tree(const BuildOptions& options = {}) const;
    /// As `Mesh::with_positions`.
    [[nodiscard]] Lines with_positions(Positions positions, Tree tree = Tree::build) const;
    /// A pick then reaches them within this many window units, if its own radius is less.
    [[nodiscard]] Lines with_pick_radius(double radius) const;

    /// Doubles are rounded here, for drawing; `position` has them whole.
    [[nodiscard]] std::span<const Vec3f> positions() const { return {position_data(), vertex_count()}; }
    [[nodiscard]] Xyz position(std::uint32_t vertex) const;
    [[nodiscard]] std::span<const std::uint32_t> indices() const;
    [[nodiscard]] std::size_t vertex_count() const;
    [[nodiscard]] std::size_t segment_count() const;
    [[nodiscard]] std::optional<Box> bounds() const;
    [[nodiscard]] bool has_tree() const;
    [[nodiscard]] double pick_radius() const;

    /// Not part of the interface.
    [[nodiscard]] const detail::WireData& detail_data() const { return *data_; }

private:
    template <typename Shape>
    friend class TreeBuilder;

    explicit Lines(std::shared_ptr<const detail::WireData> data);
    [[nodiscard]] const Vec3f* position_data() const;

    std::shared_ptr<const detail::WireData> data_;
};

/// A point cloud. Like `Mesh`, a checked, immutable handle that is cheap to copy.
class Points {
public:
    explicit Points(Positions positions, const BuildOptions& options = {});

    /// Only the vertices that are named, in rising order. They are shared, and keep their numbers.
    [[nodiscard]] Points subset(Indices indices, const BuildOptions& options = {}) const;

    [[nodiscard]] Points with_tree(const BuildOptions& options = {}) const;
    /// As `Mesh::with_positions`.
    [[nodiscard]] Points with_positions(Positions positions, Tree tree = Tree::build) const;
    /// A pick then reaches them within this many window units, if its own radius is less.
    [[nodiscard]] Points with_pick_radius(double radius) const;

    /// Doubles are rounded here, for drawing; `position` has them whole.
    [[nodiscard]] std::span<const Vec3f> positions() const { return {position_data(), vertex_count()}; }
    [[nodiscard]] Xyz position(std::uint32_t vertex) const;
    /// The vertices of a subset; empty for a whole cloud.
    [[nodiscard]] std::span<const std::uint32_t> indices() const;
    [[nodiscard]] std::size_t vertex_count() const;
    /// Less than `vertex_count` only for a subset.
    [[nodiscard]] std::size_t point_count() const;
    [[nodiscard]] std::optional<Box> bounds() const;
    [[nodiscard]] bool has_tree() const;
    [[nodiscard]] double pick_radius() const;

    /// Not part of the interface.
    [[nodiscard]] const detail::WireData& detail_data() const { return *data_; }

private:
    template <typename Shape>
    friend class TreeBuilder;

    explicit Points(std::shared_ptr<const detail::WireData> data);
    [[nodiscard]] const Vec3f* position_data() const;

    std::shared_ptr<const detail::WireData> data_;
};

} // namespace raypick
