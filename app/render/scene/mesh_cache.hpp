/// The shapes of a scene in the GPU's memory, each there once however often it is used and however it is
/// posed.
#pragma once

#include "render/scene/geometry.hpp"

#include <deque>
#include <future>
#include <map>
#include <tuple>

namespace raypick::render {

/// Large shapes are prepared on another thread and uploaded a slice each frame, so the window stays live.
class MeshCache {
public:
    MeshCache();

    /// A plane or an empty shape has none. The geometry stays until a `drop_unused` with no call of this
    /// since the one before.
    [[nodiscard]] const Geometry* find_or_add(const Shape& shape,
                                              const std::shared_ptr<const io::Appearance>& appearance);
    void drop_unused();

    /// Does a frame's share of the work, and says whether any geometry gained a LOD or its splats.
    bool advance();
    [[nodiscard]] bool busy() const {
        return !waiting_.empty() || preparing_.valid() || !uploads_.empty() || !arriving_splats_.empty();
    }

private:
    /// The indices, which are the topology; what is attached to the vertices; and last the address of the
    /// positions, or a hash of splats.
    using Key = std::tuple<const std::uint32_t*, const Rig*, const io::Appearance*, std::uint64_t>;
    using Uploads = std::deque<std::pair<Geometry*, LodUpload>>;

    [[nodiscard]] const Geometry* same_topology(const Key& key) const;
    [[nodiscard]] Geometry& find_or_add_splats(const Splats& splats,
                                               const std::shared_ptr<const io::Appearance>& appearance);
    static Uploads prepare(const std::vector<Geometry*>& geometries);
    void start_preparing();
    void add_textures(Geometry& geometry, std::size_t& byte_budget);

    Geometry sphere_;
    Geometry box_;
    Geometry square_;
    /// By the address of an image or a rig, which the geometries that hold the texture keep alive.
    std::map<const void*, std::weak_ptr<const Texture>> textures_;
    std::map<Key, Geometry> shapes_;
    std::vector<Geometry*> waiting_;
    Uploads uploads_;
    std::deque<Geometry*> arriving_splats_;
    /// Last, so that its thread ends before the shapes that it reads.
    std::future<Uploads> preparing_;
};

} // namespace raypick::render
