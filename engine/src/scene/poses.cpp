// Poses many parts of an object in place. They share one palette of joint matrices and, where they can, one
// inverted transform, so each costs little more than moving a box for each of its joints.
#include "mesh/posed.hpp"
#include "scene/assemblies.hpp"
#include "scene/placement.hpp"
#include "scene/scene_data.hpp"

#include <raypick/error.hpp>

#include <cstring>

namespace raypick {

using namespace detail;

namespace {

/// Fewer parts than this have their roots posed in advance, and move in the top level one by one.
constexpr std::size_t many_parts = 8;

const MeshData* rigged_mesh_of(const Part& part) {
    const auto* mesh = std::get_if<Mesh>(&part.shape);
    return mesh != nullptr && mesh->detail_data().rig ? &mesh->detail_data() : nullptr;
}

/// Comparing bytes is several times as quick as comparing numbers.
template <typename Matrix>
bool is_same(const Matrix& a, const Matrix& b) {
    return std::memcmp(&a, &b, sizeof a) == 0; // NOLINT(bugprone-suspicious-memory-comparison)
}

/// Gives a posed part its space and offsets.
void place(Scene& scene, Instance& part, const InstanceTransform& space) {
    // A flat mesh can outlast a singular transform, so its pose can bring it into the tree or out.
    if (space.singular || !part.mesh->bounds || part.leaf == DynamicBvh::Id::none) {
        scene.set_part_transform(part.object, part.part, part.owner->parts[part.part].transform);
        return;
    }
    if (!is_same(part.space.linear, space.linear))
        part.space = space;
    part.space.translation = space.translation;
    part.space.translation_magnitude = space.translation_magnitude;
    part.offsets = offsets_of(*part.shape, *part.mesh->bounds, space);
}

/// Checks parts one by one, and then changes them all, so that a fault changes nothing.
class PoseEdit {
public:
    PoseEdit(SceneEntry& entry, const Pose& pose, const std::optional<Transform>& transform,
             std::size_t count)
        : entry_{entry}, pose_{pose}, transform_{transform} {
        steps_.reserve(count);
    }

    void check(std::uint32_t number, const MeshData& mesh) {
        const Part& part = entry_.object.parts[number];
        const Transform& own = transform_ ? *transform_ : part.transform;
        const Vec3& origin = mesh.vertices->origin;
        if (spaces_.empty() || origin != spaces_.back().origin || !is_same(own, spaces_.back().own))
            spaces_.push_back(
                {own, origin, instance_transform(from_local(part.shape, entry_.object.transform * own))});
        const InstanceTransform& space = spaces_.back().space;

        const bool has_targets = !mesh.rig->morph_magnitudes.empty();
        std::shared_ptr<JointPalette>& palette = has_targets ? with_weights_ : without_weights_;
        if (!palette || palette->origin != origin)
            palette = std::make_shared<JointPalette>(has_targets ? pose_ : Pose{pose_.joints}, origin);
        steps_.push_back({number, spaces_.size() - 1, checked_pose(palette, mesh)});

        // Only an exact placement tells whether a part that might reach the scene's limit does.
        if (space.singular || !(space.gain * steps_.back().pose.magnitude + space.translation_magnitude <
                                max_world_coordinate / 2))
            checked_placement(std::get<Mesh>(part.shape).with_pose(palette->pose),
                              entry_.object.transform * own);
    }

    void apply(Scene& scene, SceneData& data) {
        if (!pose_.morph_weights.empty() && !with_weights_ && !steps_.empty())
            throw Error{"the pose has morph weights, but none of the parts has morph targets"};
        const bool are_many = steps_.size() >= many_parts;
        // Short loops let the processor overlap the parts, which one long loop would not.
        for (Step& step : steps_) {
            Part& part = entry_.object.parts[step.part];
            MeshData& mesh = std::get<Mesh>(part.shape).detail_unshared_data();
            apply_pose(mesh, std::move(step.pose), are_many ? RootPosing::on_demand : RootPosing::in_advance);
            entry_.parts[step.part].mesh = &mesh;
            if (transform_)
                part.transform = *transform_;
        }
        for (const Step& step : steps_)
            place(scene, entry_.parts[step.part], spaces_[step.space].space);
        std::vector<DynamicBvh::Move> moves;
        moves.reserve(steps_.size());
        for (const Step& step : steps_)
            if (const Instance& part = entry_.parts[step.part]; part.leaf != DynamicBvh::Id::none)
                moves.emplace_back() = {part.leaf, world_box(part.offsets, part.space.translation)};
        if (are_many)
            data.bounded.tree.move_together(moves);
        else
            for (const auto& [leaf, box] : moves)
                data.bounded.tree.move(leaf, box);
        // Fitting reads every part, which a few posed ones do not pay for.
        if (2 * steps_.size() >= entry_.parts.size())
            fit_assembly(data, entry_);
        else
            for (const Step& step : steps_)
                grow_assembly(data, entry_, step.part);
    }

private:
    struct Space {
        Transform own;
        Vec3 origin;
        InstanceTransform space;
    };
    struct Step {
        std::uint32_t part;
        /// Its place in `spaces_`.
        std::size_t space;
        CheckedPose pose;
    };

    SceneEntry& entry_;
    const Pose& pose_;
    const std::optional<Transform>& transform_;
    std::shared_ptr<JointPalette> with_weights_;
    std::shared_ptr<JointPalette> without_weights_;
    std::vector<Space> spaces_;
    std::vector<Step> steps_;
};

} // namespace

void Scene::set_pose(ObjectId id, const Pose& pose) {
    const std::vector<Part>& parts = object(id).parts;
    std::vector<std::uint32_t> rigged;
    rigged.reserve(parts.size());
    for (std::uint32_t number = 0; number < parts.size(); ++number)
        if (rigged_mesh_of(parts[number]) != nullptr)
            rigged.push_back(number);
    if (rigged.empty())
        throw Error{"the object has no mesh with a rig to pose; give one a rig with with_rig"};
    set_pose(id, pose, std::move(rigged));
}

void Scene::set_pose(ObjectId id, const Pose& pose, const Indices& parts,
                     const std::optional<Transform>& part_transform) {
    const std::vector<Part>& all = object(id).parts;
    if (part_transform)
        check_transform(*part_transform);
    PoseEdit edit{data_->entries.at(id), pose, part_transform, parts.values.size()};
    for (const std::uint32_t number : parts.values) {
        const MeshData* mesh = number < all.size() ? rigged_mesh_of(all[number]) : nullptr;
        if (mesh == nullptr)
            throw Error{"part " + std::to_string(number) + " of an object of " + std::to_string(all.size()) +
                        " is not a mesh with a rig"};
        edit.check(number, *mesh);
    }
    edit.apply(*this, *data_);
}

} // namespace raypick
