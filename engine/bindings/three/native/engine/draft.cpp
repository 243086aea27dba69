// Makes a `Geometry` from buffers that JavaScript fills in place, so that nothing is copied twice.
#include "geometry.hpp"

#include <memory>
#include <numeric>

namespace raypick::three {

/// In the order of `Topology` in src/engine.ts.
enum class Topology { triangles, line_strip, segments, points };

struct Draft {
    std::vector<Vec3f> positions;
    std::vector<std::uint32_t> indices;
    Rig rig;
};

namespace {

constexpr std::size_t joints_per_vertex = 4;

/// Returns null where `make` throws, for bad data or for lack of memory.
template <typename Make>
auto or_null(const Make& make) -> decltype(make()) {
    try {
        return make();
    } catch (const std::exception&) {
        return nullptr;
    }
}

/// Inlined, this is one fill of memory. The linker's shared copy of the constructor is a slow loop.
template <typename Value>
[[gnu::flatten]] std::vector<Value> zeros(std::size_t size) {
    return std::vector<Value>(size);
}

template <typename Value>
Value* resized(std::vector<Value>& values, std::size_t size) {
    return or_null([&] {
        values = zeros<Value>(size);
        return values.data();
    });
}

double weight_error_of(std::span<const float> weights) {
    double error = 0;
    for (std::size_t first = 0; first < weights.size(); first += joints_per_vertex) {
        const auto own = weights.subspan(first, joints_per_vertex);
        error = std::max(error, std::abs(std::accumulate(own.begin(), own.end(), 0.0) - 1));
    }
    return error;
}

Shape shape_of(Draft draft, Topology topology) {
    const BuildOptions later{.tree = Tree::skip};
    if (topology == Topology::points)
        return Points{std::move(draft.positions), later};
    if (topology == Topology::line_strip)
        return Lines::polyline(std::move(draft.positions), later);
    if (draft.indices.empty()) {
        draft.indices = zeros<std::uint32_t>(draft.positions.size());
        std::iota(draft.indices.begin(), draft.indices.end(), 0U);
    }
    const std::size_t corners = topology == Topology::segments ? 2 : 3;
    draft.indices.resize(draft.indices.size() / corners * corners);
    if (topology == Topology::segments)
        return Lines{std::move(draft.positions), std::move(draft.indices), later};
    Mesh mesh{std::move(draft.positions), std::move(draft.indices), later};
    const bool moves = !draft.rig.weights.empty() || !draft.rig.morph_targets.empty();
    return moves ? mesh.with_rig(std::move(draft.rig)) : mesh;
}

} // namespace

RAYPICK_EXPORT Draft* draft_new() {
    return or_null([] { return new Draft; });
}

RAYPICK_EXPORT void draft_free(Draft* draft) {
    delete draft;
}

RAYPICK_EXPORT Vec3f* draft_positions(Draft* draft, std::size_t count) {
    return resized(draft->positions, count);
}

RAYPICK_EXPORT std::uint32_t* draft_indices(Draft* draft, std::size_t count) {
    return resized(draft->indices, count);
}

RAYPICK_EXPORT std::uint32_t* draft_joints(Draft* draft) {
    return resized(draft->rig.joints.values, joints_per_vertex * draft->positions.size());
}

RAYPICK_EXPORT float* draft_weights(Draft* draft) {
    return resized(draft->rig.weights, joints_per_vertex * draft->positions.size());
}

RAYPICK_EXPORT Vec3f* draft_morph_target(Draft* draft) {
    return or_null([&] {
        return draft->rig.morph_targets.emplace_back(zeros<Vec3f>(draft->positions.size())).values.data();
    });
}

RAYPICK_EXPORT Geometry* geometry_new(Draft* draft, Topology topology) {
    return or_null([&] {
        const double weight_error = weight_error_of(draft->rig.weights);
        return new Geometry{.rest = shape_of(std::move(*draft), topology), .weight_error = weight_error};
    });
}

RAYPICK_EXPORT void geometry_free(Geometry* geometry) {
    delete geometry;
}

} // namespace raypick::three
