/// Many rays or points in one call, on as many threads as the caller allows.
///
/// Answer n is exactly what the single query gives for ray or point n, whatever the number of threads.
/// Arrays of different sizes throw `Error`, unless one has a single row. If `accept` or a receiver throws,
/// the batch stops, and the caller gets the exception of the first ray or point that threw.
#pragma once

#include <raypick/camera/view.hpp>
#include <raypick/picking/options.hpp>
#include <raypick/picking/strided.hpp>
#include <raypick/scene/scene.hpp>

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace raypick {

struct BatchOptions {
    /// With more than one thread, `accept` is called from several at once.
    QueryOptions filters{};
    /// How many threads may work, the caller's included. Fewer do if the batch is small, the machine has
    /// fewer cores or no more can start.
    unsigned threads = 1;
    /// Each thread asks this between queries. Once it is true, the batch stops and throws `Error`.
    std::function<bool()> is_cancelled{};
};

/// A view of rays, as separate arrays, an array of `Ray` or a function.
class Rays {
public:
    Rays(const Vec3s& origins, const Vec3s& directions, const Distances& lengths = Ray::endless,
         const Distances& near_distances = 0);

    template <detail::LastingArray Range>
        requires std::same_as<detail::ElementOf<Range>, Ray>
    Rays(Range&& rays)
        : Rays(std::ranges::size(rays),
               [first = std::ranges::data(rays)](std::size_t n) { return first[n]; }) {}

    /// Rays that are made as they are needed, such as by `leave`. `make` is called from several threads at
    /// once.
    Rays(std::size_t count, std::function<Ray(std::size_t number)> make);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] Ray operator[](std::size_t number) const;

private:
    Vec3s origins_{0, 0, 0};
    Vec3s directions_{0, 0, 0};
    Distances lengths_{0};
    Distances near_distances_{0};
    /// If it is not empty, the arrays are unused.
    std::function<Ray(std::size_t)> make_;
    std::size_t size_ = 0;
};

/// The part of a `SceneHit` that most batches want, in 32 bytes.
struct BatchHit {
    double distance = 0;
    ObjectId object{};
    std::uint32_t part = 0;
    /// `TriangleHit::face` and `index`. On splats, `face` is the splat's number. Otherwise they are 0.
    std::uint32_t face = 0;
    std::uint32_t triangle = 0;
    bool front = true;

    friend bool operator==(const BatchHit&, const BatchHit&) = default;
};

/// The hits of many rays, by ray and then by distance.
struct BatchCrossings {
    std::vector<BatchHit> hits;
    /// Where each ray's start in `hits`, and then the size of `hits`.
    std::vector<std::size_t> starts;

    [[nodiscard]] std::span<const BatchHit> of_ray(std::size_t ray) const {
        return {hits.data() + starts[ray], hits.data() + starts[ray + 1]};
    }
};

/// Takes the whole answer for one ray or point, to store what it needs in the caller's own arrays. It is
/// called once for each, in no set order, and from several threads at once.
using HitReceiver = std::function<void(std::size_t number, const std::optional<SceneHit>& hit)>;

/// Takes all the hits of one ray. It is called once for each, in order, and on the caller's thread, so it
/// can append to a list.
using CrossingsReceiver = std::function<void(std::size_t ray, std::span<const SceneHit> hits)>;

[[nodiscard]] std::vector<std::optional<BatchHit>> cast_batch(const Scene& scene, const Rays& rays,
                                                              const BatchOptions& options = {});
void cast_batch(const Scene& scene, const Rays& rays, const BatchOptions& options,
                const HitReceiver& receive);

/// 1 for each ray that hits anything, and else 0.
[[nodiscard]] std::vector<std::uint8_t> cast_any_batch(const Scene& scene, const Rays& rays,
                                                       const BatchOptions& options = {});

[[nodiscard]] BatchCrossings cast_all_batch(const Scene& scene, const Rays& rays,
                                            const BatchOptions& options = {});
void cast_all_batch(const Scene& scene, const Rays& rays, const BatchOptions& options,
                    const CrossingsReceiver& receive);

[[nodiscard]] std::vector<std::optional<BatchHit>> nearest_batch(const Scene& scene, const Vec3s& points,
                                                                 const Distances& within = Ray::endless,
                                                                 const BatchOptions& options = {});
void nearest_batch(const Scene& scene, const Vec3s& points, const Distances& within,
                   const BatchOptions& options, const HitReceiver& receive);

/// A pick at each cursor, such as every pixel of a depth image. A row is x and y, in window units.
void pick_batch(const Scene& scene, const View& view, const Strided<2>& cursors, const BatchOptions& options,
                const HitReceiver& receive);

/// 1 for each point that any object holds, and else 0.
[[nodiscard]] std::vector<std::uint8_t> contains_batch(const Scene& scene, const Vec3s& points,
                                                       const BatchOptions& options = {});

[[nodiscard]] std::vector<double> signed_distance_batch(const Scene& scene, const Vec3s& points,
                                                        const BatchOptions& options = {});

} // namespace raypick
