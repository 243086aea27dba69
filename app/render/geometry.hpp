/// The shapes of a scene in the GPU's memory, each there once however often it is used.
#pragma once

#include "render/detail_levels.hpp"
#include "render/gl.hpp"

#include <raypick/scene/object.hpp>

#include <deque>
#include <future>
#include <map>
#include <memory>
#include <vector>

namespace raypick::render {

enum class Primitive { triangles, lines, points };

/// A shape at one level of detail.
struct Level {
    Primitive primitive = Primitive::triangles;
    /// Of triangles, lines or points.
    std::size_t count = 0;
    /// How far it strays from the true shape, in the shape's units.
    double error = 0;
    /// As `chunk_bounds` gives them.
    std::vector<Sphere> chunks{};
    Buffer positions;
    /// Only triangles have normals, and points have no indices.
    Buffer normals;
    Buffer indices;
};

/// Blocks until all is uploaded. The level has no normals, so it is flat shaded.
[[nodiscard]] Level upload_triangles(std::span<const Vec3f> positions,
                                     std::span<const std::uint32_t> indices);

struct Geometry {
    /// Keeps alive the memory by whose address the geometry is found.
    Shape source;
    Box bounds;
    /// Coarsest first. They arrive in that order, so a large mesh shows before all of it is there.
    std::vector<Level> levels{};
    bool complete = false;
    bool used = true;
};

/// Large shapes are prepared on another thread and uploaded a slice each frame, so the window stays live.
class GeometryStore {
public:
    GeometryStore();

    /// A sphere's geometry has radius 1, and a box's reaches from -1 to 1. A plane or an empty shape has
    /// none. The geometry stays until a `drop_unused` with no call of this since the one before.
    [[nodiscard]] const Geometry* find_or_add(const Shape& shape);
    void drop_unused();

    /// Does a frame's share of the work, and says whether any geometry gained a level.
    bool advance();
    [[nodiscard]] bool busy() const { return !waiting_.empty() || preparing_.valid() || !uploads_.empty(); }

private:
    /// A level on its way. The finest has empty `coarse` arrays, and is read from the source itself.
    struct Upload {
        Geometry* geometry = nullptr;
        CoarseMesh coarse{};
        std::vector<std::uint32_t> normals{};
        std::vector<Sphere> chunks{};
        std::optional<Level> level{};
        std::size_t bytes_sent = 0;
    };

    static std::deque<Upload> prepare(const std::vector<Geometry*>& geometries);
    void start_preparing();
    /// Returns whether the level is whole.
    static bool send(Upload& upload, std::size_t& byte_budget);

    Geometry sphere_;
    Geometry box_;
    std::map<std::pair<const Vec3f*, const std::uint32_t*>, Geometry> shapes_;
    std::vector<Geometry*> waiting_;
    std::deque<Upload> uploads_;
    /// Last, so that its thread ends before the shapes that it reads.
    std::future<std::deque<Upload>> preparing_;
};

} // namespace raypick::render
