// Morphs and skins vertices, each as one vector. Highway includes this once for each instruction set, so it
// has no guard.

/// What posing reads, found once: a store of a float could change any of it, as far as a compiler knows.
class VertexPoser {
public:
    HWY_INLINE explicit VertexPoser(const MeshData& mesh)
        : pose_{*mesh.pose}, rig_{*mesh.rig}, rest_{mesh.vertices->floats.data()},
          weights_{rig_.rig.weights.data()}, joints_{rig_.rig.joints.values.data()}, matrices_{pose_.joints},
          influences_{rig_.influences}, is_morphed_{pose_.morph_count != 0} {}

    /// The last of the four numbers is spare.
    HWY_INLINE std::array<float, 4> operator()(std::uint32_t vertex) const {
        const Vec3f p = is_morphed_ ? morphed(vertex) : rest_[vertex];
        const float* weights = weights_ + influences_ * vertex;
        const std::uint32_t* joints = joints_ + influences_ * vertex;
        if (matrices_ == nullptr || weights[0] == 0)
            return {p.x, p.y, p.z, 0};
        const hn::CappedTag<float, 4> d;
        std::array<float, 4> posed;
        for (std::size_t axis = 0; axis < 3; axis += hn::Lanes(d)) {
            const auto x = hn::Set(d, p.x);
            const auto y = hn::Set(d, p.y);
            const auto z = hn::Set(d, p.z);
            auto sum = hn::Zero(d);
            for (std::size_t i = 0; i < influences_ && weights[i] != 0; ++i) {
                const JointMatrix& m = matrices_[joints[i]];
                const auto column = [&](std::size_t n) { return hn::LoadU(d, &m[n][axis]); };
                const auto moved = hn::Add(hn::Add(hn::Mul(column(0), x), hn::Mul(column(1), y)),
                                           hn::Add(hn::Mul(column(2), z), column(3)));
                sum = hn::Add(sum, hn::Mul(hn::Set(d, weights[i]), moved));
            }
            hn::StoreU(sum, d, &posed[axis]);
        }
        return posed;
    }

private:
    [[nodiscard]] HWY_NOINLINE Vec3f morphed(std::uint32_t vertex) const {
        Vec3f p = rest_[vertex];
        for (const std::uint32_t target : pose_.morphs)
            p += pose_.morph_weight(target) * rig_.rig.morph_targets[target].values[vertex];
        if (pose_.morph_count > pose_.morphs.size())
            for (const SparseOffset& sparse : rig_.sparse_offsets_of(vertex))
                p += pose_.morph_weight(sparse.target) * sparse.offset;
        return p;
    }

    const PoseData& pose_;
    const RigData& rig_;
    const Vec3f* rest_;
    const float* weights_;
    const std::uint32_t* joints_;
    const JointMatrix* matrices_;
    std::size_t influences_;
    bool is_morphed_;
};

void pose_vertices_simd(const MeshData& mesh, std::uint32_t first, std::span<Vec3f> posed) {
    const VertexPoser pose{mesh};
    for (Vec3f& vertex : posed) {
        const auto [x, y, z, spare] = pose(first++);
        vertex = {x, y, z};
    }
}

void pose_leaf_simd(const MeshData& mesh, Child leaf, float* rows) {
    const VertexPoser pose{mesh};
    const std::uint32_t* vertices = vertices_in(mesh, leaf).data();
    write_leaf_rows(leaf.count(), rows, [&](std::size_t n) {
        const auto [x, y, z, spare] = pose(vertices[n]);
        return Vec3f{x, y, z};
    });
}
