/// A take, or animation stack: layers of curves that change the properties of a scene.
#pragma once

#include "io/import/fbx/curve.hpp"
#include "io/import/fbx/hierarchy.hpp"

namespace raypick::io::fbx {

/// The curves of a property's x, y and z. A single number takes only the first.
struct Components {
    std::array<std::shared_ptr<const Curve>, 3> curves{};
    /// It stands in where there is no curve.
    Vec3 constant{0};
};

struct StackTarget {
    std::uint32_t node = 0;
    StackMember member = nullptr;
};

struct VisibilityTarget {
    std::uint32_t node = 0;
};

struct PercentTarget {
    std::uint32_t channel = 0;
};

using Target = std::variant<StackTarget, VisibilityTarget, PercentTarget>;

struct Track {
    Target target{};
    Components components{};
};

/// The values are the file's own.
enum class BlendMode {
    add,
    replace, ///< whatever its weight
    mix,
};

/// How a layer's rotations or scales combine with those below it.
enum class Accumulation {
    whole,      ///< as quaternions, or as factors
    by_channel, ///< as plain numbers
};

struct Layer {
    BlendMode mode = BlendMode::replace;
    Accumulation rotations = Accumulation::whole;
    Accumulation scales = Accumulation::whole;
    /// In percent.
    Components weight{};
    std::vector<Track> tracks{};
};

/// Returns the scene at a time of the file's own clock.
[[nodiscard]] SceneState apply_layers(std::span<const Layer> layers, double time, SceneState scene);

} // namespace raypick::io::fbx
