/// A shape's tree built a little at a time, for a program that has no thread to build it on.
#pragma once

#include <raypick/mesh/lines_and_points.hpp>
#include <raypick/mesh/mesh.hpp>
#include <raypick/mesh/splats.hpp>

namespace raypick {

namespace detail {
class TreeStages;
}

/// Does what `with_tree` does for a `Mesh`, `Lines`, `Points` or `Splats`, in steps as short as you like. The
/// tree is the same whatever the steps. The shape that it was given stays as it is, and can be picked
/// meanwhile.
template <typename Shape>
class TreeBuilder {
    static_assert(std::is_same_v<Shape, Mesh> || std::is_same_v<Shape, Lines> ||
                      std::is_same_v<Shape, Points> || std::is_same_v<Shape, Splats>,
                  "only a Mesh, Lines, Points or Splats has a tree to build");

public:
    explicit TreeBuilder(Shape shape);
    TreeBuilder(TreeBuilder&& other) noexcept;
    TreeBuilder& operator=(TreeBuilder&& other) noexcept;
    ~TreeBuilder();

    /// Works for about as long as a build takes for `work` primitives, such as triangles, and always makes
    /// some progress. Once the tree is finished, this and every later step return the shape with it. If a
    /// step runs out of memory and throws, the next starts again from the beginning.
    [[nodiscard]] std::optional<Shape> step(std::size_t work);

private:
    Shape shape_;
    std::unique_ptr<detail::TreeStages> stages_;
    bool is_finished_ = false;
};

extern template class TreeBuilder<Mesh>;
extern template class TreeBuilder<Lines>;
extern template class TreeBuilder<Points>;
extern template class TreeBuilder<Splats>;

} // namespace raypick
