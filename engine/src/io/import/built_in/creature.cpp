// The creature is tubes swept along Catmull-Rom splines, each vertex weighted between the two nearest joints.
#include "io/import/built_in/built_in.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace raypick::io {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

/// The joints, in depth-first order.
enum Bone : std::uint32_t {
    hips,
    tail,
    tail_tip,
    left_thigh,
    left_shin,
    right_thigh,
    right_shin,
    chest,
    left_arm,
    left_forearm,
    right_arm,
    right_forearm,
    neck,
    upper_neck,
    head,
    bone_count
};

/// The body and the spikes are the first two nodes. The body is the root, so that moving it takes all along.
constexpr std::uint32_t node_of(Bone bone) {
    return bone + 2;
}

struct Joint {
    const char* name;
    Bone parent;
    Vec3 at;
};

std::array<Joint, bone_count> skeleton() {
    return {{{"hips", hips, {-0.45, 0.92, 0}},
             {"tail", hips, {-1, 0.78, 0}},
             {"tail tip", tail, {-1.5, 0.7, 0}},
             {"left thigh", hips, {-0.45, 0.8, -0.27}},
             {"left shin", left_thigh, {-0.4, 0.42, -0.27}},
             {"right thigh", hips, {-0.45, 0.8, 0.27}},
             {"right shin", right_thigh, {-0.4, 0.42, 0.27}},
             {"chest", hips, {0.2, 0.97, 0}},
             {"left arm", chest, {0.3, 0.8, -0.27}},
             {"left forearm", left_arm, {0.33, 0.42, -0.27}},
             {"right arm", chest, {0.3, 0.8, 0.27}},
             {"right forearm", right_arm, {0.33, 0.42, 0.27}},
             {"neck", chest, {0.7, 1.22, 0}},
             {"upper neck", neck, {0.93, 1.66, 0}},
             {"head", upper_neck, {1.06, 2.04, 0}}}};
}

/// A control point of a tube that lies in a plane of constant z.
struct Knot {
    Vec3 at;
    double radius;
    Bone bone;
};

/// The tube's center and radius, at `t` from 0 to the last knot's number.
Vec4 spline(std::span<const Knot> knots, double t) {
    const int last = static_cast<int>(knots.size()) - 1;
    const int span = std::clamp(static_cast<int>(t), 0, last - 1);
    const auto point = [&](int offset) {
        const Knot& knot = knots[static_cast<std::size_t>(std::clamp(span + offset, 0, last))];
        return Vec4{knot.at, knot.radius};
    };
    const double u = t - span;
    const Vec4 a = point(-1), b = point(0), c = point(1), d = point(2);
    return b + 0.5 * u * (c - a + u * (2.0 * a - 5.0 * b + 4.0 * c - d + u * (3.0 * (b - c) + d - a)));
}

Vec3 tangent(std::span<const Knot> knots, double t) {
    return glm::normalize(Vec3{spline(knots, t + 0.01) - spline(knots, t - 0.01)});
}

/// The color of a vertex, from its position and its outward direction.
using Coat = Vec3 (*)(const Vec3& point, const Vec3& outward);

struct Sculpture {
    ImportedVertices vertices{};
    Primitives primitives{};

    /// It has `steps` rings from one knot to the next, and a dome at each end that is `dome` radii high.
    void add_tube(std::span<const Knot> knots, int steps, std::uint32_t sides, double dome, Coat coat) {
        constexpr int dome_rings = 4;
        const int length = steps * (static_cast<int>(knots.size()) - 1);
        for (int ring = -dome_rings; ring <= length + dome_rings; ++ring) {
            const double t = static_cast<double>(std::clamp(ring, 0, length)) / steps;
            // The domes stop short of their poles, where quads would have no area; a polygon closes each.
            const double latitude = 0.24 * full_turn * (ring - std::clamp(ring, 0, length)) / dome_rings;
            const Vec4 center = spline(knots, t);
            const Vec3 along = tangent(knots, t);
            const std::size_t knot = std::min(static_cast<std::size_t>(t), knots.size() - 2);
            const auto weight = static_cast<float>(glm::smoothstep(0.0, 1.0, t - static_cast<double>(knot)));
            for (std::uint32_t side = 0; side < sides; ++side) {
                const double angle = full_turn * side / sides;
                const Vec3 outward =
                    std::cos(angle) * Vec3{-along.y, along.x, 0} + Vec3{0, 0, std::sin(angle)};
                const Vec3 point = Vec3{center} + center.w * (std::cos(latitude) * outward +
                                                              dome * std::sin(latitude) * along);
                vertices.positions.push_back(point);
                vertices.colors.emplace_back(coat(point, outward), 1);
                vertices.joints.insert(vertices.joints.end(), {knots[knot].bone, knots[knot + 1].bone});
                vertices.weights.insert(vertices.weights.end(), {1 - weight, weight});
            }
        }
        const auto count = static_cast<std::uint32_t>(vertices.positions.size());
        const auto rings = static_cast<std::uint32_t>(length + 2 * dome_rings + 1);
        add_quads(primitives, count, rings, sides, true);
        std::vector<std::uint32_t> start, end;
        for (std::uint32_t side = 0; side < sides; ++side) {
            start.push_back(count - (rings - 1) * sides - 1 - side);
            end.push_back(count - sides + side);
        }
        primitives.add_face(start, count);
        primitives.add_face(end, count);
    }

    [[nodiscard]] ImportedMesh mesh() && {
        return {std::make_shared<const ImportedVertices>(std::move(vertices)), std::move(primitives)};
    }
};

Vec3 skin_color() {
    return {0.3, 0.72, 0.64};
}

Vec3 cream_color() {
    return {0.96, 0.91, 0.76};
}

Vec3 body_coat(const Vec3& point, const Vec3& outward) {
    const double back = point.x > 0.5 && point.y < 2 ? outward.y - outward.x : outward.y;
    const double stripe = glm::smoothstep(0.1, 0.7, std::sin(13 * (point.x + std::max(point.y - 1.4, 0.0))));
    const Vec3 striped = glm::mix(skin_color(), Vec3{0.17, 0.5, 0.53},
                                  point.x < 1.1 ? stripe * glm::smoothstep(-0.1, 0.7, back) : 0);
    return glm::mix(cream_color(), striped, glm::smoothstep(-0.75, -0.35, back));
}

Vec3 leg_coat(const Vec3& point, const Vec3& /*outward*/) {
    return glm::mix(cream_color(), skin_color(), glm::smoothstep(0.08, 0.16, point.y));
}

std::vector<Knot> spine(const std::array<Joint, bone_count>& joints) {
    return {{{-2.05, 0.86, 0}, 0.025, tail_tip},
            {joints[tail_tip].at, 0.11, tail_tip},
            {joints[tail].at, 0.24, tail},
            {joints[hips].at, 0.45, hips},
            {joints[chest].at, 0.47, chest},
            {joints[neck].at, 0.28, neck},
            {joints[upper_neck].at, 0.175, upper_neck},
            {joints[head].at, 0.16, head},
            {{1.28, 2.25, 0}, 0.225, head},
            {{1.58, 2.23, 0}, 0.165, head}};
}

ImportedMesh body_mesh(const std::array<Joint, bone_count>& joints) {
    Sculpture body;
    body.add_tube(spine(joints), 9, 24, 1, body_coat);
    for (const Bone upper : {left_thigh, right_thigh, left_arm, right_arm}) {
        const auto lower = static_cast<Bone>(upper + 1);
        const Vec3& knee = joints[lower].at;
        body.add_tube(std::array<Knot, 3>{{{joints[upper].at, 0.2, upper},
                                           {knee, 0.145, lower},
                                           {{knee.x, 0.065, knee.z}, 0.165, lower}}},
                      6, 16, 0.4, leg_coat);
    }
    return std::move(body).mesh();
}

ImportedMesh spikes_mesh(const std::array<Joint, bone_count>& joints) {
    const std::vector<Knot> knots = spine(joints);
    Sculpture spikes;
    for (int number = 0; number < 15; ++number) {
        const double t = 0.9 + 0.45 * number;
        const Vec4 center = spline(knots, t);
        const Vec3 along = tangent(knots, t);
        const Vec3 up{-along.y, along.x, 0};
        const double size = 0.035 + 0.17 * center.w;
        const Vec3 base = Vec3{center} + (center.w - 0.4 * size) * up;
        const Bone bone = knots[static_cast<std::size_t>(std::lround(t))].bone;
        spikes.add_tube(
            std::array<Knot, 2>{{{base, size, bone}, {base + 1.7 * size * up, 0.25 * size, bone}}}, 2, 10, 1,
            [](const Vec3&, const Vec3&) { return Vec3{0.98, 0.6, 0.36}; });
    }
    return std::move(spikes).mesh();
}

/// It is rigid, and is carried by its parent node.
ImportedMesh eye_mesh() {
    Sculpture eye;
    eye.add_tube(std::array<Knot, 2>{{{{0, -0.008, 0}, 0.048, head}, {{0, 0.008, 0}, 0.048, head}}}, 1, 12, 1,
                 [](const Vec3&, const Vec3&) { return Vec3{0.07, 0.08, 0.12}; });
    eye.vertices.joints.clear();
    eye.vertices.weights.clear();
    return std::move(eye).mesh();
}

/// A joint swings about an axis by `bias + degrees * sin(2 pi (cycles * t + phase))`, for t from 0 to 1.
struct Swing {
    Bone bone;
    Vec3 axis;
    double degrees;
    double phase = 0;
    double cycles = 1;
    double bias = 0;
};

ImportedAnimation swinging(const char* name, double duration, const std::vector<Swing>& swings) {
    constexpr int keys = 32;
    auto times = std::make_shared<std::vector<double>>();
    for (int key = 0; key <= keys; ++key)
        times->push_back(duration * key / keys);
    ImportedAnimation animation{name};
    for (const Swing& swing : swings) {
        auto values = std::make_shared<std::vector<double>>();
        for (const double time : *times) {
            const double degrees =
                swing.bias +
                swing.degrees * std::sin(full_turn * (swing.cycles * time / duration + swing.phase));
            const Rotation turn = Rotation::about(swing.axis, degrees);
            values->insert(values->end(), {turn.x, turn.y, turn.z, turn.w});
        }
        animation.channels.push_back(
            {node_of(swing.bone), Property::rotation, Interpolation::linear, times, values});
    }
    return animation;
}

std::vector<ImportedAnimation> creature_animations() {
    const Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};
    std::vector<Swing> walk{{hips, x, 2.5},     {tail, y, 12, 0.1},      {tail_tip, y, 18, -0.1},
                            {neck, z, 3, 0, 2}, {upper_neck, y, 6, 0.5}, {head, z, 4, 0.4, 2}};
    // The legs take their turns as an elephant's do. A knee bends while its leg swings forward.
    for (const auto& [leg, phase] :
         {std::pair{left_thigh, 0.0}, {left_arm, 0.75}, {right_thigh, 0.5}, {right_arm, 0.25}}) {
        walk.push_back({leg, z, 20, phase, 1, 6});
        walk.push_back({static_cast<Bone>(leg + 1), z, 19, phase + 0.75, 1, -17});
    }
    return {swinging("walk", 1.6, walk), swinging("look around", 4,
                                                  {{neck, y, 28},
                                                   {upper_neck, y, 22, -0.05},
                                                   {head, z, 12, 0, 2},
                                                   {tail, y, 10, 0, 3},
                                                   {tail_tip, y, 16, -0.2, 3}})};
}

} // namespace

ImportedModel generate_creature(const std::filesystem::path& /*unused*/, const LoadStep& /*step*/) {
    const std::array<Joint, bone_count> joints = skeleton();
    ImportedModel model{{body_mesh(joints), spikes_mesh(joints), eye_mesh()}};
    model.nodes = {{"body", std::nullopt, {}, {{0, 0}}}, {"spikes", 0, {}, {{1, 0}}}};
    Skin& skin = model.skins.emplace_back();
    for (const Joint& joint : joints) {
        const bool is_root = skin.joints.empty();
        skin.joints.push_back(static_cast<std::uint32_t>(model.nodes.size()));
        skin.inverse_binds.push_back(Transform::from_trs(-joint.at));
        model.nodes.push_back({joint.name,
                               is_root ? 0 : node_of(joint.parent),
                               {Trs{is_root ? joint.at : joint.at - joints[joint.parent].at}}});
    }
    for (const double z : {-0.175, 0.175}) {
        ImportedNode eye{z < 0 ? "left eye" : "right eye", node_of(head), {Trs{{0.29, 0.29, z}}}};
        eye.meshes.push_back({2});
        model.nodes.push_back(std::move(eye));
    }
    model.animations = creature_animations();
    return model;
}

} // namespace raypick::io
