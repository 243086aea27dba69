#include "mesh/checks.hpp"
#include "mesh/raw_numbers.hpp"
#include "mesh/simd/reductions.hpp"
#include "mesh/splat_data.hpp"
#include "text/wording.hpp"

#include <raypick/error.hpp>

namespace raypick {

using namespace detail;

namespace {

using SplatAt = std::function<Splat(std::size_t)>;

bool is_present(const Splat& splat) {
    return is_finite(splat.center) && is_finite(splat.axes[0]) && is_finite(splat.axes[1]) &&
           is_finite(splat.axes[2]) && is_finite(splat.opacity);
}

/// Half the size of the box round its ellipsoid.
Vec3 cutoff_reach(const Mat3& axes) {
    return Splat::cutoff * glm::sqrt(axes[0] * axes[0] + axes[1] * axes[1] + axes[2] * axes[2]);
}

PackedAabb box_of_splat(const PackedSplat& splat) {
    const Vec3 reach = cutoff_reach(splat.axes());
    PackedAabb box = PackedAabb::around(Vec3f{splat.center() - reach});
    box.include(PackedAabb::around(Vec3f{splat.center() + reach}));
    return box;
}

/// Makes the axes triangular by modified Gram-Schmidt on their rows, which leaves the ellipsoid as it is.
PackedSplat packed(const Splat& splat, const Vec3& origin) {
    Mat3 rows = glm::transpose(Mat3{splat.axes[0], splat.axes[1], splat.axes[2]});
    const auto take_out = [](Vec3& row, const Vec3& along, double length) {
        const double inverse = length > 0 ? 1 / length : 0;
        const double share = glm::dot(row, along) * inverse;
        row -= share * inverse * along;
        return static_cast<float>(share);
    };
    const double l00 = glm::length(rows[0]);
    const float l10 = take_out(rows[1], rows[0], l00);
    const float l20 = take_out(rows[2], rows[0], l00);
    const double l11 = glm::length(rows[1]);
    const float l21 = take_out(rows[2], rows[1], l11);
    const Vec3f center{splat.center - origin};
    const Vec3f diagonal{l00, l11, glm::length(rows[2])};
    return {center.x,   center.y, center.z, diagonal.x, l10,
            diagonal.y, l20,      l21,      diagonal.z, static_cast<float>(splat.opacity)};
}

void write_lane(float* lane, std::size_t row_length, const PackedSplat& splat) {
    const auto numbers = std::bit_cast<std::array<float, floats_per_splat>>(splat);
    for (std::size_t row = 0; row < numbers.size(); ++row)
        lane[row * row_length] = numbers[row];
}

/// Its end is zeros, since a ray reads whole rows.
Buffer<float> rows_for(std::size_t count) {
    constexpr std::size_t block = floats_per_splat * leaf_capacity;
    Buffer<float> rows{floats_per_splat * count + block};
    std::fill(&rows[floats_per_splat * (count - count % leaf_capacity)], rows.data() + rows.size(), 0.0F);
    return rows;
}

Vec3 origin_among(std::size_t count, const SplatAt& splat_at) {
    std::vector<Vec3> sample;
    for (std::uint64_t i = 0, samples = std::min<std::size_t>(count, 63); i < samples; ++i)
        if (const Splat splat = splat_at(static_cast<std::size_t>(i * count / samples));
            is_present(splat) && largest(magnitudes(splat.center)) <= max_coordinate)
            sample.push_back(splat.center);
    return sample.empty() ? Vec3{0, 0, 0} : bulk_of(sample).origin;
}

SplatData packed_splats(std::size_t count, const SplatAt& splat_at) {
    if (count > Splats::max_count)
        throw Error{std::to_string(count) + " splats are past the limit of " +
                    std::to_string(Splats::max_count)};
    SplatData data{.size = count, .origin = origin_among(count, splat_at), .rows = rows_for(count)};
    std::vector<std::uint32_t> numbers;
    Box bounds{Vec3{infinity}, Vec3{-infinity}};
    data.reach = bounds;
    for (std::size_t number = 0; number < count; ++number) {
        const Splat splat = splat_at(number);
        if (!is_present(splat))
            continue;
        if (splat.opacity < 0 || splat.opacity > 1)
            throw Error{"splat " + std::to_string(number) + " has an opacity of " +
                        number_text(splat.opacity) +
                        ", which is not from 0 to 1; give the opacity itself, not its logit or a byte"};
        const Vec3 center = splat.center - data.origin;
        const Vec3 reach = cutoff_reach({splat.axes[0], splat.axes[1], splat.axes[2]});
        if (largest(magnitudes(center) + reach) > max_coordinate)
            throw Error{"splat " + std::to_string(number) + " reaches past the limit of " +
                        number_text(max_coordinate)};
        const PackedSplat stored = packed(splat, data.origin);
        const std::size_t primitive = data.primitive_count++;
        const std::size_t lane = primitive % leaf_capacity;
        write_lane(&data.rows[floats_per_splat * (primitive - lane) + lane], leaf_capacity, stored);
        bounds = merged(bounds, {stored.center(), stored.center()});
        data.reach = merged(data.reach, {stored.center() - reach, stored.center() + reach});
        if (primitive != number) {
            // Those before the first absent splat have their own numbers.
            while (numbers.size() < primitive)
                numbers.push_back(static_cast<std::uint32_t>(numbers.size()));
            numbers.push_back(static_cast<std::uint32_t>(number));
        }
    }
    for (std::size_t end = data.primitive_count; end % leaf_capacity != 0; ++end)
        write_lane(&data.rows[floats_per_splat * (end - end % leaf_capacity) + end % leaf_capacity],
                   leaf_capacity, {});
    if (!numbers.empty())
        data.numbers = std::make_shared<std::vector<std::uint32_t>>(std::move(numbers));
    if (data.primitive_count > 0)
        data.bounds = bounds;
    return data;
}

std::shared_ptr<const SplatData> with_splat_tree(SplatData data, const BuildOptions& options) {
    if (options.tree == Tree::build && !data.bounds)
        data.has_tree = true;
    if (options.tree == Tree::build && !data.has_tree)
        if (auto hierarchy = build_hierarchy(boxes_of(data), data.reach, options)) {
            fit_boxes(data.tree, options.threads, take_hierarchy(data, std::move(*hierarchy)));
            data.has_tree = true;
        }
    return std::make_shared<SplatData>(std::move(data));
}

SplatAt reader_of(const SplatArrays& arrays) {
    const auto checked = [count = arrays.centers.count](const RawBuffer& buffer, std::size_t width,
                                                        std::string_view name) {
        check_one_each(count, "splats", buffer.count, name);
        return RawNumbers{buffer, width};
    };
    const RawNumbers centers{arrays.centers, 3};
    const RawNumbers opacities = checked(arrays.opacities, 1, "opacities");
    if (arrays.covariances.count > 0) {
        if (arrays.scales.count > 0 || arrays.rotations.count > 0)
            throw Error{"give splats either covariances, or scales and rotations, but not both"};
        return [=, covariances = checked(arrays.covariances, 6, "covariances")](std::size_t i) {
            return Splat::from_covariance(centers.doubles<3>(i), covariances.doubles<6>(i),
                                          opacities.doubles<1>(i)[0]);
        };
    }
    const RawNumbers scales = checked(arrays.scales, 3, "scales");
    const RawNumbers rotations = checked(arrays.rotations, 4, "rotations");
    return [=, order = arrays.order](std::size_t i) {
        const std::array q = rotations.doubles<4>(i);
        return Splat::from_scale_and_rotation(
            centers.doubles<3>(i), scales.doubles<3>(i),
            order == QuaternionOrder::xyzw ? q : std::array{q[1], q[2], q[3], q[0]},
            opacities.doubles<1>(i)[0]);
    };
}

SplatAt naming_the_splat(SplatAt read) {
    return [read = std::move(read)](std::size_t number) {
        try {
            return read(number);
        } catch (const Error& error) {
            throw Error{"splat " + std::to_string(number) + ": " + error.what()};
        }
    };
}

} // namespace

PrimitiveBoxes detail::boxes_of(const SplatData& data) {
    return {data.primitive_count, [&data](std::size_t first, std::span<PackedAabb> boxes) {
                for (PackedAabb& box : boxes)
                    box = box_of_splat(data[first++]);
            }};
}

LeafBounds detail::take_hierarchy(SplatData& data, WideBvh hierarchy) {
    SplatData before = data;
    data.tree = std::move(hierarchy);
    data.rows = rows_for(data.primitive_count);
    data.places = Buffer<std::uint32_t>{data.primitive_count};
    return [&data, before = std::move(before)](Child leaf) {
        PackedAabb box = PackedAabb::empty();
        for (std::uint32_t lane = 0; lane < leaf.count(); ++lane) {
            const std::uint32_t primitive = data.tree.order[leaf.first() + lane];
            const PackedSplat splat = before[primitive];
            write_lane(&data.rows[floats_per_splat * leaf.first() + lane], leaf.count(), splat);
            data.places[primitive] = SplatData::place_of(leaf, lane);
            box.include(box_of_splat(splat));
        }
        return box;
    };
}

Splats::Splats(std::shared_ptr<const SplatData> data) : data_{std::move(data)} {}

Splats::Splats(const SplatArrays& arrays, const BuildOptions& options)
    : Splats{arrays.centers.count, naming_the_splat(reader_of(arrays)), options} {}

Splats::Splats(std::size_t count, const SplatAt& splat_at, const BuildOptions& options)
    : data_{with_splat_tree(packed_splats(count, splat_at), options)} {}

Splats Splats::with_tree(const BuildOptions& options) const {
    return Splats{with_splat_tree(*data_, {Tree::build, options.threads, options.cancel})};
}

std::optional<Splat> Splats::splat(std::uint32_t number) const {
    if (number >= size())
        throw Error{"there is no splat " + std::to_string(number) + " among " + std::to_string(size())};
    std::size_t primitive = number;
    if (const auto& numbers = data_->numbers)
        primitive = static_cast<std::size_t>(std::ranges::lower_bound(*numbers, number) - numbers->begin());
    if (primitive >= data_->primitive_count ||
        data_->number_of(static_cast<std::uint32_t>(primitive)) != number)
        return std::nullopt;
    const PackedSplat stored = (*data_)[primitive];
    const Mat3 axes = stored.axes();
    return Splat{data_->origin + stored.center(), {axes[0], axes[1], axes[2]}, stored.opacity};
}
std::size_t Splats::size() const {
    return data_->size;
}
std::size_t Splats::absent_count() const {
    return data_->size - data_->primitive_count;
}
std::optional<Box> Splats::bounds() const {
    const std::optional<Box>& box = data_->bounds;
    return box ? std::optional{Box{box->min + data_->origin, box->max + data_->origin}} : std::nullopt;
}
bool Splats::has_tree() const {
    return data_->has_tree;
}
std::size_t Splats::bytes() const {
    return data_->rows.bytes() + data_->places.bytes() + data_->tree.nodes.bytes() +
           data_->tree.order.bytes() +
           (data_->numbers ? data_->numbers->capacity() * sizeof(std::uint32_t) : 0);
}

} // namespace raypick
