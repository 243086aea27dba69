#include "io/import/fbx/curve.hpp"

#include <algorithm>
#include <cmath>

namespace raypick::io::fbx {
namespace {

double bezier(double start, double first_control, double second_control, double end, double t) {
    const double s = 1 - t;
    return s * s * (s * start + 3 * t * first_control) + t * t * (3 * s * second_control + t * end);
}

/// Finds the parameter at which a cubic segment has used up a share of its time.
double bezier_parameter(const Tangent& out, const Tangent& in, double share) {
    if (out.weight == Tangent{}.weight && in.weight == Tangent{}.weight)
        return share;
    double low = 0;
    double high = 1;
    for (int halving = 0; halving < 48; ++halving) {
        const double middle = (low + high) / 2;
        (bezier(0, out.weight, 1 - in.weight, 1, middle) < share ? low : high) = middle;
    }
    return low;
}

/// A take's start plus a time may be rounded to just short of a step that it is meant to be on.
constexpr double time_tolerance = 1e-11;

double interpolate(const std::vector<Key>& keys, double time) {
    const auto next = std::ranges::upper_bound(keys, time + time_tolerance, {}, &Key::time);
    if (next == keys.begin())
        return next->value;
    const Key& key = *std::prev(next);
    if (next == keys.end() || time <= key.time + time_tolerance)
        return key.value;
    const double duration = next->time - key.time;
    const double share = (time - key.time) / duration;
    switch (key.next) {
    case Segment::hold:
        return key.value;
    case Segment::hold_next:
        return next->value;
    case Segment::linear:
        return std::lerp(key.value, next->value, share);
    case Segment::cubic:
        break;
    }
    return bezier(key.value, key.value + duration * key.out.weight * key.out.slope,
                  next->value - duration * next->in.weight * next->in.slope, next->value,
                  bezier_parameter(key.out, next->in, share));
}

} // namespace

double value_at(const Curve& curve, double time) {
    const Key& first = curve.keys.front();
    const Key& last = curve.keys.back();
    const double period = last.time - first.time;
    const auto [cycle, repetitions] = time < first.time ? curve.before : curve.after;
    if (cycle == Cycle::constant || period == 0 || (time >= first.time && time <= last.time + time_tolerance))
        return interpolate(curve.keys, time);
    if (cycle == Cycle::keep_slope)
        return time < first.time ? first.value + first.out.slope * (time - first.time)
                                 : last.value + last.in.slope * (time - last.time);
    // The keys themselves are lap 0, and earlier laps are negative.
    const double laps = std::clamp((time - first.time) / period, -repetitions, repetitions + 1);
    const double lap = std::min(std::floor(laps + time_tolerance / period), repetitions);
    const double share = cycle == Cycle::mirror && std::fmod(lap, 2) != 0 ? 1 - (laps - lap) : laps - lap;
    return interpolate(curve.keys, first.time + share * period) +
           (cycle == Cycle::relative ? lap * (last.value - first.value) : 0);
}

} // namespace raypick::io::fbx
