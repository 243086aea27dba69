#include "mesh/skin.hpp"

#include "geometry/aabb.hpp"
#include "geometry/instance_transform.hpp"
#include "mesh/checks.hpp"
#include "mesh/simd/reductions.hpp"
#include "text/wording.hpp"

#include <raypick/error.hpp>

#include <numeric>
#include <utility>

namespace raypick::detail {
namespace {

constexpr std::uint32_t max_joints = 1U << 20;
constexpr std::size_t max_influences = 256;

/// Brings one vertex's places into the form that `RigData::rig` describes.
void normalize_influences(std::span<std::uint32_t> joints, std::span<float> weights, std::size_t vertex) {
    double sum = 0;
    for (const float weight : weights) {
        if (!(weight >= 0) || !is_finite(weight))
            throw Error{"vertex " + std::to_string(vertex) + " has a joint weight of " + number_text(weight) +
                        "; weights must be finite and not negative"};
        sum += weight;
    }
    std::size_t used = 0;
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const std::uint32_t joint = std::exchange(joints[i], 0);
        const auto weight = static_cast<float>(sum > 0 ? std::exchange(weights[i], 0.0F) / sum : 0);
        if (weight == 0)
            continue;
        if (joint >= max_joints)
            throw Error{"vertex " + std::to_string(vertex) + " names joint " + std::to_string(joint) +
                        ", past the limit of " + std::to_string(max_joints) + " joints"};
        const auto place =
            static_cast<std::size_t>(std::find(joints.data(), joints.data() + used, joint) - joints.data());
        joints[place] = joint;
        weights[place] += weight;
        used = std::max(used, place + 1);
    }
}

void check_skin(RigData& data, std::size_t vertex_count) {
    const std::span<std::uint32_t> joints = data.rig.joints.values;
    const std::span<float> weights = data.rig.weights;
    check_one_each(joints.size(), "joint numbers", weights.size(), "weights");
    if (joints.empty())
        return;
    if (vertex_count == 0 || joints.size() % vertex_count != 0)
        throw Error{"each vertex takes the same number of joints, but there are " +
                    std::to_string(joints.size()) + " for " + std::to_string(vertex_count) + " vertices"};
    const std::size_t each = data.influences = joints.size() / vertex_count;
    if (each > max_influences)
        throw Error{"each vertex has " + std::to_string(each) + " joints, past the limit of " +
                    std::to_string(max_influences)};
    for (std::size_t vertex = 0; vertex < vertex_count; ++vertex)
        normalize_influences(joints.subspan(each * vertex, each), weights.subspan(each * vertex, each),
                             vertex);
    data.joint_count = greatest_index(joints) + 1;
    std::vector<bool> used(data.joint_count);
    for (const std::uint32_t joint : joints)
        used[joint] = true;
    for (std::uint32_t joint = 0; joint < data.joint_count; ++joint)
        if (used[joint])
            data.used_joints.push_back(joint);
}

void check_morph_targets(RigData& data, std::size_t vertex_count) {
    Rig& rig = data.rig;
    if (!rig.morph_vertices.empty())
        check_one_each(rig.morph_targets.size(), "morph targets", rig.morph_vertices.size(),
                       "lists of vertices");
    for (std::uint32_t target = 0; target < rig.morph_targets.size(); ++target) {
        const std::string name = "morph target " + std::to_string(target);
        Positions& offsets = rig.morph_targets[target];
        offsets.doubles = std::vector<Vec3>{}; // A pose is in float.
        std::size_t moved = vertex_count;
        if (rig.is_sparse(target)) {
            const std::span<const std::uint32_t> vertices = rig.morph_vertices[target]->values;
            check_index_range(vertices, vertex_count);
            check_rising(vertices, name);
            moved = vertices.size();
        } else {
            data.dense_targets.push_back(target);
        }
        check_one_each(moved, "vertices", offsets.values.size(), "offsets in " + name);
        const std::optional<Box> box = checked_bounds(offsets.values, name + "'s offset");
        data.morph_magnitudes.push_back(box ? largest(magnitudes(*box)) : 0);
    }
}

/// A counting sort by vertex, so that posing one reads only its own offsets.
void index_sparse_offsets(RigData& data, std::size_t vertex_count) {
    const Rig& rig = data.rig;
    if (data.dense_targets.size() == rig.morph_targets.size())
        return;
    const auto for_each_offset = [&](const auto& take) {
        for (std::uint32_t target = 0; target < rig.morph_targets.size(); ++target)
            for (std::size_t i = 0; rig.is_sparse(target) && i < rig.morph_targets[target].values.size(); ++i)
                take(rig.morph_vertices[target]->values[i],
                     SparseOffset{target, rig.morph_targets[target].values[i]});
    };
    std::vector<std::size_t>& starts = data.sparse_starts;
    starts.resize(vertex_count + 1);
    for_each_offset([&](std::uint32_t vertex, const SparseOffset&) { ++starts[vertex]; });
    data.most_sparse_offsets = std::ranges::max(starts);
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    data.sparse_offsets.resize(starts.back());
    for_each_offset([&](std::uint32_t vertex, const SparseOffset& offset) {
        data.sparse_offsets[--starts[vertex]] = offset;
    });
}

JointPalette::Gain convert_joint(JointPalette& palette, std::uint32_t joint) {
    const Transform& given = palette.pose.joints.values[joint];
    Mat4 m = given.matrix;
    // The matrix takes the mesh's own coordinates, and the vertices are relative to the origin.
    if (!is_zero(palette.origin))
        m[3] = m * Vec4{palette.origin, 1} - Vec4{palette.origin, 0};
    const Vec3 linear = magnitudes(Vec3{m[0]}) + magnitudes(Vec3{m[1]}) + magnitudes(Vec3{m[2]});
    const Vec3 translation = magnitudes(Vec3{m[3]});
    // The full check is slow beside the rest, so a plainly sound matrix is spared it.
    if (!is_finite(linear + translation) || m[0].w != 0 || m[1].w != 0 || m[2].w != 0 || m[3].w != 1)
        if (const std::string fault = fault_of(given); !fault.empty())
            throw Error{"the matrix of joint " + std::to_string(joint) + " " + fault};
    for (int column = 0; column < 4; ++column)
        palette.matrices[joint][column] = {static_cast<float>(m[column].x), static_cast<float>(m[column].y),
                                           static_cast<float>(m[column].z), 0};
    return {largest(linear), largest(translation)};
}

/// Bounds the sum of the magnitudes of the terms that make up a skinned coordinate.
double convert_joints(JointPalette& palette, const RigData& rig, double magnitude) {
    if (palette.matrices.size() < rig.joint_count)
        throw Error{"the skin uses " + std::to_string(rig.joint_count) + " joints, but " +
                    std::to_string(palette.matrices.size()) + " matrices were given"};
    double largest_sum = magnitude;
    for (const std::uint32_t joint : rig.used_joints) {
        std::optional<JointPalette::Gain>& gain = palette.gains[joint];
        if (!gain) [[unlikely]]
            gain = convert_joint(palette, joint);
        largest_sum = std::max(largest_sum, gain->linear * magnitude + gain->translation);
    }
    return largest_sum;
}

} // namespace

std::shared_ptr<const RigData> checked_rig(Rig rig, std::size_t vertex_count) {
    auto data = std::make_shared<RigData>(RigData{std::move(rig)});
    check_skin(*data, vertex_count);
    check_morph_targets(*data, vertex_count);
    index_sparse_offsets(*data, vertex_count);
    return data;
}

CheckedPose checked_pose(std::shared_ptr<JointPalette> palette, const RigData& rig, double rest_magnitude) {
    CheckedPose data;
    const std::vector<float>& weights = palette->pose.morph_weights;
    if (!weights.empty())
        check_one_each(rig.morph_magnitudes.size(), "morph targets", weights.size(), "weights");
    // The floor keeps a matrix from being too large for float where it multiplies only zeros.
    double magnitude = std::max(rest_magnitude, 1e-9);
    for (std::uint32_t target = 0; target < weights.size(); ++target) {
        if (!is_finite(weights[target]))
            throw Error{"the weight of morph target " + std::to_string(target) + " is not finite"};
        data.morph_count += weights[target] != 0 ? 1 : 0;
        if (weights[target] != 0 && !rig.rig.is_sparse(target))
            data.morphs.push_back(target);
        magnitude += std::abs(weights[target]) * rig.morph_magnitudes[target];
    }
    if (!palette->matrices.empty() && rig.influences != 0) {
        magnitude = convert_joints(*palette, rig, magnitude);
        data.joints = palette->matrices.data();
    }
    if (!(magnitude <= max_coordinate / 2))
        throw Error{"the pose could carry a vertex past the limit of " + number_text(max_coordinate / 2)};
    // A vertex and its box each round twice for a morph and for a joint, by half an epsilon, and some ten
    // times in the matrix product and between a box's two forms. `box_margin` is needed as on any box.
    // The sparse targets of other vertices only widen a box, however they round.
    const std::size_t morphs = std::min(data.morph_count, data.morphs.size() + rig.most_sparse_offsets);
    const auto roundings = static_cast<double>(2 * (morphs + rig.influences) + 12);
    data.margin =
        static_cast<float>((roundings * std::numeric_limits<float>::epsilon() + box_margin) * magnitude);
    data.magnitude = magnitude;
    data.palette = std::move(palette);
    return data;
}

} // namespace raypick::detail
