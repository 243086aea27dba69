/// The flags are those of the FBX SDK's FbxAnimCurveDef. Autodesk does not say how it computes automatic
/// tangents, so the rules here are those that the ufbx project measured.
#include "io/import/fbx/curve.hpp"

#include "geometry/math.hpp"
#include "io/animation/channel.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace raypick::io::fbx {
namespace {

enum class KeyFlag : std::uint32_t {
    constant = 0x2,
    cubic = 0x8,
    constant_next = 0x100,
    tcb = 0x200,
    user = 0x400,
    clamp = 0x1000,
    time_independent = 0x2000,
    clamp_progressive = 0x4000,
    weighted_out = 0x1000000,
    weighted_next_in = 0x2000000,
};

/// Runs of keys share these.
struct KeyAttributes {
    std::uint32_t flags = 0;
    /// The bits of four floats. The first two are the slopes out of this key and into the next, or biases for
    /// an automatic key. The third packs those two tangents' weights. A TCB key has its three numbers
    /// instead.
    std::array<std::uint32_t, 4> data{};

    [[nodiscard]] bool has(KeyFlag flag) const { return (flags & static_cast<std::uint32_t>(flag)) != 0; }
    [[nodiscard]] double number(std::size_t index) const { return std::bit_cast<float>(data[index]); }

    [[nodiscard]] Segment segment() const {
        if (has(KeyFlag::constant))
            return has(KeyFlag::constant_next) ? Segment::hold_next : Segment::hold;
        return has(KeyFlag::cubic) ? Segment::cubic : Segment::linear;
    }
};

std::vector<KeyAttributes> attributes_by_key(const Object& curve, std::size_t key_count, ObjectGraph& graph) {
    const std::vector<std::int32_t> flags = curve["KeyAttrFlags"].integers(graph.allowance());
    const std::vector<std::int32_t> runs = curve["KeyAttrRefCount"].integers(graph.allowance());
    std::vector<std::int32_t> bits;
    // Since 7.2, text files write these floats' bits as integers.
    if (graph.file().encoding == Encoding::text && graph.file().version >= 7200)
        bits = curve["KeyAttrDataFloat"].integers(graph.allowance());
    else
        for (const double number : curve["KeyAttrDataFloat"].numbers(graph.allowance()))
            bits.push_back(std::bit_cast<std::int32_t>(static_cast<float>(number)));
    std::vector<KeyAttributes> all;
    for (std::size_t run = 0; run < std::min({runs.size(), flags.size(), bits.size() / 4}); ++run) {
        KeyAttributes attributes{static_cast<std::uint32_t>(flags[run])};
        std::copy_n(&bits[4 * run], 4, attributes.data.begin());
        all.insert(all.end(), std::min<std::size_t>(std::max(runs[run], 0), key_count - all.size()),
                   attributes);
    }
    if (all.size() < key_count)
        throw Error{"some of its keys have no attributes"};
    return all;
}

/// The straight line from a key to a neighbour.
struct Chord {
    double duration = 0;
    double slope = 0;
    double weight = 0;
};

std::optional<Chord> chord_between(const Key& from, const Key& to, double weight) {
    const double duration = to.time - from.time;
    return duration > 0 ? std::optional{Chord{duration, (to.value - from.value) / duration, weight}}
                        : std::nullopt;
}

/// A bias past 500 percent steepens a tangent by this much.
double overshoot(double bias) {
    const double excess = std::max(0.0, std::abs(bias) / 100 - 5);
    return 40 * excess * excess;
}

double automatic_end_slope(const Chord& chord, const KeyAttributes& key, double bias) {
    if (key.has(KeyFlag::clamp_progressive) || (key.has(KeyFlag::clamp) && chord.slope == 0))
        return 0;
    return chord.slope + (key.has(KeyFlag::time_independent) ? 0 : std::copysign(overshoot(bias), bias));
}

double automatic_slope(const Chord& in, const Chord& out, const KeyAttributes& key, double bias) {
    if (key.has(KeyFlag::clamp) && (in.slope == 0 || out.slope == 0))
        return 0;
    double slope = std::lerp(out.slope, in.slope, in.duration / (in.duration + out.duration));
    if (!key.has(KeyFlag::time_independent)) {
        const double mean = (in.slope + out.slope) / 2;
        const double lean = (bias > 0 ? out.slope : in.slope) - mean;
        slope = mean + lean * std::abs(bias) / 100 +
                std::copysign(overshoot(bias), std::abs(lean) > 1e-5 ? lean : bias);
    }
    if (!key.has(KeyFlag::clamp_progressive))
        return slope;
    // Neither control point may pass the neighbouring key's value.
    const double sign = slope < 0 ? -1 : 1;
    const auto steepest = [&](const Chord& side) {
        return side.weight > 0 ? std::max(0.0, sign * side.slope / side.weight) : 0;
    };
    return sign * std::min({sign * slope, steepest(in), steepest(out)});
}

/// Replaces the numbers that an automatic or TCB key stores with the slopes that they stand for.
void compute_slopes(Key& key, const KeyAttributes& stated, const std::optional<Chord>& in,
                    const std::optional<Chord>& out) {
    if (stated.has(KeyFlag::tcb)) {
        // Kochanek and Bartels (1984).
        const double scale = (1 - stated.number(0)) * (in && out ? 0.5 : 1);
        const double continuity = stated.number(1);
        const double earlier = in ? scale * (1 + stated.number(2)) * in->slope : 0;
        const double later = out ? scale * (1 - stated.number(2)) * out->slope : 0;
        key.in.slope = (1 - continuity) * earlier + (1 + continuity) * later;
        key.out.slope = (1 + continuity) * earlier + (1 - continuity) * later;
    } else if (in && out) {
        key.in.slope = automatic_slope(*in, *out, stated, -key.in.slope);
        key.out.slope = automatic_slope(*in, *out, stated, key.out.slope);
    } else if (in || out) {
        key.in.slope = key.out.slope = in ? automatic_end_slope(*in, stated, -key.in.slope)
                                          : automatic_end_slope(*out, stated, key.out.slope);
    }
}

/// Sets the two tangents of a segment as the file states them.
void read_tangents(const KeyAttributes& stated, Key& from, Key& to) {
    if (from.next == Segment::linear)
        from.out.slope = to.in.slope = chord_between(from, to, 0).value_or(Chord{}).slope;
    if (from.next != Segment::cubic || stated.has(KeyFlag::tcb))
        return;
    from.out.slope = stated.number(0);
    to.in.slope = stated.number(1);
    if (stated.has(KeyFlag::weighted_out))
        from.out.weight = (stated.data[2] & 0xFFFF) / 1e4;
    if (stated.has(KeyFlag::weighted_next_in))
        to.in.weight = (stated.data[2] >> 16) / 1e4;
}

Extrapolation read_extrapolation(const Record& record) {
    const Record& type = record["Type"];
    const auto letter =
        static_cast<char>(type.integer().value_or(type.text().empty() ? 'C' : type.text().front()));
    if (std::string_view{"CKRMA"}.find(letter) == std::string_view::npos)
        throw Error{"it goes on beyond its keys in a way that raypick does not know"};
    const double repetitions = record["Repetition"].number().value_or(-1);
    return {static_cast<Cycle>(letter), repetitions < 0 ? detail::infinity : repetitions};
}

} // namespace

Curve read_curve(const Object& curve, ObjectGraph& graph) {
    const std::vector<double> ticks = curve["KeyTime"].finite_numbers(graph.allowance());
    const std::vector<double> values = curve["KeyValueFloat"].finite_numbers(graph.allowance());
    check_keyframe_count(ticks.size());
    if (ticks.size() != values.size() || !std::ranges::is_sorted(ticks))
        throw Error{"its keys need a value each, and times that do not fall"};
    graph.allowance().spend(ticks.size() * sizeof(Key) / sizeof(double));
    const std::vector<KeyAttributes> attributes = attributes_by_key(curve, ticks.size(), graph);
    Curve result{
        {}, read_extrapolation(curve["Pre-Extrapolation"]), read_extrapolation(curve["Post-Extrapolation"])};
    result.varies = std::ranges::adjacent_find(values, std::not_equal_to{}) != values.end();
    std::vector<Key>& keys = result.keys;
    for (std::size_t i = 0; i < ticks.size(); ++i)
        keys.push_back({.time = ticks[i] / graph.ticks_per_second(),
                        .value = values[i],
                        .next = attributes[i].segment()});
    for (std::size_t i = 0; i + 1 < keys.size(); ++i)
        read_tangents(attributes[i], keys[i], keys[i + 1]);
    for (std::size_t i = 0; i < keys.size(); ++i) {
        Key& key = keys[i];
        if (key.next == Segment::cubic &&
            (attributes[i].has(KeyFlag::tcb) || !attributes[i].has(KeyFlag::user)))
            compute_slopes(
                key, attributes[i], i > 0 ? chord_between(keys[i - 1], key, key.in.weight) : std::nullopt,
                i + 1 < keys.size() ? chord_between(key, keys[i + 1], key.out.weight) : std::nullopt);
        if (!std::isfinite(key.in.slope + key.out.slope))
            throw Error{"a key has a slope that is not finite"};
    }
    return result;
}

} // namespace raypick::io::fbx
