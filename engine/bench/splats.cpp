// Rays at Gaussian splats, against a tight loop over all of them.
#include "measures.hpp"

#include <raypick/io/model.hpp>
#include <raypick/raypick.hpp>

#include <glm/matrix.hpp>

#include <random>

namespace raypick::bench {
namespace {

/// A scan out of doors: flat splats that lie several deep on hills and boulders, with floaters in the air,
/// a dome of sky far off, and a haze of faint splats as large as the whole scene.
std::vector<Splat> generated_scan(std::size_t count) {
    std::mt19937 bits{7};
    std::uniform_real_distribution<double> uniform{-1, 1};
    std::normal_distribution<double> normal;
    const auto any_vector = [&] { return Vec3{normal(bits), normal(bits), normal(bits)}; };
    const auto ground_at = [](double x, double z) { return Vec3{x, std::sin(x / 2) * std::cos(z / 3), z}; };
    const double spacing = 25 / std::sqrt(static_cast<double>(count));
    std::vector<Splat> splats(count);
    for (std::size_t i = 0; i < count; ++i) {
        Vec3 center = ground_at(10 * uniform(bits), 10 * uniform(bits));
        Vec3 facing{0, 1, 0};
        double size = spacing * std::exp(0.8 * normal(bits));
        double opacity = 1 / (1 + std::exp(1 - 2 * normal(bits)));
        if (i < 20) {
            size = 10;
            opacity /= 50;
        } else if (i < 2000) {
            facing = glm::normalize(any_vector());
            center = 500.0 * facing;
            size = 25 * std::exp(0.8 * normal(bits));
        } else if (i % 200 == 0) {
            center.y += 4 * std::abs(uniform(bits));
            size *= 5;
            opacity /= 10;
        } else if (i % 2 == 0) {
            facing = glm::normalize(any_vector());
            center = ground_at(4 * std::round(center.x / 4), 4 * std::round(center.z / 4)) + facing;
        }
        facing = glm::normalize(facing + 0.3 * any_vector());
        const Vec3 along = glm::normalize(glm::cross(facing, any_vector()));
        splats[i] = {center + spacing * normal(bits) * facing,
                     {size * along, 0.4 * size * glm::cross(facing, along), 0.05 * size * facing},
                     opacity};
    }
    return splats;
}

std::vector<Splat> splats_in_file(const std::string& path) {
    std::vector<Splat> all;
    for (const Part& part : io::read_model(path, {.build = {Tree::skip}}).parts)
        if (const auto* splats = std::get_if<Splats>(&part.shape))
            for (std::uint32_t number = 0; number < splats->size(); ++number)
                if (const std::optional<Splat> splat = splats->splat(number))
                    all.push_back(*splat);
    if (all.empty())
        throw Error{path + " has no splats"};
    return all;
}

/// What anyone would write, made quick: floats, the inverse axes worked out beforehand, and no division or
/// exponential for a splat that the ray passes by.
class TightLoop {
public:
    explicit TightLoop(const std::vector<Splat>& splats) {
        for (const Splat& splat : splats) {
            const glm::dmat3 inverse = glm::inverse(glm::dmat3{splat.axes[0], splat.axes[1], splat.axes[2]});
            all_.push_back({glm::mat3{inverse}, glm::vec3{splat.center}, static_cast<float>(splat.opacity)});
        }
    }

    [[nodiscard]] std::optional<double> cast(const Ray& ray) const {
        const glm::vec3 origin{ray.origin};
        const glm::vec3 direction{ray.direction};
        std::vector<std::pair<float, float>> met;
        for (const Prepared& splat : all_) {
            const glm::vec3 o = splat.inverse * (splat.center - origin);
            const glm::vec3 d = splat.inverse * direction;
            const glm::vec3 moment = glm::cross(o, d);
            if (glm::dot(moment, moment) <= 9 * glm::dot(d, d) && glm::dot(o, d) >= 0)
                met.emplace_back(glm::dot(o, d) / glm::dot(d, d),
                                 splat.opacity * std::exp(-glm::dot(moment, moment) / glm::dot(d, d) / 2));
        }
        std::ranges::sort(met);
        float transmittance = 1;
        for (const auto& [distance, alpha] : met)
            if (transmittance *= 1 - std::min(alpha, 0.99F); transmittance < 0.5F)
                return distance;
        return std::nullopt;
    }

private:
    struct Prepared {
        glm::mat3 inverse;
        glm::vec3 center;
        float opacity;
    };
    std::vector<Prepared> all_;
};

/// Each is aimed at a splat, as a click is, from any side of the bulk of the scan or from within it.
std::vector<Ray> rays_at_splats(const std::vector<Splat>& splats, std::size_t count) {
    std::mt19937 bits{8};
    std::normal_distribution<double> normal;
    const auto any_center = [&] { return splats[bits() % splats.size()].center; };
    std::vector<double> spans(999);
    std::ranges::generate(spans, [&] { return glm::distance(any_center(), any_center()); });
    const double span = median_of(spans);
    std::vector<Ray> rays;
    while (rays.size() < count) {
        const Vec3 direction = glm::normalize(Vec3{normal(bits), normal(bits), normal(bits)});
        rays.push_back({any_center() - span * (rays.size() % 2 == 0 ? 3 : 0.5) * direction, direction});
    }
    return rays;
}

void race_the_loop(const Scene& scene, const std::vector<Splat>& splats, Figures& figures) {
    constexpr int rounds = 9;
    constexpr std::size_t per_round = 10000;
    const std::size_t looped = std::clamp<std::size_t>(20'000'000 / splats.size(), 2, per_round);
    const std::vector<Ray> rays = rays_at_splats(splats, (rounds + 1) * per_round);
    const TightLoop loop{splats};
    std::vector<std::optional<double>> ours;
    ours.reserve(rays.size());
    std::size_t differing = 0;
    const auto our_round = [&] {
        const std::span round = std::span{rays}.subspan(ours.size(), per_round);
        return seconds_of([&] {
                   for (const Ray& ray : round) {
                       const auto hit = cast(scene, ray);
                       ours.push_back(hit ? std::optional{hit->distance} : std::nullopt);
                   }
                   return 0;
               }) /
               per_round;
    };
    const auto their_round = [&] {
        return seconds_of([&] {
                   for (std::size_t i = ours.size() - looped; i < ours.size(); ++i)
                       differing += std::abs(loop.cast(rays[i]).value_or(-1) - ours[i].value_or(-1)) >
                                            1e-3 * ours[i].value_or(1)
                                        ? 1
                                        : 0;
                   return 0;
               }) /
               static_cast<double>(looped);
    };
    const Race result = race(rounds, our_round, their_round);
    // Float is rough on the thinnest splats.
    if (differing > (rounds + 1) * looped / 50)
        throw Error{"the loop found different hits"};
    fmt::print("ray          {:9.3f} us   {:.0f} times quicker than the loop's {:.3f} ms; {} of {} differ\n",
               result.ours * 1e6, 1 / result.ratio, result.theirs * 1e3, differing, (rounds + 1) * looped);

    // The least of three tries leaves out the machine's interruptions, and with them a cold cache.
    std::vector<double> times(rays.size(), Ray::endless);
    for (int pass = 0; pass < 3; ++pass)
        for (std::size_t i = 0; i < rays.size(); ++i)
            times[i] = std::min(times[i], seconds_of([&] { return cast(scene, rays[i]); }));
    const double slowest = std::ranges::max(times);
    fmt::print("  slowest    {:9.3f} us   {:.0f} times quicker, of {} rays\n", slowest * 1e6,
               result.theirs / slowest, rays.size());
    figures["splat_ray_speedup"] = 1 / result.ratio;
    figures["splat_slowest_speedup"] = result.theirs / slowest;
}

} // namespace

void measure_splats(const std::string& scan, unsigned threads, Figures& figures) {
    const bool is_count = !scan.empty() && scan.find_first_not_of("0123456789") == std::string::npos;
    const std::vector<Splat> splats =
        is_count ? generated_scan(std::max<std::size_t>(std::stoul(scan), 1)) : splats_in_file(scan);
    const auto count = static_cast<double>(splats.size());
    std::optional<Splats> shape;
    Scene scene;
    const Ray first_ray = rays_at_splats(splats, 1).front();
    const double making = seconds_of([&] {
        shape.emplace(
            splats.size(), [&](std::size_t number) { return splats[number]; }, BuildOptions{Tree::skip});
        return scene.add(*shape);
    });
    const double scanning = seconds_of([&] { return cast(scene, first_ray); });
    const double building = seconds_of([&] { return shape = shape->with_tree({.threads = threads}); });
    scene.set_part_shape(ObjectId{0}, 0, *shape);

    fmt::print("{} splats\nfirst pick   {:9.3f} ms   of which the ray, with no tree, takes {:.3f} ms\n",
               splats.size(), (making + scanning) * 1e3, scanning * 1e3);
    fmt::print("build        {:9.3f} ms   {:.0f} ns a splat\n", building * 1e3, building * 1e9 / count);
    fmt::print("memory       {:9.1f} bytes a splat, with the tree\n",
               static_cast<double>(shape->bytes()) / count);
    figures["splats"] = splats.size();
    figures["splat_bytes"] = static_cast<double>(shape->bytes()) / count;
    race_the_loop(scene, splats, figures);
}

} // namespace raypick::bench
