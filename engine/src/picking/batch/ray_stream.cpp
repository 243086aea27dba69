// A single ray mostly waits, for memory and for branches that it cannot predict. In a stream, rays that run
// side by side share their steps, and the others overlap their waits.
//
// The arithmetic in double is the single cast's own, in loops that the compiler vectorises for each
// instruction set. A stream settles only a ray whose nearest hit is clear of edges and of other hits, and
// leaves the rest to `cast`. So the answers are the same.
#include "picking/batch/ray_stream.hpp"

#include "bvh/prefetch.hpp"
#include "mesh/posed.hpp"
#include "picking/ray/filters.hpp"
#include "picking/ray/hit_order.hpp"
#include "picking/shapes/mesh_retest.hpp"

#include <raypick/picking/cast.hpp>

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "picking/batch/ray_stream.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace raypick::detail::HWY_NAMESPACE {
namespace {

#include "bvh/slab_test.inl"

#include "mesh/simd/triangle_filter.inl"

#include "mesh/simd/stream.inl"
#include "mesh/simd/traverse.inl"

#include "mesh/simd/wavefront.inl"

#include "mesh/simd/packet.inl"

#include "picking/batch/retests.inl"

/// A conversion lets the hit be made in its final place. The candidate's normal is already in the world.
struct StreamHit {
    const Candidate& candidate;
    const BoundedRay& ray;

    operator SceneHit() const {
        return to_hit(*candidate.part, candidate.surface, ray, candidate.surface.normal);
    }
};

class Stream {
public:
    Stream(const StreamBatch& batch, std::size_t first, std::size_t end)
        : batch_{batch}, first_{first}, size_{end - first} {
        for (std::size_t n = 0; n < stream_size; ++n) {
            const Ray ray = n < size_ ? batch.rays[first + n] : Ray{};
            origin_.set(n, ray.origin);
            // With no direction, it is left to `cast`.
            direction_.set(n, n < size_ && !ray.departure ? ray.direction : Vec3{0, 0, 0});
            from_[n] = ray.near_distance;
            to_[n] = std::min(ray.length, Ray::endless);
            best_[n].part = nullptr;
        }
        normalise();
    }

    void intersect(const Instance& part) {
        const MeshData& mesh = *part.mesh;
        approach(part.space, mesh.magnitude);
        kernel_.candidate_count = 0;
        Wavefront wavefront{kernel_, mesh};
        for (std::size_t first = 0; first < size_; first += packet_size) {
            if (is_coherent(kernel_, first, mesh))
                Packet{kernel_, first, mesh, wavefront}.enter(Child::node(0), (1U << packet_size) - 1);
            else
                wavefront.start(first, first + packet_size);
        }
        wavefront.run();
        retest_candidates(part);
        check_guesses();
    }

    void hand_over() const {
        for (std::size_t n = 0; n < size_; ++n) {
            const Candidate& best = best_[n];
            if (!(best_reach_[n] < rival_[n] || rival_[n] == infinity))
                batch_.receive(first_ + n, cast(batch_.scene, batch_.rays[first_ + n], batch_.options));
            else if (best.part == nullptr)
                batch_.receive(first_ + n, std::nullopt);
            else
                batch_.receive(first_ + n, std::optional<SceneHit>{std::in_place, StreamHit{best, line(n)}});
        }
    }

private:
    [[nodiscard]] HWY_INLINE BoundedRay line(std::size_t n) const {
        return bounded_unit_ray(origin_[n], direction_[n], {from_[n], to_[n]});
    }

    HWY_NOINLINE void normalise() {
        for (std::size_t n = 0; n < stream_size; ++n) {
            const Vec3 given = direction_[n];
            const double squared = glm::dot(given, given);
            direction_.set(n, given / (is_unit(given) ? 1 : std::sqrt(squared)));
            const bool is_ordinary = is_ordinary_square(squared);
            rival_[n] = (is_followable(line(n)) & is_ordinary) ? infinity : -infinity;
            best_reach_[n] = infinity;
        }
    }

    /// The arguments are copies, which the compiler knows that no store changes.
    HWY_NOINLINE void approach(const InstanceTransform space, const double magnitude) {
        for (std::size_t n = 0; n < stream_size; ++n) {
            const CoarseRay ray = coarse_ray(line(n), space, magnitude);
            const Approach start = approach_of(ray, from_[n], magnitude);
            local_origin_.set(n, ray.origin);
            local_direction_.set(n, ray.direction);
            local_error_[n] = ray.error;
            skipped_[n] = start.scale.skipped;
            speed_[n] = start.scale.speed;
            const double longest = (start.is_in_reach & (rival_[n] > -infinity)) ? start.scale.longest : -1;
            longest_[n] = longest;
            kernel_.set(n, kernel_ray(start.start, ray.direction, 8 * ray.error, needed_t_max(n)));
        }
    }

    /// How far the kernel must look, given the best hit so far. It is -1 for a ray that it need not follow.
    [[nodiscard]] HWY_INLINE float needed_t_max(std::size_t n) const {
        const float length =
            KernelScale{skipped_[n], speed_[n], longest_[n]}.length_to(std::min(to_[n], best_reach_[n]));
        return length >= 0 ? length : -1;
    }

    HWY_INLINE void retest_candidates(const Instance& part) {
        const MeshData& mesh = *part.mesh;
        const std::span all{kernel_.candidates.data(), kernel_.candidate_count};
        // These loads do not depend on each other, so their cache misses overlap.
        const auto place_of = [](const Candidates& some) {
            return some.leaf.first() + std::countr_zero(some.triangles);
        };
        for (const Candidates& some : all) {
            hwy::Prefetch(&mesh.tree.order[place_of(some)]);
            hwy::Prefetch(&mesh.leaf_indices[std::size_t{3} * place_of(some)]);
        }
        if (mesh.doubles != nullptr)
            for (const Candidates& some : all)
                for (std::size_t corner = 0; corner < 3; ++corner)
                    hwy::Prefetch(&mesh.doubles[mesh.leaf_indices[std::size_t{3} * place_of(some) + corner]]);

        std::size_t lanes = 0;
        for (const auto& [leaf, triangles, n] : all) {
            for (unsigned bits = triangles; bits != 0; bits &= bits - 1) {
                const auto in_leaf = static_cast<std::size_t>(std::countr_zero(bits));
                const std::size_t place = leaf.first() + in_leaf;
                load_retest(lanes, n,
                            exact_corners(mesh, {&mesh.leaf_corners[std::size_t{9} * leaf.first() + in_leaf],
                                                 leaf.count(), 0, &mesh.leaf_indices[3 * place]}));
                retests_.place[lanes] = place;
                if (++lanes == Retests::size)
                    retest(part, std::exchange(lanes, 0));
            }
        }
        if (lanes != 0)
            retest(part, lanes);
    }

    HWY_NOINLINE void retest(const Instance& part, std::size_t lanes) {
        retests_.run(vertex_error_of(*part.mesh), part.space.inverse);
        const bool culls = culls_back_faces(batch_.options.cull, part.mesh);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const auto verdict = static_cast<Verdict>(retests_.verdict[lane]);
            if (verdict == Verdict::unclear)
                rival_[retests_.ray[lane]] = -infinity;
            else if (verdict == Verdict::crossed && (!culls || retests_.front[lane] != 0))
                take(retests_.ray[lane], lane, part);
        }
    }

    HWY_INLINE void load_retest(std::size_t lane, std::size_t n, const Corners& corners) {
        retests_.ray[lane] = n;
        retests_.origin.set(lane, local_origin_[n]);
        retests_.direction.set(lane, local_direction_[n]);
        retests_.ray_error[lane] = local_error_[n];
        retests_.from[lane] = from_[n];
        retests_.to[lane] = to_[n];
        for (std::size_t corner = 0; corner < 3; ++corner)
            retests_.corners[corner].set(lane, corners[corner]);
    }

    HWY_INLINE void take(std::size_t n, std::size_t lane, const Instance& part) {
        const double distance = retests_.distance[lane];
        const double error = retests_.error[lane];
        Candidate& best = best_[n];
        if (best.part != nullptr) {
            const bool wins = distance < best.surface.distance;
            rival_[n] =
                std::min(rival_[n], wins ? best.surface.distance - best.surface.error : distance - error);
            if (!wins)
                return;
        }
        best_reach_[n] = distance + 2 * error;
        best.part = &part;
        const Vec3 weights = retests_.weights[lane];
        best.surface = {distance,
                        error,
                        0,
                        retests_.normal[lane],
                        retests_.corners[0][lane],
                        retests_.front[lane] != 0,
                        part.mesh->tree.order[retests_.place[lane]],
                        {weights.x, weights.y, weights.z},
                        &part.mesh->leaf_indices[3 * retests_.place[lane]]};
    }

    HWY_NOINLINE void check_guesses() {
        for (std::size_t n = 0; n < stream_size; ++n)
            rival_[n] = needed_t_max(n) <= std::bit_cast<float>(kernel_.t_max[n]) ? rival_[n] : -infinity;
    }

    const StreamBatch& batch_;
    std::size_t first_;
    std::size_t size_;

    alignas(64) Vec3Lanes<stream_size> origin_;
    Vec3Lanes<stream_size> direction_;
    PerRay<double> from_;
    PerRay<double> to_;

    /// These are the ray's `CoarseRay` and `KernelScale` in the present part.
    Vec3Lanes<stream_size> local_origin_;
    Vec3Lanes<stream_size> local_direction_;
    PerRay<double> local_error_;
    PerRay<double> skipped_;
    PerRay<double> speed_;
    PerRay<double> longest_;

    /// A hit up to here could tie with the best.
    PerRay<double> best_reach_;
    /// The least distance that any other hit could have. It is minus infinity for a ray that is left to
    /// `cast`.
    PerRay<double> rival_;
    PerRay<Candidate> best_;

    KernelStream kernel_;
    Retests retests_;
};

void cast_stream_simd(const StreamBatch& batch, std::size_t first, std::size_t end) {
    Stream stream{batch, first, end};
    for (const Instance* part : batch.parts)
        stream.intersect(*part);
    stream.hand_over();
}

} // namespace
} // namespace raypick::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raypick::detail {

HWY_EXPORT(cast_stream_simd);

std::optional<std::vector<const Instance*>> parts_for_streams(const Scene& scene, const Rays& rays,
                                                              const QueryOptions& options) {
    constexpr std::size_t least_rays = 16;
    constexpr std::size_t most_parts = 8;
    const SceneData& data = scene.detail_data();
    if (rays.size() < least_rays || data.bounded.tree.size() > most_parts || options.accept ||
        !data.sections.empty() || !data.billboards.empty())
        return std::nullopt;
    std::vector<const Instance*> parts = admitted_instances(scene, options, [](const Box&) { return true; });
    const auto suits = [&](const Instance* part) {
        const MeshData* mesh = part->mesh;
        return mesh != nullptr && !mesh->tree.empty() && !mesh->pose && !tests_alpha(options.alpha, mesh);
    };
    return std::ranges::all_of(parts, suits) ? std::optional{std::move(parts)} : std::nullopt;
}

void cast_stream(const StreamBatch& batch, std::size_t first, std::size_t end) {
    HWY_DYNAMIC_DISPATCH(cast_stream_simd)(batch, first, end);
}

} // namespace raypick::detail
#endif
