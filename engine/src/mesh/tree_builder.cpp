#include "mesh/posed.hpp"
#include "mesh/splat_data.hpp"
#include "mesh/wire_tree.hpp"

#include <raypick/mesh/tree_builder.hpp>

namespace raypick {

using namespace detail;

/// Gives its own copy of a shape's data a new tree, by the stages that `with_tree` goes through.
class detail::TreeStages {
public:
    explicit TreeStages(const MeshData& data) : mesh_{std::make_shared<MeshData>(data)} {
        if (!data.rest_bounds)
            return;
        // For a skin this passes over the vertices, as each pose does while there is no tree.
        const BuildInput& input = input_.emplace(data);
        hierarchy_.emplace(boxes_of(input.triangles), input.bounds);
    }
    explicit TreeStages(const WireData& data) : wires_{std::make_shared<WireData>(data)} {
        if (data.bounds)
            hierarchy_.emplace(boxes_of(primitives_of(data)), *data.bounds);
    }
    explicit TreeStages(const SplatData& data) : splats_{std::make_shared<SplatData>(data)} {
        if (data.bounds)
            hierarchy_.emplace(boxes_of(*splats_), data.reach);
    }

    /// Returns the data once it is finished, and until then null.
    template <typename Data>
    std::shared_ptr<const Data> resume(Budget& budget) {
        if constexpr (std::is_same_v<Data, MeshData>) {
            if (!build(*mesh_, budget) || !bound_rig(*mesh_, budget))
                return nullptr;
            set_pose(*mesh_, pose_of(*mesh_));
            return mesh_;
        } else if constexpr (std::is_same_v<Data, SplatData>) {
            return build(*splats_, budget) ? splats_ : nullptr;
        } else {
            return build(*wires_, budget) ? wires_ : nullptr;
        }
    }

private:
    template <typename Data>
    bool build(Data& data, Budget& budget) {
        if (hierarchy_) {
            std::optional<WideBvh> tree = hierarchy_->resume(budget);
            if (!tree)
                return false;
            hierarchy_.reset();
            box_of_leaf_ = take_hierarchy(data, std::move(*tree));
        }
        data.has_tree = true;
        return fitter_.resume(data.tree, box_of_leaf_, budget);
    }

    bool bound_rig(MeshData& mesh, Budget& budget) {
        if (!mesh.rig || mesh.tree.empty())
            return true;
        if (!rig_bounds_)
            rig_bounds_.emplace(mesh);
        mesh.rig_bounds = rig_bounds_->resume(budget);
        return mesh.rig_bounds != nullptr;
    }

    /// Only one of these three is set.
    std::shared_ptr<MeshData> mesh_;
    std::shared_ptr<WireData> wires_;
    std::shared_ptr<SplatData> splats_;
    std::optional<BuildInput> input_;
    std::optional<HierarchyBuilder> hierarchy_;
    LeafBounds box_of_leaf_;
    BoxFitter fitter_;
    std::optional<RigBoundsBuilder> rig_bounds_;
};

template <typename Shape>
TreeBuilder<Shape>::TreeBuilder(Shape shape) : shape_{std::move(shape)} {}
template <typename Shape>
TreeBuilder<Shape>::TreeBuilder(TreeBuilder&& other) noexcept = default;
template <typename Shape>
TreeBuilder<Shape>& TreeBuilder<Shape>::operator=(TreeBuilder&& other) noexcept = default;
template <typename Shape>
TreeBuilder<Shape>::~TreeBuilder() = default;

template <typename Shape>
std::optional<Shape> TreeBuilder<Shape>::step(std::size_t work) {
    if (is_finished_)
        return shape_;
    // They are held here, so that an exception leaves nothing half done.
    auto stages = stages_ ? std::move(stages_) : std::make_unique<TreeStages>(shape_.detail_data());
    Budget budget{static_cast<double>(std::max<std::size_t>(work, 1))};
    auto data = stages->template resume<std::remove_cvref_t<decltype(shape_.detail_data())>>(budget);
    if (!data) {
        stages_ = std::move(stages);
        return std::nullopt;
    }
    shape_ = Shape{std::move(data)};
    is_finished_ = true;
    return shape_;
}

template class TreeBuilder<Mesh>;
template class TreeBuilder<Lines>;
template class TreeBuilder<Points>;
template class TreeBuilder<Splats>;

} // namespace raypick
