#include "io/import/gltf/gltf_splats.hpp"

#include "geometry/math.hpp"
#include "io/import/splats/spz.hpp"
#include "io/import/text_lines.hpp"

#include <algorithm>

namespace raypick::io {
namespace {

constexpr std::string_view splatting_extension = "KHR_gaussian_splatting";
constexpr std::string_view spz_extension = "KHR_gaussian_splatting_compression_spz_2";
/// A center, a scale, a rotation, an opacity and a color.
constexpr std::uint64_t numbers_in_a_splat = 14;

void check_splat_primitive(GltfValue primitive, GltfValue splatting) {
    if (const std::string_view kernel = splatting["kernel"].text("ellipse"); kernel != "ellipse")
        throw Error{fmt::format("its splats have the kernel {}, and raypick reads only \"ellipse\"",
                                in_quotes(kernel))};
    if (!primitive["mode"] || primitive["mode"].whole() != 0)
        throw Error{"it has splats, so its mode must be 0, for points"};
    if (primitive["targets"].size() > 0 || primitive["attributes"]["JOINTS_0"])
        throw Error{"its splats are skinned or morphed, which raypick does not read"};
}

ColorSpace splat_color_space(GltfValue splatting, Warnings& warnings) {
    const std::string_view name = splatting["colorSpace"].text("srgb_rec709_display");
    if (name == "lin_rec709_display")
        return ColorSpace::linear;
    const std::string warning =
        fmt::format("the color space {} of its splats is read as sRGB", in_quotes(name));
    if (name != "srgb_rec709_display" && (warnings.empty() || warnings.back() != warning))
        warnings.push_back(warning);
    return ColorSpace::srgb;
}

/// An accessor with no data stands in for that of a compression extension, and would read as zeros.
void refuse_unread_compression(GltfValue primitive, GltfValue splatting, GltfValue positions) {
    if (positions["bufferView"])
        return;
    for (const GltfValue owner : {splatting, primitive})
        for (const std::string_view name : owner["extensions"].keys())
            if (name != splatting_extension)
                throw Error{
                    fmt::format("its splats are stored by the extension {}, which raypick does not read",
                                in_quotes(name))};
}

/// A primitive with indices draws the splats that they name, in their order.
ImportedSplats import_primitive(const SplatSource& source, GltfValue primitive, Accessors& accessors,
                                const LoadStep& step) {
    if (!primitive["indices"])
        return import_splats(source, step);
    const std::vector<double> indices = accessors.read(primitive["indices"].whole()).numbers;
    accessors.spend(numbers_in_a_splat * checked_splat_count(indices.size()));
    const auto named = [&](std::size_t number) {
        return checked_index(to_index(indices[number]), source.count, "splat");
    };
    return import_splats({indices.size(), [&](std::size_t number) { return source.splat_at(named(number)); },
                          [&](std::size_t number) { return source.color_at(named(number)); },
                          source.color_space},
                         step);
}

/// The draft of the extension has the data turned half way round y, from SPZ's axes to glTF's. Cesium's
/// readers and writers do not turn it. The accessor's bounds tell which a file means.
bool is_turned_in_gltf(const Spz& spz, GltfValue positions) {
    if (!positions["min"] || !positions["max"] || spz.size() == 0)
        return false;
    const std::vector<double> min = positions["min"].numbers_or({0, 0, 0});
    const std::vector<double> max = positions["max"].numbers_or({0, 0, 0});
    Box stored{spz.center(0), spz.center(0)};
    for (std::size_t number = 1; number < spz.size(); ++number) {
        const Vec3 center = spz.center(number);
        stored = {detail::lower(stored.min, center), detail::upper(stored.max, center)};
    }
    const auto misfit = [&](double sign) {
        return std::abs(min[0] + max[0] - sign * (stored.min.x + stored.max.x)) +
               std::abs(min[2] + max[2] - sign * (stored.min.z + stored.max.z));
    };
    // The bounds may be from before the centers were rounded, so only a clear difference counts.
    return misfit(1) > 10 * misfit(-1) && misfit(1) > 0.01 * glm::length(stored.max - stored.min);
}

Splat turned_half_round_y(Splat splat) {
    const Vec3 turn{-1, 1, -1};
    splat.center *= turn;
    for (Vec3& axis : splat.axes)
        axis *= turn;
    return splat;
}

/// Holds an attribute in floats, which is half of what `Elements` takes.
class SplatAttribute {
public:
    SplatAttribute(Accessors& accessors, GltfValue primitive, std::string_view name, std::size_t width,
                   std::size_t count)
        : width_{width} {
        const GltfValue index = primitive["attributes"][name];
        if (!index)
            throw Error{
                fmt::format("its splats have no {}; it may follow a draft of KHR_gaussian_splatting", name)};
        const Elements elements = accessors.read(index.whole());
        if (elements.width != width || elements.size() != count)
            throw Error{fmt::format("{} has {} elements of {} numbers, but its splats need {} of {}", name,
                                    elements.size(), elements.width, count, width)};
        numbers_.assign(elements.numbers.begin(), elements.numbers.end());
    }

    [[nodiscard]] double at(std::size_t splat, std::size_t component = 0) const {
        return numbers_[splat * width_ + component];
    }
    [[nodiscard]] Vec3 vector(std::size_t splat) const { return {at(splat, 0), at(splat, 1), at(splat, 2)}; }

private:
    std::size_t width_;
    std::vector<float> numbers_;
};

} // namespace

bool is_splat_primitive(GltfValue primitive) {
    for (const char* list : {"extensions", "attributes"})
        for (const std::string_view name : primitive[list].keys())
            if (name.starts_with(splatting_extension))
                return true;
    return false;
}

ImportedSplats read_gltf_splats(const GltfFile& file, GltfValue primitive, Accessors& accessors,
                                Warnings& warnings, const LoadStep& step) {
    const GltfValue splatting = primitive.extension(splatting_extension);
    check_splat_primitive(primitive, splatting);
    const ColorSpace color_space = splat_color_space(splatting, warnings);
    const GltfValue positions = file.accessor(primitive.required("attributes").required("POSITION").whole());
    const std::size_t count = checked_splat_count(count_of(positions));

    if (const GltfValue compression = splatting.extension(spz_extension)) {
        const std::string_view bytes = file.bytes_of(file.view(compression.required("bufferView").whole()));
        // Many primitives may name the same bytes, which unpack to far more than they are.
        accessors.spend(numbers_in_a_splat * count + std::uint64_t{64} * bytes.size());
        const Spz spz =
            at_place([] { return std::string{"its SPZ data"}; }, [&] { return Spz{bytes, step}; });
        if (spz.size() != count)
            throw Error{
                fmt::format("POSITION has {} elements, but its SPZ data has {} splats", count, spz.size())};
        SplatSource source = spz.source();
        source.color_space = color_space;
        if (is_turned_in_gltf(spz, positions))
            source.splat_at = [&](std::size_t number) { return turned_half_round_y(spz.splat(number)); };
        return import_primitive(source, primitive, accessors, step);
    }

    refuse_unread_compression(primitive, splatting, positions);
    const SplatAttribute rotations{accessors, primitive, "KHR_gaussian_splatting:ROTATION", 4, count};
    const SplatAttribute centers{accessors, primitive, "POSITION", 3, count};
    const SplatAttribute scales{accessors, primitive, "KHR_gaussian_splatting:SCALE", 3, count};
    const SplatAttribute harmonics{accessors, primitive, "KHR_gaussian_splatting:SH_DEGREE_0_COEF_0", 3,
                                   count};
    const SplatAttribute opacities{accessors, primitive, "KHR_gaussian_splatting:OPACITY", 1, count};
    const auto splat_at = [&](std::size_t number) {
        const Vec3 scale = scales.vector(number);
        if (std::min({scale.x, scale.y, scale.z}) < 0)
            throw Error{"its scale is negative; it may follow a draft of KHR_gaussian_splatting, which "
                        "stored logarithms"};
        const Vec3 xyz = rotations.vector(number);
        return Splat::from_scale_and_rotation(centers.vector(number), scale,
                                              {xyz.x, xyz.y, xyz.z, rotations.at(number, 3)},
                                              opacities.at(number));
    };
    const auto color_at = [&](std::size_t number) { return color_of_harmonic(harmonics.vector(number)); };
    return import_primitive({count, splat_at, color_at, color_space}, primitive, accessors, step);
}

} // namespace raypick::io
