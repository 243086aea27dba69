#include "character.hpp"

#include <raypick/error.hpp>
#include <raypick/mesh/generators.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace raypick::bench {
namespace {

constexpr int frame_count = 32;
constexpr std::uint32_t joints_per_limb = 8;

struct Limb {
    Vec3 from;
    Vec3 to;
    double radius;
    /// The joint of the trunk that it hangs from.
    std::uint32_t parent;
};

const Limb limbs[] = {{{0, 0.8, 0}, {0, 1.8, 0}, 0.17, 0},
                      {{-0.1, 1.45, 0}, {-0.85, 1.2, 0}, 0.06, 5},
                      {{0.1, 1.45, 0}, {0.85, 1.2, 0}, 0.06, 5},
                      {{-0.08, 1, 0}, {-0.2, 0, 0}, 0.09, 0},
                      {{0.08, 1, 0}, {0.2, 0, 0}, 0.09, 0}};

Mesh limb_mesh(std::uint32_t number, const Mesh& ball) {
    const Limb& limb = limbs[number];
    const Vec3 axis = limb.to - limb.from;
    const Vec3 side = glm::normalize(Vec3{axis.y, -axis.x, 0});
    std::vector<Vec3> positions;
    Rig rig;
    for (const Vec3f& p : ball.positions()) {
        const double along = (p.y + 1.0) / 2;
        positions.push_back(limb.from + along * axis + limb.radius * (double{p.x} * side + Vec3{0, 0, p.z}));
        const double place = along * (joints_per_limb - 1);
        const auto first = static_cast<std::uint32_t>(std::clamp(place - 1, 0.0, joints_per_limb - 4.0));
        for (std::uint32_t joint = first; joint < first + 4; ++joint) {
            rig.joints.values.push_back(number * joints_per_limb + joint);
            rig.weights.push_back(static_cast<float>(std::exp(-2 * (place - joint) * (place - joint))));
        }
    }
    return Mesh{positions, ball.indices(), {Tree::skip}}.with_rig(std::move(rig));
}

/// Each joint swings by up to 20 degrees, so a limb bends by 90 and more.
std::vector<glm::mat4> swinging_joints(double phase) {
    std::vector<Transform> joints;
    for (const Limb& limb : limbs) {
        Transform chain = joints.empty() ? Transform{} : joints[limb.parent];
        for (std::uint32_t joint = 0; joint < joints_per_limb; ++joint) {
            const Vec3 pivot = limb.from + (limb.to - limb.from) * (joint / double{joints_per_limb});
            const auto n = static_cast<double>(joints.size());
            const Rotation turn =
                Rotation::about({1, 0.3 * std::sin(n), std::cos(n / 3)}, 20 * std::sin(phase + n / 4));
            chain = chain * Transform::from_trs(pivot, turn) * Transform::from_trs(-pivot);
            joints.push_back(chain);
        }
    }
    std::vector<glm::mat4> matrices(joints.size());
    std::ranges::transform(joints, matrices.begin(), [](const Transform& t) { return glm::mat4{t.matrix}; });
    return matrices;
}

std::vector<glm::mat4> joints_of(const Part& part) {
    std::vector<glm::mat4> matrices;
    if (const auto* mesh = std::get_if<Mesh>(&part.shape); mesh != nullptr && mesh->pose() != nullptr)
        for (const Transform& joint : mesh->pose()->joints.values)
            matrices.emplace_back((part.transform * joint).matrix);
    return matrices;
}

} // namespace

Mesh Character::joined() const {
    const auto influences_of = [](const Mesh& part) {
        return part.rig()->weights.size() / part.vertex_count();
    };
    std::size_t influences = 4;
    for (const Mesh& part : parts)
        influences = std::max(influences, influences_of(part));
    std::vector<Vec3f> positions;
    std::vector<std::uint32_t> indices;
    Rig rig;
    for (const Mesh& part : parts) {
        for (const std::uint32_t index : part.indices())
            indices.push_back(static_cast<std::uint32_t>(positions.size()) + index);
        positions.insert(positions.end(), part.positions().begin(), part.positions().end());
        const std::size_t own = influences_of(part);
        for (std::size_t vertex = 0; vertex < part.vertex_count(); ++vertex)
            for (std::size_t i = 0; i < influences; ++i) {
                rig.joints.values.push_back(i < own ? part.rig()->joints.values[own * vertex + i] : 0);
                rig.weights.push_back(i < own ? part.rig()->weights[own * vertex + i] : 0);
            }
    }
    return Mesh{std::move(positions), std::move(indices), {Tree::skip}}.with_rig(std::move(rig));
}

std::vector<Mesh> Character::split(std::size_t count) const {
    const Mesh whole = joined();
    const std::size_t influences = whole.rig()->weights.size() / whole.vertex_count();
    count = std::min(count, whole.triangle_count());
    std::vector<Mesh> pieces;
    for (std::size_t piece = 0; piece < count; ++piece) {
        const std::size_t first = whole.triangle_count() * piece / count;
        const std::size_t end = whole.triangle_count() * (piece + 1) / count;
        std::map<std::uint32_t, std::uint32_t> numbers;
        std::vector<Vec3f> positions;
        std::vector<std::uint32_t> indices;
        Rig rig;
        for (const std::uint32_t vertex : whole.indices().subspan(3 * first, 3 * (end - first))) {
            const auto [known, is_new] =
                numbers.emplace(vertex, static_cast<std::uint32_t>(positions.size()));
            indices.push_back(known->second);
            if (!is_new)
                continue;
            positions.push_back(whole.positions()[vertex]);
            for (std::size_t i = influences * vertex; i < influences * (vertex + 1); ++i) {
                rig.joints.values.push_back(whole.rig()->joints.values[i]);
                rig.weights.push_back(whole.rig()->weights[i]);
            }
        }
        pieces.push_back(
            Mesh{std::move(positions), std::move(indices), {Tree::skip}}.with_rig(std::move(rig)));
    }
    return pieces;
}

Character make_character(double triangles) {
    const auto round = static_cast<std::uint32_t>(std::clamp(std::sqrt(triangles / 30), 3.0, 1e4));
    const auto rings =
        static_cast<std::uint32_t>(std::clamp(std::ceil(triangles / 10 / round) + 1, 2.0, 1e9));
    const Mesh ball = make_sphere({round, rings}, {Tree::skip});
    Character character;
    for (std::uint32_t limb = 0; limb < std::size(limbs); ++limb)
        character.parts.push_back(limb_mesh(limb, ball));
    character.parts = {character.joined()};
    for (int frame = 0; frame < frame_count; ++frame)
        character.frames.push_back(swinging_joints(0.2 * frame));
    return character;
}

std::optional<Character> character_in(io::LoadedScene& loaded) {
    if (loaded.ids.empty())
        return std::nullopt;
    const auto parts = [&]() -> const std::vector<Part>& {
        return loaded.scene.object(loaded.ids.at(0)).parts;
    };
    const auto skinned_triangles = [](const Part& part) {
        return joints_of(part).empty() ? 0 : std::get<Mesh>(part.shape).triangle_count();
    };
    const auto largest = std::ranges::max_element(parts(), {}, skinned_triangles);
    if (largest == parts().end() || skinned_triangles(*largest) == 0)
        return std::nullopt;
    const auto number = static_cast<std::size_t>(largest - parts().begin());
    Character character;
    for (const Part& part : parts())
        if (skinned_triangles(part) != 0 && joints_of(part) == joints_of(*largest))
            character.parts.push_back(std::get<Mesh>(part.shape));
    for (int frame = 0; frame < frame_count; ++frame) {
        try {
            io::play(loaded, {.time = 0.1 * frame});
        } catch (const Error&) { // a skin with no animation has its one pose in every frame
            character.frames.assign(frame_count, joints_of(parts()[number]));
            break;
        }
        character.frames.push_back(joints_of(parts()[number]));
    }
    return character;
}

} // namespace raypick::bench
