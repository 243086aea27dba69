/// An FBX animation curve: one number over time.
#pragma once

#include "io/import/fbx/object_graph.hpp"

namespace raypick::io::fbx {

/// How a curve gets from one key to the next.
enum class Segment { hold, hold_next, linear, cubic };

struct Tangent {
    /// Per second.
    double slope = 0;
    /// How far its Bézier control point lies from the key, as a share of the segment's time.
    double weight = 1.0 / 3;
};

struct Key {
    double time = 0;
    double value = 0;
    Tangent in{};
    Tangent out{};
    Segment next = Segment::linear;
};

/// What a curve does before its first key, or after its last. The values are the file's own letters.
enum class Cycle : char { constant = 'C', keep_slope = 'K', repeat = 'R', mirror = 'M', relative = 'A' };

struct Extrapolation {
    Cycle cycle = Cycle::constant;
    /// It holds its value after this many. It may be infinite.
    double repetitions = 0;
};

struct Curve {
    /// Their times do not fall.
    std::vector<Key> keys{};
    Extrapolation before{};
    Extrapolation after{};
    /// Whether its keys differ in value.
    bool varies = false;
};

[[nodiscard]] Curve read_curve(const Object& curve, ObjectGraph& graph);

/// The curve must have a key.
[[nodiscard]] double value_at(const Curve& curve, double time);

} // namespace raypick::io::fbx
