/// Works out what a glTF animation channel changes, whether it names a node or has a KHR_animation_pointer.
#pragma once

#include "io/animation/channel.hpp"
#include "io/import/gltf/gltf_file.hpp"

namespace raypick::io {

enum class TargetKind { node, mesh, material };

struct ChannelTarget {
    TargetKind kind = TargetKind::node;
    /// In the file's list of that kind.
    std::uint32_t index = 0;
    Property property = Property::translation;
    /// As in `Channel`.
    std::uint32_t morph_target = 0;
};

/// Returns none for a target with no node, which the specification has skipped.
[[nodiscard]] std::optional<ChannelTarget> plain_target(GltfValue target);

/// Returns none for what changes neither a hit nor a base color, such as a light. Throws `Error` for what
/// could move a hit and is not read.
[[nodiscard]] std::optional<ChannelTarget> pointer_target(const GltfFile& file, std::string_view pointer);

} // namespace raypick::io
