/// Builds the BVHs of splats between frames, for a platform with no threads.
#pragma once

#include "editor/document/editable_scene.hpp"

#include <raypick/mesh/tree_builder.hpp>

namespace raypick::editor {

/// Does one frame's share of the work for the first splats that lack a BVH, and installs a finished one.
class SplatTrees {
public:
    /// Returns whether any work is left.
    bool step(EditableScene& document);

private:
    struct Build {
        std::string file;
        std::uint32_t part;
        TreeBuilder<Splats> builder;
    };

    std::optional<Build> build_;
};

} // namespace raypick::editor
