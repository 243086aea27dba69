#include "io/import/fbx/take.hpp"

#include <raypick/overloaded.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::io::fbx {
namespace {

Vec3 components_at(const Components& components, double time) {
    Vec3 value = components.constant;
    for (int axis = 0; axis < 3; ++axis)
        if (const auto& curve = components.curves[axis])
            value[axis] = value_at(*curve, time);
    return value;
}

/// It keeps the sign of a mirroring scale.
Vec3 power(const Vec3& scale, double exponent) {
    return exponent == 0 ? Vec3(1) : glm::sign(scale) * glm::pow(glm::abs(scale), Vec3(exponent));
}

struct Blend {
    const Layer& layer;
    double weight;

    template <typename Value>
    [[nodiscard]] Value numbers(const Value& below, const Value& own) const {
        if (layer.mode == BlendMode::replace)
            return own;
        return (layer.mode == BlendMode::add ? 1 : 1 - weight) * below + weight * own;
    }

    [[nodiscard]] Vec3 scales(const Vec3& below, const Vec3& own) const {
        if (layer.mode == BlendMode::replace || layer.scales == Accumulation::by_channel)
            return numbers(below, own);
        return power(below, layer.mode == BlendMode::add ? 1 : 1 - weight) * power(own, weight);
    }

    [[nodiscard]] Vec3 rotations(const Vec3& below, const Vec3& own, const RotationOrder& order) const {
        if (layer.mode == BlendMode::replace || layer.rotations == Accumulation::by_channel)
            return numbers(below, own);
        const Quaternion from = from_euler(below, order);
        const Quaternion to = from_euler(own, order);
        return to_euler(
            glm::normalize(glm::slerp(from, layer.mode == BlendMode::add ? from * to : to, weight)), order);
    }
};

void apply_track(const Track& track, const Blend& blend, double time, SceneState& scene) {
    const Vec3 own = components_at(track.components, time);

    std::visit(Overloaded{[&](const StackTarget& target) {
                              TransformStack& stack = scene.nodes[target.node].stack;
                              Vec3& value = stack.*target.member;
                              value = target.member == &TransformStack::rotation
                                          ? blend.rotations(value, own, stack.order)
                                      : target.member == &TransformStack::scaling ? blend.scales(value, own)
                                                                                  : blend.numbers(value, own);
                          },
                          [&](const VisibilityTarget& target) { // It is a switch, so the highest layer that
                                                                // has keys for it decides.
                              if (blend.layer.mode == BlendMode::replace ||
                                  (track.components.curves[0] && blend.weight > 0))
                                  scene.nodes[target.node].visibility = own.x;
                          },
                          [&](const PercentTarget& target) {
                              double& percent = scene.channels[target.channel].percent;
                              percent = blend.numbers(percent, own.x);
                          }},
               track.target);
}

} // namespace

SceneState apply_layers(std::span<const Layer> layers, double time, SceneState scene) {
    for (const Layer& layer : layers) {
        const Blend blend{layer, std::clamp(components_at(layer.weight, time).x / 100, 0.0, 1.0)};
        for (const Track& track : layer.tracks)
            apply_track(track, blend, time, scene);
    }
    return scene;
}

} // namespace raypick::io::fbx
